//! What a compiler said about the original. Every pass also works with none of it.

use std::collections::{HashMap, HashSet};

use crate::items::FunctionId;
use crate::text::Range;

#[derive(Default)]
pub(crate) struct Facts {
    /// The types of expressions and of variables, by where they are written.
    pub(crate) types: HashMap<Range, syn::Type>,
    /// The method calls that take their receiver by value.
    pub(crate) consuming: HashSet<Range>,
    /// For a function of a trait's impl, whether its type has an inherent one of the same name.
    pub(crate) is_shadowed: HashMap<FunctionId, bool>,
}
