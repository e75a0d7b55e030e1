//! Asks which method calls take their receiver by value.
//!
//! ```text
//! node.finish()    (node.finish(), &node).0      error: borrow of moved value
//! ```

use std::io;

use super::diagnostic::{Diagnostic, Oracle};
use super::questions::Questions;
use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::items::Items;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::source::{Range, Source};

pub(super) fn ask_moves(
    source: &Source,
    items: &Items,
    oracle: &dyn Oracle,
    bodies: &[Body],
    facts: &mut Facts,
) -> io::Result<()> {
    fn about(questions: &mut Questions<Range>, items: &Items, body: &Body, node: &Node) {
        let receiver = node.children.first().filter(|receiver| {
            let is_unknown =
                matches!(node.kind, Kind::Method(_)) && receiver.usage == Usage::Receiver;
            let may_be_owned = !receiver.ty.is_reference()
                && items.is_copy(&receiver.ty) != Some(true)
                && receiver.ty != Ty::Inert;
            is_unknown
                && may_be_owned
                && (receiver.local().is_some()
                    || !receiver.is_place() && items.has_observable_drop(&receiver.ty))
        });
        let marker = receiver.map(|_| questions.mark(node.range)).unwrap_or_default();
        let name = receiver
            .map(|receiver| receiver.local().map_or("hanoi_receiver", |var| &body.vars[var].name));
        let is_named = receiver.is_some_and(|receiver| receiver.local().is_some());
        if receiver.is_some() {
            questions.insert(node.range.start, if is_named { "(" } else { "(match (" });
        }
        for (index, child) in node.children.iter().enumerate() {
            about(questions, items, body, child);
            if index == 0 && receiver.is_some() && !is_named {
                questions.insert(child.range.end, ") { mut hanoi_receiver => (hanoi_receiver");
            }
        }
        if let Some(name) = name {
            questions.insert(
                node.range.end,
                format!(", {marker}&{name}).0{}", if is_named { "" } else { " })" }),
            );
        }
    }
    let mut questions = Questions::default();
    bodies.iter().for_each(|body| about(&mut questions, items, body, &body.root));

    let is_move =
        |error: &Diagnostic| error.code == "E0382" && !error.message.contains("partially");
    facts.consuming.extend(questions.marked_errors(source, oracle, is_move)?);
    Ok(())
}
