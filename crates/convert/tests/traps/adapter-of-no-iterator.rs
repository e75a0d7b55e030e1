//! `rev` only borrows this guard, which lives to the end of the loop.

struct Shelf;
struct Guard(u32);

impl Shelf {
    fn iter(&self, size: u32) -> Guard {
        Guard(size)
    }
}

impl Guard {
    fn rev(&self) -> std::ops::Range<u32> {
        0..self.0
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn f(shelf: &Shelf, n: u32) {
    for below in shelf.iter(n).rev() {
        f(shelf, below);
    }
}

fn main() {
    f(&Shelf, 4);
}
