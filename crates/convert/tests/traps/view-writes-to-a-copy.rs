//! What is written to a temporary would be lost if it were made again.

fn f(n: u32, start: Option<u32>) {
    if n == 0 {
        return;
    }
    let count = &mut start.unwrap();
    *count += 10;
    f(n - 1, Some(n));
    println!("{count}");
}
fn main() {
    f(3, Some(0))
}
