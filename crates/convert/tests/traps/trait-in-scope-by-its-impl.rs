//! Nothing imports the trait whose `len` is called.

mod api {
    pub trait Size {
        fn len(&self) -> usize;
    }
}
struct Name(String);
impl std::ops::Deref for Name {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}
impl api::Size for Name {
    fn len(&self) -> usize {
        self.0.len() + 100
    }
}
struct Dir {
    name: Name,
    entries: Vec<Entry>,
}
enum Entry {
    File,
    Dir(Dir),
}
impl api::Size for Dir {
    fn len(&self) -> usize {
        let mut total = self.name.len();
        for e in &self.entries {
            total += <Entry as api::Size>::len(e);
        }
        total
    }
}
impl api::Size for Entry {
    fn len(&self) -> usize {
        match self {
            Entry::File => 1,
            Entry::Dir(d) => <Dir as api::Size>::len(d),
        }
    }
}
fn main() {
    let mut e = Entry::File;
    for _ in 0..5 {
        e = Entry::Dir(Dir { name: Name("ab".into()), entries: vec![e] });
    }
    println!("{:?}", api::Size::len(&e));
}
