//! In the other build, the type has a `Drop`.

#[derive(Clone)]
struct Span(u32);
#[cfg(not(debug_assertions))]
impl Copy for Span {}
#[cfg(debug_assertions)]
impl Drop for Span {
    fn drop(&mut self) {
        println!("leave {}", self.0);
    }
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let span = Span(n);
    println!("enter {}", span.0);
    walk(n - 1) + 1
}
fn main() {
    println!("{:?}", walk(4));
}
