//! Where code outside the item would make the loop differ, the loop does not compile. The compiler
//! words these errors, so only their place and a name in them are tested.

use crate::rustc::{ATTRIBUTE, build};

#[track_caller]
fn assert_fails(source: &str, line: usize, words: &str) {
    let errors = |source| build(source, "2024", &["--crate-type=lib", "-Awarnings"]).diagnostics;
    let plain = source.replace(ATTRIBUTE, "");
    assert!(errors(&plain).is_empty(), "{:#?}", errors(&plain));
    let errors = errors(source);
    let is_expected =
        errors.iter().any(|error| error.line == line && error.message.contains(words));
    assert!(is_expected, "{errors:#?}");
}

#[test]
fn a_type_of_the_module_cannot_get_a_trait_that_matters_elsewhere() {
    let module = "#[hanoi_iterative::iterative] mod m {
        #[derive(Clone)] pub struct Ticket<T = u8>(pub T);
        pub fn walk(n: u8) { let _ticket = Ticket(n); if n > 0 { walk(n - 1) } }
    }";
    for (name, rest) in [
        ("Drop", "impl<T> Drop for m::Ticket<T> { fn drop(&mut self) {} }"),
        ("Copy", "impl Copy for m::Ticket {}"),
        (
            "Deref",
            "impl std::ops::Deref for m::Ticket { type Target = u8; fn deref(&self) -> &u8 { &0 } }",
        ),
    ] {
        assert_fails(
            &format!("{module} {rest}"),
            2,
            &format!("Its{name}MustBeInTheIterativeModule"),
        );
    }
}

#[test]
fn a_constant_with_a_drop_is_not_taken_for_a_static() {
    let source = "struct Lock(u8); impl Drop for Lock { fn drop(&mut self) {} }
        const LOCK: Lock = Lock(0);
        #[hanoi_iterative::iterative]
        fn walk(n: u8) -> u8 { match LOCK.0 { 0 if n > 0 => 1 + walk(n - 1), _ => 0 } }";
    assert_fails(source, 4, "dropped");
}

#[test]
fn an_inherent_method_is_not_taken_for_the_traits() {
    let outside = "impl Tree { fn size(&self, n: u8) -> u8 { n } }
        trait Size { fn size(&self, n: u8) -> u8; }";
    let method = "fn size(&self, n: u8) -> u8 { 1 + self.size(n) }";
    let implementation = format!("impl Size for Tree {{ {method} }}");
    for (marked, words) in [
        (
            format!(
                "{ATTRIBUTE} mod m {{ use super::*; pub struct Tree; {implementation} }} use m::*;"
            ),
            "mismatched types",
        ),
        (format!("struct Tree; {ATTRIBUTE} {implementation}"), "may be a recursive call"),
        (
            format!("struct Tree; impl Size for Tree {{ {ATTRIBUTE} {method} }}"),
            "iterative_goes_on_the_impl_not_on_size",
        ),
    ] {
        assert_fails(&format!("{outside}\n{marked}"), 3, words);
    }
}

#[test]
fn a_free_function_is_not_taken_for_the_types() {
    let source = "fn size(n: u8) -> u8 { n } struct Tree;
        impl Tree { #[hanoi_iterative::iterative] fn size(n: u8) -> u8 { 1 + size(n) } }";
    assert_fails(source, 2, "const");
}

#[test]
fn an_arrays_map_is_not_taken_for_a_lazy_one() {
    let source = "struct Pair([u8; 2]);
        #[hanoi_iterative::iterative] fn walk(pair: &Pair, n: u8) { if n > 0 { for () in pair.0.map(|step| walk(pair, n - step)) { println!() } } }";
    assert_fails(source, 2, "mismatched types");
}
