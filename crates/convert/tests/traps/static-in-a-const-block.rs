//! It must exist only once.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
fn big(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let a = n * 2 + 1;
    let b = a * a - n;
    small(n - 1) + a + b - a - b
}
fn small(n: u32) -> u32 {
    let id = const {
        static IDS: AtomicU32 = AtomicU32::new(0);
        &IDS
    }
    .fetch_add(1, Relaxed);
    big(n) + id
}
fn main() {
    println!("{:?}", (big(5), small(5), big(5)));
}
