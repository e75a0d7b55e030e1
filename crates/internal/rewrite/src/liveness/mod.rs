//! What each waiting call still needs, and so what its frame holds.

mod flow;
mod graph;
mod kept;
mod protection;
mod reborrows;

pub(crate) use kept::{Kept, copied_arguments, keep_more, kept};
pub(crate) use protection::check_protection;
pub(crate) use reborrows::check_reborrows;
