//! Jumping into a solution must agree with the rules, and with getting there move by move.

use hanoi_closed_form::{Moves, move_at, towers_after};
use hanoi_core::{Disks, Move, Peg, Towers};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn the_ends_are_where_they_should_be() {
    for disks in (0..=64).map(|n| Disks::new(n).unwrap()) {
        assert_eq!(towers_after(disks, 0), Some(Towers::new(disks)));
        assert_eq!(towers_after(disks, disks.moves()).unwrap().gathered_on(), Some(Peg::Right));
        assert_eq!(move_at(disks, 0), None);
        assert_eq!(Moves::new(disks).last(), move_at(disks, disks.moves()));
        assert_eq!(Moves::new(disks).after(1).after(u64::MAX).next(), None);
        if let Some(beyond) = disks.moves().checked_add(1) {
            assert_eq!((move_at(disks, beyond), towers_after(disks, beyond)), (None, None));
        }
    }
}

#[test]
fn the_iterator_skips_without_making_the_moves() {
    let mut moves = Moves::new(Disks::MAX);
    assert_eq!(moves.nth(usize::MAX / 2), move_at(Disks::MAX, usize::MAX as u64 / 2 + 1));
    assert_eq!(moves.next(), move_at(Disks::MAX, usize::MAX as u64 / 2 + 2));
    assert_eq!(move_at(Disks::MAX, 1 << 63), Some(Move::new(64, Peg::Left, Peg::Right)));
    let rest = Moves::new(Disks::MAX).after(u64::MAX - 5);
    assert_eq!((rest.size_hint(), rest.count()), ((5, Some(5)), 5));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1883), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_move_is_the_one_that_its_position_calls_for(count in 1..=64u8, any in any::<u64>()) {
        let disks = Disks::new(count).unwrap();
        let made = any % disks.moves();
        let mut towers = towers_after(disks, made).unwrap();
        let next = move_at(disks, made + 1);
        prop_assert_eq!(next, towers.next_toward(Peg::Right));
        prop_assert_eq!(next, Moves::new(disks).after(made).next());
        towers.apply(next.unwrap()).unwrap();
        prop_assert_eq!(Some(towers), towers_after(disks, made + 1));
    }
}
