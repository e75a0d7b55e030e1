//! Everything that is derived from a saved run. The same run always gives the same bytes.

mod charts;
mod csv_files;
mod document;
mod html;
mod markdown;
mod opening;
mod output;
mod sections;
mod tables;
mod workloads;

pub use charts::{Chart, Subject, bar, side_by_side};
pub(crate) use charts::{look, tag};
pub use document::{Block, Document, Prose};
pub(crate) use html::render as render_html;
pub(crate) use opening::terms;
pub use output::{HTML, all_files, claim_for_derived_files, claim_for_run, derived_files};
pub(crate) use sections::solvers as solvers_section;
pub use tables::{BY_SIZE, by_size, ranking_table};
pub(crate) use workloads::workload_title;
pub use workloads::{meaning, title_of};
