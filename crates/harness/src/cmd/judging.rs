//! What `check` and `grade` share: their flags, and the reading of a file.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use hanoi_check::{CheckOptions, Judgement, RunOptions, check};
use hanoi_commands::args::{DiskRange, disk_range, limit_disks, seconds};
use hanoi_commands::terminal::note;
use hanoi_experiment::sizes::{as_disks, sizes};
use hanoi_transcript::{Format, ReadError};

const MOST_DISKS: u8 = 26;

#[derive(clap::Args)]
pub(super) struct JudgingFlags {
    /// A preset (sentence, arrow, pairs, csv, jsonl), or a template over {disk}, {from}, {to} and
    /// {step}, with {_} for text to ignore; repeat it if moves are worded in several ways [default: inferred]
    #[arg(long, allow_hyphen_values = true)]
    format: Vec<Format>,
    /// The number of disks, or with --run an inclusive range, up to 26 [default: inferred, or 1-10 with --run]
    #[arg(long, value_name = "N[-M]", value_parser = disk_range, allow_hyphen_values = true)]
    disks: Option<DiskRange>,
    /// The source peg, as the moves name it [default: inferred]
    #[arg(long, value_name = "PEG")]
    from: Option<String>,
    /// The target peg, as the moves name it [default: inferred]
    #[arg(long, value_name = "PEG")]
    to: Option<String>,
    /// Exit 0 for a solution that is legal and complete, but not the shortest
    #[arg(long)]
    accept_longer: bool,
    #[arg(long, value_name = "TEXT", requires = "run", allow_hyphen_values = true)]
    #[arg(
        help = "What to type to the program, with {\x1b[mn} for the size and \\n between answers"
    )]
    input: Option<String>,
    /// How long each run of the program may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, requires = "run", allow_negative_numbers = true)]
    timeout: Duration,
    /// Fail a program whose exit status is not 0, even if its moves are right
    #[arg(long, requires = "run")]
    strict_exit: bool,
}

impl JudgingFlags {
    pub(super) fn check_options(&self, runs_programs: bool) -> Result<CheckOptions> {
        ensure!(self.from.is_none() || self.from != self.to, "--from and --to name the same peg");
        if let Some(range) = &self.disks {
            ensure!(
                runs_programs || range.start() == range.end(),
                "--disks takes a range only with --run"
            );
            limit_disks(*range.end(), MOST_DISKS, "check")?;
        }
        self.format.iter().try_for_each(Format::check_readable)?;
        Ok(CheckOptions {
            formats: self.format.clone(),
            disks: self.disks.as_ref().map(|range| *range.end()),
            source: self.from.clone(),
            target: self.to.clone(),
            accept_longer: self.accept_longer,
        })
    }

    pub(super) fn run_options<'a>(
        &self,
        should_stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Result<RunOptions<'a>> {
        let sizes = sizes(&self.disks.clone().map_or_else(|| disk_range("1-10"), Ok)?);
        let sizes = sizes.into_iter().map(as_disks).collect::<Result<_>>()?;
        let input = self.input.as_ref().map(|text| text.replace("\\n", "\n"));
        let Self { timeout, strict_exit, .. } = *self;
        Ok(RunOptions { sizes, input, timeout, strict_exit, should_stop })
    }
}

/// Checks the file, or standard input if its name is `-`.
pub(super) fn check_file(path: &Path, options: &CheckOptions) -> Result<Judgement> {
    if path == Path::new("-") {
        if io::stdin().is_terminal() {
            note("Reading moves from the keyboard; end with Ctrl-D, or Ctrl-Z on Windows.");
        }
        return check_stream(io::stdin().lock(), "standard input", options);
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    check_stream(file, &path.display().to_string(), options)
}

fn check_stream(input: impl io::Read, name: &str, options: &CheckOptions) -> Result<Judgement> {
    check(input, options).map_err(|error| match error.downcast_ref() {
        Some(ReadError::Io(cause)) => anyhow!("cannot read {name}: {cause}"),
        _ => error,
    })
}
