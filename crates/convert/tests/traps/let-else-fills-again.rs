//! The same in the `else` of a `let`.

struct G(&'static str, u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {} {}", self.0, self.1);
    }
}
impl G {
    fn id(&self) -> u32 {
        self.1
    }
}
fn find(n: u32) -> Option<G> {
    (n == 0).then(|| G("found", n))
}
fn fill(s: &mut Option<G>, n: u32) {
    *s = Some(G("filled", n));
}
fn walk(n: u32) -> u32 {
    let mut slot = find(n);
    let Some(g) = slot else {
        fill(&mut slot, n);
        return walk(n - 1);
    };
    g.id()
}
fn main() {
    println!("= {:?}", walk(3));
}
