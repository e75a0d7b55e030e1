//! Takes a file through the passes, and lets the compiler judge the result.

use std::collections::HashMap;

use proc_macro2::TokenTree;

use crate::blame::blame;
use crate::edition::Edition;
use crate::facts::Facts;
use crate::flatten::Setting;
use crate::groups::{groups, suspects};
use crate::items::Items;
use crate::judge::{Diagnostic, compile, gather};
use crate::layout::lay_out;
use crate::obstacle::{Obstacle, Why};
use crate::parse::parse;
use crate::plan::Style;
use crate::prepare::prepare;
use crate::read::read;
use crate::report::{Conversion, Error, Options, Recursion, Refusal};
use crate::rewrite::{Rewrite, rewrite};
use crate::text::{Names, Range, splice, tokens_of};
use crate::tidy::tidied;
use crate::tree::Body;

/// Enough for the deepest tree that the limits of [`crate::parse`] let through, unoptimised. Only
/// the pages that are touched cost memory.
const STACK_BYTES: usize = 512 << 20;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Rewrites the recursions of one file of Rust. All other bytes stay as they are.
///
/// # Errors
///
/// If the text is not Rust, is past a limit, or lacks a function that `options` name. A recursion
/// that cannot be converted is no error: see [`Recursion::refusal`].
pub fn convert(text: &str, options: &Options) -> Result<Conversion, Error> {
    let source = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    let mut conversion = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let worker = thread.spawn_scoped(scope, || convert_file(source, options))?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })?;
    conversion.text.insert_str(0, &text[..text.len() - source.len()]);
    Ok(conversion)
}

/// One recursive group, and how its conversion stands.
struct Job {
    group: Vec<Body>,
    style: Style,
    outcome: Result<Rewrite, Obstacle>,
}

struct File<'a> {
    setting: Setting<'a>,
    options: &'a Options,
    /// Whether the file might be of edition 2024 just as well.
    is_edition_open: bool,
    old_warnings: Vec<Diagnostic>,
    type_names: Names,
    mentions: HashMap<String, Vec<Range>>,
}

fn convert_file(source: &str, options: &Options) -> Result<Conversion, Error> {
    let syntax = parse(source)?;
    let items = &Items::of(&syntax);
    let suspects = suspects(source, items);
    let read_all = |facts: &Facts| {
        suspects.iter().map(|&id| read(source, items, facts, id)).collect::<Vec<_>>()
    };
    let (edition, verdict) = if suspects.is_empty() {
        (Edition::E2021, Ok(Vec::new()))
    } else {
        find_edition(source, options)
    };
    let unchecked = verdict.as_ref().err().cloned();
    let is_checked = options.use_compiler && unchecked.is_none();
    let facts =
        if is_checked { gather(source, items, edition, read_all)? } else { Facts::default() };
    let groups = chosen(items, groups(items, read_all(&facts)), &options.functions)?;

    let is_edition_open = options.edition.is_none() && edition == Edition::E2021;
    let mut file = File::new(Setting { source, items, edition }, options, is_edition_open);
    file.old_warnings = verdict.unwrap_or_default();
    let starts: Vec<Range> =
        groups.iter().flatten().map(|body| items.functions[body.function].range).collect();
    let mut jobs = Vec::new();
    for mut group in groups {
        prepare(&mut group, file.setting);
        let mut own = group.iter().map(|body| items.functions[body.function].range);
        let inner = own.find_map(|outer| {
            starts.iter().find(|inner| outer != **inner && outer.contains(**inner))
        });
        let outcome = match inner {
            Some(inner) => {
                Err(if group.len() > 1 { Why::Scattered } else { Why::HoldsRecursion }.at(*inner))
            }
            None => file.attempt(&group, Style::Short),
        };
        jobs.push(Job { group, style: Style::Short, outcome });
    }
    file.lay_out(jobs.iter_mut());
    while is_checked && file.revise(&mut jobs)? {}
    let line_starts: Vec<usize> =
        [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let recursions = jobs.iter().map(|job| file.report(job, &line_starts)).collect();
    Ok(Conversion { text: file.assemble(&jobs).0, recursions, unchecked })
}

/// The edition to convert by, and the original's warnings or why it does not compile alone.
fn find_edition(source: &str, options: &Options) -> (Edition, Result<Vec<Diagnostic>, String>) {
    let likely = [Edition::E2021, Edition::E2024, Edition::E2018, Edition::E2015];
    let candidates = if options.edition.is_some() { options.edition.as_slice() } else { &likely };
    if !options.use_compiler {
        return (candidates[0], Err("the compiler was not asked".to_owned()));
    }
    let mut first_error = None;
    for &edition in candidates {
        let diagnostics = match compile(source, edition) {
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

fn chosen(
    items: &Items,
    mut groups: Vec<Vec<Body>>,
    wanted: &[String],
) -> Result<Vec<Vec<Body>>, Error> {
    let has = |group: &[Body], name: &String| {
        group
            .iter()
            .map(|body| &items.functions[body.function])
            .any(|function| function.name == *name || function.full_name() == *name)
    };
    if let Some(missing) = wanted.iter().find(|name| !groups.iter().any(|group| has(group, name))) {
        return Err(Error::NoSuchRecursion(missing.clone()));
    }
    groups.retain(|group| wanted.is_empty() || wanted.iter().any(|name| has(group, name)));
    Ok(groups)
}

/// Where an edit lies in the output, with the indices of its job and of itself.
type Placed = (Range, usize, usize);

impl<'a> File<'a> {
    fn new(setting: Setting<'a>, options: &'a Options, is_edition_open: bool) -> Self {
        let mut type_names = Names::default();
        type_names.avoid(setting.source);
        let mut mentions: HashMap<String, Vec<Range>> = HashMap::new();
        let tokens = tokens_of(setting.source);
        for pair in tokens.windows(2) {
            if let [TokenTree::Ident(name), TokenTree::Group(_)] = pair {
                mentions.entry(name.to_string()).or_default().push(Range::of(name));
            }
        }
        Self { setting, options, is_edition_open, old_warnings: Vec::new(), type_names, mentions }
    }

    fn attempt(&mut self, group: &[Body], style: Style) -> Result<Rewrite, Obstacle> {
        if self.is_edition_open {
            let edits = |edition| {
                let rewrite = rewrite(
                    Setting { edition, ..self.setting },
                    group,
                    style,
                    &mut Names::default(),
                    &self.mentions,
                );
                rewrite.ok().map(|rewrite| rewrite.edits)
            };
            if edits(Edition::E2021) != edits(Edition::E2024) {
                return Err(Why::NeedsEdition.at(self.name_of(group)));
            }
        }
        rewrite(self.setting, group, style, &mut self.type_names, &self.mentions)
    }

    fn name_of(&self, group: &[Body]) -> Range {
        Range::of(&self.setting.items.functions[group[0].function].signature.ident)
    }

    fn lay_out<'j>(&self, jobs: impl Iterator<Item = &'j mut Job>) {
        let source = self.setting.source;
        let mut edits: Vec<_> =
            jobs.flat_map(|job| &mut job.outcome).flat_map(|rewrite| &mut rewrite.edits).collect();
        lay_out(
            source,
            edits.iter_mut().map(|edit| &mut **edit).collect(),
            self.setting.edition,
            self.options.rustfmt_folder.as_deref(),
        );
        if source.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) {
            edits.into_iter().for_each(|edit| edit.text = edit.text.replace('\n', "\r\n"));
        }
    }

    fn assemble(&self, jobs: &[Job]) -> (String, Vec<Placed>) {
        let mut all = Vec::new();
        for (job, rewrite) in jobs
            .iter()
            .enumerate()
            .filter_map(|(index, job)| Some((index, job.outcome.as_ref().ok()?)))
        {
            all.extend(rewrite.edits.iter().enumerate().map(|(index, edit)| (edit, job, index)));
        }
        all.sort_by_key(|(edit, ..)| edit.range);
        let (mut placed, mut old_end, mut new_end) = (Vec::new(), 0, 0);
        for (edit, job, index) in &all {
            let start = new_end + edit.range.start - old_end;
            (old_end, new_end) = (edit.range.end, start + edit.text.len());
            placed.push((Range::new(start, new_end), *job, *index));
        }
        let source = self.setting.source;
        let edits = all.into_iter().map(|(edit, ..)| (edit.range, edit.text.clone())).collect();
        (splice(source, Range::new(0, source.len()), edits), placed)
    }

    /// Compiles the output, and acts on what the compiler says. Returns whether anything changed.
    fn revise(&mut self, jobs: &mut [Job]) -> Result<bool, Error> {
        let (text, placed) = self.assemble(jobs);
        if placed.is_empty() {
            return Ok(false);
        }
        let diagnostics = compile(&text, self.setting.edition)?;
        let place = |diagnostic: &Diagnostic| {
            let at = diagnostic.at?;
            placed
                .get(placed.partition_point(|(range, ..)| range.end < at.end))
                .filter(|(range, ..)| range.contains(at))
        };
        let errors: Vec<&Diagnostic> =
            diagnostics.iter().filter(|diagnostic| diagnostic.is_error).collect();
        let mut failed: HashMap<usize, &Diagnostic> =
            errors.iter().rev().filter_map(|&error| Some((place(error)?.1, error))).collect();
        if let (true, Some(error)) = (failed.is_empty(), errors.first()) {
            // An error outside the new code could be due to any of it.
            failed = placed.iter().map(|(_, job, _)| (*job, *error)).collect();
        }
        let mut retried = Vec::new();
        for (index, job) in jobs.iter_mut().enumerate() {
            let Some(error) = failed.get(&index) else { continue };
            job.outcome = match std::mem::replace(&mut job.style, Style::Cautious) {
                Style::Short => self.attempt(&job.group, Style::Cautious),
                Style::Cautious => Err(blame(self.setting.source, &job.group, error, &text)),
            };
            retried.push(job);
        }
        if !retried.is_empty() {
            self.lay_out(retried.into_iter());
            return Ok(true);
        }
        let mut warnings: HashMap<(usize, usize), Vec<(&str, Range)>> = HashMap::new();
        for warning in &diagnostics {
            let (Some(at), Some(&(range, job, edit))) = (warning.at, place(warning)) else {
                continue;
            };
            if warning.code == "unused_mut" || !self.had_warning(&jobs[job].group, &warning.code) {
                let within = Range::new(at.start - range.start, at.end - range.start);
                warnings.entry((job, edit)).or_default().push((&warning.code, within));
            }
        }
        let mut is_changed = false;
        for ((job, edit), warnings) in warnings {
            if let Ok(rewrite) = &mut jobs[job].outcome {
                let code = &mut rewrite.edits[edit].text;
                let new_code = tidied(code, &warnings);
                is_changed |= new_code != *code;
                *code = new_code;
            }
        }
        Ok(is_changed)
    }

    /// Whether the lint had something to say of the original too.
    fn had_warning(&self, group: &[Body], lint: &str) -> bool {
        group.iter().any(|body| {
            let function = self.setting.items.functions[body.function].range;
            let mut places = self.old_warnings.iter().filter(|old| old.code == lint);
            places.any(|old| old.at.is_some_and(|at| function.contains(at)))
        })
    }

    fn report(&self, job: &Job, line_starts: &[usize]) -> Recursion {
        let Setting { source, items, .. } = self.setting;
        let line = |at: Range| line_starts.partition_point(|&start| start <= at.start);
        let refusal = |Obstacle { at, why }: &Obstacle| Refusal {
            line: line(*at),
            column: source[line_starts[line(*at) - 1]..at.start].chars().count() + 1,
            width: at.text(source).lines().next().map_or(1, |first| first.chars().count()),
            reason: why.reason(),
            way_out: why.way_out(),
        };
        Recursion {
            functions: job
                .group
                .iter()
                .map(|body| items.functions[body.function].full_name())
                .collect(),
            line: line(self.name_of(&job.group)),
            is_tail: job.outcome.as_ref().is_ok_and(|rewrite| rewrite.is_tail),
            refusal: job.outcome.as_ref().err().map(refusal),
        }
    }
}
