//! Takes an excerpt through the passes.

use std::path::PathBuf;

use super::checks::place_check;
use super::excerpt::{Excerpt, Form};
use super::finish::finish;
use super::outcome::{Change, Expansion, Fault};
use super::rehearsal::linked_twice;
use super::shallow::recurse_while_shallow;
use super::type_checks::type_checks;
use crate::analyse::{analyse, candidates};
use crate::desugar::desugar;
use crate::emit::GroupNames;
use crate::model::body::Body;
use crate::model::items::{Function, Items};
use crate::model::library::Library;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::model::stage::Style;
use crate::model::tree::Kind;
use crate::rewrite::rewrite;
use crate::source::Edition;
use crate::source::Source;
use crate::source::on_large_stack;
use crate::source::{Names, Range};

/// Rewrites every recursion of a function, an `impl` or an inline module.
///
/// # Errors
///
/// If any is refused, or there is none.
pub fn expand(item: &str) -> Result<Expansion, Vec<Fault>> {
    // On a thread of its own, `proc_macro2` also parses for itself, and so knows where tokens are.
    on_large_stack(|| expand_here(item)).unwrap_or_else(|error| {
        let reason = format!("`#[iterative]` cannot start a thread: {error}");
        Err(vec![Fault::new(None, &reason, "allow the compiler more memory")])
    })
}

fn expand_here(item: &str) -> Result<Expansion, Vec<Fault>> {
    let (excerpt, syntax) = Excerpt::of(item).map_err(|fault| vec![fault])?;
    let source = &excerpt.source;
    let mut items = Items::of(&syntax, Edition::E2021);
    items.is_excerpt = true;
    items.has_large_array = excerpt.has_large_array();

    let file = Source::single(PathBuf::new(), source);
    let candidates = candidates(&file, &items);
    // Only an oracle can fail.
    let groups = analyse(&file, &mut items, &candidates, None).unwrap_or_default();
    let items = &items;
    if groups.is_empty() {
        return Err(vec![no_recursion(excerpt.form)]);
    }

    let mut type_names = Names::default();
    type_names.avoid(source);
    let (mut changes, mut faults) = (Vec::new(), Vec::new());
    for group in &groups {
        let functions: Vec<_> = group.iter().map(|body| &items.functions[body.function]).collect();
        let edits = match nested_recursion(&functions, &groups, items) {
            Some(obstacle) => Err(obstacle),
            None => edits_of(group, source, items, &mut type_names),
        };
        match edits {
            Ok(edits) => changes.push(change(&excerpt, group, &functions, edits)),
            Err(obstacle) => faults.push(refusal(&excerpt, &functions, &obstacle)),
        }
    }
    for check in type_checks(source, items) {
        changes.push(Change {
            edits: vec![(excerpt.within_item(Range::empty(check.item.end)), check.code)],
            origins: Vec::new(),
            name: excerpt.within_item(check.name),
            locals: Vec::new(),
        });
    }
    let needs_scope = excerpt.form == Form::Impl;
    if faults.is_empty() { Ok(Expansion { changes, needs_scope }) } else { Err(faults) }
}

fn nested_recursion(functions: &[&Function], all: &[Vec<Body>], items: &Items) -> Option<Obstacle> {
    let mut others = all.iter().flatten().map(|body| &items.functions[body.function]);
    let is_inside = |inner: &&Function| {
        functions
            .iter()
            .any(|outer| outer.range != inner.range && outer.range.contains(inner.range))
    };
    Some(RefusalReason::HoldsRecursion.at(Range::of(&others.find(is_inside)?.signature.ident)))
}

fn edits_of(
    group: &[Body],
    source: &str,
    items: &Items,
    type_names: &mut Names,
) -> Result<Vec<(Range, String)>, Obstacle> {
    let names = GroupNames::new(items, group, type_names);
    let in_edition = |edition| {
        let setting =
            Setting { library: Library::LINKED, ..Setting::new(source, source, items, edition) };
        let mut group = group.to_vec();
        desugar(&mut group, setting);
        // No one reads this loop, and there is no second try if it does not compile.
        rewrite(Setting { style: Style::Cautious, ..setting }, &group, &names)
            .map(|rewrite| (rewrite, group))
    };
    let (before, desugared) = in_edition(Edition::E2021)?;
    if let Some(obstacle) = desugared.iter().find_map(|body| linked_twice(body, source, items)) {
        return Err(obstacle);
    }
    let (since, _) = in_edition(Edition::E2024)?;
    let name = Range::of(&items.functions[group[0].function].signature.ident);
    let mut edits = finish(&desugared, [&before.edits, &since.edits], source, items)
        .ok_or(RefusalReason::NeedsEdition.at(name))?;
    if !before.is_tail {
        recurse_while_shallow(group, &mut edits, (source, items), type_names);
    }
    Ok(edits)
}

fn change(
    excerpt: &Excerpt,
    group: &[Body],
    functions: &[&Function],
    mut edits: Vec<(Range, String)>,
) -> Change {
    if let Some(alone) = functions.iter().find(|function| function.range == excerpt.item) {
        let end = Range::empty(excerpt.item.end);
        edits.extend(place_check(excerpt.form, alone).map(|check| (end, check)));
    }
    let mut locals = Vec::new();
    for body in group {
        locals.extend(body.vars.iter().map(|var| var.name.clone()));
        body.root.each(&mut |node| {
            if let Kind::Loop(Some(label)) | Kind::For(Some(label)) | Kind::Block(Some(label)) =
                &node.kind
            {
                locals.push(label.trim_start_matches('\'').to_owned());
            }
        });
    }
    Change {
        edits: edits.into_iter().map(|(range, text)| (excerpt.within_item(range), text)).collect(),
        origins: functions.iter().map(|function| excerpt.within_item(function.range)).collect(),
        name: excerpt.within_item(Range::of(&functions[0].signature.ident)),
        locals,
    }
}

fn no_recursion(form: Form) -> Fault {
    let (what, way_out) = match form {
        Form::Function | Form::Method => (
            "this function does not call itself",
            "if it recurses through other functions, put the attribute on an `impl` or an inline \
             module that holds them all",
        ),
        Form::Impl | Form::Module => (
            "no function here calls itself, directly or through the others",
            "put the attribute on an inline module that holds every function of the recursion",
        ),
    };
    Fault::new(None, &format!("`#[iterative]` sees no recursion: {what}"), way_out)
}

fn refusal(excerpt: &Excerpt, functions: &[&Function], Obstacle { at, why }: &Obstacle) -> Fault {
    const SHOW_TYPES: &str = "put the attribute on an inline module that also holds the types";
    let way_out = match (why, functions[0].trait_name()) {
        (RefusalReason::UnknownReceiver, Some(name)) => {
            format!(
                "write a recursive call as `<Self as {name}>::method(receiver)`, or {SHOW_TYPES}"
            )
        }
        (RefusalReason::UnknownReceiver, None) => format!(
            "write a recursive call as `Self::method(receiver)` and any other as \
             `Type::method(receiver)`, or {SHOW_TYPES}"
        ),
        (RefusalReason::OperandOrder, _) => {
            format!("give the call's result a name with `let` on the line before, or {SHOW_TYPES}")
        }
        (RefusalReason::HoldsRecursion, _) => "move the inner function out".to_owned(),
        (RefusalReason::NeedsEdition, _) => "give each temporary a `let` of its own".to_owned(),
        _ => why.way_out(),
    };
    let names: Vec<&str> = functions.iter().map(|function| function.name.as_str()).collect();
    let reason = format!("cannot convert `{}`: {}", names.join("`, `"), why.reason());
    Fault::new(Some(excerpt.within_item(*at)), &reason, &way_out)
}
