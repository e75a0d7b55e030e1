use std::num::NonZeroUsize;

use anyhow::Result;

use super::Status;
use super::args::{DiskRange, disk_range, limit_disks};
use crate::solvers::Catalog;
use crate::terminal::show;
use crate::verify::verdicts;

const MOST_DISKS: u8 = 34;

/// Check the solvers move for move, and against the rules
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hanoi verify --disks 0-12
  hanoi verify --solver six-functions-typo")]
pub(super) struct Args {
    /// The numbers of disks: one, or an inclusive range, up to 34
    #[arg(long, value_name = "N[-M]", default_value = "0-20", value_parser = disk_range, allow_hyphen_values = true)]
    disks: DiskRange,
    /// The solvers to run, separated by commas [default: all]
    #[arg(long, value_delimiter = ',')]
    solver: Vec<String>,
    /// How many threads to use, up to 256 [default: one for each core]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=256), allow_negative_numbers = true)]
    jobs: Option<u16>,
}

pub(super) fn run(args: Args, catalog: &Catalog) -> Result<Status> {
    let solvers = catalog.select(&args.solver)?;
    limit_disks(*args.disks.end(), MOST_DISKS, "verify")?;
    let verdicts =
        verdicts(&solvers, args.disks, args.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())));
    verdicts.iter().try_for_each(show)?;
    Ok(Status::fine_if(verdicts.iter().all(|verdict| verdict.is_right())))
}
