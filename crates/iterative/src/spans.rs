//! Gives each token of a loop the span of the author's token that it came from.
//!
//! A loop is mostly pieces of the old code in a new order, so each run of new tokens is matched
//! with the longest equal run of old ones. A wrong match can only misplace an error: whatever its
//! place, a name resolves as the author's name does, and all has the author's edition.

use std::collections::HashMap;

use hanoi_rewrite::attribute::{Change, Fault};
use proc_macro::{Delimiter, Group, Span, TokenTree};

use crate::source::{Role, Source, Token};

/// The old tokens of one change.
pub(crate) struct Origin<'a> {
    tokens: Vec<&'a Token>,
    by_text: HashMap<&'a str, Vec<usize>>,
    /// For what is wholly new.
    name: Span,
}

impl<'a> Origin<'a> {
    pub(crate) fn of(source: &'a Source, change: &Change) -> Result<Self, Fault> {
        let tokens: Vec<_> = change.origins.iter().flat_map(|range| source.within(range)).collect();
        let mut by_text: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, token) in tokens.iter().enumerate() {
            by_text.entry(&token.text).or_default().push(index);
        }
        // The name may be the argument of a `macro_rules!`, and of another edition than its body.
        let name = source.within(&change.name)[0].span;
        let keyword = by_text.get("fn").map_or(name, |places| tokens[places[0]].span);
        let origin = Self { tokens, by_text, name: name.resolved_at(keyword) };
        change.locals.iter().try_for_each(|local| origin.check_hygiene(local))?;
        Ok(origin)
    }

    /// In a `macro_rules!`, the macro's `n` and its caller's `n` are two variables.
    fn check_hygiene(&self, name: &str) -> Result<(), Fault> {
        // Spans cannot be compared, but at one place they print alike only if they resolve alike.
        let context = |token: &Token| format!("{:?}", self.name.resolved_at(token.span));
        let mut uses = self.by_text.get(name).into_iter().flatten().map(|&at| self.tokens[at]);
        let first = uses.next().map(context);
        match uses.find(|token| Some(context(token)) != first) {
            None => Ok(()),
            Some(other) => Err(Fault::new(
                Some(other.start..other.start + name.len()),
                &format!("cannot convert this: a macro and its caller each have a `{name}`"),
                "rename one of them",
            )),
        }
    }

    /// The author's own brackets and arguments of a macro that has the tokens `new` after its name.
    /// Only they still have the spacing that `stringify!` prints.
    pub(crate) fn macro_arguments(&self, new: &[Token]) -> Result<Option<Group>, Fault> {
        let is_same = |&&start: &&usize| {
            self.tokens[start..]
                .iter()
                .map(|old| &old.text)
                .take(new.len())
                .eq(new.iter().map(|new| &new.text))
        };
        let places = self.by_text.get(new[0].text.as_str()).into_iter().flatten().filter(is_same);
        let mut calls = places.map(|&start| &self.tokens[start..][..new.len()]);
        let Some(first) = calls.next() else { return self.check_changed(&new[0]).map(|()| None) };
        let spacing = |call: &[&Token]| -> Vec<bool> {
            call.windows(2)
                .map(|pair| pair[0].start + pair[0].text.len() == pair[1].start)
                .collect()
        };
        // A failed assertion prints its condition, with any macro in it as it was typed.
        let prints_macro = new[0].text.ends_with("assert")
            && (first.iter().any(|token| is_fragment(token))
                || new[2..].windows(2).any(|pair| is_name(&pair[0]) && pair[1].text == "!"));
        let may_quote = prints_macro || !hanoi_rewrite::attribute::is_standard_macro(&new[0].text);
        match (calls.find(|other| may_quote && spacing(other) != spacing(first)), &first[2].role) {
            (Some(other), _) => Err(Fault::new(
                Some(other[0].start..other[1].start),
                "cannot convert this: two calls of a macro differ only in their spaces, which it may print",
                "space them alike",
            )),
            (None, Role::Open(group, _)) if may_quote => Ok(Some(group.clone())),
            (None, _) => Ok(None),
        }
    }

    /// The message of a changed assertion would show the brackets that a fragment was given.
    fn check_changed(&self, name: &Token) -> Result<(), Fault> {
        let places = self.by_text.get(name.text.as_str()).into_iter().flatten();
        for &start in places.filter(|_| name.text.ends_with("assert")) {
            let Some(Role::Open(arguments, _)) = self.tokens.get(start + 2).map(|it| &it.role)
            else {
                continue;
            };
            let inside = Source::of(arguments.stream()).tokens;
            let has_message = arguments.stream().into_iter().any(|it| it.to_string() == ",");
            if !has_message && inside.iter().any(is_fragment) {
                let at = self.tokens[start].start;
                return Err(Fault::new(
                    Some(at..at + name.text.len()),
                    "cannot convert this: a failure prints this condition, whose text the loop would change",
                    "give it a message",
                ));
            }
        }
        Ok(())
    }

    /// A span for each of `new`, and the old token if there is one.
    pub(crate) fn align(&self, new: &[Token]) -> Vec<(Span, Option<&'a Token>)> {
        let (mut aligned, mut next_old) = (Vec::new(), 0);
        while let Some(token) = new.get(aligned.len()) {
            let rest = &new[aligned.len()..];
            let run = |&start: &usize| {
                let pairs = self.tokens[start..].iter().zip(rest);
                pairs.take_while(|(old, new)| old.text == new.text).count()
            };
            // Of equal runs, the next one along is the likeliest.
            let places = self.by_text.get(token.text.as_str()).into_iter().flatten();
            let best = places.max_by_key(|start| (run(start), !start.wrapping_sub(next_old)));
            let is_word =
                matches!(token.role, Role::Leaf(TokenTree::Ident(_) | TokenTree::Literal(_)));
            match best.filter(|start| is_word || run(start) > 1) {
                Some(start) => {
                    next_old = start + run(start);
                    let old = &self.tokens[*start..next_old];
                    aligned.extend(old.iter().map(|old| (whole_span(old), Some(*old))));
                }
                None => aligned.push((self.name, None)),
            }
        }
        aligned
    }
}

fn whole_span(token: &Token) -> Span {
    if let Role::Open(group, _) = &token.role { group.span() } else { token.span }
}

fn is_name(token: &Token) -> bool {
    matches!(token.role, Role::Leaf(TokenTree::Ident(_)))
}

fn is_fragment(token: &Token) -> bool {
    matches!(&token.role, Role::Open(group, _) if group.delimiter() == Delimiter::None)
}
