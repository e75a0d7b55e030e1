//! The stack as the page shows it: each entry with its state, and the entry that is in hand.

use hanoi_core::{Frame, Progress};

use super::data::{Node, SlotData};
use crate::step::{Action, Slot, Step, label};

/// The step that popped the entry on which a loop is working after the last of `steps`.
pub(super) fn pop_in_hand(steps: &[Step]) -> Option<(usize, Frame)> {
    let (at, frame) = steps.iter().enumerate().rev().find_map(|(at, step)| match step.action {
        Action::Pop(frame) => Some((at, frame)),
        _ => None,
    })?;
    (!is_done_when_popped(frame) || at == steps.len() - 1).then_some((at, frame))
}

/// Each slot of the step's stack. Where the slots are open calls, each says which half it is in.
pub(super) fn stack_view(step: &Step, nodes: &[Option<Node>], are_calls: bool) -> Vec<SlotData> {
    let view = |(at, slot): (usize, &Slot)| match *slot {
        Slot::Frame(frame) => {
            let callee = step.stack.get(at + 1).and_then(|slot| slot.frame()).filter(|_| are_calls);
            let mut view = frame_view(frame, nodes[at]);
            view.state = view.state.or(callee.map(|callee| half(callee, frame).to_owned()));
            view
        }
        Slot::Bit { disk, set } => SlotData {
            label: format!("bit for disk {disk}"),
            state: Some(u8::from(set).to_string()),
            set,
            faulty: false,
            disk,
            node: nodes[at],
        },
    };
    step.stack.iter().enumerate().map(view).collect()
}

/// A popped entry. One with a resume point has nowhere left to resume.
pub(super) fn held_view(frame: Frame, node: Option<Node>) -> SlotData {
    let mut view = frame_view(frame, node);
    if is_done_when_popped(frame) {
        view.state = Some("done".to_owned());
    }
    view
}

/// A frame with a resume point is worked on where it lies, and popped only when it is done.
pub(super) fn is_done_when_popped(frame: Frame) -> bool {
    matches!(frame.progress, Some(Progress::Resume(..)))
}

fn frame_view(frame: Frame, node: Option<Node>) -> SlotData {
    let state = match frame.progress {
        Some(Progress::Flag(true)) => Some("finished".to_owned()),
        Some(Progress::Flag(false)) => Some("flag clear".to_owned()),
        Some(Progress::Resume(point, moves)) => Some(format!("{point}, {moves}")),
        _ => None,
    };
    let set = frame.progress == Some(Progress::Flag(true));
    SlotData { label: label(frame), state, set, faulty: false, disk: frame.disks, node }
}

/// Which half of `whole` the smaller tower `part` is.
pub(super) fn half(part: Frame, whole: Frame) -> &'static str {
    if part.to == whole.to { "second half" } else { "first half" }
}
