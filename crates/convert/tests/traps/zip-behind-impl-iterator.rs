//! The type does not show the `zip`.

fn pairs(n: u32) -> impl Iterator<Item = (u32, char)> {
    (0..9)
        .map(move |i| {
            println!("take {n} {i}");
            i
        })
        .zip(['a'].into_iter().chain(None))
}
fn walk(n: u32) -> u32 {
    if n == 0 {
        return 1;
    }
    pairs(n).map(|(i, _)| i + walk(n - 1)).sum()
}
fn main() {
    println!("{:?}", walk(2));
}
