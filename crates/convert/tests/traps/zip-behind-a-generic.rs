//! The parameter's type does not show the `zip`.

fn walk<I: Iterator<Item = (u32, u32)> + Clone>(it: &I, n: u32) -> u32 {
    if n == 0 {
        return 1;
    }
    it.clone().map(|(a, b)| a + b + walk(it, n - 1)).sum()
}
fn main() {
    let it = (0..1u32)
        .chain(5..7)
        .map(|x| {
            println!("take {x}");
            x
        })
        .zip(0..1u32);
    println!("{}", walk(&it, 4));
}
