//! Peak stack and heap, of the very code that is timed under `visit`.

use std::hint::black_box;

use hanoi_core::Disks;
use hanoi_experiment::figures::Memory;
use hanoi_probe::{heap_use, stack_use};

use crate::solvers::Entry;

pub(crate) fn measure_memory(solver: &Entry, disks: Disks) -> Memory {
    let solve = || _ = black_box(solver.code.visit(disks));
    let heap = heap_use(&solve);
    Memory {
        stack_bytes: stack_use(&solve),
        heap_bytes: heap.map(|heap| heap.peak_bytes),
        allocations: heap.map(|heap| heap.allocations),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::Catalog;

    fn stack_bytes(name: &str) -> [u64; 3] {
        let catalog = Catalog::new(crate::solvers()).unwrap();
        let solver = catalog.find(name).unwrap();
        [6, 10, 14].map(|n| measure_memory(solver, Disks::new(n).unwrap()).stack_bytes.unwrap())
    }

    #[test]
    fn recursion_grows_by_a_frame_for_each_disk() {
        let [small, medium, large] = stack_bytes("from-to-other");
        assert!(medium - small >= 4 * size_of::<usize>() as u64);
        assert_eq!(large - medium, medium - small);
    }

    #[test]
    fn loops_do_not_grow_in_any_build() {
        for name in ["frame-stack", "closed-form"] {
            let [small, medium, large] = stack_bytes(name);
            assert!(small == medium && medium == large, "{name}");
        }
        // The allocator's own frames depend a little on which way it finds a block.
        for name in ["record-stack", "program-counter", "continuations", "reblessive"] {
            let [_, medium, large] = stack_bytes(name);
            assert!(large < medium + 512, "{name}");
        }
    }
}
