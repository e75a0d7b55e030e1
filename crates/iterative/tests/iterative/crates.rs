//! The attribute suits the crate that it is in.

use crate::rustc::{ATTRIBUTE, build};

/// Edition 2024 drops the temporary of an `if let` before its `else`, and a block's last temporary
/// before its variables.
const TEMPORARIES: &str = r#"
struct Guard(u32);
impl Drop for Guard { fn drop(&mut self) { println!("drop {}", self.0); } }
fn guard(n: u32) -> Guard { Guard(n) }
fn nothing(_: &Guard) -> Option<u32> { None }
fn peek(guard: &Guard) -> u32 { guard.0 }

#[hanoi_iterative::iterative]
fn walk(n: u32) -> u32 {
    if n == 0 { return 0; }
    let below = if let Some(found) = nothing(&guard(n)) { found } else { walk(n - 1) };
    let untouched = { let _local = guard(100 + n); peek(&guard(200 + n)) };
    below + untouched
}
fn main() { println!("{}", walk(2)); }
"#;

#[test]
fn each_edition_keeps_its_own_order_of_drops() {
    let plain = TEMPORARIES.replace(ATTRIBUTE, "");
    let transcripts = ["2015", "2018", "2021", "2024"].map(|edition| {
        let expected = build(&plain, edition, &[]).run(&[]);
        assert_eq!(build(TEMPORARIES, edition, &[]).run(&[]), expected, "{edition}");
        expected
    });
    assert_ne!(transcripts[2], transcripts[3]);
}

#[test]
fn a_crate_without_std_needs_only_alloc() {
    let source = "
        #![no_std]
        #[hanoi_iterative::iterative]
        pub fn triangle(n: u64) -> u64 { if n == 0 { 0 } else { n + triangle(n - 1) } }

        #[hanoi_iterative::iterative]
        pub fn with_guards<T>(n: u32, make: fn(u32) -> T) {
            let _guard = make(n);
            if n > 0 { with_guards(n - 1, make) }
        }

        #[hanoi_iterative::iterative]
        pub mod words {
            extern crate alloc;
            use alloc::vec::Vec;
            pub struct Tree { pub size: usize, pub children: Vec<Tree> }
            pub fn total(tree: Tree) -> usize {
                let mut sum = 0;
                for child in tree.children { sum += total(child); }
                sum + tree.size
            }
        }";
    for edition in ["2018", "2024"] {
        let diagnostics = build(source, edition, &["--crate-type=lib"]).diagnostics;
        assert!(diagnostics.is_empty(), "{diagnostics:#?}");
    }
}

#[test]
fn tail_calls_need_no_allocator() {
    let source = "
        #![no_std]
        #[panic_handler]
        fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }

        #[hanoi_iterative::iterative]
        pub const fn gcd(a: u64, b: u64) -> u64 { if b == 0 { a } else { gcd(b, a % b) } }";
    let flags = ["--crate-type=staticlib", "-Cpanic=abort"];
    let diagnostics = build(source, "2024", &flags).diagnostics;
    assert!(diagnostics.is_empty(), "{diagnostics:#?}");
}

#[test]
fn a_mistake_is_reported_at_the_authors_own_tokens() {
    let source = "
        #[hanoi_iterative::iterative]
        pub fn total(items: &[u64]) -> u64 {
            if items.is_emtpy() { return 0; }
            let rest = total(&items[1..]);
            let first: u64 = \"one\";
            rest + first + missing
        }";
    let diagnostics = build(source, "2024", &["--crate-type=lib"]).diagnostics;
    let mut places: Vec<_> =
        diagnostics.iter().map(|error| (error.line, &*error.culprit)).collect();
    places.sort_unstable();
    assert_eq!(places, [(4, "is_emtpy"), (6, "\"one\""), (7, "missing")]);
}

#[test]
fn the_rest_of_a_module_keeps_its_warnings() {
    let source = "
        #[hanoi_iterative::iterative]
        pub mod numbers {
            pub fn triangle(n: u64) -> u64 { if n == 0 { 0 } else { n + triangle(n - 1) } }
            pub fn zero(ignored: u64) -> u64 { 0 }
            fn forgotten(n: u64) -> u64 { if n == 0 { 0 } else { n + forgotten(n - 1) } }
        }";
    let diagnostics = build(source, "2024", &["--crate-type=lib"]).diagnostics;
    let mut culprits: Vec<_> = diagnostics.iter().map(|warning| &warning.culprit).collect();
    culprits.sort_unstable();
    assert_eq!(culprits, ["forgotten", "ignored"]);
}
