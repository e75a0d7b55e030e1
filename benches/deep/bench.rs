//! Each deep recursion, each way, under criterion.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};

use super::ways::{Input, Job, Recursion, Way, verify};

/// Deep enough to overflow an ordinary thread, and quick enough for criterion's ten samples.
const DEPTH: u64 = 100_000;
/// There are many of these, and most differ by far more than a longer run would settle.
const MEASUREMENT_TIME: Duration = Duration::from_millis(400);

pub(crate) fn every_way(criterion: &mut Criterion) {
    for recursion in Recursion::ALL {
        // Nothing is built for a benchmark that is filtered out.
        let input = LazyCell::new(|| {
            let input = Input::new(recursion, DEPTH);
            verify(&input).expect("the ways agree");
            input
        });
        let mut group = criterion.benchmark_group(format!("deep/{recursion}"));
        group.throughput(Throughput::Elements(DEPTH));
        group.sampling_mode(SamplingMode::Flat).measurement_time(MEASUREMENT_TIME);
        for way in Way::ALL {
            group.bench_function(way.to_string(), |bencher| {
                let mut job = Job::new(&input, way);
                bencher.iter_custom(|iterations| {
                    let repeated_calls = || {
                        // A new thread's first call pays for its pages.
                        job.run();
                        job.time(iterations)
                    };
                    way.on_its_thread(repeated_calls).expect("a thread can be started")
                });
            });
        }
        group.finish();
    }
}
