//! Opening a saved run, which people may have opened and saved again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use hanoi_measure::Sample;
use hanoi_text::listed;
use serde::Deserialize;

use super::manifest::{FORMAT_VERSION, Manifest};
use super::migrate;
use super::model::{MANIFEST, MEMORY, OPERATIONS, Run, SAMPLES, SampleKey};
use super::rows::{Row, for_each_row, read_text};
use crate::figures::{Memory, Operations};
use crate::sizes::{Size, as_disks};
use crate::solver_info::{CONTROL, MOST_SOLVERS, SolverInfo};

pub fn load(folder: &Path) -> Result<Run> {
    ensure!(!folder.is_file(), "{} is a file; give the folder of a saved run", folder.display());
    let inner: Vec<String> =
        runs_below(folder).iter().map(|run| run.display().to_string()).collect();
    ensure!(inner.is_empty(), "{} is not a run, but holds {}", folder.display(), listed(&inner));
    let mut manifest = load_manifest(&folder.join(MANIFEST))?;
    let samples = load_samples(&folder.join(SAMPLES), &manifest)?;
    list_solvers_with_samples(&mut manifest, &samples);
    let columns = ["stack_bytes", "heap_bytes", "allocations"];
    let memory = load_by_size(&folder.join(MEMORY), &columns, &manifest, memory)?;
    let columns = ["calls", "pushes", "peak_depth"];
    let operations = load_by_size(&folder.join(OPERATIONS), &columns, &manifest, operations)?;
    let mut run = Run { manifest, samples, memory, operations };
    if run.manifest.format_version == 1 {
        migrate::finish_from_format_1(&mut run);
    }
    Ok(run)
}

/// The runs in a folder that is not one itself, as a report with runners leaves them.
pub fn runs_below(folder: &Path) -> Vec<PathBuf> {
    if folder.join(MANIFEST).exists() {
        return Vec::new();
    }
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut runs: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    runs.retain(|path| path.join(MANIFEST).is_file());
    runs.sort();
    runs
}

/// The manifest of the run in `folder`, if it holds one that this release can read.
pub fn manifest_in(folder: &Path) -> Option<Manifest> {
    load_manifest(&folder.join(MANIFEST)).ok()
}

fn load_manifest(path: &Path) -> Result<Manifest> {
    let text = read_text(path)?;
    parse_manifest(&text).with_context(|| path.display().to_string())
}

fn parse_manifest(text: &str) -> Result<Manifest> {
    #[derive(Deserialize)]
    struct Versioned {
        format_version: u64,
    }

    // A later format may differ in any other field, so its version is read by itself.
    let version = serde_json::from_str::<Versioned>(text)?.format_version;
    let line = text.lines().take_while(|line| !line.contains("format_version")).count() + 1;
    ensure!(
        version <= FORMAT_VERSION,
        "format_version {version} at line {line} is newer than {FORMAT_VERSION}, the latest that \
         this release reads; upgrade hanoi"
    );
    ensure!(version > 0, "format_version 0 at line {line} does not exist");
    let mut manifest: Manifest = serde_json::from_str(text)?;
    manifest.settings.sizes.sort();
    manifest.settings.sizes.dedup();
    if version == 1 {
        migrate::manifest_from_format_1(&mut manifest);
    }

    let Manifest { settings, problem, .. } = &manifest;
    ensure!(
        !settings.sizes.is_empty() && !settings.rounds.is_empty(),
        "the settings name no {} or no workloads",
        problem.either("disks", "sizes")
    );
    ensure!(settings.processes > 0, "the settings name no processes");
    for &size in &settings.sizes {
        if problem.is_hanoi() {
            as_disks(size)?;
        }
        for workload in settings.rounds.keys() {
            let rounds =
                settings.rounds_by_size.get(workload).and_then(|by_size| by_size.get(&size));
            ensure!(
                rounds > Some(&0),
                "the settings name no rounds for {workload}, {}",
                problem.at(size)
            );
        }
    }
    Ok(manifest)
}

fn load_samples(path: &Path, manifest: &Manifest) -> Result<BTreeMap<SampleKey, Vec<Sample>>> {
    let Manifest { settings, problem, .. } = manifest;
    let needed = [problem.baseline(), CONTROL];
    let mut found: BTreeMap<SampleKey, BTreeMap<u64, Sample>> = BTreeMap::new();
    let mut solvers = BTreeSet::from(needed.map(str::to_owned));
    for_each_row(
        path,
        &["workload", size_column(manifest), "round", "iterations", "elapsed_ns"],
        |row| {
            let workload =
                settings.rounds.keys().find(|name| name.eq_ignore_ascii_case(row.text("workload")));
            let workload =
                workload.ok_or_else(|| row.refuse("workload", "one that run.json lists"))?;
            let (solver, size, round) =
                (row.solver()?, size_in(row, manifest)?, row.whole("round")?);
            let last_round = settings.rounds_by_size[workload][&size] as u64 - 1;
            ensure!(round <= last_round, row.refuse("round", format!("from 0 to {last_round}")));
            solvers.insert(solver.clone());
            // The control is no solver.
            ensure!(
                solvers.len() - 1 <= MOST_SOLVERS,
                "the run has more than {MOST_SOLVERS} solvers"
            );
            let rounds = found.entry((solver, workload.clone(), size)).or_default();
            ensure!(rounds.insert(round, sample(row)?).is_none(), "the row repeats an earlier one");
            Ok(())
        },
    )?;

    for solver in solvers {
        if needed.contains(&solver.as_str()) && found.keys().all(|(name, ..)| *name != solver) {
            bail!("{} has no rows for {solver}, which every ratio needs", path.display());
        }
        for workload in settings.rounds.keys() {
            for &size in &settings.sizes {
                let rounds = found.entry((solver.clone(), workload.clone(), size)).or_default();
                let mut due = 0..settings.rounds_by_size[workload][&size] as u64;
                if let Some(round) = due.find(|round| !rounds.contains_key(round)) {
                    let (path, size) = (path.display(), problem.at(size));
                    bail!("{path} has no row for {solver}, {workload}, {size}, round {round}");
                }
            }
        }
    }
    Ok(found.into_iter().map(|(key, rounds)| (key, rounds.into_values().collect())).collect())
}

/// The samples decide which solvers the run has, so deleting a solver's rows leaves it out.
fn list_solvers_with_samples(manifest: &mut Manifest, samples: &BTreeMap<SampleKey, Vec<Sample>>) {
    let mut names: BTreeSet<&str> = samples.keys().map(|(solver, ..)| solver.as_str()).collect();
    names.remove(CONTROL);
    let mut solvers = Vec::new();
    for info in manifest.solvers.drain(..) {
        if names.remove(info.name.as_str()) {
            solvers.push(info);
        }
    }
    solvers.extend(names.into_iter().map(SolverInfo::named));
    manifest.solvers = solvers;
}

fn sample(row: &Row<'_>) -> Result<Sample> {
    let (iterations, elapsed_ns) = (row.whole("iterations")?, row.number("elapsed_ns")?);
    ensure!(iterations > 0, row.refuse("iterations", "1 or more"));
    ensure!((1.0..=1e18).contains(&elapsed_ns), row.refuse("elapsed_ns", "a time from 1 to 1e18"));
    Ok(Sample { iterations, elapsed_ns, turn: row.optional_whole("turn")?.unwrap_or(0) as usize })
}

fn size_column(manifest: &Manifest) -> &'static str {
    manifest.problem.either("disks", "size")
}

fn size_in(row: &Row<'_>, manifest: &Manifest) -> Result<Size> {
    let (column, known) = (size_column(manifest), &manifest.settings.sizes);
    let size = Some(row.whole(column)?).filter(|size| known.contains(size));
    size.ok_or_else(|| row.refuse(column, "a size that run.json lists"))
}

fn memory(row: &Row<'_>) -> Result<Memory> {
    Ok(Memory {
        stack_bytes: row.optional_whole("stack_bytes")?,
        heap_bytes: row.optional_whole("heap_bytes")?,
        allocations: row.optional_whole("allocations")?,
    })
}

fn operations(row: &Row<'_>) -> Result<Option<Operations>> {
    if ["calls", "pushes", "peak_depth"].iter().all(|column| row.text(column).is_empty()) {
        return Ok(None);
    }
    let pushes = row.whole("pushes")?;
    Ok(Some(Operations {
        calls: row.whole("calls")?,
        pushes,
        peak_depth: row.whole("peak_depth")?,
        pops: row.optional_whole("pops")?.unwrap_or(pushes),
    }))
}

/// A file with one row for each solver at each size.
fn load_by_size<T>(
    path: &Path,
    columns: &[&str],
    manifest: &Manifest,
    figures: impl Fn(&Row<'_>) -> Result<T>,
) -> Result<BTreeMap<(String, Size), T>> {
    let mut found = BTreeMap::new();
    for_each_row(path, &[&[size_column(manifest)], columns].concat(), |row| {
        let key = (row.solver()?, size_in(row, manifest)?);
        ensure!(found.insert(key, figures(row)?).is_none(), "the row repeats an earlier one");
        Ok(())
    })?;
    for SolverInfo { name, .. } in &manifest.solvers {
        for &size in &manifest.settings.sizes {
            let has_row = found.contains_key(&(name.clone(), size));
            ensure!(
                has_row,
                "{} has no row for {name}, {}",
                path.display(),
                manifest.problem.at(size)
            );
        }
    }
    Ok(found)
}
