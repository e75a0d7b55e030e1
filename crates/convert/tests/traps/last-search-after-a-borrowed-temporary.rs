//! The iterator outlives what a `let` keeps alive.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn walk(n: u32) -> bool {
    if n == 0 {
        return true;
    }
    let _g = &D(n * 100);
    vec![D(n * 10), D(n * 10 + 1)].into_iter().any(|_d| walk(n - 1))
}
fn main() {
    println!("{:?}", walk(2));
}
