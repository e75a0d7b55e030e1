//! A `return` drops them in another order than two loops would.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn walk(n: u32) -> Vec<D> {
    if n > 0 {
        for d in (0..1).flat_map(|_| walk(n - 1)).flat_map(|d| vec![D(d.0 + 100), D(d.0 + 200)]) {
            if d.0 > 0 {
                return vec![D(n * 10), D(n * 10 + 1)];
            }
        }
    }
    vec![D(1), D(2)]
}
fn main() {
    let _r = walk(2);
    println!("end");
}
