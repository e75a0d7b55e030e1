use std::path::PathBuf;

use anyhow::{Result, ensure};
use hanoi_experiment::report::{all_files, claim_for_derived_files, claim_for_run, derived_files};
use hanoi_experiment::run::{load, manifest_in};

use crate::status::Status;
use crate::terminal::show;

/// Rebuild a saved run's tables, charts and pages, without measuring
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hanoi plot reports/latest
  hanoi plot reports/latest --solver record-stack,counting --out slides")]
pub struct Args {
    /// The folder of a saved run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Draw only these solvers, separated by commas, beside the baseline [default: all]
    #[arg(long, value_delimiter = ',', requires = "out")]
    solver: Vec<String>,
    /// Write a report of its own to this folder, and leave the saved run's as it is
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(Args { folder, solver, out }: Args) -> Result<Status> {
    let mut run = load(&folder)?;
    let out = out.unwrap_or(folder.clone());
    let is_in_place = out.canonicalize().ok() == Some(folder.canonicalize()?);
    if !solver.is_empty() {
        ensure!(
            !is_in_place,
            "--out is the saved run's own folder, where the other solvers would be lost"
        );
        run = run.only(&solver.iter().map(|name| name.trim()).collect::<Vec<_>>())?;
    }
    let (target, files) = if is_in_place {
        (claim_for_derived_files(&out)?, derived_files(&run))
    } else {
        let is_free = manifest_in(&out).is_none_or(|manifest| manifest.is_copy);
        ensure!(
            is_free,
            "{} holds a run of its own, which would be lost; use another folder",
            out.display()
        );
        run.manifest.is_copy = true;
        (claim_for_run(&out)?, all_files(&run))
    };
    target.replace(&files)?;
    show(format_args!("Wrote {} files to {}", files.len(), out.display()))?;
    Ok(Status::Fine)
}
