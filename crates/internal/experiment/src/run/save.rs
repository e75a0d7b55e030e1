//! A run as its four raw files.
//!
//! Each CSV ends in a column that loading does not need. A row that is cut off in its last figure is
//! then a short row, and cannot pass for a smaller number.

use serde::Serialize;

use super::model::{MANIFEST, MEMORY, OPERATIONS, Run, SAMPLES};
use crate::csv_file::{Text, csv_file};
use crate::figures::Memory;
use crate::files::File;
use crate::sizes::Size;
use crate::solver_info::CONTROL;

#[derive(Serialize)]
struct SampleRow<'a> {
    solver: Text<'a>,
    workload: Text<'a>,
    #[serde(rename = "disks")]
    size: Size,
    round: usize,
    iterations: u64,
    /// As text, or a whole number would get a decimal point.
    elapsed_ns: String,
    turn: usize,
    process: usize,
}

#[derive(Serialize)]
struct MemoryRow<'a> {
    solver: Text<'a>,
    #[serde(rename = "disks")]
    size: Size,
    stack_bytes: Option<u64>,
    heap_bytes: Option<u64>,
    allocations: Option<u64>,
    moves: u64,
}

#[derive(Serialize)]
struct OperationsRow<'a> {
    solver: Text<'a>,
    #[serde(rename = "disks")]
    size: Size,
    moves: u64,
    calls: Option<u64>,
    pushes: Option<u64>,
    peak_depth: Option<u64>,
    pops: Option<u64>,
}

/// The manifest comes last, so that a folder which has it has the rest.
pub(crate) fn raw_files(run: &Run) -> Vec<File> {
    let (mut memory, mut operations) = (Vec::new(), Vec::new());
    for solver in run.solver_names() {
        for &size in run.sizes() {
            let moves = run.problem().units(size);
            let Memory { stack_bytes, heap_bytes, allocations } = run.memory(solver, size);
            memory.push(MemoryRow {
                solver: Text(solver),
                size,
                stack_bytes,
                heap_bytes,
                allocations,
                moves,
            });
            let counts = run.operations(solver, size);
            operations.push(OperationsRow {
                solver: Text(solver),
                size,
                moves,
                calls: counts.map(|counts| counts.calls),
                pushes: counts.map(|counts| counts.pushes),
                peak_depth: counts.map(|counts| counts.peak_depth),
                pops: counts.map(|counts| counts.pops),
            });
        }
    }
    let manifest =
        serde_json::to_string_pretty(&run.problem().json(&run.manifest)).expect("it is plain data");
    vec![
        csv_file(run.problem(), SAMPLES, &sample_rows(run)),
        csv_file(run.problem(), MEMORY, &memory),
        csv_file(run.problem(), OPERATIONS, &operations),
        File::new(MANIFEST, manifest + "\n"),
    ]
}

/// Round by round, so that a file cut between rows is seen to lack a round, and not a solver.
fn sample_rows(run: &Run) -> Vec<SampleRow<'_>> {
    let mut rows = Vec::new();
    for workload in run.workloads() {
        for &size in run.sizes() {
            for round in 0..run.rounds(workload, size) {
                for solver in run.solver_names().chain([CONTROL]) {
                    let sample = run.samples(solver, workload, size)[round];
                    rows.push(SampleRow {
                        solver: Text(solver),
                        workload: Text(workload),
                        size,
                        round,
                        iterations: sample.iterations,
                        elapsed_ns: sample.elapsed_ns.round().to_string(),
                        turn: sample.turn,
                        process: round % run.manifest.settings.processes,
                    });
                }
            }
        }
    }
    rows
}
