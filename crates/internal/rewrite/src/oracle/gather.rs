//! Puts the questions about code in turn, each to the functions that may still be recursive.

use std::io;

use super::diagnostic::Oracle;
use super::functions::ask_rivals;
use super::moves::ask_moves;
use super::types::ask_types;
use super::uses::ask_uses;
use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::items::Items;
use crate::read::groups::narrowed;
use crate::source::Source;

/// `read` gives the functions as they read with the facts found so far.
pub(crate) fn gather(
    source: &Source,
    items: &Items,
    oracle: &dyn Oracle,
    read: impl Fn(&Facts) -> Vec<Body>,
) -> io::Result<Facts> {
    let mut facts = Facts::default();
    // Each answer may leave fewer functions to ask about.
    let suspects = |facts: &Facts| {
        let mut bodies = read(facts);
        let recursive = narrowed(items, &bodies);
        bodies.retain(|body| recursive.contains(&body.function));
        bodies
    };
    ask_uses(source, items, oracle, &suspects(&facts), &mut facts)?;
    ask_types(source, oracle, &suspects(&facts), &mut facts)?;
    ask_rivals(source, items, oracle, &suspects(&facts), &mut facts)?;
    ask_moves(source, items, oracle, &suspects(&facts), &mut facts)?;
    Ok(facts)
}
