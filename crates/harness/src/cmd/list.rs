use anyhow::Result;
use hanoi_commands::status::Status;
use hanoi_commands::terminal::{note, show};

use crate::solvers::Catalog;

/// List the solvers, each with its parent and the transformation from it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi list")]
pub(super) struct Args {}

pub(super) fn run(catalog: &Catalog) -> Result<Status> {
    let width =
        catalog.listed.iter().map(|solver| solver.name().chars().count()).max().unwrap_or(0);
    for info in catalog.listed.iter().map(|solver| &solver.info) {
        let parent = info.parent.as_ref().map_or(String::new(), |parent| format!("from {parent}"));
        show(
            format!("{:width$}  {parent:wider$}  {}", info.name, info.idea, wider = width + 5)
                .trim_end(),
        )?;
    }
    note(format_args!(
        "\n{} is wrong on purpose, and runs only when named.",
        catalog.specimen.name()
    ));
    Ok(Status::Fine)
}
