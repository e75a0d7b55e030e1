//! Whether an impl could be the one that the types at a call choose.

use crate::model::attributes::has_cfg;
use crate::model::items::{Function, Items};
use crate::model::tree::Node;
use crate::model::ty::Ty;
use crate::stdlib::{Property, has};

/// Whether an impl for `pattern`, whose parameters stand for any type, might be one for `ty`.
pub(super) fn may_cover(pattern: &Ty, ty: &Ty) -> bool {
    match (pattern, ty) {
        (Ty::Param(..) | Ty::Unknown | Ty::Inert, _) | (_, Ty::Unknown | Ty::Inert) => true,
        _ if pattern.is_varying() || ty.is_varying() => true,
        (_, Ty::Number) => pattern.is_number(),
        _ => {
            std::mem::discriminant(pattern) == std::mem::discriminant(ty)
                && pattern.name() == ty.name()
                && pattern.parts().iter().zip(ty.parts()).all(|(a, b)| may_cover(a, b))
        }
    }
}

/// Whether `function` is in a trait's impl for just `ty`, in every build.
pub(super) fn is_exact(items: &Items, function: &Function, ty: &Ty) -> bool {
    // A `Ty` leaves out constants, which another crate's type or an array may have.
    let is_complete = |part: &Ty| match items.definition(part.name()) {
        Some(own) => own.generics.const_params().next().is_none(),
        None => part.is_primitive() || has(part.name(), Property::Data),
    };
    function.trait_name().is_some()
        && !is_overloaded(function)
        && !has_cfg(function.owner_attributes())
        && items.self_ty(function) == ty
        && ty.is_settled()
        && !ty.any(&|part| !is_complete(part))
}

/// Whether it is of a trait such as `From<T>`, of which one type may have several impls.
pub(super) fn is_overloaded(function: &Function) -> bool {
    let of_trait = function.implementation().and_then(|item| item.trait_.as_ref());
    of_trait.is_some_and(|(_, path, _)| path.segments.iter().any(|step| !step.arguments.is_none()))
}

/// Whether `arguments`, with a receiver or without, could be for `function`. `view` is what counts
/// of each type.
pub(super) fn may_take(
    items: &Items,
    function: &Function,
    arguments: &[Node],
    view: fn(&Ty) -> &Ty,
) -> bool {
    let scope = items.type_scope(function);
    let fits = |(input, argument): (&syn::FnArg, &Node)| match input {
        syn::FnArg::Typed(input) => {
            may_cover(view(&items.ty(&input.ty, &scope)), view(&argument.ty))
        }
        syn::FnArg::Receiver(_) => true,
    };
    function.signature.inputs.iter().rev().zip(arguments.iter().rev()).all(fits)
}
