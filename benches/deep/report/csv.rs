//! The tables. Every cell is a number or one of this program's own names, so none needs quoting.

use crate::figures::{Prices, Run, Times, USUAL_STACKS, way_of};
use crate::ways::Way;

pub(super) fn times(run: &Run) -> String {
    let mut csv =
        "recursion,call,depth,way,undisturbed_ns,ratio,ratio_low,ratio_high,typical_ratio,rounds\n"
            .to_owned();
    for (contest, times) in contests(run) {
        for way in Way::ALL {
            let ratio = times.ratio(way, Way::LargeStack);
            csv += &format!(
                "{contest},{way},{:.1},{:.3},{:.3},{:.3},{:.3},{}\n",
                times.nanoseconds(way),
                ratio.median,
                ratio.low,
                ratio.high,
                times.typical_ratio(way, Way::LargeStack),
                times.samples[way as usize].len(),
            );
        }
    }
    csv
}

pub(super) fn samples(run: &Run) -> String {
    let mut csv = "recursion,call,depth,way,round,turn,calls,elapsed_ns\n".to_owned();
    for (contest, times) in contests(run) {
        for (entrant, samples) in times.samples.iter().enumerate() {
            let is_control = entrant >= Way::ALL.len();
            let name = if is_control { "control".to_owned() } else { way_of(entrant).to_string() };
            for (round, sample) in samples.iter().enumerate() {
                csv += &format!(
                    "{contest},{name},{round},{},{},{}\n",
                    sample.turn, sample.iterations, sample.elapsed_ns
                );
            }
        }
    }
    csv
}

/// Each contest's first three cells, and its times.
fn contests(run: &Run) -> Vec<(String, &Times)> {
    let mut contests = Vec::new();
    for Prices { recursion, repeated, first_call, .. } in &run.prices {
        for (depth, times) in run.depths.iter().zip(repeated) {
            contests.push((format!("{recursion},repeated,{depth}"), times));
        }
        contests.push((format!("{recursion},first,{}", run.deepest()), first_call));
    }
    contests
}

pub(super) fn memory(run: &Run) -> String {
    let cell = |bytes: Option<u64>| bytes.map_or(String::new(), |bytes| bytes.to_string());
    let mut csv = "recursion,depth,way,stack_bytes,heap_bytes,resident_bytes\n".to_owned();
    for Prices { recursion, memory, resident, .. } in &run.prices {
        for (&depth, peaks) in run.depths.iter().zip(memory) {
            for (way, peak) in Way::ALL.into_iter().zip(peaks) {
                let resident = resident[way as usize].filter(|_| depth == run.deepest());
                let cells = [peak.stack, peak.heap, resident].map(cell).join(",");
                csv += &format!("{recursion},{depth},{way},{cells}\n");
            }
        }
    }
    csv
}

pub(super) fn overflows(run: &Run) -> String {
    let mut csv = "recursion,stack_bytes,overflows_at_depth\n".to_owned();
    for Prices { recursion, overflows, .. } in &run.prices {
        for (stack, depth) in USUAL_STACKS.iter().zip(overflows) {
            csv += &format!("{recursion},{stack},{depth}\n");
        }
    }
    csv
}
