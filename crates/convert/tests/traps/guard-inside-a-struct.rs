//! A struct holds the borrow of a cell.

use std::cell::{RefCell, RefMut};
struct Visit<'a> {
    mark: RefMut<'a, u32>,
}
fn walk(n: usize, cells: &[RefCell<u32>]) -> u32 {
    let _visit = Visit { mark: cells[n % 3].borrow_mut() };
    if n == 0 {
        return 0;
    }
    walk(n - 1, cells) + 1
}
fn main() {
    println!("{}", walk(4, &vec![RefCell::new(0); 3]));
}
