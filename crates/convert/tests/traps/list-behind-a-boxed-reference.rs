//! The body points the reference at another list.

fn walk(n: u32) {
    if n == 0 {
        return;
    }
    let mut list: Box<&[u32]> = Box::new(&[1, 2]);
    for x in list.iter() {
        println!("{x}");
        *list = &[7, 8];
        walk(n - 1);
    }
}
fn main() {
    walk(2);
}
