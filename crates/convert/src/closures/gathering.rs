//! Consumers that gather every item: `collect`, `sum` and `product`.

use super::chains::Adapter;
use super::consumers::{Consumer, Written};
use super::writer::Writer;
use crate::text::Range;
use crate::tree::Usage;
use crate::ty::Ty;

/// Collections that run no code of the user's until they have all their items.
const GATHERED: [&str; 8] =
    ["String", "VecDeque", "Box", "Rc", "Arc", "BTreeMap", "BTreeSet", "BinaryHeap"];

impl Writer<'_> {
    /// `collect`, `sum` and `product`, also into an `Option` or a `Result`.
    pub(super) fn gather(&mut self, consumer: &Consumer) -> Written {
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
        let (ty, item) = (inner(&consumer.ty), inner(&item));
        let annotation = match wrapper {
            Some(_) => consumer
                .written
                .as_ref()
                .and_then(first_argument)
                .map(|at| at.text(consumer.turbofish)),
            None => consumer.written.as_ref().map(|_| consumer.turbofish),
        };
        let annotation = annotation.filter(|written| !["_", "Vec<_>"].contains(written));
        let is_vec = ty.is_vague() || ty.name() == "Vec";
        let (var, start) = if consumer.name == "collect" {
            (is_vec || self.is_gathered(&ty)).then_some(())?;
            let list = Ty::Named(
                "Vec".to_owned(),
                vec![if ty.is_settled() && is_vec { ty.part(0) } else { item }],
            );
            let empty = self.operation("Vec::new()", Vec::new()).typed(list);
            self.accumulator("collected", empty, annotation.filter(|_| is_vec))
        } else {
            let ty = if ty.is_vague() && item.peeled().is_number() {
                item.peeled().clone()
            } else {
                ty.clone()
            };
            (ty.is_vague() || ty.is_number()).then_some(())?;
            let start = match (consumer.name, ty.name().starts_with('f')) {
                ("sum", true) => "-0.0",
                ("sum", false) => "0",
                (_, true) => "1.0",
                (_, false) => "1",
            };
            let annotation = annotation.map(str::to_owned).or(ty.annotation());
            let start = self.constant(start).typed(if ty.is_vague() { Ty::Inert } else { ty });
            self.accumulator(consumer.name, start, annotation.as_deref())
        };
        let rounds = self.each(consumer, None, &mut |this, item| {
            let mut value = item.unwrap_or_default();
            if let Some(wrapper) = wrapper {
                value = this.payload(consumer, value, wrapper);
            }
            vec![match consumer.name {
                "sum" => this.assign(var, "+=", value),
                "product" => this.assign(var, "*=", value),
                _ => this.statement(
                    this.operation("$.push($)", vec![this.local(var, Usage::Changed), value]),
                ),
            }]
        });
        let mut value = self.local(var, Usage::Value);
        if consumer.name == "collect" && !is_vec {
            let turbofish = annotation.map(|ty| format!("::<{ty}>")).unwrap_or_default();
            value = self
                .operation(&format!("$.into_iter().collect{turbofish}()"), vec![value])
                .typed(ty);
        }
        Some((vec![start, rounds], self.success(consumer, value, wrapper)))
    }

    /// Whether collecting into `ty` from a finished list cannot be told from doing so item by item.
    fn is_gathered(&self, ty: &Ty) -> bool {
        let items = self.setting.items;
        let hashes_quietly = ["HashMap", "HashSet"].contains(&ty.name())
            && !items.is_loud(ty)
            && !ty.part(0).any(&|part| items.impls.may_have(part.name(), "Hash"));
        !items.types.contains_key(ty.name()) && (GATHERED.contains(&ty.name()) || hashes_quietly)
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
