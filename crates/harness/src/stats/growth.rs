//! How time and memory grow with each disk, fitted to the data.

use super::median;
use crate::measure::Workload;
use crate::run::Run;

/// Each figure is `None` if there is only one size, or nothing was measured.
pub(crate) struct Growth {
    pub(crate) time_factor: Option<f64>,
    pub(crate) stack_bytes: Option<f64>,
    pub(crate) heap_bytes: Option<f64>,
}

impl Growth {
    pub(crate) fn of(run: &Run, solver: &str, workload: Workload) -> Self {
        let log_time = |n| Some(median(run.times(solver, workload, n)).ln());
        Self {
            time_factor: slope(Self::time_sizes(run), log_time).map(f64::exp),
            stack_bytes: slope(run.sizes(), |n| Some(run.memory(solver, n).stack_bytes as f64)),
            heap_bytes: slope(run.sizes(), |n| Some(run.memory(solver, n).heap_bytes? as f64)),
        }
    }

    /// Time is fitted to the larger half of the sizes, since set-up costs flatten the smaller.
    pub(crate) fn time_sizes(run: &Run) -> &[u8] {
        let count = run.sizes().len();
        &run.sizes()[(count / 2).min(count.saturating_sub(2))..]
    }
}

/// The slope of the least-squares line.
fn slope(sizes: &[u8], figure: impl Fn(u8) -> Option<f64>) -> Option<f64> {
    let mean = sizes.iter().map(|&n| f64::from(n)).sum::<f64>() / sizes.len() as f64;
    let (mut covariance, mut variance) = (0.0, 0.0);
    for &disks in sizes {
        let offset = f64::from(disks) - mean;
        // Measuring from the first figure makes a flat series come out as exactly zero.
        covariance += offset * (figure(disks)? - figure(sizes[0])?);
        variance += offset * offset;
    }
    (variance > 0.0).then(|| covariance / variance + 0.0)
}

#[cfg(test)]
mod tests {
    use super::super::made_up::run;
    use super::*;
    use crate::run::moves;

    #[test]
    fn recovers_planted_growth() {
        let tripling = run(|_, disks, _| 3f64.powi(disks.into()) / moves(disks) as f64);
        let growth = Growth::of(&tripling, "counting", Workload::Visit);
        assert!((growth.time_factor.unwrap() - 3.0).abs() < 1e-9);
        assert_eq!((growth.stack_bytes, growth.heap_bytes), (Some(48.0), Some(0.0)));
    }

    #[test]
    fn one_size_has_no_slope() {
        assert_eq!(slope(&[5], |_| Some(1.0)), None);
    }
}
