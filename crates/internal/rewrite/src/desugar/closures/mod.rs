//! Writes out what a standard method would do with a closure that holds a call.
//!
//! ```text
//! left.map_or(0, |child| CALL)          match left { Some(child) => CALL, None => 0 }
//!
//! kids.iter().map(|kid| CALL).sum()     let mut total = 0;
//!                                       for kid in kids.iter() { total += CALL; }
//!                                       total
//! ```
//!
//! Each item goes through the whole chain before the next is taken, so the chain stays lazy. A call
//! that is left in a closure becomes an obstacle.

mod chains;
mod consumers;
mod entries;
mod folds;
mod functions;
mod gathering;
mod iterators;
mod open;
mod options;
mod position;
mod searches;
mod writer;

pub(crate) use open::open_closures;
