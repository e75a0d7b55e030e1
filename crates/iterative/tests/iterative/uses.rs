//! The attribute as people use it, deeper than any call stack. Clippy sees these loops too.

#![warn(clippy::pedantic)]

use std::cell::RefCell;
use std::fmt;
use std::sync::LazyLock;

use hanoi_iterative::iterative;

const DEEP: u32 = 500_000;

pub(crate) enum Expr {
    Number(i64),
    Add(Box<Expr>, Box<Expr>),
}

#[derive(Debug, PartialEq)]
struct Overflow;

#[iterative]
fn eval(expr: &Expr) -> Result<i64, Overflow> {
    match expr {
        Expr::Number(number) => Ok(*number),
        Expr::Add(left, right) => eval(left)?.checked_add(eval(right)?).ok_or(Overflow),
    }
}

impl Expr {
    /// It is never dropped, which would recurse.
    fn sum_of(count: u32, number: i64) -> &'static Self {
        let add = |sum, _| Self::Add(Box::new(sum), Box::new(Self::Number(number)));
        Box::leak(Box::new((0..count).fold(Self::Number(0), add)))
    }

    #[iterative]
    fn height(&self) -> u32 {
        match self {
            Self::Number(_) => 0,
            Self::Add(left, right) => 1 + Self::height(left).max(Self::height(right)),
        }
    }
}

#[iterative]
impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => i64::fmt(number, f),
            Self::Add(left, right) => {
                <Self as fmt::Display>::fmt(left, f)?;
                f.write_str("+")?;
                <Self as fmt::Display>::fmt(right, f)
            }
        }
    }
}

#[test]
fn a_function_a_method_and_a_traits_impl() {
    let sum = Expr::sum_of(DEEP, 2);
    assert_eq!(eval(sum), Ok(1_000_000));
    assert_eq!(eval(Expr::sum_of(DEEP, i64::MAX)), Err(Overflow));
    assert_eq!(sum.height(), DEEP);
    assert_eq!(sum.to_string(), format!("0{}", "+2".repeat(DEEP as usize)));
}

struct Parser<'a> {
    rest: &'a [u8],
}

/// The loop of a group has a type of this name, which must not clash.
#[derive(Debug, PartialEq)]
struct Call;

#[iterative]
impl Parser<'_> {
    fn list(&mut self) -> Option<u32> {
        let mut deepest = 0;
        while self.eat(b'(') {
            let depth = self.rest_of_item()?;
            deepest = deepest.max(depth);
        }
        Some(deepest)
    }

    fn rest_of_item(&mut self) -> Option<u32> {
        let inner = self.list()?;
        self.eat(b')').then_some(inner + 1)
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }
}

#[test]
fn a_group_in_an_impl() {
    let text = "(".repeat(DEEP as usize) + &")".repeat(DEEP as usize) + "()";
    assert_eq!(Parser { rest: text.as_bytes() }.list(), Some(DEEP));
    assert_eq!(Parser { rest: b"(()" }.list().ok_or(Call), Err(Call));
}

#[iterative]
mod list {
    pub(super) struct Node<T> {
        pub(super) value: T,
        pub(super) next: Link<T>,
    }

    pub(super) type Link<T> = Option<Box<Node<T>>>;

    impl<T> Node<T> {
        // A second attribute does no harm, and an inner one is kept.
        #[hanoi_iterative::iterative]
        pub(super) fn len(&self) -> u32 {
            #![allow(non_snake_case)]
            match &self.next {
                Some(nextNode) => 1 + nextNode.len(),
                None => 1,
            }
        }
    }

    impl Node<u32> {
        pub(super) fn highest(&self) -> u32 {
            self.next.as_ref().map_or(0, |next| next.highest()).max(self.value)
        }
    }

    pub(super) fn reverse<T>(list: Link<T>, done: Link<T>) -> Link<T> {
        let Some(mut node) = list else { return done };
        let rest = std::mem::replace(&mut node.next, done);
        reverse(rest, Some(node))
    }
}

#[test]
fn a_module_with_its_types() {
    let falling = (0..DEEP).fold(None, |next, value| Some(Box::new(list::Node { value, next })));
    let rising = Box::leak(list::reverse(falling, None).unwrap());
    assert_eq!((rising.value, rising.len(), rising.highest()), (0, DEEP, DEEP - 1));
}

/// Named like a standard type that has no `Drop`.
struct Path<'a>(u32, &'a RefCell<Vec<u32>>);

impl Drop for Path<'_> {
    fn drop(&mut self) {
        self.1.borrow_mut().push(self.0);
    }
}

#[iterative]
fn descend(path: Path<'_>) {
    if path.0 > 0 {
        descend(Path(path.0 - 1, path.1));
    }
}

#[test]
fn an_unseen_type_is_dropped_in_order() {
    let dropped = RefCell::default();
    descend(Path(3, &dropped));
    assert_eq!(dropped.into_inner(), [0, 1, 2, 3]);
}

static PRICES: LazyLock<Vec<u64>> = LazyLock::new(|| vec![5, 7, 11]);

#[iterative]
fn total_from(index: usize) -> u64 {
    match PRICES.get(index) {
        Some(&price) => price + total_from(index + 1),
        None => 0,
    }
}

#[test]
fn an_unseen_static_stays_where_it_is() {
    assert_eq!(total_from(1), 18);
}

pub(crate) const ZERO: u64 = 0;

macro_rules! series {
    ($name:ident($n:ident: $ty:ty) = $term:expr) => {
        #[iterative]
        fn $name($n: $ty) -> u64 {
            if $n == 0 { $crate::uses::ZERO } else { 2 * $term + $name($n - 1) }
        }
    };
}

series!(doubled(returned: u32) = u64::from(returned) + 1);

#[test]
fn a_function_that_a_macro_writes() {
    assert_eq!(doubled(3), 2 * (4 + 3 + 2));
    assert_eq!(doubled(DEEP), 250_001_500_000);
}

#[test]
#[should_panic(expected = "assertion failed: n != count(n - 1) + 1")]
fn a_failed_assertion_has_the_authors_words() {
    #[iterative]
    fn count(n: u32) -> u32 {
        if n > 0 {
            assert!(n != count(n - 1) + 1);
        }
        n
    }
    count(1);
}
