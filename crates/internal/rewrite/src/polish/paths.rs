//! Gives a path to each standard name of the converter's that would not mean the standard item.
//!
//! ```text
//! Vec::new()         alloc::vec::Vec::new()       in a `no_std` crate
//! drop(guard)        std::mem::drop(guard)        where the author has a `drop`
//! ```
//!
//! The author's own bytes are never touched.

use std::collections::BTreeSet;

use crate::print::tree::{Expr, Piece, Stmt};
use crate::print::walk::{Rewriter, rewrite};
use crate::source::{Range, splice, words};
use crate::stdlib::is_written_name;

/// `spelling` gives what to write for the first name of a path, if not that name.
pub(crate) fn qualify(stmts: &mut Vec<Stmt>, mut spelling: impl FnMut(&str) -> Option<String>) {
    each_written(stmts, |text| {
        let mut edits = Vec::new();
        for (at, word) in placed_words(text) {
            let before = text[..at.start].trim_end();
            if before.ends_with("r#") {
                let shield = Range::new(at.start - "r#".len(), at.start);
                edits.extend(is_written_name(word).then(|| (shield, String::new())));
            } else if !before.ends_with("::") && !before.ends_with('.') && !before.ends_with("fn") {
                edits.extend(spelling(word).map(|path| (at, path)));
            }
        }
        *text = splice(text, Range::new(0, text.len()), edits);
    });
}

/// The methods that the converter's words call.
pub(crate) fn written_methods(stmts: &mut Vec<Stmt>) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    each_written(stmts, |text| {
        let methods = placed_words(text)
            .filter(|(at, _)| text[..at.start].ends_with('.') && text[at.end..].starts_with('('));
        found.extend(methods.map(|(_, word)| word.to_owned()));
    });
    found
}

fn placed_words(text: &str) -> impl Iterator<Item = (Range, &str)> {
    let mut done = 0;
    words(text).map(move |word| {
        let start = done + text[done..].find(word).unwrap_or(0);
        done = start + word.len();
        (Range::new(start, done), word)
    })
}

fn each_written(stmts: &mut Vec<Stmt>, visit: impl FnMut(&mut String)) {
    struct Visitor<F>(F);
    impl<F: FnMut(&mut String)> Rewriter for Visitor<F> {
        fn expr(&mut self, expr: &mut Expr) {
            let Expr::Text(_, pieces) = expr else { return };
            for piece in pieces {
                if let Piece::Written(text) = piece {
                    self.0(text);
                }
            }
        }
    }
    rewrite(stmts, &mut Visitor(visit));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::print::print;

    #[test]
    fn only_the_converters_own_first_names_get_a_path() {
        let mut stmts =
            vec![Stmt::Expr(Expr::written("drop($.drop(), my::drop)", [Expr::plain("drop(a)")]))];
        qualify(&mut stmts, |name| (name == "drop").then(|| "std::mem::drop".to_owned()));
        assert_eq!(print(&stmts), "std::mem::drop(drop(a).drop(), my::drop);\n");
    }
}
