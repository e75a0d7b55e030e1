//! Everything that is derived from a saved run. The same run always gives the same bytes.

mod charts;
mod diff;
mod document;
mod figures;
mod findings;
mod html;
mod markdown;
mod tables;

use crate::run::{File, Run};
pub(crate) use diff::describe_diff;
pub(crate) use document::Table;
pub(crate) use findings::warnings;
pub(crate) use tables::{ranking, ranking_title};

const MARKDOWN: &str = "report.md";
const HTML: &str = "report.html";

pub(crate) fn derived_files(run: &Run) -> Vec<File> {
    let charts = charts::draw(run);
    let document = document::compose(run, &charts);
    let mut files = vec![
        File { name: MARKDOWN.to_owned(), text: markdown::render(&document) },
        File { name: HTML.to_owned(), text: html::render(&document) },
    ];
    files.extend(figures::files(run));
    files.extend(charts.into_iter().map(|chart| chart.file));
    files
}

/// Every name that [`derived_files`] can give, whatever the run.
pub(crate) fn derived_names() -> Vec<String> {
    let fixed = [MARKDOWN, HTML].into_iter().chain(figures::NAMES).map(str::to_owned);
    fixed.chain(charts::names()).collect()
}
