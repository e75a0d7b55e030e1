//! The stack of the [parts that are taken out](crate::repair) of a `&mut`, and its type.

use crate::model::body::{Loan, Parts};
use crate::print::tree::{Expr, Stmt};

const DECLARATION: &str = "struct Parts<'a, T> {
    whole: &'a mut T,
    taken: Vec<(T, Box<dyn Fn(&mut T) -> &mut T + 'a>)>,
}";

const METHODS: &str = "impl<'a, T> Parts<'a, T> {
    fn top(&mut self) -> &mut T {
        match self.taken.last_mut() {
            Some((part, _)) => part,
            None => self.whole,
        }
    }
    fn take(&mut self, stand_in: T, place: impl Fn(&mut T) -> &mut T + 'a) {
        let part = std::mem::replace(place(self.top()), stand_in);
        self.taken.push((part, Box::new(place)));
    }
    fn put_back(&mut self) {
        if let Some((part, place)) = self.taken.pop() {
            RESTORE;
        }
    }
}";

const DROP: &str = "impl<T> Drop for Parts<'_, T> {
    fn drop(&mut self) {
        while !self.taken.is_empty() {
            self.put_back();
        }
    }
}";

/// `whole` is the name of the parameter.
pub(super) fn parts_declarations(loan: &Loan, parts: &Parts, whole: &str) -> Vec<Stmt> {
    let restore = match parts.stand_in.is_dropped {
        true => "*place(self.top()) = part",
        false => "std::mem::forget(std::mem::replace(place(self.top()), part))",
    };
    let written = |code: &str| code.replace("Parts", &parts.type_name).replace("RESTORE", restore);
    let item = |code: &str| Stmt::Whole(Expr::written(&written(code), []));
    let value =
        Expr::written(&written("Parts { whole: $, taken: Vec::new() }"), [Expr::plain(whole)]);
    vec![
        Stmt::comment(
            "/// The part that each open call took out of its caller's, and how to find its place.",
        ),
        Stmt::Whole(Expr::plain("#[allow(clippy::type_complexity)]")),
        item(DECLARATION),
        item(METHODS),
        Stmt::comment("/// Leaves the whole complete, even after a panic."),
        item(DROP),
        Stmt::declare(Expr::plain(format!("mut {}", loan.stack)), value),
    ]
}
