//! Checks one file with `rustc`, and reads what it says.

use std::fs::{self, File};
use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::edition::Edition;
use crate::text::Range;
use crate::tidy::UNAVOIDABLE;

pub(crate) struct Diagnostic {
    pub(crate) is_error: bool,
    /// Such as `E0382` or `unused_mut`.
    pub(crate) code: String,
    pub(crate) message: String,
    pub(crate) at: Option<Range>,
}

/// A constant may loop for ever, and the compiler evaluates it. A file that does end needs seconds.
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// Short beside the compiler's start-up.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Fails only if the compiler cannot be run, or does not finish.
pub(crate) fn compile(source: &str, edition: Edition) -> io::Result<Vec<Diagnostic>> {
    compile_within(source, edition, TIME_LIMIT)
}

fn compile_within(source: &str, edition: Edition, limit: Duration) -> io::Result<Vec<Diagnostic>> {
    let folder = tempfile::tempdir()?;
    let log = folder.path().join("diagnostics.json");
    fs::write(folder.path().join(FILE), source)?;
    let rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["--crate-type=lib", "--emit=metadata"])
        .args(["--error-format=json", "--json=diagnostic-short"])
        // A file that denies warnings is still judged by its errors, and long types are not cut.
        .args(["--cap-lints=warn", "--diagnostic-width=100000"])
        .args(["--allow=unused", "--warn=unused_mut"])
        .args(UNAVOIDABLE.map(|lint| format!("--warn={lint}")))
        .args(["--edition", &edition.to_string(), FILE])
        .current_dir(folder.path())
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(&log)?)
        .spawn()?;
    let status = wait(rustc, limit)?;
    let lines = fs::read_to_string(log)?;
    let found: Vec<Diagnostic> =
        lines.lines().filter_map(|line| diagnostic(&serde_json::from_str(line).ok()?)).collect();
    if !status.success() && !found.iter().any(|diagnostic| diagnostic.is_error) {
        return Err(io::Error::other(lines.lines().next().unwrap_or("it failed").to_owned()));
    }
    Ok(found)
}

fn wait(mut rustc: Child, limit: Duration) -> io::Result<ExitStatus> {
    let start = Instant::now();
    while start.elapsed() < limit {
        if let Some(status) = rustc.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    rustc.kill()?;
    rustc.wait()?;
    let message = format!("rustc did not finish in {} seconds", limit.as_secs());
    Err(io::Error::new(io::ErrorKind::TimedOut, message))
}

const FILE: &str = "input.rs";

fn diagnostic(json: &Value) -> Option<Diagnostic> {
    let mut span = json["spans"].as_array()?.iter().find(|span| span["is_primary"] == true);
    while let Some(call) =
        span.filter(|span| span["file_name"] != FILE).map(|span| &span["expansion"]["span"])
    {
        span = Some(call).filter(|call| call.is_object());
    }
    let offset = |name: &str| usize::try_from(span?[name].as_u64()?).ok();
    let message =
        json["message"].as_str().filter(|message| !message.starts_with("aborting due to"))?;
    Some(Diagnostic {
        is_error: json["level"].as_str()?.starts_with("error"),
        code: json["code"]["code"].as_str().unwrap_or("").to_owned(),
        message: message.to_owned(),
        at: offset("byte_start").zip(offset("byte_end")).map(|(start, end)| Range::new(start, end)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_constant_that_never_ends_is_given_up() {
        let endless = "pub const N: u8 = loop {};";
        let error = compile_within(endless, Edition::E2021, Duration::from_millis(500)).err();
        assert_eq!(error.map(|error| error.kind()), Some(io::ErrorKind::TimedOut));
    }
}
