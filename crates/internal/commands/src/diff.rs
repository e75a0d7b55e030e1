use std::path::PathBuf;

use anyhow::Result;
use hanoi_experiment::diff::{Part, diff, parts};
use hanoi_experiment::run::load;

use crate::status::Status;
use crate::terminal::{columns, show, show_json};

/// Say which solvers have changed between two saved runs
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  hanoi diff reports/reference reports/latest"
)]
pub struct Args {
    /// The folder of the earlier run
    old: PathBuf,
    /// The folder of the later run
    new: PathBuf,
    /// Exit 1 if a solver is slower by more than this, and by more than the noise
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_above: Option<f64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number =
        text.trim_end_matches('%').parse().ok().filter(|n: &f64| n.is_finite() && *n >= 0.0);
    number.ok_or("the percentage must be a number, 0 or more")
}

pub fn run(args: Args) -> Result<Status> {
    let (old, new) = (load(&args.old)?, load(&args.new)?);
    let diff = diff(&old, &new, args.fail_above)?;
    if args.json {
        show_json(&diff.problem.json(&diff))?;
    } else {
        let lines = parts(&diff).into_iter().map(|part| match part {
            Part::Line(line) => line,
            Part::Table(table) => columns(&table),
            Part::Gap => String::new(),
        });
        show(lines.collect::<Vec<_>>().join("\n"))?;
    }
    Ok(Status::fine_if(!diff.fails()))
}
