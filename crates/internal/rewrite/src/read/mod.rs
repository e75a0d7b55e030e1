//! A function's syntax becomes a [`Body`](crate::model::body::Body), in which every name is
//! resolved, and every value has a type if one can be told.
//!
//! ```text
//! left.len() + text.len()      Operation: usize
//!                              ├─ Method, calls Rope::len ── Local(left): &Box<Rope>
//!                              └─ Method ─────────────────── Local(text): &String
//! ```

mod callees;
mod calls;
mod doubts;
pub(crate) use doubts::UNSEEN_SELF;
mod expressions;
mod fitting;

pub(crate) mod groups;
mod instances;
mod macro_rules;
mod macro_values;
mod macros;
mod opaque_macros;
mod other_builds;
mod patterns;
mod pointer_sources;
mod pointers;
mod reader;
mod standard;
pub(crate) mod unchanged_parameters;
mod unsupported;
mod varying;

pub(crate) use instances::refuse_undecided;
pub(crate) use pointer_sources::SourcePointers;
pub(crate) use pointers::refuse_raw_pointers;
pub(crate) use reader::read;
pub(crate) use standard::item as item_type;
