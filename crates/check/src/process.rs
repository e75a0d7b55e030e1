//! Running someone's program once, within limits, and leaving nothing of it behind.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use command_group::CommandGroup;

use hanoi_text::bytes;

const LOOK_EVERY: Duration = Duration::from_millis(2);
/// How much of the end of standard error is shown.
const ERROR_BYTES: u64 = 4096;
const ERROR_LINES: usize = 20;

pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) bytes: u64,
}

pub(crate) enum Ending {
    /// It succeeded, and this file holds its standard output.
    Printed(File),
    Failed {
        reason: String,
        errors: String,
    },
}

/// The streams are unnamed temporary files. Unlike pipes they cannot fill up and block the program,
/// or be held open by its children.
pub(crate) fn run(
    words: &[String],
    input: &str,
    limits: &Limits,
    should_stop: &dyn Fn() -> bool,
) -> Result<Ending> {
    let scratch = || tempfile::tempfile().context("cannot create a temporary file");
    let (mut stdin, mut stdout, mut stderr) = (scratch()?, scratch()?, scratch()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;

    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut group = command.group_spawn().with_context(|| {
        let is_script = std::path::Path::new(&words[0]).is_file();
        let hint = if is_script { " (if it is a script, name its interpreter first)" } else { "" };
        format!("cannot start {:?}{hint}", words[0])
    })?;
    let started = Instant::now();
    let mut watch = || loop {
        let status = group.inner().try_wait()?;
        if stdout.metadata()?.len().max(stderr.metadata()?.len()) > limits.bytes {
            let limit = bytes(limits.bytes as f64);
            return Ok(Some(format!("the program printed more than the limit of {limit}")));
        } else if let Some(status) = status {
            return std::io::Result::Ok(crash(status));
        } else if started.elapsed() > limits.time || should_stop() {
            return Ok(Some(format!(
                "the program was still running after {:?} (see --timeout)",
                limits.time
            )));
        }
        std::thread::sleep(LOOK_EVERY);
    };
    let failure = watch();
    // This also ends whatever the program started and did not wait for. It fails if there is none.
    group.kill().ok();
    group.inner().wait().ok();

    Ok(match failure? {
        Some(reason) => Ending::Failed { reason, errors: last_lines(&mut stderr)? },
        None => Ending::Printed(stdout.rewind().map(|()| stdout)?),
    })
}

fn crash(status: ExitStatus) -> Option<String> {
    (!status.success()).then(|| format!("the program failed ({status})"))
}

fn last_lines(file: &mut File) -> Result<String> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(ERROR_BYTES)))?;
    let mut end = Vec::new();
    file.take(ERROR_BYTES).read_to_end(&mut end)?;
    let end = String::from_utf8_lossy(&end);
    let lines: Vec<&str> = end.lines().collect();
    Ok(lines[lines.len().saturating_sub(ERROR_LINES)..].join("\n"))
}
