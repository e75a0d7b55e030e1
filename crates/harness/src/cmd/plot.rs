use std::path::PathBuf;

use anyhow::Result;

use super::Status;
use crate::report::{derived_files, derived_names};
use crate::run::{Folder, load};
use crate::terminal::show;

/// Rebuild a saved run's tables, charts and pages, without measuring
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi plot reports/latest")]
pub(super) struct Args {
    /// The folder of a saved run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(super) fn run(Args { folder }: Args) -> Result<Status> {
    let files = derived_files(&load(&folder)?);
    Folder::claim(&folder, &derived_names())?.replace(&files, &derived_names())?;
    show(format_args!("Wrote {} files to {}", files.len(), folder.display()))?;
    Ok(Status::Fine)
}
