//! Keeps a value alive that has no `Drop` in the build that was checked, and may have one in
//! another.
//!
//! ```text
//! let _span = enter(n);        `()` in a debug build, and a guard in an optimised one
//! ```

use crate::model::body::Body;
use crate::model::items::Items;
use crate::model::tree::{Form, Kind, Node};
use crate::model::ty::Ty;
use crate::source::words;
use crate::stdlib::{STANDARD_CRATES, is_standard_name, methods};

/// The name of the function, method, macro, field or constant that gives `node` its value.
pub(super) fn own_name<'n>(node: &'n Node, source: &'n str) -> Option<&'n str> {
    let text = node.range.text(source);
    match &node.kind {
        Kind::Method(name) | Kind::Macro(name, _) => Some(name.trim_end_matches('!')),
        Kind::Field | Kind::Constant => words(text).last(),
        Kind::Operation if node.form == Form::Call => path_of(node, source).last(),
        _ => None,
    }
}

/// The names in the path of a call, up to any generic arguments at its end.
pub(super) fn path_of<'n>(call: &Node, source: &'n str) -> impl Iterator<Item = &'n str> {
    let path = call.range.text(source).split('(').next().unwrap_or("").trim_end();
    let end = path.rfind("::<").filter(|_| path.ends_with('>')).unwrap_or(path.len());
    words(&path[..end])
}

pub(super) fn keep_for_other_builds(source: &str, items: &Items, body: &mut Body) {
    let mut is_read = vec![false; body.vars.len()];
    body.root.each(&mut |node| node.local().into_iter().for_each(|var| is_read[var] = true));
    // Inference may carry such a value into any variable, as `spans.push(enter(n))` does.
    let has_varying = body.root.any(&|node| node.ty == Ty::varying(false));
    body.root.each(&mut |node| {
        let (Kind::Let(None), [pattern, rest @ ..]) = (&node.kind, &node.children[..]) else {
            return;
        };
        let is_foreign = rest.first().is_some_and(|value| match &value.kind {
            // Another crate's trait may give a method to any type.
            Kind::Method(name) => items.named(name).is_empty() && !methods::COMMON.has(name),
            _ => is_from_another_crate(value, source, items),
        });
        let is_called = rest.first().is_some_and(|value| {
            value.callee.is_none()
                && (value.form == Form::Call
                    || value.is_opaque_macro()
                    || matches!(value.kind, Kind::Method(_)))
        });
        for id in pattern.bindings() {
            let var = &mut body.vars[id];
            let may_hold_it = has_varying && !var.ty.is_primitive() && !var.ty.is_reference();
            // A variable that is never read, or that holds nothing, exists for its drop.
            if ((is_called && !is_read[id]) || (is_foreign && var.ty == Ty::UNIT))
                && !var.has_observable_drop
            {
                var.ty = Ty::varying(false);
            }
            var.must_live |= may_hold_it || var.ty == Ty::varying(false);
            var.has_observable_drop |= var.must_live;
        }
    });
}

/// Whether `value` may come from code whose features and profile are not ours to see.
pub(super) fn is_from_another_crate(value: &Node, source: &str, items: &Items) -> bool {
    let is_standard = |name: &str| is_standard_name(name) || STANDARD_CRATES.contains(&name);
    let is_own = own_name(value, source).is_some_and(|name| !items.named(name).is_empty());
    match &value.kind {
        Kind::Macro(..) => value.is_opaque_macro(),
        Kind::Method(_) => {
            let ty = value.children[0].ty.peeled();
            matches!(ty, Ty::Named(..))
                && !ty.is_primitive()
                && !is_standard(ty.name())
                && !items.types.contains_key(ty.name())
        }
        _ => {
            let path: Vec<&str> = path_of(value, source).collect();
            let is_local = |first: &&str| {
                path.len() == 1
                    || *first == "Self"
                    || items.modules.contains(*first)
                    || items.types.contains_key(*first)
            };
            value.form == Form::Call
                && !path
                    .first()
                    .is_some_and(|first| is_standard(first) || (is_own && is_local(first)))
        }
    }
}
