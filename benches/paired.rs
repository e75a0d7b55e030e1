//! Two contestants that take turns inside one criterion benchmark.
//!
//! Criterion times one benchmark after another, which is too noisy for a difference of a few
//! percent. So it is given the first one's time, and their undisturbed ratio is printed underneath.

use std::time::Duration;

use criterion::BenchmarkGroup;
use criterion::measurement::WallTime;
use hanoi_measure::{FEWEST_VALUES, Interval, Pair, undisturbed_ratio};

/// Each contestant does its work once, and returns how long that took.
pub(crate) fn bench(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    mut own: impl FnMut() -> Duration,
    (rival, mut other): (&str, impl FnMut() -> Duration),
) {
    let mut times = Pair { own: Vec::new(), other: Vec::new() };
    let mut round = || {
        let elapsed = own();
        times.own.push(elapsed.as_secs_f64());
        times.other.push(other().as_secs_f64());
        elapsed
    };
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|iterations| (0..iterations).map(|_| round()).sum());
    });
    // One round is a test run, and none is a benchmark that was filtered out.
    let rounds = times.own.len();
    if rounds >= FEWEST_VALUES {
        let Interval { low, median, high } = undisturbed_ratio(&[times], 1);
        println!(
            "{name}: {median:.3}x the time of {rival} ({low:.3} to {high:.3}, from {rounds} rounds)\n"
        );
    }
}
