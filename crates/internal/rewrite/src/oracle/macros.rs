//! Asks whether a macro that is out of sight jumps, declares a name, or uses a variable unasked.
//!
//! ```text
//! error!("no")      || -> Never { let depth = Hidden; let _ = error!("no"); loop {} }
//! ```
//!
//! No `return`, `?` or `break` can compile in that closure, and no `let` as that value.

use std::io;

use super::diagnostic::Oracle;
use crate::model::body::{Body, ForeignMacro};
use crate::source::{Range, Source};

/// A statement that compiles only if the macro `call` is harmless. It never runs.
pub(crate) fn macro_check(call: &ForeignMacro, source: &str) -> String {
    let hidden: String =
        call.unused.iter().map(|name| format!("let {name} = AMacroMayNotUseThis;")).collect();
    format!(
        "if false {{ enum AMacroMayNotReturn {{}} struct AMacroMayNotUseThis; \
         let _ = || -> AMacroMayNotReturn {{ {hidden} let _ = {}; loop {{}} }}; loop {{}} }}",
        call.obstacle.at.text(source)
    )
}

/// Adds an obstacle for each foreign macro that is not shown to be harmless.
pub(crate) fn ask_macros(
    source: &Source,
    oracle: &dyn Oracle,
    groups: &mut [Vec<Body>],
) -> io::Result<()> {
    let mut changes = Vec::new();
    let calls = groups.iter().flatten().flat_map(|body| &body.foreign_macros);
    for call in calls {
        let (at, check) = (call.obstacle.at, macro_check(call, &source.text));
        // The last error shows that the compiler got this far.
        let question =
            format!("{{ /*check {0}*/{check} let _: () = /*reached {0}*/0u8; ", at.start);
        changes
            .extend([(Range::empty(at.start), question), (Range::empty(at.end), " }".to_owned())]);
    }
    if changes.is_empty() {
        return Ok(());
    }
    let asking = source.changed(changes);
    let mut errors = oracle.compile(&asking)?;
    errors.retain(|found| found.is_error && !found.is_lint());
    // An error in the rules of another crate's macro may have no place in the source.
    let is_any_unplaced = errors.iter().any(|error| error.at.is_none());
    let mut starts: Vec<usize> = errors.iter().filter_map(|error| Some(error.at?.start)).collect();
    starts.sort_unstable();
    let is_harmless = |call: &ForeignMacro| {
        let after = |kind: &str| {
            let mark = format!("/*{kind} {}*/", call.obstacle.at.start);
            asking.text.find(&mark).map(|at| at + mark.len())
        };
        let first = after("check")
            .and_then(|check| starts.get(starts.partition_point(|&start| start < check)));
        !is_any_unplaced && first.is_some() && first.copied() == after("reached")
    };
    for body in groups.iter_mut().flatten() {
        let harmful = body.foreign_macros.iter().filter(|call| !is_harmless(call));
        body.obstacles.extend(harmful.map(|call| call.obstacle.clone()));
    }
    Ok(())
}
