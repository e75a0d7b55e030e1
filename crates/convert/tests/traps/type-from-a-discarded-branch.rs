//! Only a value that is thrown away makes `x` a `u8`.

fn small() -> u8 {
    1
}
fn walk(n: u32) {
    let x = 200;
    if n > 0 {
        walk(n - 1);
        x
    } else {
        small()
    };
    println!("{}", !x);
}
fn main() {
    println!("= {:?}", walk(3));
}
