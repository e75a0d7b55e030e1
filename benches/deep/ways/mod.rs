//! Four deep recursions, and the ways to run each without overflowing the stack.

mod input;
mod job;
mod search;
mod way;
mod with_reblessive;
mod with_stacker;

pub(super) use input::{Input, Recursion};
pub(super) use job::{Job, verify};
pub(super) use way::Way;
