//! `ok` takes a `Result` by value, but this one borrows an `Option`.

struct D(u32);
impl Drop for D {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}
trait Fine {
    fn ok(&self) -> bool {
        true
    }
}
impl<T> Fine for Option<T> {}
mod m {
    use super::{Fine, D};
    struct Job {
        d: Option<u32>,
        name: Option<String>,
    }
    pub fn walk(n: u32) -> u32 {
        let job = Job { d: Some(n), name: Some(format!("j{n}")) };
        if n == 0 || !job.name.ok() {
            return 0;
        }
        let r = walk(n - 1);
        println!("{:?} {:?}", job.name, job.d);
        r + 1
    }
}
fn main() {
    println!("{}", m::walk(3));
}
