//! Questions about whole functions.

use std::collections::HashSet;
use std::io;

use super::diagnostic::Oracle;
use crate::model::body::Body;
use crate::model::facts::{Facts, Rival};
use crate::model::items::{FunctionId, Items};
use crate::source::Range;
use crate::source::{Change, Source};

/// Those of `functions` that no `cfg` leaves out.
pub(crate) fn compiled(
    source: &Source,
    items: &Items,
    functions: &[FunctionId],
    oracle: &dyn Oracle,
) -> io::Result<HashSet<FunctionId>> {
    if !source.text.contains("cfg") && !source.text.contains("test") {
        return Ok(functions.iter().copied().collect());
    }
    let question =
        |&id: &FunctionId| first_in(items, id, format!("compile_error!(\"compiled {id}\");"));
    let answers = oracle.compile(&source.changed(functions.iter().map(question).collect()))?;
    let id = |message: &str| message.strip_prefix("compiled ")?.parse().ok();
    Ok(answers.iter().filter_map(|answer| id(&answer.message)).collect())
}

/// In `impl Float for f64`, `fn ln(&self) -> f64 { (*self).ln() }` is no recursion, though no
/// source shows the other `ln`. A second trait makes the name ambiguous only if there is none.
pub(crate) fn ask_rivals(
    source: &Source,
    items: &Items,
    oracle: &dyn Oracle,
    bodies: &[Body],
    facts: &mut Facts,
) -> io::Result<()> {
    let mut asked: Vec<FunctionId> = bodies.iter().map(|body| body.function).collect();
    asked.retain(|&id| {
        items.functions[id].implementation().is_some_and(|item| item.trait_.is_some())
    });
    if asked.is_empty() {
        return Ok(());
    }
    let question = |&id: &FunctionId| {
        let name = &items.functions[id].name;
        let rival = format!("trait Rival {{ fn {name}() {{}} }} impl<T: ?Sized> Rival for T {{}}");
        // The last error shows that the compiler got this far.
        let code = format!(
            "Self::/*alone {id}*/{name}; {{ {rival} Self::/*rival {id}*/{name}; }} let _: () = /*reached {id}*/0u8;"
        );
        first_in(items, id, code)
    };
    let asking = source.changed(asked.iter().map(question).collect());
    let errors = oracle.compile(&asking)?;
    let has = |code: &str, mark: String| {
        let mut places =
            errors.iter().filter(|error| error.code == code).filter_map(|error| error.at);
        places.any(|at| asking.text[..at.start].ends_with(&mark))
    };
    for id in asked.into_iter().filter(|id| has("E0308", format!("/*reached {id}*/"))) {
        let rival = if has("E0034", format!("/*alone {id}*/")) {
            Rival::OtherTrait
        } else if has("E0034", format!("/*rival {id}*/")) {
            Rival::None
        } else {
            Rival::Inherent
        };
        facts.rivals.insert(id, rival);
    }
    Ok(())
}

/// Puts `code` before the statements of a function, and after any inner attribute.
fn first_in(items: &Items, id: FunctionId, code: String) -> Change {
    let block = items.functions[id].block;
    let start =
        block.stmts.first().map_or(Range::of(block).end - 1, |first| Range::of(first).start);
    (Range::empty(start), code)
}
