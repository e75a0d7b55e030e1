//! Judging what someone else's program printed.
//!
//! This crate serves the `hanoi` command. None of its items is promised to stay as it is.
#![allow(missing_docs)]

mod game;
mod judge;
mod judgement;
mod process;
mod program;
mod record;
mod restarts;
#[cfg(test)]
mod tests;

use std::io::Read;

use anyhow::{Result, ensure};
use hanoi_core::Disks;
use hanoi_transcript::{Format, ReadError, Reader, Reading};

pub use judgement::{Judgement, Verdict};
pub use program::Program;

/// What the user has said about the moves. Whatever is missing is worked out from them.
#[derive(Clone, Default)]
pub struct Given {
    pub formats: Vec<Format>,
    pub disks: Option<Disks>,
    pub source: Option<String>,
    pub target: Option<String>,
}

/// Judges one transcript. An error means that no verdict can be trusted.
pub fn check(input: impl Read, given: &Given) -> Result<Judgement> {
    let reader = Reader::new(input)?;
    ensure!(
        !reader.is_blank() || given.disks.is_some(),
        "the input is empty, so there are no moves to judge"
    );
    let reading = given.reading(&reader)?;
    judge::judge(reader, &reading, given)
}

impl Given {
    fn reading(&self, reader: &Reader<impl Read>) -> Result<Reading, ReadError> {
        if self.formats.is_empty() && !reader.is_blank() {
            reader.infer()
        } else {
            reader.learn(&self.formats)
        }
    }
}
