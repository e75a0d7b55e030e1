//! Names each recursive type, with the traits whose code the compiler wrote and that recurse.
//!
//! ```text
//! #[derive(Clone, Debug)] enum Expr { Neg(Box<Expr>), … }      Drop, Clone, Debug
//! #[derive(Clone, Debug)] struct List(Option<Rc<List>>);       Drop, Debug
//! #[derive(Clone, Debug)] struct Env<'a>(Option<&'a Env<'a>>); Debug
//! ```
//!
//! A trait recurses if a circle of fields leads back to the type, and the compiler wrote that trait
//! for every type on the way.

use std::collections::BTreeSet;

use super::family::families;
use super::holding::{Holding, add_defined, generic_ty};
use crate::expansion::Expanded;
use crate::model::body::Body;
use crate::model::impls::own_name;
use crate::model::items::{FunctionId, Items};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::unchanged_parameters;
use crate::report::RecursiveType;
use crate::source::{Edition, Place, Range, Source};

/// `Drop`, and the derives that visit every field.
const TRAITS: [&str; 9] = [
    "Drop",
    "Clone",
    "Debug",
    "PartialEq",
    "PartialOrd",
    "Ord",
    "Hash",
    "Serialize",
    "Deserialize",
];

/// The recursive types of a source, each with its key and the place of its name.
pub(crate) struct Listing(Vec<(String, Range, RecursiveType)>);

impl Listing {
    pub(crate) fn of(
        source: &Source,
        syntax: &syn::File,
        items: &Items,
        copy: &Expanded,
        edition: Edition,
    ) -> Self {
        let holding = Holding::new(items, syntax, &source.text);
        let described = |key: &str, at: Range, traits, is_certain| {
            let Place { file, line, .. } = source.place(at);
            let name = own_name(key).to_owned();
            (key.to_owned(), at, RecursiveType { name, file, line, traits, is_certain })
        };
        let mut all = Vec::new();
        for (key, _) in items.types.iter().filter(|(_, definition)| definition.is_some()) {
            let at = holding.name_range(key);
            if let Some(traits) = recursing_traits(&holding, key) {
                all.push(described(key, at, traits, true));
            } else if holding.hidden.may_hold_itself(own_name(key)) {
                let traits =
                    Vec::from_iter(holding.is_the_compilers("Drop", key).then_some("Drop"));
                all.push(described(key, at, traits, false));
            }
        }
        if copy.source.text != source.text {
            let items = Items::of(&copy.syntax, edition);
            let holding = Holding::new(&items, &copy.syntax, &copy.source.text);
            for key in &holding.keys {
                let name = holding.name_range(key);
                let traits = recursing_traits(&holding, key);
                if let Some(traits) = traits.filter(|_| copy.as_written(name).is_none()) {
                    all.push(described(key, copy.original(name), traits, false));
                }
            }
        }
        all.sort_by(|(key, at, _), (other_key, other, _)| (at, key).cmp(&(other, other_key)));
        Self(all)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (Range, &RecursiveType)> {
        self.0.iter().map(|(_, at, found)| (*at, found))
    }

    /// Those that a recursion walks or builds, and whose own code recurses just as deep.
    pub(crate) fn touched_by(&self, items: &Items, group: &[Body]) -> Vec<RecursiveType> {
        let shared = unchanged_parameters(items, group);
        let mut keys = BTreeSet::new();
        for (member, body) in group.iter().enumerate() {
            // What every call is given unchanged is not walked.
            let is_walked = |index: &usize| shared.iter().all(|indices| indices[member] != *index);
            for index in (0..body.parameters.len()).filter(is_walked) {
                add_defined(items, &body.vars[body.parameters[index].var].ty, &mut keys);
            }
            add_defined(items, &items.return_ty(&items.functions[body.function]), &mut keys);
        }
        self.recursing(&keys)
    }

    /// Those that the functions take by value, and so drop if they return early.
    pub(crate) fn owned_by(
        &self,
        items: &Items,
        ids: impl Iterator<Item = FunctionId>,
    ) -> Vec<RecursiveType> {
        let mut keys = BTreeSet::new();
        for function in ids.map(|id| &items.functions[id]) {
            for input in &function.signature.inputs {
                let (syn::FnArg::Typed(syn::PatType { ty, .. })
                | syn::FnArg::Receiver(syn::Receiver { ty, .. })) = input;
                let ty = items.ty(ty, &items.type_scope(function));
                if !ty.is_reference() {
                    add_defined(items, &ty, &mut keys);
                }
            }
        }
        self.recursing(&keys)
    }

    fn recursing(&self, keys: &BTreeSet<String>) -> Vec<RecursiveType> {
        let found = self.0.iter().filter(|(key, ..)| keys.contains(key)).map(|(.., it)| it);
        found.filter(|it| it.is_certain && !it.traits.is_empty()).cloned().collect()
    }
}

/// None if the type does not hold itself.
fn recursing_traits(holding: &Holding, key: &str) -> Option<Vec<&'static str>> {
    // Unlike `Drop`, `Debug` also follows references.
    let is_recursive = !holding.nodes(key, "Debug", &|_| true).is_empty();
    is_recursive.then(|| TRAITS.into_iter().filter(|name| holding.recurses(name, key)).collect())
}

/// The names of the other recursive types whose code is called by that of the types named at
/// `wanted`. A deep value of one would overflow in the loop of its holder.
pub(crate) fn held_by(
    source: &Source,
    syntax: &syn::File,
    items: &Items,
    wanted: &[Range],
) -> Vec<Range> {
    let holding = Holding::new(items, syntax, &source.text);
    let mut keys = holding.keys.clone();
    keys.retain(|key| wanted.contains(&holding.name_range(key)));
    let own = families(&holding, &keys).concat();
    let mut found = Vec::new();
    for trait_name in TRAITS.into_iter().filter(|name| !name.ends_with("erialize")) {
        let mut pending: Vec<Ty> = own.iter().map(|key| generic_ty(items, key)).collect();
        let mut seen = BTreeSet::new();
        while let Some(ty) = pending.pop() {
            let key = holding.key(ty.name());
            // The fields are dropped even after a `Drop` of the author's.
            if trait_name != "Drop" && !holding.is_the_compilers(trait_name, key) {
                continue;
            }
            pending.extend(ty.parts().iter().flat_map(|part| holding.reached(part, trait_name)));
            if seen.insert(key) {
                let fields = holding.field_types(&ty);
                pending.extend(fields.iter().flat_map(|it| holding.reached(it, trait_name)));
                if !own.contains(&key) && holding.recurses(trait_name, key) {
                    found.push(holding.name_range(key));
                }
            }
        }
    }
    found
}
