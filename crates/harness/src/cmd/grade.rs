use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hanoi_check::{CheckOptions, Program, Row, Verdict, grade};
use hanoi_commands::status::Status;
use hanoi_commands::terminal::{note, progress, show, show_json};
use hanoi_experiment::files::replace;
use hanoi_experiment::interrupt::Deferred;
use hanoi_text::{count, printable};
use hanoi_transcript::to_spreadsheet_cell;

use super::judging::{JudgingFlags, check_file};

/// Check a class of programs or transcripts, and give one row for each
// In help, clap turns a plain `{n}` into a line break, so here it holds an empty style code.
#[derive(clap::Args)]
#[command(after_help = "\
The columns are file, verdict, disks, move, reason, source and target. The verdicts are those of \
check, and unread where check would exit 2. For programs, write: \
hanoi grade *.py --run 'python3 {file}'

Examples:
  hanoi solve 4 | hanoi grade - --disks 4 --out grades.csv")]
pub(super) struct Args {
    /// The transcripts (- for standard input), or with --run the programs
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(long, value_name = "COMMAND")]
    #[arg(
        help = "Run this, without a shell, with each file in place of {file}. The number of disks \
                  replaces {\x1b[mn}, or else goes to its standard input"
    )]
    run: Option<String>,
    #[command(flatten)]
    flags: JudgingFlags,
    /// How many files to check at a time [default: the number of processors]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the CSV to this file [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the rows as a JSON array
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let options = args.flags.check_options(args.run.is_some())?;
    if let Some(out) = args.out.as_ref().and_then(|out| fs::canonicalize(out).ok()) {
        let is_out = |file: &PathBuf| fs::canonicalize(file).is_ok_and(|file| file == out);
        ensure!(!args.files.iter().any(is_out), "--out names one of the files to grade");
    }
    let rows = grade_all(&args, &options)?;
    let table = csv(&rows)?;
    let saved = args.out.as_ref().map(|out| replace(out, table.as_bytes()));
    // Grades that could not be saved are shown, so that the class need not be run again.
    if args.json {
        show_json(&rows)?;
    } else if !matches!(saved, Some(Ok(()))) {
        show(&table)?;
    }
    saved.transpose()?;
    let passing = [Verdict::Optimal, Verdict::Longer].into_iter().filter(|&it| options.passes(it));
    let passing: Vec<String> = passing.map(|verdict| verdict.to_string()).collect();
    let passed = rows.iter().filter(|row| passing.contains(&row.verdict)).count();
    note(format_args!("{passed} of {} passed.", count(rows.len() as u64, "file")));
    Ok(Status::fine_if(passed == rows.len()))
}

fn grade_all(args: &Args, options: &CheckOptions) -> Result<Vec<Row>> {
    let program = args.run.as_deref().map(Program::new).transpose()?;
    let names_file = args.run.as_ref().is_none_or(|command| command.contains("{file}"));
    ensure!(names_file, "the --run command needs {{file}}, as in --run 'python3 {{file}}'");
    // In groups of their own the programs do not hear Ctrl-C, so we have to live long enough to kill them.
    let interruptions = program.is_some().then(Deferred::start);
    let should_stop = || interruptions.as_ref().is_some_and(Deferred::is_pending);
    let run_options = args.flags.run_options(&should_stop)?;
    let check_program = |program: &Program, path: &Path| {
        ensure!(!should_stop(), "interrupted");
        fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
        program
            .with_file(path.to_str().context("the file's name is not UTF-8")?)
            .check(&run_options, options)
    };

    let bar = progress(args.files.len() as u64);
    let jobs = args.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let rows = grade(&args.files, jobs.min(args.files.len()), |path| {
        bar.set_message(printable(&path.display().to_string()));
        let outcome = match &program {
            Some(program) => check_program(program, path).map(|(judgement, _)| judgement),
            None => check_file(path, options),
        };
        bar.inc(1);
        outcome
    });
    bar.finish_and_clear();
    rows
}

/// Names and reasons come from other people, so they are kept from running as formulas.
fn csv(rows: &[Row]) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let text = |cell: &str| to_spreadsheet_cell(&printable(cell));
    for row in rows {
        writer.serialize(Row {
            file: text(&row.file),
            reason: text(&row.reason),
            source: row.source.as_deref().map(text),
            target: row.target.as_deref().map(text),
            ..row.clone()
        })?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
