//! What a source defines, the types of its values, and the tree that a function's body becomes.

pub(crate) mod alternatives;
pub(crate) mod answers;
pub(crate) mod attributes;
pub(crate) mod body;
pub(crate) mod expectation;
pub(crate) mod facts;
mod foreign;
mod function;
pub(crate) mod impls;
pub(crate) mod items;
pub(crate) mod library;
pub(crate) mod macros;
pub(crate) mod obstacle;
pub(crate) mod scopes;
pub(crate) mod setting;
pub(crate) mod stage;
mod taken;
pub(crate) mod temporaries;
pub(crate) mod tree;
pub(crate) mod ty;
pub(crate) mod typing;
pub(crate) mod unseen;
pub(crate) mod uses;
pub(crate) mod written;
