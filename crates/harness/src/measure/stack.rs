//! Peak call-stack use, from the address of a local variable at each move.

use std::convert::Infallible;
use std::hint::black_box;

use hanoi_core::{Disks, Move, Sink};

use crate::solvers::Entry;

pub(crate) struct StackProbe {
    base: usize,
    deepest: usize,
}

/// How far beyond its caller's frame the solver's frames reach when it hands over a move.
pub(super) fn peak_bytes(solver: &Entry, disks: Disks) -> u64 {
    let mut probe = StackProbe { base: 0, deepest: 0 };
    // The same call from here marks the base, so the probe's own frame cancels out.
    probe.base = probe.mark();
    probe.deepest = 0;
    let Ok(_) = solver.code.probe(disks, &mut probe);
    probe.deepest as u64
}

impl StackProbe {
    #[inline(never)]
    fn mark(&mut self) -> usize {
        let local = 0u8;
        let address = std::ptr::from_ref(black_box(&local)).addr();
        self.deepest = self.deepest.max(address.abs_diff(self.base));
        address
    }
}

impl Sink for StackProbe {
    type Stop = Infallible;

    #[inline(always)]
    fn accept(&mut self, next: Move) -> Result<(), Infallible> {
        self.mark();
        // Using the move keeps the pegs alive in each frame, as they are when the solver is timed.
        black_box(next);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::Catalog;

    fn peaks(name: &str) -> [u64; 3] {
        let catalog = Catalog::new(crate::solvers()).unwrap();
        [6, 10, 14].map(|n| peak_bytes(catalog.find(name).unwrap(), Disks::new(n).unwrap()))
    }

    #[test]
    fn recursion_grows_by_a_frame_for_each_disk() {
        let [small, medium, large] = peaks("from-to-other");
        assert!(medium - small >= 4 * size_of::<usize>() as u64);
        assert_eq!(large - medium, medium - small);
    }

    #[test]
    fn loops_do_not_grow_in_any_build() {
        for name in
            ["record-stack", "program-counter", "continuations", "reblessive", "closed-form"]
        {
            let [small, medium, large] = peaks(name);
            assert!(small > 0 && small == medium && medium == large, "{name}");
        }
    }
}
