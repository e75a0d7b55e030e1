//! Converts the named files, each as a part of its crates or else alone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::merge::merge;
use super::modules::{Joined, join, read_file};
use super::request::{Request, Survey};
use super::unit::{Finding, convert_crate};
use super::walk::{Named, named_files};
use crate::convert::{convert_alone, ensure_found};
use crate::judge::{Cargo, Scratch, Stop, Target, Workspace, ensure_going};
use crate::parse::on_large_stack;
use crate::report::{Error, Options};
use crate::source::Source;

/// Rewrites the recursions of files and folders, and returns the new texts. It changes no source.
///
/// A file of a Cargo package is judged by `cargo check`, which runs the package's build scripts
/// and procedural macros, and keeps its work in `target/hanoi-convert`. `should_stop` is asked
/// while that runs.
///
/// # Errors
///
/// If a file or a manifest cannot be read, a function of the request is nowhere, or `should_stop`
/// says so. A crate that does not compile is no error: its recursions are refused.
pub fn convert_paths(
    request: &Request,
    should_stop: &(dyn Fn() -> bool + Sync),
) -> Result<Survey, Error> {
    let named = named_files(&request.paths)?;
    let mut workspaces: Vec<Workspace> = Vec::new();
    for manifest in named.values().flat_map(|file| &file.manifest).collect::<BTreeSet<_>>() {
        if !workspaces.iter().any(|workspace| workspace.has(manifest)) {
            workspaces
                .push(Workspace::of(manifest).map_err(|error| Error::unreadable(manifest, error))?);
        }
    }
    let mut crates = Vec::new();
    for workspace in &workspaces {
        let scratch = Scratch::new(workspace);
        for target in workspace.targets_near(named.keys()) {
            crates.push(convert_target(&scratch, target, request, &named, should_stop)?);
        }
    }

    let mut survey = Survey::default();
    let mut by_file: BTreeMap<&Path, (&str, Vec<&[Finding]>)> = BTreeMap::new();
    for (joined, findings) in &crates {
        for file in &joined.source.files {
            by_file.entry(&file.path).or_insert((&file.text, Vec::new())).1.push(findings);
        }
    }
    for (path, (text, crates)) in &by_file {
        let (file, recursions) = merge(path, text, crates);
        survey.files.extend(named.contains_key(*path).then_some(file));
        survey.recursions.extend(recursions);
    }
    for (path, file) in named.iter().filter(|(path, _)| !by_file.contains_key(path.as_path())) {
        ensure_going(should_stop)?;
        if file.is_explicit || file.manifest.is_none() {
            add_alone(path, request, &mut survey)?;
        } else {
            survey.skipped.push(path.clone());
        }
    }
    survey.files.sort_by(|a, b| a.path.cmp(&b.path));
    survey.recursions.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    ensure_found(&request.functions, &survey.recursions)?;
    Ok(survey)
}

fn convert_target(
    scratch: &Scratch,
    target: &Target,
    request: &Request,
    named: &BTreeMap<PathBuf, Named>,
    should_stop: Stop,
) -> Result<(Joined, Vec<Finding>), Error> {
    ensure_going(should_stop)?;
    on_large_stack(|| {
        let joined = join(&target.root)?;
        let is_named = |path: &Path| named.contains_key(path);
        if !joined.source.files.iter().any(|file| is_named(&file.path)) {
            return Ok((joined, Vec::new()));
        }
        let cargo = Cargo::new(scratch, target, &request.cargo_arguments, should_stop);
        let findings = convert_crate(&joined, cargo, request, &is_named)?;
        scratch.restore(&joined.source)?;
        Ok((joined, findings))
    })?
}

fn add_alone(path: &Path, request: &Request, survey: &mut Survey) -> Result<(), Error> {
    let old = read_file(path)?;
    let options = Options {
        edition: request.edition,
        functions: request.functions.clone(),
        use_compiler: true,
        rustfmt_folder: path.parent().filter(|_| request.use_rustfmt).map(Path::to_owned),
    };
    let source = Source::single(path.to_owned(), &old);
    let conversion =
        convert_alone(&source, &options, request.needs_check).map_err(|error| match error {
            Error::BadInput(bad) => Error::unreadable(path, bad),
            other => other,
        })?;
    survey.add(path.to_owned(), old, conversion);
    Ok(())
}
