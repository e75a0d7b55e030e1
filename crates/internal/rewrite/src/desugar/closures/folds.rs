//! Consumers that run a function on every item: `fold`, `for_each` and their `try_` forms.

use super::chains::{Chain, Consume};
use super::consumers::{Consumer, Written};
use super::functions::{Calls, patterns};
use super::writer::Writer;
use crate::model::temporaries::leaks;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::stdlib::{Property, has};

impl Writer<'_> {
    /// The variable of a fold, and its `let`.
    fn fold_start(
        &mut self,
        consumer: &Consumer,
        start: &Node,
        function: &Node,
        ty: Ty,
    ) -> Option<(VarId, Node)> {
        let source = consumer.chain.source;
        // The start is now evaluated before the iterator, and is dropped after it.
        let runs_code = |ty: &Ty| {
            has(ty.name(), Property::HasClosure) || ["Cloned", "FlatMap"].contains(&ty.name())
        };
        let may_panic = !consumer.chain.stages.is_empty()
            || self.setting.items.types.contains_key(source.ty.name())
            || (self.may_own_items(source)
                && source.any(&|part| part.kind == Kind::Closure || part.ty.any(&runs_code)));
        let has_observable_drop = self.setting.items.has_observable_drop(&ty) && may_panic;
        let is_in_order = (self.is_idle(start) || self.is_plain_iterator(source, start))
            && !(has_observable_drop && self.iterator_has_observable_drop(source))
            && !leaks(self.setting, start);
        (is_in_order && self.can_inline(function, 2, Calls::Many)).then_some(())?;
        let ty = if ty.is_vague() { start.ty.clone() } else { ty };
        if let Some(pattern) = patterns(function).first() {
            self.learn_type(pattern, &ty);
        }
        let annotation = ty.annotation();
        Some(self.accumulator("folded", start.clone().typed(ty), annotation.as_deref()))
    }

    /// Whether making `iterator` does nothing, and reads nothing that `other` might change.
    fn is_plain_iterator(&self, iterator: &Node, other: &Node) -> bool {
        let items = self.setting.items;
        !iterator.any(&|node| match &node.kind {
            Kind::Local(var) => {
                other.mentions(*var)
                    && (self.vars[*var].is_mutable || !matches!(node.ty, Ty::Ref(_)))
            }
            Kind::Field | Kind::Paren => items.may_run_deref(&node.children[0].ty),
            Kind::Method(name) => {
                let is_standard = items.lacks(name) && !node.ty.is_vague();
                !(is_standard && ["iter", "into_iter", "rev", "enumerate"].contains(&name.as_str()))
            }
            _ => true,
        })
    }

    /// The value of a fold's `function` for the variable `var` and `item`.
    fn step(
        &mut self,
        function: &Node,
        var: Option<VarId>,
        item: Option<Node>,
        before: &mut Vec<Node>,
    ) -> Node {
        let Some(var) = var else { return self.apply(function, vec![item]) };
        // The first pattern must not hide a name from the item.
        let item = item.map(|item| self.bind("item", item, before));
        let arguments = [Some(var), item].map(|var| Some(self.local(var?, Usage::Value)));
        self.apply(function, arguments.into())
    }

    /// A fold's function, for [`Self::each`]. Its item is dropped before its first parameter, so
    /// the loop may bind it only if that cannot be told.
    fn each_step(&mut self, consumer: &Consumer, function: &Node, consume: Consume) -> Node {
        let has_observable_drop = |pattern: &Node| {
            !pattern.shape().empties
                || pattern.bindings().iter().any(|&var| self.vars[var].has_observable_drop)
        };
        if consumer.chain.stages.is_empty()
            && patterns(function).len() == 2
            && patterns(function).iter().all(has_observable_drop)
        {
            return self.rounds(&consumer.chain, None, (None, consumer.target), consume);
        }
        self.each(consumer, Some(function), consume)
    }

    /// Whether `start` may panic or leave by `?` when the iterator has taken something over. That is
    /// then dropped first, and not with its scope.
    fn may_abandon(&self, source: &Node, start: &Node) -> bool {
        let is_moved = |part: &Node| {
            part.is_place()
                && part.usage == Usage::Value
                && self.setting.items.has_observable_drop(&part.ty)
        };
        !self.is_idle(start) && source.any(&is_moved)
    }

    pub(super) fn fold(&mut self, consumer: &Consumer, start: &Node, function: &Node) -> Written {
        let source = consumer.chain.source;
        let (var, declaration) = self.fold_start(consumer, start, function, consumer.ty.clone())?;
        let consume: Consume = &mut |this, item| {
            let mut statements = Vec::new();
            let value = this.step(function, Some(var), item, &mut statements);
            statements.push(this.assign(var, "=", value));
            statements
        };
        let mut statements = Vec::new();
        let rounds = if self.may_abandon(source, start) {
            let unread = self.bind("unread", source.clone().used(Usage::Value), &mut statements);
            let unread = self.local(unread, Usage::Value);
            let chain = Chain { source: &unread, stages: consumer.chain.stages.clone() };
            self.rounds(&chain, None, (None, consumer.target), consume)
        } else {
            self.each_step(consumer, function, consume)
        };
        statements.extend([declaration, rounds]);
        Some((statements, self.local(var, Usage::Value)))
    }

    pub(super) fn try_fold(
        &mut self,
        consumer: &Consumer,
        start: Option<&Node>,
        function: &Node,
    ) -> Written {
        let wrapper = self.wrapper(&[&consumer.ty])?;
        (!consumer.is_tried || self.can_try(consumer, function)).then_some(())?;
        let (var, start) = match start {
            Some(start) if self.may_abandon(consumer.chain.source, start) => return None,
            Some(start) => {
                Some(self.fold_start(consumer, start, function, consumer.ty.part(0))?).unzip()
            }
            None => self.can_inline(function, 1, Calls::Many).then_some((None, None))?,
        };
        let rounds = self.each_step(consumer, function, &mut |this, item| {
            let mut statements = Vec::new();
            let value = this.step(function, var, item, &mut statements);
            let value = this.payload(consumer, value, Some(wrapper), None);
            statements.push(match var {
                Some(var) => this.assign(var, "=", value),
                None => this.statement(value),
            });
            statements
        });
        let value = var.map_or(self.constant("()"), |var| self.local(var, Usage::Value));
        let statements = start.into_iter().chain([rounds]).collect();
        Some((statements, self.success(consumer, value, Some(wrapper))))
    }

    pub(super) fn for_each(&mut self, consumer: &Consumer, function: &Node) -> Written {
        self.can_inline(function, 1, Calls::Many).then_some(())?;
        let rounds = self.each(consumer, Some(function), &mut |this, item| {
            let value = this.apply(function, vec![item]);
            vec![this.statement(value)]
        });
        Some((Vec::new(), rounds))
    }
}
