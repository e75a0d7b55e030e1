//! The compiler, as a source of facts about the original and as the judge of the output. Nothing
//! outside this module runs it, and only a build script or a macro is ever linked or run.

mod cargo;
mod diagnostic;
mod features;
mod functions;
mod probe;
mod process;
mod rustc;
mod scratch;
mod uses;
mod workspace;

pub(crate) use cargo::{Cargo, Stop, ensure_going};
pub(crate) use diagnostic::{Diagnostic, Judge};
pub(crate) use functions::compiled;
pub(crate) use probe::gather;
pub(crate) use rustc::Rustc;
pub(crate) use scratch::{Scratch, is_generated};
pub(crate) use workspace::{MANIFEST, Workspace};
