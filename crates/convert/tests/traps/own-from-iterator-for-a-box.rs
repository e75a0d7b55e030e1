//! It takes only one item.

#[derive(Debug)]
struct Stats(u32);
impl FromIterator<u32> for Box<Stats> {
    fn from_iter<I: IntoIterator<Item = u32>>(it: I) -> Self {
        Box::new(Stats(it.into_iter().take(1).sum()))
    }
}
fn walk(n: u32) -> Box<Stats> {
    if n == 0 {
        return Box::new(Stats(1));
    }
    (0..2)
        .map(|i| {
            println!("item {n} {i}");
            if i == 0 {
                walk(n - 1).0
            } else {
                1
            }
        })
        .collect()
}
fn main() {
    println!("{:?}", walk(4));
}
