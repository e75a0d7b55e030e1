//! `fold` drops the items that it passes over in another order than `next`.

#[derive(Debug)]
struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn f(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let v = vec![D(1), D(2), D(3), D(4)];
    v.into_iter().take(2).rev().fold(0, |a, d| a + d.0 + f(n - 1))
}
fn main() {
    println!("{}", f(2));
}
