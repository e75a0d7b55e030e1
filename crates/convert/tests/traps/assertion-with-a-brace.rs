//! Before edition 2021, a lone message is no format string.

fn caught<R: std::fmt::Debug>(f: fn() -> R) {
    match std::panic::catch_unwind(f) {
        Ok(v) => println!("ok {:?}", v),
        Err(e) => println!("panic {:?} {:?}", e.downcast_ref::<&str>(), e.downcast_ref::<String>()),
    }
}
fn last(s: &[u8], i: usize) -> u8 {
    if i + 1 == s.len() {
        return s[i];
    }
    assert!(last(s, i + 1) != b'}');
    s[i]
}
fn main() {
    caught(|| last(b"abc}de", 0));
}
