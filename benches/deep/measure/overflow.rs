//! The depth at which the plain recursion really overflows.

use anyhow::{Result, ensure};

use super::children;
use crate::ways::Recursion;

/// A call that waits keeps at least its return address.
const LEAST_FRAME: usize = size_of::<usize>();

/// Each depth that is tried gets a process of its own, since an overflow cannot be caught.
pub(super) fn least_depth(recursion: Recursion, stack: usize) -> Result<u64> {
    let surely_too_deep = (stack / LEAST_FRAME) as u64;
    least(surely_too_deep, |depth| children::overflows(recursion, depth, stack))
}

/// The least depth from 1 to `most` that overflows.
fn least(most: u64, mut overflows: impl FnMut(u64) -> Result<bool>) -> Result<u64> {
    ensure!(overflows(most)?, "depth {most} did not overflow, so the compiler made a loop of it");
    let (mut fits, mut too_deep) = (0, most);
    while too_deep - fits > 1 {
        let middle = fits.midpoint(too_deep);
        if overflows(middle)? {
            too_deep = middle;
        } else {
            fits = middle;
        }
    }
    Ok(too_deep)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_is_exact_and_does_not_invent_an_overflow() {
        for limit in 1..=20 {
            assert_eq!(least(20, |depth| Ok(depth >= limit)).unwrap(), limit);
        }
        assert!(least(20, |_| Ok(false)).is_err());
    }
}
