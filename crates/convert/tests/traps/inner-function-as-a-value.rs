//! A copy of it would be another type.

fn f(n: u32) -> u32 {
    fn handler() {}
    note(&handler);
    if n == 0 {
        0
    } else {
        f(n - 1) + 1
    }
}
fn main() {
    f(50);
}
fn note<T: 'static>(_: &T) {
    static SEEN: std::sync::Mutex<Vec<std::any::TypeId>> = std::sync::Mutex::new(Vec::new());
    let (mut seen, id) = (SEEN.lock().unwrap(), std::any::TypeId::of::<T>());
    if !seen.contains(&id) {
        seen.push(id);
        println!("new type");
    }
}
