//! It is dropped before the iterator that gave it.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn walk(n: u32) -> bool {
    if n == 0 {
        return true;
    }
    let _ = vec![D(n * 10), D(n * 10 + 1)].into_iter().find(|_| walk(n - 1));
    true
}
fn main() {
    println!("{:?}", walk(2));
}
