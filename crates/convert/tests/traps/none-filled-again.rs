//! A variable that matched `None` gets a value through a `&mut`.

struct G(&'static str, u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {} {}", self.0, self.1);
    }
}
impl G {
    fn id(&self) -> u32 {
        self.1
    }
}

fn walk(n: u32, mut slot: Option<G>) {
    if let Some(g) = slot {
        println!("given {}", g.id());
        return;
    }
    if n == 0 {
        return;
    }
    slot.get_or_insert_with(|| G("lock", n));
    walk(n - 1, None);
    println!("after {n}");
}
fn main() {
    walk(3, None);
}
