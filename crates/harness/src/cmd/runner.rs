use std::io;

use anyhow::Result;
use hanoi_commands::status::Status;
use hanoi_commands::terminal::written;

use crate::runner::serve;
use crate::solvers::Catalog;

/// Answer another hanoi's requests on standard input, as `report` has its runners do
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  hanoi report --quick --disks 1-8 --runner 'one=hanoi runner' --runner 'two=hanoi runner'")]
pub(super) struct Args {}

pub(super) fn run(catalog: &Catalog) -> Result<Status> {
    // A harness that is killed outright cannot clean up, and a long game would run on for minutes.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_pdeathsig(nix::sys::signal::Signal::SIGKILL).ok();
    // Standard output is not locked, since a solver may print from any thread.
    written(serve(catalog, io::stdin().lock(), io::stdout()))?;
    Ok(Status::Fine)
}
