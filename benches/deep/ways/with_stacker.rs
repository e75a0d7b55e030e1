//! The recursions with `stacker`, which moves to a new segment of stack when one runs low.
//!
//! A `move` closure around the whole body gives smaller frames than one around the call. One
//! function in a circle is enough, so the parser checks once for each pair of brackets.

use hanoi_benches::data::{Expr, Node, Overflow, Parser, Unexpected, mix};

use super::search::Search;

/// Both sizes are those of stacker's own example.
const RED_ZONE: usize = 32 << 10;
const SEGMENT: usize = 1 << 20;

/// With a generic parameter in place of this macro, the compiler gives both ways larger frames.
macro_rules! recursions {
    ($maybe_grow:path) => {
        pub(crate) fn checksum(list: Option<&Node>) -> u64 {
            $maybe_grow(RED_ZONE, SEGMENT, move || match list {
                None => 0,
                Some(node) => mix(checksum(node.next.as_deref()), node.value),
            })
        }

        pub(crate) fn search(
            graph: &[Vec<usize>],
            node: usize,
            seen: &mut [bool],
            order: &mut Vec<usize>,
        ) {
            fn visit(search: &mut Search, node: usize) {
                $maybe_grow(RED_ZONE, SEGMENT, move || {
                    search.seen[node] = true;
                    search.order.push(node);
                    for &next in &search.graph[node] {
                        if !search.seen[next] {
                            visit(search, next);
                        }
                    }
                });
            }
            visit(&mut Search { graph, seen, order }, node);
        }

        pub(crate) fn eval(expr: &Expr) -> Result<i64, Overflow> {
            $maybe_grow(RED_ZONE, SEGMENT, move || match expr {
                Expr::Number(number) => Ok(*number),
                Expr::Add(left, right) => eval(left)?.checked_add(eval(right)?).ok_or(Overflow),
            })
        }

        pub(crate) fn sum(parser: &mut Parser) -> Result<u64, Unexpected> {
            $maybe_grow(RED_ZONE, SEGMENT, move || {
                let mut total = 0;
                loop {
                    total = product(parser)?.wrapping_add(total);
                    if !parser.eat(b'+') {
                        return Ok(total);
                    }
                }
            })
        }

        fn product(parser: &mut Parser) -> Result<u64, Unexpected> {
            let mut total = 1;
            loop {
                total = factor(parser)?.wrapping_mul(total);
                if !parser.eat(b'*') {
                    return Ok(total);
                }
            }
        }

        fn factor(parser: &mut Parser) -> Result<u64, Unexpected> {
            if !parser.eat(b'(') {
                return parser.digit();
            }
            let value = sum(parser)?;
            parser.expect(b')')?;
            Ok(value)
        }
    };
}

/// As stacker's documentation has it.
pub(super) mod usual {
    use super::*;

    recursions!(stacker::maybe_grow);
}

/// `stacker::grow` has locals, which take room in every frame if it is inlined. Here it cannot be.
pub(super) mod tuned {
    use super::*;

    recursions!(maybe_grow);

    #[inline(always)]
    fn maybe_grow<T>(red_zone: usize, segment: usize, body: impl FnOnce() -> T) -> T {
        let has_room = stacker::remaining_stack().is_some_and(|left| left >= red_zone);
        if has_room { body() } else { grow(segment, body) }
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(segment: usize, body: impl FnOnce() -> T) -> T {
        stacker::grow(segment, body)
    }
}
