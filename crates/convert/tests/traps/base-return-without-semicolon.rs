//! The same in a base case, which has no call.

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

fn walk(n: u32) -> u32 {
    if n == 0 {
        let _a = G("local", n);
        return G("temp", n).id();
    }
    walk(n - 1) + 1
}
fn main() {
    println!("= {:?}", walk(3));
}
