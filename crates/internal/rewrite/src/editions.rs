//! Whether a loop that compiles in two editions could be right in only one of them.
//!
//! ```text
//! { let a = lock(); walk() + lock().n() }      2024 drops the temporary before `a`, 2021 after it
//! [a, b].into_iter()                           2021 moves the array, 2018 borrows it
//! ```

use crate::desugar::desugar;
use crate::emit::GroupNames;
use crate::model::body::Body;
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node};
use crate::model::ty::Ty;
use crate::rewrite::rewrite;
use crate::source::Edition;

/// `group` is as it was read, by the edition of `setting`.
pub(crate) fn editions_differ(setting: Setting, other: Edition, group: &[Body]) -> bool {
    let is_between = |change: Edition| (setting.edition < change) != (other < change);
    let changes_meaning = |node: &Node| match (&node.kind, node.children.first()) {
        (Kind::Method(name), Some(receiver)) if name == "into_iter" => {
            let is_boxed = receiver.ty.name() == "Box";
            let is_list =
                matches!(receiver.ty.peeled(), Ty::Slice(_)) && !receiver.ty.is_reference();
            is_list && is_between(if is_boxed { Edition::E2024 } else { Edition::E2021 })
        }
        _ => false,
    };
    let edits = |edition| {
        let (setting, mut group) = (Setting { edition, ..setting }, group.to_vec());
        desugar(&mut group, setting);
        let rewrite = rewrite(setting, &group, &GroupNames::default());
        rewrite.ok().map(|rewrite| rewrite.edits)
    };
    group.iter().any(|body| body.root.any(&changes_meaning))
        || (is_between(Edition::E2024) && edits(setting.edition) != edits(other))
}
