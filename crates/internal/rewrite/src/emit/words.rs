//! The names of what a loop introduces: its variables, types and labels.

use crate::cut::Member;
use crate::model::body::Body;
use crate::model::items::Items;
use crate::model::stage::Stage;
use crate::model::tree::{Kind, Node};
use crate::source::{Names, as_word, pascal_case};

pub(crate) struct Words {
    pub(crate) waiting: String,
    pub(crate) returned: String,
    pub(crate) caller: String,
    /// The value of a `?` that is then matched.
    pub(crate) outcome: String,
    pub(crate) arguments: String,
    pub(crate) same_type: String,
    pub(crate) frame_type: String,
    pub(crate) stack_type: String,
    pub(crate) call_label: String,
    pub(crate) body_label: String,
    pub(crate) down_label: String,
    pub(crate) up_label: String,
    /// The call that has come to a join or has returned, and its type.
    pub(crate) running: String,
    pub(crate) running_type: String,
    pub(crate) first_call: String,
    pub(crate) group: GroupNames,
}

/// The items that a group of several functions adds to its file.
#[derive(Clone, Default)]
pub(crate) struct GroupNames {
    pub(crate) call_type: String,
    pub(crate) result_type: String,
    pub(crate) driver: String,
}

impl GroupNames {
    /// `taken` are the names that the file has, and that other groups have added to it.
    pub(crate) fn new(items: &Items, group: &[Body], taken: &mut Names) -> Self {
        let stem = |body: &Body| as_word(&items.functions[body.function].name);
        let driver = match group {
            [first, second] if stem(second) != stem(first) => {
                format!("{}_or_{}", stem(first), stem(second))
            }
            [first, _, ..] => format!("{}_loop", stem(first)),
            _ => return Self::default(),
        };
        Self {
            call_type: taken.fresh(&["Call", &format!("{}Call", pascal_case(&driver))]),
            result_type: taken.fresh(&["Returned", &format!("{}Result", pascal_case(&driver))]),
            driver: taken.fresh(&[&driver]),
        }
    }
}

impl Words {
    pub(super) fn new(
        stage: Stage,
        members: &[Member],
        taken: &mut Names,
        group: &GroupNames,
    ) -> Self {
        let [waiting, caller, frame_type] = match stage {
            Stage::ProgramCounter => {
                [["frames", "call_frames"], ["frame", "top_frame"], ["Frame", "CallFrame"]]
            }
            _ => [
                ["waiting", "waiting_calls"],
                ["caller", "waiting_call"],
                ["Waiting", "WaitingCall"],
            ],
        };
        Self {
            group: group.clone(),
            first_call: taken.fresh(&["first_call"]),
            waiting: taken.fresh(&waiting),
            returned: taken.fresh(&["returned", "call_result"]),
            outcome: taken.fresh(&["outcome", "matched"]),
            caller: taken.fresh(&caller),
            arguments: taken.fresh(if members.len() > 1 {
                &["call", "next_call"]
            } else {
                &["arguments", "next_arguments"]
            }),
            same_type: taken.fresh(&["same_type"]),
            frame_type: taken.fresh(&frame_type),
            stack_type: taken.fresh(&["Stack", "CallStack"]),
            call_label: label(members, "call"),
            body_label: label(members, "body"),
            down_label: label(members, "down"),
            up_label: label(members, "up"),
            running: taken.fresh(&["running", "running_call"]),
            running_type: taken.fresh(&["Running", "RunningCall"]),
        }
    }
}

/// A label that none of the functions has.
pub(crate) fn label(members: &[Member], wish: &str) -> String {
    let mut label = format!("'{wish}");
    let has = |node: &Node, wanted: &str| match &node.kind {
        Kind::Loop(own) | Kind::For(own) | Kind::Block(own) => own.as_deref() == Some(wanted),
        _ => false,
    };
    while members.iter().any(|member| member.body.root.any(&|node| has(node, &label))) {
        label.insert_str(1, "this_");
    }
    label
}
