//! The front half, for a file, a crate and an excerpt alike: from items to recursive groups.

use std::io;

use crate::circles::{calls_leading_to, refuse_hidden_circles};
use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::items::{FunctionId, Items};
use crate::oracle::{Oracle, ask_about_items, ask_derefs, ask_macros, gather};
use crate::read::groups::{groups, narrowed, suspects};
use crate::read::{SourcePointers, read, refuse_raw_pointers, refuse_undecided};
use crate::source::{Source, without_comments};

/// The functions that may be recursive, as far as syntax can tell.
pub(crate) fn candidates(source: &Source, items: &Items) -> Vec<FunctionId> {
    let code = without_comments(&source.text);
    let read_one = |id| read(&code, items, &Facts::default(), id);
    let bodies: Vec<Body> = suspects(&source.text, items).into_iter().map(read_one).collect();
    narrowed(items, &bodies)
}

/// The recursive groups among `candidates`.
pub(crate) fn analyse(
    source: &Source,
    items: &mut Items,
    candidates: &[FunctionId],
    oracle: Option<&dyn Oracle>,
) -> io::Result<Vec<Vec<Body>>> {
    let code = without_comments(&source.text);
    let read_all = |items: &Items, facts: &Facts| -> Vec<Body> {
        candidates.iter().map(|&id| read(&code, items, facts, id)).collect()
    };
    let mut facts = Facts::default();
    if let Some(oracle) = oracle {
        ask_about_items(source, items, oracle)?;
        items.forget_conclusions();
        facts = gather(source, items, oracle, |facts| read_all(items, facts))?;
    }
    let mut groups = groups(items, read_all(items, &facts));
    if let Some(oracle) = oracle {
        groups.iter_mut().flatten().for_each(refuse_undecided);
        ask_derefs(source, items, oracle, groups.iter().flatten())?;
        ask_macros(source, oracle, &mut groups)?;
    }
    let sight = SourcePointers::of(&code, items);
    let members: Vec<&Body> = groups.iter().flatten().collect();
    let mut calls = vec![Vec::new(); members.len()];
    if sight.has_any && !members.is_empty() {
        let has_pointer = |at, function| sight.is_in(&code, items, at, function);
        // Without `unsafe`, as in a `Hash` by address, nothing can read through the pointer.
        let is_thorough = sight.has_unsafe;
        calls = calls_leading_to(&source.text, items, &facts, &members, is_thorough, has_pointer)?;
    }
    for (body, calls) in groups.iter_mut().flatten().zip(calls) {
        refuse_raw_pointers(&code, items, &sight, &calls, body);
    }
    refuse_hidden_circles(source, items, oracle, &mut groups)?;
    Ok(groups)
}
