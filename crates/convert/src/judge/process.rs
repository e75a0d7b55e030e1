//! Runs a compiler until it ends or is given up.

use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

/// Short beside the compiler's start-up.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub(super) struct Finished {
    pub(super) is_success: bool,
    pub(super) out: String,
    pub(super) err: String,
}

/// Ends the program as soon as `may_go_on` fails, with that error.
pub(super) fn run(
    command: &mut Command,
    may_go_on: impl Fn() -> io::Result<()>,
) -> io::Result<Finished> {
    let (out, err) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(out.try_clone()?).stderr(err.try_clone()?);
    let mut child = command.spawn().map_err(|error| {
        io::Error::new(
            error.kind(),
            format!("cannot run {}: {error}", command.get_program().display()),
        )
    })?;
    let status = loop {
        let status = child.try_wait()?;
        if let Err(error) = may_go_on() {
            child.kill()?;
            child.wait()?;
            return Err(error);
        }
        match status {
            Some(status) => break status,
            None => std::thread::sleep(POLL_INTERVAL),
        }
    };
    let text = |mut file: std::fs::File| {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    Ok(Finished { is_success: status.success(), out: text(out)?, err: text(err)? })
}
