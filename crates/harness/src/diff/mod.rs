//! What differs between two saved runs: as data, which is also the JSON, and as text.

mod data;
mod text;

pub(crate) use data::diff;
pub(crate) use text::{Part, parts};
