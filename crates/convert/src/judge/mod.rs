//! The compiler, as a source of facts about the original and as the judge of the output. Nothing
//! outside this module runs it, and nothing is linked or run.

mod probe;
mod rustc;

pub(crate) use probe::gather;
pub(crate) use rustc::{Diagnostic, compile};
