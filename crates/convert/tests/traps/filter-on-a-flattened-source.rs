//! `filter` keeps a spent inner iterator for longer than `next` does.

struct Cur {
    id: u32,
    left: u32,
}
impl Cur {
    fn open(id: u32) -> Cur {
        println!("open {id}");
        Cur { id, left: 1 }
    }
}
impl Iterator for Cur {
    type Item = u32;
    fn next(&mut self) -> Option<u32> {
        if self.left == 0 {
            None
        } else {
            self.left -= 1;
            Some(self.id)
        }
    }
}
impl Drop for Cur {
    fn drop(&mut self) {
        println!("close {}", self.id);
    }
}

fn walk(n: u32) -> u32 {
    if n == 0 {
        return 1;
    }
    let mut t = 0;
    for x in (0..2).flat_map(|i| Cur::open(n * 10 + i)).filter(|x| x % 2 == 1 && walk(n - 1) > 0) {
        t += x;
    }
    t
}
fn main() {
    println!("{:?}", walk(4));
}
