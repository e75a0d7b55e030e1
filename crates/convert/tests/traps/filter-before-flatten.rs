//! The inner iterator comes from a stage before the last.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn show(b: bool) {
    println!("show {b}");
}
fn walk(n: u32) -> Vec<D> {
    if n > 0 {
        show(
            (0..1).map(|_| walk(n - 1)).filter(|v| !v.is_empty()).flatten().any(|d| d.0 % 10 == 1),
        );
    }
    vec![D(n * 10 + 1), D(n * 10 + 2)]
}
fn main() {
    let _r = walk(2);
    println!("end");
}
