//! Writing a solution as text, by the ordinary route or the fast one. Both give the same bytes.

mod blocks;
mod slice;
mod stdout;

pub(crate) use blocks::write_fastest;
pub(crate) use slice::Slice;
pub(crate) use stdout::Stdout;
