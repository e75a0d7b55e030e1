use std::path::PathBuf;

use anyhow::Result;

use super::Status;
use crate::report::describe_diff;
use crate::run::load;
use crate::terminal::show;
use hanoi_text::listed;

/// Compare two saved runs
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  hanoi diff reports/reference reports/latest"
)]
pub(super) struct Args {
    /// The folder of the earlier run
    old: PathBuf,
    /// The folder of the later run
    new: PathBuf,
    /// Exit 1 if a solver is slower by more than this, and by more than the noise
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_above: Option<f64>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number =
        text.trim_end_matches('%').parse().ok().filter(|n: &f64| n.is_finite() && *n >= 0.0);
    number.ok_or("the percentage must be a number, 0 or more")
}

pub(super) fn run(args: Args) -> Result<Status> {
    let diff = describe_diff(&load(&args.old)?, &load(&args.new)?, args.fail_above)?;
    show(&diff.text)?;
    match (args.fail_above, diff.regressions.as_slice()) {
        (None, _) => {}
        (Some(limit), []) => show(format_args!("\nNo regression above {limit}%."))?,
        (Some(limit), found) => {
            show(format_args!("\nRegressed by more than {limit}%: {}", listed(found)))?
        }
    }
    Ok(Status::fine_if(diff.regressions.is_empty()))
}
