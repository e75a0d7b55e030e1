//! `next` would take one more item from it than `sum` does.

fn walk(n: u32, ids: Option<&mut std::ops::Range<u32>>) -> u32 {
    let Some(ids) = ids else { return n };
    ids.zip(0..n).map(|(id, k)| id + walk(k, None)).sum()
}
fn main() {
    let mut ids = 10..20;
    println!("{}", walk(2, Some(&mut ids)));
    println!("{ids:?}");
}
