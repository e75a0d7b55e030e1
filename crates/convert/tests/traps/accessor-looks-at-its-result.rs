#[derive(Debug)]
enum Term {
    Var(usize),
    App(Box<(Term, Term)>),
}
use Term::*;
impl Term {
    fn busy(&mut self) -> &mut Term {
        match self {
            App(b) => match b.0 {
                Var(_) => &mut b.1,
                _ => &mut b.0,
            },
            _ => panic!(),
        }
    }
    fn show(&mut self) {
        println!("{self:?}");
    }
    fn go(&mut self) {
        if let App(_) = self {
            self.busy().go();
        }
        self.show();
    }
}
fn main() {
    App(Box::new((App(Box::new((Var(1), Var(2)))), Var(3)))).go();
}
