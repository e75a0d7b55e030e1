//! What looks like the name of an argument is a constant with a `Drop`.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
impl D {
    fn plus(&self, n: u32) -> u32 {
        self.0 + n
    }
}
const LOCK: D = D(7);
macro_rules! with {
    ($k:ident = $v:expr) => {
        $k.plus($v)
    };
}
fn walk(n: u32) -> u32 {
    println!("walk {n}");
    if n == 0 {
        return 0;
    }
    with!(LOCK = n) + walk(n - 1)
}
fn main() {
    println!("{:?}", walk(2));
}
