use std::io::{self, BufWriter, Write};

use anyhow::Result;
use hanoi_core::Disks;

use super::Status;
use crate::solvers::{BASELINE, Catalog};
use crate::terminal::{note, written};
use crate::trace::{Layout, trace, write_json};

/// Print each step that a solver takes for N disks, with its stack
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  hanoi trace 3 --solver record-stack
  hanoi trace 2 --solver closed-form --json"
)]
pub(super) struct Args {
    /// The number of disks, from 0 to 64
    #[arg(value_name = "N")]
    disks: Disks,
    /// The solver to run
    #[arg(long, default_value = BASELINE)]
    solver: String,
    /// Print JSON, one line for each step
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { disks, solver, json }: Args, catalog: &Catalog) -> Result<Status> {
    let solver = catalog.find(&solver)?;
    let layout = Layout::of(solver, disks);
    if layout.only_moves {
        note(format_args!("{} has no calls or stack to show, only moves.", solver.name()));
    }
    let out = &mut BufWriter::new(io::stdout().lock());
    let mut write = || {
        if json {
            trace(solver, disks, |step| write_json(step, out))?;
        } else {
            layout.write_head(out)?;
            trace(solver, disks, |step| layout.write_step(step, out))?;
        }
        out.flush()
    };
    written(write())?;
    Ok(Status::Fine)
}
