//! What the raw figures of a run mean, and how sure that is.

mod comparison;
mod diff;
mod growth;
mod interval;
#[cfg(test)]
pub(crate) mod made_up;

pub(crate) use comparison::{Comparison, Outcome, pays_from};
pub(crate) use diff::{Change, Changes};
pub(crate) use growth::Growth;
pub(crate) use interval::{FEWEST_ROUNDS, Interval, median};
