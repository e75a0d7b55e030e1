//! From the arguments to a subcommand, and from its outcome to an exit status.

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use hanoi_commands::status::Status;
use hanoi_commands::terminal::{ensure_output_is_writable, note};
use hanoi_commands::{compare, convert, diff, plot};

use super::{at, check, completions, grade, list, report, runner, solve, study, trace, verify};
use crate::solvers::{Catalog, Entry};

/// Compare Tower of Hanoi algorithms, from recursion to no stack at all
#[derive(Parser)]
#[command(
    name = "hanoi",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  hanoi report --quick
  hanoi study

Exit status: 0 for success; 1 if a solver, transcript or comparison fails, or a conversion is \
refused; 2 for bad input or a failure to read or write."
)]
enum Command {
    List(list::Args),
    Solve(solve::Args),
    At(at::Args),
    Verify(verify::Args),
    Report(report::Args),
    Plot(plot::Args),
    Diff(diff::Args),
    Compare(compare::Args),
    Trace(trace::Args),
    Study(study::Args),
    Check(check::Args),
    Grade(grade::Args),
    Convert(convert::Args),
    Runner(runner::Args),
    Completions(completions::Args),
}

/// Runs the `hanoi` command line, with this process's arguments, over `solvers`.
pub fn run_command_line(solvers: Vec<Entry>) -> ExitCode {
    match dispatch(Command::parse(), solvers) {
        Ok(Status::Fine) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::from(1),
        Err(error) => {
            note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command, solvers: Vec<Entry>) -> Result<Status> {
    ensure_output_is_writable()?;
    let catalog = &Catalog::new(solvers)?;
    match command {
        Command::List(_) => list::run(catalog),
        Command::Solve(args) => solve::run(args, catalog),
        Command::At(args) => at::run(args),
        Command::Verify(args) => verify::run(args, catalog),
        Command::Report(args) => report::run(args, catalog),
        Command::Plot(args) => plot::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Trace(args) => trace::run(args, catalog),
        Command::Study(args) => study::run(args, catalog),
        Command::Check(args) => check::run(args),
        Command::Runner(_) => runner::run(catalog),
        Command::Grade(args) => grade::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Completions(args) => completions::run(args, Command::command()),
    }
}
