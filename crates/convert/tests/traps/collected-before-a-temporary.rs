//! On an error, the items are dropped before the temporary of the source.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
impl D {
    fn range(&self) -> std::ops::Range<u32> {
        0..2
    }
}
fn walk(n: u32, i: u32) -> Result<D, u32> {
    if n == 0 {
        return if i == 0 { Ok(D(0)) } else { Err(i) };
    }
    let all: Result<Vec<D>, u32> = D(n * 100).range().map(|i| walk(n - 1, i)).collect();
    all.map(|v| D(v.len() as u32))
}
fn main() {
    println!("{}", walk(2, 0).is_ok());
}
