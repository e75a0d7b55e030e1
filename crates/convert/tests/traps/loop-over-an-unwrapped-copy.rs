//! The loop walks a copy of the array, whose variable changes.

fn f(n: u32) {
    if n == 0 {
        return;
    }
    let mut moves = Some([1u32, 2]);
    for m in moves.unwrap().iter() {
        moves = Some([7, 8]);
        f(n - 1);
        println!("{n} {m}");
    }
    println!("{moves:?}");
}
fn main() {
    f(2)
}
