//! The compiler puts a space after the `;`.

fn f(n: usize) -> usize {
    if n == 0 {
        return 0;
    }
    assert!(f(n - 1) < size_of::<[u8; 2]>());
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
