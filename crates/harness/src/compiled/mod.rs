//! A solver's code, compiled for each kind of sink that the harness has.

mod code;
mod sinks;

pub(crate) use code::{Compiled, Stop};
pub(crate) use sinks::Print;
