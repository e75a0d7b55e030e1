use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use hanoi_convert::{
    BadInput, ChangedFile, DepthLimit, Edition, MAX_BYTES, Recursion, Remedies, Request, Stage,
    Survey,
};
use hanoi_experiment::files;
use hanoi_experiment::interrupt::Deferred;

use super::lesson::lessons;
use super::wording::{
    STDIN, as_json, listed, listed_type, notes, refusal, shown, type_as_json, type_warning, unread,
};
use super::{patch, working_tree};
use crate::status::Status;
use crate::terminal::{note, show, show_json, written};

/// Rewrite the recursive functions and types of Rust files and packages as loops
///
/// Prints one file whole, and several as a diff. A file of a Cargo package is checked with
/// `cargo check`, which runs the package's build scripts and macros. Any other is checked with
/// rustc, and must compile alone.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hanoi convert . --list
  hanoi convert src/lib.rs --function gcd --diff
  hanoi convert src --json
  hanoi convert src/lib.rs --max-depth 128 --too-deep 'panic!()' --diff
  hanoi convert docs/examples/factorial.rs --explain

Limits: 4 MiB a file, brackets 128 deep, and 2000 tokens in one expression.

Exit status: 0 if every recursion was converted; 1 if any was refused, or may be in a crate that \
cannot be parsed; 2 for bad input.")]
pub struct Args {
    /// Rust files and folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Convert only these functions and their groups, each as NAME or TYPE::NAME
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    function: Vec<String>,
    /// Write loops for these recursive types' Drop, and for the traits that they derive
    #[arg(long = "type", value_name = "NAME,...", value_delimiter = ',', conflicts_with = "list")]
    types: Vec<String>,
    /// Write a type's Drop even if the order in which it drops the nodes could be seen
    #[arg(long, requires = "types")]
    allow_drop_reorder: bool,
    /// Keep each recursion, and let only this many of its calls be open at once
    #[arg(long, value_name = "N", requires = "too_deep", conflicts_with = "list")]
    max_depth: Option<u32>,
    /// What a call beyond `--max-depth` returns, as a Rust expression
    #[arg(long, value_name = "EXPR", requires = "max_depth", allow_hyphen_values = true)]
    too_deep: Option<String>,
    /// 2015, 2018, 2021 or 2024, for a file of no package, if they drop a temporary differently
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,
    /// Stop at named-calls, program-counter, waiting-calls, tail-calls or final
    #[arg(long, value_name = "NAME", default_value_t, conflicts_with_all = ["list", "max_depth"])]
    stage: Stage,
    /// Print each function at each stage that changes it, and say why
    #[arg(long, conflicts_with_all = ["stage", "types", "max_depth", "diff", "list", "json", "write"])]
    explain: bool,
    /// Print a unified diff
    #[arg(long, conflicts_with_all = ["list", "json"])]
    diff: bool,
    /// Only name the recursions and their kind, and the recursive types
    #[arg(long)]
    list: bool,
    /// Print a JSON object on a line for each recursion, in place of the source
    #[arg(long)]
    json: bool,
    /// Change the files, if their Git working tree is clean
    #[arg(long, conflicts_with = "list")]
    write: bool,
    /// Write whatever the state of the working tree, and without one
    #[arg(long, requires = "write")]
    allow_dirty: bool,
    /// Write files that are not under Git
    #[arg(long, requires = "write")]
    allow_no_vcs: bool,
    /// Check packages with these features
    #[arg(long, value_name = "NAME,...")]
    features: Vec<String>,
    /// Check packages with all their features
    #[arg(long)]
    all_features: bool,
    /// Check packages without their default features
    #[arg(long)]
    no_default_features: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let text = read_stdin(&args)?;
    let survey = convert(&args, text.as_deref(), args.stage)?;
    let changed: Vec<_> = survey.files.iter().filter(|file| file.new != file.old).collect();
    if args.write {
        if !args.allow_dirty {
            let paths: Vec<&Path> = changed.iter().map(|file| &*file.path).collect();
            working_tree::ensure_committed(&paths, args.allow_no_vcs)?;
        }
        write(&changed, &survey.files)?;
    }
    if args.json {
        survey.recursions.iter().try_for_each(|recursion| show_json(&as_json(recursion)))?;
        if args.list {
            survey.recursive_types.iter().try_for_each(|found| show_json(&type_as_json(found)))?;
        }
    } else if args.list {
        survey.recursions.iter().try_for_each(|recursion| show(listed(recursion)))?;
        survey.recursive_types.iter().try_for_each(|found| show(listed_type(found)))?;
    } else {
        let is_one_file =
            matches!(&args.paths[..], [only] if !only.is_dir() && !only.ends_with("Cargo.toml"));
        if args.explain {
            explain(&args, text.as_deref(), &survey)?;
        } else if args.diff || !(args.write || is_one_file) {
            print_diff(&changed, &args.paths)?;
        } else if !args.write {
            survey.files.iter().try_for_each(|file| print(&file.new))?;
        }
        let verb = if args.max_depth.is_some() { "limit" } else { "convert" };
        survey.recursions.iter().filter_map(|it| refusal(it, verb)).for_each(note);
        survey.recursions.iter().flat_map(notes).for_each(note);
        warn_of_types(&args, &survey);
    }
    add_notes(&args, &survey, changed.len());
    let has_seen_all = !survey.unread.iter().any(|file| file.may_hide_recursion);
    Ok(Status::fine_if(has_seen_all && (args.list || survey.recursions.iter().all(is_converted))))
}

fn is_converted(recursion: &Recursion) -> bool {
    recursion.refusal.is_none()
}

/// `last` is the survey at the final stage.
fn explain(args: &Args, text: Option<&str>, last: &Survey) -> Result<()> {
    let earlier = Stage::ALL.into_iter().filter(|&stage| stage != Stage::Final);
    let surveys = earlier.map(|stage| convert(args, text, stage)).chain([Ok(last.clone())]);
    print(&lessons(&surveys.collect::<Result<Vec<_>>>()?).join("\n"))
}

/// The text of standard input, if that is what is named.
fn read_stdin(args: &Args) -> Result<Option<String>> {
    if !args.paths.iter().any(|path| path == Path::new("-")) {
        return Ok(None);
    }
    ensure!(args.paths.len() == 1, "`-` cannot be given with other paths");
    ensure!(!args.write, "`--write` needs a file, not standard input");
    let mut bytes = Vec::new();
    io::stdin()
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .context("cannot read <stdin>")?;
    if bytes.len() > MAX_BYTES {
        bail!("cannot read {STDIN}: {}", BadInput::TooLarge);
    }
    let text =
        String::from_utf8(bytes).context("cannot read <stdin>: Rust source must be UTF-8")?;
    Ok(Some(text))
}

fn convert(args: &Args, text: Option<&str>, stage: Stage) -> Result<Survey> {
    if args.write && !args.allow_dirty {
        for path in &args.paths {
            let real =
                path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
            working_tree::ensure_clean(&real, args.allow_no_vcs)?;
        }
    }
    // An interruption waits until the compiler is ended, and the copy of the workspace removed.
    let interruptions = Deferred::start();
    let (request, should_stop) =
        (Request { stage, ..args.request()? }, || interruptions.is_pending());
    match text {
        Some(text) => hanoi_convert::convert_text(text, &request, &should_stop).context(STDIN),
        None => Ok(hanoi_convert::convert_paths(&request, &should_stop)?),
    }
}

impl Args {
    fn request(&self) -> Result<Request> {
        let limit = self.max_depth.zip(self.too_deep.as_ref());
        let limit = limit.map(|(max_depth, too_deep)| DepthLimit::new(max_depth, too_deep));
        let remedies = Remedies {
            limit: limit.transpose().map_err(anyhow::Error::msg)?,
            types: self.types.clone(),
            allow_drop_reorder: self.allow_drop_reorder,
        };
        let features = self.features.iter().flat_map(|names| names.split([',', ' ']));
        let mut cargo_arguments = Vec::new();
        cargo_arguments.extend(self.all_features.then(|| "--all-features".to_owned()));
        cargo_arguments
            .extend(self.no_default_features.then(|| "--no-default-features".to_owned()));
        Ok(Request {
            paths: self.paths.clone(),
            functions: self.function.clone(),
            remedies,
            edition: self.edition,
            features: features.filter(|name| !name.is_empty()).map(str::to_owned).collect(),
            cargo_arguments,
            use_rustfmt: self.write || !(self.list || self.json),
            ..Request::default()
        })
    }
}

/// A failure midway leaves each file whole, and version control can undo the rest.
fn write(changed: &[&ChangedFile], all: &[ChangedFile]) -> Result<()> {
    for file in changed {
        let is_as_read = std::fs::read(&file.path).is_ok_and(|now| now == file.old.as_bytes());
        ensure!(
            is_as_read,
            "{} changed during the conversion; nothing was written",
            shown(&file.path)
        );
        let mut rivals = all.iter().filter(|other| other.old == file.old && other.new != file.new);
        if let Some(other) = rivals.find(|other| files::is_same(&other.path, &file.path)) {
            bail!(
                "{} and {} are hard links to one file, and would get different texts; nothing was written",
                shown(&file.path),
                shown(&other.path)
            );
        }
    }
    let _interruptions = Deferred::start();
    changed.iter().try_for_each(|file| files::replace(&file.path, file.new.as_bytes()))
}

fn print_diff(changed: &[&ChangedFile], named: &[PathBuf]) -> Result<()> {
    let base = patch::other_base(named).filter(|_| !changed.is_empty());
    changed.iter().try_for_each(|file| print(&patch::diff(file, base.as_deref())))?;
    if let Some(base) = base {
        note(format_args!("note: apply this diff in {}, with `git apply -p0`", base.display()));
    }
    Ok(())
}

/// Source goes out byte for byte, and not through `show`.
fn print(source: &str) -> Result<()> {
    let mut stdout = io::stdout();
    written(stdout.write_all(source.as_bytes()).and_then(|()| stdout.flush()))
}

/// Of the types that the converted functions meet, or if nothing was singled out, of all.
fn warn_of_types(args: &Args, survey: &Survey) {
    let mut types: Vec<_> = survey.recursions.iter().flat_map(|it| &it.recursive_types).collect();
    if args.function.is_empty() && args.types.is_empty() && args.max_depth.is_none() {
        types.extend(survey.recursive_types.iter().filter(|found| !found.traits.is_empty()));
    }
    types.retain(|found| !args.types.contains(&found.name));
    types.sort_by_key(|found| (&found.file, found.line, &found.name));
    types.dedup();
    types.into_iter().map(type_warning).for_each(note);
}

fn add_notes(args: &Args, survey: &Survey, changed_files: usize) {
    for path in &survey.skipped {
        let why = if path.is_symlink() { "is a link" } else { "no crate of the workspace has" };
        note(format_args!("note: skipped {}, which {why}", shown(path)));
    }
    survey.unread.iter().map(unread).for_each(note);
    let (all, converted) =
        (survey.recursions.len(), survey.recursions.iter().filter(|r| is_converted(r)).count());
    if all == 0 {
        note(format_args!(
            "note: no {} in {}",
            if survey.recursive_types.is_empty() { "recursion" } else { "recursive function" },
            match &survey.files[..] {
                [only] => shown(&only.path),
                files => format!("{} files", files.len()),
            }
        ));
    } else if args.write {
        let done = if args.max_depth.is_some() { "limited" } else { "converted" };
        note(format_args!(
            "recursions {done}: {converted} of {all}; files changed: {changed_files}"
        ));
    }
}
