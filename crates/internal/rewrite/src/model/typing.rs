//! Whether a type is `Copy`, and above all whether dropping a value can be observed.
//!
//! ```text
//! &Guard, u64, Vec<String>, Box<Expr>     no: at most, memory is freed
//! Guard, T, Rc<u8>, Ref<'_, u8>, unknown  yes: its drop must happen at the same moment
//! ```
//!
//! A value is *observable* if its drop may be. Each is taken to be, until it is shown not to be: to
//! keep a value needlessly costs a little space, and to lose one changes the program.

use super::attributes::{add_no_destructor, derived, may_derive};
use super::impls::own_name;
use super::items::Items;
use super::ty::Ty;
use crate::stdlib::{Property, has, is_collection, is_standard_name};

impl Items<'_> {
    /// Whether the type of this name is known to have no `Drop` of its own.
    pub(crate) fn has_no_destructor(&self, name: &str) -> bool {
        let Some(definition) = self.definition(name) else {
            return !self.types.contains_key(name) && ["Option", "Result"].contains(&name);
        };
        !self.impls.may_have(name, "Drop") && add_no_destructor(definition.attributes)
    }

    /// Whether a method call, a field access or a coercion may run a `Deref` of anyone's but the
    /// standard library's on this type.
    pub(crate) fn may_run_deref(&self, ty: &Ty) -> bool {
        let ty = ty.peeled();
        let name = ty.name();
        match ty {
            _ if ty.is_primitive() => false,
            Ty::Tuple(_) | Ty::Slice(_) => false,
            // Of a type of an excerpt, the attribute has the compiler rule out an impl elsewhere.
            _ if self.types.contains_key(name) => self.impls.may_have(name, "Deref"),
            _ if name == "Cow" => !self.is_standard_data(&ty.part(0)),
            _ if has(name, Property::Wrapper) => self.may_run_deref(&ty.part(0)),
            _ if is_standard_name(name) => false,
            Ty::Named(..) => !self.answers.lacks_deref.contains(name),
            _ => self.is_excerpt || self.impls.is_in_use("Deref"),
        }
    }

    /// Whether `base[index]` may run code other than the standard library's.
    pub(crate) fn may_run_index(&self, base: &Ty, index: &Ty) -> bool {
        let base = base.peeled();
        let is_list = matches!(base, Ty::Slice(_))
            || has(base.name(), Property::List)
            || matches!(base.name(), "str" | "String");
        if has(base.name(), Property::Map) {
            // A lookup hashes and compares keys, with the map's own hasher if it has one.
            return base.parts().len() > 2 || !self.is_standard_data(&base.part(0));
        }
        let is_position = index.is_number()
            || index.name().starts_with("Range") && is_standard_name(index.name());
        !(is_list
            && (is_position
                || index.is_vague() && !self.is_excerpt && !self.impls.is_in_use("Index")))
    }

    /// Whether `ty` is made of standard types alone, so that no trait of it has the user's code.
    pub(crate) fn is_standard_data(&self, ty: &Ty) -> bool {
        !ty.any(&|part| match part {
            Ty::Ref(_) | Ty::RefMut(_) | Ty::Tuple(_) | Ty::Slice(_) => false,
            _ => {
                !part.is_primitive()
                    && (!is_standard_name(part.name()) || self.types.contains_key(part.name()))
            }
        })
    }

    /// One of two templates for a call of a standard method. In an excerpt, a trait that is out of
    /// sight may have a method of that name, and only a path is sure to pass it by.
    pub(crate) fn method_or_path<'t>(&self, method: &'t str, path: &'t str) -> &'t str {
        if self.is_excerpt { path } else { method }
    }

    /// Whether no value, nor any part of one, can have been coerced to get this type.
    pub(crate) fn takes_no_coercion(&self, ty: &Ty) -> bool {
        let is_own = |name: &str| self.types.contains_key(name);
        let may_be_target = |part: &Ty| match part {
            Ty::Tuple(_) | Ty::Param(..) => false,
            // In an excerpt, it may be an alias of anything.
            Ty::Named(name, _) => {
                self.is_excerpt && !(part.is_primitive() || is_own(name) || is_standard_name(name))
            }
            _ => true,
        };
        // The type of one branch, such as `Rc<Job>`, may have been taken for that of all.
        let name = ty.name();
        let is_container =
            is_own(name) || is_collection(name) || ["Option", "Result"].contains(&name);
        let may_be_unsized =
            matches!(ty, Ty::Named(_, parts) if !parts.is_empty()) && !is_container;
        !may_be_unsized && !ty.any(&may_be_target)
    }

    /// Whether a value of this type may hold a raw pointer.
    pub(crate) fn holds_raw_pointer(&self, ty: &Ty) -> bool {
        let (mut pending, mut seen) = (vec![ty.clone()], Vec::new());
        while let Some(ty) = pending.pop() {
            if ty == Ty::RAW_POINTER || has(ty.name(), Property::RawPointer) {
                return true;
            }
            if !seen.iter().any(|name| name == ty.name()) {
                seen.push(ty.name().to_owned());
                pending.extend_from_slice(&self.field_types(&ty));
            }
            pending.extend_from_slice(ty.parts());
        }
        false
    }

    /// Whether dropping a value of this type may do more than free memory.
    pub(crate) fn has_observable_drop(&self, ty: &Ty) -> bool {
        self.has_observable_drop_within(ty, &[], &mut Vec::new())
    }

    /// Whether dropping a value of this type may do more than free memory, lower the count of an
    /// `Rc` and end the borrow of a cell. If not, nothing can tell the order of two such drops.
    pub(crate) fn drop_may_run_code(&self, ty: &Ty) -> bool {
        self.has_observable_drop_within(ty, &["Rc", "Weak", "Ref", "RefMut"], &mut Vec::new())
    }

    /// Whether dropping a value of this type may do more than free memory and lower the count of an
    /// `Rc`.
    pub(crate) fn drop_does_more_than_count(&self, ty: &Ty) -> bool {
        self.has_observable_drop_within(ty, &["Rc", "Weak"], &mut Vec::new())
    }

    /// `seen` holds the file's types whose fields have been looked at, which ends a recursion.
    /// Of the standard types that are `looked_through`, only the contents count.
    fn has_observable_drop_within(
        &self,
        ty: &Ty,
        looked_through: &[&str],
        seen: &mut Vec<String>,
    ) -> bool {
        let name = ty.name();
        match ty {
            Ty::Unknown | Ty::Dyn => return true,
            Ty::Param(_, copy) => return !copy,
            Ty::Opaque(_) => return *ty == Ty::varying(false),
            Ty::Number | Ty::Inert | Ty::Ref(_) | Ty::RefMut(_) => return false,
            Ty::Tuple(_) | Ty::Slice(_) => {}
            Ty::Named(..) if self.is_copy(ty) == Some(true) => return false,
            Ty::Named(..) if seen.iter().any(|seen| seen == name) => {}
            Ty::Named(..) if self.types.contains_key(name) => {
                if !self.has_no_destructor(name) {
                    return true;
                }
                seen.push(name.to_owned());
                return self
                    .field_types(ty)
                    .iter()
                    .any(|field| self.has_observable_drop_within(field, looked_through, seen));
            }
            Ty::Named(..) if has(name, Property::DropsNothing) => return false,
            // It may own another type than it names, whose drop is not known.
            Ty::Named(..) if name == "Cow" && self.is_standard_data(&ty.part(0)) => {}
            Ty::Named(..) if name == "Cow" && matches!(ty.part(0), Ty::Slice(_)) => {}
            Ty::Named(..) if has(name, Property::DropsParts) || looked_through.contains(&name) => {}
            Ty::Named(..) => return true,
        }
        ty.parts().iter().any(|part| self.has_observable_drop_within(part, looked_through, seen))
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
            Ty::Opaque(_) => (*ty != Ty::varying(false)).then_some(true),
            Ty::Unknown | Ty::Inert => None,
            Ty::Tuple(_) | Ty::Slice(_) => parts(),
            Ty::Named(..) if ty.is_primitive() => Some(true),
            Ty::Named(name, _) => match (self.definition(name), name.as_str()) {
                (Some(definition), _) => {
                    let is_derived =
                        derived(definition.attributes).iter().any(|name| name == "Copy");
                    let has_impl = self.impls.has(name, "Copy");
                    let may_be = has_impl
                        || may_derive(definition.attributes, "Copy")
                        || self.answers.may_be_copy.contains(own_name(name));
                    // It is `Copy` only if an associated type in a field is.
                    let has_unknown_field = || {
                        !ty.parts().is_empty()
                            && self
                                .field_types(ty)
                                .iter()
                                .any(|field| field.any(&|part| *part == Ty::Unknown))
                    };
                    // The impl may be for a namesake.
                    let is_sure = is_derived
                        || (has_impl && own_name(name) == name && !self.impls.may_vary(name));
                    if may_be {
                        // Unlike a derive, an impl need ask nothing of the type's arguments.
                        parts().filter(|&are_copy| {
                            is_sure && (are_copy || is_derived) && !has_unknown_field()
                        })
                    } else {
                        Some(false)
                    }
                }
                (None, "Option" | "Result") => parts(),
                (None, _) => has(name, Property::NeverCopy).then_some(false),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::written::TypeScope;
    use crate::source::Edition;

    #[test]
    fn only_types_shown_to_free_nothing_but_memory_drop_unobserved() {
        let source = "
            struct Guard;
            impl Drop for Guard { fn drop(&mut self) {} }
            struct List<T>(T, Link<T>);
            type Link<T> = Option<Box<List<T>>>;
            mod plain { pub struct Lock(u8); pub struct Ref(u8); pub type Result = u8; }
            mod noisy { pub struct Lock(super::Guard); pub use std::cell::Ref; }
            #[cfg_attr(unix, derive(ZeroizeOnDrop))] struct Secret(u8);
            #[pin_project(PinnedDrop)] struct Pinned(u8);
            mod other { pub use channel::Iter; }
        ";
        let file = syn::parse_str(source).unwrap();
        let items = Items::of(&file, Edition::E2021);
        let has_observable_drop = |ty| {
            items
                .has_observable_drop(&items.ty(&syn::parse_str(ty).unwrap(), &TypeScope::default()))
        };
        for plain in [
            "u8",
            "&mut Guard",
            "Link<String>",
            "std::borrow::Cow<str>",
            "std::slice::Iter<'_, Guard>",
            "plain::Lock",
            "plain::Ref",
        ] {
            assert!(!has_observable_drop(plain), "{plain}");
        }
        for observable in [
            "Link<Guard>",
            "(Link<u8>, Link<Guard>)",
            "Rc<u8>",
            "std::sync::mpsc::IntoIter<u8>",
            "std::borrow::Cow<plain::Lock>",
            "Iter<u8>",
            "Foreign",
            "Secret",
            "Pinned",
            "io::Result<u8>",
            "noisy::Lock",
            "noisy::Ref<u8>",
            "other::Iter<u8>",
            "Result<Guard, u8>",
        ] {
            assert!(has_observable_drop(observable), "{observable}");
        }
    }
}
