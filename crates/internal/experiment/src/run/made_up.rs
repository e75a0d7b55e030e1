//! Runs with made-up timings, whose right answers are known.

use std::collections::BTreeMap;

use hanoi_measure::Sample;

use super::manifest::{Manifest, Settings, Verification, format_version};
use super::model::Run;
use crate::figures::{Environment, Memory, Operations};
use crate::problem_info::{ProblemInfo, made_up_function};
use crate::sizes::SHORT_DISKS;
use crate::sizes::Size;
use crate::solver_info::{CONTROL, SolverInfo};

pub(crate) const CLASSICS: [&str; 5] =
    ["six-functions", "from-to-other", "counting", "record-stack", "snapshot-stack"];
pub(crate) const PROCESSES: usize = 6;
const ROUNDS: usize = 4 * PROCESSES;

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

/// The classic solvers at 8 to 12 disks, from a time per move for each solver, size and round.
pub(crate) fn classics(mut ns_per_move: impl FnMut(&str, Size, usize) -> f64) -> Run {
    run(&CLASSICS, &[8, 9, 10, 11, 12], &["visit"], |solver, _, size, round| {
        ns_per_move(solver, size, round)
    })
}

/// A function's recursion and `loop-stack`, from a time for each solver and size.
pub(crate) fn function(sizes: &[Size], time: impl Fn(&str, Size) -> f64) -> Run {
    let problem = made_up_function();
    run_of(&problem, &[problem.baseline(), "loop-stack"], sizes, &["call"], |solver, _, size, _| {
        time(solver, size)
    })
}

/// Any solvers, from a time per move for each solver, workload, size and round. Those whose names
/// end in `-stack` push from 2 disks on and take heap, and the rest make calls and take stack.
pub(crate) fn run(
    solvers: &[&str],
    sizes: &[Size],
    workloads: &[&str],
    ns_per_move: impl FnMut(&str, &str, Size, usize) -> f64,
) -> Run {
    run_of(&ProblemInfo::Hanoi, solvers, sizes, workloads, ns_per_move)
}

fn run_of(
    problem: &ProblemInfo,
    solvers: &[&str],
    sizes: &[Size],
    workloads: &[&str],
    mut ns_per_move: impl FnMut(&str, &str, Size, usize) -> f64,
) -> Run {
    let manifest = manifest(problem, solvers, sizes, workloads);
    let moves = |size| problem.units(size);
    let mut run = Run {
        manifest,
        samples: BTreeMap::new(),
        memory: BTreeMap::new(),
        operations: BTreeMap::new(),
    };
    for &size in sizes {
        for &solver in solvers.iter().chain(&[CONTROL]) {
            for &workload in workloads {
                let sample = |round| {
                    let time =
                        moves(size).max(1) as f64 * ns_per_move(solver, workload, size, round);
                    Sample { iterations: 4096, elapsed_ns: (4096.0 * time).round(), turn: 0 }
                };
                run.samples.insert(
                    (solver.into(), workload.into(), size),
                    (0..ROUNDS).map(sample).collect(),
                );
            }
        }
        for &solver in solvers {
            let (height, pushes) = (size, moves(size) / 2);
            let (stack, heap, operations) = if solver.ends_with("-stack") {
                (
                    64,
                    height.next_power_of_two() * 5,
                    Operations { pushes, pops: pushes, ..Operations::default() },
                )
            } else {
                (
                    48 * height,
                    0,
                    Operations { calls: moves(size), peak_depth: height, ..Operations::default() },
                )
            };
            let memory = Memory {
                stack_bytes: Some(stack),
                heap_bytes: Some(heap),
                allocations: Some(heap.min(1)),
            };
            run.memory.insert((solver.into(), size), memory);
            run.operations.insert((solver.into(), size), Some(operations));
        }
    }
    run
}

fn manifest(
    problem: &ProblemInfo,
    solvers: &[&str],
    sizes: &[Size],
    workloads: &[&str],
) -> Manifest {
    let by_size = || sizes.iter().map(|&size| (size, ROUNDS)).collect();
    let parents = [None].into_iter().chain(solvers.iter().map(|name| Some(name.to_string())));
    let info = |(&name, parent)| SolverInfo {
        parent,
        threaded: name == "parallel",
        ..SolverInfo::named(name)
    };
    Manifest {
        format_version: format_version(problem),
        problem: problem.clone(),
        cut_short: None,
        date: "1883-01-01T00:00:00Z".into(),
        product_version: "0".into(),
        command: "hanoi report".into(),
        settings: Settings {
            sizes: sizes.to_vec(),
            rounds: workloads.iter().map(|name| (name.to_string(), ROUNDS)).collect(),
            quick: false,
            rounds_by_size: workloads.iter().map(|name| (name.to_string(), by_size())).collect(),
            processes: PROCESSES,
            short_size: SHORT_DISKS,
            old_method: false,
        },
        environment: Environment::default(),
        verification: Verification {
            first_disks: sizes[0],
            last_disks: sizes[sizes.len() - 1],
            moves_per_solver: sizes.iter().map(|&size| problem.units(size)).sum(),
        },
        solvers: solvers.iter().zip(parents).map(info).collect(),
        left_out: Vec::new(),
        lost_runners: Vec::new(),
        label: None,
        shared_rounds: None,
        is_copy: false,
    }
}
