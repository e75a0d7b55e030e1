//! A closure that never runs still owns what its macro would move.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
macro_rules! release {
    ($g:expr) => {
        drop($g)
    };
}
fn walk(n: u32) -> u32 {
    let g = D(n);
    let s = n.checked_sub(1).map(|m| {
        let r = walk(m);
        release!(g);
        r
    });
    println!("after {n}");
    s.unwrap_or(0) + 1
}
fn main() {
    println!("{:?}", walk(2));
}
