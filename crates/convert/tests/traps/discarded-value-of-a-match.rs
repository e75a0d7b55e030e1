//! The value is dropped after the variables of its arm.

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

fn walk(n: u32) -> G {
    if n > 0 {
        match Some(G("bound", n)) {
            Some(_g) => walk(n - 1),
            None => G("none", n),
        };
    }
    G("result", n)
}
fn main() {
    walk(3);
}
