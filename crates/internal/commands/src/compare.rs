use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hanoi_experiment::compare::{self, Grid};
use hanoi_experiment::folder::Folder;
use hanoi_experiment::run::{Run, load, runs_below};

use crate::status::Status;
use crate::terminal::{columns, show};

/// More would not fit side by side.
pub const MOST_RUNS: usize = 24;

/// Set saved runs side by side, and say which findings hold in all of them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi compare reports/reference reports/latest")]
pub struct Args {
    /// The folders of 2 to 24 saved runs, from any builds, languages or machines. A folder of runs
    /// stands for all of them
    #[arg(value_name = "RUN", required = true)]
    folders: Vec<PathBuf>,
    /// The folder to write compare.html, compare.svg and compare.csv to
    #[arg(long, value_name = "DIR", default_value = "reports/compare")]
    out: PathBuf,
}

pub fn run(Args { folders, out }: Args) -> Result<Status> {
    let folders: Vec<PathBuf> = folders.into_iter().flat_map(runs_in).collect();
    ensure!(
        (2..=MOST_RUNS).contains(&folders.len()),
        "compare takes from 2 to {MOST_RUNS} runs, not {}",
        folders.len()
    );
    let mut runs = Vec::new();
    for (at, folder) in folders.iter().enumerate() {
        ensure!(!folders[..at].contains(folder), "{} is named twice", folder.display());
        runs.push((label(folder, &folders), load(folder)?));
    }
    let grids = Grid::all(&runs)?;
    write_and_show(&grids, &compare::claim(&out)?, &out)?;
    Ok(Status::Fine)
}

fn runs_in(folder: PathBuf) -> Vec<PathBuf> {
    let inner = runs_below(&folder);
    if inner.is_empty() { vec![folder] } else { inner }
}

/// A folder's own name, or its whole path if another has the same name.
fn label(folder: &Path, all: &[PathBuf]) -> String {
    let name = |folder: &Path| Some(std::path::absolute(folder).ok()?.file_name()?.to_owned());
    let is_unique = all.iter().filter(|other| name(other) == name(folder)).count() == 1;
    name(folder)
        .filter(|_| is_unique)
        .map_or(folder.to_owned(), PathBuf::from)
        .display()
        .to_string()
}

/// Ends a report that had several runners.
pub fn conclude(runs: Vec<Run>, folder: &Folder, out: &Path) -> Result<()> {
    let runs: Vec<_> =
        runs.into_iter().map(|run| (run.manifest.label.clone().unwrap_or_default(), run)).collect();
    show("")?;
    match Grid::all(&runs) {
        Ok(grids) => write_and_show(&grids, folder, out),
        Err(nothing_to_compare) => {
            folder.replace(&[])?;
            show(format_args!("No comparison was written: {nothing_to_compare}."))
        }
    }
}

fn write_and_show(grids: &[Grid<'_>], folder: &Folder, out: &Path) -> Result<()> {
    folder.replace(&compare::files(grids))?;
    show(format_args!(
        "Against each run's own baseline, under {}\n{}",
        grids[0].title(),
        columns(&grids[0].table())
    ))?;
    for sentences in compare::sentences(&grids[0]) {
        show(hanoi_text::printable(&format!("- {}", sentences.plain())))?;
    }
    show(format_args!(
        "\nWrote the comparison to {}. Start with {}",
        out.display(),
        out.join(compare::HTML).display()
    ))
}
