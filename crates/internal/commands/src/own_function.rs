//! What `verify`, `report`, `trace` and `study` share when they are given a file of the user's.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hanoi_experiment::interrupt::Deferred;
use hanoi_experiment::sizes::Size;
use hanoi_experiment::solver_info::MOST_SOLVERS;
use hanoi_problem::{
    Bounds, Call, Contest, NoContest, Problem, Purpose, Recording, Site, Stage, TIME_LIMIT,
};

use crate::args::{SizeList, seconds, size_list};
use crate::status::Status;
use crate::terminal::{note, show};

const HEADING: &str = "For a function of your own";

/// The arguments of `verify` and `report`.
#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct Entrants {
    /// A Rust file with a recursive function. Its code is compiled and run, so it must be code that
    /// you trust
    #[arg(value_name = "FILE.rs", conflicts_with_all = ["disks", "solver"])]
    pub file: Option<PathBuf>,
    // In help, clap turns a plain `{n}` into a line break, so here it holds an empty style code.
    #[arg(
        help = "The Rust expression to evaluate, such as 'fib({\x1b[mn})'. {\x1b[mn} is the size"
    )]
    #[arg(long, value_name = "EXPR", requires = "file", allow_hyphen_values = true)]
    call: Option<String>,
    #[arg(
        help = "What the call knows as `input`, such as 'tree({\x1b[mn})'. Building it is not timed"
    )]
    #[arg(long, value_name = "EXPR", requires = "file", allow_hyphen_values = true)]
    input: Option<String>,
    /// The sizes: a range, or a list such as 10,1000,100000 [default: 1-10]
    #[arg(long, value_name = "SIZES", value_parser = size_list, requires = "file", allow_hyphen_values = true)]
    sizes: Option<SizeList>,
    /// Copies of the file in which the loop is written by hand
    #[arg(long, value_name = "LOOP.rs", num_args = 1.., requires = "file")]
    against: Vec<PathBuf>,
    /// The recursion, as NAME or Type::NAME [default: the one that the call leads to]
    #[arg(long, value_name = "NAME", requires = "file")]
    function: Option<String>,
}

impl Entrants {
    /// Builds the recursion and its loops, and hands them to `work`.
    pub fn with_contest(
        &self,
        purpose: Purpose,
        time_limit: Duration,
        work: impl FnOnce(&Problem<'_>, &Contest<'_, '_>, &Deferred) -> Result<Status>,
    ) -> Result<Status> {
        let file = self.file.as_deref().context("name a Rust file")?;
        let text = self.call.as_deref();
        let text = text.context("say what to call with --call, as in --call 'fib({n})'")?;
        let call = Call::new(text, self.input.as_deref())?;
        ensure!(
            call.has_size() || (self.sizes.is_none() && purpose != Purpose::Timing),
            "neither --call nor --input has a {{n}} to stand for the size, as in 'fib({{n}})'"
        );
        ensure!(self.against.len() + 2 <= MOST_SOLVERS, "the limit is {MOST_SOLVERS} solvers");
        let sizes = if call.has_size() { self.sizes() } else { vec![0] };
        with_problem(
            file,
            Some(call),
            self.function.as_deref(),
            purpose,
            |problem, interruptions| {
                problem
                    .refusal()
                    .into_iter()
                    .for_each(|reason| note(format_args!("note: {reason}")));
                if problem.call().changes_a_temporary() {
                    note(
                        "note: what the call does to a `&mut` argument is compared only if that is `input`; give the value with --input",
                    );
                }
                match Contest::new(problem, &self.against, &sizes, time_limit) {
                    Ok(contest) => work(problem, &contest, interruptions),
                    Err(error) if error.is::<NoContest>() => {
                        show(format_args!("Nothing is verified: {error}")).map(|()| Status::Failed)
                    }
                    Err(error) => Err(error),
                }
            },
        )
    }

    fn sizes(&self) -> Vec<Size> {
        self.sizes.clone().map_or(Vec::from_iter(1..=10), |SizeList(sizes)| sizes)
    }

    /// These arguments again, with the defaults spelled out.
    pub fn words(&self) -> Vec<String> {
        let sizes = Some(SizeList(self.sizes()).to_string());
        let path = |path: &PathBuf| path.display().to_string();
        let mut words = Vec::from_iter(self.file.as_ref().map(path));
        let flags = [
            ("--call", &self.call),
            ("--input", &self.input),
            ("--sizes", &sizes),
            ("--function", &self.function),
        ];
        for (flag, value) in flags {
            words.extend(value.iter().flat_map(|value| [flag.to_owned(), value.clone()]));
        }
        words.extend(self.against.iter().flat_map(|file| ["--against".to_owned(), path(file)]));
        words
    }
}

/// The arguments of `trace` and `study`.
#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct Followed {
    /// The recursion, as NAME or Type::NAME [default: the one that the call leads to]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// The Rust expression to evaluate, such as 'fib(4)' [default: the file's main]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    call: Option<String>,
    /// How long the program may run [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl Followed {
    pub fn is_given(&self) -> bool {
        self.function.is_some() || self.call.is_some() || self.timeout.is_some()
    }

    /// Records the recursion and, if it can be converted, each of the stages. `work` gets them.
    pub fn with_recordings(
        &self,
        file: &Path,
        stages: &[Stage],
        most_calls: u64,
        work: impl FnOnce(&Problem<'_>, Recording, Vec<Result<Recording>>) -> Result<Status>,
    ) -> Result<Status> {
        let call = self.call.as_deref().map(|call| Call::new(call, None)).transpose()?;
        ensure!(
            call.as_ref().is_none_or(|call| !call.has_size()),
            "this makes one call, so write a number in place of {{n}}"
        );
        let bounds = Bounds { calls: most_calls, time: self.timeout.unwrap_or(TIME_LIMIT) };
        with_problem(file, call, self.function.as_deref(), Purpose::Tracing, |problem, _| {
            let stages = if problem.refusal().is_none() { stages } else { &[] };
            let (recursion, stages) = problem.record(stages, bounds)?;
            if self.function.is_none() && !problem.other_recursions().is_empty() {
                note(format_args!(
                    "note: following `{}`; --function chooses another of the file's recursions",
                    problem.name()
                ));
            }
            if recursion.is_unsteady {
                note(
                    "note: this program differs from run to run, so another run will not match this one",
                );
            }
            if problem.mentions(&["stdin"]) {
                note("note: the program's standard input is empty, so that it cannot wait for any");
            }
            if recursion.has_never_returned() {
                note("note: none of its calls has returned. Does each come closer to a base case?");
            }
            work(problem, recursion, stages)
        })
    }
}

/// Finds the recursion, and hands it to `work`. An interruption ends the user's programs at once,
/// and this process once their files are removed.
fn with_problem(
    file: &Path,
    call: Option<Call>,
    function: Option<&str>,
    purpose: Purpose,
    work: impl FnOnce(&Problem<'_>, &Deferred) -> Result<Status>,
) -> Result<Status> {
    let interruptions = Deferred::start();
    let should_stop = || interruptions.is_pending();
    let site = Site::of(file, &should_stop)?;
    work(&Problem::new(&site, call, function, purpose)?, &interruptions)
}
