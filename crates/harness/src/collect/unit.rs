//! Catching a runner whose times are not nanoseconds. Its ratios would be right, but its samples
//! a thousand times too long.

use std::time::Duration;

use anyhow::{Result, bail};

/// The wait for a reply is never this many times the work, once the work is most of it.
const MOST_OVERHEAD: u32 = 100;
/// A wait of this long is not the pipe's, and seldom a busy machine's.
const TELLING_WAIT: Duration = Duration::from_millis(50);
const GROWTH: u32 = 4;
/// One stall must not condemn a runner.
const TRIES: usize = 3;

/// A time that a runner gave, and how long it took to give it.
pub(super) struct Reply {
    pub(super) claimed: Duration,
    pub(super) waited: Duration,
}

/// Has `time` repeat some work more and more often, until its claim fits the wait or never will.
pub(super) fn check_unit(mut time: impl FnMut(u64) -> Result<Reply>) -> Result<()> {
    let (mut iterations, mut shortest_wait, mut misfits) = (1, Duration::MAX, 0);
    loop {
        let Reply { claimed, waited } = time(iterations)?;
        if claimed >= waited / MOST_OVERHEAD {
            return Ok(());
        }
        shortest_wait = shortest_wait.min(waited);
        if waited < TELLING_WAIT.max(shortest_wait * GROWTH) {
            iterations = iterations.saturating_mul(GROWTH.into());
            continue;
        }
        misfits += 1;
        if misfits == TRIES {
            bail!(
                "its times are not nanoseconds: it gave {} for work that took {waited:.0?}",
                claimed.as_nanos()
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runner(overhead_ms: u64, unit_ns: u64) -> impl FnMut(u64) -> Result<Reply> {
        move |iterations| {
            let work_ns = 5000 * iterations;
            let waited = Duration::from_millis(overhead_ms) + Duration::from_nanos(work_ns);
            Ok(Reply { claimed: Duration::from_nanos(work_ns / unit_ns), waited })
        }
    }

    #[test]
    fn a_wrong_unit_is_told_from_a_slow_connection() {
        for overhead_ms in [0, 1, 700] {
            assert!(check_unit(runner(overhead_ms, 1)).is_ok());
            for unit_ns in [1000, 1_000_000] {
                let error = check_unit(runner(overhead_ms, unit_ns)).unwrap_err();
                assert!(error.to_string().contains("not nanoseconds"));
            }
        }
    }
}
