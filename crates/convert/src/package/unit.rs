//! Converts one crate: a library, a program, a test, an example, a benchmark or a build script.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::modules::Joined;
use super::request::Request;
use crate::convert::is_wanted;
use crate::facts::Facts;
use crate::groups::{groups, narrowed, suspects};
use crate::items::{FunctionId, Items};
use crate::jobs::{Job, Workshop};
use crate::judge::{Cargo, Diagnostic, Judge, compiled, gather};
use crate::obstacle::{Obstacle, Why};
use crate::parse::parse_joined;
use crate::read::read;
use crate::report::{Error, Recursion};
use crate::setting::Setting;
use crate::source::{Change, Place, Source};
use crate::tree::Body;

/// What one crate makes of one group.
pub(super) struct Finding {
    pub(super) recursion: Recursion,
    /// The name of its first function.
    pub(super) name: Place,
    /// To the file of that name.
    pub(super) changes: Vec<Change>,
    /// Whether the crate is compiled without it.
    pub(super) is_left_out: bool,
}

/// What the compiler says of the original.
struct Baseline {
    warnings: Vec<Diagnostic>,
    compiled: HashSet<FunctionId>,
}

pub(super) fn convert_crate(
    Joined { source, repeated, fixed }: &Joined,
    mut cargo: Cargo,
    request: &Request,
    is_named: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Finding>, Error> {
    let (text, edition, root) = (&source.text, cargo.target.edition, &cargo.target.root);
    let syntax = parse_joined(text).map_err(|error| Error::unreadable(root, error))?;
    let items = &Items::of(&syntax, edition);
    let read_all = |ids: &[FunctionId], facts: &Facts| {
        ids.iter().map(|&id| read(text, items, facts, id)).collect::<Vec<_>>()
    };
    let name = |id: FunctionId| items.functions[id].name_range();
    let file = |id: FunctionId| &source.file_of(name(id)).path;
    let mut suspects = suspects(text, items);
    suspects.retain(|&id| !fixed.contains(file(id)));
    let suspects = narrowed(items, &read_all(&suspects, &Facts::default()));
    if !suspects.iter().any(|&id| is_named(file(id))) {
        return Ok(Vec::new());
    }

    let mut baseline = match baseline(source, items, &suspects, &mut cargo) {
        Err(error) if error.kind() == io::ErrorKind::Interrupted => return Err(error.into()),
        baseline => baseline.map_err(|error| error.to_string()),
    };
    let judge = baseline.is_ok().then_some(&cargo as &dyn Judge);
    let facts = judge.map(|judge| gather(source, items, judge, |facts| read_all(&suspects, facts)));
    let mut groups = groups(items, read_all(&suspects, &facts.transpose()?.unwrap_or_default()));
    groups.retain(|group| {
        is_wanted(items, group, &request.functions)
            && group.iter().any(|body| is_named(file(body.function)))
    });

    let mut workshop = Workshop::new(source, &syntax, Setting { source: text, items, edition });
    workshop.rustfmt_folder = root.parent().filter(|_| request.use_rustfmt);
    if let Ok(baseline) = &mut baseline {
        workshop.old_warnings = std::mem::take(&mut baseline.warnings);
    }
    let veto = |group: &[Body]| {
        group.iter().map(|body| body.function).find_map(|id| {
            let why = match &baseline {
                Err(why) => Why::Unchecked(why.clone()),
                Ok(baseline) if !baseline.compiled.contains(&id) => Why::LeftOut,
                _ if repeated.contains(file(id)) => Why::SharedFile,
                _ if file(id) != file(group[0].function) => Why::Scattered,
                _ => return None,
            };
            Some(why.at(name(id)))
        })
    };
    let jobs = workshop.run(groups, judge, veto)?;
    let finding = |job: &Job| Finding {
        recursion: workshop.report(job),
        name: source.place(name(job.group[0].function)),
        changes: job.changes().map(|(at, text)| (source.locate(at).1, text)).collect(),
        is_left_out: matches!(job.outcome, Err(Obstacle { why: Why::LeftOut, .. })),
    };
    Ok(jobs.iter().map(finding).collect())
}

/// Fails if the original does not compile. Has `cargo` check the crate's unit tests too, if only
/// they have some of `suspects`.
fn baseline(
    source: &Source,
    items: &Items,
    suspects: &[FunctionId],
    cargo: &mut Cargo,
) -> io::Result<Baseline> {
    let mut baseline = Baseline {
        warnings: warnings(source, cargo)?,
        compiled: compiled(source, items, suspects, cargo)?,
    };
    let has_more = baseline.compiled.len() < suspects.len();
    if let Some(tests) = cargo.unit_tests().filter(|_| has_more)
        && let Ok(more) = compiled(source, items, suspects, &tests)
        && !more.is_subset(&baseline.compiled)
        && let Ok(warnings) = warnings(source, &tests)
    {
        baseline.compiled.extend(more);
        baseline.warnings.extend(warnings);
        cargo.add_unit_tests();
    }
    Ok(baseline)
}

fn warnings(source: &Source, judge: &dyn Judge) -> io::Result<Vec<Diagnostic>> {
    let diagnostics = judge.compile(source)?;
    let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error) else {
        return Ok(diagnostics);
    };
    let place = error.at.map(|at| source.place(at)).map(|Place { file, line, .. }| {
        format!(" ({}:{line})", PathBuf::from_iter(file.file_name()).display())
    });
    let (message, place) = (&error.message, place.unwrap_or_default());
    Err(io::Error::other(format!("the crate does not compile: {message}{place}")))
}
