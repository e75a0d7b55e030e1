//! A copy of the old body that never runs, with checks at the places that need its variables.
//!
//! ```text
//! info!("{n}");             if false { return { { if false { …check… } info!("{n}") }; … } }
//! kids.iter().map(f).sum()  if false { return { must_be_standard(kids.iter()).map(f).sum() } }
//! walk(node.parent())       if false { return { walk(must_point_to::<T>(node.parent())) } }
//! ```

use std::cmp::Reverse;

use syn::visit::Visit;

use super::standard::{ITERATOR_CHECK, iterator_check};
use crate::model::body::Body;
use crate::model::items::Items;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::tree::Usage;
use crate::oracle::macro_check;
use crate::print::Edit;
use crate::source::{Range, flat_tokens, splice, tokens_of};

/// A reference passes through it with no coercion, which would hide that `T` is another type.
const INSTANCE_CHECK: &str = "extern crate core as iterative_core;
    fn pointee_of<T: ?Sized>(_: &T) -> iterative_core::marker::PhantomData<T> { loop {} }
    fn must_keep_its_generic_arguments<T: ?Sized, R: iterative_core::ops::Deref<Target = T>>(
        _: iterative_core::marker::PhantomData<T>, reference: R) -> R { reference }";

const ADAPTED_CHECK: &str = "extern crate core as iterative_library;
    fn must_be_an_iterator<I: iterative_library::iter::Iterator>(iterator: I) -> I { iterator }";

/// A statement for the start of the function's new body. `body` has been desugared, and `edits` may
/// have changed its parameters.
pub(super) fn rehearsal(body: &Body, edits: &[Edit], source: &str, items: &Items) -> String {
    let mut wrappers = Vec::new();
    let mut wrap =
        |at: Range, before: String, after: &'static str| wrappers.push((at, before, after));
    let mut folded = body.folded.clone();
    folded.sort_unstable();
    folded.dedup();
    for &iterator in &folded {
        // A method such as `any` may only borrow it.
        let is_place = body
            .root
            .any(&|node| node.range == iterator && node.is_place() && node.usage != Usage::Value);
        wrap(iterator, format!("{ITERATOR_CHECK}("), if is_place { ".by_ref())" } else { ")" });
    }
    for &iterator in &body.adapted {
        wrap(iterator, "must_be_an_iterator(".to_owned(), ")");
    }
    for call in &body.foreign_macros {
        wrap(call.obstacle.at, format!("{{ {} ", macro_check(call, source)), " }");
    }
    let mut pointees = String::new();
    for (number, argument) in body.deciding.iter().enumerate() {
        let pointee = match argument.generic.as_str() {
            "impl" => {
                format!("pointee_of(&*{})", body.vars[body.parameters[argument.parameter].var].name)
            }
            name => format!("iterative_core::marker::PhantomData::<{name}>"),
        };
        pointees += &format!("let iterative_pointee_{number} = {pointee};");
        let reborrow = if argument.is_mutable { "&mut *" } else { "&*" };
        let check =
            format!("must_keep_its_generic_arguments(iterative_pointee_{number}, {reborrow}(");
        wrap(argument.at, check, "))");
    }
    if wrappers.is_empty() {
        return String::new();
    }
    wrappers.sort_by_key(|(at, ..)| (at.start, Reverse(at.end)));
    let ends =
        wrappers.iter().rev().map(|(at, _, after)| (Range::empty(at.end), after.to_string()));
    let mut changes: Vec<(Range, String)> = ends.collect();
    changes.extend(wrappers.into_iter().map(|(at, before, _)| (Range::empty(at.start), before)));
    let block = items.functions[body.function].block;
    let mut finder = LinkerAttributes(Vec::new());
    finder.visit_block(block);
    changes.extend(finder.0.into_iter().map(|at| (at, String::new())));
    let mut start = if folded.is_empty() { String::new() } else { iterator_check() };
    if !body.adapted.is_empty() {
        start += ADAPTED_CHECK;
    }
    for parameter in body.parameters.iter().filter(|parameter| !parameter.is_self) {
        if let Some(edit) = edits.iter().find(|edit| edit.range == parameter.range) {
            start += &format!(
                "let {} = {};",
                parameter.range.text(source),
                edit.text.trim_start_matches("mut ")
            );
        }
    }
    if !pointees.is_empty() {
        start += &format!("{INSTANCE_CHECK} {pointees}");
    }
    let old = splice(source, Range::of(block), changes);
    format!("if false {{ {start} return {old}; }}")
}

/// A macro that is seen to write something for the linker, which the rehearsal would write again.
pub(super) fn linked_twice(body: &Body, source: &str, items: &Items) -> Option<Obstacle> {
    if body.folded.is_empty()
        && body.adapted.is_empty()
        && body.foreign_macros.is_empty()
        && body.deciding.is_empty()
    {
        return None;
    }
    let mut macros = Vec::new();
    body.root.each(&mut |node| macros.extend(node.is_opaque_macro().then_some(node.range)));
    let links = |at: &Range| {
        let mut tokens = tokens_of(at.text(source));
        tokens.extend(items.macro_rules_within(&tokens).into_iter().flat_map(flat_tokens));
        tokens.iter().any(|token| ["[used]", "link_section"].contains(&&*token.to_string()))
    };
    macros.into_iter().find(links).map(|at| RefusalReason::WrittenTwice.at(at))
}

/// The attributes by which a static or a function may act though nothing uses it, as `#[used]` does.
/// Its copy must not have them.
struct LinkerAttributes(Vec<Range>);

impl Visit<'_> for LinkerAttributes {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        let is_harmless =
            ["allow", "expect", "doc", "cfg"].iter().any(|it| attribute.path().is_ident(it));
        self.0.extend((!is_harmless).then(|| Range::of(attribute)));
    }

    // A type needs its `derive` and its `repr`.
    fn visit_item_struct(&mut self, _: &syn::ItemStruct) {}
    fn visit_item_enum(&mut self, _: &syn::ItemEnum) {}
    fn visit_item_union(&mut self, _: &syn::ItemUnion) {}
}
