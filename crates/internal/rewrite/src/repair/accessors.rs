//! Finds the author's methods that only point at a part of `self`, and so may be called again.
//!
//! ```text
//! fn left_mut(&mut self) -> Option<&mut Term> {
//!     match self { App(left, _) => Some(left), _ => None }
//! }
//! ```
//!
//! Such a method must not look into a value of the type that it gives. It then gives the same place
//! again, whatever has been put there.

use std::collections::HashMap;

use super::projection::is_only_references;
use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::items::{FunctionId, Items};
use crate::model::setting::Setting;
use crate::model::tree::{Form, Kind, Node};
use crate::model::ty::Ty;
use crate::read::read;
use crate::source::{Range, words};
use crate::stdlib::methods;

/// How deeply one accessor may call others.
const MAX_DEPTH: usize = 3;

/// Gives each call of one the form [`Form::Accessor`].
pub(crate) fn mark_accessors(body: &mut Body, setting: Setting) {
    let items = setting.items;
    let mut known = HashMap::new();
    body.root.each_mut(&mut |node| {
        let Some(id) = method_of(items, node).filter(|_| node.callee.is_none()) else { return };
        let is_accessor = || {
            let targets = targets(&items.return_ty(&items.functions[id]));
            targets.is_some_and(|targets| Check { setting, targets: &targets }.function(id, 1))
        };
        if *known.entry(id).or_insert_with(is_accessor) {
            node.form = Form::Accessor;
        }
    });
}

/// The inherent method that `call` surely means, if that takes `&mut self` and nothing else.
fn method_of(items: &Items, call: &Node) -> Option<FunctionId> {
    let (Kind::Method(name), [receiver]) = (&call.kind, &call.children[..]) else { return None };
    let namesakes = items.named(name);
    let may_be_other = items.is_excerpt
        || methods::COMMON.has(name)
        || items.may_write(name)
        || items.may_run_deref(&receiver.ty)
        || namesakes.iter().any(|&id| items.functions[id].trait_name().is_some());
    let owner = receiver.ty.peeled().name();
    let mut own =
        namesakes.iter().filter(|&&id| items.self_ty(&items.functions[id]).name() == owner);
    let id = *own.next().filter(|_| !may_be_other && own.next().is_none())?;
    let taken = items.functions[id].signature.receiver()?;
    (taken.reference.is_some() && taken.mutability.is_some()).then_some(id)
}

/// The names of the types that the references in `result` lead to, if each has a name.
fn targets(result: &Ty) -> Option<Vec<String>> {
    if !result.is_reference() {
        let all: Option<Vec<_>> = result.parts().iter().map(targets).collect();
        return all.map(|all| all.concat()).filter(|_| !result.is_vague());
    }
    let name = result.peeled().name();
    (!name.is_empty()).then(|| vec![name.to_owned()])
}

fn references_in(ty: &Ty) -> usize {
    usize::from(ty.is_reference()) + ty.parts().iter().map(references_in).sum::<usize>()
}

#[derive(Clone, Copy)]
struct Check<'a> {
    setting: Setting<'a>,
    targets: &'a [String],
}

impl Check<'_> {
    fn function(self, id: FunctionId, depth: usize) -> bool {
        let Setting { source, items, .. } = self.setting;
        let result = items.return_ty(&items.functions[id]);
        let found = if result.name() == "Result" { result.part(0) } else { result.clone() };
        if depth > MAX_DEPTH || !is_only_references(&found) || items.has_observable_drop(&result) {
            return false;
        }
        // With every lifetime left out, the result surely borrows `self`.
        let written = Range::of(&items.functions[id].signature.output).text(source);
        if written.contains('\'') || written.matches('&').count() != references_in(&result) {
            return false;
        }
        let body = read(source, items, &Facts::default(), id);
        body.obstacles.is_empty() && self.only_points(&body.root, depth)
    }

    fn only_points(self, node: &Node, depth: usize) -> bool {
        let items = self.setting.items;
        let all = |nodes: &[Node]| nodes.iter().all(|node| self.only_points(node, depth));
        // Wherever a reference stands, it may be coerced.
        let may_be_coerced = node.is_place() || matches!(node.kind, Kind::Borrow | Kind::Method(_));
        match (&node.kind, &node.children[..]) {
            _ if may_be_coerced && !self.is_plain(&node.ty) => false,
            (Kind::Local(_), _) => !is_self(node),
            (Kind::Constant, _) => self.is_plain_constant(node),
            (Kind::Block(None) | Kind::Paren | Kind::Borrow | Kind::Deref, parts)
            | (Kind::Return | Kind::Statement, parts) => all(parts),
            (Kind::Operation, parts) => node.form == Form::Constructor && all(parts),
            (Kind::Macro(..), shown) => {
                !node.finishes() && shown.iter().all(|it| it.local().is_some())
            }
            (Kind::Field, [base]) => self.may_inspect(base, depth),
            (Kind::If, [test, ..]) => test.kind == Kind::Test && all(&node.children),
            (Kind::Let(None), [pattern, rest @ ..]) if pattern.shape().is_name => all(rest),
            (Kind::Test | Kind::Let(None), [pattern, value, otherwise @ ..]) => {
                is_shallow(pattern) && self.may_inspect(value, depth) && all(otherwise)
            }
            (Kind::Match, [value, arms @ ..]) => self.may_inspect(value, depth) && all(arms),
            (Kind::Arm, [pattern, value]) => is_shallow(pattern) && self.only_points(value, depth),
            (Kind::Method(_), [receiver]) if is_self(receiver) => {
                method_of(items, node).is_some_and(|id| self.function(id, depth + 1))
            }
            (Kind::Method(name), [receiver]) => {
                receiver.ty.peeled().name() == "Option"
                    && ["as_mut", "as_deref_mut", "unwrap"].contains(&name.as_str())
                    && items
                        .named(name)
                        .iter()
                        .all(|&id| items.functions[id].trait_name().is_none())
                    && self.is_plain(&receiver.ty.peeled().part(0))
                    && self.may_inspect(receiver, depth)
            }
            _ => false,
        }
    }

    /// Whether `value` may be tested or taken apart.
    fn may_inspect(self, value: &Node, depth: usize) -> bool {
        let is_target = self.targets.iter().any(|name| name == value.ty.peeled().name());
        self.is_plain(&value.ty)
            && (is_self(value) || (!is_target && self.only_points(value, depth)))
    }

    fn is_plain(self, ty: &Ty) -> bool {
        !ty.peeled().is_vague() && !self.setting.items.may_run_deref(ty)
    }

    /// Whether `path` is `()`, or a variant that runs no code when it is dropped.
    fn is_plain_constant(self, path: &Node) -> bool {
        let Setting { source, items, .. } = self.setting;
        let Some(name) = words(path.range.text(source)).last() else { return true };
        let are_plain = |owners: &Vec<String>| owners.iter().all(|it| items.has_no_destructor(it));
        !items.constants.contains_key(name)
            && items.variants.get(name).map_or(name == "None", are_plain)
    }
}

/// `self` or `*self`, which may be inspected but not given out.
fn is_self(node: &Node) -> bool {
    match node.kind {
        Kind::Paren | Kind::Deref => is_self(&node.children[0]),
        _ => node.local() == Some(0),
    }
}

/// Whether `pattern` looks no further than one variant, and gives no name to the whole.
fn is_shallow(pattern: &Node) -> bool {
    let shape = pattern.shape();
    shape.tests_only_variant || (shape.cannot_fail && matches!(pattern.ty.peeled(), Ty::Tuple(_)))
}
