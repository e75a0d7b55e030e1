//! The derived CSV files.

use crate::run::{File, Run, csv_file, moves};
use crate::solvers::{BASELINE, CONTROL};
use crate::stats::{Comparison, Growth, Interval, median};

pub(super) const NAMES: [&str; 3] = ["time.csv", "ranking.csv", "growth.csv"];

pub(super) fn files(run: &Run) -> [File; 3] {
    let (mut time, mut ranking, mut growth) = (Vec::new(), Vec::new(), Vec::new());
    for headline in Comparison::headlines(run) {
        let workload = headline.workload;
        for solver in run.solver_names().chain([CONTROL]) {
            for sizes in run.sizes().chunks(1) {
                let (disks, at_size) = (sizes[0], Comparison { sizes, ..headline });
                let median_ns = median(run.times(solver, workload, disks));
                let figures = speed(at_size, solver);
                time.push((
                    solver,
                    format!("{workload},{disks},{},{median_ns:.2},{figures}", moves(disks)),
                ));
            }
        }
        for standing in headline.ranking() {
            let (first, last) = (headline.sizes[0], run.largest());
            let figures = speed(headline, standing.solver);
            ranking.push((
                standing.solver,
                format!("{workload},{first},{last},{},{figures}", standing.rank),
            ));
        }
        for solver in run.solver_names() {
            let Growth { time_factor, stack_bytes, heap_bytes } = Growth::of(run, solver, workload);
            let figures = [time_factor, stack_bytes, heap_bytes].map(decimal).join(",");
            growth.push((solver, format!("{workload},{figures}")));
        }
    }
    let speed = "ns_per_move,ratio,ratio_low,ratio_high";
    let per_disk = "time_factor_per_disk,stack_bytes_per_disk,heap_bytes_per_disk";
    [
        csv_file(NAMES[0], &format!("workload,disks,moves,median_ns,{speed}"), time),
        csv_file(NAMES[1], &format!("workload,first_disks,last_disks,rank,{speed}"), ranking),
        csv_file(NAMES[2], &format!("workload,{per_disk}"), growth),
    ]
}

fn speed(comparison: Comparison<'_>, solver: &str) -> String {
    let Interval { low, median, high } = comparison.ratio(solver, BASELINE);
    [comparison.ns_per_move(solver), Some(median), Some(low), Some(high)].map(decimal).join(",")
}

fn decimal(figure: Option<f64>) -> String {
    figure.map_or(String::new(), |figure| format!("{figure:.4}"))
}
