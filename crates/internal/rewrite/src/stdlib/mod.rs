//! All that the passes know of the standard library: its types, its methods and its macros.

pub(crate) mod callbacks;
mod iterators;
pub(crate) mod macros;
pub(crate) mod methods;
mod prelude;
mod types;

pub(crate) use prelude::{CONSTRUCTORS, PRELUDE, RECENT, WRITTEN_NAMES, is_written_name, shielded};

pub(crate) use iterators::ITERATORS;
pub(crate) use types::{
    Property, STANDARD_CRATES, has, home_of, is_collection, is_standard_name, is_standard_path,
    standard_names,
};
