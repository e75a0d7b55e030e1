//! Runs each solver at each size, and puts what it did into the page's terms.

use hanoi_core::Disks;
use hanoi_text::count;

use super::call_tree::place_in_tree;
use super::data::{MoveData, Recordings, RunData, SolverData, StepData, TableEntry};
use super::documentation::idea_and_argument;
use super::explain::explain;
use super::flaw::{faulty_calls, why_so_many_disks};
use super::listing::listing;
use super::questions::choices;
use super::stack_view::{held_view, pop_in_hand, stack_view};
use crate::outcome::Outcome;
use crate::source::Source;
use crate::step::{Action, Fault, Step, TableUse, label};
use crate::subject::Subject;
use crate::tracer::record;

const MOST_DISKS: u8 = 6;
/// Over twice what any built-in solver takes, so that an endless one cannot swell the page.
const MOST_STEPS: usize = 1500;

pub(super) fn record_all(solvers: &[Subject]) -> Recordings {
    let mut recordings = Recordings::default();
    for solver in solvers {
        let data = solver_data(solver, &mut recordings);
        recordings.solvers.push(data);
    }
    recordings
}

fn solver_data(solver: &Subject, pools: &mut Recordings) -> SolverData {
    let sizes: Vec<Disks> = (1..=MOST_DISKS).filter_map(|n| Disks::new(n).ok()).collect();
    let traces: Vec<_> = sizes.iter().map(|&disks| record(solver, disks, MOST_STEPS)).collect();
    let why = why_so_many_disks(&traces).unwrap_or_default();
    let mut runs = Vec::new();
    for (&disks, steps) in sizes.iter().zip(&traces) {
        runs.push(run_data(steps, disks, &why, pools));
    }
    let first_failure = sizes.iter().zip(&runs).find(|(_, run)| !run.solved);
    let flaw = first_failure.map(|(disks, _)| {
        let flaw = format!("It first goes wrong at {}. {why}", count(disks.get(), "disk"));
        flaw.trim_end().to_owned()
    });
    let (idea, argument) = idea_and_argument(solver.source).unzip();
    SolverData {
        name: solver.name.to_owned(),
        parent: solver.parent.map(str::to_owned),
        transformation: solver.transformation.to_owned(),
        idea,
        argument,
        flaw,
        listing: listing(&Source::new(solver.source), &traces),
        runs,
    }
}

/// `why` says why a faulty call needs as many disks as it does.
fn run_data(steps: &[Step], disks: Disks, why: &str, pools: &mut Recordings) -> RunData {
    let mut outcome = Outcome::new(disks);
    steps.iter().for_each(|step| outcome.add(step));
    let is_cut_short = steps.len() == MOST_STEPS;
    let table = table(steps);
    RunData {
        steps: steps_data(steps, disks, why, &table, pools),
        moves: steps.iter().filter_map(move_data).collect(),
        table,
        batches: (0..).zip(steps).filter_map(|(at, step)| batch_data(at, step)).collect(),
        solved: outcome.is_solved() && !is_cut_short,
        outcome: if is_cut_short {
            format!("Stopped: it had not ended after {}.", count(MOST_STEPS as u64, "step"))
        } else {
            outcome.sentence()
        },
    }
}

fn steps_data(
    steps: &[Step],
    disks: Disks,
    why: &str,
    table: &[TableEntry],
    Recordings { texts, slots, .. }: &mut Recordings,
) -> Vec<StepData> {
    let (nodes, faulty_calls) = (place_in_tree(steps), faulty_calls(steps));
    let are_calls = steps.iter().any(|step| matches!(step.action, Action::Call(_)));
    let mut data = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        let open_faults: Vec<_> = faulty_calls.iter().filter(|call| call.is_open_at(at)).collect();
        let mut stack = stack_view(step, &nodes[at].stack, are_calls);
        open_faults.iter().for_each(|call| stack[call.depth].faulty = true);
        let held =
            pop_in_hand(&steps[..=at]).map(|(pop, frame)| held_view(frame, nodes[pop].focus));

        let (fault, says) = match (open_faults.last(), step.action) {
            (Some(call), Action::Call(frame)) if call.start == at => {
                let says = format!("{} gets no fewer disks than its caller. {why}", label(frame));
                (Some("faulty call"), says.trim_end().to_owned())
            }
            _ => (step.fault.map(fault_name), explain(&steps[..=at])),
        };
        let mut offered = Vec::new();
        for choice in choices(steps, at, disks) {
            offered
                .push((texts.index(choice.text), choice.objection.map(|text| texts.index(text))));
        }
        data.push(StepData {
            event: step.action.name(),
            says: texts.index(says),
            lines: step.statement.map(|lines| [lines.first, lines.last]),
            focus: nodes[at].focus,
            stack: stack.into_iter().map(|slot| slots.index(slot)).collect(),
            held: held.map(|slot| slots.index(slot)),
            fault,
            blamed: open_faults.last().and_then(|call| call.line),
            entry: entry_in_use(step, table),
            choices: offered,
        });
    }
    data
}

fn move_data(step: &Step) -> Option<MoveData> {
    let next = step.action.as_move()?;
    let replayed = matches!(step.table, Some(TableUse::Replayed { .. }));
    Some(MoveData {
        disk: next.disk,
        to: next.to as u8,
        fault: step.fault.map(fault_name),
        replayed,
    })
}

fn batch_data(at: u64, step: &Step) -> Option<[u64; 3]> {
    let Action::Batch(batch) = step.action else { return None };
    Some([at, batch.first, batch.last()])
}

fn fault_name(fault: Fault) -> &'static str {
    match fault {
        Fault::Illegal(_) => "illegal",
        Fault::Detour { .. } => "wrong",
    }
}

fn table(steps: &[Step]) -> Vec<TableEntry> {
    let entry = |(at, step): (usize, &Step)| match (step.action, step.table) {
        (Action::Return(frame, _), Some(TableUse::Stored(_))) => {
            let (from, to) = (frame.from as u8, frame.to as u8);
            Some(TableEntry { disks: frame.disks, from, to, step: at })
        }
        _ => None,
    };
    steps.iter().enumerate().filter_map(entry).collect()
}

fn entry_in_use(step: &Step, table: &[TableEntry]) -> Option<usize> {
    let frame = step.table.and(step.action.frame().or(step.below_top(0)))?;
    let tower = (frame.disks, frame.from as u8, frame.to as u8);
    table.iter().position(|entry| (entry.disks, entry.from, entry.to) == tower)
}

#[cfg(test)]
mod tests {
    use hanoi_core::Move;
    use hanoi_core::Peg::{Left, Mid};

    use super::*;
    use crate::specimens::{built_in, unhooked};

    #[test]
    fn every_built_in_solver_is_recorded_to_its_end() {
        for solver in record_all(&built_in()).solvers {
            assert!(solver.flaw.is_none() && solver.idea.is_some(), "{}", solver.name);
            let steps = solver.runs.iter().flat_map(|run| &run.steps);
            let mut lines = steps.map(|step| step.lines.unwrap()[0]);
            assert!(lines.all(|line| solver.listing[line - 1].folded.is_some()), "{}", solver.name);
        }
    }

    #[test]
    fn an_endless_solver_is_stopped_and_says_so() {
        let endless = Subject {
            run: Box::new(|_, sink| while sink.accept(Move::new(1, Left, Mid)).is_ok() {}),
            ..unhooked(&[])
        };
        let solver = &record_all(&[endless]).solvers[0];
        assert_eq!(solver.runs[0].outcome, "Stopped: it had not ended after 1,500 steps.");
        assert_eq!(solver.flaw.as_deref(), Some("It first goes wrong at 1 disk."));
    }
}
