//! Asks whether a function has code that can never run.
//!
//! ```text
//! let first = &list[0];
//! list.clear();           the borrow checker allows this, since `first` is never used again
//! walk(n - 1);            so a frame must not take `&list[0]` again
//! log.give_up();
//! print(first);
//! ```

use std::io;

use syn::visit::Visit;

use super::diagnostic::Oracle;
use crate::model::items::Function;
use crate::source::{Range, Source, origin, words};

/// The places of such code in `functions`.
pub(crate) fn ask_dead_code(
    source: &Source,
    oracle: &dyn Oracle,
    functions: &[&Function],
) -> io::Result<Vec<Range>> {
    let mut changes = Vec::new();
    for block in functions.iter().map(|function| Range::of(function.block)) {
        let [before, after] = ["{ #[deny(unreachable_code)] ", " }"].map(str::to_owned);
        changes.extend([(Range::empty(block.start), before), (Range::empty(block.end), after)]);
    }
    if changes.is_empty() {
        return Ok(Vec::new());
    }
    changes.sort_by_key(|(at, _)| *at);
    let answers = oracle.compile(&source.changed(changes.clone()))?;
    let dead = answers.iter().filter(|answer| answer.code == "unreachable_code");
    let dead = dead.filter_map(|answer| Some(origin(&changes, answer.at?).0));
    Ok(dead.chain(functions.iter().filter_map(|it| hides_dead_code(&source.text, it))).collect())
}

/// An attribute in the body of `function` that could switch the check off.
pub(crate) fn hides_dead_code(source: &str, function: &Function) -> Option<Range> {
    struct Finder<'a>(&'a str, Option<Range>);
    impl Visit<'_> for Finder<'_> {
        fn visit_attribute(&mut self, attribute: &syn::Attribute) {
            let at = Range::of(attribute);
            let is_wide = |word: &str| ["unreachable_code", "unused", "warnings"].contains(&word);
            let hides = !attribute.path().is_ident("doc") && words(at.text(self.0)).any(is_wide);
            self.1 = self.1.or(hides.then_some(at));
        }
    }
    let mut finder = Finder(source, None);
    finder.visit_block(function.block);
    let inner =
        function.attributes.iter().filter(|it| matches!(it.style, syn::AttrStyle::Inner(_)));
    inner.for_each(|attribute| finder.visit_attribute(attribute));
    finder.1
}
