//! Keeps a variable whole when a field is moved out of it, so that a frame can hold it.
//!
//! ```text
//! node.left = insert(node.left, key);      node.left = insert(node.left.take(), key);
//! ```
//!
//! What stays behind is `None` or empty, and dropping that does nothing.

use crate::model::body::Body;
use crate::model::items::Items;
use crate::model::tree::{Kind, Node, Usage};

pub(crate) fn avoid_partial_moves(body: &mut Body, items: &Items) {
    let mut last_call = 0;
    let mut last_mention = vec![0; body.vars.len()];
    let mut assigned = Vec::new();
    body.root.each(&mut |node| {
        if node.callee.is_some() {
            last_call = last_call.max(node.range.end);
        }
        if let Some(var) = node.local() {
            last_mention[var] = last_mention[var].max(node.range.start);
        }
        if node.usage == Usage::Assigned {
            assigned.extend(node.root().local());
        }
    });
    let vars = &mut body.vars;
    each_outside_closures(&mut body.root, &mut |parent| {
        let moves_all = pattern_moves_all(parent);
        for field in &mut parent.children {
            let is_moved =
                field.usage == Usage::Value || (field.usage == Usage::Matched && moves_all);
            let Some(var) =
                field.field_owner().filter(|_| is_moved && items.is_copy(&field.ty) == Some(false))
            else {
                continue;
            };
            let is_needed = vars[var].has_observable_drop
                || last_mention[var] > field.range.start
                || assigned.contains(&var);
            let template = match field.ty.name() {
                _ if !is_needed || field.range.start > last_call => continue,
                "Option" => items.method_or_path("$.take()", "Option::take(&mut $)"),
                "Vec" | "String" => "std::mem::take(&mut $)",
                _ => continue,
            };
            vars[var].is_mutable = true;
            let ty = field.ty.clone();
            let place = std::mem::take(field).used(Usage::Changed);
            *field = Node::written(Kind::Operation, template, vec![place]).typed(ty);
        }
    });
}

/// A closure that moves a field owns it from the start, and one that takes it would only borrow it.
fn each_outside_closures(node: &mut Node, visit: &mut impl FnMut(&mut Node)) {
    if node.kind != Kind::Closure {
        node.children.iter_mut().for_each(|child| each_outside_closures(child, visit));
        visit(node);
    }
}

/// Whether `node` matches `Some(name)` or `None`, and so moves whatever an `Option` holds.
fn pattern_moves_all(node: &Node) -> bool {
    let moves = |pattern: &Node| pattern.shape().is_some_name && pattern.ty.name() == "Option";
    match node.kind {
        Kind::Test | Kind::Let(_) => moves(&node.children[0]),
        Kind::Match => {
            let arms = &node.children[1..];
            let patterns = || arms.iter().map(|arm| &arm.children[0]);
            let has_guard = arms.iter().any(|arm| arm.children.len() > 2);
            arms.len() == 2
                && !has_guard
                && patterns().any(moves)
                && patterns().any(|pattern| pattern.children.is_empty())
                // A first arm that matches more than `None` leaves the value where it is.
                && !arms[0].children[0].shape().cannot_fail
                && !arms[0].children[0].shape().has_alternatives
        }
        _ => false,
    }
}
