//! The type that a written one stands for, whether the author or the compiler wrote it.

use std::rc::Rc;

use super::impls::{last_name, own_name, type_name};
use super::items::{Definition, Function, Items, Written};
use super::scopes::{Meaning, Scope, Space};
use super::ty::Ty;
use crate::source::names_of;
use crate::stdlib::{STANDARD_CRATES, is_standard_name};

/// Aliases that expand further than this are circular, which the compiler would refuse.
const MAX_ALIAS_DEPTH: usize = 8;

/// Where a type is written, the generic parameters in scope there, and the meaning of `Self`.
#[derive(Clone, Default)]
pub(crate) struct TypeScope {
    parameters: Vec<(String, bool)>,
    /// The const parameters, whose names look like types where they are arguments.
    constants: Vec<String>,
    pub(crate) self_ty: Ty,
    /// The modules and blocks around it, outermost first.
    pub(crate) scopes: Vec<Scope>,
    /// Whether the compiler wrote it, whose paths depend on no scope.
    is_printed: bool,
    /// Whether it is the type of a field, from which the fields of no other type may be looked at.
    is_field: bool,
    alias_depth: usize,
}

impl TypeScope {
    fn of(all_generics: &[&syn::Generics], scopes: &[Scope]) -> Self {
        let is_copy = |bound: &syn::TypeParamBound| matches!(bound, syn::TypeParamBound::Trait(bound) if bound.path.is_ident("Copy"));
        let clauses = all_generics.iter().flat_map(|generics| &generics.where_clause);
        let mut copies = Vec::new();
        for predicate in clauses.flat_map(|clause| &clause.predicates) {
            if let syn::WherePredicate::Type(predicate) = predicate
                && let syn::Type::Path(bounded) = &predicate.bounded_ty
                && predicate.bounds.iter().any(is_copy)
            {
                copies.extend(bounded.path.get_ident());
            }
        }
        let parameters = all_generics.iter().flat_map(|generics| generics.type_params());
        let parameters = parameters.map(|parameter| {
            let copy = parameter.bounds.iter().any(is_copy) || copies.contains(&&parameter.ident);
            (parameter.ident.to_string(), copy)
        });
        let constants = all_generics.iter().flat_map(|generics| generics.const_params());
        Self {
            parameters: parameters.collect(),
            constants: constants.map(|constant| constant.ident.to_string()).collect(),
            scopes: scopes.to_vec(),
            ..Self::default()
        }
    }

    pub(crate) fn has_parameter(&self, name: &str) -> bool {
        self.parameters.iter().any(|(parameter, _)| parameter == name)
    }

    /// Replaces this scope's parameters in `ty` by `arguments`.
    fn apply(&self, ty: &Ty, arguments: &[Ty]) -> Ty {
        ty.substitute(&|name| {
            let index = self.parameters.iter().position(|(parameter, _)| parameter == name);
            index.and_then(|index| arguments.get(index)).cloned().unwrap_or_default()
        })
    }
}

/// A constant that is given by its name has been taken for a type. With one among `arguments`, no
/// argument's place is known, unless they are all there.
fn type_arguments(generics: &syn::Generics, arguments: &[Ty]) -> Vec<Ty> {
    let (types, constants) = (generics.type_params().count(), generics.const_params().count());
    let is_type = generics.params.iter().filter_map(|parameter| match parameter {
        syn::GenericParam::Lifetime(_) => None,
        other => Some(matches!(other, syn::GenericParam::Type(_))),
    });
    match arguments.len() {
        given if given <= types => arguments.to_vec(),
        given if given == types + constants => is_type
            .zip(arguments)
            .filter(|(is_type, _)| *is_type)
            .map(|(_, ty)| ty.clone())
            .collect(),
        _ => vec![Ty::Unknown; types],
    }
}

impl Items<'_> {
    pub(crate) fn type_scope(&self, function: &Function) -> TypeScope {
        let scope = TypeScope::of(&function.generics(), &function.scopes);
        TypeScope { self_ty: self.self_ty(function).clone(), ..scope }
    }

    pub(crate) fn self_ty<'f>(&self, function: &'f Function) -> &'f Ty {
        function.self_ty.get_or_init(|| match function.implementation() {
            Some(item) => {
                self.ty(&item.self_ty, &TypeScope::of(&[&item.generics], &function.scopes))
            }
            None => Ty::Param("Self".to_owned(), false),
        })
    }

    /// A type from one of the compiler's messages.
    pub(crate) fn printed_ty(&self, printed: &syn::Type, scope: &TypeScope) -> Ty {
        self.ty(printed, &TypeScope { is_printed: true, ..scope.clone() })
    }

    pub(crate) fn constant_ty(&self, (ty, scopes): &Written) -> Ty {
        self.ty(ty, &TypeScope::of(&[], scopes))
    }

    pub(crate) fn return_ty(&self, function: &Function) -> Ty {
        match &function.signature.output {
            syn::ReturnType::Default => Ty::UNIT,
            syn::ReturnType::Type(_, ty) => self.ty(ty, &self.type_scope(function)),
        }
    }

    pub(crate) fn ty(&self, written: &syn::Type, scope: &TypeScope) -> Ty {
        match written {
            syn::Type::Reference(to) => self.ty(&to.elem, scope).reference(to.mutability.is_some()),
            syn::Type::Paren(inner) => self.ty(&inner.elem, scope),
            syn::Type::Slice(syn::TypeSlice { elem, .. })
            | syn::Type::Array(syn::TypeArray { elem, .. }) => {
                Ty::Slice(self.ty(elem, scope).into())
            }
            syn::Type::Tuple(tuple) => {
                Ty::Tuple(tuple.elems.iter().map(|part| self.ty(part, scope)).collect())
            }
            syn::Type::Ptr(_) => Ty::RAW_POINTER,
            syn::Type::BareFn(_) => Ty::FUNCTION_POINTER,
            syn::Type::Never(_) => Ty::Inert,
            syn::Type::TraitObject(_) => Ty::Dyn,
            syn::Type::ImplTrait(_) => Ty::Param("impl".to_owned(), false),
            syn::Type::Path(syn::TypePath { qself: None, path }) => self.path_ty(path, scope),
            // `<G as Graph>::Node`, of which the compiler knows no more than of `G`.
            syn::Type::Path(ty) if scope.is_printed => {
                Ty::Param(format!("::{}", last_name(&ty.path)), false)
            }
            _ => Ty::Unknown,
        }
    }

    pub(crate) fn path_ty(&self, path: &syn::Path, scope: &TypeScope) -> Ty {
        let (first, name) = (path.segments[0].ident.to_string(), last_name(path));
        let is_bare = path.segments.len() == 1;
        let parameter = scope.parameters.iter().find(|(parameter, _)| *parameter == first);
        match parameter {
            Some((_, copy)) if is_bare => return Ty::Param(name, *copy),
            None if first == "Self" && is_bare => return scope.self_ty.clone(),
            None if first != "Self" => {}
            _ => return Ty::Unknown,
        }
        let mut arguments = Vec::new();
        if let Some(syn::PathArguments::AngleBracketed(list)) =
            path.segments.last().map(|segment| &segment.arguments)
        {
            for argument in &list.args {
                if let syn::GenericArgument::Type(ty) = argument
                    && !type_name(ty).is_some_and(|name| scope.constants.contains(&name))
                {
                    arguments.push(self.ty(ty, scope));
                }
            }
        }
        let names = names_of(path);
        if scope.is_printed {
            return self.printed_path(&names, arguments);
        }
        let meanings = self.paths.meanings(&scope.scopes, &names, Space::Types);
        let ty_of = |meaning: &Meaning| match meaning {
            Meaning::Item(start) => self.item_ty(*start, &arguments, scope),
            Meaning::Foreign(path) => {
                self.foreign_ty(&self.full_path(path, &scope.scopes), arguments.clone())
            }
            Meaning::Module(_) => Ty::Unknown,
            Meaning::Unknown => self.unseen_ty(&name, &arguments),
        };
        let types: Vec<Ty> = meanings.iter().map(ty_of).collect();
        let is_unseen =
            types.is_empty() || matches!(meanings[..], [Meaning::Unknown | Meaning::Foreign(_)]);
        match &types[..] {
            _ if is_unseen && self.varying.contains(&name) && !is_standard_name(&name) => {
                Ty::varying(false)
            }
            [] => self.unseen_ty(&name, &arguments),
            [first, others @ ..] if others.iter().all(|other| other == first) => first.clone(),

            _ if scope.is_field && types.iter().any(|ty| !ty.is_primitive()) => Ty::varying(false),
            _ if meanings.contains(&Meaning::Unknown) => Ty::Unknown,
            // Whichever the compiler reports is kept for as long as any other would be.
            _ if types.iter().all(|ty| self.has_observable_drop(ty)) => Ty::Unknown,
            _ => Ty::varying(types.iter().all(|ty| self.is_copy(ty) == Some(true))),
        }
    }

    fn item_ty(&self, start: usize, arguments: &[Ty], outer: &TypeScope) -> Ty {
        match (self.keys.get(&start), self.aliases.get(&start)) {
            (Some(key), _) => self.with_defaults(key, arguments.to_vec(), outer),
            (_, Some((alias, scopes))) if outer.alias_depth < MAX_ALIAS_DEPTH => {
                let inner = TypeScope::of(&[&alias.generics], scopes);
                let inner = TypeScope {
                    alias_depth: outer.alias_depth + 1,
                    is_field: outer.is_field,
                    ..inner
                };
                inner
                    .apply(&self.ty(&alias.ty, &inner), &type_arguments(&alias.generics, arguments))
            }
            // A trait, which needed no `dyn` before edition 2021.
            (None, None) => Ty::Dyn,
            _ => Ty::Unknown,
        }
    }

    /// The source's own type, with an argument for each parameter that has a default.
    fn with_defaults(&self, key: &str, mut arguments: Vec<Ty>, outer: &TypeScope) -> Ty {
        if let Some(definition) = self.definition(key) {
            let inner = TypeScope::of(&[definition.generics], &definition.scopes);
            let inner = TypeScope { alias_depth: outer.alias_depth + 1, is_field: true, ..inner };
            arguments = type_arguments(definition.generics, &arguments);
            for parameter in definition.generics.type_params().skip(arguments.len()) {
                let default =
                    parameter.default.as_ref().filter(|_| outer.alias_depth < MAX_ALIAS_DEPTH);
                arguments.push(
                    default.map_or(Ty::Unknown, |ty| inner.apply(&self.ty(ty, &inner), &arguments)),
                );
            }
        }
        Ty::Named(key.to_owned(), arguments)
    }

    /// The probes see to it that the compiler writes a known name with its whole path.
    fn printed_path(&self, names: &[String], arguments: Vec<Ty>) -> Ty {
        let name = &names[names.len() - 1];
        let is_standard = names.len() > 1 && STANDARD_CRATES.contains(&&*names[0]);
        let namesakes: Vec<_> =
            self.type_paths.iter().filter(|(path, _)| own_name(path) == name).collect();
        if names.len() == 1 && namesakes.is_empty() && name != "str" && is_standard_name(name) {
            // A macro has declared it, in the root.
            return self.unseen_ty(name, &arguments);
        }
        if is_standard || namesakes.is_empty() {
            return self.foreign_ty(names, arguments);
        }
        if !self.is_own_name(&names[0]) {
            return self.foreign_ty(names, arguments);
        }
        // The path may lead through a `pub use`, or through the function that the type is in.
        let (whole, end) =
            (format!("crate::{}", names.join("::")), format!("::{}", names.join("::")));
        let keys_of = |fits: &dyn Fn(&str) -> bool| -> Vec<&String> {
            namesakes.iter().filter(|(path, _)| fits(path)).map(|(_, key)| key).collect()
        };
        let imported = || {
            let meanings =
                self.paths.meanings(&[], &[&["crate".to_owned()], names].concat(), Space::Types);
            meanings
                .iter()
                .filter_map(|meaning| {
                    if let Meaning::Item(start) = meaning { self.keys.get(start) } else { None }
                })
                .collect()
        };
        let choices = [
            keys_of(&|path| path == whole),
            imported(),
            keys_of(&|path| names.len() > 1 && (path.ends_with(&end) || path.contains("::_"))),
        ];
        match choices.iter().find(|keys| !keys.is_empty()).map(Vec::as_slice) {
            Some([key]) => self.with_defaults(key, arguments, &TypeScope::default()),
            _ => Ty::Unknown,
        }
    }

    /// Whether a printed path that starts with this name is of this crate.
    fn is_own_name(&self, name: &str) -> bool {
        let meanings = |space| self.paths.meanings(&[], &[name.to_owned()], space);
        let mut all = meanings(Space::Types).into_iter().chain(meanings(Space::Values));
        all.any(|meaning| !matches!(meaning, Meaning::Foreign(_)))
    }

    /// The distinct types of the fields of all variants of `ty`, if the source defines it.
    pub(crate) fn field_types(&self, ty: &Ty) -> Rc<[Ty]> {
        if let Some(known) = self.known_fields.borrow().get(ty) {
            return known.clone();
        }
        let Some(definition) = self.definition(ty.name()) else { return Rc::new([]) };
        let mut types = Vec::new();
        for (_, fields) in &definition.variants {
            for (_, field) in self.typed_fields(ty, definition, fields) {
                if !types.contains(&field) {
                    types.push(field);
                }
            }
        }
        self.known_fields.borrow_mut().entry(ty.clone()).or_insert(types.into()).clone()
    }

    /// The names and types of the fields of one variant of `ty`.
    pub(crate) fn fields(&self, ty: &Ty, variant: &str) -> Option<Vec<(String, Ty)>> {
        let Some(definition) = self.definition(ty.name()) else {
            return match (ty.name(), variant) {
                ("Option", "Some") | ("Result", "Ok") => Some(vec![("0".into(), ty.part(0))]),
                ("Result", "Err") => Some(vec![("0".into(), ty.part(1))]),
                _ => None,
            };
        };
        let wanted = own_name(variant);
        // A `cfg` may choose between two variants of one name.
        let mut namesakes = definition.variants.iter().filter(|(name, _)| name == wanted);
        let (_, fields) = namesakes.next().filter(|_| namesakes.next().is_none())?;
        Some(self.typed_fields(ty, definition, fields))
    }

    fn typed_fields(
        &self,
        ty: &Ty,
        definition: &Definition,
        fields: &syn::Fields,
    ) -> Vec<(String, Ty)> {
        let mut scope = TypeScope::of(&[definition.generics], &definition.scopes);
        let own = scope.parameters.iter().map(|(name, copy)| Ty::Param(name.clone(), *copy));
        scope.is_field = true;
        scope.self_ty = Ty::Named(ty.name().to_owned(), own.collect());
        let field = |(index, field): (usize, &syn::Field)| {
            let name = field.ident.as_ref().map_or(index.to_string(), ToString::to_string);
            (name, scope.apply(&self.ty(&field.ty, &scope), ty.parts()))
        };
        fields.iter().enumerate().map(field).collect()
    }
}
