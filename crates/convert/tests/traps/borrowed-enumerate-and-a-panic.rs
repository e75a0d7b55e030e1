//! `any` counts an item only after its closure.

fn walk(
    its: &mut Vec<std::iter::Enumerate<std::ops::Range<u32>>>,
    last: &mut std::iter::Enumerate<std::ops::Range<u32>>,
    n: u32,
) -> bool {
    if n == 0 {
        panic!("bottom");
    }
    if n > 1 {
        return !walk(its, last, n - 1);
    }
    last.any(|_| walk(its, &mut (0..1).enumerate(), n - 1))
}
fn main() {
    let mut it = (0..3u32).enumerate();
    let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        walk(&mut Vec::new(), &mut it, 5)
    }));
    println!("{:?}", it.next());
}
