//! Calls that other code makes: through a closure, or a function that is passed by name.

mod open;

pub(crate) use open::open_closures;
