use std::time::Duration;

use anyhow::Result;
use hanoi_commands::args::{DiskRange, disk_range, limit_disks, seconds};
use hanoi_commands::own_function::Entrants;
use hanoi_commands::status::Status;
use hanoi_commands::terminal::{ShareBar, note, show};
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::sizes::sizes;
use hanoi_problem::{Contest, Cut, Purpose, RECURSION, TIME_LIMIT};
use hanoi_text::shortened;

use crate::runner::{DEFAULT_TIMEOUT, Launch, verify_in_runners};
use crate::solvers::{Catalog, Entry};
use crate::verify::verify_loops;

const MOST_DISKS: u8 = 34;
/// From so many files on, the rows are kept short and counted.
const SMALLEST_CLASS: usize = 3;
/// The row, the compiler's message, and its place.
const LINES_OF_AN_ERROR_IN_A_CLASS: usize = 3;

/// Check the solvers move for move, or the loops of a function of your own against its recursion
// In help, clap turns a plain `{n}` into a line break, so here it holds an empty style code.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hanoi verify --disks 0-12
  hanoi verify --solver six-functions-typo
  hanoi verify docs/examples/factorial.rs --call 'factorial({\x1b[mn})'")]
pub(super) struct Args {
    /// The numbers of disks: one, or an inclusive range, up to 34
    #[arg(long, value_name = "N[-M]", default_value = "0-20", value_parser = disk_range, allow_hyphen_values = true)]
    disks: DiskRange,
    /// The solvers to run, separated by commas [default: all]
    #[arg(long, value_delimiter = ',')]
    solver: Vec<String>,
    /// The most checks to make at once, up to 256 [default: one for each core, which is also the most used]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=256), allow_negative_numbers = true)]
    jobs: Option<u16>,
    #[command(flatten)]
    own: Entrants,
    /// How long one version may run at one size [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "file", allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

pub(super) fn run(args: Args, catalog: &Catalog) -> Result<Status> {
    let jobs = args.jobs.map_or(usize::MAX, usize::from);
    if args.own.file.is_some() {
        let time_limit = args.timeout.unwrap_or(TIME_LIMIT);
        return args.own.with_contest(Purpose::Checking, time_limit, |problem, contest, _| {
            verify_function(&ProblemInfo::of(problem), contest, jobs)
        });
    }
    let solvers = catalog.select(&args.solver)?;
    limit_disks(*args.disks.end(), MOST_DISKS, "verify")?;
    let names: Vec<&str> = solvers.iter().map(Entry::name).collect();
    let (launch, gauge) = (Launch::this_program(DEFAULT_TIMEOUT)?, ShareBar::start());
    let outcomes =
        verify_in_runners(&launch, &names, &sizes(&args.disks), jobs, &|share| gauge.show(share))?;
    drop(gauge);
    outcomes.iter().try_for_each(show)?;
    Ok(Status::fine_if(outcomes.iter().all(|outcome| outcome.fault.is_none())))
}

fn verify_function(
    problem: &ProblemInfo,
    contest: &Contest<'_, '_>,
    jobs: usize,
) -> Result<Status> {
    let gauge = ShareBar::start();
    let outcomes = verify_loops(problem, contest, jobs, &|share| gauge.show(share))?;
    drop(gauge);
    let files = contest.loops.iter().filter(|entrant| entrant.file.is_some()).count();
    let (mut has_passed, mut files_passed) = (contest.cut.is_none(), 0);
    for (outcome, entrant) in outcomes.iter().zip(&contest.loops) {
        match (entrant.recursive_function(), &outcome.fault) {
            _ if files >= SMALLEST_CLASS && entrant.program().is_err() => {
                outcome
                    .to_string()
                    .lines()
                    .take(LINES_OF_AN_ERROR_IN_A_CLASS)
                    .try_for_each(show)?;
            }
            (None, _) => show(outcome)?,
            (Some(function), None) => show(format_args!(
                "{} still recurses in `{function}`, though it gives the same answers",
                entrant.name
            ))?,
            (Some(function), Some(_)) => {
                show(format_args!("{outcome}\n  it also still recurses in `{function}`"))?;
            }
        }
        let is_right = outcome.fault.is_none() && entrant.recursive_function().is_none();
        has_passed &= is_right;
        files_passed += usize::from(is_right && entrant.file.is_some());
    }
    if files >= SMALLEST_CLASS {
        show(format_args!("\nRight: {files_passed} of {files} files"))?;
    }
    if let Some((size, message)) = contest.panics().next() {
        let (at, message) = (problem.at(size), shortened(message));
        note(format_args!("note: the recursion panics at {at}, so a loop must too: {message}"));
    }
    if let Some(Cut { size, failure }) = &contest.cut {
        let (at, reason) = (problem.at(*size), &failure.reason);
        show(format_args!(
            "{RECURSION} failed at {at}, so nothing is compared from there on\n  {reason}"
        ))?;
    }
    Ok(Status::fine_if(has_passed))
}
