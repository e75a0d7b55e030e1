//! Runs with made-up timings, whose right answers are known.

use crate::measure::Workload;
use crate::run::*;
use crate::solvers::CONTROL;

/// Nanoseconds per move.
pub(crate) fn steady(solver: &str) -> f64 {
    match solver {
        "six-functions" => 1.0,
        "counting" => 3.0,
        "snapshot-stack" => 4.0,
        "record-stack" => 5.0,
        _ => 2.0,
    }
}

/// The same values in (0, 1) every time.
pub(crate) fn uniform() -> impl FnMut() -> f64 {
    let mut state = 1883u64;
    move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 32) as f64 + 0.5) / 2f64.powi(32)
    }
}

/// The classic solvers at 1 to 8 disks for 20 rounds, from a time per move for each solver, size
/// and round.
pub(crate) fn run(mut ns_per_move: impl FnMut(&'static str, u8, usize) -> f64) -> Run {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/run-v1");
    let mut run = load(fixture.as_ref()).unwrap();
    run.manifest.solvers = crate::solvers()[..5].iter().map(|entry| entry.about.clone()).collect();
    let rounds = [(Workload::Visit, 20)].into();
    run.manifest.settings = Settings { disks: (1..=8).collect(), rounds, quick: false };
    let names = ["six-functions", "from-to-other", "counting", "record-stack", "snapshot-stack"];
    for solver in names.into_iter().chain([CONTROL]) {
        for disks in 1..=8 {
            let sample = |round| {
                let elapsed_ns = 64.0 * moves(disks) as f64 * ns_per_move(solver, disks, round);
                Sample { iterations: 64, elapsed_ns, turn: 0 }
            };
            run.samples
                .insert((solver.into(), Workload::Visit, disks), (0..20).map(sample).collect());
            let stack_bytes = 48 * u64::from(disks);
            let memory = Memory { stack_bytes, heap_bytes: Some(7), allocations: Some(1) };
            run.memory.insert((solver.into(), disks), memory);
            let operations = Operations { moves: moves(disks), ..Operations::default() };
            run.operations.insert((solver.into(), disks), operations);
        }
    }
    run
}
