//! `any` keeps a spent inner iterator for longer than `next` does.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn batch(i: u32) -> std::iter::Take<std::vec::IntoIter<D>> {
    println!("batch {i}");
    vec![D(i), D(i + 1)].into_iter().take(1)
}
fn walk(n: u32) -> bool {
    if n == 0 {
        return false;
    }
    (0..2).flat_map(move |i| batch(n * 100 + i * 10)).any(|_d| walk(n - 1))
}
fn main() {
    println!("{:?}", walk(2));
}
