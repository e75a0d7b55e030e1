//! The first borrow ends before the second begins.

fn caught<R: std::fmt::Debug>(f: fn() -> R) {
    match std::panic::catch_unwind(f) {
        Ok(v) => println!("ok {:?}", v),
        Err(e) => println!("panic {:?} {:?}", e.downcast_ref::<&str>(), e.downcast_ref::<String>()),
    }
}
use std::cell::RefCell;
struct Stats {
    weight: u32,
    ids: u32,
}
fn next_id(s: &RefCell<Stats>) -> u32 {
    let mut s = s.borrow_mut();
    s.ids += 1;
    s.ids
}
fn walk(depth: u32, stats: &RefCell<Stats>) -> u32 {
    if depth == 0 {
        return 1;
    }
    let mut total = stats.borrow().weight;
    let id = next_id(stats);
    for _ in 0..2 {
        total += walk(depth - 1, stats);
    }
    total + id
}
fn main() {
    caught(|| walk(4, &RefCell::new(Stats { weight: 2, ids: 0 })));
}
