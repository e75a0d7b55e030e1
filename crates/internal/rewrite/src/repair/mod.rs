//! References into what a waiting call owns. A frame moves, so nothing may point into it.
//!
//! | The reference | What becomes of it |
//! | --- | --- |
//! | is used after a call | [`views`]: it is taken again |
//! | is a guard of a `RefCell` | [`cells`]: likewise, if nothing could tell |
//! | is passed to the call | [`loans`]: its owner waits on a stack of its own |
//! | is to a new `String` | [`texts`]: the call gets the `String` |
//! | is from one arm of a `match` | [`cursors`]: only that arm borrows |
//! | is an `Rc` in a cell | [`handles`]: the call gets a clone |
//! | is one of several `&mut` that change places | [`places`]: the call gets their indices |
//! | is one field of a `&mut` that is used again | [`fields`]: each field is borrowed apart |
//! | is a part of a `&mut` that is used again as a whole | [`parts`]: the call takes the part out |
//!
//! Nor can a frame hold a value that is moved on some paths ([`drop_flags`]), or in part ([`loose_fields`]).

mod accessors;
mod cells;
mod cursors;
mod drop_flags;
mod fields;
mod handles;
mod loans;
mod loose_fields;
mod old_try;
mod parts;
mod places;
mod projection;
mod prologue;
mod reach;
mod redeclare;
mod stand_ins;
mod texts;
mod views;

pub(crate) use accessors::mark_accessors;
pub(crate) use cells::{is_guard, may_release, unobserve_handles};
pub(crate) use cursors::match_places;
pub(crate) use drop_flags::add_flag;
pub(crate) use fields::split_fields;
pub(crate) use handles::is_handle;
pub(crate) use loans::{lend, lend_spans};
pub(crate) use loose_fields::loosen_fields;
pub(crate) use old_try::open_try_macros;
pub(crate) use parts::take_parts;
pub(crate) use places::index_places;
pub(crate) use projection::Projections;
pub(crate) use texts::own_texts;
pub(crate) use views::{View, Views};
