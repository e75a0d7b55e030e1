#[derive(Debug)]
struct N {
    v: u32,
    k: Vec<N>,
}
fn t() -> N {
    N { v: 1, k: vec![N { v: 2, k: vec![N { v: 4, k: vec![] }] }, N { v: 3, k: vec![] }] }
}
fn show(n: &mut N) {
    n.v += 10;
    println!("{n:?}");
}
impl Drop for N {
    fn drop(&mut self) {
        println!("drop {}", self.v);
    }
}
fn f(n: &mut N) {
    if n.v < 9 {
        f(&mut n.k[0]);
    }
    show(n);
}
fn main() {
    let mut n = t();
    let r = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        f(&mut n);
    }));
    println!("{} {n:?}", r.is_ok());
}
