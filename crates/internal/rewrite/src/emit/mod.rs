//! Chooses the form of a group's loop, builds it as a tree, and gives it back as edits.
//!
//! ```text
//! CALL eval(left), then ForLeft        waiting.push(Waiting::ForLeft { right });
//!                                      expr = left;
//!                                      continue 'call;
//! return value                         break 'body value;
//! ```

mod arms;
mod assertion;
mod calls;
mod capture;
mod code;
mod compounds;
mod driver;
mod emitter;
mod exits;
mod field_types;
mod forms;
mod frames;
mod hygiene;
mod items;
mod joins;
mod marks;
mod meanings;
mod names;
mod ordering;
mod parameters;
mod parts;
pub(crate) mod plan;
mod removal;
mod segment;
mod spelling;
mod stack;
mod standard_names;
mod statements;
mod ties;
mod words;

pub(crate) use driver::edits;
pub(crate) use frames::Layout;
pub(crate) use removal::Users;
pub(crate) use words::GroupNames;
