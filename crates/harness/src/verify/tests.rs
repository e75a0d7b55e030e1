use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use hanoi_closed_form::Moves;
use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Flow, Move, Sink, Solver};

use super::in_process::outcomes;
use super::*;
use crate::solvers::{Catalog, Entry};

fn range(first: u8, last: u8) -> RangeInclusive<Disks> {
    Disks::new(first).unwrap()..=Disks::new(last).unwrap()
}

/// Right below `from` disks; from there on, its moves are spoiled and its count is off by `extra`.
struct Broken {
    from: u8,
    spoil: fn(&mut Vec<Move>),
    extra: u64,
}

impl Solver for Broken {
    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        let mut moves: Vec<Move> = Moves::new(disks).collect();
        let broken = disks.get() >= self.from;
        if broken {
            (self.spoil)(&mut moves);
        }
        moves.iter().try_for_each(|&next| sink.accept(next))?;
        Ok(moves.len() as u64 + if broken { self.extra } else { 0 })
    }
}

fn account(solver: impl Solver + Send + Sync + 'static, first: u8, last: u8) -> String {
    verify(&[Entry::new("x", solver)], range(first, last)).unwrap_err().to_string()
}

fn spoiled(spoil: fn(&mut Vec<Move>)) -> Vec<String> {
    let account = account(Broken { from: 2, spoil, extra: 0 }, 0, 6);
    assert!(account.starts_with("x is wrong at 2 disks (right for 0-1)\n"), "{account}");
    account.lines().skip(1).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn the_typo_shows_at_five_disks() {
    let typo = Catalog::new(Vec::new()).unwrap().specimen;
    assert_eq!(
        verify(&[typo], range(0, 20)).unwrap_err().to_string(),
        "six-functions-typo is wrong at 5 disks (right for 0-4)
  move 11 differs: expected disk 1 mid -> left, got disk 1 mid -> right
  move 12 is illegal: disk 2 is not on top of mid
      left   5 2
      mid    4
      right  3 1"
    );
}

#[test]
fn stopping_early_is_caught() {
    assert_eq!(
        spoiled(|moves| moves.truncate(2))[..2],
        [
            "move 3 differs: expected disk 1 mid -> right, got no more moves",
            "it stops after 2 moves, with the tower unfinished"
        ]
    );
}

#[test]
fn running_on_is_caught_even_if_it_ends_well() {
    assert_eq!(
        spoiled(|moves| moves.extend([Move::new(1, Right, Mid), Move::new(1, Mid, Right)])),
        [
            "move 4 differs: expected no more moves, got disk 1 right -> mid",
            "left",
            "mid",
            "right  2 1"
        ]
    );
}

#[test]
fn a_wrong_disk_is_caught() {
    assert_eq!(
        spoiled(|moves| moves[1].disk = 1)[..3],
        [
            "move 2 differs: expected disk 2 left -> right, got disk 1 left -> right",
            "move 2 is illegal: disk 1 is not on top of left",
            "left   2"
        ]
    );
}

#[test]
fn a_wrong_target_is_caught() {
    let to_mid = |moves: &mut Vec<Move>| {
        *moves = vec![Move::new(1, Left, Right), Move::new(2, Left, Mid), Move::new(1, Right, Mid)];
    };
    assert_eq!(spoiled(to_mid)[1], "it ends with the tower on mid, not on right");
}

#[test]
fn a_wrong_count_is_caught() {
    let account = account(Broken { from: 0, spoil: |_| {}, extra: 1 }, 3, 4);
    let expected = "x is wrong at 3 disks\n  it made 7 moves, but returned a count of 8\n";
    assert!(account.starts_with(expected), "{account}");
}

#[test]
fn a_panic_is_a_failure_and_no_crash() {
    assert_eq!(spoiled(|_| panic!("oops"))[0], "it panicked after 0 moves: oops");
    assert_eq!(spoiled(|all| panic!("{}", all.len()))[0], "it panicked after 0 moves: 3");
}

#[test]
fn the_smallest_failure_is_found_though_large_games_go_first() {
    let account = account(Broken { from: 14, spoil: Vec::clear, extra: 0 }, 11, 16);
    assert!(account.starts_with("x is wrong at 14 disks (right for 11-13)"), "{account}");
}

#[test]
fn each_solver_is_judged_by_itself() {
    let broken = |name, from| Entry::new(name, Broken { from, spoil: Vec::clear, extra: 0 });
    let solvers = [broken("a", 1), broken("b", 9), broken("c", 3)];
    let outcomes = outcomes(&solvers, &range(0, 4), 1).unwrap();
    let headlines = outcomes.iter().map(|v| v.to_string().lines().next().unwrap().to_owned());
    assert!(headlines.eq([
        "a is wrong at 1 disk (right for 0)",
        "b is right for 0-4 disks",
        "c is wrong at 3 disks (right for 0-2)"
    ]));
}

#[test]
fn a_failed_solver_is_spared_the_larger_games() {
    static GAMES: AtomicUsize = AtomicUsize::new(0);
    let spoil = |moves: &mut Vec<Move>| {
        GAMES.fetch_add(1, Ordering::Relaxed);
        moves.clear();
    };
    outcomes(&[Entry::new("x", Broken { from: 1, spoil, extra: 0 })], &range(0, 14), 1).unwrap();
    assert_eq!(GAMES.load(Ordering::Relaxed), 1);
}

#[test]
fn moves_that_are_skipped_only_when_timed_are_caught() {
    struct Idle;
    impl Solver for Idle {
        fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
            if sink.wants_count() {
                Moves::new(disks).try_for_each(|next| sink.accept(next))?;
            }
            Ok(disks.moves())
        }
    }
    assert!(
        account(Idle, 0, 3).starts_with("x is wrong at 1 disk (right for 0)\n  when its count")
    );
}

/// Shuffles the smallest disk for ever.
struct Endless {
    heeds_sink: bool,
}

impl Solver for Endless {
    fn solve<S: Sink>(&self, _: Disks, sink: &mut S) -> Flow<S, u64> {
        loop {
            let answer = sink.emit(1, Left, Mid).and_then(|()| sink.emit(1, Mid, Left));
            if self.heeds_sink {
                answer?;
            }
        }
    }
}

#[test]
fn endless_moves_are_cut_off() {
    for heeds_sink in [true, false] {
        let account = account(Endless { heeds_sink }, 3, 3);
        assert_eq!(account.lines().nth(2), Some("  it was cut off after 1,007 moves"));
        assert_eq!(account.lines().count(), 6);
    }
}

/// Sleeps before each move.
struct Drowsy(Duration);

impl Solver for Drowsy {
    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        for next in Moves::new(disks) {
            std::thread::sleep(self.0);
            sink.accept(next)?;
        }
        Ok(disks.moves())
    }
}

#[test]
fn a_silent_solver_is_cut_off_and_a_slow_one_is_not() {
    let play = |sleep| {
        let (solver, disks) = (Entry::new("x", Drowsy(sleep)), Disks::new(8).unwrap());
        play_watched(&solver, disks, Duration::from_millis(700), &mut |_| {}).unwrap()
    };
    assert_eq!(play(Duration::from_millis(5)), None);
    let account = "  it was cut off after 700ms without moving or returning".to_owned();
    assert_eq!(play(Duration::from_secs(3600)), Some(Fault::Wrong(account)));
}

#[test]
fn many_short_games_do_not_pass_for_a_long_silence() {
    let mut solvers = vec![crate::solvers().remove(0); 500];
    solvers.push(Entry::new("slow", Drowsy(Duration::from_millis(400))));
    let outcomes = outcomes(&solvers, &range(1, 1), 256).unwrap();
    assert!(outcomes.iter().all(|outcome| outcome.fault.is_none()));
}

#[test]
fn one_job_plays_one_game_at_a_time() {
    static PLAYING: AtomicUsize = AtomicUsize::new(0);
    let spoil = |_: &mut Vec<Move>| {
        assert_eq!(PLAYING.fetch_add(1, Ordering::SeqCst), 0);
        std::thread::sleep(Duration::from_millis(150));
        PLAYING.fetch_sub(1, Ordering::SeqCst);
    };
    let solvers = [Entry::new("x", Broken { from: 0, spoil, extra: 0 })];
    assert!(outcomes(&solvers, &range(1, 3), 1).unwrap()[0].fault.is_none());
}
