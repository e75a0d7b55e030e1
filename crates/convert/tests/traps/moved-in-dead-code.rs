//! A value is used after its move, in code that Rust does not check.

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

fn walk(n: u32, g: G) -> u32 {
    if n == 0 {
        return 0;
    }
    if n > 50 {
        unimplemented!();
        walk(n - 2, g);
        println!("{}", g.id());
    }
    let r = walk(n - 1, G("arg", n));
    println!("after {n}");
    r
}
fn main() {
    walk(3, G("top", 9));
}
