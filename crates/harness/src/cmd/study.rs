use std::path::PathBuf;

use anyhow::Result;

use super::status::Status;
use super::terminal::show;
use super::trace::subject;
use crate::solvers::Catalog;

/// Write a page on which any two solvers run side by side
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi study --out lecture.html")]
pub(super) struct Args {
    /// The file to write
    #[arg(long, value_name = "FILE", default_value = "hanoi-study.html")]
    out: PathBuf,
}

pub(super) fn run(Args { out }: Args, catalog: &Catalog) -> Result<Status> {
    let solvers: Vec<_> = catalog.all().map(subject).collect();
    let page = hanoi_trace::study_page(&solvers);
    crate::files::replace(&out, page.as_bytes())?;
    show(format_args!("Wrote {}. Open it in a browser; it needs no server.", out.display()))?;
    Ok(Status::Fine)
}
