//! Unread items are dropped before the duplicates.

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
        return 0;
    }
    let all = gs(n)
        .into_iter()
        .take(2)
        .map(|g| (if g.0 % 10 == 0 { walk(n - 1) * 0 } else { 0 }, g))
        .collect::<std::collections::BTreeMap<u32, G>>();
    println!("built {n}");
    all.len() as u32
}
fn main() {
    println!("{:?}", walk(4));
}
