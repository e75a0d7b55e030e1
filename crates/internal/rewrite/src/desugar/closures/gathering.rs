//! Consumers that gather every item: `collect`, `sum` and `product`.

use super::chains::{Adapter, Chain, Consume};
use super::consumers::{Consumer, Written};
use super::writer::Writer;
use crate::model::temporaries::leaks;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::source::Range;
use crate::stdlib::{Property, has, is_standard_name, shielded};

/// What is gathered, apart from any `Option` or `Result` around it and around each item.
struct Target<'n> {
    wrapper: Option<&'static str>,
    ty: Ty,
    item: Ty,
    /// The type, as a turbofish gives it.
    annotation: Option<&'n str>,
}

impl Writer<'_> {
    /// `collect`, `sum` and `product`, also into an `Option` or a `Result`.
    pub(super) fn gather(&mut self, consumer: &Consumer) -> Written {
        let target = self.target(consumer)?;
        if consumer.name == "collect" {
            self.collect(consumer, &target)
        } else {
            self.total(consumer, &target)
        }
    }

    fn target<'n>(&self, consumer: &Consumer<'n>) -> Option<Target<'n>> {
        let last = consumer.chain.stages.last()?;
        let function = last.function.filter(|_| last.adapter == Adapter::Map);
        let item = function.and_then(|function| function.children.last()).map(|body| &body.ty);
        let item = item.cloned().unwrap_or_default();
        let guide = if consumer.ty.is_vague() { &item } else { &consumer.ty };
        let wrapper =
            if guide.is_vague() && !consumer.is_tried { None } else { self.wrapper(&[guide]) };
        if consumer.is_tried && (wrapper.is_none() || !self.can_try(consumer, function?)) {
            return None;
        }
        let inner = |ty: &Ty| if wrapper.is_some() { ty.part(0) } else { ty.clone() };
        let annotation = match (wrapper, &consumer.written) {
            (Some(_), Some(ty)) => first_argument(ty).map(|at| at.text(consumer.turbofish)),
            (_, written) => written.as_ref().map(|_| consumer.turbofish),
        };
        let annotation = annotation.filter(|written| !["_", "Vec<_>"].contains(written));
        Some(Target { wrapper, ty: inner(&consumer.ty), item: inner(&item), annotation })
    }

    /// `sum` and `product`.
    fn total(&mut self, consumer: &Consumer, target: &Target) -> Written {
        let item = target.item.peeled();
        let ty = if target.ty.is_vague() && item.is_number() { item } else { &target.ty };
        (ty.is_vague() || ty.is_number()).then_some(())?;
        let name = if consumer.name == "sum" { "Sum" } else { "Product" };
        let is_in_doubt = self.may_gather_by_own_impl(ty, item, name);
        let (start, operator) = match (consumer.name, ty.name().starts_with('f')) {
            ("sum", true) => ("-0.0", "+="),
            ("sum", false) => ("0", "+="),
            (_, true) => ("1.0", "*="),
            (_, false) => ("1", "*="),
        };
        let annotation = target.annotation.map(str::to_owned).or(ty.annotation());
        let start = self.constant(start).typed(if ty.is_vague() { Ty::Inert } else { ty.clone() });
        let (var, start) = self.accumulator(consumer.name, start, annotation.as_deref());
        let rounds = self.each(consumer, None, &mut |this, item| {
            let value = this.payload(consumer, item.unwrap_or_default(), target.wrapper, None);
            if !is_in_doubt {
                return vec![this.assign(var, operator, value)];
            }
            // An item of another type would not be summed by the standard library, and so must not compile.
            let item = this.variable("item", ty);
            let checked = this.declare(Node::name_pattern(item), annotation.as_deref(), value);
            vec![checked, this.assign(var, operator, this.local(item, Usage::Value))]
        });
        let value = self.success(consumer, self.local(var, Usage::Value), target.wrapper);
        Some((vec![start, rounds], value))
    }

    fn collect(&mut self, consumer: &Consumer, target: &Target) -> Written {
        let Target { wrapper, ty, annotation, .. } = target;
        let is_vec = ty.is_vague() || ty.name() == "Vec";
        let item = self.last_item(&consumer.chain);
        let item = if wrapper.is_some() { item.part(0) } else { item };
        (is_vec || !self.may_gather_by_own_impl(ty, &item, "FromIterator")).then_some(())?;
        if *ty == Ty::UNIT {
            let rounds = self.each(consumer, None, &mut |this, item| {
                let value = this.payload(consumer, item.unwrap_or_default(), *wrapper, None);
                vec![this.statement(value)]
            });
            return Some((vec![rounds], self.success(consumer, self.constant("()"), *wrapper)));
        }
        (is_vec || self.is_gathered(ty, wrapper.is_some())).then_some(())?;
        let item = if ty.is_settled() && is_vec { ty.part(0) } else { target.item.clone() };
        let (mut statements, source) = self.source_first(consumer, &item)?;
        // Any other collection has its own order of drops.
        (is_vec || source.is_none()).then_some(())?;
        let empty = self.operation("Vec::new()", Vec::new());
        let empty = empty.typed(Ty::Named("Vec".to_owned(), vec![item]));
        let (var, start) = self.accumulator("collected", empty, annotation.filter(|_| is_vec));

        let consume: Consume = &mut |this, item| {
            let value = this.payload(consumer, item.unwrap_or_default(), *wrapper, source);
            let push = this.setting.items.method_or_path("$.push($)", "Vec::push(&mut $, $)");
            let push = this.operation(push, vec![this.local(var, Usage::Changed), value]);
            vec![this.statement(push)]
        };
        let rounds = match source.map(|var| self.local(var, Usage::Changed)) {
            Some(ref source) => {
                let chain = Chain { source, stages: consumer.chain.stages.clone() };
                self.rounds(&chain, None, (None, consumer.target), consume)
            }
            None => self.each(consumer, None, consume),
        };
        statements.extend([start, rounds]);
        let mut value = self.local(var, Usage::Value);
        if !is_vec {
            let turbofish =
                annotation.map(|ty| format!("::<{}>", shielded(ty))).unwrap_or_default();
            let template = format!("$.into_iter().collect{turbofish}()");
            value = self.operation(&template, vec![value]).typed(ty.clone());
        }
        Some((statements, self.success(consumer, value, *wrapper)))
    }

    /// Where a `Vec` is collected in place, a panic drops what is collected before what is unread, and
    /// an error drops it after. If that can be told, the iterator gets a variable, which is declared
    /// first and dropped by name.
    fn source_first(
        &mut self,
        consumer: &Consumer,
        item: &Ty,
    ) -> Option<(Vec<Node>, Option<VarId>)> {
        let source = consumer.chain.source;
        let is_borrowed = source.is_place() && source.usage != Usage::Value;
        if is_borrowed
            || !may_reuse_buffer(source)
            || !self.iterator_has_observable_drop(source)
            || !self.setting.items.has_observable_drop(item)
        {
            return Some((Vec::new(), None));
        }
        (!consumer.is_tried && !leaks(self.setting, source)).then_some(())?;
        let (var, statement) = self.accumulator("unread", source.clone().used(Usage::Value), None);
        Some((vec![statement], Some(var)))
    }

    /// Whether collecting into `ty` from a finished list cannot be told from doing so item by item.
    fn is_gathered(&self, ty: &Ty, may_fail: bool) -> bool {
        let items = self.setting.items;
        let is_standard = |part: &Ty| {
            part.is_primitive()
                || matches!(part.name(), "" | "str" | "String")
                    && !matches!(part, Ty::Param(..) | Ty::Opaque(_) | Ty::Unknown | Ty::Dyn)
        };
        let is_unseen = |part: &Ty| {
            items.is_excerpt
                && !is_standard_name(part.name())
                && items.definition(part.name()).is_none()
        };
        let may_run = |name: &str| {
            ty.part(0)
                .any(&|part| !is_standard(part) && (items.impls.is_in_use(name) || is_unseen(part)))
        };
        // After an error the items so far are still put in order, and are dropped in that order.
        if may_fail && (items.has_observable_drop(ty) || may_run("Ord") || may_run("PartialOrd")) {
            return false;
        }
        // A list gives the table another size, and so another order. Only a random order hides that.
        let is_random = matches!((ty.name(), ty.parts()), ("HashMap", [_, _]) | ("HashSet", [_]));
        let hashes_unobserved = is_random
            && !(items.has_observable_drop(ty) || may_run("Hash") || may_run("PartialEq"));
        !items.types.contains_key(ty.name())
            && (has(ty.name(), Property::Gathers) || hashes_unobserved)
    }
}

/// Whether the library may collect into the buffer that `source` reads, as it can a `Vec`'s.
fn may_reuse_buffer(source: &Node) -> bool {
    let (Kind::Method(name), Some(receiver)) = (&source.kind, source.children.first()) else {
        return true;
    };
    let has_no_buffer = matches!(receiver.ty, Ty::Slice(_))
        || ["VecDeque", "LinkedList", "Option", "BTreeMap", "BTreeSet", "HashMap", "HashSet"]
            .contains(&receiver.ty.name());
    match name.as_str() {
        "drain" => false,
        _ => !has_no_buffer && may_reuse_buffer(receiver),
    }
}

/// Where the first generic argument of a type is written.
fn first_argument(ty: &syn::Type) -> Option<Range> {
    let syn::Type::Path(path) = ty else { return None };
    let syn::PathArguments::AngleBracketed(list) = &path.path.segments.last()?.arguments else {
        return None;
    };
    list.args.first().map(Range::of)
}
