//! A number of disks that is known to be in range.

use std::fmt;
use std::str::FromStr;

/// A number of disks from 0 to 64, the most whose moves can be counted in a `u64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disks(u8);

/// A number of disks that is out of range, or no number at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the number of disks must be a whole number from 0 to 64, not {0:?}")]
pub struct DisksError(String);

impl Disks {
    /// The tallest tower.
    pub const MAX: Self = Self(64);

    /// Checks that `count` is at most 64.
    pub fn new(count: u8) -> Result<Self, DisksError> {
        if count <= Self::MAX.0 { Ok(Self(count)) } else { Err(DisksError(count.to_string())) }
    }

    /// The number itself.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The length of the shortest solution: 2^n - 1.
    #[inline]
    pub const fn moves(self) -> u64 {
        ((1u128 << self.0) - 1) as u64
    }
}

impl FromStr for Disks {
    type Err = DisksError;

    fn from_str(text: &str) -> Result<Self, DisksError> {
        Self::new(text.parse().map_err(|_| DisksError(text.to_owned()))?)
    }
}

impl fmt::Display for Disks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_moves_up_to_the_limit() {
        let moves = [0, 1, 3, 32, 64].map(|n| Disks::new(n).unwrap().moves());
        assert_eq!(moves, [0, 1, 7, 4_294_967_295, u64::MAX]);
    }

    #[test]
    fn reads_back_what_it_prints() {
        assert_eq!(Disks::MAX.to_string().parse().map(Disks::get), Ok(64));
    }

    #[test]
    fn names_the_value_that_it_refuses() {
        for text in ["65", "256", "-1", "three", "1.5", ""] {
            let message = text.parse::<Disks>().unwrap_err().to_string();
            assert!(message.ends_with(&format!("0 to 64, not {text:?}")));
        }
    }
}
