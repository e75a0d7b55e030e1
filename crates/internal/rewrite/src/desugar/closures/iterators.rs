//! Whether calls of `next` do with an iterator just what one of its other methods would.
//!
//! ```text
//! kids.iter().map(f).sum()             yes
//! ids.zip(kids).map(f).sum()           not if `ids` is borrowed: `next` takes one more from it
//! ```

use std::collections::HashSet;

use super::chains::{Adapter, Chain, Stage};
use super::functions::Calls;
use super::writer::Writer;
use crate::model::impls::own_name;
use crate::model::items::Function;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::read::item_type;
use crate::source::words;
use crate::stdlib::{Property, has, is_standard_name, methods};

/// The adapters that pass over some items, or leave them.
const CUTTING: [&str; 4] = ["zip", "skip", "take", "step_by"];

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
        let is_own = items.types.contains_key(ty.name());
        let may_have_unread_method =
            is_own && (!self.is_plainly_iterator(ty) || items.may_write(first_method));
        let searches = methods::BORROWING_ITERATOR.has(consumer) && consumer != "next";
        if has_own_method
            || may_have_unread_method
            || (searches && self.keeps_spent(chain.source))
            || would_overrun
            || (methods::FOLDING.has(consumer) && self.has_several_owners(chain.source))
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
        let is_cut = |ty: &Ty| ["Zip", "Skip", "Take", "StepBy"].contains(&ty.name());
        // The items that are passed over are dropped in batches, which `fold` divides otherwise.
        let is_reversed = iterator.any(&|ty| ty.name() == "Rev");
        iterator.any(&|ty| match ty.name() {
            _ if is_reversed && is_cut(ty) && ty.any(&|part| self.owns_items(part)) => true,
            "Zip" => !self.is_idle_iterator(&ty.part(0)),
            "Skip" => ty.part(0).any(&|part| ["Map", "Cloned"].contains(&part.name())),
            _ => false,
        })
    }

    /// Whether an iterator of this type owns items whose drop can be observed.
    fn owns_items(&self, ty: &Ty) -> bool {
        ["IntoIter", "IntoKeys", "IntoValues", "Drain"].contains(&ty.name())
            && ty.parts().iter().any(|item| self.setting.items.has_observable_drop(item))
    }

    /// Whether nothing could tell that one more item was asked of an iterator of this type.
    fn is_idle_iterator(&self, ty: &Ty) -> bool {
        match ty.name() {
            // The attribute has the compiler confirm that it is a standard one.
            _ if *ty == Ty::Unknown => self.setting.items.is_excerpt,
            "Cloned" | "RangeFrom" => false,
            name if has(name, Property::HasClosure) => false,
            name if has(name, Property::Adapter) => {
                ty.parts().iter().all(|part| self.is_idle_iterator(part))
            }
            name => {
                (is_standard_name(name) || *ty == Ty::Inert)
                    && !self.setting.items.has_observable_drop(ty)
            }
        }
    }

    /// Whether `value` is an `impl Iterator`, from a function that may have put such an adapter in.
    fn may_hide_cut(&self, value: &Node) -> bool {
        let (items, source) = (self.setting.items, self.setting.source);
        let is_hidden =
            |ty: &Ty| matches!(ty, Ty::Param(name, _) if !name.starts_with(char::is_uppercase));
        let returns_one = |function: &&Function| items.return_ty(function).any(&is_hidden);
        let may_cut = |function: &Function| {
            words(function.range.text(source)).any(|word| CUTTING.contains(&word))
        };
        let is_unnamed = value.ty.any(&|ty| is_hidden(ty) || matches!(ty, Ty::Opaque(_)));
        let mut pending = Vec::from_iter(words(value.range.text(source)));
        // A variable may have come from any function.
        if value.local().is_some() {
            pending.extend(items.functions.iter().map(|function| function.name.as_str()));
        }
        let mut seen = HashSet::new();
        while let Some(name) = pending.pop().filter(|_| is_unnamed) {
            let named = items.named(name).iter().filter(|&&id| seen.insert(id));
            for function in named.map(|&id| &items.functions[id]).filter(returns_one) {
                if may_cut(function) {
                    return true;
                }
                pending.extend(words(function.range.text(source)));
            }
        }
        false
    }

    /// How many stages of `chain` flatten an iterator whose drop can be observed.
    pub(super) fn observable_inner_iterators(&self, chain: &Chain) -> usize {
        let stages = chain.stages.iter().zip(self.stage_types(chain).0);
        let is_observable = |(stage, value): &(&Stage, Ty)| {
            matches!(stage.adapter, Adapter::FlatMap | Adapter::Flatten)
                && self.setting.items.has_observable_drop(value)
        };
        stages.filter(is_observable).count()
    }

    /// Whether `iterator` flattens others that still own something at their end. `next` drops such
    /// a one at once, and `any` only after it has made the next.
    fn keeps_spent(&self, iterator: &Node) -> bool {
        let may_own = |ty: &Ty| {
            self.setting.items.has_observable_drop(ty)
                && !["Vec", "Option", "IntoIter"].contains(&ty.name())
        };
        let is_in_doubt = match (&iterator.kind, &iterator.children[..]) {
            (Kind::Method(name), [_, function]) if name == "flat_map" => {
                function.children.last().is_none_or(|body| {
                    may_own(&body.ty) && body.kind != Kind::Borrow && !calls(body, &["iter"])
                })
            }
            (Kind::Method(name), [inner]) if name == "flatten" => {
                may_own(&item_type(&inner.ty)) && !calls(inner, &["iter", "iter_mut"])
            }
            (Kind::Method(name), _) if self.setting.items.lacks(name) => false,
            _ => return iterator.ty.any(&|ty| ["Flatten", "FlatMap"].contains(&ty.name())),
        };
        is_in_doubt || iterator.children.iter().any(|part| self.keeps_spent(part))
    }

    /// Whether `iterator` is made of several that own observable items. `fold` takes it apart, so a
    /// panic drops the one that is being read first.
    fn has_several_owners(&self, iterator: &Node) -> bool {
        let has = |methods: &[&str], types: &[&str]| {
            iterator
                .any(&|part| calls(part, methods) || part.ty.any(&|it| types.contains(&it.name())))
        };
        let reads_later_first = has(&["flatten", "flat_map"], &["Flatten", "FlatMap"])
            || (has(&["chain"], &["Chain"]) && has(&["rev"], &["Rev"]));
        reads_later_first && self.may_own_items(iterator)
    }

    pub(super) fn may_own_items(&self, iterator: &Node) -> bool {
        iterator.any(&|part| {
            part.ty.any(&|ty| self.owns_items(ty))
                || (part.ty.is_vague() && calls(part, &["into_iter", "drain"]))
        })
    }

    /// Whether every method of this type of the author's is in an `impl` that can be read.
    fn is_plainly_iterator(&self, ty: &Ty) -> bool {
        let items = self.setting.items;
        let has = |name: &str| {
            items.named(name).iter().map(|&id| &items.functions[id]).any(|function| {
                is_of_iterator(function)
                    && function.type_name().as_deref() == Some(own_name(ty.name()))
            })
        };
        let is_reversible = items.impls.has(ty.name(), "DoubleEndedIterator");
        has("next") && (has("next_back") || !(is_reversible || items.may_write("next_back")))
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
        let is_idle = |first: &Node| {
            let is_endless = |part: &Node| {
                part.ty.name().starts_with("Range")
                    && part.range.text(self.setting.source).ends_with("..")
            };
            self.is_idle_iterator(&first.ty) && !is_endless(first.bare())
        };
        let is_reversed = iterator.any(&|part| calls(part, &["rev"]));
        let may_own_items =
            |part: &Node| part.ty.is_vague() && !part.any(&|it| calls(it, &["iter", "iter_mut"]));
        iterator.any(&|part| {
            self.stops_early(&part.ty)
                || self.may_hide_cut(part)
                || (calls(part, &["zip"]) && !is_idle(&part.children[0]))
                || (calls(part, &["zip", "skip"]) && part.children[0].any(&is_busy_call))
                || (is_reversed && calls(part, &CUTTING) && may_own_items(part))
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
            _ if items.types.contains_key(name) => self.is_plainly_iterator(ty),
            _ => is_standard_name(name),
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
}

fn calls(node: &Node, names: &[&str]) -> bool {
    matches!(&node.kind, Kind::Method(name) if names.contains(&name.as_str()))
}
