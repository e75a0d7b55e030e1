//! The import makes `Empty` mean `Full`.

struct G(u32);
impl Drop for G {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
fn gs(n: u32) -> Vec<G> {
    vec![G(n * 10), G(n * 10 + 1), G(n * 10 + 2)]
}
enum Slot {
    Full(G),
    Empty(u32),
}
fn make(n: u32) -> Slot {
    Slot::Full(G(n))
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    use Slot::Full as Empty;
    let Empty(held) = make(n) else { return 0 };
    println!("in {}", held.0);
    walk(n - 1) + 1
}
fn main() {
    println!("{:?}", walk(4));
}
