//! The compiler puts a space after the `mut`.

fn ok(x: &mut u32, k: u32) -> bool {
    *x += k;
    *x < 2
}
fn f(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let k = f(n - 1);
    let mut b = Box::new((k, 0));
    let k = k + 0;
    assert!(f(0) == 0 && ok(&mut (*b).0, k));
    n
}
fn main() {
    caught(|| {
        f(9);
    });
}
fn caught(run: fn()) {
    if let Err(e) = std::panic::catch_unwind(run) {
        println!("panic: {:?} {:?}", e.downcast_ref::<&str>(), e.downcast_ref::<String>());
    }
}
