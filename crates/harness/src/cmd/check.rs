use std::path::{Path, PathBuf};

use anyhow::Result;
use hanoi_check::{CheckOptions, Judgement, Program};
use hanoi_commands::status::Status;
use hanoi_commands::terminal::{show, show_json};
use hanoi_experiment::interrupt::Deferred;
use hanoi_text::{disks, listed};

use super::judging::{JudgingFlags, check_file};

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
    #[command(flatten)]
    flags: JudgingFlags,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let options = args.flags.check_options(args.run.is_some())?;
    let path = args.file.as_deref().unwrap_or(Path::new("-"));
    let (judgement, summary) = match &args.run {
        Some(command) => check_program(command, &args.flags, &options)?,
        None => (check_file(path, &options)?, String::new()),
    };
    if args.json {
        show_json(&judgement)?;
    } else {
        show(format_args!("{summary}{judgement}{}", assumptions(&args, &options, &judgement)))?;
    }
    Ok(Status::fine_if(options.passes(judgement.verdict)))
}

/// The judgement, and a line that says which sizes passed.
fn check_program(
    command: &str,
    flags: &JudgingFlags,
    options: &CheckOptions,
) -> Result<(Judgement, String)> {
    // In a group of its own the program does not hear Ctrl-C, so we have to live long enough to kill it.
    let interruptions = Deferred::start();
    let should_stop = || interruptions.is_pending();
    let run_options = flags.run_options(&should_stop)?;
    let (judgement, heeds_size) = Program::new(command)?.check(&run_options, options)?;
    let summary = match &run_options.sizes[..] {
        _ if !heeds_size => String::new(),
        [first, .., last] | [first @ last] if options.passes(judgement.verdict) => {
            format!("The program is right for {}.\n", disks(first.get(), last.get()))
        }
        _ => format!("The program first fails at {}.\n", disks(judgement.disks, judgement.disks)),
    };
    Ok((judgement, summary))
}

/// Which of the figures in the verdict were worked out, and the flags that would set them.
fn assumptions(args: &Args, options: &CheckOptions, judgement: &Judgement) -> String {
    let inferred = [
        ("template", "--format", options.formats.is_empty()),
        ("disks", "--disks", options.disks.is_none() && args.run.is_none()),
        ("source", "--from", options.source.is_none()),
        ("target", "--to", options.target.is_none()),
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
