//! This `ref` keeps no temporary alive.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn make(n: u32) -> (&'static u32, D) {
    (&5, D(n))
}
fn walk(n: u32) -> u32 {
    let (&ref x, _) = make(n);
    println!("walk {n} {x}");
    if n == 0 {
        return 0;
    }
    walk(n - 1) + 1
}
fn main() {
    println!("{:?}", walk(2));
}
