//! Whether a call of a generic function is of the instance that the caller is, and so the loop.
//!
//! ```text
//! walk::<T>(kid)           the same
//! <Grid<2>>::walk(kid)     another, in `impl Grid<1>`
//! walk(node.parent())      another, if `parent` gives a `&T::Parent`
//! ```
//!
//! What is left to inference is checked where the loop assigns it, unless it can be coerced there.

use quote::ToTokens;

use super::reader::Reader;
use crate::model::body::{Body, DecidingArgument};
use crate::model::impls::last_name;
use crate::model::items::{Function, FunctionId, Owner};
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Kind, Node};
use crate::model::ty::Ty;
use crate::source::flat_tokens;

/// The tokens of a type or of its arguments, without lifetimes and what only separates.
fn spelling(syntax: &dyn ToTokens) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for token in flat_tokens(syntax.to_token_stream()) {
        let word = token.to_string();
        if words.pop_if(|last| last == "'").is_none() && ![":", ",", "<", ">"].contains(&&*word) {
            words.push(word);
        }
    }
    words
}

/// The type of a parameter as it is written, with `Self` written out.
pub(super) fn parameter_spelling(function: &Function, index: usize) -> Vec<String> {
    let written = match &function.signature.inputs[index] {
        syn::FnArg::Receiver(receiver) => spelling(&receiver.ty),
        syn::FnArg::Typed(typed) => spelling(&typed.ty),
    };
    let written_out = |word: String| match function.implementation() {
        Some(item) if word == "Self" => spelling(&item.self_ty),
        _ => vec![word],
    };
    written.into_iter().flat_map(written_out).collect()
}

fn names(generics: &syn::Generics) -> Vec<String> {
    let name = |parameter: &syn::GenericParam| match parameter {
        syn::GenericParam::Type(parameter) => Some(parameter.ident.to_string()),
        syn::GenericParam::Const(parameter) => Some(parameter.ident.to_string()),
        syn::GenericParam::Lifetime(_) => None,
    };
    generics.params.iter().filter_map(name).collect()
}

/// Whether the arguments are those that are wanted, or leave them to inference.
fn agree(given: &[String], wanted: &[String]) -> bool {
    let is_same = |(given, wanted): (&String, &String)| given == wanted || given == "_";
    given.iter().all(|word| word == "_")
        || (given.len() == wanted.len() && given.iter().zip(wanted).all(is_same))
}

/// Whether each argument after a function's name is the parameter that it is for.
pub(super) fn names_own_generics(
    list: &syn::AngleBracketedGenericArguments,
    generics: &syn::Generics,
) -> bool {
    agree(&spelling(list), &names(generics))
}

fn last_arguments(path: &syn::Path) -> Vec<String> {
    path.segments.last().map(|last| spelling(&last.arguments)).unwrap_or_default()
}

fn arguments_of(ty: &syn::Type) -> Vec<String> {
    if let syn::Type::Path(ty) = ty { last_arguments(&ty.path) } else { spelling(ty) }
}

/// Refuses the arguments whose type the compiler has been asked for in vain.
pub(crate) fn refuse_undecided(body: &mut Body) {
    let obstacles =
        body.deciding.iter().map(|argument| RefusalReason::OpenGenerics.at(argument.at));
    body.obstacles.extend(obstacles);
}

impl Reader<'_> {
    /// Whether the type and the trait before the function's name have the arguments of the
    /// function's own `impl`.
    pub(super) fn names_own_instance(&self, path: &syn::ExprPath, callee: FunctionId) -> bool {
        let function = &self.items.functions[callee];
        let owner = path.path.segments.iter().rev().nth(1);
        let of_trait =
            owner.filter(|it| function.trait_name().is_some_and(|name| it.ident == name));
        let item = match (function.owner, of_trait) {
            (Owner::Impl(item), _) => item,
            (Owner::Trait(item), Some(given)) => {
                return agree(&spelling(&given.arguments), &names(&item.generics));
            }
            _ => return true,
        };
        if let (Some(given), Some((_, own, _))) = (of_trait, &item.trait_)
            && !agree(&spelling(&given.arguments), &last_arguments(own))
        {
            return false;
        }
        let (name, given) = match (path.qself.as_ref().map(|qself| &*qself.ty), owner) {
            (Some(ty @ syn::Type::Path(it)), _) => (last_name(&it.path), arguments_of(ty)),
            (Some(ty), _) => (String::new(), arguments_of(ty)),
            (None, Some(owner)) if of_trait.is_none() => {
                (owner.ident.to_string(), spelling(&owner.arguments))
            }
            (None, _) => return true,
        };
        let wanted = arguments_of(&item.self_ty);
        if name == "Self" {
            // In another impl, parameters of the same names may be in other places.
            let own = self.function.implementation().map(|own| arguments_of(&own.self_ty));
            return names(&item.generics).is_empty() || own.is_none_or(|own| own == wanted);
        }
        let meanings = self.items.impls.meanings(name);
        let is_alias = self
            .items
            .aliases
            .values()
            .any(|(alias, _)| meanings.contains(&alias.ident.to_string()));
        wanted.is_empty() || (!is_alias && agree(&given, &wanted))
    }

    /// Whether no argument for a parameter `&T` is known to point to another type. That type would
    /// be the call's `T`, while the loop would dereference it until it had the caller's.
    pub(super) fn infers_own_instance(
        &mut self,
        call: &Node,
        callee: FunctionId,
        generics: Option<&syn::AngleBracketedGenericArguments>,
    ) -> bool {
        let function = &self.items.functions[callee];
        let scope = self.items.type_scope(function);
        let stated = generics.map(|list| spelling(list)).unwrap_or_default();
        let has_owner = matches!(call.kind, Kind::Method(_))
            || call.range.text(self.source).starts_with("Self");
        let own = names(&function.signature.generics);
        for (index, input) in function.signature.inputs.iter().enumerate() {
            let syn::FnArg::Typed(input) = input else { continue };
            let ty = self.items.ty(&input.ty, &scope);
            let (true, Ty::Param(name, _)) = (ty.is_reference(), ty.part(0)) else { continue };
            let is_of_owner = name != "impl" && !own.contains(&name);
            if stated.contains(&name) || (is_of_owner && has_owner) {
                continue;
            }
            let argument = &call.children[index];
            match argument.ty.part(0) {
                Ty::Param(given, _) if argument.ty.is_reference() && given == name => {}
                given if argument.ty.is_reference() && !given.is_vague() => return false,
                // Only the caller's own `impl Trait` can be compared with.
                _ if name == "impl" && callee != self.body.function && self.items.is_excerpt => {
                    return false;
                }
                _ => self.body.deciding.push(DecidingArgument {
                    at: argument.range,
                    callee,
                    parameter: index,
                    generic: name,
                    is_mutable: matches!(ty, Ty::RefMut(_)),
                }),
            }
        }
        true
    }
}
