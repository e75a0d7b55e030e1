//! The `Vec` on the `let` is the author's.

#[derive(Debug, Default)]
struct Vec<T> {
    x: T,
    y: T,
}
fn f(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let origin: Vec<u32> = if f(n - 1) > 1 {
        Default::default()
    } else {
        f(0);
        Default::default()
    };
    println!("{origin:?}");
    n
}
fn main() {
    f(3);
}
