//! A run as its four raw files.
//!
//! Each CSV ends in a column that loading does not need. A row that is cut off in its last figure is
//! then a short row, and cannot pass for a smaller number.

use hanoi_transcript::to_spreadsheet_cell;

use super::{File, MANIFEST, MEMORY, OPERATIONS, Run, SAMPLES, moves};
use crate::solvers::CONTROL;

impl Run {
    pub(crate) fn raw_files(&self) -> Vec<File> {
        let manifest = serde_json::to_string_pretty(&self.manifest).expect("it is plain data");
        let sizes = || {
            self.solver_names().flat_map(|solver| self.sizes().iter().map(move |&n| (solver, n)))
        };
        let optional = |figure: Option<u64>| figure.map_or(String::new(), |n| n.to_string());
        let memory = sizes().map(|(solver, disks)| {
            let memory = self.memory(solver, disks);
            let (heap, allocations) = (optional(memory.heap_bytes), optional(memory.allocations));
            (
                solver,
                format!("{disks},{},{heap},{allocations},{}", memory.stack_bytes, moves(disks)),
            )
        });
        let operations = sizes().map(|(solver, disks)| {
            let super::Operations { moves, calls, pushes, peak_depth, pops } =
                self.operations(solver, disks);
            (solver, format!("{disks},{moves},{calls},{pushes},{peak_depth},{pops}"))
        });
        vec![
            csv_file(
                SAMPLES,
                "workload,disks,round,iterations,elapsed_ns,turn",
                self.sample_rows(),
            ),
            csv_file(MEMORY, "disks,stack_bytes,heap_bytes,allocations,moves", memory),
            csv_file(OPERATIONS, "disks,moves,calls,pushes,peak_depth,pops", operations),
            File { name: MANIFEST.to_owned(), text: manifest + "\n" },
        ]
    }

    /// Round by round, so that a file cut between rows is seen to lack a round.
    fn sample_rows(&self) -> Vec<(&str, String)> {
        let mut rows = Vec::new();
        for workload in self.workloads() {
            for round in 0..self.rounds(workload) {
                for &disks in self.sizes() {
                    for solver in self.solver_names().chain([CONTROL]) {
                        let super::Sample { iterations, elapsed_ns, turn } =
                            self.samples[&(solver.to_owned(), workload, disks)][round];
                        let figures =
                            format!("{workload},{disks},{round},{iterations},{elapsed_ns},{turn}");
                        rows.push((solver, figures));
                    }
                }
            }
        }
        rows
    }
}

/// A table whose first column is the solver. The other cells hold no free text, and are given
/// already joined by commas.
pub(crate) fn csv_file<'a>(
    name: &str,
    columns: &str,
    rows: impl IntoIterator<Item = (&'a str, String)>,
) -> File {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (solver, cells) in [("solver", columns.to_owned())].into_iter().chain(rows) {
        let solver = to_spreadsheet_cell(solver);
        let record = [solver.as_str()].into_iter().chain(cells.split(','));
        writer.write_record(record).expect("every row has a cell for each column");
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    File { name: name.to_owned(), text: String::from_utf8_lossy(&bytes).into_owned() }
}
