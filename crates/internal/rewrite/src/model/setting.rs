//! The file that a function is in.

use super::items::Items;
use super::library::Library;
use super::stage::{Goal, Stage, Style};
use super::ty::Ty;
use crate::source::Edition;

/// What every pass may look at.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    /// With spaces in place of its comments, so that no comment can sway a pass.
    pub(crate) source: &'a str,
    /// The same text as the author wrote it.
    pub(crate) written: &'a str,
    pub(crate) items: &'a Items<'a>,
    pub(crate) edition: Edition,
    pub(crate) library: Library,
    /// The minor version of the oldest Rust that must compile the loop.
    pub(crate) rust_version: Option<u32>,
    pub(crate) goal: Goal,
    pub(crate) style: Style,
    /// Whether no code that the group can run could tell when an `Rc` is dropped.
    pub(crate) are_counts_unseen: bool,
}

/// The Rust that brought `(a, b) = (b, a)`.
pub(crate) const TUPLE_ASSIGNMENT: u32 = 59;
/// The Rust that brought labelled blocks and `let`-`else`.
pub(crate) const LABELLED_BLOCKS: u32 = 65;

impl<'a> Setting<'a> {
    pub(crate) fn new(
        source: &'a str,
        written: &'a str,
        items: &'a Items<'a>,
        edition: Edition,
    ) -> Self {
        Self {
            source,
            written,
            items,
            edition,
            library: Library::STD,
            rust_version: None,
            goal: Goal::default(),
            style: Style::Neat,
            are_counts_unseen: false,
        }
    }

    /// Whether the passes of `simplify` are to run.
    pub(crate) fn simplifies(self) -> bool {
        self.goal.stage == Stage::Final && self.style.is_neat()
    }

    /// Whether the calls are to stay calls.
    pub(crate) fn keeps_calls(self) -> bool {
        self.goal.stage == Stage::NamedCalls
    }

    /// Whether the group could tell when a value of this type is dropped.
    pub(crate) fn has_observable_drop(self, ty: &Ty) -> bool {
        if self.are_counts_unseen {
            self.items.drop_does_more_than_count(ty)
        } else {
            self.items.has_observable_drop(ty)
        }
    }

    /// A template for the `Err` that `?` returns. In an excerpt, the error may have an `into` of
    /// its own.
    pub(crate) fn converted_error(self) -> &'static str {
        if self.items.is_excerpt { "Err(std::convert::From::from($))" } else { "Err($.into())" }
    }

    /// Whether the loop may use what came with this minor version of Rust.
    pub(crate) fn allows(self, feature: u32) -> bool {
        self.rust_version.is_none_or(|oldest| oldest >= feature)
    }
}
