//! Bringing a run of format 1 up to date, in memory. Its files are left as they are.

use super::manifest::{Manifest, format_version};
use super::model::Run;
use crate::figures::Operations;
use crate::sizes::SHORT_DISKS;
use crate::sizes::Size;

/// Format 1 ran every size in every round, in one process.
pub(super) fn manifest_from_format_1(manifest: &mut Manifest) {
    let settings = &mut manifest.settings;
    for (workload, &rounds) in &settings.rounds {
        let by_size = settings.sizes.iter().map(|&size| (size, rounds)).collect();
        settings.rounds_by_size.insert(workload.clone(), by_size);
    }
    settings.processes = 1;
    settings.short_size = SHORT_DISKS;
    settings.old_method = true;
    for solver in &mut manifest.solvers {
        solver.threaded = solver.name == "parallel";
    }
}

/// Format 1 wrote zeroes for a solver without hooks. Of the solvers of its time, only
/// `closed-form` had hooks and yet nothing to count.
pub(super) fn finish_from_format_1(run: &mut Run) {
    let is_idle = |solver: &&str| {
        let is_zero = |&size: &Size| run.operations(solver, size) == Some(Operations::default());
        *solver != "closed-form" && run.sizes().iter().all(is_zero)
    };
    // With one disk or none, a solver with hooks may have nothing to report either.
    let without_hooks: Vec<String> = run
        .solver_names()
        .filter(|_| run.largest() > 1)
        .filter(is_idle)
        .map(str::to_owned)
        .collect();
    for ((solver, _), operations) in &mut run.operations {
        if without_hooks.contains(solver) {
            *operations = None;
        }
    }
    run.manifest.format_version = format_version(run.problem());
}
