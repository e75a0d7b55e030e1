//! A loop starts at the length of a list that it adds to.

fn f(n: u32) {
    if n == 0 {
        return;
    }
    let all = vec![1u32, 2, 3, 4];
    let mut done = vec![0u32];
    let seen = &done;
    for x in &all[seen.len()..] {
        done.push(*x);
        f(n - 1);
        println!("{x}");
    }
    println!("{done:?}");
}
fn main() {
    f(1)
}
