//! Are the hooks free? Each classic solver takes turns with a bare version of its algorithm.
//!
//! Criterion times one benchmark after another, which is too noisy for a difference of a few
//! percent. So it is given the solver's time, and the paired ratio is printed underneath.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use hanoi_core::Disks;
use hanoi_harness::{Entry, Workload};

use crate::bare;

pub(crate) fn against_bare(criterion: &mut Criterion, solvers: &[Entry], disks: Disks) {
    let mut group = criterion.benchmark_group("hooks");
    group
        .throughput(Throughput::Elements(disks.moves()))
        .sampling_mode(criterion::SamplingMode::Flat);
    for (name, bare) in bare::SOLVERS {
        let solver =
            solvers.iter().find(|solver| solver.name() == name).expect("it is in the list");
        let mut ratios = Vec::new();
        let mut pair = || {
            let hooked = crate::time(Workload::Visit, solver, disks, 1);
            let start = Instant::now();
            assert_eq!(black_box(bare)(black_box(disks.get())), disks.moves());
            ratios.push(hooked.div_duration_f64(start.elapsed()));
            hooked
        };
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|iterations| (0..iterations).map(|_| pair()).sum::<Duration>());
        });
        // One pair is a test run, and none is a benchmark that was filtered out.
        if ratios.len() > 1 {
            ratios.sort_by(f64::total_cmp);
            let (median, pairs) = (ratios[ratios.len() / 2], ratios.len());
            println!("hooks/{name}: {median:.3}x the bare version (median of {pairs} pairs)\n");
        }
    }
    group.finish();
}
