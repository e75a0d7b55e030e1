struct N {
    b: Option<Big>,
    k: Vec<N>,
}
struct Big(std::cell::Cell<[u8; 3_000_000]>);
struct W {
    b: std::marker::PhantomData<u8>,
}
fn z(n: &mut N) {
    println!("{}", n.k.len());
}
fn f(n: &mut N) {
    for c in &mut n.k {
        f(c);
    }
    z(n);
}
fn mk() -> Box<N> {
    let mut k = Vec::new();
    k.push(N { b: None, k: vec![] });
    Box::new(N { b: None, k })
}
fn main() {
    let mut n = std::thread::Builder::new().stack_size(64 << 20).spawn(mk).unwrap().join().unwrap();
    f(&mut n);
}
