//! The loop would copy it on the call stack.

fn walk(n: u32, seen: &mut [u8; 2_000_000]) -> u32 {
    seen[1] += 1;
    if n == 0 {
        return 0;
    }
    let mut mine = [0u8; 2_000_000];
    let r = walk(n - 1, &mut mine);
    r + mine[1] as u32
}
fn main() {
    let mut b: Box<[u8; 2_000_000]> = vec![0u8; 2_000_000].into_boxed_slice().try_into().unwrap();
    println!("{}", walk(2, &mut b));
}
