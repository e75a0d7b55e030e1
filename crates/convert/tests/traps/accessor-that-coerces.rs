struct P(Vec<u32>);
impl std::ops::Deref for P {
    type Target = Vec<u32>;
    fn deref(&self) -> &Vec<u32> {
        &self.0
    }
}
impl std::ops::DerefMut for P {
    fn deref_mut(&mut self) -> &mut Vec<u32> {
        println!("dirty");
        &mut self.0
    }
}
struct S {
    p: P,
}
impl S {
    fn items(&mut self) -> &mut Vec<u32> {
        &mut self.p
    }
}
fn f(n: u32) {
    if n == 0 {
        return;
    }
    let mut s = S { p: P(vec![]) };
    let m = s.items();
    m.push(n);
    f(n - 1);
    m.push(0);
    println!("{m:?}");
}
fn main() {
    f(2)
}
