//! Text to moves.
//!
//! A [`Reading`] says how a text spells its moves. `names` finds one for a given template, `header`
//! for a table, and `infer` for anything else: `shape` cuts the text into records that repeat, and
//! `wording` finds their fields. Then `scan` walks the text, with `pattern` matching each move.

mod column;
mod cue;
mod error;
mod header;
mod infer;
mod lookalike;
mod names;
mod pattern;
mod phrases;
mod reader;
mod reading;
mod sample;
mod scan;
mod shape;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod wording;

pub use error::ReadError;
pub use lookalike::Lookalike;
pub use reader::Reader;
pub use reading::Reading;
pub use scan::{Skipped, WrittenMove};
