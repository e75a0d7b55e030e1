//! One plain sentence for each step: what just happened, and why.

use hanoi_core::{Frame, Move, Progress};

use crate::step::{Action, Slot, Step, label};
use hanoi_text::count;

/// Explains the last of `steps` in the light of those before it.
pub(crate) fn explain(steps: &[Step]) -> String {
    let [earlier @ .., step] = steps else { return String::new() };
    let from_top = |depth: usize| step.stack.iter().rev().nth(depth).and_then(|slot| slot.frame());
    // The entry that a loop is working on is no longer on its stack.
    let in_hand = earlier.iter().rev().find_map(|step| match step.action {
        Action::Pop(frame) => Some(frame),
        _ => None,
    });
    match step.action {
        Action::Call(frame) => {
            format!("{} is called{}.", label(frame), purpose(frame, from_top(1)))
        }
        Action::Return(frame, moves) => returned(frame, moves),
        Action::Push(frame) => pushed(frame, in_hand, from_top(1)),
        Action::Pop(frame) => popped(frame),
        Action::Flag(frame) => format!(
            "That move was the last of the first half of {}, the record below, so its flag is set.",
            label(frame)
        ),
        Action::Update(frame) => updated(frame),
        Action::Count(counter) => format!(
            "The counter reaches {counter}, or {counter:0width$b} in binary; its lowest set bit says that disk {} is next.",
            counter.trailing_zeros() + 1,
            width = step.stack.len()
        ),
        Action::Move(next) => {
            let is_call = earlier.iter().any(|step| matches!(step.action, Action::Call(_)));
            moved(
                next,
                step,
                from_top(0).filter(|_| is_call),
                earlier.iter().all(|s| s.stack.is_empty()),
            )
        }
    }
}

/// Why a smaller tower is wanted, going by the tower that wants it.
fn purpose(frame: Frame, caller: Option<Frame>) -> String {
    match caller {
        None => " to solve the whole puzzle".to_owned(),
        Some(caller) if frame.disks >= caller.disks => {
            " with as many disks as its caller, which is one too many".to_owned()
        }
        Some(_) if frame.disks == 0 => ", and will find no disks to move".to_owned(),
        Some(caller) if frame.to == caller.to => {
            format!(" to bring the smaller disks back onto disk {}", caller.disks)
        }
        Some(caller) => format!(" to clear the smaller disks off disk {}", caller.disks),
    }
}

fn returned(frame: Frame, moves: Option<u64>) -> String {
    let value =
        moves.map_or(String::new(), |moves| format!(" a count of {}", count(moves, "move")));
    match frame.disks {
        0 => format!("{} returns{value}, because it had nothing to move.", label(frame)),
        _ => format!(
            "{} returns{value}, because its tower now stands on {}.",
            label(frame),
            frame.to
        ),
    }
}

fn pushed(frame: Frame, in_hand: Option<Frame>, below: Option<Frame>) -> String {
    let (name, disks) = (label(frame), frame.disks);
    match (frame.progress, in_hand) {
        (Some(Progress::Resume(..)), _) => {
            format!("{name} is pushed in place of a call{}.", purpose(frame, below))
        }
        (Some(_), Some(record)) if record == frame => {
            format!(
                "{name} goes back on the stack, to wait until the disks above disk {disks} are cleared away."
            )
        }
        (Some(_), Some(record)) if frame.to == record.to => {
            format!(
                "{name} takes the place of the finished record, because it is all that record had left to do."
            )
        }
        (Some(_), Some(_)) => format!("{name} is pushed{}.", purpose(frame, in_hand)),
        _ if matches!(frame.name, "closure" | "frame") => format!(
            "{name} is saved for later: once the smaller disks are cleared, it will move disk {disks} and bring them back."
        ),
        (_, None) => format!("{name} is pushed{}.", purpose(frame, None)),
        (_, Some(command)) if disks == command.disks => {
            format!(
                "{name} is pushed second: the largest disk moves between the two smaller towers."
            )
        }
        (_, Some(command)) if frame.to == command.to => {
            format!("{name} is pushed first, because it has to happen last.")
        }
        _ => format!("{name} is pushed last, so that it is on top and happens first."),
    }
}

fn popped(frame: Frame) -> String {
    let (name, disks) = (label(frame), frame.disks);
    match frame.progress {
        Some(Progress::Resume(..)) => {
            format!("{name} is done, so its count is left in `returned` and it is popped.")
        }
        Some(_) if disks == 1 => {
            format!("{name} is popped; it has only one disk, which can move at once.")
        }
        Some(Progress::Flag(true)) => {
            format!(
                "{name} is popped with its flag set, so the smaller disks are gone and disk {disks} is free."
            )
        }
        Some(_) => format!(
            "{name} is popped with its flag clear, so smaller disks still lie on disk {disks}."
        ),
        None if frame.name == "move" => {
            format!("{name} is popped; it is a single move, so it can be carried out.")
        }
        None if frame.name == "tower" => {
            format!("{name} is popped; it has several disks, so it must be split in three.")
        }
        None => format!(
            "{name} is taken up again, because the disks above disk {disks} are now cleared away."
        ),
    }
}

fn updated(frame: Frame) -> String {
    match frame.progress {
        Some(Progress::Resume(point, moves)) => format!(
            "{} saves its count of {moves} and notes that it must resume at {point}, because it is about to make a call.",
            label(frame)
        ),
        _ => format!("In place of a second call, this call turns into {} and loops.", label(frame)),
    }
}

fn moved(
    Move { disk, from, to }: Move,
    step: &Step,
    call: Option<Frame>,
    only_moves: bool,
) -> String {
    let reason = match (call, step.stack.last()) {
        (Some(call), _) if call.disks > disk => {
            format!(", replayed from the moves recorded for {}", label(call))
        }
        (_, Some(Slot::Bit { .. })) => ", the next step of its circle round the pegs".to_owned(),
        _ if only_moves && step.stack.is_empty() => {
            ", with nothing waiting on any stack".to_owned()
        }
        _ if disk == 1 => "; it is the smallest, so nothing is ever in its way".to_owned(),
        _ => ", now that the smaller disks are out of the way".to_owned(),
    };
    format!("Disk {disk} moves from {from} to {to}{reason}.")
}
