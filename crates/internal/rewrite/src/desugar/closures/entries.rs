//! `or_insert_with`, as a test of the map before the call and an insertion after it.
//!
//! ```text
//! map.entry(k).or_insert_with(|| CALL)      let key = k;
//!                                           if !map.contains_key(&key) {
//!                                               let value = CALL;
//!                                               map.insert(key, value);
//!                                           }
//!                                           map.get_mut(&key).unwrap()
//! ```
//!
//! An entry borrows its map, so no frame could hold both. The closure cannot reach the map, and the
//! extra lookups run no one's code if the keys are standard data.

use super::functions::Calls;
use super::writer::Writer;
use crate::model::temporaries::leaks;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::stdlib::{Property, has};

impl Writer<'_> {
    pub(super) fn inserted(&mut self, call: &Node) -> Option<Node> {
        let (Kind::Method(name), [entry, function]) = (&call.kind, &call.children[..]) else {
            return None;
        };
        let (Kind::Method(first), [map, key]) = (&entry.kind, &entry.children[..]) else {
            return None;
        };
        let (items, ty) = (self.setting.items, map.ty.peeled());
        let (key_ty, value_ty) = (ty.part(0), ty.part(1));
        let is_plain = |part: &Node| {
            matches!(part.kind, Kind::Local(_) | Kind::Field) && !items.may_run_deref(&part.ty)
        };
        let is_written = (name.as_str(), first.as_str()) == ("or_insert_with", "entry")
            && !items.is_excerpt
            && function.has_call()
            && has(ty.name(), Property::Map)
            && !map.any(&|part| !is_plain(part))
            && !items.may_run_index(ty, &key_ty)
            && !items.has_observable_drop(&key_ty)
            && !key_ty.any(&Ty::is_reference)
            && !leaks(self.setting, key)
            && !self.repoints(key, map)
            && !self.repoints(function, map)
            && self.can_inline(function, 0, Calls::Once);
        is_written.then_some(())?;

        let var = self.variable("key", &key_ty);
        let mut statements = vec![self.declare(Node::name_pattern(var), None, key.clone())];
        let (value, mut inner) = (self.apply(function, Vec::new()), Vec::new());
        let value = self.bind("value", value.typed(value_ty.clone()), &mut inner);
        let with_key = |template: &str, usage: Usage, more: Option<Node>| {
            let operands = [map.clone().used(usage), self.local(var, Usage::Borrowed)];
            self.operation(template, operands.into_iter().chain(more).collect())
        };
        let copy = if items.is_copy(&key_ty) == Some(true) { "$" } else { "$.clone()" };
        let value = Some(self.local(value, Usage::Value));
        inner.push(self.statement(with_key(
            &format!("$.insert({copy}, $)"),
            Usage::Changed,
            value,
        )));
        let is_missing = with_key("!$.contains_key(&$)", Usage::Borrowed, None);
        statements.push(self.when(is_missing.typed(Ty::named("bool")), inner));
        let found = with_key("$.get_mut(&$).unwrap()", Usage::Changed, None);
        statements.push(found.typed(value_ty.reference(true)));
        Some(self.block(statements))
    }
}
