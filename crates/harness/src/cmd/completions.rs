use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Command, Status};
use crate::terminal::written;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi completions bash")]
pub(super) struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub(super) fn run(Args { shell }: Args) -> Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "hanoi", &mut script);
    written(std::io::stdout().write_all(&script))?;
    Ok(Status::Fine)
}
