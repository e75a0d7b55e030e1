//! Whether the names in a function keep their meaning where its loop puts them.

use std::collections::BTreeSet;

use proc_macro2::TokenTree;

use crate::cut::Member;
use crate::model::items::Function;
use crate::model::macros::MacroMeaning;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::scopes::{Meaning, Scope, Space};
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node};
use crate::source::{Range, as_word, placeholders, tokens_of, words};
use crate::stdlib::macros;

/// Refuses code that would mean something else in a loop outside the `impl` of `member`.
pub(super) fn check_leaving_impl(setting: Setting, member: &Member) -> Result<(), Obstacle> {
    let (items, function) = (setting.items, member.function);
    let Some(item) = function.implementation() else { return Ok(()) };
    // Inside its `impl`, a trait is in scope even if nothing imports it.
    let unimported = function.trait_name().filter(|name| {
        item.trait_.as_ref().is_some_and(|(_, path, _)| path.segments.len() > 1)
            && !items.paths.always_imports(&function.scopes, name)
    });
    let is_of_trait = |name: &str| {
        let mut named = items.named(name).iter().map(|&id| items.functions[id].trait_name());
        unimported.is_some() && named.any(|owner| owner == unimported)
    };
    let needs_trait = |node: &Node| {
        node.callee.is_none() && matches!(&node.kind, Kind::Method(name) if is_of_trait(name))
    };
    let what = if member.body.root.any(&needs_trait) {
        "a method of a trait that is not imported, in a group that spans several impls,"
    } else if may_quote(setting, member, function.range.text(setting.source), "Self") {
        "a `Self` in a macro, in a group that spans several impls,"
    } else {
        return Ok(());
    };
    Err(RefusalReason::Unsupported(what).at(function.name_range()))
}

/// The loop copies types from the signature into the body, where each must mean the same.
pub(super) fn hidden_from_signature(setting: Setting, function: &Function) -> Option<Range> {
    let (items, inner) =
        (setting.items, [&function.scopes[..], &[Scope::of(function.block)]].concat());
    let is_type = |meaning: &Meaning| match meaning {
        Meaning::Item(start) => items.keys.contains_key(start) || items.aliases.contains_key(start),
        Meaning::Foreign(path) => path.len() > 1,
        _ => false,
    };
    let is_hidden = |word: &str| {
        let meanings = |scopes| items.paths.meanings(scopes, &[word.to_owned()], Space::Types);
        let outer = meanings(&function.scopes);
        meanings(&inner).iter().any(|it| is_type(it) && !outer.iter().any(|own| own.is_like(it)))
    };
    let signature = Range::of(function.signature);
    let mut written = Vec::from_iter(words(signature.text(setting.source)));
    // A path needs no import, so its names may be imported again.
    written.retain(|word| !signature.text(setting.source).contains(&format!("::{word}")));
    written.into_iter().any(is_hidden).then_some(signature)
}

/// Every word of a function, of its format strings and of the macros that it calls.
pub(super) fn mentioned(setting: Setting, member: &Member) -> BTreeSet<String> {
    let text = member.function.range.text(setting.source);
    let rules = setting.items.macro_rules_within(&tokens_of(text));
    let rules: String = rules.iter().map(|rules| format!("{rules} ")).collect();
    let all = words(text).chain(words(&rules)).map(str::to_owned);
    all.chain(captured_names(text)).chain(captured_names(&rules)).collect()
}

/// The names in the format strings of `code`, whose braces may be written as escapes.
pub(super) fn captured_names(code: &str) -> Vec<String> {
    let literals = tokens_of(code).into_iter().filter(|it| matches!(it, TokenTree::Literal(_)));
    let found = literals.flat_map(|literal| placeholders(code, Range::of(&literal)));
    found.flat_map(|it| it.counts.into_iter().chain([it.subject])).map(|(name, _)| name).collect()
}

/// Whether a macro in the inner item `text` is given `name`, and may print it.
pub(super) fn may_quote(setting: Setting, member: &Member, text: &str, name: &str) -> bool {
    let scopes = [&member.function.scopes[..], &[Scope::of(member.function.block)]].concat();
    tokens_of(text).windows(4).any(|call| {
        let [before, TokenTree::Ident(called), TokenTree::Punct(mark), TokenTree::Group(given)] =
            call
        else {
            return false;
        };
        let called = called.to_string();
        let only_evaluates = || {
            let meaning = setting.items.macro_meaning(&scopes, std::slice::from_ref(&called));
            matches!(meaning, MacroMeaning::Known(_))
                && called != "stringify"
                && !macros::quotes_condition(as_word(&called))
                && before.to_string() != ":"
        };
        mark.as_char() == '!'
            && called != "thread_local"
            && words(&given.to_string()).any(|word| word == as_word(name))
            && !only_evaluates()
    })
}
