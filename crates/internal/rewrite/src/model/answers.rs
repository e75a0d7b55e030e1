//! What a compiler said about names and types, where the source alone does not tell.

use std::collections::HashSet;

use super::scopes::Scope;

#[derive(Default)]
pub(crate) struct Answers {
    /// Each name of the prelude that may mean something else in a module.
    pub(crate) hidden_names: HashSet<(Vec<Scope>, String)>,
    /// The standard macros that a `#[macro_use]` crate replaces.
    pub(crate) hidden_macros: HashSet<String>,
    /// The types of the source with an impl of `Copy`, wherever that comes from.
    pub(crate) may_be_copy: HashSet<String>,
    /// The types of the source of which a few copies could overflow the stack.
    pub(crate) huge_types: HashSet<String>,
    /// The types of other crates that cannot be dereferenced.
    pub(crate) lacks_deref: HashSet<String>,
}
