//! They are two operators.

fn caught<R: std::fmt::Debug>(f: fn() -> R) {
    match std::panic::catch_unwind(f) {
        Ok(v) => println!("ok {:?}", v),
        Err(e) => println!("panic {:?} {:?}", e.downcast_ref::<&str>(), e.downcast_ref::<String>()),
    }
}
fn bits(n: u32, mask: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    assert!(bits(n - 1, mask) & &mask == 0);
    n
}
fn main() {
    caught(|| bits(6, 2));
}
