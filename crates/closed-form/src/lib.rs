//! The Tower of Hanoi with no stack: any move, and the position after it, straight from the bits of
//! its number.
//!
//! ```
//! use hanoi_closed_form::{Moves, move_at, towers_after};
//! use hanoi_core::{Disks, Move, Peg};
//!
//! let last = Move::new(1, Peg::Mid, Peg::Right);
//! assert_eq!(move_at(Disks::MAX, u64::MAX), Some(last));
//! assert_eq!(Moves::new(Disks::MAX).after(u64::MAX - 1).next(), Some(last));
//!
//! let halfway = towers_after(Disks::MAX, 1 << 63).unwrap();
//! assert_eq!(halfway.top(Peg::Right), Some(64));
//! ```
#![forbid(unsafe_code)]

mod counter;
mod parallel;
mod random_access;

pub use counter::ClosedForm;
pub use parallel::Parallel;
pub use random_access::{Moves, move_at, towers_after};
