//! A chain of iterator adapters, as a loop that takes each item through all of them.
//!
//! ```text
//! kids.iter().filter_map(|kid| CALL).map(f)      for kid in kids.iter() {
//!                                                    if let Some(value) = CALL { … f(value) … }
//!                                                }
//! ```

use proc_macro2::TokenStream;

use super::functions::patterns;
use super::options::is_function;
use super::writer::Writer;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::read::item_type;
use crate::source::Range;
use crate::stdlib::{Property, has};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Adapter {
    Map,
    Filter,
    FilterMap,
    FlatMap,
    Flatten,
}

impl Adapter {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Filter => "filter",
            Self::FilterMap => "filter_map",
            Self::FlatMap => "flat_map",
            Self::Flatten => "flatten",
        }
    }
}

#[derive(Clone)]
pub(super) struct Stage<'n> {
    pub(super) adapter: Adapter,
    /// Only `flatten` has none.
    pub(super) function: Option<&'n Node>,
    /// The end of the method's name, which tells its loop from all others.
    pub(super) at: usize,
}

pub(super) struct Chain<'n> {
    /// The iterator before the first stage with a call, which stays as it is written.
    pub(super) source: &'n Node,
    pub(super) stages: Vec<Stage<'n>>,
}

/// What a loop does with each item. It gets `None` if the item is bound to its own pattern.
pub(super) type Consume<'c> = &'c mut dyn FnMut(&mut Writer, Option<Node>) -> Vec<Node>;

/// Where a method call has its name, and what is inside any turbofish.
pub(super) fn method_parts(call: &Node, source: &str) -> (Range, Option<Range>) {
    let start = call.children.first().map_or(call.range.start, |receiver| receiver.range.end);
    let stream: TokenStream = source[start..call.range.end].parse().unwrap_or_default();
    let place = |token| Range::new(start + Range::of(&token).start, start + Range::of(&token).end);
    match stream.into_iter().map(place).collect::<Vec<_>>()[..] {
        [_dot, name, _, _, open, .., close, _arguments] => {
            (name, Some(Range::new(open.end, close.start)))
        }
        [_dot, name, ..] => (name, None),
        _ => (call.range, None),
    }
}

impl<'n> Chain<'n> {
    /// The stages of `iterator` from the first that has a call, which may be none of them.
    pub(super) fn of(iterator: &'n Node, source: &str) -> Self {
        let mut chain = Self { source: iterator, stages: Vec::new() };
        let (mut node, mut stages, mut needed) = (iterator, Vec::new(), 0);
        while let Kind::Method(name) = &node.kind {
            let adapter = match (name.as_str(), node.children.len()) {
                ("map", 2) => Adapter::Map,
                ("filter", 2) => Adapter::Filter,
                ("filter_map", 2) => Adapter::FilterMap,
                ("flat_map", 2) => Adapter::FlatMap,
                ("flatten", 1) => Adapter::Flatten,
                _ => break,
            };
            let function = node.children.get(1);
            stages.push(Stage { adapter, function, at: method_parts(node, source).0.end });
            node = &node.children[0];
            if function.is_some_and(|function| is_function(function) && function.has_call()) {
                (chain.source, needed) = (node, stages.len());
            }
        }
        chain.stages = stages.into_iter().take(needed).rev().collect();
        chain
    }

    pub(super) fn functions(&self) -> Vec<&'n Node> {
        self.stages.iter().filter_map(|stage| stage.function).collect()
    }

    pub(super) fn is_nested(&self) -> bool {
        self.stages.iter().any(|stage| matches!(stage.adapter, Adapter::FlatMap | Adapter::Flatten))
    }
}

impl Writer<'_> {
    /// The loop over `chain`. `own` is a pattern that its items can be bound to at once. `kind` and
    /// `target` are the loop's label and identity.
    pub(super) fn rounds(
        &mut self,
        chain: &Chain,
        own: Option<&Node>,
        (label, target): (Option<String>, usize),
        consume: Consume,
    ) -> Node {
        let ty = item_type(&chain.source.ty);
        let (pattern, item) = match own {
            Some(pattern) => {
                self.learn_type(pattern, &ty);
                (pattern.clone(), None)
            }
            None => {
                let item = self.variable("item", &ty);
                (Node::name_pattern(item), Some(self.local(item, Usage::Value)))
            }
        };
        let statements = self.through(&chain.stages, item, consume);
        let body = self.block(statements);
        let prefix = label.as_ref().map(|label| format!("{label}: ")).unwrap_or_default();
        let source = chain.source.clone();
        let rounds = if source.is_place() && source.usage != Usage::Value {
            // The method only borrows it, and a frame cannot hold that borrow.
            let template = match &source.ty {
                ty if has(ty.peeled().name(), Property::Iterator)
                    && !self.setting.items.is_excerpt =>
                {
                    "$.next()"
                }
                // Any other may have an inherent `next`, which a method call would find first.
                Ty::RefMut(_) => "Iterator::next(&mut *$)",
                ty if ty.is_vague() => "Iterator::next($.by_ref())",
                _ => "Iterator::next(&mut $)",
            };
            let next = self.operation(template, vec![source.used(Usage::Changed)]);
            let some = self.variant("Some", Some(pattern));
            let test = self.node(Kind::Test, "let $ = $", vec![some, next]);
            self.node(Kind::Loop(label), &format!("{prefix}while $ $"), vec![test, body])
        } else {
            let ty = if self.iterator_has_observable_drop(&source) {
                source.ty.clone()
            } else {
                Ty::Inert
            };
            let source = source.into_bare().used(Usage::Value);
            let iterator = self.node(Kind::Iterator, "$", vec![source]).typed(ty);
            self.node(
                Kind::For(label),
                &format!("{prefix}for $ in $ $"),
                vec![pattern, iterator, body],
            )
        };
        let rounds = Node { range: Range::empty(target), ..rounds.typed(Ty::UNIT) };
        self.node(Kind::Statement, "$", vec![rounds])
    }

    /// The pattern of `first`, the first function to get an item, if the loop may bind it for the
    /// whole round. `later` is the code of the user's that runs after it.
    pub(super) fn own_pattern<'n>(&self, first: &'n Node, later: &[&Node]) -> Option<&'n Node> {
        let pattern = patterns(first).last()?;
        let shape = pattern.shape();
        let is_unobservable = shape.empties
            && !pattern.bindings().iter().any(|&var| self.vars[var].has_observable_drop);
        let is_usable = !shape.is_typed && (is_unobservable || later.is_empty());
        (is_usable && !self.hides(pattern, later)).then_some(pattern)
    }

    fn through(&mut self, stages: &[Stage], item: Option<Node>, consume: Consume) -> Vec<Node> {
        let Some((stage, later)) = stages.split_first() else { return consume(self, item) };
        let mut statements = Vec::new();
        let value = match (stage.adapter, stage.function) {
            (Adapter::Filter, Some(function)) => {
                let item = self.bind("item", item.unwrap_or_default(), &mut statements);
                let item = self.local(item, Usage::Value);
                let test = self.apply(function, vec![Some(self.borrowed(item.clone()))]);
                let rest = self.through(later, Some(item), consume);
                statements.push(self.when(test, rest));
                return statements;
            }
            (_, Some(function)) => self.apply(function, vec![item]),
            (_, None) => item.unwrap_or_default(),
        };
        if stage.adapter == Adapter::Map {
            return self.through(later, Some(value), consume);
        }
        let inner = self.variable("value", &item_type(&value.ty));
        let rest = self.through(later, Some(self.local(inner, Usage::Value)), consume);
        let pattern = Node::name_pattern(inner);
        if stage.adapter == Adapter::FilterMap {
            let some = self.variant("Some", Some(pattern));
            return vec![self.when(self.node(Kind::Test, "let $ = $", vec![some, value]), rest)];
        }
        let rounds =
            self.node(Kind::For(None), "for $ in $ $", vec![pattern, value, self.block(rest)]);
        let rounds = Node { range: Range::empty(stage.at), ..rounds.typed(Ty::UNIT) };
        vec![self.node(Kind::Statement, "$", vec![rounds])]
    }
}
