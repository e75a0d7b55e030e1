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
    function.trait_name().is_some_and(|name| {
        ["Iterator", "DoubleEndedIterator", "ExactSizeIterator"].contains(&&*name)
    })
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
        // Only `next` through a `map` is sure to come to a `next` of the source.
        let only_steps = consumer == "next"
            && chain
                .stages
                .iter()
                .all(|it| !matches!(it.adapter, Adapter::Filter | Adapter::FilterMap));
        let drops_otherwise =
            !only_steps && (self.keeps_spent(chain.source) || self.cuts_backwards(chain.source));
        // After a panic, its index shows whether it counted before or after the closure ran.
        let counts_otherwise = is_borrowed && !only_steps && ty.any(&|it| it.name() == "Enumerate");
        if has_own_method
            || may_have_unread_method
            || drops_otherwise
            || counts_otherwise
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
        let has_impl = items.impls.may_have(target.name(), name);
        let is_element = !target.parts().is_empty()
            && (*item == target.part(0)
                || matches!(item, Ty::Tuple(_))
                || (item.is_vague() && !has_impl));
        // Only the author can have given an impl to a `Box` of their own type.
        let is_own_box =
            target.name() == "Box" && matches!(target.part(0), Ty::Named(name, _) if name != "str");
        is_own_box
            || ((has_impl || items.is_excerpt) && !is_element && !items.is_standard_data(item))
    }

    /// Whether each iterator that `chain` flattens folds just as its `next` would have it.
    fn has_plain_inner_loops(&self, chain: &Chain) -> bool {
        chain.stages.iter().zip(self.stage_types(chain).0).all(|(stage, value)| {
            !matches!(stage.adapter, Adapter::FlatMap | Adapter::Flatten)
                || (self.is_in_sight(&value, true)
                    && !self.stops_early(&value)
                    && !stage
                        .function
                        .is_some_and(|it| self.may_stop_early(it) || self.cuts_backwards(it)))
        })
    }

    fn stops_early(&self, iterator: &Ty) -> bool {
        iterator.any(&|ty| match ty.name() {
            "Zip" => !self.is_idle_iterator(&ty.part(0)),
            "Skip" => ty.part(0).any(&|part| ["Map", "Cloned"].contains(&part.name())),
            _ => false,
        })
    }

    /// Whether `iterator` is reversed, and passes over items that it owns. Those are dropped in
    /// batches, which each method divides in its own way.
    fn cuts_backwards(&self, iterator: &Node) -> bool {
        has_adapter(iterator, &["rev"], &["Rev"])
            && has_adapter(iterator, &CUTTING, &["Zip", "Skip", "Take", "StepBy"])
            && self.may_own_items(iterator)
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
            "Cloned" => false,
            // A narrow counter may overflow.
            "RangeFrom" => !["u8", "i8", "u16", "i16"].contains(&ty.part(0).name()),
            "Range" | "RangeInclusive" => true,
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
        // A caller may give a generic parameter any iterator.
        let is_generic = matches!(&value.ty, Ty::Param(..)) && !is_hidden(&value.ty);
        if is_generic && value.usage == Usage::Value {
            return words(source).any(|word| word == "zip");
        }
        let returns_one = |function: &&Function| items.return_ty(function).any(&is_hidden);
        let may_cut = |function: &Function| {
            words(function.range.text(source)).any(|word| CUTTING.contains(&word))
        };
        if !value.ty.any(&|ty| is_hidden(ty) || matches!(ty, Ty::Opaque(_))) {
            return false;
        }
        let mut pending = Vec::from_iter(words(value.range.text(source)));
        // A variable may have come from any function.
        if value.local().is_some() {
            pending.extend(items.functions.iter().map(|function| function.name.as_str()));
        }
        let mut seen = HashSet::new();
        while let Some(name) = pending.pop() {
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
        let may_make = |function: &Node| {
            function.children.last().is_none_or(|body| {
                may_own(&body.ty) && body.kind != Kind::Borrow && !calls(body, &["iter"])
            })
        };
        // Items that are only borrowed stay so, unless a function makes others of them.
        let may_come_owned = |inner: &Node| {
            let is_lent = |part: &Node| {
                calls(part, &["iter", "iter_mut", "values", "values_mut"])
                    || (calls(part, &["into_iter"])
                        && !self.setting.items.has_observable_drop(&part.children[0].ty))
            };
            let makes = |part: &Node| {
                calls(part, &["cloned"])
                    || (calls(part, &["map", "filter_map"])
                        && part.children.last().is_some_and(may_make))
            };
            !inner.any(&is_lent) || inner.any(&makes)
        };
        let is_in_doubt = match (&iterator.kind, &iterator.children[..]) {
            (Kind::Method(name), [_, function]) if name == "flat_map" => may_make(function),
            (Kind::Method(name), [inner]) if name == "flatten" => {
                may_own(&item_type(&inner.ty)) && may_come_owned(inner)
            }
            (Kind::Method(name), _) if self.setting.items.lacks(name) => false,
            _ => return iterator.ty.any(&|ty| ["Flatten", "FlatMap"].contains(&ty.name())),
        };
        is_in_doubt || iterator.children.iter().any(|part| self.keeps_spent(part))
    }

    /// Whether `iterator` is made of several that own observable items. `fold` takes it apart, so a
    /// panic drops the one that is being read first.
    fn has_several_owners(&self, iterator: &Node) -> bool {
        let reads_later_first =
            has_adapter(iterator, &["flatten", "flat_map"], &["Flatten", "FlatMap"])
                || (has_adapter(iterator, &["chain"], &["Chain"])
                    && has_adapter(iterator, &["rev"], &["Rev"]));
        reads_later_first && self.may_own_items(iterator)
    }

    pub(super) fn may_own_items(&self, iterator: &Node) -> bool {
        iterator.any(&|part| {
            part.ty.any(&|ty| self.owns_items(ty))
                || (part.ty.is_vague()
                    && calls(part, &["into_iter", "drain"])
                    && self.setting.items.has_observable_drop(part.children[0].ty.peeled()))
        })
    }

    /// Whether every method of this type of the author's is in an `impl` that can be read.
    fn is_plainly_iterator(&self, ty: &Ty) -> bool {
        let items = self.setting.items;
        let defines = |name: &str| {
            items.named(name).iter().map(|&id| &items.functions[id]).any(|function| {
                is_of_iterator(function)
                    && function.type_name().as_deref() == Some(own_name(ty.name()))
            })
        };
        let is_reversible = items.impls.has(ty.name(), "DoubleEndedIterator");
        defines("next")
            && (defines("next_back") || !(is_reversible || items.may_write("next_back")))
    }

    /// Whether `iterator` passes over items in a way that can be observed. `fold` may work out the
    /// length and stop there, where `next` takes more items before it finds the end.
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
            let text = first.bare().range.text(self.setting.source);
            let is_endless = text.ends_with("..") || first.ty.any(&|ty| ty.name() == "RangeFrom");
            self.is_idle_iterator(&first.ty) && (!is_endless || ["0..", "1.."].contains(&text))
        };
        iterator.any(&|part| {
            self.stops_early(&part.ty)
                || self.may_hide_cut(part)
                || (calls(part, &["zip"]) && !is_idle(&part.children[0]))
                || (calls(part, &["zip", "skip"]) && part.children[0].any(&is_busy_call))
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

/// Whether `iterator` is made with one of these methods, or has one of these types in it.
fn has_adapter(iterator: &Node, methods: &[&str], types: &[&str]) -> bool {
    iterator.any(&|part| calls(part, methods) || part.ty.any(&|ty| types.contains(&ty.name())))
}
