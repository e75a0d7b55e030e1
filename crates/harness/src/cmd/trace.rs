use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hanoi_commands::own_function::Followed;
use hanoi_commands::status::Status;
use hanoi_commands::terminal::{note, written};
use hanoi_core::Disks;
use hanoi_experiment::solver_info::BASELINE;
use hanoi_problem::{Ending, Stage};
use hanoi_trace::{
    Record, Subject, relay, write_function_json, write_function_table, write_json, write_table,
};

use crate::compiled::Stop;
use crate::solvers::{Catalog, Entry, ReportedCall};

/// More would take minutes to scroll past.
const MOST_CALLS: u64 = 50_000;

/// Print each step of a solver, or of a function of your own, with its stack
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  hanoi trace 3 --solver record-stack
  hanoi trace 2 --solver closed-form --json
  hanoi trace docs/examples/factorial.rs --call 'factorial(3)' --stage waiting-calls"
)]
pub(super) struct Args {
    /// The number of disks, from 0 to 64, or a Rust file with a recursive function. Its code is
    /// compiled and run, so it must be code that you trust
    #[arg(value_name = "N|FILE.rs", value_parser = disks_or_file)]
    what: Traced,
    /// The solver to run [default: from-to-other]
    #[arg(long)]
    solver: Option<String>,
    /// Print JSON, one line for each step
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    own: Followed,
    /// Follow this stage of the loop, and not the recursion
    #[arg(long, value_name = "NAME", value_parser = stage_names())]
    stage: Option<Stage>,
}

#[derive(Clone)]
enum Traced {
    Disks(Disks),
    File(PathBuf),
}

fn disks_or_file(text: &str) -> Result<Traced> {
    let path = Path::new(text);
    match text.parse() {
        Ok(disks) => Ok(Traced::Disks(disks)),
        Err(_) if text.parse::<f64>().is_err() && (path.extension().is_some() || path.exists()) => {
            Ok(Traced::File(path.to_owned()))
        }
        Err(error) => Err(error.into()),
    }
}

fn stage_names() -> impl TypedValueParser<Value = Stage> {
    PossibleValuesParser::new(Stage::ALL.map(Stage::name)).try_map(|name| name.parse())
}

pub(super) fn run(args: Args, catalog: &Catalog) -> Result<Status> {
    match &args.what {
        Traced::File(file) => {
            ensure!(args.solver.is_none(), "--solver is for Hanoi; a file has --stage");
            trace_function(file, &args)
        }
        Traced::Disks(disks) => {
            ensure!(
                !args.own.is_given() && args.stage.is_none(),
                "--function, --call, --timeout and --stage need a Rust file in place of the number of disks"
            );
            trace_solver(*disks, args.solver.as_deref().unwrap_or(BASELINE), args.json, catalog)
        }
    }
}

fn trace_function(file: &Path, Args { own, stage, json, .. }: &Args) -> Result<Status> {
    own.with_recordings(file, stage.as_slice(), MOST_CALLS, |problem, recursion, mut stages| {
        let converted = stages.pop().transpose().context("that stage cannot be traced")?;
        let refusal = problem.refusal();
        refusal.iter().for_each(|reason| note(format_args!("note: {reason}")));
        let shown = converted.as_ref().unwrap_or(&recursion);
        if let Some(stage) = shown.stage {
            let function = problem.name();
            note(format_args!(
                "note: the line numbers are those of `hanoi convert --stage {stage} --function {function}`"
            ));
        }
        let out = &mut BufWriter::new(io::stdout().lock());
        let outcome = match json {
            true => write_function_json(&recursion, shown, out),
            false => write_function_table(problem.call().text(), &recursion, shown, out),
        };
        written(outcome.and_then(|()| out.flush()))?;
        match &shown.ending {
            Ending::Panicked(_) => bail!("the program did not finish, since it panicked"),
            Ending::Stopped(reason) => bail!("the program did not finish, since {reason}"),
            _ => Ok(Status::fine_if(stage.is_none() || refusal.is_none())),
        }
    })
}

fn trace_solver(disks: Disks, solver: &str, json: bool, catalog: &Catalog) -> Result<Status> {
    let solver = subject(catalog.find(solver)?);
    let preview = Record::preview(&solver, disks);
    if preview.has_only_moves() {
        note(format_args!("{} has no calls or stack to show, only moves.", solver.name));
    }
    let out = &mut BufWriter::new(io::stdout().lock());
    let ending =
        if json { write_json(&solver, disks, out) } else { write_table(&solver, &preview, out) };
    let interruption = ending.as_ref().ok().cloned().flatten();
    written(ending.and_then(|_| out.flush()))?;
    if let Some(interruption) = interruption {
        bail!("{} did not finish. {interruption}", solver.name);
    }
    Ok(Status::Fine)
}

/// What the tracer needs to know of a solver.
pub(super) fn subject(entry: &Entry) -> Subject<'_> {
    Subject {
        name: entry.name(),
        parent: entry.info.parent.as_deref(),
        transformation: &entry.info.idea,
        source: entry.source,
        simulates_calls: entry.reported_call == ReportedCall::PushOfCaller,
        run: Box::new(|disks, watcher| _ = entry.code.watch(disks, &mut relay(watcher, || Stop))),
    }
}
