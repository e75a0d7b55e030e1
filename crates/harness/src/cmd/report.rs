use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;

use super::Status;
use super::args::{DiskRange, disk_range, limit_disks};
use crate::measure::{Plan, Workload, measure};
use crate::report::{derived_files, derived_names, ranking, ranking_title, warnings};
use crate::run::Folder;
use crate::solvers::{BASELINE, Catalog};
use crate::stats::Comparison;
use crate::terminal::{columns, note, show};
use crate::verify::verify;
use hanoi_text::{count, span};

const MOST_DISKS: u8 = 28;

/// Verify the solvers, measure their time and memory, and write a report
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hanoi report --quick
  hanoi report --quick --disks 8-12 --solver record-stack,frame-stack --out stacks")]
pub(super) struct Args {
    /// The numbers of disks: one, or an inclusive range, up to 28 [default: 1-20, or 1-16 with --quick]
    #[arg(long, value_name = "N[-M]", value_parser = disk_range, allow_hyphen_values = true)]
    disks: Option<DiskRange>,
    /// The solvers to run, separated by commas; from-to-other always runs, as the baseline [default: all]
    #[arg(long, value_delimiter = ',')]
    solver: Vec<String>,
    /// What to do with each move, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "visit,print")]
    workload: Vec<Workload>,
    /// Measure for about 3 seconds, not 45
    #[arg(long)]
    quick: bool,
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = "reports/latest")]
    out: PathBuf,
}

pub(super) fn run(args: Args, catalog: &Catalog) -> Result<Status> {
    let started = Instant::now();
    let plan = plan(&args, catalog)?;
    let folder = Folder::claim(&args.out, &derived_names())?;
    if cfg!(debug_assertions) {
        note(
            "WARNING: this is a DEBUG build, so its times mean nothing. Use `cargo run --release`.",
        );
    }

    note(format_args!("Verifying {}", count(plan.solvers.len() as u64, "solver")));
    let measured = verify(&plan.solvers, plan.disks.clone())
        .map_err(|wrong| wrong.to_string())
        .and_then(|()| measure(&plan, started).map_err(|wrong| wrong.to_string()));
    let run = match measured {
        Ok(run) => run,
        Err(wrong) => {
            show(format_args!(
                "{wrong}\nA wrong solver is not worth timing, so no report was written."
            ))?;
            return Ok(Status::Failed);
        }
    };
    let mut files = derived_files(&run);
    files.extend(run.raw_files());
    folder.replace(&files, &derived_names())?;

    for headline in Comparison::headlines(&run) {
        show(format_args!("\n{}\n{}", ranking_title(headline), columns(&ranking(headline))))?;
    }
    warnings(&run).iter().for_each(|warning| note(format_args!("\nWARNING: {warning}")));
    let page = args.out.join("report.html");
    show(format_args!(
        "\nWrote {} files to {}. Start with {}",
        files.len(),
        args.out.display(),
        page.display()
    ))?;
    Ok(Status::Fine)
}

fn plan(args: &Args, catalog: &Catalog) -> Result<Plan> {
    let usual = if args.quick { "1-16" } else { "1-20" };
    let disks = args.disks.clone().map_or_else(|| disk_range(usual), Ok)?;
    limit_disks(*disks.end(), MOST_DISKS, "report")?;
    let mut workloads = args.workload.clone();
    workloads.sort();
    workloads.dedup();
    catalog.find(BASELINE)?;
    let baseline = args.solver.first().map(|_| BASELINE.to_owned());
    let solvers =
        catalog.select(&args.solver.iter().cloned().chain(baseline).collect::<Vec<_>>())?;

    let program = std::env::args_os().next().unwrap_or_default();
    let program = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
    let mut words = vec![program.into_owned(), "report".into()];
    words.extend(["--disks".into(), span(disks.start(), disks.end())]);
    words.extend([
        "--workload".into(),
        workloads.iter().map(Workload::to_string).collect::<Vec<_>>().join(","),
    ]);
    if !args.solver.is_empty() {
        words.extend([
            "--solver".into(),
            solvers.iter().map(|solver| solver.name()).collect::<Vec<_>>().join(","),
        ]);
    }
    words.extend(args.quick.then(|| "--quick".into()));
    Ok(Plan { solvers, disks, workloads, quick: args.quick, command: shell_words::join(words) })
}
