//! A reference to a temporary copy, and not into the variable.

fn f(n: u32) {
    if n == 0 {
        return;
    }
    let mut best = Some(n);
    let old = &best.unwrap();
    best = Some(99);
    f(n - 1);
    println!("{old} {best:?}");
}
fn main() {
    f(3)
}
