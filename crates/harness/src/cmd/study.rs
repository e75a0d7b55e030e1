use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hanoi_commands::own_function::Followed;
use hanoi_commands::status::Status;
use hanoi_commands::terminal::{note, show};
use hanoi_experiment::files;
use hanoi_problem::{Ending, Stage};
use hanoi_trace::{FunctionStudy, function_page, study_page};

use super::trace::subject;
use crate::solvers::Catalog;

/// Nobody steps through more, and their tree would be a blur.
const MOST_CALLS: u64 = 500;

/// Write a page on which two solvers run side by side, or a function of your own beside its loop
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hanoi study --out lecture.html
  hanoi study docs/examples/fibonacci.rs --call 'fib(4)'")]
pub(super) struct Args {
    /// A Rust file with a recursive function. Its code is compiled and run, so it must be code that
    /// you trust [default: the Hanoi solvers]
    #[arg(value_name = "FILE.rs")]
    file: Option<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "PAGE", default_value = "hanoi-study.html")]
    out: PathBuf,
    #[command(flatten)]
    own: Followed,
}

pub(super) fn run(Args { file, out, own }: Args, catalog: &Catalog) -> Result<Status> {
    let Some(file) = file else {
        ensure!(!own.is_given(), "--function, --call and --timeout need a Rust file");
        return write(&study_page(&Vec::from_iter(catalog.all().map(subject))), &out);
    };
    let is_source =
        out.canonicalize().is_ok_and(|out| file.canonicalize().is_ok_and(|it| it == out));
    ensure!(
        !is_source && !files::is_same(&file, &out),
        "--out names the Rust file itself, which would be lost"
    );
    own.with_recordings(&file, &Stage::ALL, MOST_CALLS, |problem, recursion, recorded| {
        let (mut stages, mut refusal) = (Vec::new(), problem.refusal());
        refusal.iter().for_each(|reason| note(format_args!("note: {reason}")));
        for (stage, recording) in Stage::ALL.into_iter().zip(recorded) {
            match recording {
                Ok(recording) => stages.push(recording),
                Err(error) => note(format_args!("note: the stage {stage} is left out: {error:#}")),
            }
        }
        if stages.is_empty() {
            refusal.get_or_insert("No stage of its loop could be traced.".to_owned());
        }
        match &recursion.ending {
            Ending::Panicked(message) => {
                note(format_args!("note: the program panicked: {message}"))
            }
            Ending::Stopped(reason) => {
                note(format_args!("note: the program was stopped, since {reason}"))
            }
            _ => {}
        }
        let (function, call) = (problem.name(), problem.call().text());
        let study =
            FunctionStudy { function, call, recursion: &recursion, stages: &stages, refusal };
        write(&function_page(&study), &out)
    })
}

fn write(page: &str, out: &Path) -> Result<Status> {
    files::replace(out, page.as_bytes())?;
    show(format_args!("Wrote {}. Open it in a browser; it needs no server.", out.display()))?;
    Ok(Status::Fine)
}
