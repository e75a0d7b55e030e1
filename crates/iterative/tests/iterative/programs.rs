//! The converter's own test programs do the same with the attribute as without.

use std::ops::Range;

use crate::generator;
use crate::rustc::{ATTRIBUTE, build};

const SNAPSHOTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../convert/tests/snapshots");

#[test]
fn whole_programs_in_a_module_print_the_same_and_go_deep() {
    for name in ["bytecode-compiler", "config-includes", "constant-folding", "sexpr-reader"] {
        let source = std::fs::read_to_string(format!("{SNAPSHOTS}/{name}.before.rs")).unwrap();
        let public = source.replace("\nfn main()", "\npub fn main()");
        let marked = format!("{ATTRIBUTE} mod all {{\n{public}}}\nfn main() {{ all::main() }}");
        let converted = build(&marked, "2024", &[]);
        assert_eq!(converted.run(&[]), build(&source, "2024", &[]).run(&[]), "{name}");
        assert_ne!(converted.run(&["deep"]), "", "{name}");
    }
}

const QUICK_BUILD: [&str; 3] = ["--cap-lints=allow", "-Cdebug-assertions=off", "-Ccodegen-units=1"];

/// A random program with each group in a module of one line, apart from the types that it uses.
/// Returns the lines, and the indices of those that are groups.
fn in_modules(seed: u64, groups: usize) -> (Vec<String>, Range<usize>) {
    let source = generator::program(seed, groups);
    let start_of = |group: usize| source.find(&format!("fn f{group}_0("));
    let main = source.find("fn main()").unwrap();
    let mut lines: Vec<String> = source[..start_of(0).unwrap()].lines().map(Into::into).collect();
    let first = lines.len();
    for group in 0..groups {
        let code = &source[start_of(group).unwrap()..start_of(group + 1).unwrap_or(main)];
        let code = code.replace('\n', " ").replace("fn f", "pub(super) fn f");
        lines.push(format!("{ATTRIBUTE} mod m{group} {{ use super::*; {code} }} use m{group}::*;"));
    }
    lines.push(source[main..].to_owned());
    (lines, first..first + groups)
}

/// How many of the groups convert. All that do must behave the same, even when they panic.
fn compare(seed: u64, groups: usize) -> usize {
    let edition = if seed.is_multiple_of(2) { "2021" } else { "2024" };
    let (mut lines, marked) = in_modules(seed, groups);
    let before = build(&lines.join("\n").replace(ATTRIBUTE, ""), edition, &QUICK_BUILD).run(&[]);
    let after = loop {
        let built = build(&lines.join("\n"), edition, &QUICK_BUILD);
        if built.diagnostics.is_empty() {
            break built.run(&[]);
        }
        let old_lines = lines.clone();
        for error in &built.diagnostics {
            println!("seed {seed}: {}", error.message.lines().next().unwrap());
            lines[error.line - 1] = lines[error.line - 1].replace(ATTRIBUTE, "");
        }
        assert!(lines != old_lines, "{:#?}", built.diagnostics);
    };
    assert_eq!((before.lines().count(), after.lines().count()), (groups, groups));
    for (old, new) in before.lines().zip(after.lines()) {
        assert_eq!(new, old, "seed {seed}");
    }
    lines[marked].iter().filter(|line| line.contains(ATTRIBUTE)).count()
}

#[test]
fn a_quick_batch_of_random_recursions_behaves_the_same() {
    let converted = compare(0, 30) + compare(1, 30);
    assert!(converted >= 10, "{converted} of 60");
}

#[test]
#[ignore = "takes minutes"]
fn two_thousand_random_recursions_behave_the_same() {
    let converted: usize = (2..22).map(|seed| compare(seed, 100)).sum();
    println!("{converted} of 2000 converted");
    assert!(converted >= 400);
}
