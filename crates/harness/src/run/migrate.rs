//! Bringing a run of format 1 up to date, in memory. Its files are left as they are.

use super::manifest::{FORMAT_VERSION, Manifest};
use super::model::Run;
use crate::figures::Operations;
use crate::sizes::SHORT_DISKS;

/// Format 1 ran every size in every round, in one process.
pub(super) fn manifest_from_format_1(manifest: &mut Manifest) {
    let settings = &mut manifest.settings;
    for (workload, &rounds) in &settings.rounds {
        let by_size = settings.disks.iter().map(|&disks| (disks, rounds)).collect();
        settings.rounds_by_size.insert(workload.clone(), by_size);
    }
    settings.processes = 1;
    settings.short_disks = SHORT_DISKS;
    settings.old_method = true;
    for solver in &mut manifest.solvers {
        solver.threaded = solver.name == "parallel";
    }
}

/// Format 1 wrote zeroes for a solver without hooks. Of the solvers of its time, only
/// `closed-form` had hooks and yet nothing to count.
pub(super) fn finish_from_format_1(run: &mut Run) {
    let is_idle = |solver: &&str| {
        let is_zero = |&disks: &u8| run.operations(solver, disks) == Some(Operations::default());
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
    run.manifest.format_version = FORMAT_VERSION;
}
