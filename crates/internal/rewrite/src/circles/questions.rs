//! Asks the compiler for the types on which the search depends.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io;

use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::items::Items;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::oracle::{Oracle, ask_rivals, ask_types};
use crate::source::{Range, Source};

/// A function's body, marked so that the types of `questions` are asked.
pub(super) fn marked(mut body: Body, questions: &BTreeSet<Range>) -> Body {
    body.root.each_mut(&mut |node| {
        // A borrowed operation is always asked about.
        if questions.contains(&node.range) && node.usage == Usage::Value {
            node.usage = Usage::Borrowed;
        }
        if questions.contains(&node.range) && node.kind == Kind::Constant {
            node.kind = Kind::Operation;
        }
        if node.is_opaque_macro() {
            let inside =
                questions.range(Range::empty(node.range.start + 1)..Range::empty(node.range.end));
            let mut inside: Vec<Range> = inside.copied().collect();
            inside.sort_unstable_by_key(|at| (at.start, Reverse(at.end)));
            let operand =
                |at| Node { usage: Usage::Borrowed, ..Node::new(Kind::Operation, at, Vec::new()) };
            node.children = inside.into_iter().map(operand).collect();
        }
    });
    body
}

pub(super) fn ask_about(
    source: &Source,
    items: &Items,
    oracle: &dyn Oracle,
    mut asked: Vec<Body>,
) -> io::Result<Facts> {
    let mut facts = Facts::default();
    ask_types(source, oracle, &asked, &mut facts)?;
    // `Vec` has a `len` of its own, which a call finds before any trait's.
    asked.retain(|body| {
        let owner = items.self_ty(&items.functions[body.function]);
        matches!(owner, Ty::Named(..) | Ty::Slice(_)) && !items.types.contains_key(owner.name())
    });
    ask_rivals(source, items, oracle, &asked, &mut facts)?;
    Ok(facts)
}
