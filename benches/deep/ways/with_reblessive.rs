//! The recursions as `async` functions, whose frames `reblessive` keeps on the heap.
//!
//! Only a call that closes a circle goes through `Stk::run`. So the parser's three functions share
//! one frame for each pair of brackets.

use std::cell::RefCell;

use hanoi_benches::data::{Expr, Node, Overflow, Parser, Unexpected, mix};
use reblessive::{Stack, Stk};

use super::search::Search;

thread_local! {
    /// A `Stack` keeps its largest block, which spares the next call many new pages.
    static STACK: RefCell<Stack> = RefCell::new(Stack::new());
}

/// Out of line, so that its locals are not counted as part of the stack of every way.
#[inline(never)]
pub(super) fn free_stack() {
    STACK.set(Stack::new());
}

pub(super) fn checksum(list: Option<&Node>) -> u64 {
    async fn checksum(stack: &mut Stk, list: Option<&Node>) -> u64 {
        let Some(node) = list else { return 0 };
        mix(stack.run(|stack| checksum(stack, node.next.as_deref())).await, node.value)
    }
    STACK.with_borrow_mut(|kept| kept.enter(|stack| checksum(stack, list)).finish())
}

pub(super) fn search(graph: &[Vec<usize>], node: usize, seen: &mut [bool], order: &mut Vec<usize>) {
    async fn visit(stack: &mut Stk, search: &mut Search<'_>, node: usize) {
        search.seen[node] = true;
        search.order.push(node);
        for &next in &search.graph[node] {
            if !search.seen[next] {
                stack.run(|stack| visit(stack, search, next)).await;
            }
        }
    }
    let mut search = Search { graph, seen, order };
    STACK.with_borrow_mut(|kept| kept.enter(|stack| visit(stack, &mut search, node)).finish());
}

pub(super) fn eval(expr: &Expr) -> Result<i64, Overflow> {
    async fn eval(stack: &mut Stk, expr: &Expr) -> Result<i64, Overflow> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Add(left, right) => {
                let left = stack.run(|stack| eval(stack, left)).await?;
                let right = stack.run(|stack| eval(stack, right)).await?;
                left.checked_add(right).ok_or(Overflow)
            }
        }
    }
    STACK.with_borrow_mut(|kept| kept.enter(|stack| eval(stack, expr)).finish())
}

pub(super) fn sum(parser: &mut Parser) -> Result<u64, Unexpected> {
    async fn sum(stack: &mut Stk, parser: &mut Parser<'_>) -> Result<u64, Unexpected> {
        let mut total = 0;
        loop {
            total = product(stack, parser).await?.wrapping_add(total);
            if !parser.eat(b'+') {
                return Ok(total);
            }
        }
    }
    async fn product(stack: &mut Stk, parser: &mut Parser<'_>) -> Result<u64, Unexpected> {
        let mut total = 1;
        loop {
            total = factor(stack, parser).await?.wrapping_mul(total);
            if !parser.eat(b'*') {
                return Ok(total);
            }
        }
    }
    async fn factor(stack: &mut Stk, parser: &mut Parser<'_>) -> Result<u64, Unexpected> {
        if !parser.eat(b'(') {
            return parser.digit();
        }
        let value = stack.run(|stack| sum(stack, parser)).await?;
        parser.expect(b')')?;
        Ok(value)
    }
    STACK.with_borrow_mut(|kept| kept.enter(|stack| sum(stack, parser)).finish())
}
