//! The argument points the receiver at another list.

fn walk<'a>(n: u32, lists: Option<(&'a mut Vec<u32>, &'a mut Vec<u32>)>) -> u32 {
    let Some((mut out, other)) = lists else { return n };
    out.extend(
        ({
            out = other;
            0..n
        })
        .map(|k| walk(k, None)),
    );
    0
}
fn main() {
    let (mut a, mut b) = (Vec::new(), Vec::new());
    walk(2, Some((&mut a, &mut b)));
    println!("{a:?} {b:?}");
}
