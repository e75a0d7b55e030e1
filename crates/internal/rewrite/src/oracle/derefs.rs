//! Asks which types of other crates have no `Deref`, whose code a loop might run at another moment.
//!
//! ```text
//! table.insert(walk())      (*{ let probed = &(table); let _ = &**probed; probed }).insert(walk())
//!                           error: type `Table` cannot be dereferenced
//! ```

use std::collections::HashSet;
use std::io;

use super::diagnostic::Oracle;
use super::questions::Questions;
use crate::model::body::Body;
use crate::model::items::Items;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::source::Source;

pub(crate) fn ask_derefs<'b>(
    source: &Source,
    items: &mut Items,
    oracle: &dyn Oracle,
    bodies: impl Iterator<Item = &'b Body>,
) -> io::Result<()> {
    let (mut questions, mut asked) = (Questions::default(), HashSet::new());
    bodies.for_each(|body| ask_within(&body.root, items, &mut questions, &mut asked));
    let lacking = questions.marked_errors(source, oracle, |error| error.code == "E0614")?;
    items.answers.lacks_deref.extend(lacking);
    Ok(())
}

fn ask_within(
    node: &Node,
    items: &Items,
    questions: &mut Questions<String>,
    asked: &mut HashSet<String>,
) {
    let ty = node.ty.peeled();
    let is_foreign = matches!(ty, Ty::Named(..)) && !items.types.contains_key(ty.name());
    let can_wrap = matches!(
        node.kind,
        Kind::Local(_) | Kind::Field | Kind::Index | Kind::Method(_) | Kind::Operation
    ) && node.usage != Usage::Assigned
        && node.shorthand.is_none();
    let is_asked =
        is_foreign && can_wrap && items.may_run_deref(ty) && asked.insert(ty.name().to_owned());
    if is_asked {
        questions.insert(node.range.start, "(*{ let probed = &(");
    }
    if !matches!(node.kind, Kind::Macro(..)) {
        node.children.iter().for_each(|child| ask_within(child, items, questions, asked));
    }
    if is_asked {
        let stars = "*".repeat(std::iter::successors(Some(&node.ty), |ty| ty.pointee()).count());
        let mark = questions.mark(ty.name().to_owned());
        questions.insert(node.range.end, format!("); let _ = &{mark}*{stars}probed; probed }})"));
    }
}
