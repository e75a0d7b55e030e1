//! Peak heap use and the number of allocations, across all threads.
#![expect(unsafe_code, reason = "a global allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};

static COUNTING: AtomicBool = AtomicBool::new(false);
static IN_USE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

/// The system allocator, able to count. While solvers are timed it only reads one flag.
///
/// Install it with `#[global_allocator]`, or reports show heap figures as unmeasured.
#[derive(Clone, Copy, Debug)]
pub struct CountingAllocator;

// SAFETY: every method passes its arguments to `System` unchanged and returns its answer, so
// `System`'s guarantees carry over. The counting neither allocates nor panics.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize, 1);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize, 1);
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        record(new_size as isize - layout.size() as isize, 1);
        // SAFETY: the caller upholds the same contract, and the block came from `System`.
        unsafe { System.realloc(block, layout, new_size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(-(layout.size() as isize), 0);
        // SAFETY: the caller upholds the same contract, and the block came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn record(growth: isize, allocations: usize) {
    if COUNTING.load(Relaxed) {
        ALLOCATIONS.fetch_add(allocations, Relaxed);
        PEAK.fetch_max(IN_USE.fetch_add(growth, Relaxed).wrapping_add(growth), Relaxed);
    }
}

#[derive(Clone, Copy)]
pub(super) struct HeapUse {
    pub(super) peak_bytes: u64,
    pub(super) allocations: u64,
}

/// What the whole process allocates during `work`, or `None` if the allocator is not installed.
pub(super) fn observe(work: impl Fn()) -> Option<HeapUse> {
    let installed = counted(|| drop(black_box(Box::new(0u8)))).allocations > 0;
    // Another thread, such as one of verification's as it ends, can only add to the count.
    let tries = (0..3).filter(|_| installed).map(|_| counted(&work));
    tries.min_by_key(|heap| (heap.allocations, heap.peak_bytes))
}

fn counted(work: impl FnOnce()) -> HeapUse {
    IN_USE.store(0, SeqCst);
    PEAK.store(0, SeqCst);
    ALLOCATIONS.store(0, SeqCst);
    COUNTING.store(true, SeqCst);
    work();
    COUNTING.store(false, SeqCst);
    HeapUse { peak_bytes: PEAK.load(SeqCst) as u64, allocations: ALLOCATIONS.load(SeqCst) as u64 }
}

#[cfg(test)]
mod tests {
    #[test]
    fn without_the_allocator_the_heap_is_unmeasured_and_not_zero() {
        assert!(super::observe(|| drop(vec![0u8; 100])).is_none());
    }
}
