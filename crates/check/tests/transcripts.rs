//! Transcripts, right and wrong, as people's programs word them.

use std::io::Read;

use anyhow::Result;
use hanoi_check::{Doubt, Given, Judgement, Verdict, check};
use hanoi_closed_form::Moves;
use hanoi_core::{Disks, Move};
use hanoi_transcript::Formatter;
use proptest::prelude::*;

const ABC: [&str; 3] = ["A", "B", "C"];
const DIGITS: [&str; 3] = ["1", "2", "3"];

fn solution(disks: u8) -> Vec<Move> {
    Moves::new(Disks::new(disks).unwrap()).collect()
}

/// Spells moves without the product's formatter. In `shape`, `%d` is the disk, `%z` the disk from
/// 0, `%s%x` the step, `%f` and `%t` the pegs and `%o` the third; `|` parts disk 1's shape from the rest.
fn spell(moves: &[Move], shape: &str, pegs: [&str; 3]) -> String {
    let (smallest, others) = shape.split_once('|').unwrap_or((shape, shape));
    let line = |(step, &Move { disk, from, to }): (usize, &Move)| {
        (if disk == 1 { smallest } else { others })
            .replace("%d", &disk.to_string())
            .replace("%z", &(disk - 1).to_string())
            .replace("%s", &(step + 1).to_string())
            .replace("%x", ["st", "nd", "rd", "th"][(step % 10).min(3)])
            .replace("%f", pegs[from as usize])
            .replace("%t", pegs[to as usize])
            .replace("%o", pegs[(6 - from as usize - to as usize) % 3])
    };
    moves.iter().enumerate().map(line).collect()
}

fn sentences(moves: &[Move]) -> String {
    spell(moves, "Move disk %d from %f to %t\n", ABC)
}

fn inferred(text: &str) -> Result<Judgement> {
    check(text.as_bytes(), &Given::default())
}

fn refusal(outcome: Result<Judgement>) -> String {
    format!("{:#}", outcome.unwrap_err())
}

fn with_format(format: &str) -> Given {
    Given { formats: vec![format.parse().unwrap()], ..Given::default() }
}

fn summary(judgement: &Judgement) -> (Verdict, u8, &str, &str) {
    let (source, target) = (judgement.source.as_deref(), judgement.target.as_deref());
    (judgement.verdict, judgement.disks, source.unwrap_or("?"), target.unwrap_or("?"))
}

const SHAPES: &[(&str, [&str; 3])] = &[
    ("Move disk %d from rod %f to rod %t\n", ABC),
    ("Move disk %d from rod %f to rod %t.\n", DIGITS),
    ("disc %z: %f => %t\n", ["0", "1", "2"]),
    ("%f %t\n", DIGITS),
    ("%d %f %t\n", DIGITS),
    ("%f-%d-%t\n", ["a", "b", "c"]),
    ("Step %s: take %d from %f, put it on %t\n", ["source", "helper", "goal"]),
    ("%s. %f -> %t\n", DIGITS),
    ("('%f', '%t'), ", ABC),
    ("{\"from\":%f,\"to\":%t},", DIGITS),
    ("%f to %t ", ABC),
    ("Disk %d: %f > %t<br>", ["Tower1", "Tower2", "Tower3"]),
    ("第%s步：把%d号盘从%f移到%t\n", ABC),
    ("Переложить диск %d с %f на %t\n", ["левого", "среднего", "правого"]),
    ("%d번 원반을 %f에서 %t로 이동\n", ABC),
    ("Move disk 1 from source %f to destination %t\n|Move disk %d from %f to %t\n", ABC),
    ("move disk 1 from %f to %t\n|Move disk %d from %f to %t\n", DIGITS),
];

/// Shapes in which one faulty move can hide the shape itself, so they are tried on right solutions.
const HARDER_SHAPES: &[(&str, [&str; 3])] = &[
    ("Put disk %d on %t, taking it from %f\n", ABC),
    ("Move disk %d from %f to %t using %o\n", ABC),
    ("%f%t\n", ABC),
    ("%f%t\n", DIGITS),
    ("Move disk %d from %f to %t", ABC),
    ("%s%x move: disk %d from %f to %t\n", ABC),
    ("把盘%d从%f移到%t\n", ["甲", "乙", "丙"]),
    ("Movedisk%dfrom%fto%t\n", ABC),
    ("把盘子%d从%f移到%t\n", ["左边", "中间", "右边"]),
    ("{\n  \"from\": \"%f\",\n  \"to\": \"%t\"\n},\n", ABC),
    ("Lift a disk off %f\nDrop it on %t\n", ABC),
    ("move %d from %f to %t\n", ["start peg", "spare", "end peg"]),
    ("From %f to %t\n", ["Source", "Spare storage", "Final place"]),
    ("%t <- %f\n", ABC),
    ("%f %o %t\n", ABC),
    ("Step %s/15: %f -> %t\n", DIGITS),
    ("About to move disk %d from %f to %t\nmove disk %d from %f to %t\n", ABC),
    ("Move %d from %f to %t\n  A has some, B has some, C has some\n", ABC),
];

#[test]
fn right_solutions_are_read_in_every_shape_with_or_without_chatter() {
    let chatter = [
        ("", ""),
        ("Towers of Hanoi\n=====\nEnter the number of disks: ", "\nTotal moves: 15\nDone.\n"),
        ("15\n\n", "\n\n"),
    ];
    for &(shape, pegs) in SHAPES.iter().chain(HARDER_SHAPES) {
        for disks in [3, 4, 9] {
            // The largest size is about the ends of the sample, so one kind of chatter will do.
            for &(before, after) in &chatter[usize::from(disks == 9)..3 - usize::from(disks == 9)] {
                let text = format!("{before}{}{after}", spell(&solution(disks), shape, pegs));
                let judgement =
                    inferred(&text).unwrap_or_else(|e| panic!("{shape} {disks} {before:?}: {e}"));
                assert_eq!(
                    summary(&judgement),
                    (Verdict::Optimal, disks, pegs[0], pegs[2]),
                    "{shape} {before:?}\n{judgement}"
                );
            }
        }
    }
}

#[test]
fn the_target_is_wherever_the_tower_ends_unless_it_is_given() {
    let text = spell(&solution(4), "%f -> %t\n", ["A", "C", "B"]);
    assert_eq!(summary(&inferred(&text).unwrap()), (Verdict::Optimal, 4, "A", "B"));
    let to =
        |peg: &str| check(text.as_bytes(), &Given { target: Some(peg.into()), ..Given::default() });
    assert_eq!(summary(&to("C").unwrap()), (Verdict::WrongPeg, 4, "A", "C"));
    assert!(refusal(to("D")).contains("no peg is named \"D\""));
}

#[test]
fn a_fault_is_shown_with_its_line_the_pegs_and_the_move_that_was_due() {
    let text = "Hanoi\nmove 0 from x to z\nmove 1 from x to z\nmove 0 from y to z\n";
    assert_eq!(
        check(text.as_bytes(), &with_format("sentence")).unwrap().to_string(),
        "illegal: 2 disks from x to z, 3 moves
  move 1 (line 2) differs: expected disk 0 x -> y, got disk 0 x -> z
  move 2 (line 3) is illegal: disk 1 cannot go on the smaller disk 0 on z
  due from this position: disk 0 z -> y
      x  1
      y
      z  0
Read as 'move {disk} from {from} to {to}', ignoring 1 line."
    );
}

#[test]
fn a_detour_is_longer_and_a_short_list_is_incomplete() {
    let text = sentences(&solution(3)).replacen(
        "1 from C to B\n",
        "1 from C to A\nMove disk 1 from A to B\n",
        1,
    );
    let longer = inferred(&text).unwrap();
    assert_eq!(
        (longer.verdict, longer.moves, longer.fault.unwrap().number),
        (Verdict::Longer, 8, Some(3))
    );

    let short = inferred(&sentences(&solution(4)[..11])).unwrap();
    assert_eq!(summary(&short), (Verdict::Incomplete, 4, "A", "C"));
    assert_eq!(short.fault.unwrap().number, Some(12));

    let four = Given { disks: Disks::new(4).ok(), ..Given::default() };
    assert_eq!(
        check(sentences(&solution(3)).as_bytes(), &four).unwrap().verdict,
        Verdict::Incomplete
    );
}

#[test]
fn a_fourth_peg_is_illegal() {
    let text = sentences(&solution(4)).replace("disk 4 from A to C", "disk 4 from A to None");
    let fault = inferred(&text).unwrap().fault.unwrap();
    assert_eq!((fault.number, fault.reason.as_str()), (Some(8), "None is a fourth peg"));
}

#[test]
fn remarks_in_the_shape_of_a_move_are_not_moves() {
    for disks in [3, 4] {
        let moves = spell(&solution(disks), "%f to %t\n", ABC);
        let judgement =
            inferred(&format!("Moving a tower from A to C\n{moves}It went from A to C\n")).unwrap();
        assert_eq!((judgement.verdict, judgement.ignored_lines), (Verdict::Optimal, 2));
    }
    let counted = format!("3 7\n{}", spell(&solution(3), "%f %t\n", DIGITS));
    assert_eq!(inferred(&counted).unwrap().verdict, Verdict::Optimal);
}

#[test]
fn moves_that_all_share_one_peg_are_still_read() {
    use hanoi_core::Peg::{Left, Mid, Right};

    let from_left = |m: &Move| Move::new(m.disk, Left, if m.to == Left { Mid } else { m.to });
    let to_right = |m: &Move| Move::new(m.disk, if m.from == Right { Mid } else { m.from }, Right);
    for (spoil, first_illegal) in [(from_left as fn(&Move) -> Move, 3), (to_right, 2)] {
        for pegs in [ABC, DIGITS] {
            let moves: Vec<_> = solution(4).iter().map(spoil).collect();
            let judgement = inferred(&spell(&moves, "disk %d from %f to %t\n", pegs)).unwrap();
            assert_eq!(judgement.fault.unwrap().number, Some(first_illegal));
        }
    }
}

#[test]
fn the_last_of_a_joined_row_needs_no_separator() {
    for disks in [3, 9] {
        let text = spell(&solution(disks), "Disk %d from %f to %t<br>", ABC);
        assert_eq!(inferred(text.trim_end_matches("<br>")).unwrap().verdict, Verdict::Optimal);
    }
}

#[test]
fn a_faulty_first_move_does_not_set_the_source() {
    let text = sentences(&solution(4)).replacen("from A to B", "from B to A", 1);
    let judgement = inferred(&text).unwrap();
    assert_eq!(summary(&judgement), (Verdict::Illegal, 4, "A", "C"));
    assert_eq!(judgement.fault.unwrap().number, Some(1));
}

#[test]
fn empty_input_is_no_pass() {
    assert!(refusal(inferred(" \n")).contains("empty"));
    assert!(
        refusal(check(&b"hello"[..], &with_format("arrow")))
            .contains("nothing in the input matches")
    );
    let verdict = |n| {
        check(&b""[..], &Given { disks: Disks::new(n).ok(), ..Given::default() }).unwrap().verdict
    };
    assert_eq!([0, 3].map(verdict), [Verdict::Optimal, Verdict::Incomplete]);
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let clean = spell(&solution(5), "移動 %d from %f to %t\n", ABC);
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect()
    };
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "  \n\n").into_bytes(),
        clean.replace(' ', "\u{a0}").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace('A', "\x1b[1;31mA\x1b[0m").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        let judgement = check(saved.as_slice(), &Given::default()).unwrap();
        assert_eq!(judgement.to_string(), inferred(&clean).unwrap().to_string());
    }
}

#[test]
fn undecodable_text_names_the_encoding() {
    for bytes in [&b"A -> B\n\xd2\xc6\xb6\xaf A -> C\n"[..], b"\nA\0 \0B\0"] {
        let message = refusal(check(bytes, &Given::default()));
        assert!(message.contains("line 2") && message.contains("UTF-8"), "{message}");
    }
}

fn verdicts(text: &str) -> Vec<(Verdict, u8)> {
    let judgement = inferred(text).unwrap();
    judgement.solutions.iter().map(|each| (each.verdict, each.disks)).collect()
}

#[test]
fn each_of_several_solutions_is_judged() {
    for shape in ["Move disk %d from %f to %t\n", "%f %t\n"] {
        for (sizes, between) in [
            (&[3, 3, 3][..], "=====\n"),
            (&[4, 4], ""),
            (&[1, 2, 3], ""),
            (&[1, 3], "next\n"),
            (&[4, 2], "\n"),
        ] {
            let each: Vec<_> = sizes.iter().map(|&n| spell(&solution(n), shape, ABC)).collect();
            let right: Vec<_> = sizes.iter().map(|&n| (Verdict::Optimal, n)).collect();
            assert_eq!(verdicts(&each.join(between)), right, "{shape} {sizes:?}");
        }
    }
    let (right, wrong) = ((Verdict::Optimal, 3), (Verdict::Illegal, 3));
    let backwards: Vec<_> = solution(3).into_iter().rev().collect();
    for (shape, pegs) in
        [("Move disk %d from %f to %t\n", ABC), ("%f -> %t\n", ABC), ("%f -> %t\n", DIGITS)]
    {
        let recursive = sentences(&solution(3));
        let [good, bad] = [&solution(3), &backwards].map(|moves| spell(moves, shape, pegs));
        assert_eq!(verdicts(&format!("{recursive}Iterative:\n{good}")), [right, right], "{shape}");
        assert_eq!(verdicts(&format!("{recursive}Iterative:\n{bad}")), [right, wrong], "{shape}");
        assert_eq!(verdicts(&format!("{bad}Recursive:\n{recursive}")), [wrong, right], "{shape}");
    }
}

#[test]
fn one_move_is_a_solution_but_one_sentence_is_not() {
    assert_eq!(
        summary(&inferred(&sentences(&solution(1))).unwrap()),
        (Verdict::Optimal, 1, "A", "C")
    );
    for text in ["Enter a number from 1 to 9\n", "Moving 3 disks from A to C\n"] {
        assert!(refusal(inferred(text)).contains("both pegs"), "{text}");
    }
}

#[test]
fn text_that_does_not_give_both_pegs_is_refused_and_never_misjudged() {
    for shape in [
        "Move disk %d to peg %t\n",
        "%d %t\n",
        "disk %d goes to %t; ",
        "%d left\n|%d right\n",
        "%d\n",
    ] {
        for disks in 3..=6 {
            let outcome = inferred(&spell(&solution(disks), shape, DIGITS));
            assert!(outcome.is_err(), "{shape} {disks}: {}", outcome.unwrap());
        }
    }
}

#[test]
fn the_words_settle_the_direction_even_against_the_rules() {
    let backwards: Vec<_> = solution(4).into_iter().rev().collect();
    let given = Given { source: Some("A".into()), target: Some("C".into()), ..Given::default() };
    for text in [
        spell(&backwards, "Step %s: disk %d: %f --> %t\n", ABC),
        spell(&solution(4), "Move disk %d from %t to %f\n", ABC),
    ] {
        for given in [&given, &Given::default()] {
            let judgement = check(text.as_bytes(), given).unwrap();
            assert_eq!(
                (judgement.verdict, judgement.fault.unwrap().number),
                (Verdict::Illegal, Some(1))
            );
            assert!(judgement.alternative.is_none());
        }
    }
}

#[test]
fn another_reading_is_offered_only_if_it_makes_the_moves_right() {
    let offered = |text: String| {
        let judgement = inferred(&text).unwrap();
        assert_eq!(judgement.verdict, Verdict::Illegal);
        judgement.alternative.map(|reading| reading.templates().concat())
    };
    assert_eq!(offered(spell(&solution(4), "%t %f\n", ABC)).unwrap(), "{to} {from}");
    assert_eq!(offered(spell(&solution(3), "Move disk 3 from %f to %t\n", ABC)), None);
    assert_eq!(offered(spell(&solution(9)[..300], "%t %f\n", ABC)), None);
    assert_eq!(offered(spell(&solution(4), "%t %o\n", ABC)), None);
}

#[test]
fn a_stray_move_is_judged_wherever_it_stands() {
    let pegs = ["left", "mid", "right"];
    let words = spell(&solution(3), "move %d from %f to %t\n", pegs);
    let arrows = spell(&solution(3), "%f -> %t\n", ABC);
    for (text, number) in [
        (format!("{words}move 3 from right to left (again)\n"), 8),
        (format!("Enter n: move 3 from left to right\n{words}"), 1),
        (format!("{arrows}C -> D\n"), 8),
        (format!("Enter n: A -> C\n{arrows}"), 2),
    ] {
        assert_eq!(inferred(&text).unwrap().fault.unwrap().number, Some(number), "{text}");
    }
}

#[test]
fn a_line_that_may_be_a_move_is_shown() {
    let right = sentences(&solution(4));
    let doubt = |text: &str| {
        let doubt: Doubt = inferred(text).unwrap_err().downcast().unwrap();
        (doubt.line, doubt.sound_reading.is_some())
    };
    assert_eq!(
        doubt(&right.replace("Move disk 4 from A to C", "Now the big one goes A => C")),
        (8, false)
    );
    assert_eq!(doubt(&format!("{right}and back, C => A\n")), (16, true));
    let titled = inferred(&format!("Moving the tower from A to C\n{right}")).unwrap();
    assert_eq!(titled.verdict, Verdict::Optimal);
    assert_eq!(titled.notes, ["1 line looked like a move, but went unread; see line 1"]);
}

#[test]
fn too_few_or_too_many_pegs_are_named_as_the_reason() {
    let six: String = (0..7).map(|n| format!("from {} to {}\n", 1 + n % 2, 3 + n % 4)).collect();
    for (text, reason) in [
        ("from A to C\n".repeat(7), "the same move is repeated 7 times"),
        ("A -> C\nA -> C\nC -> A\n".repeat(3), "only two pegs, A and C"),
        (six, "more than three pegs"),
    ] {
        let judgement = inferred(&text).unwrap();
        assert_eq!(judgement.verdict, Verdict::Illegal);
        assert!(judgement.to_string().contains(reason), "{judgement}");
    }
}

#[test]
fn extra_moves_invent_no_disks() {
    let text = spell(&solution(3), "%f -> %t\n", ABC) + &"A -> C\n".repeat(13);
    assert_eq!(summary(&inferred(&text).unwrap()), (Verdict::Illegal, 3, "A", "C"));
}

#[test]
fn the_format_is_the_commonest_template() {
    let formats = ["{from} => {to}", "sentence"].map(|format| format.parse().unwrap()).to_vec();
    let text = spell(&solution(3), "move %d from %f to %t\n|%f => %t\n", ABC);
    let judgement = check(text.as_bytes(), &Given { formats, ..Given::default() }).unwrap();
    assert_eq!(judgement.format.unwrap(), "move {disk} from {from} to {to}");
}

#[test]
fn a_table_is_read_by_its_header() {
    for (header, row) in [
        (",step,disk,from,to", "%s,%s,%d,%f,%t\n"),
        ("to,disk,from", "%t,%d,%f\n"),
        ("\"step\",\"disk\",\"from\",\"to\"", "\"%s\",\"%d\",\"%f\",\"%t\"\n"),
        ("Target;Source;Note", "%t;%f;fine\n"),
        ("Disk\tTo\tFrom", "%d\t%t\t%f\n"),
    ] {
        for (pegs, given) in [(ABC, with_format("csv")), (DIGITS, Given::default())] {
            let text = format!("{header}\n{}", spell(&solution(4), row, pegs));
            let judgement = check(text.as_bytes(), &given).unwrap();
            assert_eq!(summary(&judgement), (Verdict::Optimal, 4, pegs[0], pegs[2]), "{header}");
        }
    }
}

#[test]
fn moves_are_found_below_other_output_and_in_either_case() {
    let numbers: String = (1..=12766).map(|n| format!("{n}\n")).collect();
    let moves = spell(&solution(4), "move %d from %f to %t\n", ["left", "mid", "right"]);
    for given in [with_format("sentence"), Given::default()] {
        let text = numbers.clone() + &moves.replacen("left", "Left", 1);
        assert_eq!(
            summary(&check(text.as_bytes(), &given).unwrap()),
            (Verdict::Optimal, 4, "left", "right")
        );
    }
}

#[test]
fn endless_input_meets_a_stated_limit() {
    let endless = |text: &'static str| check(Endless(text.bytes().cycle()), &with_format("pairs"));
    for (text, limit) in [("x", "1 MiB"), ("\n", "1 MiB"), ("1 2\n2 3\n3 1\n", "circles")] {
        assert!(refusal(endless(text)).contains(limit), "{text}");
    }
    let repeated = endless("1 2\n").unwrap();
    assert_eq!(repeated.verdict, Verdict::Illegal);
    assert!(repeated.notes[0].contains("circles"));
}

struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        buffer.fill_with(|| self.0.next().unwrap());
        Ok(buffer.len())
    }
}

#[test]
fn moves_are_found_across_the_edges_of_the_window() {
    for shape in [
        "把 %d 从 %f 移到 %t，这一行很长很长很长很长很长很长很长很长\n",
        "move the disk, which is number %d, all the way from %f to %t; ",
    ] {
        let judgement = inferred(&spell(&solution(15), shape, ABC)).unwrap();
        assert_eq!((judgement.verdict, judgement.moves), (Verdict::Optimal, 32767));
    }
}

fn peg_names() -> impl Strategy<Value = Vec<String>> {
    let name = prop_oneof![
        "[A-C][0-9]?",
        "[0-9]{1,2}",
        "[a-z]{2,4} peg",
        "[左中右柱]{1,2}",
        "[=\"'<*\\\\]{1,2}[xy]?",
        "[🍎🍐🍊]"
    ];
    prop::collection::btree_set(name, 3).prop_map(Vec::from_iter).prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: prop::test_runner::RngSeed::Fixed(1883), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_solve_writes_check_reads_back(
        disks in 1..=6u8,
        pegs in peg_names(),
        format in prop::sample::select(&["sentence", "arrow", "pairs", "csv", "jsonl", "{step}) {to}<-{from} #{disk}", "{{{from}|{to}|{from}}}", "{from}\n{to}"][..]),
    ) {
        let formatter = Formatter::new(&format.parse().unwrap(), Some(&pegs.join(",").parse().unwrap())).unwrap();
        let mut text = formatter.header().as_bytes().to_vec();
        (1..).zip(solution(disks)).for_each(|(step, next)| formatter.write(step, next, &mut text).unwrap());
        let judgement = check(text.as_slice(), &with_format(format)).unwrap();
        prop_assert_eq!((judgement.verdict, judgement.disks), (Verdict::Optimal, disks));
        // One line of two names with spaces in them can be split in several ways.
        if disks > 1 {
            prop_assert_eq!(summary(&judgement), (Verdict::Optimal, disks, &*pegs[0], &*pegs[2]));
        }
    }

    #[test]
    fn a_planted_fault_is_found_at_its_move(
        disks in 4..=7u8,
        place in any::<prop::sample::Index>(),
        kind in 0..4,
        (shape, pegs) in prop::sample::select(SHAPES),
    ) {
        let mut moves = solution(disks);
        // A fault in the first move can be taken for another source.
        let at = 1 + place.index(moves.len() - 1);
        let Move { disk, from, to } = moves[at];
        let third = hanoi_core::Peg::ALL[3 - from as usize - to as usize];
        match kind {
            0 => moves[at] = Move::new(disk, to, from),
            1 => moves[at] = Move::new(disk, from, third),
            2 => moves.insert(at, moves[at - 1]),
            _ => _ = moves.remove(at),
        }
        let given = Given { disks: Disks::new(disks).ok(), target: Some(pegs[2].into()), ..Given::default() };
        let judgement = check(spell(&moves, shape, pegs).as_bytes(), &given).unwrap();
        prop_assert_ne!(judgement.verdict, Verdict::Optimal);
        let found = judgement.first_difference.or(judgement.fault).unwrap();
        prop_assert_eq!(found.number, Some(at as u64 + 1));
    }
}
