//! Checking many files, several at a time.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use crate::judgement::{Judgement, Verdict};

/// How one file came out.
#[derive(Debug, Serialize)]
pub struct Row {
    /// The file, as it was named.
    pub file: String,
    /// `None` if the file or its output could not be read, which serialises as `unread`.
    #[serde(serialize_with = "verdict_or_unread")]
    pub verdict: Option<Verdict>,
    /// The size that the verdict is about.
    pub disks: Option<u8>,
    /// The move at fault.
    #[serde(rename = "move")]
    pub number: Option<u64>,
    /// What is wrong, and then any notes.
    pub reason: String,
}

fn verdict_or_unread<S: serde::Serializer>(
    verdict: &Option<Verdict>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.serialize_str(verdict.map_or("unread", Into::into))
}

/// A row for each file, in their order. `check` is called for `jobs` of them at a time, and an
/// error from it costs that row alone.
pub fn grade(
    files: &[PathBuf],
    jobs: usize,
    check: impl Fn(&Path) -> Result<Judgement> + Sync,
) -> Result<Vec<Row>> {
    let row = |path: &PathBuf| {
        let file = path.display().to_string();
        match check(path) {
            Ok(Judgement { verdict, disks, fault, notes, .. }) => {
                let number = fault.as_ref().and_then(|fault| fault.number);
                let reasons: Vec<String> =
                    fault.map(|fault| fault.reason).into_iter().chain(notes).collect();
                Row {
                    file,
                    verdict: Some(verdict),
                    disks: Some(disks),
                    number,
                    reason: reasons.join("; "),
                }
            }
            Err(error) => {
                Row { file, verdict: None, disks: None, number: None, reason: format!("{error:#}") }
            }
        }
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    // One file to a task, so that no file waits behind a program that hangs.
    Ok(pool.install(|| files.par_iter().with_max_len(1).map(row).collect()))
}
