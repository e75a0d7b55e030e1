//! Random recursions do the same before and after, even when they panic half-way.

use hanoi_convert::Edition;

use crate::{converted, generator, transcript};

#[derive(Debug, Default)]
struct Tally {
    converted: usize,
    refused: usize,
    /// The seed and name of each group that behaved differently.
    different: Vec<String>,
}

/// Each seed is one program of `groups` recursions.
fn compare(seeds: std::ops::Range<u64>, groups: usize) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let edition = if seed % 2 == 0 { Edition::E2021 } else { Edition::E2024 };
        let source = generator::program(seed, groups);
        let conversion = converted(&source, edition, true);
        assert_eq!((&conversion.unchecked, conversion.recursions.len()), (&None, groups));
        for recursion in &conversion.recursions {
            let Some(refusal) = &recursion.refusal else { continue };
            println!("seed {seed}, {}: {}", recursion.functions[0], refusal.reason);
            tally.refused += 1;
        }
        tally.converted += conversion.recursions.iter().filter(|it| it.refusal.is_none()).count();
        let [before, after] =
            [&source, &conversion.text].map(|text| transcript(text, edition, "--allow", &[]));
        assert_eq!((before.lines().count(), after.lines().count()), (groups, groups));
        let changed =
            before.lines().zip(after.lines()).enumerate().filter(|(_, (old, new))| old != new);
        tally.different.extend(changed.map(|(index, _)| format!("seed {seed}, f{index}")));
        println!("after seed {seed}: {tally:?}");
    }
    tally
}

#[track_caller]
fn assert_sound(tally: &Tally) {
    assert!(tally.different.is_empty() && tally.refused * 10 <= tally.converted, "{tally:?}");
}

#[test]
fn a_quick_batch_behaves_the_same() {
    assert_sound(&compare(0..2, 20));
}

#[test]
#[ignore = "takes many minutes"]
fn five_thousand_behave_the_same() {
    assert_sound(&compare(2..52, 100));
}

#[test]
#[ignore = "takes many minutes"]
fn five_thousand_more_behave_the_same() {
    assert_sound(&compare(52..102, 100));
}
