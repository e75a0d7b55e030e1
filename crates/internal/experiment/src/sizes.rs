//! The sizes of a problem.

use std::ops::RangeInclusive;

use anyhow::Result;
use hanoi_core::Disks;

/// A number of disks, or what stands for `{n}` in a call of the user's.
pub type Size = u64;

/// Up to here, a compiled solver's sample is a fraction of a millisecond. One that lasts several
/// is never undisturbed on a busy machine. The limit is fixed, and not measured, so that two runs
/// speak of the same sizes.
pub const SHORT_DISKS: Size = 16;

/// Each number of disks in the range.
pub fn sizes(disks: &RangeInclusive<Disks>) -> Vec<Size> {
    (disks.start().get().into()..=disks.end().get().into()).collect()
}

/// A size of Hanoi's.
pub fn as_disks(size: Size) -> Result<Disks> {
    Ok(size.to_string().parse()?)
}
