//! It has few items, but many bytes.

#[derive(Clone, Copy)]
struct Row {
    cells: [u64; 16],
}
fn walk(n: u32) -> u64 {
    if n == 0 {
        return 0;
    }
    let mut rows = [Row { cells: [0; 16] }; 12_000];
    rows[3].cells[1] = n as u64;
    let r = walk(n - 1);
    r + rows[3].cells[1]
}
fn main() {
    println!("{}", walk(2));
}
