//! The file that a function is in.

use crate::edition::Edition;
use crate::items::Items;

/// What every pass may look at.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) source: &'a str,
    pub(crate) items: &'a Items<'a>,
    pub(crate) edition: Edition,
}
