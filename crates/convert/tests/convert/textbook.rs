//! Recursions as learners write them: each stage behaves the same, and the last is short.

use std::fs;
use std::path::Path;

use hanoi_convert::{Conversion, Edition, Options, Stage, convert};

use crate::snapshots::assert_is;
use crate::{CRATE, QUICK_BUILD, transcript};

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(CRATE).join("tests").join(name)).unwrap()
}

fn at(stage: Stage, source: &str, is_marked: bool) -> Conversion {
    let (edition, rustfmt_folder) = (Some(Edition::E2021), Some(CRATE.into()));
    let options = Options { edition, rustfmt_folder, stage, is_marked, ..Options::default() };
    let conversion = convert(source, &options).unwrap();
    let mut refusals = conversion.recursions.iter().filter_map(|found| found.refusal.as_ref());
    assert!(refusals.clone().next().is_none(), "{stage}: {:#?}", refusals.next());
    conversion
}

fn run(source: &str) -> String {
    transcript(source, Edition::E2021, &QUICK_BUILD, &[])
}

#[test]
fn every_stage_behaves_the_same_and_the_last_is_as_it_was_read() {
    for name in ["classics", "shared-trees"] {
        let source = read(&format!("snapshots/{name}.before.rs"));
        let expected = run(&source);
        for stage in Stage::ALL {
            let text = at(stage, &source, false).text;
            assert_eq!(
                transcript(&text, Edition::E2021, &["-Dwarnings"], &[]),
                expected,
                "{stage}"
            );
            if stage == Stage::Final {
                assert_is(&format!("tests/snapshots/{name}.after.rs"), text);
            }
        }
    }
}

#[test]
fn a_part_that_is_taken_out_is_put_back_at_every_stage() {
    let source = read("programs/parts.rs");
    let expected = run(&source);
    for stage in Stage::ALL {
        assert_eq!(run(&at(stage, &source, false).text), expected, "{stage}");
    }
    let text = at(Stage::Final, &source, false).text;
    let deep = transcript(&text, Edition::E2021, &["-Dwarnings", "--cfg=deep"], &[]);
    assert!(deep.ends_with("Variable(1000000) 1000000\n"), "{deep}");
}

#[test]
fn the_manuals_example_is_as_it_was_read_at_every_stage() {
    let source = read("snapshots/digits.stages.rs");
    let original = source.split("\n\n").next().unwrap();
    let code = |stage| at(stage, original, false).recursions.remove(0).code;
    let stages = Stage::ALL.map(|stage| format!("\n\n// {stage}\n{}", code(stage)));
    assert_is("tests/snapshots/digits.stages.rs", format!("{original}{}\n", stages.concat()));
}

#[test]
fn marks_are_only_comments_and_name_what_can_be_borrowed() {
    let source = read("snapshots/classics.before.rs");
    for stage in [Stage::ProgramCounter, Stage::TailCalls, Stage::Final] {
        let line = |line: &str| match line.trim().strip_prefix("//@") {
            Some(mark) => format!("let _ = &({});\n", borrowed(mark)),
            None => format!("{line}\n"),
        };
        let marked = at(stage, &source, true).text;
        for event in
            ["call tower(n, from, to, other)", "push For", "resume For", "return (returned)"]
        {
            assert!(marked.contains(&format!("//@{event}")), "{stage}: {event}");
        }
        assert_eq!(run(&marked.lines().map(line).collect::<String>()), run(&source));
    }
}

fn borrowed(mark: &str) -> String {
    let names = mark.split(['(', ')']).nth(1).unwrap().split_terminator(", ");
    names.map(|name| format!("&{name},")).collect()
}

#[test]
fn the_edit_that_a_refusal_shows_makes_the_function_convert() {
    let source = read("programs/held_borrows.rs");
    let options = Options { edition: Some(Edition::E2021), ..Options::default() };
    let (mut edited, mut reasons) = (source.clone(), Vec::new());
    for recursion in convert(&source, &options).unwrap().recursions {
        let refusal = recursion.refusal.unwrap();
        let suggestion = refusal.suggestion.unwrap_or_else(|| panic!("{}", refusal.reason));
        let line = source.lines().nth(suggestion.line - 1).unwrap();
        assert!(suggestion.old.starts_with(line));
        edited = edited.replacen(&suggestion.old, &suggestion.new, 1);
        reasons.push(refusal.reason.split(" lasts").next().unwrap().to_owned());
    }
    assert_eq!(reasons, ["the borrow in `here`", "the borrow of `cell`", "the borrow in `node`"]);
    assert_eq!(run(&at(Stage::Final, &edited, false).text), run(&source));
}

#[test]
fn each_stage_says_what_it_did_to_this_function() {
    let source = "pub fn walk(n: u8, depth: u8) { if n > 0 { walk(n / 2, depth + 1); println!(\"{n}\"); walk(n - 1, 0) } }
        pub fn fib(n: u64) -> u64 { if n < 2 { n } else { n % 3 + fib(n - 1) + fib(n - 2) } }";
    for (stage, index, expected) in [
        (Stage::NamedCalls, 1, "`second` gets the value of `fib(n - 2)`"),
        (Stage::ProgramCounter, 1, "`ForFirst` goes on after `fib(n - 1)`"),
        (Stage::WaitingCalls, 0, "`n` waits; `depth` is not needed after it"),
        (Stage::TailCalls, 0, "`walk(n - 1, 0)` is a tail call"),
        (Stage::TailCalls, 1, "none is a tail call"),
        (Stage::Final, 0, "one kind of frame, so it needs no enum: it is just `n`"),
    ] {
        let said = at(stage, source, false).recursions[index].explanation.join(" ");
        assert!(said.contains(expected), "{said}");
    }
}
