//! A struct has the name of a primitive.

#[allow(non_camel_case_types)]
struct char(u32);
impl Drop for char {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn walk(n: u32, c: char) -> u32 {
    println!("walk {n}");
    if n == 0 {
        return 0;
    }
    walk(n - 1, char(c.0 + 1))
}
fn main() {
    println!("{}", walk(3, char(0)));
}
