//! An index is the length of a text that grows before the call.

fn f(n: u32) {
    if n == 0 {
        return;
    }
    let line = format!("abcdef{n}");
    let mut prefix = String::from("ab");
    let p = prefix.as_str();
    let rest = &line[p.len()..];
    prefix.push('c');
    f(n - 1);
    println!("{prefix} {rest}");
}
fn main() {
    f(3)
}
