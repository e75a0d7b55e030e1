//! The subcommands of `hanoi` that run no solver, and what all of them use to talk to the user.
//! Nothing here is timed, so a release build can leave it unoptimised. Nothing here is a promise.
#![allow(missing_docs, reason = "only the harness uses these, and most names need no comment")]

pub mod args;
pub mod compare;
pub mod convert;
pub mod diff;
pub mod own_function;
pub mod plot;
pub mod status;
pub mod terminal;
