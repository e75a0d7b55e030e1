//! Converted loops against hand-written ones, and a long file against a short one.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use hanoi_benches::data::Expr;
use hanoi_benches::{by_hand, converted, recursive};
use hanoi_convert::{Edition, Options};

use crate::paired;

type Search = fn(&[Vec<usize>], usize, &mut [bool], &mut Vec<usize>);

pub(crate) fn against_hand_written(criterion: &mut Criterion) {
    let binomials = [recursive::binomial, converted::binomial, by_hand::binomial];
    race(criterion, "binomial", binomials, |binomial| binomial(black_box(20), black_box(10)));

    // The recursion must fit on the stack, to check the others against.
    let graph = graph(4001);
    let searches: [Search; 3] = [recursive::search, converted::search, by_hand::search];
    race(criterion, "search", searches, |search| {
        let mut order = Vec::with_capacity(graph.len());
        search(&graph, 0, &mut vec![false; graph.len()], &mut order);
        order
    });

    let sum = sum(20_000);
    let evals = [recursive::eval, converted::eval, by_hand::eval];
    race(criterion, "eval", evals, |eval| eval(&sum));
}

fn race<F: Copy, T: PartialEq + Debug>(
    criterion: &mut Criterion,
    name: &str,
    [recursive, converted, by_hand]: [F; 3],
    run: impl Fn(F) -> T,
) {
    assert_eq!([run(converted), run(by_hand)], [run(recursive), run(recursive)]);
    let time = |function| timed(|| run(black_box(function)));
    take_turns(criterion, name, || time(converted), ("the hand-written loop", || time(by_hand)));
}

/// Ten times the lines should take about ten times as long.
pub(crate) fn converting(criterion: &mut Criterion) {
    let (long, short) = (source(10_000), source(1000));
    for (name, use_compiler) in [("10000-lines", false), ("10000-lines-with-rustc", true)] {
        let options = Options { edition: Some(Edition::E2024), use_compiler, ..Options::default() };
        let time = |source| {
            timed(|| {
                let conversion = hanoi_convert::convert(source, &options).expect("it is Rust");
                assert!(conversion.recursions.iter().all(|found| found.refusal.is_none()));
            })
        };
        take_turns(criterion, name, || time(&long), ("1000 lines", || time(&short)));
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

fn take_turns(
    criterion: &mut Criterion,
    name: &str,
    own: impl FnMut() -> Duration,
    rival: (&str, impl FnMut() -> Duration),
) {
    let mut group = criterion.benchmark_group("convert");
    group.sampling_mode(SamplingMode::Flat);
    paired::bench(&mut group, name, own, rival);
    group.finish();
}

/// A lopsided sum of `leaves` numbers.
fn sum(leaves: i64) -> Expr {
    if leaves == 1 {
        return Expr::Number(7);
    }
    let left = (leaves / 3).max(1);
    Expr::Add(Box::new(sum(left)), Box::new(sum(leaves - left)))
}

/// A graph with three scattered edges from each node.
fn graph(nodes: usize) -> Vec<Vec<usize>> {
    let edges = |node: usize| [7, 31, 127].map(|step| (node * step + step / 2) % nodes).to_vec();
    (0..nodes).map(edges).collect()
}

/// A file of about `lines` lines, all in recursive functions.
fn source(lines: usize) -> String {
    let function = |index| {
        format!(
            "pub fn walk{index}(graph: &[Vec<usize>], node: usize) -> Option<usize> {{
    let mut total = node.checked_mul({index})?;
    for next in graph.get(node)?.iter().copied() {{
        if next > node {{
            total = total.max(walk{index}(graph, next)?);
        }}
    }}
    Some(total + 1)
}}

"
        )
    };
    (0..lines / function(0).lines().count()).map(function).collect()
}
