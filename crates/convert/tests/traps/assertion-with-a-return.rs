//! A failure prints the `return`.

fn f(xs: &[i32]) -> i32 {
    assert!(match xs.first() {
        None => return 0,
        Some(x) => *x > 0,
    });
    f(&xs[1..]) + 1
}
fn main() {
    caught(|| {
        f(&[1, 2, 3, -1]);
    });
}
fn caught(run: fn()) {
    if let Err(e) = std::panic::catch_unwind(run) {
        println!("panic: {:?} {:?}", e.downcast_ref::<&str>(), e.downcast_ref::<String>());
    }
}
