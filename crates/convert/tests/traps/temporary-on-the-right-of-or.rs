//! It is dropped before the variables of the block.

struct D {
    tag: &'static str,
    id: u32,
}
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {} {}", self.tag, self.id);
    }
}
fn d(tag: &'static str, id: u32) -> D {
    D { tag, id }
}

fn walk(n: u32) -> bool {
    let v = {
        let _a = d("outer", n);
        n == 0 || walk(n - 1) == (d("tail", n).id > 0)
    };
    println!("after {n}");
    v
}
fn main() {
    println!("{:?}", walk(5));
}
