//! How time and memory grow with each disk, where the figures follow a line closely enough to say.

use hanoi_measure::{Line, undisturbed};

use super::comparison::Comparison;
use crate::figures::Memory;
use crate::run::Run;

/// No figure may be further from its line than this share of their range. A vector that doubles
/// is; a recursion that is inlined into itself, and so grows on every other disk, is not.
const WORST_MISS: f64 = 0.1;
/// With fewer disks a solver may never reach its loop or its recursive call.
const FEWEST_DISKS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slope {
    PerDisk(f64),
    /// The figures are not on a line.
    Uneven,
    TooFewSizes,
    Unmeasured,
}

impl Slope {
    pub(crate) fn per_disk(self) -> Option<f64> {
        match self {
            Self::PerDisk(slope) => Some(slope),
            _ => None,
        }
    }
}

/// What each further disk multiplies a solver's time by, over the comparison's sizes.
pub(crate) fn time_factor(comparison: Comparison<'_>, solver: &str) -> Slope {
    match fit(comparison.sizes, |disks| Some(undisturbed(&comparison.times(solver, disks)).ln())) {
        Slope::PerDisk(logarithm) => Slope::PerDisk(logarithm.exp()),
        no_slope => no_slope,
    }
}

/// What each further disk adds to one of a solver's memory figures, over all of the run's sizes.
pub(crate) fn memory_slope(run: &Run, solver: &str, figure: fn(Memory) -> Option<u64>) -> Slope {
    fit(run.sizes(), |disks| figure(run.memory(solver, disks)).map(|bytes| bytes as f64))
}

fn fit(sizes: &[u8], figure: impl Fn(u8) -> Option<f64>) -> Slope {
    let sizes = sizes.iter().copied().filter(|&disks| disks >= FEWEST_DISKS);
    let points: Option<Vec<_>> =
        sizes.map(|disks| Some((f64::from(disks), figure(disks)?))).collect();
    match points.map(|points| Line::through(&points)) {
        None => Slope::Unmeasured,
        Some(None) => Slope::TooFewSizes,
        Some(Some(line)) if line.worst_miss > WORST_MISS => Slope::Uneven,
        Some(Some(line)) => Slope::PerDisk(line.slope),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::made_up::classics;
    use crate::run::moves;

    #[test]
    fn recovers_planted_growth_and_gives_a_curve_no_slope() {
        let tripling = classics(|_, disks, _| 3f64.powi(disks.into()) / moves(disks) as f64);
        let factor = time_factor(Comparison::headlines(&tripling)[0], "counting");
        assert!((factor.per_disk().unwrap() - 3.0).abs() < 1e-9);
        assert_eq!(
            memory_slope(&tripling, "counting", |memory| memory.stack_bytes),
            Slope::PerDisk(48.0)
        );
        assert_eq!(
            memory_slope(&tripling, "counting", |memory| memory.heap_bytes),
            Slope::PerDisk(0.0)
        );
        assert_eq!(
            memory_slope(&tripling, "record-stack", |memory| memory.heap_bytes),
            Slope::Uneven
        );
    }

    #[test]
    fn the_smallest_towers_have_no_growth() {
        assert_eq!(fit(&[0, 1, 2, 3], |disks| Some(disks.into())), Slope::TooFewSizes);
    }
}
