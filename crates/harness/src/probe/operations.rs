//! Exact counts of what a solver does, which are the same on every machine.

use hanoi_core::{Disks, Event, Move, Sink};
use hanoi_experiment::figures::Operations;

use crate::compiled::Stop;
use crate::solvers::{Entry, ReportedCall};

/// Any solver with hooks uses them on this many disks. On fewer it may have nothing to report.
const DISKS_TO_SHOW_HOOKS: u8 = 3;

#[derive(Default)]
struct Counter {
    counts: Operations,
    reported_call: ReportedCall,
    depth: u64,
    has_heard_a_hook: bool,
}

/// `None` for a solver without hooks, which may make any number of calls unseen.
pub(crate) fn count_operations(solver: &Entry, disks: Disks) -> Option<Operations> {
    let watch = |disks| {
        let mut counter = Counter { reported_call: solver.reported_call, ..Counter::default() };
        solver.code.watch(disks, &mut counter).ok();
        counter
    };
    let counter = watch(disks);
    let has_hooks = counter.has_heard_a_hook
        || Disks::new(DISKS_TO_SHOW_HOOKS)
            .is_ok_and(|more| more > disks && watch(more).has_heard_a_hook);
    has_hooks.then_some(counter.counts)
}

impl Sink for Counter {
    type Stop = Stop;

    fn accept(&mut self, _: Move) -> Result<(), Stop> {
        Ok(())
    }

    fn observe(&mut self, event: Event) {
        self.has_heard_a_hook = true;
        match event {
            Event::Call(_) => self.call(),
            Event::Return(_) => self.leave_call(),
            Event::Push(_) => {
                self.counts.pushes += 1;
                self.depth += 1;
            }
            Event::Pop => {
                self.counts.pops += 1;
                self.depth = self.depth.saturating_sub(1);
            }
            _ => {}
        }
        // The running call of such a loop is in local variables, and not on its stack.
        let running = u64::from(self.reported_call == ReportedCall::PushOfCaller);
        self.counts.peak_depth = self.counts.peak_depth.max(self.depth.saturating_sub(running));
    }
}

impl Counter {
    fn call(&mut self) {
        self.counts.calls += u64::from(self.reported_call != ReportedCall::PushOfCaller);
        self.counts.pushes += u64::from(self.call_uses_own_stack());
        self.depth += 1;
    }

    fn leave_call(&mut self) {
        self.depth = self.depth.saturating_sub(1);
        self.counts.pops += u64::from(self.call_uses_own_stack());
    }

    /// Whether a call that is made at this depth is a push.
    fn call_uses_own_stack(&self) -> bool {
        match self.reported_call {
            ReportedCall::Call => false,
            ReportedCall::PushOfCaller => self.depth > 0,
            ReportedCall::CallAndPush => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use hanoi_experiment::solver_info::Kind;

    use super::*;
    use crate::solvers::Catalog;

    #[test]
    fn every_solver_counts_as_the_kind_that_it_is_said_to_be() {
        for solver in crate::solvers() {
            let counts = count_operations(&solver, Disks::new(12).unwrap()).unwrap();
            let (calls, pushes) = (counts.calls > 0, counts.pushes > 0);
            let agrees = match solver.info.kind.unwrap() {
                Kind::Recursion => calls,
                Kind::StackLoop => !calls && pushes,
                Kind::PlainLoop => !calls && !pushes,
            };
            assert!(agrees && counts.pops == counts.pushes, "{}: {counts:?}", solver.name());
        }
    }

    #[test]
    fn observed_counts_match_the_formulas() {
        let catalog = Catalog::new(crate::solvers()).unwrap();
        for n in 1..=12u64 {
            let half = 1 << (n - 1);
            for (name, calls, pushes, peak_depth) in [
                ("six-functions", 2 * half - 1, 0, n),
                ("from-to-other", 2 * half - 1, 0, n),
                ("counting", 4 * half - 1, 0, n + 1),
                ("record-stack", 0, 3 * half - 2, n),
                ("snapshot-stack", 0, 3 * half - 2, 2 * n - 1),
                ("tail-loop", half, 0, n),
                ("program-counter", 0, 4 * half - 1, n + 1),
                ("continuations", 0, half - 1, n - 1),
                ("frame-stack", 0, half - 1, n - 1),
                ("reblessive", 2 * half - 1, 2 * half - 1, n),
                ("converted", 0, 2 * half - 2, n - 1),
                ("closed-form", 0, 0, 0),
                ("coarsened", (half / 4).max(2) - 1, 0, n.max(4) - 3),
                ("unrolled", 0, 0, 0),
            ] {
                let counts =
                    count_operations(catalog.find(name).unwrap(), Disks::new(n as u8).unwrap());
                let expected = Some(Operations { calls, pushes, peak_depth, pops: pushes });
                assert_eq!(counts, expected, "{name} at {n}");
            }
        }
    }

    #[test]
    fn a_solver_without_hooks_is_unmeasured_and_one_with_nothing_to_do_is_not() {
        struct Plain;
        impl hanoi_core::Solver for Plain {
            fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Result<u64, S::Stop> {
                hanoi_closed_form::Moves::new(disks).try_for_each(|next| sink.accept(next))?;
                Ok(disks.moves())
            }
        }
        assert_eq!(count_operations(&Entry::new("plain", Plain), Disks::new(5).unwrap()), None);
        let hooked = count_operations(&crate::solvers()[0], Disks::new(0).unwrap());
        assert_eq!(hooked, Some(Operations::default()));
    }

    #[test]
    fn memoized_solves_each_small_tower_once() {
        let memoized = Entry::new("memoized", hanoi_memoized::Memoized);
        let calls = |n| count_operations(&memoized, Disks::new(n).unwrap()).unwrap().calls;
        // Each height has three towers, and solving one makes two calls.
        assert_eq!([6, 7, 10].map(calls), [25, 31, 49]);
        // Above 10 disks it is the plain recursion, with towers of 10 as its leaves.
        assert_eq!(calls(16) - calls(15), 64);
    }
}
