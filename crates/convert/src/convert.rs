//! Converts one file alone, with `rustc` as the judge if the file compiles that way.

use std::path::PathBuf;

use crate::edition::Edition;
use crate::facts::Facts;
use crate::groups::{groups, suspects};
use crate::items::Items;
use crate::jobs::{Job, Workshop};
use crate::judge::{Diagnostic, Judge, Rustc, gather};
use crate::obstacle::Why;
use crate::parse::{on_large_stack, parse};
use crate::read::read;
use crate::report::{Conversion, Error, Options, Recursion};
use crate::setting::Setting;
use crate::source::Source;
use crate::tree::Body;

/// Rewrites the recursions of one file of Rust. All other bytes stay as they are.
///
/// # Errors
///
/// If the text is not Rust, is past a limit, or lacks a function that `options` name. A recursion
/// that cannot be converted is no error: see [`Recursion::refusal`].
pub fn convert(text: &str, options: &Options) -> Result<Conversion, Error> {
    let conversion = convert_alone(&Source::single(PathBuf::new(), text), options, false)?;
    ensure_found(&options.functions, &conversion.recursions)?;
    Ok(conversion)
}

/// With `needs_check`, what the compiler cannot check is refused.
pub(crate) fn convert_alone(
    source: &Source,
    options: &Options,
    needs_check: bool,
) -> Result<Conversion, Error> {
    on_large_stack(|| convert_file(source, options, needs_check))?
}

fn convert_file(
    source: &Source,
    options: &Options,
    needs_check: bool,
) -> Result<Conversion, Error> {
    let text = &source.text;
    let syntax = parse(text)?;
    let suspects = suspects(text, &Items::of(&syntax, Edition::E2021));
    let (edition, verdict) = if suspects.is_empty() {
        (Edition::E2021, Ok(Vec::new()))
    } else {
        find_edition(source, options)
    };
    let items = &Items::of(&syntax, edition);
    let read_all =
        |facts: &Facts| suspects.iter().map(|&id| read(text, items, facts, id)).collect::<Vec<_>>();
    let unchecked = verdict.as_ref().err().cloned();
    let rustc: &dyn Judge = &Rustc(edition);
    let judge = (options.use_compiler && unchecked.is_none()).then_some(rustc);
    let facts = judge.map(|judge| gather(source, items, judge, read_all)).transpose()?;
    let mut groups = groups(items, read_all(&facts.unwrap_or_default()));
    groups.retain(|group| is_wanted(items, group, &options.functions));

    let mut workshop = Workshop::new(source, &syntax, Setting { source: text, items, edition });
    workshop.rustfmt_folder = options.rustfmt_folder.as_deref();
    workshop.is_edition_open = options.edition.is_none() && edition == Edition::E2021;
    workshop.old_warnings = verdict.unwrap_or_default();
    let jobs = workshop.run(groups, judge, |group| {
        let why = unchecked.clone().filter(|_| needs_check)?;
        Some(Why::Unchecked(why).at(items.functions[group[0].function].name_range()))
    })?;
    let recursions = jobs.iter().map(|job| workshop.report(job)).collect();
    let mut output = source.changed(jobs.iter().flat_map(Job::changes).collect());
    Ok(Conversion { text: output.files.remove(0).text, recursions, unchecked })
}

/// The edition to convert by, and the original's warnings or why it does not compile alone.
fn find_edition(source: &Source, options: &Options) -> (Edition, Result<Vec<Diagnostic>, String>) {
    let likely = [Edition::E2021, Edition::E2024, Edition::E2018, Edition::E2015];
    let candidates = if options.edition.is_some() { options.edition.as_slice() } else { &likely };
    if !options.use_compiler {
        return (candidates[0], Err("the compiler was not asked".to_owned()));
    }
    let mut first_error = None;
    for &edition in candidates {
        let diagnostics = match Rustc(edition).compile(source) {
            Ok(diagnostics) => diagnostics,
            Err(error) => return (candidates[0], Err(format!("rustc gave no answer: {error}"))),
        };
        match diagnostics.iter().find(|diagnostic| diagnostic.is_error) {
            None => return (edition, Ok(diagnostics)),
            Some(error) => first_error = first_error.or(Some(error.message.clone())),
        }
    }
    let message = first_error.unwrap_or_default();
    (candidates[0], Err(format!("the original does not compile alone: {message}")))
}

/// Whether `wish`, which is `name` or `Type::name`, means the function of this full name.
fn means(wish: &str, full_name: &str) -> bool {
    full_name == wish || full_name.rsplit("::").next() == Some(wish)
}

pub(crate) fn is_wanted(items: &Items, group: &[Body], wishes: &[String]) -> bool {
    let mut names = group.iter().map(|body| items.functions[body.function].full_name());
    wishes.is_empty() || names.any(|name| wishes.iter().any(|wish| means(wish, &name)))
}

pub(crate) fn ensure_found(wishes: &[String], recursions: &[Recursion]) -> Result<(), Error> {
    let names = || recursions.iter().flat_map(|recursion| &recursion.functions);
    match wishes.iter().find(|wish| !names().any(|name| means(wish, name))) {
        Some(missing) => Err(Error::NoSuchRecursion(missing.clone())),
        None => Ok(()),
    }
}
