//! This `lock` gives a guard, and the one in sight does not.

use std::sync::Mutex;
struct Door(bool);
impl Door {
    fn lock(&mut self) {
        self.0 = true;
    }
}
fn walk(rooms: &[Mutex<u32>], n: usize) -> u32 {
    if n == rooms.len() {
        return rooms.iter().filter(|m| m.try_lock().is_err()).count() as u32;
    }
    let _held = rooms.get(n).unwrap().lock();
    walk(rooms, n + 1) + 100
}
fn main() {
    Door(false).lock();
    let rooms: Vec<_> = (0..5).map(Mutex::new).collect();
    println!("{}", walk(&rooms, 0));
}
