//! What must be refused, and what is no recursion at all.

use hanoi_convert::{Edition, MAX_CHAIN, MAX_NESTING, Options, convert};

use crate::cases::convert_each;
use crate::converted;

const GUARD: &str =
    "struct G; impl Drop for G { fn drop(&mut self) {} } impl G { fn n(&self) -> u8 { 0 } }";

#[test]
fn each_obstacle_is_named_and_the_text_is_left_alone() {
    let (sources, reasons): (Vec<&str>, Vec<&str>) = [
        ("fn f(n: u8) -> u8 { (0..n).map(f).rev().sum() }", "passed as a value"),
        ("fn f(n: u8) -> bool { match n { 1 | 2 if f(0) => true, _ => false } }", "match guard"),
        ("fn f(n: u8) -> bool { debug_assert!(n == 0 || f(n - 1)); true }", "`debug_assert!`"),
        ("fn f(s: &str) { let t = s.to_owned(); f(&t); f(&s[1..]); }", "its caller's own variable"),
        (
            "fn f(n: u8, g: G) { if n > 1 { (|| drop(g))(); } f(n, G); n.to_string(); }",
            "only some paths",
        ),
        ("fn f(n: usize) -> u8 { let mut all = [0; 1 << 18]; all[n] = 1; f(n) + all[n] }", "huge array"),
        (
            "const SIDE: usize = 2 * 256; struct Grid([[u8; SIDE]; SIDE]); fn f(grid: Grid) -> u8 { f(Grid(grid.0)) + grid.0[0][0] }",
            "huge array",
        ),
        (
            "const fn cells() -> usize { 1 << 18 } fn f(n: usize) -> u8 { let mut all = [0; cells()]; all[n] = 1; f(n) + all[n] }",
            "huge array",
        ),
        (
            "type Row = [u64; 1 << 15]; struct Grid(Row); fn f(grid: Grid) -> u64 { f(Grid(grid.0)) + grid.0[0] }",
            "huge array",
        ),
        ("fn f(n: u8) { let _g = (&G, 1); f(n); }", "temporary"),
        (
            "fn g() -> G { G } fn spend(_: G, n: u8) -> u8 { n } fn f() -> u8 { f(); spend(g(), g().n()) }",
            "temporary",
        ),
        (
            "fn g() -> G { G } fn spend(_: G, n: u8) -> u8 { n } fn f(_: u8) -> u8 { spend(g(), f(g().n())) }",
            "temporary",
        ),
        ("use std::sync::LazyLock; static L: LazyLock<Vec<u8>> = LazyLock::new(Vec::new); fn f() -> u8 { L.contains(&f()) as u8 }", "order"),
        ("fn f<T: std::ops::Deref<Target = str>>(t: &T) -> usize { t.repeat(f(t)).len() }", "order"),
        ("struct D; type A = D;
            impl std::ops::Deref for A { type Target = u8; fn deref(&self) -> &u8 { &0 } }
            fn f(d: &D) -> u8 { d.pow(f(d).into()) }", "order"),
        ("struct D; impl std::ops::Deref for D { type Target = u8; fn deref(&self) -> &u8 { &0 } }
            fn coerce(_: &u8, n: u8) -> u8 { n } fn f(d: &D) -> u8 { coerce(d, f(d)) }", "order"),
        ("fn f<T: std::ops::Index<u8, Output = str>>(t: &T) -> usize { t[0].repeat(f(t)).len() }", "order"),
        ("macro_rules! m { () => { return } } fn f() { f(); m!(); }", "`m!` may hide"),
        ("trait T { fn a(&self) { self.b() } fn b(&self) { self.a() } }", "may replace"),
        (
            "macro_rules! ask { () => { None? } } fn f() -> Option<u8> { ask!(); f().or(Some(1)) }",
            "`ask!`",
        ),
        (
            "macro_rules! first { ($v:expr) => { $v[0] } } fn f(mut v: [u8; 1]) -> u8 { first![v].clone_from(&f([0])); v[0] }",
            "a place",
        ),
        ("fn f(n: u8) { macro_rules! own { () => { n } } f(n - 1); own!(); }", "variables of one call"),
        (
            "fn f(n: u8) { let k = n; macro_rules! late { () => { k } } f(0); late!(); }",
            "after other code",
        ),
        ("type Me<'a> = &'a G; impl G { fn f(self: Me<'_>) { self.f() } }", "is an alias"),
        ("fn f() { unsafe { f() } }", "`unsafe`"),
        ("fn f<T>(n: u8) { if n > 0 { f::<u8>(0) } }", "other generic arguments"),
        (
            "trait T { fn m(&self); } impl T for Box<dyn T> { fn m(&self) { (**self).m() } }",
            "`dyn`",
        ),
        ("const fn f(n: u8) -> u8 { if n == 0 { 0 } else { 1 + f(n - 1) } }", "`const fn`"),
    ].into_iter().unzip();
    let mut wrong = Vec::new();
    for (case, reason) in convert_each(GUARD, &sources, Edition::E2021).into_iter().zip(reasons) {
        let refusal = case.recursions.first().and_then(|found| found.refusal.as_ref());
        let is_named = refusal
            .is_some_and(|refusal| refusal.reason.contains(reason) && refusal.line == case.line);
        if !(is_named && case.is_unchanged) {
            wrong.push(format!(
                "{}\n  expected {reason:?}, got {:?}",
                case.code,
                refusal.map(|refusal| &refusal.reason)
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_source_that_does_not_compile_is_refused_with_the_compilers_error() {
    let source = "#[cached] fn f(n: u8) -> u8 { f(n) }";
    let conversion = converted(source, Edition::E2021);
    let refusal = conversion.recursions[0].refusal.as_ref().unwrap();
    assert!(refusal.reason.contains("cannot find attribute `cached`"), "{refusal:?}");
    assert_eq!(conversion.text, source);
}

#[test]
fn a_guard_that_keeps_a_borrow_from_later_arms_is_named() {
    let source = "pub struct T(u8, Option<Box<T>>, Option<Box<T>>);
        pub fn f(t: &mut Option<Box<T>>) {
            match t { Some(a) if a.0 > 0 => f(&mut a.1), Some(b) => f(&mut b.2), None => {} }
        }";
    let conversion = converted(source, Edition::E2021);
    let refusal = conversion.recursions[0].refusal.as_ref().unwrap();
    assert!(refusal.way_out.starts_with("move the test into the arm"), "{refusal:?}");
    assert_eq!(&refusal.code[refusal.column - 1..][..refusal.width], "a.0 > 0");
}

#[test]
fn a_closure_that_a_loop_would_run_differently_is_refused() {
    let sources = [
        "fn f() -> u8 { let mut t = 0; for x in (0..3).map(move |_| f() + t) { t += x } t }",
        "fn f() -> Vec<G> { (0..2).flat_map(|_| f()).any(|g| g.n() == 0).to_string(); vec![] }",
        "#[derive(PartialEq, Eq)] struct In; #[derive(PartialEq, Eq, Hash)] struct K(In, usize);
        impl std::hash::Hash for In { fn hash<H>(&self, _: &mut H) { println!() } }
        fn f() -> usize { (0..2).map(|_| K(In, f())).collect::<std::collections::HashSet<K>>().len() }",
    ];
    for case in convert_each(GUARD, &sources, Edition::E2024) {
        let refusal = case.recursions[0].refusal.as_ref().expect(&case.code);
        assert!(refusal.reason.contains("closure"), "{case:?}");
    }
}

#[test]
fn a_borrow_that_cannot_be_taken_again_is_refused() {
    const CELL: &str = "use std::{cell::RefCell, rc::Rc}; struct N(u8, Option<Rc<RefCell<N>>>);";
    for source in [
        // The pattern would not match again.
        "fn f(n: u8) { let mut t = (n, 1); if let (ref a, 1) = t { t.1 = 2; f(0); print!(\"{a}\") } }",
        "fn f(n: u8) { let p = &mut (0, n); if let (0, a) = p { p.0 = 1; f(0); *a += 1 } }",
        // Where the part starts is not written.
        "fn at() -> std::ops::Range<usize> { 1..2 } fn f(v: &mut [u8]) { f(&mut v[at()]); v[0] = 0 }",
        // The index changes.
        "fn f(n: u8) { let (v, mut i) = (vec![n], 0); let a = &v[i]; i += 1; f(0); print!(\"{a}{i}\") }",
        // Another `half` hides the one that placed `back`.
        "fn f(v: &mut [u8]) { let half = 1; let (_, back) = v.split_at_mut(half); let half = 0; f(back); v[half] = 0 }",
        // The address would change.
        "fn f(n: &u8) { let m = *n; f(&m); print!(\"{:?}\", n as *const u8) }",
        "fn f(n: &u8) { let m = *n; f(&m); print!(\"{:p}\", n) }",
        "fn is(n: &u8) -> bool { std::ptr::eq(n, n) } fn f(n: &u8) { let m = *n; f(&m); is(n); }",
        // A guard that is given up would let these through.
        "fn f(n: Rc<RefCell<N>>) { n.borrow_mut().0 = 1; let g = n.borrow(); f(g.1.clone().unwrap()); }",
        "fn f(n: Rc<RefCell<N>>) { let g = n.borrow_mut(); f(g.1.clone().unwrap()); }",
        "fn set(n: &RefCell<N>) { n.replace(N(0, None)); }
        fn f(n: Rc<RefCell<N>>) { set(&n); let g = n.borrow(); f(g.1.clone().unwrap()); }",
        "fn f(n: Rc<RefCell<N>>, v: &dyn Fn()) { v(); let g = n.borrow(); f(g.1.clone().unwrap(), v); }",
        "fn strong_count(n: &Rc<RefCell<N>>) -> usize { Rc::strong_count(n) }
        fn f(n: &Rc<RefCell<N>>) { strong_count(n); if let Some(m) = &n.borrow().1 { f(m) } }",
        "const PEEK: fn(&Rc<RefCell<N>>) -> usize = Rc::strong_count;
        fn f(n: &Rc<RefCell<N>>) { PEEK(n); if let Some(m) = &n.borrow().1 { f(m) } }",
        "macro_rules! m { () => { fn max(n: &Rc<RefCell<N>>) { n.borrow_mut(); } } } m!();
        fn f(n: Rc<RefCell<N>>) { max(&n); let g = n.borrow(); f(g.1.clone().unwrap()); }",
        // A copy of the handle would be counted.
        "fn f(n: &Rc<RefCell<N>>) { print!(\"{}\", Rc::strong_count(n)); if let Some(m) = &n.borrow().1 { f(m) } }",
    ] {
        let source = format!("{CELL} {source}");
        // Each is a file of its own, or one's `borrow_mut` would be a reason to refuse the others.
        let conversion = converted(&source, Edition::E2024);
        assert_eq!(conversion.text, source);
        let refusal = conversion.recursions[0].refusal.as_ref().expect(&source);
        assert!(!refusal.reason.contains("does not compile"), "{source}: {refusal:?}");
    }
}

#[test]
fn a_refusal_names_no_variable_that_only_the_loop_has() {
    let reason = |source: &str| {
        let mut conversion = converted(&format!("{GUARD}\n{source}"), Edition::E2021);
        conversion.recursions.remove(0).refusal.expect(source).reason
    };
    let method = reason(
        "struct T(Vec<T>, u8);
        impl T { fn f(&mut self) { for t in self.0.chunks_mut(1) { t[0].f() } self.0.clear() } }",
    );
    assert!(method.contains("self") && !method.contains("this"), "{method}");
    let pattern = reason("fn f((_a, ..): (G, G)) -> u8 { f((G, G)) + 1 }");
    assert!(pattern.contains("partly moved") && !pattern.contains('`'), "{pattern}");
}

#[test]
fn the_same_name_is_not_always_the_same_function() {
    let sources = [
        "fn f(f: fn(u8)) { f(1) }",
        "fn f() { fn f() {} f() }",
        "mod other { pub fn f() {} } fn f() { use other::f; f() }",
        "struct S(Vec<u8>); impl S { fn len(&self) -> usize { self.0.len() } }",
        "trait Other: Sized { fn m(self) {} } trait T: Other { fn m(self) { Other::m(self) } }",
        "trait Hash { fn hash(&self, to: &mut std::hash::DefaultHasher); } #[derive(Hash)] struct S;
        impl Hash for S {
            fn hash(&self, to: &mut std::hash::DefaultHasher) { std::hash::Hash::hash(self, to) }
        }",
        "trait T { fn m(&self); } struct S; impl S { fn m(&self) {} } impl T for S { fn m(&self) { self.m() } }",
    ];
    for case in convert_each("", &sources, Edition::E2021) {
        assert!(case.recursions.is_empty(), "{case:?}");
    }
}

#[test]
fn an_inherent_method_that_no_source_shows_is_no_recursion() {
    let source = "trait Float { fn ln(&self) -> Self; fn halves(&self) -> u8; }
        impl Float for f64 {
            fn ln(&self) -> f64 { (*self).ln() }
            fn halves(&self) -> u8 { if *self < 1.0 { 0 } else { 1 + (*self / 2.0).halves() } }
        }
        struct Made;
        macro_rules! size { () => { fn size(&self) -> u8 { 1 } } }
        impl Made { size!(); }
        trait Size { fn size(&self) -> u8; }
        impl Size for Made { fn size(&self) -> u8 { self.size() } }";
    let found = converted(source, Edition::E2021).recursions;
    assert!(matches!(&found[..], [only] if only.line == 4 && only.refusal.is_none()), "{found:?}");
}

#[test]
fn a_generic_impl_that_calls_the_one_for_a_single_type_is_no_recursion() {
    let source = "pub struct Term; pub trait Number { fn term(self) -> Term; }
        pub trait List { fn list(self) -> usize; }
        impl List for Vec<Term> { fn list(self) -> usize { self.len() } }
        impl<T: Number> List for Vec<T> {
            fn list(self) -> usize { self.into_iter().map(T::term).collect::<Vec<Term>>().list() }
        }";
    let found = converted(source, Edition::E2021).recursions;
    assert!(found.is_empty(), "{found:?}");
}

#[test]
fn a_method_of_a_pointer_or_of_another_trait_is_not_converted_for_a_namesake() {
    let source = "#![allow(warnings)] #[derive(Clone, PartialEq, Eq, PartialOrd, Ord)] struct S(Box<Option<S>>);
        impl S { fn max(&self, other: S) -> S { self.clone().max(other) } }
        struct P(Option<Box<P>>);
        impl P { fn as_ref(&self) -> &P { match &self.0 { Some(p) => p.as_ref(), None => self } } }
        trait Least: Ord + Clone { fn min(&self, other: Self) -> Self { self.clone().min(other) } }
        trait Clamp { fn clamp(&self, a: S, b: S) -> S; }
        impl Clamp for S { fn clamp(&self, a: S, b: S) -> S { self.clone().clamp(a, b) } }";
    let conversion = converted(source, Edition::E2021);
    assert_eq!(conversion.text, source);
    assert!(matches!(&conversion.recursions[..], [only] if only.line == 7 && !only.is_certain));
}

#[test]
fn the_arguments_choose_among_the_impls_of_one_trait() {
    let source = "struct S; trait Put<T> { fn put(&self, value: T); }
        impl Put<&str> for S { fn put(&self, text: &str) { if text != \"\" { self.put(&text[1..]) } } }
        impl Put<&String> for S { fn put(&self, text: &String) { self.put(text.as_str()) } }
        impl Put<u8> for S { fn put(&self, n: u8) { if n > 0 { self.put(n - 1) } } }
        macro_rules! other { () => { impl From<i32> for S { fn from(_: i32) -> S { S } } } }
        other!();
        impl From<u8> for S { fn from(_: u8) -> S { S::from(0) } }";
    let found = converted(source, Edition::E2021).recursions;
    let lines = found.iter().filter(|found| found.refusal.is_none()).map(|found| found.line);
    assert_eq!(lines.collect::<Vec<_>>(), [2, 4], "{found:?}");
}

#[test]
fn the_edition_is_asked_for_only_where_it_matters() {
    let refusal = |body: &str| {
        let source = format!("{GUARD} fn f(n: u8) -> u8 {{ let _g = G; {body} }}");
        convert(&source, &Options::default()).unwrap().recursions.remove(0).refusal
    };
    assert!(refusal("f(n) + G.n()").unwrap().reason.contains("editions"));
    assert!(refusal("f(n) + 1").is_none());
}

#[test]
fn the_deepest_input_within_the_limits_does_not_overflow() {
    let depth = MAX_NESTING - 2;
    let nested = format!("{}f(n){}", "(1 + ".repeat(depth), ")".repeat(depth));
    for body in [nested, format!("{}f(n)", "!".repeat(MAX_CHAIN - 20))] {
        let conversion = converted(&format!("fn f(n: u8) -> u8 {{ {body} }}"), Edition::E2024);
        assert!(conversion.recursions[0].refusal.is_none());
    }
}

#[test]
fn a_statement_unwinds_alike_wherever_it_stands() {
    let source = format!(
        "{GUARD} fn g() -> G {{ G }} fn spend(_: G, _: u8) {{}}
        fn f(n: u8) -> G {{ if n > 0 {{ spend(f(n - 1), g().n()); }} G }}"
    );
    assert!(converted(&source, Edition::E2024).recursions[0].refusal.is_none());
}
