//! A chain of iterator adapters, as a loop that takes each item through all of them.
//!
//! ```text
//! kids.iter().filter_map(|kid| CALL).map(f)      for kid in kids.iter() {
//!                                                    if let Some(value) = CALL { … f(value) … }
//!                                                }
//! ```

use proc_macro2::TokenStream;

use super::functions::{Calls, patterns};
use super::options::is_function;
use super::writer::Writer;
use crate::model::impls::own_name;
use crate::model::items::Function;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::read::item_type;
use crate::source::Range;
use crate::stdlib::{Property, has, is_standard_name, methods};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Adapter {
    Map,
    Filter,
    FilterMap,
    FlatMap,
    Flatten,
}

impl Adapter {
    fn name(self) -> &'static str {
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

fn is_of_iterator(function: &Function) -> bool {
    function.trait_name().is_some_and(|name| name == "Iterator" || name == "DoubleEndedIterator")
}

/// Whether an iterator of this type may take its items from any other.
fn draws_from_unnamed(ty: &Ty) -> bool {
    let is_adapter = has(ty.name(), Property::Adapter) && !has(ty.name(), Property::HasClosure);
    match ty {
        Ty::Param(..) | Ty::Dyn => true,
        _ if has(ty.name(), Property::HasClosure) => draws_from_unnamed(&ty.part(0)),
        _ => is_adapter && ty.parts().iter().any(|part| draws_from_unnamed(part.peeled())),
    }
}

impl Writer<'_> {
    /// Whether a loop over `chain` does what the method `consumer` would do with it.
    pub(super) fn can_loop(&self, chain: &Chain, consumer: &str) -> bool {
        let (items, ty) = (self.setting.items, chain.source.ty.peeled());
        let is_iterator = !matches!(ty, Ty::Slice(_)) && !["Option", "Result"].contains(&ty.name());
        // A loop calls only `next`, so an iterator's own `fold` or `map` would no longer run.
        let first_method = chain.stages.first().map_or(consumer, |stage| stage.adapter.name());
        let draws_from_open = draws_from_unnamed(ty) || chain.is_nested();
        let may_be_own = |id: &usize| {
            let owner = items.functions[*id].type_name();
            let is_of_iterator = is_of_iterator(&items.functions[*id]);

            owner.is_some_and(|owner| {
                ty.is_vague()
                    || (is_of_iterator && draws_from_open)
                    || ty.any(&|part| own_name(part.name()) == owner)
            })
        };
        let is_override = |id: &usize| {
            let function = &items.functions[*id];
            is_of_iterator(function)
                && !["next", "next_back", "size_hint"].contains(&function.name.as_str())
        };
        let has_own_method = (0..items.functions.len())
            .filter(is_override)
            .any(|id| may_be_own(&id))
            || [consumer, first_method]
                .iter()
                .any(|name| *name != "next" && items.named(name).iter().any(may_be_own))
            || (methods::FOLDING.has(consumer) && !self.is_in_sight(ty, !chain.stages.is_empty()));
        // An array has a `map` too, which is not lazy, and only `for` and `extend` take its result.
        let is_named_iterator = match &chain.source.kind {
            Kind::Method(name) => methods::GIVING_ITERATOR.has(name) || name == "filter",
            _ => false,
        };
        let may_be_array = items.is_excerpt
            && ["next", "extend"].contains(&consumer)
            && item_type(ty).is_vague()
            && !is_named_iterator;
        if may_be_array {
            return false;
        }
        // A loop finds a borrowed iterator anew in each round.
        let is_borrowed = chain.source.is_place() && chain.source.usage != Usage::Value;
        let does_work = |part: &Node| match part.kind {
            Kind::Field | Kind::Deref => items.may_run_deref(&part.children[0].ty),
            _ => !matches!(part.kind, Kind::Local(_) | Kind::Paren),
        };
        let would_overrun = methods::FOLDING.has(consumer) && self.may_stop_early(chain.source);
        let hides_inner_fold = methods::FOLDING.has(consumer) && !self.has_plain_inner_loops(chain);
        if has_own_method
            || would_overrun
            || hides_inner_fold
            || (is_borrowed && chain.source.any(&does_work))
        {
            return false;
        }
        is_iterator
            // The outer iterator would be dropped before an inner one.
            && (!(chain.is_nested() && self.iterator_has_observable_drop(chain.source))
                || (consumer == "collect" && self.only_moves_inner_items(chain)))
            && chain.functions().iter().all(|function| self.can_inline(function, 1, Calls::Many))
    }

    /// Whether the one inner iterator of `chain` is a list whose items are collected as they are.
    /// Nothing can then panic or fail while it exists.
    pub(super) fn only_moves_inner_items(&self, chain: &Chain) -> bool {
        let (values, item) = self.stage_types(chain);
        let Some((last, earlier)) = chain.stages.split_last() else { return false };
        let flattens = |stage: &Stage| matches!(stage.adapter, Adapter::FlatMap | Adapter::Flatten);
        flattens(last)
            && !earlier.iter().any(flattens)
            && values.last().is_some_and(|list| ["Vec", "IntoIter"].contains(&list.name()))
            && !(item.is_vague() || ["Option", "Result"].contains(&item.name()))
    }

    /// What each stage of `chain` makes of an item, and the items that come out at the end.
    fn stage_types(&self, chain: &Chain) -> (Vec<Ty>, Ty) {
        let items = self.setting.items;
        let (mut values, mut item) = (Vec::new(), item_type(&chain.source.ty));
        for stage in &chain.stages {
            let value = match stage.function.filter(|_| stage.adapter != Adapter::Filter) {
                Some(function) => match (function.children.last(), function.callee) {
                    (Some(body), _) => body.ty.clone(),
                    (None, Some(callee)) => items.return_ty(&items.functions[callee]),
                    (None, None) => Ty::Unknown,
                },
                None => item,
            };
            item = match stage.adapter {
                Adapter::Map | Adapter::Filter => value.clone(),
                _ => item_type(&value),
            };
            values.push(value);
        }
        (values, item)
    }

    pub(super) fn last_item(&self, chain: &Chain) -> Ty {
        self.stage_types(chain).1
    }

    /// Whether `target` may take items of this type by the user's own impl of the trait `name`.
    pub(super) fn may_gather_by_own_impl(&self, target: &Ty, item: &Ty, name: &str) -> bool {
        let items = self.setting.items;
        let is_element = !target.parts().is_empty()
            && (*item == target.part(0) || matches!(item, Ty::Tuple(_)) || item.is_vague());
        let is_in_doubt = items.impls.may_have(target.name(), name) || items.is_excerpt;
        is_in_doubt && !is_element && !items.is_standard_data(item)
    }

    /// Whether each iterator that `chain` flattens folds just as its `next` would have it.
    fn has_plain_inner_loops(&self, chain: &Chain) -> bool {
        chain.stages.iter().zip(self.stage_types(chain).0).all(|(stage, value)| {
            !matches!(stage.adapter, Adapter::FlatMap | Adapter::Flatten)
                || (self.is_in_sight(&value, true)
                    && !self.stops_early(&value)
                    && !stage.function.is_some_and(|function| self.may_stop_early(function)))
        })
    }

    fn stops_early(&self, iterator: &Ty) -> bool {
        let runs_code = |ty: &Ty| has(ty.name(), Property::HasClosure) || ty.name() == "Cloned";
        let is_cut = |ty: &Ty| ["Zip", "Skip", "Take", "StepBy"].contains(&ty.name());
        // The items that are passed over are dropped in batches, which `fold` divides otherwise.
        let owns_items = |ty: &Ty| {
            let is_owner = ["IntoIter", "IntoKeys", "IntoValues", "Drain"].contains(&ty.name());
            is_owner && ty.parts().iter().any(|item| self.setting.items.has_observable_drop(item))
        };
        let is_reversed = iterator.any(&|ty| ty.name() == "Rev");
        iterator.any(&|ty| match ty.name() {
            _ if is_reversed && is_cut(ty) && ty.any(&owns_items) => true,
            "Zip" => {
                ty.part(0).any(&runs_code) || self.setting.items.has_observable_drop(&ty.part(0))
            }
            "Skip" => ty.part(0).any(&|part| ["Map", "Cloned"].contains(&part.name())),
            _ => false,
        })
    }

    /// Whether `iterator` has a `zip` or a `skip` after something that is done for each item. `fold`
    /// may work out the length and stop there, where `next` takes more items before it finds the end.
    fn may_stop_early(&self, iterator: &Node) -> bool {
        let is_busy_call = |call: &Node| match &call.kind {
            Kind::Method(name) => {
                name == "cloned"
                    || call.children[1..]
                        .iter()
                        .any(|argument| argument.kind == Kind::Closure || name == "map")
            }
            _ => false,
        };
        let calls = |part: &Node, names: &[&str]| matches!(&part.kind, Kind::Method(name) if names.contains(&name.as_str()));
        let is_reversed = iterator.any(&|part| calls(part, &["rev"]));
        let may_own_items =
            |part: &Node| part.ty.is_vague() && !part.any(&|it| calls(it, &["iter", "iter_mut"]));
        iterator.any(&|part| {
            self.stops_early(&part.ty)
                || (calls(part, &["zip", "skip"]) && part.children[0].any(&is_busy_call))
                || (is_reversed
                    && calls(part, &["zip", "skip", "take", "step_by"])
                    && may_own_items(part))
        })
    }

    /// Whether no `fold` that is out of sight could be told from calls of `next` on this type.
    /// `is_adapted` says that only a standard adapter uses it, which is free to call either.
    fn is_in_sight(&self, ty: &Ty, is_adapted: bool) -> bool {
        let (items, name) = (self.setting.items, ty.name());
        match ty {
            // The attribute has the compiler confirm it.
            _ if items.is_excerpt => true,
            Ty::Param(..) => is_adapted,
            Ty::Ref(_) | Ty::RefMut(_) => self.is_in_sight(&ty.part(0), is_adapted),
            // A `dyn Iterator` has no `fold` but the one that calls `next`.
            Ty::Inert | Ty::Dyn | Ty::Slice(_) => true,
            _ if has(name, Property::HasClosure) || ["Box", "FlatMap"].contains(&name) => {
                self.is_in_sight(&ty.part(0), true)
            }
            _ if has(name, Property::Adapter) => {
                ty.parts().iter().all(|part| self.is_in_sight(part, true))
            }
            _ => is_standard_name(name) || items.definition(name).is_some(),
        }
    }

    /// Whether dropping `iterator` may be observed. The type of an adapter hides its closure's.
    pub(super) fn iterator_has_observable_drop(&self, iterator: &Node) -> bool {
        let is_adapter = has(iterator.ty.name(), Property::HasClosure);
        match &iterator.children[..] {
            [inner, closure] if is_adapter && closure.ty == Ty::Inert => {
                self.iterator_has_observable_drop(inner)
            }
            _ => self.setting.items.has_observable_drop(&iterator.ty),
        }
    }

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
