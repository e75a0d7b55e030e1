//! Asks the compiler where each function is really used, by deprecating it.
//!
//! ```text
//! fn len(&self) { self.0.len() }      #[deprecated] fn len(&self) { self.0.len() }
//!                                     fn twin(&self) { heard(); { self.0.len() } }
//! ```
//!
//! A deprecated function is not warned of its own calls, so a twin has them too. A call with no
//! report is then of a namesake. The lint is denied, since a crate may allow all warnings. A
//! function of a trait's impl cannot be deprecated.

use std::collections::HashSet;
use std::io;

use super::diagnostic::Oracle;
use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::items::{Function, FunctionId, Items, Owner};
use crate::source::Range;
use crate::source::{Change, Source};

/// A report of this shows that the compiler looked at a body.
const HEARD: &str = "\n#[deprecated(note = \"heard\")] const fn hanoi_heard() {}\n";

pub(super) fn ask_uses(
    source: &Source,
    items: &Items,
    oracle: &dyn Oracle,
    bodies: &[Body],
    facts: &mut Facts,
) -> io::Result<()> {
    let function = |id: FunctionId| &items.functions[id];
    // The scopes alone tell what a free function's name means.
    let has_doubt = |body: &Body| {
        !matches!(function(body.function).owner, Owner::Free)
            || body.indirect_calls.iter().any(|(_, obstacle)| obstacle.why.is_guess())
    };
    if !bodies.iter().any(has_doubt) {
        return Ok(());
    }
    let mut asked: Vec<FunctionId> = bodies.iter().map(|body| body.function).collect();
    asked.retain(|&id| {
        let block = Range::of(function(id).block);
        let holds_another =
            bodies.iter().any(|other| block.contains(function(other.function).range));
        !holds_another && !block.text(&source.text).contains("#[cfg")
    });
    let mut changes: Vec<Change> =
        asked.iter().flat_map(|&id| question(&source.text, function(id), id)).collect();
    changes.push((Range::empty(source.text.len()), HEARD.to_owned()));
    let asking = source.changed(changes);
    let diagnostics = oracle.compile(&asking)?;
    if diagnostics.iter().any(|found| found.is_error && !found.is_lint()) {
        return Ok(());
    }

    let warnings = diagnostics.iter().filter(|found| found.code == "deprecated");
    let warnings: Vec<(Range, &str)> = warnings
        .filter_map(|found| Some((found.at?, found.message.rsplit(": ").next()?)))
        .collect();
    let marked: HashSet<FunctionId> =
        asked.iter().copied().filter(|&id| can_deprecate(function(id))).collect();
    facts.uses.extend(marked.into_iter().map(|id| (id, Vec::new())));
    for id in asked {
        let Some(head) = asking.text.find(&prologue(id)) else { continue };
        let (block, start) = (Range::of(function(id).block), head + prologue(id).len());
        let whole = Range::new(head, start + block.end - block.start);
        for &(at, note) in warnings.iter().filter(|(at, _)| whole.contains(*at)) {
            let callee = note.strip_prefix("function ").and_then(|number| number.parse().ok());
            if at.start < start {
                facts.heard.insert(id);
            } else if let Some(uses) = callee.and_then(|callee| facts.uses.get_mut(&callee)) {
                uses.push(Range::new(at.start - start + block.start, at.end - start + block.start));
            }
        }
    }
    Ok(())
}

fn prologue(id: FunctionId) -> String {
    format!("{{ /*body {id}*/ crate::hanoi_heard(); ")
}

fn can_deprecate(function: &Function) -> bool {
    let mut attributes = function.attributes.iter().chain(function.owner_attributes());
    function.implementation().is_none_or(|item| item.trait_.is_none())
        && !attributes.any(|attribute| attribute.path().is_ident("deprecated"))
}

fn question(text: &str, function: &Function, id: FunctionId) -> Vec<Change> {
    let (range, block, name) = (function.range, Range::of(function.block), function.name_range());
    let body = format!("{}{} }}", prologue(id), block.text(text));
    if !can_deprecate(function) {
        return vec![(Range::empty(range.start), "#[deny(deprecated)] ".to_owned()), (block, body)];
    }
    let conditions =
        function.attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    let conditions: String = conditions.map(|attribute| Range::of(attribute).text(text)).collect();
    let before_name = &text[Range::of(function.signature).start..name.start];
    let after_name = &text[name.end..block.start];
    let twin = format!(
        "{conditions} #[deny(deprecated)] {before_name} hanoi_twin_{id} {after_name}{body}\n"
    );
    vec![(Range::empty(range.start), format!("{twin}#[deprecated(note = \"function {id}\")] "))]
}
