//! Checks one file with `rustc`, and reads what it says.

use std::io;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::edition::Edition;
use crate::text::Range;

pub(crate) struct Diagnostic {
    pub(crate) is_error: bool,
    /// Such as `E0382` or `unused_mut`.
    pub(crate) code: String,
    pub(crate) message: String,
    pub(crate) at: Option<Range>,
}

/// Fails only if the compiler cannot be run.
pub(crate) fn compile(source: &str, edition: Edition) -> io::Result<Vec<Diagnostic>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join(FILE), source)?;
    let output = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args([
            "--crate-type=lib",
            "--emit=metadata",
            "--error-format=json",
            "--json=diagnostic-short",
        ])
        // A file that denies warnings is still judged by its errors, and long types are not cut.
        .args(["--cap-lints=warn", "--allow=dead_code", "--diagnostic-width=100000"])
        .args(["--edition", &edition.to_string(), FILE])
        .current_dir(folder.path())
        .stdin(Stdio::null())
        .output()?;
    let lines = String::from_utf8_lossy(&output.stderr);
    let found: Vec<Diagnostic> =
        lines.lines().filter_map(|line| diagnostic(&serde_json::from_str(line).ok()?)).collect();
    if !output.status.success() && !found.iter().any(|diagnostic| diagnostic.is_error) {
        return Err(io::Error::other(lines.lines().next().unwrap_or("it failed").to_owned()));
    }
    Ok(found)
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
