//! Threads on which a deep recursion is sure to overflow, and sure not to.

use std::thread;

pub(crate) const DEPTH: u64 = 1_000_000;

pub(crate) fn on_a_small_stack(work: fn()) {
    thread::Builder::new().stack_size(64 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_large_stack_needs_no_change_to_the_recursion() -> std::io::Result<()> {
    fn count(levels: u64) -> u64 {
        if levels == 0 { 0 } else { count(levels - 1) + 1 }
    }
    let run = || count(DEPTH);
    let answer = thread::Builder::new().stack_size(256 << 20).spawn(run)?.join();
    assert_eq!(answer.unwrap(), DEPTH);
    Ok(())
}
