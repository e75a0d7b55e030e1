//! The accumulator is dropped before the unread items.

struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn gs(n: u32) -> Vec<G> {
    vec![G(n * 10), G(n * 10 + 1), G(n * 10 + 2)]
}
fn walk(n: u32) -> Vec<G> {
    if n == 0 {
        return Vec::new();
    }
    gs(n)
        .into_iter()
        .map(|g| {
            assert!(g.0 != 11, "bad");
            g
        })
        .fold(Vec::new(), |mut all, g| {
            all.extend(walk(n - 1));
            all.push(g);
            all
        })
}
fn main() {
    println!("{:?}", std::panic::catch_unwind(|| walk(4).len()).ok());
}
