//! `map` takes it over.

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
    let mut rest = gs(n).into_iter().take(2);
    rest.next();
    let total = rest.map(|g| walk(n - 1) + g.0).sum::<u32>();
    println!("after {n}");
    total
}
fn main() {
    println!("{:?}", walk(4));
}
