//! Values that several commands take, read the same way by each.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hanoi_core::Disks;

use hanoi_experiment::sizes::Size;
use hanoi_text::{count, span};

pub type DiskRange = RangeInclusive<Disks>;

/// One number, or an inclusive range such as `1-20`.
pub fn disk_range(text: &str) -> Result<DiskRange> {
    let ends = text.split_once('-').filter(|(first, _)| !first.is_empty());
    let (first, last) = ends.unwrap_or((text, text));
    let (first, last): (Disks, Disks) = (first.trim().parse()?, last.trim().parse()?);
    ensure!(first <= last, "the range is reversed; write {last}-{first}");
    Ok(first..=last)
}

/// The sizes of a function, in ascending order.
#[derive(Clone)]
pub struct SizeList(pub Vec<Size>);

/// Numbers and inclusive ranges, with commas between them.
pub fn size_list(text: &str) -> Result<SizeList> {
    /// More would not fit in a report's time, or on its charts.
    const MOST_SIZES: usize = 200;
    let size = |text: &str| {
        let (text, advice) = (text.trim(), "write a range such as 1-10, or a list such as 10,1000");
        ensure!(
            text == "0" || !text.starts_with('0'),
            "commas separate sizes, so write 1000 and not 1,000"
        );
        let size = text.replace('_', "").parse::<Size>().ok();
        size.with_context(|| format!("{text:?} is not a whole number, 0 or more; {advice}"))
    };
    let mut sizes = Vec::new();
    for part in text.split(',') {
        let ends = part.split_once('-').filter(|(first, _)| !first.is_empty());
        let (first, last) = ends.unwrap_or((part, part));
        let (first, last) = (size(first)?, size(last)?);
        ensure!(first <= last, "the range is reversed; write {last}-{first}");
        sizes.extend((first..=last).take(MOST_SIZES + 1));
    }
    sizes.sort();
    sizes.dedup();
    ensure!(
        sizes.len() <= MOST_SIZES,
        "the limit is {MOST_SIZES} sizes; list some, as in 10,1000,100000"
    );
    Ok(SizeList(sizes))
}

impl fmt::Display for SizeList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges = self.0.chunk_by(|size, next| size + 1 == *next);
        let ranges: Vec<String> = ranges.map(|it| span(it[0], it[it.len() - 1])).collect();
        f.write_str(&ranges.join(","))
    }
}

/// A number of moves.
pub fn moves(text: &str) -> Result<u64, String> {
    text.parse()
        .map_err(|_| format!("the number of moves must be a whole number from 0 to {}", u64::MAX))
}

/// A time limit.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 86_400.0);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("the time must be a number of seconds above 0, and at most 86400")
}

/// Refuses work that would take hours or days.
pub fn limit_disks(disks: Disks, most: u8, work: &str) -> Result<()> {
    ensure!(
        disks.get() <= most,
        "{work} is limited to {most} disks, because each further disk doubles its time; {disks} disks take {}",
        count(disks.moves(), "move")
    );
    Ok(())
}

pub fn past_the_end(what: &str, number: u64, disks: Disks) -> String {
    let (disks, moves) = (count(disks.get(), "disk"), count(disks.moves(), "move"));
    format!("{what} {number} is past the end: the solution for {disks} has {moves}")
}
