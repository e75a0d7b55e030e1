use hanoi_iterative::iterative;

#[iterative]
struct List(Option<Box<List>>);

#[iterative(stack = 64)]
fn down(n: u32) -> u32 {
    if n == 0 { 0 } else { down(n - 1) }
}

fn main() {
    let _ = (List(None).0, down(1));
}
