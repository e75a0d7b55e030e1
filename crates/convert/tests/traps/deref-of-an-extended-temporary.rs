//! It runs before the other temporaries of its `let` are dropped.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
struct G(D);
impl std::ops::Deref for G {
    type Target = u32;
    fn deref(&self) -> &u32 {
        println!("deref");
        &self.0 .0
    }
}
fn make(d: &D) -> G {
    G(D(d.0 + 100))
}
fn walk(n: u32) -> u32 {
    let x: &u32 = &make(&D(n));
    println!("x {x}");
    if n == 0 {
        return 0;
    }
    walk(n - 1) + 1
}
fn main() {
    println!("{:?}", walk(2));
}
