//! The arm's temporary is dropped first.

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

fn walk(n: u32) -> u32 {
    let v = match d("head", n).id {
        0 => 0,
        _ => {
            let r = walk(n - 1);
            r + d("tail", n).id
        }
    };
    println!("after {n}");
    v
}
fn main() {
    println!("{:?}", walk(5));
}
