//! `'\t'` is no label.

fn f(n: u32) -> String {
    if n == 0 {
        return String::new();
    }
    let c = 't: loop {
        let inner = loop {
            break '\t';
        };
        println!("inner {inner:?}");
        break 't 'x';
    };
    format!("{}{c}", f(n - 1))
}
fn main() {
    println!("{:?}", f(3));
}
