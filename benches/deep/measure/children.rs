//! Starting copies of this program, each with a `Task`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::figures::way_of;
use crate::ways::{Recursion, Way};

fn task(name: &str, recursion: Recursion) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(name).arg(recursion.to_string());
    Ok(command)
}

/// A process that repeats calls on request, until it is dropped.
pub(super) struct Repeater {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Repeater {
    pub(super) fn start(recursion: Recursion, depths: &[u64]) -> Result<Self> {
        let mut command = task("repeat", recursion)?;
        command.args(depths.iter().map(u64::to_string));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Self { process, answers })
    }

    pub(super) fn time(
        &mut self,
        entrant: usize,
        depth_index: usize,
        calls: u64,
    ) -> Result<Duration> {
        let requests = self.process.stdin.as_mut().expect("it is piped");
        requests.write_all(format!("{entrant} {depth_index} {calls}\n").as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        let elapsed = answer.trim().parse().ok().map(Duration::from_nanos);
        elapsed.with_context(|| format!("{} ended its process", way_of(entrant)))
    }
}

impl Drop for Repeater {
    fn drop(&mut self) {
        // Either fails only if it has ended already.
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// The time of one call in a fresh process, and the resident bytes that it added.
pub(super) fn first_call(
    recursion: Recursion,
    way: Way,
    depth: u64,
) -> Result<(Duration, Option<u64>)> {
    let mut command = task("first-call", recursion)?;
    let output =
        command.args([way.to_string(), depth.to_string()]).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "{way} ended its process with {}", output.status);
    let answer = String::from_utf8_lossy(&output.stdout);
    let mut figures = answer.split_whitespace().map(str::parse);
    let nanoseconds = figures.next().context("a first call gave no time")??;
    Ok((Duration::from_nanos(nanoseconds), figures.next().transpose()?))
}

/// Whether the plain recursion overflows a stack of so many bytes. Any other death is an error.
pub(super) fn overflows(recursion: Recursion, depth: u64, stack: usize) -> Result<bool> {
    let output =
        task("descend", recursion)?.args([depth.to_string(), stack.to_string()]).output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let overflowed = complaint.contains("has overflowed its stack");
    ensure!(overflowed || output.status.success(), "{}: {}", output.status, complaint.trim());
    Ok(overflowed)
}
