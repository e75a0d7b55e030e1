//! As much of a type as the passes need.

use crate::stdlib::{Property, has, is_collection};

/// A type, or what is known of one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    #[default]
    Unknown,
    /// A number whose type the compiler infers from its uses.
    Number,
    /// Unknown, except that dropping it does nothing.
    Inert,
    Dyn,
    /// A generic parameter, and whether it is bound to be `Copy`.
    Param(String, bool),
    Opaque(Opaque),
    Ref(Box<Ty>),
    RefMut(Box<Ty>),
    Tuple(Vec<Ty>),
    /// A slice or an array.
    Slice(Box<Ty>),
    Named(String, Vec<Ty>),
}

/// A type that is no generic, and has no parts to look into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Opaque {
    RawPointer,
    FunctionPointer,
    /// One that a `cfg` chooses, of which the compiler knows only one choice.
    Varying {
        is_copy: bool,
    },
}

const NUMBERS: [&str; 14] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64",
];

impl Ty {
    pub(crate) const UNIT: Self = Self::Tuple(Vec::new());
    pub(crate) const RAW_POINTER: Self = Self::Opaque(Opaque::RawPointer);
    pub(crate) const FUNCTION_POINTER: Self = Self::Opaque(Opaque::FunctionPointer);

    pub(crate) fn varying(is_copy: bool) -> Self {
        Self::Opaque(Opaque::Varying { is_copy })
    }

    pub(crate) fn is_varying(&self) -> bool {
        matches!(self, Self::Opaque(Opaque::Varying { .. }))
    }

    pub(crate) fn named(name: &str) -> Self {
        Self::Named(name.to_owned(), Vec::new())
    }

    pub(crate) fn reference(self, mutable: bool) -> Self {
        if mutable { Self::RefMut(Box::new(self)) } else { Self::Ref(Box::new(self)) }
    }

    pub(crate) fn name(&self) -> &str {
        if let Self::Named(name, _) = self { name } else { "" }
    }

    /// Whether it is what a `RefCell`'s `borrow` returns.
    pub(crate) fn is_shared_guard(&self) -> bool {
        self.name() == "Ref"
    }

    /// The types that this one is made of.
    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::Ref(inner) | Self::RefMut(inner) | Self::Slice(inner) => {
                std::slice::from_ref(inner)
            }
            Self::Tuple(parts) | Self::Named(_, parts) => parts,
            _ => &[],
        }
    }

    pub(crate) fn part(&self, index: usize) -> Self {
        self.parts().get(index).cloned().unwrap_or_default()
    }

    pub(crate) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    pub(crate) fn is_reference(&self) -> bool {
        matches!(self, Self::Ref(_) | Self::RefMut(_))
    }

    pub(crate) fn is_number(&self) -> bool {
        *self == Self::Number || NUMBERS.contains(&self.name())
    }

    pub(crate) fn is_primitive(&self) -> bool {
        self.is_number() || matches!(self.name(), "bool" | "char")
    }

    /// Whether nothing is known of what kind of type this is.
    pub(crate) fn is_vague(&self) -> bool {
        matches!(self, Self::Unknown | Self::Inert)
    }

    /// Whether the compiler could tell no more.
    pub(crate) fn is_settled(&self) -> bool {
        !self.any(&|part| part.is_vague() || *part == Self::Number)
    }

    /// What `*value` is, for a reference or a standard pointer.
    pub(crate) fn pointee(&self) -> Option<&Self> {
        let is_pointer = self.is_reference() || has(self.name(), Property::Pointer);
        self.parts().first().filter(|_| is_pointer)
    }

    /// The types of the values that lie within one of this type, and not behind a pointer.
    pub(crate) fn inline_parts(&self) -> &[Self] {
        let is_indirect = self.pointee().is_some()
            || is_collection(self.name())
            || ["Weak", "PhantomData"].contains(&self.name());
        if is_indirect { &[] } else { self.parts() }
    }

    /// The type behind all references and pointers.
    pub(crate) fn peeled(&self) -> &Self {
        self.pointee().map_or(self, Self::peeled)
    }

    /// Whether it points at a shared reference, as `&&str` does. A coercion or a method can copy that
    /// reference out, and the place that held it is then free to change.
    pub(crate) fn leads_to_reference(&self) -> bool {
        self.pointee()
            .is_some_and(|inner| matches!(inner, Self::Ref(_)) || inner.leads_to_reference())
    }

    /// The type with each generic parameter replaced.
    pub(crate) fn substitute(&self, argument: &impl Fn(&str) -> Self) -> Self {
        let all = |parts: &[Self]| parts.iter().map(|part| part.substitute(argument)).collect();
        match self {
            Self::Param(name, _) => argument(name),
            Self::Ref(inner) => inner.substitute(argument).reference(false),
            Self::RefMut(inner) => inner.substitute(argument).reference(true),
            Self::Slice(inner) => Self::Slice(Box::new(inner.substitute(argument))),
            Self::Tuple(parts) => Self::Tuple(all(parts)),
            Self::Named(name, parts) => Self::Named(name.clone(), all(parts)),
            other => other.clone(),
        }
    }

    /// An annotation that fixes the numbers in this type, such as `(u64, _)`, if it has any.
    pub(crate) fn annotation(&self) -> Option<String> {
        let parts: Vec<_> = self.parts().iter().map(Self::annotation).collect();
        let has_number = parts.iter().any(Option::is_some);
        let list = parts.iter().map(|part| part.as_deref().unwrap_or("_")).collect::<Vec<_>>();
        match self {
            Self::Named(name, _) if self.is_number() => Some(name.clone()),
            Self::Tuple(_) if has_number && list.len() > 1 => {
                Some(format!("({})", list.join(", ")))
            }
            Self::Named(name, _) if has_number && ["Option", "Vec", "Box"].contains(&&**name) => {
                Some(format!("{name}<{}>", list[0]))
            }
            _ => None,
        }
    }

    /// Whether every number in this type is known, and is in its [`Self::annotation`].
    pub(crate) fn is_fixed_by_annotation(&self) -> bool {
        match self {
            _ if !self.is_settled() => false,
            _ if self.is_number() || !self.any(&Self::is_number) => true,
            _ => {
                self.annotation().is_some() && self.parts().iter().all(Self::is_fixed_by_annotation)
            }
        }
    }

    /// The type as it can be written anywhere, if it is made of primitives alone.
    pub(crate) fn written(&self) -> Option<String> {
        match self {
            Self::Named(name, _) if self.is_primitive() => Some(name.clone()),
            Self::Tuple(parts) if parts.len() > 1 => {
                let parts: Option<Vec<_>> = parts.iter().map(Self::written).collect();
                Some(format!("({})", parts?.join(", ")))
            }
            _ => None,
        }
    }
}
