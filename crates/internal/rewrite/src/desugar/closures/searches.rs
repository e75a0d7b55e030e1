//! Consumers that look for an item, or count them.

use super::chains::Adapter;
use super::consumers::{Consumer, Written};
use super::functions::Calls;
use super::writer::Writer;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;

impl Writer<'_> {
    /// `any`, `all` and `position`.
    pub(super) fn search(&mut self, consumer: &Consumer, function: &Node) -> Written {
        self.can_inline(function, 1, Calls::Many).then_some(())?;
        let zero = self.constant("0").typed(Ty::named("usize"));
        let (index, start) = (consumer.name == "position")
            .then(|| self.accumulator("index", zero, Some("usize")))
            .unzip();
        let is_all = consumer.name == "all";
        let rounds = self.each(consumer, Some(function), &mut |this, item| {
            let mut test = this.apply(function, vec![item]);
            if is_all {
                let is_postfix = test.callee.is_some()
                    || matches!(test.kind, Kind::Method(_) | Kind::Block(None));
                test = this.operation(if is_postfix { "!$" } else { "!($)" }, vec![test]);
            }
            let found = match index {
                Some(index) => this.operation("Some($)", vec![this.local(index, Usage::Value)]),
                None => this.constant(&(!is_all).to_string()),
            };
            let leave = this.statement(this.give_up(consumer, found));
            let next = index.map(|index| this.assign(index, "+=", this.constant("1")));
            [this.when(test, vec![leave])].into_iter().chain(next).collect()
        });
        let otherwise = if index.is_some() { "None".to_owned() } else { is_all.to_string() };
        let ty = if index.is_some() { Ty::Inert } else { Ty::named("bool") };
        Some((start.into_iter().chain([rounds]).collect(), self.constant(&otherwise).typed(ty)))
    }

    pub(super) fn first(&mut self, consumer: &Consumer) -> Written {
        let rounds = self.each(consumer, None, &mut |this, item| {
            let found = this.operation("Some($)", vec![item.unwrap_or_default()]);
            vec![this.statement(this.give_up(consumer, found))]
        });
        Some((vec![rounds], self.constant("None").typed(Ty::Unknown)))
    }

    pub(super) fn count(&mut self, consumer: &mut Consumer) -> Written {
        let zero = self.constant("0").typed(Ty::named("usize"));
        let (count, start) = self.accumulator("count", zero, Some("usize"));
        // An inner iterator counts itself, which may take no time however long it is.
        let last = consumer.chain.stages.last_mut();
        let flattening =
            last.filter(|it| matches!(it.adapter, Adapter::FlatMap | Adapter::Flatten));
        let counts_inner = flattening.map(|stage| stage.adapter = Adapter::Map).is_some();
        let rounds = self.each(consumer, None, &mut |this, item| {
            let (mut statements, item) = (Vec::new(), item.unwrap_or_default());
            let more = if counts_inner {
                let template = "Iterator::count(IntoIterator::into_iter($))";
                this.operation(template, vec![item]).typed(Ty::named("usize"))
            } else {
                this.bind("item", item, &mut statements);
                this.constant("1")
            };
            statements.push(this.assign(count, "+=", more));
            statements
        });
        Some((vec![start, rounds], self.local(count, Usage::Value)))
    }

    /// `max` and the like: the method itself chooses between the best so far and each item.
    pub(super) fn best(&mut self, consumer: &Consumer) -> Written {
        let is_reusable =
            |function: &Node| !function.has_call() && self.can_inline(function, 2, Calls::Many);
        let has_observable_drop = self.setting.items.has_observable_drop(&consumer.ty)
            && self.iterator_has_observable_drop(consumer.chain.source);
        // An inner iterator may find its last item at once, however long it is.
        let would_be_slow = consumer.name == "last" && consumer.chain.is_nested();
        (consumer.arguments.iter().all(is_reusable) && !has_observable_drop && !would_be_slow)
            .then_some(())?;
        // Clippy would object to `unwrap_or` on what it sees to be `None`.
        let none = self.constant("Option::default()").typed(consumer.ty.clone());
        let (best, start) = self.accumulator("best", none, consumer.ty.annotation().as_deref());
        let rounds = self.each(consumer, None, &mut |this, item| {
            let mut statements = Vec::new();
            let value = this.bind("candidate", item.unwrap_or_default(), &mut statements);
            let mut operands =
                vec![this.local(best, Usage::Value), this.local(value, Usage::Value)];
            operands.extend_from_slice(consumer.arguments);
            let function = if consumer.arguments.is_empty() { "" } else { "$" };
            let template = match consumer.name {
                "max" if consumer.ty.part(0).is_primitive() => "$.max(Some($))".to_owned(),
                name => format!("$.into_iter().chain([$]).{name}({function})"),
            };
            statements.push(this.assign(best, "=", this.operation(&template, operands)));
            statements
        });
        Some((vec![start, rounds], self.local(best, Usage::Value)))
    }
}
