//! `hanoi convert`: the command, the words for what it finds, its diff, and the guard on `--write`.

mod command;
mod lesson;
mod patch;
mod wording;
mod working_tree;

pub use command::{Args, run};
