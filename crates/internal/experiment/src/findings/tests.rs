//! Every finding is held against the figures that were planted in a made-up run.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;
use crate::estimates::{Comparison, Ratio, Verdict, ranking};
use crate::run::Run;
use crate::run::made_up::{PROCESSES, classics, function, run, steady};
use crate::solver_info::{BASELINE, CONTROL, Kind};

const OTHERS: [&str; 6] = ["a-calls", "b-calls", "a-stack", "b-stack", "c-stack", "parallel"];

#[derive(Debug)]
struct Planted {
    run: Run,
    /// Each solver's true time, as a multiple of the baseline's.
    times: BTreeMap<&'static str, f64>,
}

prop_compose! {
    /// The processes disagree by up to `scatter` either way, so the truth is in every interval.
    fn planted()(
        others in subsequence(&OTHERS[..], 0..=6),
        times in prop::array::uniform6(select(&[0.3, 0.8, 0.985, 0.995, 1.0, 1.005, 1.015, 1.03, 1.5, 20.0][..])),
        scatters in prop::array::uniform6(select(&[0.0, 0.0, 0.01, 0.3][..])),
        first in select(&[0u64, 0, 1, 2, 5, 12, 18][..]),
        more in select(&[0u64, 0, 1, 2, 6][..]),
        workloads in subsequence(&["visit", "print"][..], 1..=2),
    ) -> Planted {
        let times: BTreeMap<_, _> = OTHERS.into_iter().zip(times).chain([(BASELINE, 1.0), (CONTROL, 1.0)]).collect();
        let scatters: BTreeMap<_, _> = OTHERS.into_iter().zip(scatters).collect();
        let solvers = [&[BASELINE], &others[..]].concat();
        let run = run(&solvers, &Vec::from_iter(first..=first + more), &workloads, |solver, _, _, round| {
            let side = (round % PROCESSES % 3) as f64 - 1.0;
            100.0 * times[solver] * (1.0 + side * scatters.get(solver).unwrap_or(&0.0))
        });
        Planted { run, times }
    }
}

impl Planted {
    fn assert_true(&self, claims: &[(&str, Ratio)]) {
        for &(solver, ratio) in claims {
            let time = self.times[solver];
            assert!((ratio.interval.low..=ratio.interval.high).contains(&time));
            match ratio.verdict {
                Verdict::Faster => assert!(time < 1.0),
                Verdict::Slower => assert!(time > 1.0),
                Verdict::Tie => assert!((time - 1.0).abs() < 0.1),
                Verdict::Unclear => {}
            }
        }
    }

    fn stack_loops(&self) -> Vec<&str> {
        self.run.solver_names().filter(|name| name.ends_with("-stack")).collect()
    }

    fn check(&self, finding: &Finding<'_>, headline: Comparison<'_>) {
        let solvers = self.run.solver_names().count();
        match finding {
            Finding::Overflows { .. }
            | Finding::FlatStack
            | Finding::Versions { .. }
            | Finding::FasterFrom(..) => {
                panic!("{finding:?} is for a function")
            }
            Finding::OnlyTheBaseline => assert_eq!(solvers, 1),
            Finding::NoMoves => assert_eq!(self.run.sizes(), [0]),
            Finding::SmallTowers { largest } => {
                assert!(*largest == self.run.largest() && *largest < 8)
            }
            Finding::StackLoops { loops, .. } => {
                assert_eq!(loops.len(), self.stack_loops().len());
                self.assert_true(loops);
            }
            Finding::RecursionsAhead(recursions) => {
                self.assert_true(recursions);
                assert!(!self.stack_loops().is_empty());
                for (recursion, ratio) in recursions {
                    // The reader can check it in the ranking.
                    let standings = ranking(headline);
                    for other in standings.iter().filter(|each| each.solver.ends_with("-stack")) {
                        assert!(ratio.verdict != Verdict::Unclear && other.rank.is_some());
                        assert!(ratio.interval.high < other.ratio.interval.low);
                    }
                    assert!(
                        self.stack_loops()
                            .iter()
                            .all(|other| self.times[recursion] < self.times[other])
                    );
                }
            }
            Finding::Fastest { solvers: first, all_are_ranked } => {
                self.assert_true(first);
                let ranked: Vec<_> =
                    ranking(headline).into_iter().filter(|each| each.rank.is_some()).collect();
                assert_eq!(*all_are_ranked, ranked.len() == solvers);
                // No other is surely faster than the first of them.
                assert!(
                    ranked.iter().all(|other| other.ratio.interval.high >= first[0].1.interval.low)
                );
            }
            Finding::CallsThenStack { .. } => panic!("no loop here is without a stack"),
            Finding::NoVerdict(unranked) => {
                let verdict = |solver| headline.ratio(solver, BASELINE).verdict;
                assert!(unranked.iter().all(|solver| verdict(solver) == Verdict::Unclear));
            }
            Finding::Starved(solver) => assert_eq!(*solver, "parallel"),
            Finding::Printing { alone, printed } => {
                assert!(
                    self.run.largest() > 0 && *alone > 1.0 && (alone / printed - 1.0).abs() < 1e-3
                );
            }
            Finding::Memory { least, most, .. } => assert!(solvers > 1 && least < most),
            Finding::Growth { sizes, least, most } => {
                assert!(sizes.1 - sizes.0 >= 2 && *least > 1.99 && *most < 2.01)
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn every_finding_is_true_of_the_planted_figures(planted in planted()) {
        let headlines = Comparison::headlines(&planted.run);
        let main = headlines[0];
        let mut findings = answers(main);
        prop_assert!(!findings.is_empty());
        findings.extend([printing(&headlines), memory(&planted.run), growth(main)].into_iter().flatten());
        for finding in findings {
            planted.check(&finding, main);
            let Sentences { claim, detail } = finding.sentences();
            prop_assert!(claim.ends_with('.') && detail.ends_with('.') && !detail.contains("NaN") && !detail.contains("inf"));
            let said = format!("{claim} {detail}");
            for name in planted.run.solver_names() {
                prop_assert_eq!(said.matches(name).count(), said.matches(&format!("`{name}`")).count());
            }
        }
    }

    #[test]
    fn ranks_never_contradict_the_verdicts_or_the_truth(planted in planted()) {
        let standings = ranking(Comparison::headlines(&planted.run)[0]);
        let baseline = standings.iter().find(|each| each.solver == BASELINE).unwrap().rank;
        for own in &standings {
            let expected = match own.rank.map(|rank| Some(rank).cmp(&baseline)) {
                Some(std::cmp::Ordering::Less) => Verdict::Faster,
                Some(std::cmp::Ordering::Equal) => Verdict::Tie,
                Some(std::cmp::Ordering::Greater) => Verdict::Slower,
                None => Verdict::Unclear,
            };
            prop_assert_eq!(own.ratio.verdict, expected);
            for behind in standings.iter().filter(|other| own.rank.is_some() && other.rank > own.rank) {
                let is_same_side = behind.ratio.verdict == own.ratio.verdict;
                prop_assert!(!is_same_side || planted.times[own.solver] <= planted.times[behind.solver]);
            }
        }
    }
}

fn claims(ns_per_move: impl Fn(&str) -> f64) -> Vec<String> {
    let run = classics(|solver, _, _| ns_per_move(solver));
    let sentences =
        answers(Comparison::headlines(&run)[0]).into_iter().map(|finding| finding.sentences());
    sentences.map(|each| each.plain()).collect()
}

#[test]
fn the_sentences_follow_the_data() {
    assert_eq!(
        claims(steady),
        [
            "No loop here that keeps its own stack is faster than the baseline. Against the baseline, snapshot-stack is 2.00x slower and record-stack is 2.50x slower.",
            "A recursion beats all of those loops. Against the baseline, six-functions is 2.00x faster.",
            "The fastest is six-functions. Against the baseline, six-functions is 2.00x faster.",
        ]
    );
    let mixed = claims(|solver| if solver == "record-stack" { 0.5 } else { 2.0 });
    assert!(mixed[0].ends_with("but need not be. Against the baseline, record-stack is 4.00x faster and snapshot-stack ties."));
    assert!(claims(|_| 2.0)[1].contains("too close to rank"));
}

#[test]
fn the_gains_of_fewer_calls_and_of_no_stack_are_told_apart() {
    let said = |recursion: f64, plain: f64, calls: u64| {
        let mut run =
            run(&[BASELINE, "few", "none"], &[12], &["visit"], |solver, _, _, _| match solver {
                "few" => recursion,
                "none" => plain,
                _ => 8.0,
            });
        run.manifest.solvers[2].kind = Some(Kind::PlainLoop);
        run.operations.get_mut(&("few".into(), 12)).unwrap().as_mut().unwrap().calls = calls;
        let findings = answers(Comparison::headlines(&run)[0]).into_iter();
        let mut gains = findings.filter(|each| matches!(each, Finding::CallsThenStack { .. }));
        gains.next().map(|each| each.sentences().plain()).unwrap_or_default()
    };
    assert_eq!(
        said(2.0, 1.0, 511),
        "Making fewer calls gains more than having no stack does. few is still a recursion, but makes fewer calls, and is 4.00x faster than the baseline. none does its work with no stack, and is 2.00x faster again."
    );
    assert!(said(4.0, 1.0, 511).starts_with("Having no stack gains more"));
    assert!(said(4.0, 2.0, 511).starts_with("Making fewer calls is a gain, and so is"));
    assert_eq!([said(2.0, 2.0, 511), said(8.0, 1.0, 511), said(2.0, 1.0, 4095)], [""; 3]);
}

#[test]
fn a_disturbed_run_says_so_and_what_to_do() {
    assert!(warnings(&classics(|solver, _, _| steady(solver))).is_empty());
    let noisy = warnings(&classics(|solver, _, _| if solver == CONTROL { 2.2 } else { 2.0 }));
    assert!(
        noisy[0].contains("too disturbed to trust")
            && noisy[0].contains("10% apart. Close other programs")
    );
}

#[test]
fn a_recursion_without_a_verdict_beats_nothing() {
    let solvers = [BASELINE, "a-calls", "a-stack"];
    let run = run(&solvers, &[12], &["visit"], |solver, _, _, round| match solver {
        "a-calls" => [0.7, 1.0, 1.3][round % 3],
        "a-stack" => 20.0,
        _ => 1.0,
    });
    let findings = answers(Comparison::headlines(&run)[0]);
    assert!(findings.contains(&Finding::NoVerdict(vec!["a-calls"])));
    assert!(!findings.iter().any(|finding| matches!(finding, Finding::RecursionsAhead(_))));
}

#[test]
fn a_warning_names_the_disturbed_workloads_and_no_other() {
    let workloads = ["visit", "print"];
    for disturbed in [&[][..], &["visit"], &["print"], &workloads] {
        let run = run(&[BASELINE], &[0, 1], &workloads, |solver, workload, _, _| {
            if solver == CONTROL && disturbed.contains(&workload) { 120.0 } else { 100.0 }
        });
        for said in [warnings(&run).concat(), caution(&run).unwrap_or_default()] {
            let named: Vec<_> = workloads.into_iter().filter(|name| said.contains(name)).collect();
            assert_eq!(named, disturbed, "{said}");
        }
    }
}

#[test]
fn a_recursion_whose_calls_the_compiler_has_removed_is_pointed_out() {
    let mut run = function(&[10, 1000], |_, _| 1.0);
    run.memory.values_mut().for_each(|memory| memory.stack_bytes = Some(0));
    let said = answers(Comparison::headlines(&run)[0]);
    assert!(said.iter().any(|finding| matches!(finding, Finding::FlatStack)));
}

#[test]
fn a_function_is_judged_at_one_size_and_overflows_where_its_stack_is_too_deep() {
    // Each unit of size takes 48 bytes of stack in the recursion.
    let run = function(&[10, 100, 10_000, 200_000, 400_000], |solver, size| match solver {
        "loop-stack" if size < 10_000 => 4.0,
        "loop-stack" => 1.0,
        _ => 2.0,
    });
    let said = answers(Comparison::headlines(&run)[0]);
    let claims: Vec<String> = said.iter().map(|finding| finding.sentences().claim).collect();
    let expected = [
        "`recursion` overflows the stack at size 200,000.",
        "At size 10, `loop-stack` is 2.00x slower.",
        "`loop-stack` is faster than the recursion from size 10,000.",
    ];
    assert_eq!(claims, expected);
    assert!(said[0].sentences().detail.contains("It needs 9.16 MiB"));
}
