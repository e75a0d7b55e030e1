//! What is known of the standard library without asking a compiler.

use crate::model::ty::Ty;
use crate::stdlib::{Property, has, is_collection, methods};

pub(super) fn literal(literal: &syn::Lit) -> Ty {
    let number = |suffix: &str| if suffix.is_empty() { Ty::Number } else { Ty::named(suffix) };
    match literal {
        syn::Lit::Int(int) => number(int.suffix()),
        syn::Lit::Float(float) => number(float.suffix()),
        syn::Lit::Str(_) => Ty::named("str").reference(false),
        syn::Lit::Bool(_) => Ty::named("bool"),
        syn::Lit::Char(_) => Ty::named("char"),
        syn::Lit::Byte(_) => Ty::named("u8"),
        _ => Ty::Inert.reference(false),
    }
}

pub(super) fn arithmetic(left: &Ty, right: &Ty) -> Ty {
    match (left.peeled(), right.peeled()) {
        (Ty::Number, other) | (other, Ty::Number) if other.is_primitive() => other.clone(),
        (left, right) if left.is_primitive() && left == right => left.clone(),
        _ => Ty::Unknown,
    }
}

fn is_sequence(ty: &Ty) -> bool {
    matches!(ty, Ty::Slice(_)) || has(ty.name(), Property::List)
}

/// The type of `base[index]`.
pub(super) fn element(base: &Ty, index: &Ty) -> Ty {
    match (is_sequence(base), index.name()) {
        (true, "Range") => Ty::Slice(Box::new(base.part(0))),
        (true, _) if index.is_number() => base.part(0),
        _ if has(base.name(), Property::Map) => base.part(1),
        _ => Ty::Unknown,
    }
}

/// What a `for` loop over this type yields.
pub(crate) fn item(iterable: &Ty) -> Ty {
    let is_list = |ty: &Ty| is_sequence(ty) || has(ty.name(), Property::Set);
    match iterable {
        Ty::Ref(inner) | Ty::RefMut(inner) => {
            let is_mutable = matches!(iterable, Ty::RefMut(_));
            if is_list(inner) {
                inner.part(0).reference(is_mutable)
            } else if has(inner.name(), Property::Map) {
                Ty::Tuple(vec![inner.part(0).reference(false), inner.part(1).reference(is_mutable)])
            } else {
                Ty::Unknown
            }
        }
        // An array yields references or values, as the edition has it.
        Ty::Named(..) if is_list(iterable) => iterable.part(0),
        _ => match iterable.name() {
            "Range" | "RangeInclusive" => iterable.part(0),
            "Chars" => Ty::named("char"),
            "IntoIter" if iterable.parts().len() == 1 => iterable.part(0),
            "Iter" if iterable.parts().len() == 1 => iterable.part(0).reference(false),
            "IterMut" if iterable.parts().len() == 1 => iterable.part(0).reference(true),
            "Rev" | "Skip" | "Take" | "StepBy" => item(&iterable.part(0)),
            "Enumerate" => Ty::Tuple(vec![Ty::named("usize"), item(&iterable.part(0))]),
            _ => Ty::Unknown,
        },
    }
}

/// What a method of a standard type gives to a closure of one parameter.
pub(super) fn closure_input(receiver: &Ty, name: &str) -> Ty {
    let is_iterator = !is_sequence(receiver) && !receiver.is_reference();
    match (receiver.name(), name) {
        ("Option", "map" | "map_or" | "and_then" | "is_some_and" | "is_none_or") => {
            receiver.part(0)
        }
        (
            _,
            "map" | "filter_map" | "flat_map" | "find_map" | "any" | "all" | "position"
            | "for_each" | "try_for_each",
        ) if is_iterator => item(receiver),
        _ => Ty::Unknown,
    }
}

/// The result of a method of a standard type.
pub(super) fn method(receiver: &Ty, name: &str) -> Ty {
    let ty = receiver.peeled();
    let of = |name: &str, part: Ty| Ty::Named(name.to_owned(), vec![part]);
    let is_text = matches!(ty.name(), "str" | "String");
    let is_map = has(ty.name(), Property::Map);
    let is_list = is_sequence(ty) || has(ty.name(), Property::Set);
    let is_iterator = item(ty) != Ty::Unknown && !is_list;
    let is_adapted = is_iterator || has(receiver.name(), Property::Iterator);
    let is_option = ty.name() == "Option";
    match name {
        "len" if is_text || is_map || is_list => Ty::named("usize"),
        "is_empty" | "contains" | "contains_key" if is_text || is_map || is_list => {
            Ty::named("bool")
        }
        "is_some" | "is_none" if is_option => Ty::named("bool"),
        "iter" if is_list => of("Iter", ty.part(0)),
        "into_iter" if receiver.name() == "Vec" => of("IntoIter", ty.part(0)),
        "iter_mut" if is_list => of("IterMut", ty.part(0)),
        "iter" | "keys" | "values" if is_map => Ty::Inert,
        "chars" if is_text => Ty::named("Chars"),
        "to_owned" if *receiver == Ty::named("str").reference(false) => Ty::named("String"),
        "parse" if is_text => Ty::Named("Result".to_owned(), vec![Ty::Unknown; 2]),
        "to_vec" if is_sequence(ty) => of("Vec", ty.part(0)),
        "to_string" if is_text || ty.is_primitive() => Ty::named("String"),
        "enumerate" if is_iterator => of("Enumerate", ty.clone()),
        "map" | "filter" if has(receiver.name(), Property::Iterator) => Ty::Named(
            if name == "map" { "Map" } else { "Filter" }.to_owned(),
            vec![ty.clone(), Ty::Unknown],
        ),
        "rev" if is_adapted => of("Rev", ty.clone()),
        "skip" if is_adapted => of("Skip", ty.clone()),
        "step_by" if is_adapted => of("StepBy", ty.clone()),
        "take" if is_adapted => of("Take", ty.clone()),
        "first" | "last" if is_sequence(ty) => of("Option", ty.part(0).reference(false)),
        "get" if is_map => of("Option", ty.part(1).reference(false)),
        "get" if is_sequence(ty) => of("Option", Ty::Unknown.reference(false)),
        "pop" if ty.name() == "Vec" => of("Option", ty.part(0)),
        "split_first" | "split_last" if is_sequence(ty) => {
            let rest = Ty::Slice(Box::new(ty.part(0)));
            of("Option", Ty::Tuple(vec![ty.part(0).reference(false), rest.reference(false)]))
        }
        "split_at" | "split_at_mut" if is_sequence(ty) => {
            Ty::Tuple(vec![Ty::Slice(Box::new(ty.part(0))).reference(name == "split_at_mut"); 2])
        }
        "cmp" if ty.is_primitive() || is_text || matches!(ty, Ty::Param(..)) => {
            Ty::named("Ordering")
        }
        "take" if is_option => ty.clone(),
        "as_ref" | "as_mut" if is_option && (ty == receiver || receiver.is_reference()) => {
            of("Option", ty.part(0).reference(name == "as_mut"))
        }
        "as_deref" | "as_deref_mut" if is_option => of(
            "Option",
            ty.part(0).pointee().cloned().unwrap_or_default().reference(name != "as_deref"),
        ),
        "unwrap" | "expect" | "unwrap_or" if is_option || ty.name() == "Result" => ty.part(0),
        "min" | "max" | "abs" | "pow" | "wrapping_add" | "wrapping_mul" | "saturating_sub"
            if receiver.is_number() =>
        {
            ty.clone()
        }
        "checked_add" | "checked_sub" | "checked_mul" | "checked_div" if ty.is_number() => {
            of("Option", ty.clone())
        }
        _ => Ty::Unknown,
    }
}

/// Whether a method of a standard type is known to take its receiver by value.
pub(super) fn consumes(receiver: &Ty, name: &str) -> bool {
    match receiver.name() {
        "Option" if ["map_err", "ok"].contains(&name) => false,
        "Result" if name.starts_with("ok_or") => false,
        "Option" | "Result" => methods::CONSUMING_OPTION.has(name),
        other if has(other, Property::Iterator) => methods::CONSUMING_ITERATOR.has(name),
        other => name == "into_iter" && is_collection(other),
    }
}
