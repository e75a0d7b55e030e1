//! Reasons to doubt a run's figures. They come before anything is explained, so they use no terms.

use hanoi_text::listed;

use crate::estimates::{Comparison, Doubt, doubt};
use crate::run::{CutShort, LeftOut, Run};

pub fn warnings(run: &Run) -> Vec<String> {
    let (settings, headlines) = (&run.manifest.settings, Comparison::headlines(run));
    let mut warnings = Vec::new();
    if run.manifest.environment.build.profile == "debug" {
        warnings.push(
            "This is a DEBUG build, so its times say nothing about optimised code.".to_owned(),
        );
    }
    if let Some(CutShort { size, reason, .. }) = &run.manifest.cut_short {
        let at = run.problem().at(*size);
        warnings.push(format!(
            "Nothing is measured from {at} on, since the recursion failed there: {reason}."
        ));
    }
    warnings.extend(run.manifest.left_out.iter().map(why_left_out));
    for solver in run.manifest.solvers.iter().filter(|solver| solver.still_recurses) {
        warnings.push(format!(
            "{} still recurses, so its figures are not those of a loop.",
            solver.name
        ));
    }
    warnings.extend(headlines.iter().filter_map(|&headline| disturbance(headline)));
    if headlines[0].largest() > settings.short_size {
        let towers =
            format!("With more than {}, a solution", run.problem().at(settings.short_size));
        let (work, sizes) = run.problem().either((&*towers, "towers"), ("A call", "sizes"));
        warnings.push(format!(
            "{work} takes so long that other work on the machine can get into every timing. Include smaller {sizes} for figures that repeat."
        ));
    }
    if settings.old_method {
        warnings.push(
            "This run was made by an earlier method. It was timed in one process, so its figures are less certain than they look, and with a move counter that slows the recursions more than the loops."
                .to_owned(),
        );
    }
    warnings
}

/// A doubt is about one workload, and says nothing of another.
fn disturbance(headline: Comparison<'_>) -> Option<String> {
    let doubt = doubt(headline)?;
    let (part, reason) = (format!("The `{}` part of this run", headline.workload), reason(doubt));
    let longer = match headline.run.manifest.settings.quick {
        true => "make a full run in place of a quick one",
        false => "try again",
    };
    Some(match doubt {
        Doubt::TooFewRounds => format!(
            "{part} is too short to trust: {reason}. Give it more time, or fewer solvers or sizes."
        ),
        _ => format!(
            "{part} was too disturbed to trust: {reason}. Close other programs, use mains power, and {longer}."
        ),
    })
}

/// The reason's first line says where the solver failed, the second how, and the rest what it printed.
fn why_left_out(LeftOut { name, reason }: &LeftOut) -> String {
    let lines: Vec<&str> = reason.lines().map(str::trim).collect();
    if let [failure, error, ..] = lines[..]
        && failure.ends_with("does not compile")
    {
        let place = lines.iter().find_map(|line| line.strip_prefix("--> "));
        let place = place.map_or(String::new(), |place| format!(", at {place}"));
        return format!("{name} is left out, since it does not compile: {error}{place}.");
    }
    let (failure, printed) = lines.split_at(lines.len().min(2));
    let warning = format!("{name} is left out, since {}.", failure.join(": "));
    if printed.is_empty() {
        warning
    } else {
        format!("{warning} It printed: {}", printed.join(" | "))
    }
}

/// The gravest of the warnings in a few words, for a chart that may be seen without them.
pub(crate) fn caution(run: &Run) -> Option<String> {
    if run.manifest.environment.build.profile == "debug" {
        return Some("this is from a debug build".to_owned());
    }
    let doubted = Comparison::headlines(run).into_iter().filter(|&each| doubt(each).is_some());
    let workloads: Vec<String> = doubted.map(|each| each.workload.to_owned()).collect();
    (!workloads.is_empty())
        .then(|| format!("the times under {} were too disturbed to trust", listed(&workloads)))
}

fn reason(doubt: Doubt) -> String {
    match doubt {
        Doubt::TooFewRounds => "it has too few timings".to_owned(),
        Doubt::SameCodeDiffers(by) => {
            format!("the same code, timed twice, came out {:.0}% apart", by * 100.0)
        }
        Doubt::ProcessesDisagree(by) => {
            format!(
                "at least half of its ratios are uncertain by {}% or more",
                (by * 100.0).floor()
            )
        }
        Doubt::SeldomQuiet(by) => format!(
            "the machine was seldom quiet, and at least half of its ratios may be {}% off",
            (by * 100.0).floor()
        ),
    }
}
