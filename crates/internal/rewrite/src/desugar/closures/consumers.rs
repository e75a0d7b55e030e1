//! What ends a chain: a method such as `sum`, `any` or `collect`, as the code around its loop.

use super::chains::{Adapter, Chain, Consume, Stage, method_parts};
use super::functions::Calls;
use super::position::Position;
use super::writer::{Exit, Writer};
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::stdlib::methods;

/// One call of a consuming method, and the statements that are written for it.
pub(super) struct Consumer<'n> {
    pub(super) name: &'n str,
    pub(super) chain: Chain<'n>,
    pub(super) arguments: &'n [Node],
    /// The type of its result, and that type's text if a turbofish gives it.
    pub(super) ty: Ty,
    pub(super) written: Option<syn::Type>,
    pub(super) turbofish: &'n str,
    /// How to leave early, unless that is by `return`.
    exit: Option<Exit>,
    /// Whether a `?` follows that may as well be on each item.
    pub(super) is_tried: bool,
    pub(super) target: usize,
}

/// A consumer's statements and its value, if it can be written.
pub(super) type Written = Option<(Vec<Node>, Node)>;

impl<'a> Writer<'a> {
    /// The block that `call` stands for, if it consumes a chain with a call, or is a `?` on one.
    pub(super) fn consumed<'n>(&mut self, node: &'n Node, position: Position) -> Option<Node>
    where
        'a: 'n,
    {
        let is_tried = node.kind == Kind::Try;
        let call = if is_tried { &node.children[0] } else { node };
        let (Kind::Method(name), [iterator, arguments @ ..]) = (&call.kind, &call.children[..])
        else {
            return None;
        };
        let (source, items) = (self.setting.source, self.setting.items);
        let chain = Chain::of(iterator, source);
        let has_call = !chain.stages.is_empty()
            || arguments
                .last()
                .is_some_and(|last| super::options::is_function(last) && last.has_call());
        let functions = [chain.functions(), Vec::from_iter(arguments)].concat();
        let is_in_order = self.drops_in_time(&chain, (name, call), position)
            && !self.repoint_captures(&functions);
        if !(has_call && call.callee.is_none() && is_in_order && self.can_loop(&chain, name)) {
            return None;
        }

        let (at, inside) = method_parts(call, source);
        let inside = inside.map(|range| range.text(source).trim().trim_end_matches(','));
        let written =
            inside.filter(|_| arguments.is_empty()).and_then(|ty| syn::parse_str(ty).ok());
        let ty = match &written {
            Some(ty) if call.ty.is_vague() => items.ty(ty, self.types),
            None if call.ty.is_vague() && position.is_result => self.returns.clone(),
            _ => call.ty.clone(),
        };
        let is_returned = position.is_result && !is_tried;
        let exit = (!is_returned).then(|| self.exit(name, at.start));
        let turbofish = inside.unwrap_or("");
        let mut consumer = Consumer {
            name,
            chain,
            arguments,
            ty,
            written,
            turbofish,
            exit,
            is_tried,
            target: at.end,
        };
        let (mut statements, value) = self.consume(&mut consumer)?;
        let may_be_replaced =
            methods::FOLDING.has(name) || (consumer.chain.stages.is_empty() && name != "next");
        self.folded.extend(may_be_replaced.then_some(consumer.chain.source.range));
        statements.push(value);
        let block = match &consumer.exit {
            Some(exit) => self.labelled(exit, statements),
            None => self.block(statements),
        };
        if !matches!(block.kind, Kind::Block(Some(_))) || consumer.written.is_none() {
            return Some(block);
        }
        let result = self.variable("outcome", &consumer.ty);
        let typed = self.declare(Node::name_pattern(result), Some(turbofish), block);
        Some(self.block(vec![typed, self.local(result, Usage::Value)]))
    }

    /// Whether a loop drops the iterators of `chain`, and their temporaries, when `call` would.
    fn drops_in_time(&self, chain: &Chain, (method, call): (&str, &Node), at: Position) -> bool {
        let is_dropped_late = methods::BORROWING_ITERATOR.has(method)
            && !call.children[0].is_place()
            && self.iterator_has_observable_drop(chain.source);
        let leaks = self.leaks_observably(chain.source);
        let is_plain = ["any", "all", "position", "count", "for_each", "sum", "product"];
        let is_observable =
            !is_plain.contains(&method) && self.setting.items.has_observable_drop(&call.ty);
        // A loop drops those temporaries before it has finished with what it gathers.
        let outlives_loop = methods::FOLDING.has(method) || method == "try_fold";
        let builds_last = method == "collect" && !is_list(&call.ty);
        // An inner loop drops its iterator before anything of the method's own.
        (self.observable_inner_iterators(chain) == 0
            || (method == "collect" && self.only_moves_inner_items(chain)))
            && !(leaks && (builds_last || (outlives_loop && is_observable)))
            && (!(is_dropped_late || leaks)
                || (at.ends_scope && !(at.is_discarded && is_observable)))
    }

    fn consume(&mut self, consumer: &mut Consumer) -> Written {
        match (consumer.name, consumer.arguments) {
            ("collect" | "sum" | "product", []) => self.gather(consumer),
            ("try_for_each", [function]) => self.try_fold(consumer, None, function),
            ("try_fold", [start, function]) => self.try_fold(consumer, Some(start), function),
            _ if consumer.is_tried => None,
            ("fold", [start, function]) => self.fold(consumer, start, function),
            ("for_each", [function]) => self.for_each(consumer, function),
            ("any" | "all" | "position", [function]) => self.search(consumer, function),
            ("find" | "find_map", [function]) => {
                self.can_inline(function, 1, Calls::Many).then_some(())?;
                let adapter =
                    if consumer.name == "find" { Adapter::Filter } else { Adapter::FilterMap };
                consumer.chain.stages.push(Stage { adapter, function: Some(function), at: 0 });
                self.first(consumer)
            }
            ("next", []) => self.first(consumer),
            ("count", []) => self.count(consumer),
            ("max" | "min" | "last", []) | ("max_by" | "min_by" | "reduce", [_]) => {
                self.best(consumer)
            }
            _ => None,
        }
    }

    /// The loop. `function` is the consumer's own, if it takes each item by value.
    pub(super) fn each(
        &mut self,
        consumer: &Consumer,
        function: Option<&Node>,
        consume: Consume,
    ) -> Node {
        let mut functions = consumer.chain.functions();
        functions.extend(function);
        let borrows =
            consumer.chain.stages.first().is_some_and(|first| first.adapter == Adapter::Filter);
        let mut later = functions[1..].to_vec();
        if consumer.is_tried
            || consumer.chain.is_nested()
            || (function.is_none() && !["collect", "next", "find_map"].contains(&consumer.name))
        {
            // The consumer may compare, convert or drop values, or overflow.
            later.push(consumer.arguments.first().unwrap_or(consumer.chain.source));
        }
        let own = self.own_pattern(functions[0], &later).filter(|_| !borrows);
        self.rounds(&consumer.chain, own, (None, consumer.target), consume)
    }

    pub(super) fn give_up(&self, consumer: &Consumer, value: Node) -> Node {
        match &consumer.exit {
            Some(exit) => self.leave(exit, value),
            None => self.node(Kind::Return, "return $", vec![value]).typed(Ty::Inert),
        }
    }

    /// A new mutable variable and its `let`.
    pub(super) fn accumulator(
        &mut self,
        name: &str,
        start: Node,
        annotation: Option<&str>,
    ) -> (VarId, Node) {
        let var = self.variable(name, &start.ty);
        self.vars[var].is_mutable = true;
        self.vars[var].annotation = annotation.map(str::to_owned);
        (var, self.declare(Node::name_pattern(var), annotation, start))
    }

    /// The payload of `value`, or else the end of the loop with its `None` or `Err`, which first
    /// drops `unread`.
    pub(super) fn payload(
        &mut self,
        consumer: &Consumer,
        value: Node,
        wrapper: Option<&str>,
        unread: Option<VarId>,
    ) -> Node {
        let Some(wrapper) = wrapper else { return value };
        if consumer.is_tried {
            let ty = if value.ty.name() == wrapper { value.ty.part(0) } else { Ty::Unknown };
            return self.node(Kind::Try, "$?", vec![value]).typed(ty);
        }
        self.unwrapped(value, (wrapper, "Err($)"), |this, error| {
            let leave = this.give_up(consumer, error);
            let Some(var) = unread else { return leave };
            let dropped = this.operation("drop($)", vec![this.local(var, Usage::Value)]);
            this.block(vec![this.statement(dropped), leave])
        })
    }

    /// Whether `?` on the value of `function` does what `?` after the loop does. It converts an
    /// error before the loop's variables are dropped, and needs a type that is known without them.
    pub(super) fn can_try(&self, consumer: &Consumer, function: &Node) -> bool {
        let body = function.children.last().unwrap_or(function);
        let is_call = body.callee.is_some()
            && !body.any(&|node| matches!(node.kind, Kind::Try | Kind::Return));
        let is_converted =
            consumer.ty.name() == "Result" && body.ty.part(1) != self.returns.part(1);
        let has_observable_drop = self.iterator_has_observable_drop(consumer.chain.source)
            || self.setting.items.has_observable_drop(&consumer.ty.part(0));
        is_call && !(is_converted && has_observable_drop)
    }

    pub(super) fn success(&self, consumer: &Consumer, value: Node, wrapper: Option<&str>) -> Node {
        match wrapper.filter(|_| !consumer.is_tried) {
            Some("Option") => self.operation("Some($)", vec![value]),
            Some(_) => self.operation("Ok($)", vec![value]),
            None => value,
        }
    }
}

/// Whether `ty` is a `Vec`, or one in an `Option` or a `Result`.
fn is_list(ty: &Ty) -> bool {
    ty.name() == "Vec" || (["Option", "Result"].contains(&ty.name()) && is_list(&ty.part(0)))
}
