//! What each waiting call still needs, and so what its frame holds.

mod changed_lenders;
mod flow;
mod graph;
mod kept;
mod reborrows;

pub(crate) use changed_lenders::check_lenders;
pub(crate) use kept::{Kept, copied_arguments, keep_more, kept};
pub(crate) use reborrows::check_reborrows;
