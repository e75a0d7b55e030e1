//! `hanoi convert`: the command, the words for what it finds, and the guard on `--write`.

mod command;
mod wording;
mod working_tree;

pub(super) use command::{Args, run};
