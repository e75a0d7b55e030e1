use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;
use hanoi_commands::status::Status;
use hanoi_commands::terminal::written;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi completions bash")]
pub(super) struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub(super) fn run(Args { shell }: Args, mut command: clap::Command) -> Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "hanoi", &mut script);
    written(std::io::stdout().write_all(&script))?;
    Ok(Status::Fine)
}
