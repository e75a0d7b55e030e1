//! A run's conclusions. Each is data, made only if the run supports it, and worded afterwards.

mod finding;
#[cfg(test)]
mod tests;
mod warnings;
mod wording;

pub(crate) use finding::growth;
pub use finding::{Finding, answers, kind, memory, printing};
pub(crate) use warnings::caution;
pub use warnings::warnings;
pub use wording::Sentences;
