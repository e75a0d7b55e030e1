//! What a function may be or hold that no loop could stand in for.

use quote::quote;
use syn::visit::Visit;

use crate::model::attributes::{has_cfg, macro_name};
use crate::model::impls::last_name;
use crate::model::items::{Function, Items};
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::source::Range;
use crate::stdlib::{Property, has, macros};

/// Whether the type of `self` is written so that its syntax does not show whether it borrows, as
/// in `self: Me<'_>`.
pub(super) fn has_aliased_self(items: &Items, function: &Function) -> bool {
    let Some(receiver) = function.signature.receiver() else { return false };
    let ty = items.ty(&receiver.ty, &items.type_scope(function));
    let is_pointer = has(ty.name(), Property::Pointer) || has(ty.name(), Property::Wrapper);
    receiver.colon_token.is_some()
        && !matches!(*receiver.ty, syn::Type::Reference(_))
        && !(is_pointer || (ty == *items.self_ty(function) && !ty.is_vague()))
}

pub(super) fn unsupported(items: &Items, function: &Function) -> Vec<Obstacle> {
    struct Finder(Vec<Obstacle>);
    impl Visit<'_> for Finder {
        fn visit_attribute(&mut self, attribute: &syn::Attribute) {
            if has_cfg(std::slice::from_ref(attribute)) {
                self.0.push(
                    RefusalReason::Unsupported("code under `#[cfg]`").at(Range::of(attribute)),
                );
            }
        }

        // The arguments of a standard macro are read as code, as in a list.
        fn visit_macro(&mut self, call: &syn::Macro) {
            let arguments = &call.tokens;
            if macros::standard(&last_name(&call.path)).is_some()
                && let Ok(list) = syn::parse2::<syn::Expr>(quote!([#arguments]))
            {
                self.visit_expr(&list);
            }
        }

        fn visit_item(&mut self, item: &syn::Item) {
            if let syn::Item::Macro(item) = item {
                let why = RefusalReason::Unsupported("a macro that is defined after other code");
                self.0.push(why.at(Range::of(&item.mac.path)));
            }
        }
    }
    let mut finder = Finder(Vec::new());
    let signature = function.signature;
    let tracks_caller =
        function.attributes.iter().any(|attribute| attribute.path().is_ident("track_caller"));
    let stops_panics = signature.abi.as_ref().is_some_and(|abi| {
        abi.name
            .as_ref()
            .is_none_or(|name| name.value() != "Rust" && !name.value().ends_with("-unwind"))
    });
    let has_other_copy =
        items.traits.contains("Copy") || items.impls.meanings("Copy".to_owned()).len() > 1;
    for (applies, what) in [
        (signature.asyncness.is_some(), "an `async fn`"),
        (signature.unsafety.is_some(), "an `unsafe fn`"),
        (has_aliased_self(items, function), "a `self` whose type is an alias"),
        (has_other_copy, "code beside a `Copy` that is not the standard one"),
        (tracks_caller, "a `#[track_caller]` function"),
        (stops_panics, "an `extern` function, which a panic cannot leave,"),
    ] {
        if applies {
            finder.0.push(RefusalReason::Unsupported(what).at(Range::of(&signature.ident)));
        }
    }
    for attribute in function.attributes.iter().chain(function.owner_attributes()) {
        finder.0.extend(
            macro_name(attribute)
                .map(|name| RefusalReason::Attribute(name).at(Range::of(attribute))),
        );
    }
    finder.visit_signature(signature);
    let leading: Vec<Range> = function.leading_macros().map(Range::of).collect();
    let others = function
        .block
        .stmts
        .iter()
        .filter(|stmt| leading.is_empty() || !leading.contains(&Range::of(stmt)));
    others.for_each(|stmt| finder.visit_stmt(stmt));
    finder.0
}
