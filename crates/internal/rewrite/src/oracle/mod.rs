//! Questions for a compiler. Each adds code to a copy of the source, and its errors are the
//! answers. Where there is no answer, the passes assume the worst.

mod baseline;
mod derefs;
mod diagnostic;
mod functions;
mod gather;
mod items;
mod macros;
mod moves;
mod questions;
mod types;
mod uses;

pub use baseline::UnitOracle;
pub(crate) use baseline::{Baseline, baseline, verdict};
pub(crate) use derefs::ask_derefs;
pub use diagnostic::{Diagnostic, Oracle};
pub(crate) use functions::ask_rivals;
pub(crate) use gather::gather;
pub(crate) use items::{RELEVANT_TRAITS, ask_about_items, impl_for, lacking_trait};
pub(crate) use macros::{ask_macros, macro_check};
pub(crate) use types::ask_types;
