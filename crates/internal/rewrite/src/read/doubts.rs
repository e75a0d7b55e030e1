//! Refuses what might mean something that is not in the excerpt.
//!
//! ```text
//! child.height()        the type of `child` is unseen, and may have a `height` of its own
//! crate::a::walk(n)     the excerpt may or may not be in `crate::a`
//! match tree { … }      may move out of `tree`, which then cannot wait in a frame
//! ```
//!
//! A doubtful call matters only if it would close a circle. Taking it for a recursive call could
//! change the program, and taking it for another could leave the function recursing.

use std::collections::HashSet;

use proc_macro2::TokenTree;

use crate::model::body::Body;
use crate::model::impls::own_name;
use crate::model::items::{Function, FunctionId, Items, Owner};
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Kind, Node, VarId};
use crate::model::ty::Ty;
use crate::source::{Range, tokens_of};
use crate::stdlib::{STANDARD_CRATES, is_standard_name};

/// Stands for the type of a method that comes without its `impl`.
pub(crate) const UNSEEN_SELF: &str = "IterativeSelf";

pub(super) fn add_doubts(body: &mut Body, source: &str, items: &Items) {
    doubt_methods(body, items);
    doubt_patterns(body, items);
    let function = &items.functions[body.function];
    let mut resolved = HashSet::new();
    body.root.each(&mut |node| resolved.extend(node.callee.map(|_| name_in(node, source, items))));
    let mut inner_items = Vec::new();
    body.root.each(&mut |node| inner_items.extend((node.kind == Kind::Item).then_some(node.range)));

    let block = Range::of(function.block);
    for token in tokens_of(block.text(source)) {
        let TokenTree::Ident(word) = token else { continue };
        let at = Range::of(&word);
        let at = Range::new(block.start + at.start, block.start + at.end);
        let (name, after) = (at.text(source), source[at.end..].trim_start());
        let qualifiers = qualifiers(&source[..at.start]);
        if inner_items.iter().any(|item| item.contains(at)) {
            continue;
        }
        let is_macro = after.starts_with('!') && !after.starts_with("!=");
        if !is_macro && !resolved.contains(&Some(at.start)) && !is_qualifier(after) {
            let may_be_it = |id: &&FunctionId| may_name(&qualifiers, &items.functions[**id], items);
            let callees = items.named(name).iter().filter(may_be_it);
            body.indirect_calls
                .extend(callees.map(|&callee| (callee, RefusalReason::UnknownPath.at(at))));
        }
    }
}

fn doubt_methods(body: &mut Body, items: &Items) {
    body.root.each_mut(&mut |node| {
        let (Kind::Method(name), Some(receiver)) = (&node.kind, node.children.first()) else {
            return;
        };
        let ty = receiver.ty.peeled();
        if node.callee.is_some() && !ty.is_vague() {
            return;
        }
        let may_be_any =
            ty.is_vague() || is_unseen(ty, items) || items.impls.has(ty.name(), "Deref");
        let fits = |id: &&FunctionId| {
            let function = &items.functions[**id];
            let is_of_type = !ty.name().is_empty() && items.self_ty(function).name() == ty.name();
            (may_be_any || is_of_type)
                && function.signature.receiver().is_some()
                && function.signature.inputs.len() == node.children.len()
        };
        let obstacle = RefusalReason::UnknownReceiver.at(node.range);
        let callees = items.named(name).iter().filter(fits);
        body.indirect_calls.extend(callees.map(|&callee| (callee, obstacle.clone())));
        node.callee = None;
    });
}

/// Refuses to pass on a part of an owned value of an unseen type. The loop would be right if the
/// part was copied, but it is nearly always moved, and the compiler's error would be a riddle.
fn doubt_patterns(body: &mut Body, items: &Items) {
    let is_passed_on =
        |var: VarId| body.root.any(&|node| node.callee.is_some() && node.mentions(var));
    let is_owned = |value: &Node| value.local().is_some() && is_unseen(&value.ty, items);
    body.root.each(&mut |node| {
        let (value, patterns): (_, Vec<_>) = match (&node.kind, &node.children[..]) {
            (Kind::Match, [value, arms @ ..]) => {
                (value, arms.iter().map(|arm| &arm.children[0]).collect())
            }
            (Kind::Let(_) | Kind::Test, [pattern, value, ..]) => (value, vec![pattern]),
            _ => return,
        };
        let is_tuple = value.kind == Kind::Operation && matches!(value.ty, Ty::Tuple(_));
        let takes_part = |pattern: &Node| {
            let shape = pattern.shape();
            !shape.is_name && !shape.has_ref && pattern.bindings().into_iter().any(is_passed_on)
        };
        if (is_owned(value) || (is_tuple && value.children.iter().any(is_owned)))
            && patterns.into_iter().any(takes_part)
        {
            body.obstacles.push(RefusalReason::UnseenParts.at(value.range));
        }
    });
}

/// An unseen name may be an alias of any type, or a pointer to it.
fn is_unseen(ty: &Ty, items: &Items) -> bool {
    matches!(ty, Ty::Named(name, _) if !is_standard_name(name) && items.definition(name).is_none())
        && !ty.is_primitive()
}

/// Where the name of its function starts in a call by path.
fn name_in(call: &Node, source: &str, items: &Items) -> Option<usize> {
    let end = call.children.first().map_or(call.range.end, |first| first.range.start);
    let name = &items.functions[call.callee?].name;
    Some(call.range.start + source.get(call.range.start..end)?.rfind(name)?)
}

fn is_qualifier(after: &str) -> bool {
    after.strip_prefix("::").is_some_and(|rest| !rest.trim_start().starts_with('<'))
}

/// The names of the path that `before` ends with, innermost first. `<…>` counts as an empty name.
fn qualifiers(mut before: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while let Some(rest) = before.trim_end().strip_suffix("::").map(str::trim_end) {
        before = rest.trim_end_matches(unicode_ident::is_xid_continue);
        names.push(&rest[before.len()..]);
    }
    names
}

/// Whether a path with these qualifiers, which the reader could not follow, may lead to `function`.
fn may_name(qualifiers: &[&str], function: &Function, items: &Items) -> bool {
    let Some(&owner) = qualifiers.first() else { return false };
    let is_trait = function.trait_name().is_some_and(|name| name == owner);
    let is_standard = qualifiers.last().is_some_and(|first| STANDARD_CRATES.contains(first));
    let is_module = owner.starts_with(char::is_lowercase) && !Ty::named(owner).is_primitive();
    match function.owner {
        _ if is_trait => true,
        _ if is_standard || is_standard_name(owner) || Ty::named(owner).is_primitive() => false,
        // With no `self` or `Self`, a function that comes alone may still be a type's.
        Owner::Free => is_module || items.modules.len() == 2,
        _ => {
            let own_type = own_name(items.self_ty(function).name());
            !is_module && (["Self", "", own_type].contains(&owner) || own_type == UNSEEN_SELF)
        }
    }
}
