//! From the edits of a group in two editions to ones that suit any crate.
//!
//! ```text
//! { the loop of 2021 }        { macro_rules! by_edition { … }
//! { the loop of 2024 }          by_edition!(_ { the loop of 2021 } { the loop of 2024 }) }
//! ```
//!
//! A macro cannot ask for the edition, but `$e:expr` matches `_` only from 2024 on.

use super::checks::loop_checks;

use super::rehearsal::rehearsal;
use crate::model::body::Body;
use crate::model::impls::last_name;
use crate::model::items::{Function, Items};
use crate::model::library::Library;
use crate::print::{Edit, Layout};
use crate::source::Range;

const BY_EDITION: &str = "macro_rules! iterative_by_edition {
    ($probe:expr, $before:tt, $since:tt) => { $since };
    ($probe:tt, $before:tt, $since:tt) => { $before };
}";

/// The loop has the author's spans, for their edition and hygiene, so lints take it for theirs.
pub(super) const ALLOWED_LINTS: &str = "#[allow(
    unreachable_code, unreachable_patterns, unused_assignments, unused_variables, unused_mut,
    unused_parens, unused_braces, unused_labels, unused_qualifications, unused_results,
    unfulfilled_lint_expectations, let_underscore_drop, variant_size_differences,
    unused_imports, unused_extern_crates,
    dropping_copy_types, dropping_references, unused_macro_rules,
    edition_2024_expr_fragment_specifier, if_let_rescope, tail_expr_drop_order,
    clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction
)]";

/// The new text of an edit: what comes before a function's body, and that body.
fn split(edit: &Edit) -> (&str, Option<&str>) {
    let start = match edit.layout {
        Layout::Inline => None,
        Layout::Body(_) => Some(0),
        Layout::Items(_) => match new_items(&edit.text).last() {
            Some(syn::Item::Fn(driver)) => Some(Range::of(&driver.block).start),
            _ => None,
        },
    };
    start.map_or((&edit.text, None), |start| (&edit.text[..start], Some(&edit.text[start..])))
}

fn new_items(code: &str) -> Vec<syn::Item> {
    syn::parse_str::<syn::File>(code).map(|file| file.items).unwrap_or_default()
}

/// `None` if the editions differ in more than the bodies of functions.
pub(super) fn finish(
    group: &[Body],
    [before_2024, since_2024]: [&[Edit]; 2],
    source: &str,
    items: &Items,
) -> Option<Vec<(Range, String)>> {
    let functions: Vec<_> = group.iter().map(|body| &items.functions[body.function]).collect();

    let of_function = |function: &&Function| attribute_edits(function, group.len() > 1, source);
    let mut edits: Vec<_> = functions.iter().flat_map(of_function).collect();
    if before_2024.len() != since_2024.len() {
        return None;
    }
    for (edit, other) in before_2024.iter().zip(since_2024) {
        let ((head, body), (other_head, other_body)) = (split(edit), split(other));
        if head != other_head {
            return None;
        }
        let mut text = head.to_owned();
        if let (Some(body), Some(other_body)) = (body, other_body) {
            let has_loop = group.len() == 1 || !head.is_empty();
            let mut checks =
                if has_loop { loop_checks(group, source, items) } else { String::new() };
            if let Some(own) = group
                .iter()
                .find(|own| Range::of(items.functions[own.function].block) == edit.range)
            {
                checks += &rehearsal(own, before_2024, source, items);
            }
            text += &joined(&checks, [body, other_body]);
        }
        if let Layout::Items(_) = edit.layout {
            text = with_attributes(&text, ALLOWED_LINTS);
        }
        edits.push((edit.range, text));
    }
    Some(edits)
}

fn attribute_edits(function: &Function, is_in_group: bool, source: &str) -> Vec<(Range, String)> {
    let (mut edits, mut added, mut end) = (Vec::new(), String::new(), function.range.start);
    for attribute in function.attributes {
        if let syn::AttrStyle::Inner(_) = attribute.style {
            // It was in the body, which is replaced.
            added += &format!("#[{}]", Range::of(&attribute.meta).text(source));
            continue;
        }
        end = Range::of(attribute).end;
        if last_name(attribute.path()) == "iterative" {
            // It would come second, and find no recursion.
            edits.push((Range::of(attribute), String::new()));
        }
    }
    if is_in_group {
        // Each was called by another, and now perhaps only the loop has its code.
        added += "#[allow(dead_code)]";
    }
    // The last attribute has the last word on a lint.
    edits.push((Range::empty(end), added + ALLOWED_LINTS));
    edits
}

fn joined(checks: &str, [before, since]: [&str; 2]) -> String {
    let mut import = String::new();
    for (library, name) in [("core", Some(Library::LINKED.core)), ("alloc", Library::LINKED.heap)] {
        if let Some(name) = name.filter(|name| before.contains(name) || since.contains(name)) {
            import += &format!("extern crate {library} as {name};");
        }
    }
    let checks =
        format!("#[allow(dead_code, non_snake_case, non_local_definitions)] {{ {checks} }}");
    if before == since {
        return format!("{{ {import} {checks} {}", &before.trim_start()[1..]);
    }
    format!("{{ {import} {checks} {BY_EDITION} iterative_by_edition!(_, {before}, {since}) }}")
}

fn with_attributes(code: &str, attributes: &str) -> String {
    let place = |item: &syn::Item| (Range::empty(Range::of(item).start), attributes.to_owned());
    let edits = new_items(code).iter().map(place).collect();
    crate::source::splice(code, Range::new(0, code.len()), edits)
}
