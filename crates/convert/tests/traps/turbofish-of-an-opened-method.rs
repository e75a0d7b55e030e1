//! It coerces what the closure gives.

struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn gs(n: u32) -> Vec<G> {
    vec![G(n * 10), G(n * 10 + 1), G(n * 10 + 2)]
}
trait Shape {
    fn name(&self) -> String {
        "shape".into()
    }
}
struct Square(u32);
impl Shape for Square {}
impl Square {
    fn name(&self) -> String {
        format!("square {}", self.0)
    }
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    let shape = Some(n).map::<Box<dyn Shape>, _>(|k| Box::new(Square(walk(k - 1))));
    println!("{}", shape.unwrap().name());
    n
}
fn main() {
    println!("{:?}", walk(4));
}
