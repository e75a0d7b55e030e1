//! Running someone's program once, within limits, and leaving nothing of it behind.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::process::{ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use hanoi_text::bytes;
use process_wrap::std::CommandWrap;

const LOOK_EVERY: Duration = Duration::from_millis(2);
/// How long the pipes may stay open after the program has ended, held by a child that got away.
const DRAIN_TIME: Duration = Duration::from_secs(1);
/// How much of standard error is shown. Java names its error first, and Python last.
const ERROR_LINES_AT_EACH_END: usize = 6;
const LONGEST_ERROR_LINE: usize = 200;

pub(crate) struct Run {
    pub(crate) output: File,
    /// The exit status, or else the limit at which the program was stopped.
    pub(crate) ending: Result<ExitStatus, String>,
    pub(crate) errors: Vec<String>,
}

/// The streams are pipes, since a program that opens `/dev/stdout` would truncate a file. Threads
/// empty them into unnamed temporary files.
pub(crate) fn run(
    words: &[String],
    input: &str,
    time: Duration,
    most_bytes: u64,
    should_stop: &dyn Fn() -> bool,
) -> Result<Run> {
    let scratch = || tempfile::tempfile().context("cannot create a temporary file");
    let (mut output, mut errors) = (scratch()?, scratch()?);
    let files = (output.try_clone()?, errors.try_clone()?);
    let mut command = CommandWrap::with_new(&words[0], |command| {
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
    });
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let mut group = command.spawn().with_context(|| {
        let is_script = std::path::Path::new(&words[0]).is_file();
        let hint = if is_script { " (if it is a script, name its interpreter first)" } else { "" };
        format!("cannot start {:?}{hint}", words[0])
    })?;
    // A program need not read its input.
    group.stdin().take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let copies = [
        copy(group.stdout().take(), files.0, most_bytes),
        copy(group.stderr().take(), files.1, most_bytes),
    ];

    let is_full = || {
        [&output, &errors]
            .iter()
            .any(|file| file.metadata().is_ok_and(|file| file.len() > most_bytes))
    };
    wait_until(time, || {
        !matches!(group.inner_mut().try_wait(), Ok(None)) || is_full() || should_stop()
    });
    let status = group.inner_mut().try_wait();
    // The program may have left its group, or left others in it. Either kill fails if none is there.
    group.start_kill().ok();
    group.inner_mut().kill().ok();
    ensure!(!should_stop(), "interrupted");
    wait_until(DRAIN_TIME, || copies.iter().all(JoinHandle::is_finished));
    for copied in copies.into_iter().filter(JoinHandle::is_finished).flat_map(JoinHandle::join) {
        copied.context("cannot keep the program's output in a temporary file")?;
    }

    let ending = match status? {
        _ if is_full() => {
            Err(format!("the program printed more than the limit of {}", bytes(most_bytes as f64)))
        }
        status => status.ok_or_else(|| format!("the program was still running after {time:?}")),
    };
    output.rewind()?;
    errors.rewind()?;
    Ok(Run { output, ending, errors: excerpt(errors)? })
}

fn copy(
    pipe: Option<impl Read + Send + 'static>,
    mut file: File,
    most_bytes: u64,
) -> JoinHandle<io::Result<u64>> {
    thread::spawn(move || {
        pipe.map_or(Ok(0), |pipe| io::copy(&mut pipe.take(most_bytes + 1), &mut file))
    })
}

fn wait_until(time: Duration, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < time {
        thread::sleep(LOOK_EVERY);
    }
}

/// The first and the last few lines, with a stack's repeated frames shown once.
fn excerpt(errors: File) -> io::Result<Vec<String>> {
    let (mut lines, mut left_out) = (Vec::new(), 0u64);
    for line in BufReader::new(errors).split(b'\n') {
        let line: String = String::from_utf8_lossy(&line?)
            .trim_end()
            .replace('\t', "    ")
            .chars()
            .take(LONGEST_ERROR_LINE)
            .collect();
        if lines.contains(&line) {
            left_out += 1;
        } else if !line.is_empty() {
            lines.push(line);
        }
        if lines.len() > 2 * ERROR_LINES_AT_EACH_END {
            lines.remove(ERROR_LINES_AT_EACH_END);
            left_out += 1;
        }
    }
    lines.extend(
        (left_out > 0).then(|| format!("({} left out)", hanoi_text::count(left_out, "line"))),
    );
    Ok(lines)
}
