//! The compiler, as a source of facts about the original and as the judge of the output. Nothing
//! outside this module runs it, and the source is never linked or run.

mod diagnostic;
mod probe;
mod process;
mod rustc;

pub(crate) use diagnostic::{Diagnostic, Judge};
pub(crate) use probe::gather;
pub(crate) use rustc::Rustc;
