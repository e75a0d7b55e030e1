//! The three files of a comparison, and the folder that they go in.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::grid::Grid;
use super::page;
use crate::csv_file::{Decimal, Text, csv_file};
use crate::estimates::Verdict;
use crate::files::File;
use crate::folder::Folder;
use crate::report::render_html;
use crate::sizes::Size;

const CSV: &str = "compare.csv";
const SVG: &str = "compare.svg";
pub const HTML: &str = "compare.html";

#[derive(Serialize)]
struct Row<'a> {
    run: Text<'a>,
    solver: Text<'a>,
    workload: Text<'a>,
    first_disks: Size,
    last_disks: Size,
    ratio: Decimal<4>,
    ratio_low: Decimal<4>,
    ratio_high: Decimal<4>,
    verdict: Verdict,
    undisturbed_ns_per_move: Decimal<4>,
}

pub fn files(grids: &[Grid<'_>]) -> Vec<File> {
    let chart = |(at, grid)| page::chart(grid, if at == 0 { SVG } else { "" });
    let charts: Vec<_> = grids.iter().enumerate().map(chart).collect();
    let html = render_html(&page::compose(grids, &charts, CSV));
    vec![
        csv_file(grids[0].problem(), CSV, &rows(grids)),
        File::new(SVG, charts[0].wide.clone()),
        File::new(HTML, html),
    ]
}

fn rows<'a>(grids: &[Grid<'a>]) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for &(label, headline) in grids.iter().flat_map(|grid| &grid.runs) {
        for solver in headline.run.solver_names() {
            let ratio = headline.against_baseline(solver);
            rows.push(Row {
                run: Text(label),
                solver: Text(solver),
                workload: Text(headline.workload),
                first_disks: headline.sizes[0],
                last_disks: headline.largest(),
                ratio: Decimal(Some(ratio.interval.median)),
                ratio_low: Decimal(Some(ratio.interval.low)),
                ratio_high: Decimal(Some(ratio.interval.high)),
                verdict: ratio.verdict,
                undisturbed_ns_per_move: Decimal(headline.undisturbed_per_unit(solver)),
            });
        }
    }
    rows
}

pub fn claim(folder: &Path) -> Result<Folder> {
    let is_ours = |text: String| {
        text.contains(hanoi_chart::SIGNATURE) || text.starts_with("run,solver,workload,first_")
    };
    Folder::claim(folder, &[CSV, SVG, HTML].map(String::from), |file| {
        std::fs::read_to_string(file).is_ok_and(is_ours)
    })
}
