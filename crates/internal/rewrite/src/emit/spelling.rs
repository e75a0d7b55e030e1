//! The words of one function that must change when its code joins a group's loop.
//!
//! ```text
//! Self::Leaf         Tree::Leaf          the loop is outside the `impl`
//! CALLS.get()        ODD_CALLS.get()     another function has a `CALLS` of its own
//! ```

use proc_macro2::TokenTree;
use syn::visit::Visit;

use crate::model::items::Function;
use crate::source::{Change, Range, splice, tokens_of};

#[derive(Default)]
pub(super) struct Spelling {
    /// Each old word with its new one.
    words: Vec<(String, String)>,
    /// Every place in the function that changes, in order.
    changes: Vec<Change>,
}

impl Spelling {
    pub(super) fn new(source: &str, function: &Function, words: Vec<(String, String)>) -> Self {
        let start = function.range.start;
        let in_source = |(at, new): Change| (Range::new(start + at.start, start + at.end), new);
        let changes = changes(function.range.text(source), &words).into_iter().map(in_source);
        let mut inner = InnerItems(Vec::new());
        inner.visit_block(function.block);
        let has_own_self =
            |at: Range| at.text(source) == "Self" && inner.0.iter().any(|item| item.contains(at));
        let changes = changes.filter(|(at, _)| !has_own_self(*at));
        Self { changes: changes.collect(), words }
    }

    /// A stretch of the function, whose brackets need not match.
    pub(super) fn of_source(&self, source: &str, at: Range) -> String {
        let first = self.changes.partition_point(|(place, _)| place.start < at.start);
        let within = self.changes[first..].iter().take_while(|(place, _)| at.contains(*place));
        splice(source, at, within.cloned().collect())
    }

    /// Code that came from the function, and whose brackets match.
    pub(super) fn of_code(&self, code: &str) -> String {
        splice(code, Range::new(0, code.len()), changes(code, &self.words))
    }
}

struct InnerItems(Vec<Range>);

impl Visit<'_> for InnerItems {
    fn visit_item(&mut self, item: &syn::Item) {
        // The rules of a macro are the function's code.
        self.0.extend((!matches!(item, syn::Item::Macro(_))).then(|| Range::of(item)));
    }
}

fn changes(code: &str, words: &[(String, String)]) -> Vec<Change> {
    if words.is_empty() {
        return Vec::new();
    }
    let change = |token: &TokenTree| {
        let TokenTree::Ident(word) = token else { return None };
        let (_, new) = words.iter().find(|(old, _)| word == old)?;
        let before = code[..Range::of(word).start].trim_end();
        let is_member =
            before.ends_with("::") || (before.ends_with('.') && !before.ends_with(".."));
        (!is_member).then(|| (Range::of(word), new.clone()))
    };
    tokens_of(code).iter().filter_map(change).collect()
}

/// What `Self` must become in code that leaves the `impl` of `function`, if it is in one.
pub(super) fn self_spelled_out(source: &str, function: &Function) -> Option<(String, String)> {
    // With a turbofish, the name serves in both types and expressions.
    let name = Range::of(&function.implementation()?.self_ty).text(source).replacen('<', "::<", 1);
    Some(("Self".to_owned(), name))
}

/// `code` from `function`, with the name of the type in place of `Self`.
pub(super) fn spell_out(source: &str, function: &Function, code: &str) -> String {
    let words = Vec::from_iter(self_spelled_out(source, function));
    splice(code, Range::new(0, code.len()), changes(code, &words))
}

/// `ty` with `name` for each lifetime that it leaves out, and with `is_total` for every other too.
pub(super) fn with_lifetime(ty: &str, name: &str, is_total: bool) -> String {
    let mut edits = Vec::new();
    for token in tokens_of(ty) {
        let range = Range::of(&token);
        match token {
            TokenTree::Punct(punct)
                if punct.as_char() == '&' && !ty[range.end..].trim_start().starts_with('\'') =>
            {
                edits.push((range, format!("&{name} ")));
            }
            TokenTree::Ident(word) if word == "_" || (is_total && word != "static") => {
                let start = ty[..range.end].strip_suffix(&format!("'{word}")).map(str::len);
                edits.extend(start.map(|start| (Range::new(start, range.end), name.to_owned())));
            }
            _ => {}
        }
    }
    splice(ty, Range::new(0, ty.len()), edits)
}
