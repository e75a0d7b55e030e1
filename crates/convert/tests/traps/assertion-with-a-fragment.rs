//! The message has no brackets around it.

fn caught<R: std::fmt::Debug>(f: fn() -> R) {
    match std::panic::catch_unwind(f) {
        Ok(v) => println!("ok {:?}", v),
        Err(e) => println!("panic {:?} {:?}", e.downcast_ref::<&str>(), e.downcast_ref::<String>()),
    }
}
macro_rules! make {
    ($name:ident, $limit:expr) => {
        fn $name(n: u32) -> u32 {
            if n == 0 {
                return 0;
            }
            assert!($name(n - 1) < $limit);
            n
        }
    };
}
make!(f, 1 + 1);
fn main() {
    caught(|| f(7));
}
