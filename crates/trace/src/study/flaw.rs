//! Finding the call that makes a solver go wrong, and why small towers never meet it.

use hanoi_core::Frame;
use hanoi_text::count;

use crate::step::{Action, Step};

/// A call that was given no fewer disks than its caller, and that made a wrong move.
#[derive(Clone, Copy)]
pub(super) struct FaultyCall {
    /// The index of the step that made it.
    pub(super) start: usize,
    /// The index of the first step after which it is no longer open.
    end: usize,
    /// Its place on the stack, which is also the number of calls that are open below it.
    pub(super) depth: usize,
    pub(super) caller: Frame,
    pub(super) line: Option<usize>,
}

impl FaultyCall {
    pub(super) fn is_open_at(&self, step: usize) -> bool {
        (self.start..self.end).contains(&step)
    }
}

pub(super) fn faulty_calls(steps: &[Step]) -> Vec<FaultyCall> {
    let faulty_call = |(start, step): (usize, &Step)| {
        let Action::Call(callee) = step.action else { return None };
        let caller = step.below_top(1).filter(|caller| callee.disks >= caller.disks)?;
        let depth = step.stack.len() - 1;
        let length = steps[start..].iter().take_while(|later| later.stack.len() > depth).count();
        let end = start + length;
        let line = step.statement.map(|lines| lines.first);
        let goes_wrong = steps[start..end].iter().any(|step| step.fault.is_some());
        goes_wrong.then_some(FaultyCall { start, end, depth, caller, line })
    };
    steps.iter().enumerate().filter_map(faulty_call).collect()
}

/// Why the faulty call needs as many disks as it does, if the runs show that. `runs` holds the
/// steps for 1 disk, 2 disks and so on.
pub(super) fn why_so_many_disks(runs: &[Vec<Step>]) -> Option<String> {
    let (smaller, call) = runs
        .iter()
        .enumerate()
        .find_map(|(at, steps)| Some((at, *faulty_calls(steps).first()?)))?;
    let line = call.line?;
    let runs_the_line = |step: &Step| step.statement.is_some_and(|lines| lines.first == line);
    let (disks, calls_down) = (smaller + 1, call.depth - 1);
    let is_explained = calls_down > 0
        && disks == calls_down + usize::from(call.caller.disks)
        && !runs[..smaller].iter().flatten().any(runs_the_line);
    is_explained.then(|| {
        format!(
            "It takes {disks} disks to reach that call: {} is {} down, each a disk smaller, and recurses only with {}.",
            call.caller.name,
            count(calls_down as u64, "call"),
            call.caller.disks
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::specimens::{built_in, steps_of, typo};

    #[test]
    fn the_typo_is_found_from_the_runs_alone() {
        let solver = typo();
        let runs: Vec<_> = (1..=6).map(|disks| steps_of(&solver, disks)).collect();
        let calls = faulty_calls(&runs[4]);
        assert_eq!(calls.len(), 2);
        for call in calls {
            assert!(solver.source.lines().nth(call.line.unwrap() - 1).unwrap().contains("typo"));
        }
        assert_eq!(
            why_so_many_disks(&runs).unwrap(),
            "It takes 5 disks to reach that call: right_to_left is 3 calls down, each a disk smaller, and recurses only with 2."
        );
    }

    #[test]
    fn a_solver_that_is_right_has_no_faulty_call() {
        assert!(built_in().iter().all(|solver| faulty_calls(&steps_of(solver, 5)).is_empty()));
    }
}
