//! A trait named `Copy` promises nothing.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
trait Copy {
    fn copy(&self) -> Self;
}
impl Copy for D {
    fn copy(&self) -> D {
        D(self.0 + 1)
    }
}
fn walk<T: Copy>(n: u32, t: T) -> u32 {
    println!("walk {n}");
    if n == 0 {
        return 0;
    }
    walk(n - 1, t.copy())
}
fn main() {
    println!("{}", walk(3, D(0)));
}
