//! The default runs a `Deref`, whether or not it is used.

struct W(String);
impl std::ops::Deref for W {
    type Target = str;
    fn deref(&self) -> &str {
        println!("deref");
        &self.0
    }
}
fn walk<'a>(n: u32, w: &'a W) -> &'a str {
    n.checked_sub(1).map(|m| walk(m, w)).unwrap_or(w)
}
fn main() {
    println!("{}", walk(3, &W("a".into())));
}
