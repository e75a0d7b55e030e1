//! Types that are each aimed at one way for their loops to go wrong.

use hanoi_convert::{Conversion, Edition, Error, Options, Remedies, convert};

use crate::{Program, accepted, remedied, transcript};

fn wish(names: &str, allow_drop_reorder: bool) -> Remedies {
    let types = names.split(' ').map(str::to_owned).collect();
    Remedies { types, allow_drop_reorder, ..Remedies::default() }
}

fn converted(source: &str, names: &str) -> Conversion {
    remedied(source, Edition::E2021, wish(names, true))
}

/// The program prints the same afterwards. Returns its new text.
#[track_caller]
fn is_the_same(source: &str, edition: Edition, names: &str) -> String {
    let text = accepted(remedied(source, edition, wish(names, true)));
    assert_eq!(transcript(&text, edition), transcript(source, edition));
    text
}

/// `deep` is the body of a function that is given `levels`, and runs on a stack of 64 KiB.
#[track_caller]
fn survives(types: &str, names: &str, deep: &str, levels: usize) {
    let source = format!(
        "#![allow(unused_imports)] use std::{{cell::RefCell, collections::*, hash::*, rc::*, sync::Arc}};
        {types} fn deep(levels: usize) {{ {deep} }}
        fn main() {{
            let thread = std::thread::Builder::new().stack_size(64 << 10);
            thread.spawn(|| deep({levels})).unwrap().join().unwrap();
        }}"
    );
    Program::new(&accepted(converted(&source, names)), Edition::E2021).run(&[]);
}

#[test]
fn every_trait_survives_a_million_levels() {
    survives(
        "#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)] enum Expr<T> { Nil, Neg(Box<Self>, T) }",
        "Expr",
        "let one = (0..levels).fold(Expr::Nil, |inner, _| Expr::Neg(Box::new(inner), 1));
        let other = one.clone();
        assert!(one == other && one <= other && one.cmp(&other).is_eq());
        assert_eq!(format!(\"{one:?}\").len(), 3 + 8 * levels);
        one.hash(&mut DefaultHasher::new());",
        1_000_000,
    );
}

#[test]
fn a_node_that_is_held_twice_or_weakly_is_still_dropped_by_the_loop() {
    survives(
        "enum Dag { Leaf, Both(Rc<Dag>, Rc<Dag>) }
        struct Link { next: Option<Rc<RefCell<Link>>>, back: Weak<RefCell<Link>> }
        enum Value { Nil, Pair(Arc<Pair>) } struct Pair(Value, Value);
        enum Json { Text(Vec<Json>), Boxed(Rc<RefCell<Json>>) }",
        "Dag Link Value Json",
        "(0..levels).fold(Rc::new(Dag::Leaf), |it, _| Rc::new(Dag::Both(it.clone(), it)));
        (0..levels).fold(Value::Nil, |it, _| Value::Pair(Arc::new(Pair(it, Value::Nil))));
        (0..levels).fold(Json::Text(vec![]), |it, _| Json::Boxed(Rc::new(RefCell::new(it))));
        (0..levels).fold(None, |next: Option<Rc<RefCell<Link>>>, _| {
            let link = Rc::new(RefCell::new(Link { next: next.clone(), back: Weak::new() }));
            next.inspect(|next| next.borrow_mut().back = Rc::downgrade(&link));
            Some(link)
        });",
        20_000,
    );
}

#[test]
fn a_circle_through_the_argument_of_a_recursive_generic_has_a_loop_too() {
    survives(
        "#[derive(Clone)] struct Tree<const N: usize, T>(Option<T>, Vec<Tree<N, T>>);
        #[derive(Clone)] struct Spanned<T>(u8, Box<T>);
        #[derive(Clone)] struct Value(Spanned<Tree<2, Value>>);",
        "Tree Value",
        "let value = |tree| Value(Spanned(0, Box::new(tree)));
        let _ = (0..levels).fold(Tree(None, vec![]), |it, _| Tree(Some(value(it)), vec![])).clone();
        let _ = (0..levels).fold(Tree::<2, Value>(None, vec![]), |it, _| Tree(None, vec![it])).clone();",
        20_000,
    );
}

#[test]
fn an_own_drop_that_cannot_see_the_children_runs_once_for_each_node() {
    survives(
        "use std::sync::atomic::{AtomicUsize, Ordering::SeqCst}; static SUM: AtomicUsize = AtomicUsize::new(0);
        struct Node { id: usize, next: Option<Box<Node>> }
        impl Drop for Node { fn drop(&mut self) { SUM.fetch_add(self.id, SeqCst); } }",
        "Node",
        "(0..levels).fold(None, |next, _| Some(Box::new(Node { id: 3, next })));
        assert_eq!(SUM.load(SeqCst), 3 * levels);",
        20_000,
    );
}

#[test]
fn an_own_drop_runs_before_the_children_are_dropped() {
    let source = r#"
        struct List(u8, Option<Box<List>>);
        impl Drop for List {
            fn drop(&mut self) {
                if self.0 == 2 { return }
                print!("{} $Vec
                    ", self.0) // The last.
            }
        }
        struct Locked(Vec<Locked>); static LOCK: std::sync::Mutex<()> = std::sync::Mutex::new(());
        impl Drop for Locked { fn drop(&mut self) { let _guard = LOCK.try_lock().unwrap(); } }
        fn main() {
            (0..5).fold(None, |next, id| Some(Box::new(List(id, next))));
            Locked(vec![Locked(vec![])]);
        }"#;
    is_the_same(source, Edition::E2021, "List Locked");
}

#[test]
fn equality_looks_at_numbers_first_as_the_derive_does() {
    let source = "use std::{cell::RefCell, rc::Rc};
        #[derive(PartialEq)] struct Ring { next: Option<Rc<RefCell<Ring>>>, id: u32 }
        fn main() {
            let next = Rc::new(RefCell::new(Ring { next: None, id: 0 }));
            let _guard = next.borrow_mut();
            let [one, other] = [1, 2].map(|id| Ring { next: Some(next.clone()), id });
            print!(\"{}\", one == other);
        }";
    let text = accepted(converted(source, "Ring"));
    assert_eq!(transcript(&text, Edition::E2021), "false");
}

#[test]
fn a_recursive_type_that_is_held_gets_its_loops_too() {
    survives(
        "#[derive(Clone)] enum Expr { Nil, Cast(Box<Expr>, Note) } #[derive(Clone)] struct Note(Vec<Kind>);
        #[derive(Clone)] enum Kind { Named([u8; 4]), Pointer(Box<Kind>) }
        struct Shared(Rc<[Shared]>);",
        "Expr Shared",
        "let kind = (0..levels).fold(Kind::Named([1; 4]), |it, _| Kind::Pointer(Box::new(it)));
        let _ = Expr::Cast(Box::new(Expr::Nil), Note(vec![kind])).clone();
        (0..levels).fold(Shared(Rc::from([])), |it, _| Shared(Rc::from([it])));",
        20_000,
    );
}

#[test]
fn what_a_new_drop_leaves_as_it_was_is_no_obstacle() {
    let source =
        "macro_rules! loud { ($n:ident) => { impl Drop for $n { fn drop(&mut self) {} } } }
        struct Loud; loud!(Loud);
        struct T { tag: std::rc::Rc<u8>, id: u8, kids: Vec<T> }
        fn by_reference(t: &T) -> impl Fn() -> usize + '_ { move || t.kids.len() }
        fn copied(t: T) -> impl Fn() -> u8 { move || t.id }
        fn inner() -> impl Fn(T) -> usize { move |t| t.kids.len() }";
    accepted(remedied(source, Edition::E2021, wish("T", false)));
}

#[test]
fn one_rc_equals_itself_unseen_just_where_it_did() {
    let source = "use std::{cell::RefCell, rc::Rc};
        #[derive(Debug, PartialEq, Eq)] enum Dag<T> { Nil, Leaf(T), Both(Rc<Self>, Rc<Self>) }
        #[derive(Debug, PartialEq)] struct Cells(u8, Vec<Rc<RefCell<Cells>>>);
        fn main() {
            let wide = (0..99).fold(Rc::new(Dag::Leaf(1)), |it, _| Rc::new(Dag::Both(it.clone(), it)));
            let leaf = Rc::new(Dag::Leaf(f64::NAN));
            let odd = Dag::Both(leaf.clone(), leaf);
            print!(\"{} {}\", *wide == *wide, odd == odd);

            let [one, two, busy] = [1, 2, 3].map(|n| Rc::new(RefCell::new(Cells(n, vec![]))));
            let _guard = busy.borrow_mut();
            let (one, two) = (Cells(0, vec![one, busy.clone()]), Cells(0, vec![two, busy.clone()]));
            print!(\"{} {one:?} {two:#?}\", one == two);
        }";
    is_the_same(source, Edition::E2021, "Dag Cells");
}

#[test]
fn no_name_of_the_authors_is_taken_for_a_standard_one_or_the_loops() {
    let source = "
        mod ast {
            use self::Value::*;
            macro_rules! matches { () => {} } matches!();
            pub struct Result; pub struct Ordering; pub struct H; pub struct Pending;
            #[derive(Clone, Debug, PartialEq, PartialOrd, Hash)]
            pub enum Value<'a> { None, Some(::std::boxed::Box<::other::Step<'a>>), Vec(::std::vec::Vec<Value<'a>>), Box(&'a Value<'a>) }
            pub fn sample() -> Value<'static> { Vec(vec![None, Some(::other::Step { step: None, other: 1 }.into())]) }
        }
        mod other {
            #[derive(Clone, Debug, PartialEq, PartialOrd, Hash)]
            pub struct Step<'a> { pub step: ::ast::Value<'a>, pub other: u8 }
        }
        fn main() { let it = ast::sample(); print!(\"{:#?} {}\", it.clone(), it <= ast::Value::Box(&it)); }";
    is_the_same(source, Edition::E2015, "Value");
}

#[test]
fn bounds_aliases_and_conditional_variants_are_kept() {
    let source = "use std::collections::BTreeMap;
        trait Lang { type Word; } #[derive(Clone, Debug, PartialEq)] struct En; impl Lang for En { type Word = char; }
        type Kids<L> = Box<[Term<L>; 2]>;
        #[derive(Clone, Default)] #[derive(Debug, PartialEq)]
        enum Term<L: Lang = En> where L: Sized { #[default] Nil, #[cfg(any())] Gone(Box<Self>), Word(L::Word), Pair(Kids<L>) }
        #[derive(Clone, Debug)] struct Trie<K>(BTreeMap<K, Trie<K>>);
        fn main() {
            let term: Term = Term::Pair(Box::new([Term::Word('a'), Term::default()]));
            let trie = Trie(BTreeMap::from([(1, Trie(BTreeMap::new()))]));
            print!(\"{:?} {} {:?}\", term.clone(), term == Term::Nil, trie.clone());
        }";
    assert!(is_the_same(source, Edition::E2024, "Term Trie").contains("#[derive(Default)] enum"));
}

#[test]
fn simple_moves_out_of_a_type_are_mended() {
    let source = "
        #[derive(Debug)] struct Node { name: String, count: u8, next: Option<Box<Node>> }
        #[derive(Debug)] enum Expr { Zero, Neg(Box<Expr>), Twice(u8, Box<Expr>), All { parts: Vec<Expr> } }
        fn node(next: Option<Box<Node>>) -> Node { Node { name: \"n\".into(), count: 1, next } }
        impl Node {
            fn rest(self) -> Option<Box<Node>> { self.next }
            fn skip(self: Box<Self>) -> String {
                match self.next { Some(next) if self.count > 5 => next.name, _ => format!(\"{:?}\", self.next) }
            }
        }
        fn name_of(Node { name, .. }: Node) -> String { name }
        fn peel(expr: Expr) -> Vec<Expr> {
            match expr {
                Expr::Neg(inner) | Expr::Twice(.., inner) => { if let Expr::All { mut parts } = *inner { parts.pop(); parts } else { vec![] } }
                Expr::All { parts } => parts,
                other => vec![other],
            }
        }
        fn main() {
            let mut head = Some(Box::new(node(Some(Box::new(node(None))))));
            while let Some(node) = head { print!(\"{} {:?}\", node.count, vec![node.name]); head = node.next; }
            let Node { name, count, .. } = node(None);
            for Node { name, next, .. } in [node(None)] { print!(\"{:?} {}\", (name, next), name_of(node(None))); }
            let long = || node(Some(Box::new(node(None))));
            print!(\"{name} {count} {:?} {}\", long().rest(), Box::new(long()).skip());
            let all = Expr::All { parts: vec![Expr::Zero, Expr::Zero] };
            print!(\"{:?} {:?}\", peel(Expr::Twice(2, Box::new(all))), peel(Expr::Zero));
        }";
    is_the_same(source, Edition::E2021, "Node Expr");
}

#[test]
fn what_has_no_loop_is_refused_at_its_line_and_left_as_it_was() {
    let cases = [
        ("struct T<A>(\nA,\nVec<T<A>>);", "generic `A`"),
        ("struct T(Vec<T>,\nstd::fs::File);", "`File`"),
        ("enum T<A: Copy> { Leaf(A),\nNeg(Box<T<A>>) }", "cheap value"),
        (
            "struct T(Vec<T>); impl Drop for T {\nfn drop(&mut self) { self.0.len(); } }",
            "of its own",
        ),
        ("struct T(\nVec<std::sync::Mutex<T>>);", "`Mutex`"),
        (
            "struct T(*const u8, Vec<T>); fn read(_: *const u8) {} impl Drop for T {\nfn drop(&mut self) { read(self.0) } }",
            "raw pointer",
        ),
        (
            "struct T(Up, Vec<T>); struct Up(*const T); impl Drop for Up {\nfn drop(&mut self) {} }",
            "raw pointer",
        ),
        ("use std::rc::Rc; struct T(\nRc<[T]>); fn f(t: &T) { Rc::downgrade(&t.0); }", "`Weak`"),
        (
            "struct T(std::rc::Rc<u8>, String, Vec<T>); fn f(t: T) { let _f =\nmove || print!(\"{}\", t.1); }",
            "whole value",
        ),
        (
            "struct T(std::rc::Rc<u8>, String, Vec<T>); fn f(t: T) { let _f =\n|| drop(t.1); }",
            "whole value",
        ),
        (
            "trait F { type Of; } impl F for () { type Of = Vec<T>; } struct T(Vec<T>,\n<() as F>::Of);",
            "a trait",
        ),
        ("macro_rules! m { () => { Vec<T> } } struct W(m!()); struct T(Vec<T>,\nW);", "a macro"),
        (
            "macro_rules! m { ($n:ident) => { struct $n(Vec<T>); } } m!(Link); struct T(Vec<T>,\nLink);",
            "a macro",
        ),
        ("macro_rules! m { ($n:ident) => { struct $n(Vec<$n>); } }\nm!(T);", "a macro writes"),
        ("trait N {} impl N for T {} struct\nT(Box<dyn N>);", "a trait"),
        ("struct T(Vec<T>,\nVec<Kids>); struct Kids(std::sync::mpsc::Receiver<T>);", "`Receiver`"),
        ("struct T(\nstd::collections::BTreeMap<T, u8>);", "key"),
        ("struct T<A: Copy>(A,\nVec<T<(A, A)>>);", "ever larger"),
        ("macro_rules! m { ($t:ty) => { Vec<$t> } } struct T(Vec<T>,\nm!(T));", "a macro"),
        ("struct T { #[cfg(unix)] kids:\nVec<T>, more: Vec<T> }", "`cfg`"),
        ("#[cfg(any())] struct\nT(Vec<T>);", "leaves this code out"),
        ("struct T(Vec<T>, String); fn f(t: T) -> T {\nT { 0: vec![], ..t } }", "moves a field"),
        (
            "struct T(Vec<T>, std::rc::Rc<u8>); fn f(make: fn() -> T) { let T(_all, _) =\nmake(); }",
            "moves a field",
        ),
        (
            "enum T { A(String), B(Vec<T>) } fn f(a: &mut T, b: T) -> String { match\n(a, b) { (T::A(it), T::B(_)) => it.clone(), (_, T::A(it)) => it, _ => String::new() } }",
            "moves a field",
        ),
        (
            "struct T(Vec<T>); fn f(make: fn() -> (T, std::fs::File)) { let (T(_all), _) =\nmake(); }",
            "moves a field",
        ),
        (
            "enum T { A(std::rc::Rc<u8>, String, Vec<T>) } fn f(t: T) { let _f =\nmove || { let T::A(_, ref it, _) = t; it.len() }; }",
            "whole value",
        ),
        (
            "struct T(std::rc::Rc<u8>, String, Vec<T>); macro_rules! later { ($e:expr) => { move || $e } } fn f(t: T) { let _f =\nlater!(t.1.len()); }",
            "whole value",
        ),
        (
            "impl AsRef<u8> for T { fn as_ref(&self) -> &u8 { &0 } } struct T(Vec<T>,\nBox<dyn AsRef<u8>>);",
            "a trait",
        ),
        ("trait N {} impl N for std::rc::Rc<T> {} struct T(Vec<T>,\nBox<dyn N>);", "a trait"),
        (
            "trait M {} trait N {} impl M for T {} impl<A: M> N for A {} struct T(Vec<T>,\nBox<dyn N>);",
            "a trait",
        ),
        (
            "trait N {} impl N for T {} struct T(Vec<T>,\n(std::rc::Weak<u8>, Box<dyn N>));",
            "a trait",
        ),
        ("struct T(Vec<T>); #[test] fn f() { let _ = |\nT(all): T| all; }", "moves a field"),
        (
            "struct T(Vec<T>); fn f(t: T) { match\nt { T(all) if all.is_empty() => drop(all), _ => {} } }",
            "moves a field",
        ),
        (
            "struct T<'a>(&'a u8, Vec<T<'a>>); fn f() { let t; let n = 0; t = T(\n&n, vec![]); }",
            "no longer compile",
        ),
        (
            "mod a { pub struct\nT(pub Vec<crate::b::U>); } mod b { pub struct U { t: crate::a::T } }",
            "see the fields",
        ),
    ];
    for (source, reason) in cases {
        let conversion = remedied(source, Edition::E2021, wish("T", false));
        let refusal = conversion.recursions[0].refusal.as_ref().expect(source);
        assert!(refusal.reason.contains(reason) && refusal.line == 2, "{source}\n{refusal:?}");
        assert_eq!(conversion.text, source);
    }
}

#[test]
fn a_trait_that_is_refused_keeps_its_derive_and_the_others_are_converted() {
    for (source, reason) in [
        ("#[derive(Debug)] struct T(std::cell::RefCell<Vec<T>>);", "`RefCell`"),
        ("#[cfg_attr(test, derive(Debug))] struct T(Vec<T>);", "only under a `cfg`"),
        ("#[derive(PartialEq, PartialOrd)] #[repr(u8)] enum T { A(Vec<T>) = 2, B = 1 }", "discriminants"),
        ("#[derive(PartialEq)] enum T { A(&'static T, Vec<T>), B } const B: &T = &{ const C: T = T::B; C };
            fn f(t: &T) -> bool { matches!(t, B) }", "no longer compile"),
        ("use Clone as Debug; #[derive(Debug)] struct T(Vec<T>);", "another crate's"),
        (
            "#[derive(Clone)] struct T(Vec<U>); struct U(T); impl Clone for U { fn clone(&self) -> U { U(self.0.clone()) } }",
            "by hand",
        ),
    ] {
        let conversion = converted(source, "T");
        let [done, refused] = &conversion.recursions[..] else { panic!("{conversion:#?}") };
        assert!(done.refusal.is_none() && done.functions[0] == "T::drop", "{done:?}");
        assert!(refused.refusal.as_ref().unwrap().reason.contains(reason), "{refused:?}");
    }
}

#[test]
fn a_new_drop_on_a_public_type_comes_with_a_note() {
    let notes =
        |source| remedied(source, Edition::E2021, wish("T", false)).recursions.remove(0).notes;
    assert!(notes("pub struct T(pub Vec<T>, std::rc::Rc<str>);")[0].contains("E0509"));
    assert_eq!(notes("pub(crate) struct T(pub Vec<T>);"), ["`T` has loops for `Drop`"]);
}

#[test]
fn functions_are_converted_too_only_if_they_are_named() {
    let source = "struct T(Vec<T>); fn size(t: &T) -> usize { t.0.iter().map(size).sum() }";
    let names = |functions: &[&str], types| {
        let functions = functions.iter().map(|name| name.to_string()).collect();
        let conversion = convert(
            source,
            &Options { functions, remedies: wish(types, false), ..Options::default() },
        );
        conversion
            .map(|it| it.recursions.into_iter().flat_map(|it| it.functions).collect::<Vec<_>>())
    };
    assert_eq!(names(&[], "T").unwrap(), ["T::drop"]);
    assert_eq!(names(&["size"], "T").unwrap(), ["size", "T::drop"]);
    assert!(matches!(names(&[], "U"), Err(Error::NoSuchType(_))));
}
