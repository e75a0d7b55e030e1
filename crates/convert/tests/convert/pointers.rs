//! A raw pointer to what a waiting call owns is found, however the code comes by it.

use hanoi_convert::Edition;
use hanoi_rewrite::attribute::expand;

use crate::cases::convert_each;

const SHARED: &str = "fn read(at: usize) -> u64 { unsafe { *(at as *const u64) } }
    fn address(of: &u64) -> usize { of as *const u64 as usize }";

/// A recursion that hands the value of `code` down, with `items` beside it.
fn source((items, code): (&str, &str)) -> String {
    format!(
        "{items} fn f(n: u64, up: usize) -> u64 {{
            let x = n * 7; let at = {{ {code} }}; read(up) + f(n - 1, at) }}"
    )
}

/// Why the command refuses each, and why the attribute does.
fn reasons(cases: &[(&str, &str)]) -> Vec<(String, Option<String>)> {
    let sources: Vec<String> = cases.iter().copied().map(source).collect();
    let mut found = Vec::new();
    for (mut case, source) in
        convert_each(SHARED, &sources, Edition::E2021).into_iter().zip(sources)
    {
        found.push((case.code, case.recursions.remove(0).refusal.map(|it| it.reason)));
        let faults = expand(&format!("mod m {{ {SHARED} {source} }}")).err();
        found.push((source, faults.map(|mut all| all.remove(0).message)));
    }
    found
}

#[test]
fn a_pointer_to_a_variable_or_a_temporary_is_refused() {
    let mut missed = reasons(&[
        ("use self::address as place;", "place(&x)"),
        ("struct S; impl S { fn of<T>(r: &T) -> usize { r as *const T as usize } }", "S::of::<u64>(&x)"),
        (
            "trait At { fn at(&self) -> usize { self as *const Self as *const u8 as usize } } impl<T> At for T {}",
            "x.at()",
        ),
        (
            "macro_rules! make { ($name:ident) => { fn $name(r: &u64) -> usize { r as *const u64 as usize } } }
            make!(made);",
            "made(&x)",
        ),
        ("static STORED: fn(&u64) -> usize = |r| r as *const u64 as usize;", "STORED(&x)"),
        ("static NAMED: fn(&u64) -> usize = address;", "NAMED(&x)"),
        ("", "let mut r = &0; let _ = std::mem::replace(&mut r, &x); r as *const u64 as usize"),
        ("", "let mut all = Vec::new(); all.push(&x); address(all[0])"),
        ("", "let (mut r, mut at) = (&0, 0); for _ in 0..2 { at = address(r); r = &x; } at"),
        ("", "let r: &'static u64 = unsafe { std::mem::transmute(&x) }; *r as usize"),
        (
            "union U<'a> { short: &'a u64, long: &'static u64 }",
            "let both = U { short: &x }; let r = unsafe { both.long }; *r as usize",
        ),
        (
            "fn keep(a: *const u64, out: &mut usize) -> bool { *out = a as usize; a == a }",
            "let mut at = 0; keep(&x, &mut at); at",
        ),
        ("use std::ptr::from_ref;", "from_ref(&x) as usize"),
        (
            "fn forever(r: &u64) -> &'static [u64] { unsafe { std::slice::from_raw_parts(r, 1) } }",
            "forever(&x).len()",
        ),
        ("", "vec![x; 1].as_ptr() as usize"),
        ("", "let r = &(n * 7); r as *const u64 as usize"),
        (
            "struct S; impl S { fn through(&self, r: &u64) -> usize { address(r) } } struct W;
            impl std::ops::Deref for W { type Target = S; fn deref(&self) -> &S { &S } }",
            "W.through(&x)",
        ),
        (
            "union U<'a> { short: &'a u64, long: &'static u64 }
            fn extended(short: &u64) -> &'static u64 { unsafe { U { short }.long } }",
            "*extended(&x) as usize",
        ),
    ]);
    missed.retain(|(_, reason)| !reason.as_ref().is_some_and(|it| it.contains("raw pointer")));
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_borrow_that_meets_no_pointer_converts_beside_unsafe_code() {
    let mut refused = reasons(&[
        ("fn twice(r: &u64) -> usize { *r as usize * 2 }", "twice(&x)"),
        ("", "let mut all = vec![x]; all.push(n); std::mem::take(&mut all).len()"),
        ("", "let all = vec![up]; read(all.len()) as usize + x.max(n) as usize"),
        ("fn is_at(a: *const u64, b: *const u64) -> bool { a == b }", "is_at(&x, &n) as usize"),
        ("static FOREVER: u64 = 0;", "address(&FOREVER) + x as usize"),
    ]);
    refused.retain(|(_, reason)| reason.is_some());
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn a_pointer_to_what_a_call_is_lent_is_refused() {
    let source =
        "fn f(r: &u64, up: usize) -> u64 { let x = read(up); let at = address(r); f(&x, at) + 1 }";
    let case = convert_each(SHARED, &[source], Edition::E2021).remove(0);
    assert!(
        case.recursions[0].refusal.as_ref().unwrap().reason.contains("raw pointer"),
        "{case:?}"
    );
}
