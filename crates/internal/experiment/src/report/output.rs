//! The files of a report, and the folder that they go in.

use std::path::Path;

use anyhow::Result;

use super::{charts, csv_files, html, markdown, sections};
use crate::files::File;
use crate::folder::Folder;
use crate::run::{RAW_FILES, Run, manifest_in, raw_files};

const MARKDOWN: &str = "report.md";
pub const HTML: &str = "report.html";

pub fn derived_files(run: &Run) -> Vec<File> {
    let charts = charts::draw(run);
    let document = sections::compose(run, &charts);
    let mut files = vec![
        File::new(MARKDOWN, markdown::render(&document)),
        File::new(HTML, html::render(&document)),
    ];
    files.extend(csv_files::files(run));
    files.extend(charts.all().map(|chart| File::new(&chart.file_name, chart.wide.clone())));
    files
}

pub fn all_files(run: &Run) -> Vec<File> {
    derived_files(run).into_iter().chain(raw_files(run)).collect()
}

/// Claims every name that [`derived_files`] can give, whatever the run.
pub fn claim_for_derived_files(folder: &Path) -> Result<Folder> {
    claim(folder, &[])
}

/// Claims every name that [`all_files`] can give.
pub fn claim_for_run(folder: &Path) -> Result<Folder> {
    claim(folder, &RAW_FILES)
}

fn claim(folder: &Path, raw: &[&str]) -> Result<Folder> {
    let fixed = [raw, &[MARKDOWN, HTML], &csv_files::NAMES].concat();
    let names: Vec<String> = fixed.into_iter().map(str::to_owned).chain(charts::names()).collect();
    let holds_run = manifest_in(folder).is_some();
    // Not every run has every chart, so a file with a chart's name may still be the user's.
    let is_foreign_chart = |file: &Path| {
        file.extension().is_some_and(|extension| extension == "svg")
            && !std::fs::read_to_string(file)
                .is_ok_and(|text| text.contains(hanoi_chart::SIGNATURE))
    };
    Folder::claim(folder, &names, |file| holds_run && !is_foreign_chart(file))
}
