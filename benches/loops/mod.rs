//! The converter: how fast its loops are, and how fast it writes them.

mod by_hand;
mod compare;
mod converted;
mod inputs;
mod recursive;

pub(crate) use compare::{against_hand_written, converting};
