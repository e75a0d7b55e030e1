//! Two patterns of one struct, with the names of two variants of an enum.

#[allow(dead_code)]
enum Kind {
    Pos,
    Point,
}
#[derive(Clone, Copy)]
struct Pos(u32, u32);
type Point = Pos;

fn f(p: Pos) -> u32 {
    match p {
        Point { 0: 0, .. } => 1,
        Pos(a, b) => b + f(Pos(a - 1, b)),
    }
}
fn main() {
    println!("{}", f(Pos(3, 2)));
}
