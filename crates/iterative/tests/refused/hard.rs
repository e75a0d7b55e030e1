#![allow(dead_code)]

use hanoi_iterative::iterative;

fn twice(work: impl Fn() -> u32) -> u32 {
    work() + work()
}

#[iterative]
mod each_is_reported {
    fn in_closure(n: u32) -> u32 {
        if n == 0 { 1 } else { super::twice(|| in_closure(n - 1)) }
    }

    fn fine(n: u32) -> u32 {
        if n == 0 { 1 } else { 1 + fine(n - 1) }
    }

    #[track_caller]
    fn tracked(n: u32) -> u32 {
        if n == 0 { std::panic::Location::caller().line() } else { tracked(n - 1) }
    }
}

macro_rules! series {
    ($n:ident) => {
        #[iterative]
        fn series($n: u32) -> u32 {
            let n = 2;
            if $n == 0 { 0 } else { n + series($n - 1) }
        }
    };
}

series!(n);

fn main() {}
