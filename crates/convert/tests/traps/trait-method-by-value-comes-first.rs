//! The last call is to `Ord::max`.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Level(u32);
impl Level {
    fn max(&self, other: Level) -> Level {
        if self.0 == 0 {
            return other;
        }
        let below = Level::max(&Level(self.0 - 1), other);
        println!("at {}", self.0);
        Level(self.0 - 1).max(below)
    }
}
fn main() {
    println!("{:?}", Level::max(&Level(5), Level(1)));
}
