//! The items that are passed over are dropped in one batch.

#[derive(Debug)]
struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn gs(n: u32) -> Vec<G> {
    (0..5).map(|i| G(n * 10 + i)).collect()
}

fn walk(n: u32) -> u32 {
    if n == 0 {
        return 1;
    }
    let v: Vec<G> = gs(n);
    let r = v.into_iter().rev().skip(3).any(|g| walk(n - 1) + g.0 > 0);
    r as u32
}
fn main() {
    println!("{:?}", walk(4));
}
