use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hanoi_check::{Given, Judgement, Program, Verdict, check};
use hanoi_transcript::Format;

use super::Status;
use super::args::{DiskRange, disk_range, limit_disks};
use crate::interrupt::Deferred;
use crate::terminal::{note, show};
use crate::verify::sizes;
use hanoi_text::{disks, listed};

const MOST_DISKS: u8 = 26;

/// Judge the moves that any program printed, and say where they first go wrong
// In help, clap turns a plain `{n}` into a line break, so here it holds an empty style code.
#[derive(clap::Args)]
#[command(after_help = "\
The verdict is optimal, longer, incomplete, wrong-peg or illegal; with --run it may also be failed.

Examples:
  hanoi solve 5 --solver six-functions-typo | hanoi check
  hanoi check --run 'hanoi solve {\x1b[mn} --format arrow' --disks 1-8")]
pub(super) struct Args {
    /// The file of moves [default: standard input]
    file: Option<PathBuf>,
    #[arg(long, value_name = "COMMAND", conflicts_with = "file")]
    #[arg(
        help = "Run this program, without a shell, for each number of disks. That number replaces \
                  {\x1b[mn}, or else goes to its standard input"
    )]
    run: Option<String>,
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
    /// How long each run of the program may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, requires = "run", allow_negative_numbers = true)]
    timeout: Duration,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 86_400.0);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("the time must be a number of seconds above 0, and at most 86400")
}

pub(super) fn run(args: Args) -> Result<Status> {
    ensure!(args.from.is_none() || args.from != args.to, "--from and --to name the same peg");
    let passes =
        |verdict| verdict == Verdict::Optimal || (args.accept_longer && verdict == Verdict::Longer);
    let given = Given {
        formats: args.format.clone(),
        disks: None,
        source: args.from.clone(),
        target: args.to.clone(),
    };
    let (judgement, summary) = match &args.run {
        Some(command) => check_program(command, &args, given, passes)?,
        None => (check_file(&args, given)?, String::new()),
    };
    if args.json {
        show(json_line(&judgement)?)?;
    } else {
        show(format_args!("{summary}{judgement}{}", assumptions(&args, &judgement)))?;
    }
    Ok(Status::fine_if(passes(judgement.verdict)))
}

fn check_file(args: &Args, mut given: Given) -> Result<Judgement> {
    if let Some(range) = &args.disks {
        ensure!(range.start() == range.end(), "--disks takes a range only with --run");
        limit_disks(*range.end(), MOST_DISKS, "check")?;
        given.disks = Some(*range.end());
    }
    match args.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let file =
                File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
            check(file, &given).with_context(|| path.display().to_string())
        }
        None => {
            if io::stdin().is_terminal() {
                note("Reading moves from the keyboard; end with Ctrl-D, or Ctrl-Z on Windows.");
            }
            check(io::stdin().lock(), &given)
        }
    }
}

/// The judgement, and a line that says which sizes passed.
fn check_program(
    command: &str,
    args: &Args,
    given: Given,
    passes: impl Fn(Verdict) -> bool,
) -> Result<(Judgement, String)> {
    let range = args.disks.clone().map_or_else(|| disk_range("1-10"), Ok)?;
    limit_disks(*range.end(), MOST_DISKS, "check")?;
    let sizes: Vec<_> = sizes(&range).collect();
    // In a group of its own the program does not hear Ctrl-C, so we have to live long enough to kill it.
    let interruptions = Deferred::start();
    let should_stop = || interruptions.is_pending();
    let judgement =
        Program::new(command, args.timeout, &should_stop)?.check(&sizes, given, &passes)?;
    let (first, at) = (range.start().get(), judgement.disks);
    let summary = if passes(judgement.verdict) {
        format!("The program is right for {}.\n", disks(first, range.end().get()))
    } else {
        format!("The program first fails at {}.\n", disks(at, at))
    };
    Ok((judgement, summary))
}

/// Which of the figures in the verdict were worked out, and the flags that would set them.
fn assumptions(args: &Args, judgement: &Judgement) -> String {
    let inferred = [
        ("template", "--format", args.format.is_empty()),
        ("disks", "--disks", args.disks.is_none() && args.run.is_none()),
        ("source", "--from", args.from.is_none()),
        ("target", "--to", args.to.is_none()),
    ];
    let inferred = inferred.into_iter().filter(|&(.., inferred)| inferred && judgement.moves > 0);
    let (names, flags): (Vec<_>, Vec<_>) =
        inferred.map(|(name, flag, _)| (name.to_owned(), flag.to_owned())).unzip();
    if names.is_empty() {
        return String::new();
    }
    format!(
        "\nAssumed from the moves: the {} (override with {}).",
        listed(&names),
        flags.join(", ")
    )
}

/// JSON that is plain ASCII where it is not printable, so that it reaches a terminal unchanged.
fn json_line(judgement: &Judgement) -> Result<String> {
    let spell = |c: char| match hanoi_text::is_hidden(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.to_string(),
    };
    Ok(serde_json::to_string(judgement)?.chars().map(spell).collect())
}
