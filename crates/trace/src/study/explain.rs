//! One plain sentence for each step: what just happened, and why.

use hanoi_core::{Frame, Move, Progress};
use hanoi_text::{count, grouped};

use super::stack_view::{half, pop_in_hand};
use crate::step::{Action, Batch, Fault, Slot, Step, TableUse, label, own_move};

/// Explains the last of `steps` in the light of those before it.
pub(super) fn explain(steps: &[Step]) -> String {
    let [earlier @ .., step] = steps else { return String::new() };
    match step.action {
        Action::Call(frame) => called(frame, step, earlier),
        Action::Return(frame, moves) => returned(frame, moves, step),
        Action::Push(frame) => {
            pushed(frame, pop_in_hand(steps).map(|(_, held)| held), step.below_top(1))
        }
        Action::Pop(frame) => popped(frame),
        Action::Flag(frame) => format!(
            "That move ended the first half of {}: nothing lies on disk {} any more. So its flag is set.",
            label(frame),
            frame.disks
        ),
        Action::Update(frame) => updated(frame),
        Action::Count(counter) => format!(
            "The counter reaches {counter}, or {counter:0width$b} in binary. Its lowest set bit says that disk {} is next.",
            counter.trailing_zeros() + 1,
            width = step.stack.len()
        ),
        Action::Batch(batch) => computed(batch),
        Action::Move(next) => moved(next, step, earlier),
    }
}

fn called(frame: Frame, step: &Step, earlier: &[Step]) -> String {
    let stored_it = |step: &Step| {
        matches!(step.table, Some(TableUse::Stored(_)))
            && step.action.frame().map(own_move) == Some(own_move(frame))
    };
    let known =
        if earlier.iter().any(stored_it) { " The table has its moves already." } else { "" };
    format!("{} is called{}.{known}", label(frame), purpose(frame, step.below_top(1)))
}

/// Why a smaller tower is wanted, going by the tower that wants it.
fn purpose(frame: Frame, caller: Option<Frame>) -> String {
    let Some(caller) = caller else { return " to solve the whole puzzle".to_owned() };
    let (half, disk) = (half(frame, caller), caller.disks);
    if frame.disks >= disk {
        format!(" by {}", label(caller))
    } else if frame.disks == 0 {
        format!(" for the {half}, and will find no disks to move")
    } else if frame.to == caller.to {
        format!(" for the {half}: to bring the smaller disks back onto disk {disk}")
    } else {
        format!(" for the {half}: to clear the smaller disks off disk {disk}")
    }
}

fn returned(frame: Frame, moves: Option<u64>, step: &Step) -> String {
    let (name, to) = (label(frame), frame.to);
    let value =
        moves.map_or(String::new(), |moves| format!(" a count of {}", count(moves, "move")));
    match step.table {
        Some(TableUse::Stored(moves)) => format!(
            "{name} stores its {} in the table, so that it need never be solved again, and returns.",
            count(moves, "move")
        ),
        Some(TableUse::Replayed { .. }) => {
            format!("{name} returns{value}. The table had all its moves, so it made no calls.")
        }
        None if frame.disks == 0 => {
            format!("{name} returns{value}, because it had nothing to move.")
        }
        None if step.stands_on(frame.disks, to) => {
            format!("{name} returns{value}, because its tower now stands on {to}.")
        }
        None => format!("{name} returns{value}, although its tower does not stand on {to}."),
    }
}

fn pushed(frame: Frame, in_hand: Option<Frame>, below: Option<Frame>) -> String {
    let (name, disks) = (label(frame), frame.disks);
    match (frame.progress, in_hand) {
        (Some(Progress::Resume(..)), _) => {
            format!("{name} is pushed in place of a call{}.", purpose(frame, below))
        }
        (Some(_), Some(record)) if record == frame => format!(
            "{name} goes back on the stack, to wait until its first half has cleared disk {disks}."
        ),
        (Some(_), Some(record)) if frame.to == record.to => format!(
            "{name}, the second half, takes the place of the finished record: it is all that record had left to do."
        ),
        (Some(_), Some(_)) => format!("{name} is pushed{}.", purpose(frame, in_hand)),
        _ if matches!(frame.name, "closure" | "frame") => format!(
            "{name} is saved for later: once its first half is over, it will move disk {disks} and start its second half."
        ),
        (_, None) => format!("{name} is pushed{}.", purpose(frame, below)),
        (_, Some(command)) if disks == command.disks => {
            format!("{name} is pushed second: the largest disk moves between the two halves.")
        }
        (_, Some(command)) if frame.to == command.to => {
            format!("{name}, the second half, is pushed first, because it has to happen last.")
        }
        _ => format!(
            "{name}, the first half, is pushed last, so that it is on top and happens first."
        ),
    }
}

fn popped(frame: Frame) -> String {
    let (name, disks) = (label(frame), frame.disks);
    match frame.progress {
        Some(Progress::Resume(..)) => {
            format!("{name} is done, so its count is left in `returned` and it is popped.")
        }
        Some(_) if disks == 1 => {
            format!("{name} is popped. It has only one disk, which can move at once.")
        }
        Some(Progress::Flag(true)) => format!(
            "{name} is popped with its flag set, so its first half is over and disk {disks} is free."
        ),
        Some(_) => format!(
            "{name} is popped with its flag clear, so smaller disks still lie on disk {disks}."
        ),
        None if frame.name == "move" || disks == 1 => {
            format!("{name} is popped. It is a single move, so it can be carried out.")
        }
        None if frame.name == "tower" => {
            format!("{name} is popped. It has several disks, so it must be split in three.")
        }
        None if matches!(frame.name, "closure" | "frame") => format!(
            "{name} is taken up again, because its first half is over and disk {disks} is free."
        ),
        None => format!("{name} is popped, because it is on top."),
    }
}

fn updated(frame: Frame) -> String {
    match frame.progress {
        Some(Progress::Resume(point, moves)) => format!(
            "{} is about to make a call, so it notes that it must resume at {point}, with a count of {moves}.",
            label(frame)
        ),
        _ => format!(
            "In place of a call for its second half, this call turns into {} and loops.",
            label(frame)
        ),
    }
}

fn computed(batch: Batch) -> String {
    let share = grouped(batch.share);
    let threads = match batch.moves.div_ceil(batch.share) {
        1 => format!("A thread takes up to {share} moves at a time, so this batch needs only one."),
        shares => format!("Threads take it in {shares} shares of up to {share} moves."),
    };
    let moves = count(batch.moves, "move");
    format!("A batch of {moves} is computed ahead, each from its number alone. {threads}")
}

fn moved(Move { disk, from, to }: Move, step: &Step, earlier: &[Step]) -> String {
    let number = step.moves;
    let batch = earlier.iter().find_map(|step| match step.action {
        Action::Batch(batch) if (batch.first..=batch.last()).contains(&number) => Some(batch),
        _ => None,
    });
    let complaint = step.complaint().unwrap_or_default().replacen("move", "Move", 1);
    let reason = match (step.fault, step.table, batch) {
        (Some(Fault::Illegal(_)), ..) => {
            return format!("{complaint}. It cannot go from {from} to {to}, so nothing moves.");
        }
        (Some(Fault::Detour { .. }), ..) => {
            return format!("{complaint}. It is legal, but wasted.");
        }
        (_, Some(TableUse::Replayed { done, of }), _) => {
            let entry = step.below_top(0).map_or("this tower".to_owned(), label);
            format!(", replayed from the table: move {done} of the {of} stored for {entry}")
        }
        (.., Some(batch)) => {
            let place = number - batch.first + 1;
            format!(", delivered from place {place} of {} in the batch", batch.moves)
        }
        _ if matches!(step.stack.last(), Some(Slot::Bit { .. })) => {
            ", the next step of its circle round the pegs".to_owned()
        }
        _ if disk == 1 => ". It is the smallest, so nothing is ever in its way".to_owned(),
        _ => ", now that the smaller disks are out of the way".to_owned(),
    };
    format!("Disk {disk} moves from {from} to {to}{reason}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::specimens::{named, steps_of, typo};

    /// The sentences for a run's moves.
    fn moves(steps: &[Step]) -> Vec<String> {
        let moves = (0..steps.len()).filter(|&at| steps[at].action.as_move().is_some());
        moves.map(|at| explain(&steps[..=at])).collect()
    }

    fn numbers_of(sentences: &[String], word: &str) -> Vec<usize> {
        (1..).zip(sentences).filter(|(_, says)| says.contains(word)).map(|(n, _)| n).collect()
    }

    #[test]
    fn exactly_the_replayed_moves_say_so() {
        let sentences = moves(&steps_of(&named("memoized"), 4));
        assert_eq!(numbers_of(&sentences, "replayed"), [7, 9, 11, 13, 14, 15]);
        assert!(sentences[13].ends_with("move 2 of the 3 stored for tower(2 left->right)."));
    }

    #[test]
    fn every_illegal_move_says_so() {
        let sentences = moves(&steps_of(&typo(), 5));
        assert_eq!(numbers_of(&sentences, "illegal"), [12, 26]);
        assert_eq!(numbers_of(&sentences, "wrong"), [11, 25]);
    }
}
