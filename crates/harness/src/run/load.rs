//! Opening a saved run, which people may have opened and saved again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use hanoi_core::Disks;
use serde::Deserialize;

use super::rows::{Row, for_each_row, read_text};
use super::{
    FORMAT_VERSION, MANIFEST, MEMORY, Manifest, Memory, OPERATIONS, Operations, Run, SAMPLES,
    Sample, SampleKey, Settings,
};
use crate::measure::Workload;
use crate::solvers::{About, BASELINE, CONTROL};
use hanoi_text::count;

const MOST_SOLVERS: usize = 200;

pub(crate) fn load(folder: &Path) -> Result<Run> {
    let mut manifest = load_manifest(&folder.join(MANIFEST))?;
    let samples = load_samples(&folder.join(SAMPLES), &mut manifest)?;
    let columns = ["stack_bytes", "heap_bytes", "allocations"];
    let memory = load_by_size(&folder.join(MEMORY), &columns, &manifest, |row| {
        Ok(Memory {
            stack_bytes: row.whole("stack_bytes")?,
            heap_bytes: row.optional_whole("heap_bytes")?,
            allocations: row.optional_whole("allocations")?,
        })
    })?;
    let columns = ["moves", "calls", "pushes", "peak_depth"];
    let operations = load_by_size(&folder.join(OPERATIONS), &columns, &manifest, |row| {
        Ok(Operations {
            moves: row.whole("moves")?,
            calls: row.whole("calls")?,
            pushes: row.whole("pushes")?,
            peak_depth: row.whole("peak_depth")?,
            pops: row.optional_whole("pops")?.unwrap_or(0),
        })
    })?;
    Ok(Run { manifest, samples, memory, operations })
}

/// Whether the folder holds a run that this release may replace.
pub(super) fn holds_run(folder: &Path) -> bool {
    load_manifest(&folder.join(MANIFEST)).is_ok()
}

fn load_manifest(path: &Path) -> Result<Manifest> {
    #[derive(Deserialize)]
    struct Versioned {
        format_version: u64,
    }

    let text = read_text(path)?;
    let parse = || {
        // A later format may differ in any other field, so its version is read by itself.
        let version = serde_json::from_str::<Versioned>(&text)?.format_version;
        let line = text.lines().take_while(|line| !line.contains("format_version")).count() + 1;
        ensure!(
            version <= FORMAT_VERSION,
            "format_version {version} at line {line} is newer than {FORMAT_VERSION}, the latest \
             that this release reads; upgrade hanoi"
        );
        ensure!(version > 0, "format_version 0 at line {line} does not exist");
        let mut manifest: Manifest = serde_json::from_str(&text)?;
        let Settings { disks, rounds, .. } = &mut manifest.settings;
        *disks = BTreeSet::from_iter(disks.drain(..)).into_iter().collect();

        disks.iter().try_for_each(|&n| Disks::new(n).map(drop))?;
        let has_work = !disks.is_empty() && rounds.values().min() > Some(&0);
        ensure!(has_work, "the settings name no disks, no workloads or no rounds");
        Ok(manifest)
    };
    parse().with_context(|| path.display().to_string())
}

/// The samples decide which solvers the run has, so deleting a solver's rows leaves it out.
fn load_samples(path: &Path, manifest: &mut Manifest) -> Result<BTreeMap<SampleKey, Vec<Sample>>> {
    let settings = &manifest.settings;
    let mut found: BTreeMap<SampleKey, BTreeMap<u64, Sample>> = BTreeMap::new();
    let columns = ["solver", "workload", "disks", "round", "iterations", "elapsed_ns"];
    for_each_row(path, &columns, |row| {
        let workload = Workload::from_str(row.text("workload"), true).ok();
        let workload = workload.filter(|workload| settings.rounds.contains_key(workload));
        let workload = workload.ok_or_else(|| row.refuse("workload", "one that run.json lists"))?;
        let round = row.whole("round")?;
        if round >= settings.rounds[&workload] as u64 {
            return Err(
                row.refuse("round", format!("from 0 to {}", settings.rounds[&workload] - 1))
            );
        }
        let rounds = found.entry((row.solver()?, workload, size(row, settings)?)).or_default();
        ensure!(rounds.insert(round, sample(row)?).is_none(), "the row repeats an earlier one");
        Ok(())
    })?;

    let mut names: BTreeSet<&String> = found.keys().map(|(solver, ..)| solver).collect();
    ensure!(names.len() <= MOST_SOLVERS, "{} has more than {MOST_SOLVERS} solvers", path.display());
    for solver in names.iter().map(|name| name.as_str()).chain([BASELINE, CONTROL]) {
        for (&workload, &disks) in
            settings.rounds.keys().flat_map(|w| settings.disks.iter().map(move |n| (w, n)))
        {
            let rounds = found.get(&(solver.to_owned(), workload, disks));
            let is_missing = |round: &u64| rounds.is_none_or(|rounds| !rounds.contains_key(round));
            if let Some(round) = (0..settings.rounds[&workload] as u64).find(is_missing) {
                let (path, disks) = (path.display(), count(disks, "disk"));
                bail!("{path} has no row for {solver}, {workload}, {disks}, round {round}");
            }
        }
    }
    names.retain(|name| *name != CONTROL);
    manifest.solvers.retain(|solver| names.remove(&solver.name));
    let undescribed =
        names.into_iter().map(|name| About { name: name.clone(), ..About::default() });
    manifest.solvers.extend(undescribed);
    Ok(found.into_iter().map(|(key, rounds)| (key, rounds.into_values().collect())).collect())
}

fn sample(row: &Row<'_>) -> Result<Sample> {
    let iterations = row.whole("iterations")?;
    if iterations == 0 {
        return Err(row.refuse("iterations", "1 or more"));
    }
    let elapsed_ns = row.text("elapsed_ns").parse().ok().filter(|ns| (1.0..=1e18).contains(ns));
    let elapsed_ns = elapsed_ns.ok_or_else(|| row.refuse("elapsed_ns", "a time from 1 to 1e18"))?;
    Ok(Sample { iterations, elapsed_ns, turn: row.optional_whole("turn")?.unwrap_or(0) as usize })
}

fn size(row: &Row<'_>, settings: &Settings) -> Result<u8> {
    let disks = u8::try_from(row.whole("disks")?).ok().filter(|n| settings.disks.contains(n));
    disks.ok_or_else(|| row.refuse("disks", "a size that run.json lists"))
}

/// A file with one row for each solver at each size.
fn load_by_size<T>(
    path: &Path,
    columns: &[&str],
    manifest: &Manifest,
    figures: impl Fn(&Row<'_>) -> Result<T>,
) -> Result<BTreeMap<(String, u8), T>> {
    let mut found = BTreeMap::new();
    for_each_row(path, &[&["solver", "disks"], columns].concat(), |row| {
        let key = (row.solver()?, size(row, &manifest.settings)?);
        ensure!(found.insert(key, figures(row)?).is_none(), "the row repeats an earlier one");
        Ok(())
    })?;
    for About { name, .. } in &manifest.solvers {
        for &disks in &manifest.settings.disks {
            let has_row = found.contains_key(&(name.clone(), disks));
            ensure!(has_row, "{} has no row for {name}, {}", path.display(), count(disks, "disk"));
        }
    }
    Ok(found)
}
