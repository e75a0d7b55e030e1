//! One suite for every solver in the list.

use hanoi_closed_form::Moves;
use hanoi_core::{Disks, Move};
use hanoi_transcript::Formatter;
use proptest::prelude::*;
use sha2::{Digest, Sha256};

use super::{Entry, solvers};
use crate::compiled::Stop;
use crate::output::Slice;

fn disks(count: u8) -> Disks {
    Disks::new(count).unwrap()
}

fn text(solver: &Entry, count: u8, format: &str) -> String {
    let formatter = &Formatter::new(&format.parse().unwrap(), None).unwrap();
    let mut text = Vec::new();
    Slice { disks: disks(count), moves: 0..u64::MAX, formatter }
        .write_from(solver, &mut text)
        .unwrap();
    String::from_utf8(text).unwrap()
}

fn expected(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/expected/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn every_solver_is_right_by_the_yardstick_and_the_rules() {
    crate::verify(&solvers(), disks(0)..=disks(14)).unwrap();
}

#[test]
fn parallel_is_right_across_its_batches() {
    crate::verify(&[Entry::new("parallel", hanoi_closed_form::Parallel)], disks(18)..=disks(20))
        .unwrap();
}

#[test]
fn every_solver_prints_what_the_published_java_prints() {
    for solver in solvers() {
        for (format, count) in [("sentence", 3), ("sentence", 5), ("arrow", 3), ("arrow", 5)] {
            assert_eq!(
                text(&solver, count, format),
                expected(&format!("{format}-{count}.txt")),
                "{solver:?}"
            );
        }
        for row in expected("sha256.tsv").lines().skip(1) {
            let [format, count, digest] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let found = Sha256::digest(text(&solver, count.parse().unwrap(), format));
            assert_eq!(format!("{found:x}"), digest, "{solver:?}: {row}");
        }
    }
    assert_eq!(text(&super::list::specimen(), 5, "sentence"), expected("typo-5.txt"));
}

fn stopped_after(solver: &Entry, count: u8, most: usize) -> (Vec<Move>, Result<u64, Stop>) {
    let mut moves = Vec::new();
    let mut sink = |next| {
        moves.push(next);
        if moves.len() < most { Ok(()) } else { Err(Stop) }
    };
    let outcome = solver.code.stream(disks(count), &mut sink);
    (moves, outcome)
}

#[test]
fn every_solver_starts_on_64_disks_at_once() {
    for solver in solvers() {
        assert_eq!(
            stopped_after(&solver, 64, 3),
            (Moves::new(Disks::MAX).take(3).collect(), Err(Stop)),
            "{solver:?}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn every_solver_stops_at_the_very_move_that_the_sink_says(count in 1..=64u8, most in 1..3000usize) {
        let most = 1 + (most as u64 % disks(count).moves()) as usize;
        let expected: Vec<Move> = Moves::new(disks(count)).take(most).collect();
        for solver in solvers() {
            prop_assert_eq!(stopped_after(&solver, count, most), (expected.clone(), Err(Stop)), "{:?}", solver);
        }
    }
}
