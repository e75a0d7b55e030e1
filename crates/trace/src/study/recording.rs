//! What the page replays. `page/types.d.ts` describes the same data from the other side.

use hanoi_closed_form::Moves;
use hanoi_core::{Disks, Frame, Move, Progress, Towers};
use serde_json::{Value, json};

use crate::explain::explain;
use crate::step::{Action, Slot, Step, label, progress, record};
use crate::subject::Subject;
use hanoi_referee::Terms;

const MOST_DISKS: u8 = 6;
/// Several times what any built-in solver takes, so that an endless one cannot swell the page.
const MOST_STEPS: usize = 3000;
/// The comment that marks the faulty line in the specimen's source.
const FAULT_MARK: &str = "// The typo";
/// Every solver's documentation has this paragraph, straight after its idea.
const ARGUMENT_MARK: &str = "**Why it is right.**";

pub(super) fn record_all(solvers: &[Subject]) -> Value {
    solvers.iter().map(solver).collect()
}

fn solver(solver: &Subject) -> Value {
    let (idea, argument) = idea_and_argument(solver.source).unzip();
    let sizes = (1..=MOST_DISKS).filter_map(|n| Disks::new(n).ok());
    json!({
        "name": solver.name,
        "parent": solver.parent,
        "transformation": solver.transformation,
        "idea": idea,
        "argument": argument,
        "source": solver.source,
        "faultLine": solver.source.lines().position(|line| line.contains(FAULT_MARK)).map(|at| at + 1),
        "runs": sizes.map(|disks| run(solver, disks)).collect::<Value>(),
    })
}

/// The two paragraphs, taken from the solver's own documentation so that they are written once.
fn idea_and_argument(source: &str) -> Option<(String, String)> {
    let comment = |line: &str| {
        line.strip_prefix("//!").or(line.strip_prefix("///")).unwrap_or("").trim().to_owned()
    };
    let lines: Vec<String> = source.lines().map(comment).collect();
    let paragraphs: Vec<String> =
        lines.split(String::is_empty).map(|lines| lines.join(" ")).collect();
    paragraphs.windows(2).find_map(|pair| {
        Some((pair[0].clone(), pair[1].strip_prefix(ARGUMENT_MARK)?.trim().to_owned()))
    })
}

fn run(solver: &Subject, disks: Disks) -> Value {
    let steps = record(solver, disks, MOST_STEPS);
    let made = |step: &Step| match step.action {
        Action::Move(next) => Some(next),
        _ => None,
    };
    let moves: Vec<Move> = steps.iter().filter_map(made).collect();
    let mut slots = Slots { moves: &moves, known: Vec::new(), stack: Vec::new() };
    let recorded: Vec<Value> = (0..steps.len())
        .map(|at| {
            let step = &steps[at];
            let focus = slots.follow(step);
            json!({
                "event": step.action.name(),
                "line": step.line,
                "says": explain(&steps[..=at]),
                "focus": focus,
                "stack": slots.indexes(step),
            })
        })
        .collect();
    json!({
        "steps": recorded,
        "slots": slots.known,
        "moves": moves.iter().map(|m| json!([m.disk, m.from as u8, m.to as u8])).collect::<Value>(),
        "faults": faults(&moves, disks),
    })
}

/// The first move that differs and the first that is illegal, by move number.
fn faults(moves: &[Move], disks: Disks) -> Value {
    let mut expected = Moves::new(disks);
    let differs = (1..).zip(moves).find_map(|(number, &got): (u64, _)| {
        let due = expected.next();
        let difference = Terms::default().difference(due, Some(got));
        (due != Some(got)).then(
            || json!({ "move": number, "says": format!("Move {number} is wrong: {difference}.") }),
        )
    });
    let mut towers = Towers::new(disks);
    let illegal = (1..).zip(moves).find_map(|(number, &next): (u64, _)| {
        let rule = towers.apply(next).err()?;
        Some(json!({ "move": number, "says": format!("Move {number} is illegal: {rule}.") }))
    });
    differs.into_iter().chain(illegal).collect()
}

/// Ties what is on the stack to the call tree, whose nodes are named by the move that each makes.
struct Slots<'a> {
    moves: &'a [Move],
    /// Each different slot once. Steps refer to them by index, which keeps the page small.
    known: Vec<Value>,
    /// The tower and the node of each frame on the stack.
    stack: Vec<(Move, Option<u64>)>,
}

impl Slots<'_> {
    /// Keeps up with the stack, and returns the node that the step is about.
    fn follow(&mut self, step: &Step) -> Option<u64> {
        match step.action {
            Action::Move(_) => Some(step.moves),
            Action::Count(counter) => Some(counter),
            Action::Pop(_) | Action::Return(..) => {
                self.stack.pop()?.1.or_else(|| self.stack.last()?.1)
            }
            Action::Call(frame) | Action::Push(frame) => self.enter(frame, step),
            Action::Flag(frame) | Action::Update(frame) => match self.stack.pop() {
                Some(same @ (tower, node))
                    if tower == Move::new(frame.disks, frame.from, frame.to) =>
                {
                    self.stack.push(same);
                    node
                }
                _ => self.enter(frame, step),
            },
        }
    }

    /// A new frame stands for the call that will next move its largest disk between its pegs.
    fn enter(&mut self, Frame { disks, from, to, .. }: Frame, step: &Step) -> Option<u64> {
        let tower = Move::new(disks, from, to);
        let mut coming = (1..).zip(self.moves).skip(step.moves as usize);
        self.stack
            .push((tower, coming.find(|&(_, &next)| next == tower).map(|(number, _)| number)));
        self.stack.iter().rev().find_map(|&(_, node)| node)
    }

    fn indexes(&mut self, step: &Step) -> Vec<usize> {
        let counter = step.moves + u64::from(matches!(step.action, Action::Count(_)));
        let slots = step.stack.iter().enumerate().map(|(at, slot)| match *slot {
            Slot::Frame(frame) => {
                let waiting = (frame.progress == Some(Progress::Flag(false)))
                    .then(|| "flag clear".to_owned());
                json!({
                    "label": label(frame),
                    "state": progress(frame).or(waiting),
                    "set": frame.progress == Some(Progress::Flag(true)),
                    "disk": frame.disks,
                    "node": self.stack.get(at).and_then(|&(_, node)| node),
                })
            }
            Slot::Bit { disk, set } => json!({
                "label": format!("bit for disk {disk}"),
                "state": u8::from(set).to_string(),
                "set": set,
                "disk": disk,
                "node": counter >> disk << disk | 1 << (disk - 1),
            }),
        });
        let slots: Vec<Value> = slots.collect();
        let index = |slot: Value| {
            self.known.iter().position(|known| *known == slot).unwrap_or_else(|| {
                self.known.push(slot);
                self.known.len() - 1
            })
        };
        slots.into_iter().map(index).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_commands_point_at_the_calls_that_they_stand_for() {
        let run = run(&crate::specimens::named("snapshot-stack"), Disks::new(3).unwrap());
        let deepest = run["steps"][8]["stack"].as_array().unwrap();
        let nodes =
            deepest.iter().map(|index| &run["slots"][index.as_u64().unwrap() as usize]["node"]);
        assert!(nodes.eq([6, 4, 3, 2, 1].map(Value::from).iter()));
    }

    #[test]
    fn the_idea_comes_from_the_solvers_documentation() {
        let source = "//! Title.\n\n/// One\n/// idea.\n///\n/// **Why it is right.** It\n/// is.\nstruct S;";
        assert_eq!(idea_and_argument(source), Some(("One idea.".into(), "It is.".into())));
    }
}
