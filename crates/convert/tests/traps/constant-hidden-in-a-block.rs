//! The first `LIMIT` is the outer one.

struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn gs(n: u32) -> Vec<G> {
    vec![G(n * 10), G(n * 10 + 1), G(n * 10 + 2)]
}
const LIMIT: G = G(5);
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let held = LIMIT;
    println!("in {}", held.0);
    {
        const LIMIT: u32 = 99;
        if n > LIMIT {
            return 0;
        }
    }
    walk(n - 1) + 1
}
fn main() {
    println!("{:?}", walk(4));
}
