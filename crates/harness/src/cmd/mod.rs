//! The command line. Only this talks to the user, and each subcommand is a thin layer over the library.

mod at;
mod check;
mod completions;
mod dispatch;
mod grade;
mod judging;
mod list;
mod report;
mod runner;
mod solve;
mod study;
mod trace;
mod verify;

pub use dispatch::run_command_line;
