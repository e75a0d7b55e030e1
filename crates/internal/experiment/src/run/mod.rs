//! A saved run: the raw figures from which everything in a report is derived.

mod load;
#[cfg(test)]
pub(crate) mod made_up;
mod manifest;
mod migrate;
mod model;
mod rows;
mod save;

pub use load::{load, manifest_in, runs_below};
pub use manifest::{CutShort, LeftOut, Manifest, Settings, Verification, format_version};
pub use model::{MANIFEST, Run};
pub(crate) use model::{MEMORY, OPERATIONS, RAW_FILES, SAMPLES};
pub(crate) use save::raw_files;
