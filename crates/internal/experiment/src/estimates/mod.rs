//! What the raw figures of a run mean, and how sure that is.

mod changes;
mod comparison;
mod doubt;
mod growth;
mod ranking;
mod ratio;

pub use changes::{Basis, Changes};
pub use comparison::Comparison;
pub use doubt::Doubt;
pub(crate) use doubt::doubt;
pub use growth::Slope;
pub(crate) use growth::{memory_slope, time_factor, time_power};
pub use ranking::{Gain, Standing};
pub(crate) use ranking::{gain, ranking};
pub use ratio::{Ratio, Verdict};
