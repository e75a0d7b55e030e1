//! How time and memory grow with the size, where the figures follow a line closely enough to say.

use hanoi_measure::{Line, undisturbed};

use super::comparison::Comparison;
use crate::figures::Memory;
use crate::run::Run;
use crate::sizes::Size;

/// No figure may be further from its line than this share of their range. A vector that doubles
/// is; a recursion that is inlined into itself, and so grows on every other disk, is not.
const WORST_MISS: f64 = 0.1;
/// With fewer disks a solver may never reach its loop or its recursive call.
const SMALLEST_SIZE: Size = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slope {
    PerSize(f64),
    /// The figures are not on a line.
    Uneven,
    TooFewSizes,
    Unmeasured,
}

impl Slope {
    pub(crate) fn per_size(self) -> Option<f64> {
        match self {
            Self::PerSize(slope) => Some(slope),
            _ => None,
        }
    }
}

/// What each further disk or unit of size multiplies a solver's time by. For Hanoi that is over the
/// comparison's sizes. A function's comparison has only one, so all of the run's are taken.
pub(crate) fn time_factor(comparison: Comparison<'_>, solver: &str) -> Slope {
    let sizes = comparison.run.problem().either(comparison.sizes, comparison.run.sizes());
    match fit(sizes, |size| Some(undisturbed(&comparison.times(solver, size)).ln())) {
        Slope::PerSize(logarithm) => Slope::PerSize(logarithm.exp()),
        no_slope => no_slope,
    }
}

/// The power of the size that a function's time follows.
pub(crate) fn time_power(comparison: Comparison<'_>, solver: &str) -> Slope {
    let time = |size| Some(undisturbed(&comparison.times(solver, size)).ln());
    fit_against(comparison.run.sizes(), f64::ln, time)
}

/// What each further disk or unit of size adds to one of a solver's memory figures, over all of the run's sizes.
pub(crate) fn memory_slope(run: &Run, solver: &str, figure: fn(Memory) -> Option<u64>) -> Slope {
    fit(run.sizes(), |size| figure(run.memory(solver, size)).map(|bytes| bytes as f64))
}

fn fit(sizes: &[Size], figure: impl Fn(Size) -> Option<f64>) -> Slope {
    fit_against(sizes, |size| size, figure)
}

fn fit_against(
    sizes: &[Size],
    scale: fn(f64) -> f64,
    figure: impl Fn(Size) -> Option<f64>,
) -> Slope {
    let sizes = sizes.iter().copied().filter(|&size| size >= SMALLEST_SIZE);
    let points: Option<Vec<_>> =
        sizes.map(|size| Some((scale(size as f64), figure(size)?))).collect();
    match points.map(|points| Line::through(&points)) {
        None => Slope::Unmeasured,
        Some(None) => Slope::TooFewSizes,
        Some(Some(line)) if line.worst_miss > WORST_MISS => Slope::Uneven,
        Some(Some(line)) => Slope::PerSize(line.slope),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::made_up::classics;

    #[test]
    fn recovers_planted_growth_and_gives_a_curve_no_slope() {
        let tripling = classics(|_, size, _| 3f64.powi(size as i32) / f64::from((1 << size) - 1));
        let factor = time_factor(Comparison::headlines(&tripling)[0], "counting");
        assert!((factor.per_size().unwrap() - 3.0).abs() < 1e-9);
        assert_eq!(
            memory_slope(&tripling, "counting", |memory| memory.stack_bytes),
            Slope::PerSize(48.0)
        );
        assert_eq!(
            memory_slope(&tripling, "counting", |memory| memory.heap_bytes),
            Slope::PerSize(0.0)
        );
        assert_eq!(
            memory_slope(&tripling, "record-stack", |memory| memory.heap_bytes),
            Slope::Uneven
        );
    }

    #[test]
    fn the_smallest_towers_have_no_growth() {
        assert_eq!(fit(&[0, 1, 2, 3], |size| Some(size as f64)), Slope::TooFewSizes);
    }
}
