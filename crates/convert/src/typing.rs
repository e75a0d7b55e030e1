//! What written types mean, and above all whether dropping a value can be observed.
//!
//! ```text
//! &Guard, u64, Vec<String>, Box<Expr>     quiet: at most, memory is freed
//! Guard, T, Rc<u8>, Ref<'_, u8>, unknown  loud: its drop must happen at the same moment
//! ```
//!
//! A type is quiet only when that can be shown. Keeping a quiet value costs a little space; losing
//! a loud one changes the program.

use crate::impls::{LAZY_TYPES, last_name};
use crate::items::{Function, Items, derived};
use crate::known::{BORROWERS, CONTAINERS, HARMLESS_DERIVES, WRAPPERS};
use crate::ty::Ty;

/// Aliases that expand further than this are circular, which the compiler would refuse.
const MAX_ALIAS_DEPTH: usize = 8;

/// The generic parameters in scope, and the meaning of `Self`.
#[derive(Clone, Default)]
pub(crate) struct TypeScope {
    parameters: Vec<(String, bool)>,
    pub(crate) self_ty: Ty,
    alias_depth: usize,
}

impl TypeScope {
    fn of(all_generics: &[&syn::Generics]) -> Self {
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
        Self { parameters: parameters.collect(), ..Self::default() }
    }

    /// Replaces this scope's parameters in `ty` by `arguments`.
    fn apply(&self, ty: &Ty, arguments: &[Ty]) -> Ty {
        ty.substitute(&|name| {
            let index = self.parameters.iter().position(|(parameter, _)| parameter == name);
            index.and_then(|index| arguments.get(index)).cloned().unwrap_or_default()
        })
    }
}

impl Items<'_> {
    pub(crate) fn type_scope(&self, function: &Function) -> TypeScope {
        let mut scope = TypeScope::of(&function.generics());
        scope.self_ty = match function.implementation() {
            Some(item) => self.ty(&item.self_ty, &scope),
            None => Ty::Param("Self".to_owned(), false),
        };
        scope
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
            syn::Type::BareFn(_) | syn::Type::Ptr(_) => Ty::Param("fn".to_owned(), true),
            syn::Type::Never(_) => Ty::Inert,
            syn::Type::TraitObject(_) => Ty::Dyn,
            syn::Type::ImplTrait(_) => Ty::Param("impl".to_owned(), false),
            syn::Type::Path(syn::TypePath { qself: None, path }) => self.path_ty(path, scope),
            _ => Ty::Unknown,
        }
    }

    fn path_ty(&self, path: &syn::Path, scope: &TypeScope) -> Ty {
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
                if let syn::GenericArgument::Type(ty) = argument {
                    arguments.push(self.ty(ty, scope));
                }
            }
        }
        let is_local = is_bare || self.is_local_module(&first);
        if let Some(alias) = self.aliases.get(&name).filter(|_| is_local) {
            if scope.alias_depth == MAX_ALIAS_DEPTH {
                return Ty::Unknown;
            }
            let alias_depth = scope.alias_depth + 1;
            let inner = TypeScope { alias_depth, ..TypeScope::of(&[&alias.generics]) };
            return inner.apply(&self.ty(&alias.ty, &inner), &arguments);
        }
        let is_defined_here = self.types.contains_key(&name);
        if is_defined_here && !is_local {
            return Ty::Unknown;
        }
        if path.segments.iter().any(|segment| segment.ident == "fmt") {
            match name.as_str() {
                "Result" => return Ty::Named(name, vec![Ty::UNIT, Ty::UNIT]),
                "Error" => return Ty::Inert,
                _ => {}
            }
        }
        if name == "Result" && !is_defined_here {
            arguments.resize(2, Ty::Unknown);
        }
        Ty::Named(name, arguments)
    }

    pub(crate) fn is_local_module(&self, name: &str) -> bool {
        ["crate", "self", "super"].contains(&name) || self.modules.contains(name)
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
        let (_, fields) = definition.variants.iter().find(|(name, _)| name == variant)?;
        let mut scope = TypeScope::of(&[definition.generics]);
        let own = scope.parameters.iter().map(|(name, copy)| Ty::Param(name.clone(), *copy));
        scope.self_ty = Ty::Named(ty.name().to_owned(), own.collect());
        let field = |(index, field): (usize, &syn::Field)| {
            let name = field.ident.as_ref().map_or(index.to_string(), ToString::to_string);
            (name, scope.apply(&self.ty(&field.ty, &scope), ty.parts()))
        };
        Some(fields.iter().enumerate().map(field).collect())
    }

    /// Whether the type of this name is known to have no `Drop` of its own.
    pub(crate) fn has_no_destructor(&self, name: &str) -> bool {
        let Some(definition) = self.definition(name) else {
            return !self.types.contains_key(name) && ["Option", "Result"].contains(&name);
        };
        let derives = derived(definition.attributes);
        !self.impls.may_have(name, "Drop")
            && derives.iter().all(|name| HARMLESS_DERIVES.contains(&name.as_str()))
    }

    /// Whether `access`, which is `Deref` or `Index`, may run code of the user's on this type.
    pub(crate) fn may_run(&self, ty: &Ty, access: &str) -> bool {
        let ty = ty.peeled();
        let name = ty.name();
        match ty {
            Ty::Unknown | Ty::Inert | Ty::Dyn | Ty::Param(..) => self.impls.is_in_use(access),
            _ if ty.is_primitive() => false,
            _ if LAZY_TYPES.contains(&name) => true,
            _ if WRAPPERS.contains(&name) => self.may_run(&ty.part(0), access),
            // `use … as` may have renamed a lazy type.
            _ if self.types.get(name).is_some_and(Option::is_none) => self.impls.is_in_use(access),
            _ => self.impls.may_have(name, access),
        }
    }

    /// Whether dropping a value of this type may do more than free memory.
    pub(crate) fn is_loud(&self, ty: &Ty) -> bool {
        self.is_loud_within(ty, &mut Vec::new())
    }

    /// `seen` holds the file's types whose fields have been looked at, which ends a recursion.
    fn is_loud_within(&self, ty: &Ty, seen: &mut Vec<String>) -> bool {
        let name = ty.name();
        match ty {
            Ty::Unknown | Ty::Dyn => return true,
            Ty::Param(_, copy) => return !copy,
            Ty::Number | Ty::Inert | Ty::Ref(_) | Ty::RefMut(_) => return false,
            Ty::Tuple(_) | Ty::Slice(_) => {}
            Ty::Named(..) if self.is_copy(ty) == Some(true) => return false,
            Ty::Named(..) if seen.iter().any(|seen| seen == name) => {}
            Ty::Named(..) if self.types.contains_key(name) => {
                let Some(definition) =
                    self.definition(name).filter(|_| self.has_no_destructor(name))
                else {
                    return true;
                };
                seen.push(name.to_owned());
                let variants = definition.variants.iter();
                let mut fields =
                    variants.flat_map(|(variant, _)| self.fields(ty, variant)).flatten();
                return fields.any(|(_, field)| self.is_loud_within(&field, seen));
            }
            Ty::Named(..) if BORROWERS.contains(&name) => return false,
            Ty::Named(..) if CONTAINERS.contains(&name) => {}
            Ty::Named(..) => return true,
        }
        ty.parts().iter().any(|part| self.is_loud_within(part, seen))
    }

    /// Whether the type is `Copy`, if that is known.
    pub(crate) fn is_copy(&self, ty: &Ty) -> Option<bool> {
        let parts = || {
            let answers: Vec<_> = ty.parts().iter().map(|part| self.is_copy(part)).collect();
            let is_refuted = answers.contains(&Some(false));
            (is_refuted || !answers.contains(&None)).then_some(!is_refuted)
        };
        match ty {
            Ty::Ref(_) | Ty::Number => Some(true),
            Ty::RefMut(_) | Ty::Dyn => Some(false),
            Ty::Param(_, copy) => copy.then_some(true),
            Ty::Unknown | Ty::Inert => None,
            Ty::Tuple(_) | Ty::Slice(_) => parts(),
            Ty::Named(..) if ty.is_primitive() => Some(true),
            Ty::Named(name, _) => match (self.definition(name), name.as_str()) {
                (Some(definition), _) => {
                    let is_derived =
                        derived(definition.attributes).iter().any(|name| name == "Copy");
                    if is_derived || self.impls.has(name, "Copy") { parts() } else { Some(false) }
                }
                (None, "Option" | "Result") => parts(),
                (
                    None,
                    "str" | "String" | "Vec" | "VecDeque" | "Box" | "Rc" | "Arc" | "HashMap"
                    | "HashSet" | "BTreeMap" | "BTreeSet" | "BinaryHeap" | "Cell" | "RefCell"
                    | "Formatter",
                ) => Some(false),
                (None, _) => None,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_types_shown_to_free_nothing_but_memory_are_quiet() {
        let file = syn::parse_quote! {
            struct Guard;
            impl Drop for Guard { fn drop(&mut self) {} }
            struct List<T>(T, Link<T>);
            type Link<T> = Option<Box<List<T>>>;
        };
        let items = Items::of(&file);
        let is_loud =
            |ty| items.is_loud(&items.ty(&syn::parse_str(ty).unwrap(), &TypeScope::default()));
        for quiet in ["u8", "&mut Guard", "Link<String>", "std::slice::Iter<'_, Guard>"] {
            assert!(!is_loud(quiet), "{quiet}");
        }
        for loud in
            ["Link<Guard>", "(Link<u8>, Link<Guard>)", "Rc<u8>", "Foreign", "io::Result<u8>"]
        {
            assert!(is_loud(loud), "{loud}");
        }
    }
}
