use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hanoi_commands::args::{DiskRange, disk_range, seconds};
use hanoi_commands::own_function::Entrants;

use crate::workload::Workload;
use clap::builder::PossibleValue;
use hanoi_experiment::report::meaning;

/// Verify the solvers, or the versions of a function of your own, and report their time and memory
// In help, clap turns a plain `{n}` into a line break, so here it holds an empty style code.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hanoi report --quick
  hanoi report --quick --disks 8-12 --solver record-stack,frame-stack --out stacks
  hanoi report docs/examples/fibonacci.rs --call 'fib({\x1b[mn})' --sizes 5,10 --quick --out fib")]
pub(crate) struct Args {
    /// The numbers of disks: one, or an inclusive range, up to 28 [default: 1-20, or 1-16 with --quick]
    #[arg(long, value_name = "N[-M]", value_parser = disk_range, allow_hyphen_values = true)]
    pub(super) disks: Option<DiskRange>,
    /// The solvers to run, separated by commas; from-to-other always runs, as the baseline [default: all]
    #[arg(long, value_delimiter = ',')]
    pub(super) solver: Vec<String>,
    /// What to do with each move, separated by commas
    #[arg(long, value_delimiter = ',', default_value = "visit,print", conflicts_with = "file")]
    pub(super) workload: Vec<Workload>,
    /// Measure for about 3 seconds, not 45
    #[arg(long)]
    pub(super) quick: bool,
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = "reports/latest")]
    pub(super) out: PathBuf,
    /// Measure the solvers of this runner, such as 'python=python3 benches/ports/hanoi.py', into
    /// the folder DIR/LABEL. Repeat it, and the runners take turns and are compared
    #[arg(long, value_name = "LABEL=COMMAND", value_parser = labelled_command, conflicts_with = "file")]
    pub(super) runner: Vec<(String, String)>,
    /// How many processes of each runner share the rounds, from 6 to 64 [default: 12, or 6 with --quick or for a function]
    #[arg(long, value_name = "P", value_parser = clap::value_parser!(u8).range(6..=64), allow_negative_numbers = true)]
    pub(super) processes: Option<u8>,
    /// How long to time for [default: 42 for each runner, or 2.5 with --quick]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub(super) seconds: Option<Duration>,
    /// How long a runner may be silent, beyond 20 µs for each move [default: 30]. For a function,
    /// how long one version may run at one size [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub(super) timeout: Option<Duration>,
    #[command(flatten)]
    pub(super) own: Entrants,
}

fn labelled_command(text: &str) -> Result<(String, String)> {
    let (label, command) = text
        .split_once('=')
        .context("give a label and a command, as in 'python=python3 hanoi.py'")?;
    let is_plain = label.starts_with(char::is_alphanumeric)
        && label.chars().all(|c| c.is_alphanumeric() || "-_.+".contains(c));
    ensure!(
        is_plain,
        "the label names a folder, so it must be letters and digits, with any of - _ . + after the first"
    );
    ensure!(
        !label.to_lowercase().starts_with("compare."),
        "that label is the name of one of the comparison's files"
    );
    Ok((label.to_owned(), command.to_owned()))
}

impl clap::ValueEnum for Workload {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(meaning(self.name())))
    }
}
