use std::io::{self, BufWriter, Write};

use anyhow::Result;
use hanoi_core::{Disks, Event, Move, Sink};
use hanoi_trace::{Subject, Watcher, has_only_moves, write_json, write_table};

use super::status::Status;
use crate::about::BASELINE;
use crate::compiled::Stop;
use crate::solvers::{Catalog, Entry};
use crate::terminal::{note, written};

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
    let solver = subject(catalog.find(&solver)?);
    if has_only_moves(&solver, disks) {
        note(format_args!("{} has no calls or stack to show, only moves.", solver.name));
    }
    let out = &mut BufWriter::new(io::stdout().lock());
    let write = if json { write_json } else { write_table };
    written(write(&solver, disks, out).and_then(|()| out.flush()))?;
    Ok(Status::Fine)
}

/// What the tracer needs to know of a solver.
pub(super) fn subject(entry: &Entry) -> Subject<'_> {
    Subject {
        name: entry.name(),
        parent: entry.about.parent.as_deref(),
        transformation: &entry.about.idea,
        source: entry.source,
        run: Box::new(|disks, watcher| _ = entry.code.watch(disks, &mut Stoppable(watcher))),
    }
}

/// The tracer's sink, with the harness's way of saying stop.
struct Stoppable<'a, 'b>(&'a mut Watcher<'b>);

impl Sink for Stoppable<'_, '_> {
    type Stop = Stop;

    fn accept(&mut self, next: Move) -> Result<(), Stop> {
        self.0.accept(next).map_err(|()| Stop)
    }

    fn observe(&mut self, event: Event) {
        self.0.observe(event);
    }
}
