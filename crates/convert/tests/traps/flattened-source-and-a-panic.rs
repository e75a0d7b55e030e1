//! `fold` drops the inner iterator first.

struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn gs(n: u32) -> Vec<G> {
    vec![G(n * 10), G(n * 10 + 1), G(n * 10 + 2)]
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        panic!("bottom");
    }
    vec![gs(n), gs(n + 10)].into_iter().flatten().map(|g| walk(n - 1) + g.0).sum()
}
fn main() {
    println!("{:?}", std::panic::catch_unwind(|| walk(4)).ok());
}
