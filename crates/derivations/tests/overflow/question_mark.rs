//! `?` in a recursion in which some callers catch the error.

use crate::data::Expr;
use crate::stacks::{DEPTH, on_a_small_stack};

#[derive(Debug, PartialEq)]
struct Odd(u64);

fn halve(number: u64) -> Result<u64, Odd> {
    if number.is_multiple_of(2) { Ok(number / 2) } else { Err(Odd(number)) }
}

fn eval(expr: &Expr) -> Result<u64, Odd> {
    match expr {
        Expr::Number(number) => Ok(*number),
        Expr::Half(inner) => halve(eval(inner)?),
        Expr::Or(first, second) => eval(first).or_else(|_| eval(second)),
    }
}

fn eval_by_loop(mut expr: &Expr) -> Result<u64, Odd> {
    enum Waiting<'a> {
        ForInner,
        ForFirst { second: &'a Expr },
    }
    let mut waiting = Vec::new();
    'call: loop {
        let mut returned = match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Half(inner) => {
                waiting.push(Waiting::ForInner);
                expr = inner;
                continue 'call;
            }
            Expr::Or(first, second) => {
                waiting.push(Waiting::ForFirst { second });
                expr = first;
                continue 'call;
            }
        };
        while let Some(caller) = waiting.pop() {
            returned = match caller {
                Waiting::ForInner => returned.and_then(halve),
                Waiting::ForFirst { .. } if returned.is_ok() => returned,
                Waiting::ForFirst { second } => {
                    expr = second;
                    continue 'call;
                }
            };
        }
        return returned;
    }
}

/// Reads the digits of `code` in base 3 as an expression, whose leaves are what is left of it.
fn decode(code: &mut u64) -> Expr {
    let digit = *code % 3;
    *code /= 3;
    match digit {
        0 => Expr::Number(*code),
        1 => Expr::Half(Box::new(decode(code))),
        _ => Expr::Or(Box::new(decode(code)), Box::new(decode(code))),
    }
}

#[test]
fn agrees_with_the_recursion() {
    for mut code in 0..20_000 {
        let expr = decode(&mut code);
        assert_eq!(eval_by_loop(&expr), eval(&expr));
    }
}

#[test]
fn an_error_from_a_million_calls_down_is_caught_at_the_top() {
    on_a_small_stack(|| {
        let failing = (0..DEPTH).fold(Expr::Number(6), |inner, _| Expr::Half(Box::new(inner)));
        assert_eq!(eval_by_loop(&failing), Err(Odd(3)));
        let caught = Expr::Or(Box::new(failing), Box::new(Expr::Number(7)));
        assert_eq!(eval_by_loop(&caught), Ok(7));
    });
}
