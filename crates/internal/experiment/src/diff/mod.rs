//! What differs between two saved runs: as data, which is also the JSON, and as text.

mod data;
mod text;

pub use data::diff;
pub use text::{Part, parts};
