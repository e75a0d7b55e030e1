//! The arguments of parameters that are [lent](crate::repair).
//!
//! ```text
//! extend(&format!("{text}("))       let next_text = format!("{text}(");     moved to the stack
//! encode(&mut body)                 body                                    moved there and back
//! install(&needs[index])            let next_name = needs[index].clone();   copied
//! ```

use std::rc::Rc;

use super::flattener::{Flattener, Outcome};
use super::ir::{Action, Lent, Stmt};
use crate::model::body::{Loan, Var};
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::is_same;
use crate::repair::{is_guard, is_handle};
use crate::source::Range;
use crate::stdlib::is_standard_name;

impl Flattener<'_> {
    /// Whether `argument` is surely a reference into a variable or temporary of the caller.
    pub(super) fn borrows_own(&self, argument: &Node) -> bool {
        let argument = argument.bare();
        let is_borrow = argument.kind == Kind::Borrow;
        let lender =
            self.projections().lender(argument, true).filter(|_| argument.ty.is_reference());
        (is_borrow && is_owned(&argument.children[0]))
            || lender.is_some_and(|var| self.views.is_own(var, &self.vars))
    }

    pub(super) fn why_not_lent(&self, argument: &Node) -> RefusalReason {
        let lenders = self.projections().base(argument).into_iter();
        let mut lenders = lenders.flat_map(|var| self.views.chain(var));
        match lenders.find(|&var| is_guard(&self.vars[var].ty)).filter(|_| !self.may_release) {
            Some(var) => {
                RefusalReason::held_guard(&self.vars[var].name, self.vars[var].is_temporary)
            }
            None => RefusalReason::BorrowsLocal,
        }
    }

    /// What goes on the stack of `loan` for `argument`, unless its top will do.
    pub(super) fn lent_value(
        &self,
        loan: &Loan,
        wanted: &Ty,
        argument: Node,
    ) -> Outcome<Option<Node>> {
        let own = self.loans.iter().find(|own| own.stack == loan.stack);
        if own.is_some_and(|own| is_same(&argument, own.view, wanted)) {
            return Ok(None);
        }
        let argument = argument.into_bare();
        if loan.parts.is_some() {
            return Ok(Some(argument));
        }
        let value = self.owner(&argument).or_else(|| self.copy(&argument, wanted));
        // Only a variable comes back from the stack, to be dropped when it was.
        let value = value.filter(|value| !loan.is_counted || value.local().is_some());
        value.map(Some).ok_or(RefusalReason::BorrowsLocal.at(argument.range))
    }

    /// Gives `value` a variable that holds it until it is pushed. `later` are the arguments after it.
    pub(super) fn lend(&mut self, loan: &Loan, value: Node, later: &[Node]) -> Outcome<Lent> {
        if let Some(parts) = &loan.parts {
            return self.take_part((loan, parts), value, later);
        }
        let var = value.local().unwrap_or_else(|| {
            let is_it = |var: &Var| var.name == loan.next && !var.is_temporary;
            let next = self.vars.iter().position(is_it).unwrap_or_else(|| {
                self.vars.push(Var { name: loan.next.clone(), ty: Ty::Inert, ..Var::default() });
                self.vars.len() - 1
            });
            self.emit(Stmt::new(self.binding(next), Action::Expression(Rc::new(value))));
            next
        });
        // It has the type that the parameter points at, or else the loop does not compile.
        self.vars[var].has_observable_drop = self.vars[var].must_live || loan.is_counted;
        let local = Node::new(Kind::Local(var), Range::default(), Vec::new());
        let push = self.setting.items.method_or_path("@.push($);", "Vec::push(&mut @, $);");
        let push = Node::written(Kind::Statement, &push.replace('@', &loan.stack), vec![local]);
        let pop = self.setting.items.method_or_path("@.pop()", "Vec::pop(&mut @)");
        Ok(Lent { var: Some(var), push, pop: pop.replace('@', &loan.stack) })
    }

    /// The variable or temporary that `argument` borrows as a whole.
    fn owner(&self, argument: &Node) -> Option<Node> {
        let items = self.setting.items;
        let mut owner = argument.children.first()?.bare();
        let is_whole = match &argument.kind {
            Kind::Method(name) => {
                ["as_str", "as_path", "as_slice", "as_mut_slice"].contains(&name.as_str())
                    && items.lacks(name)
                    && is_standard_name(owner.ty.name())
                    && !items.may_run_deref(&owner.ty)
            }
            kind => *kind == Kind::Borrow,
        };
        is_whole.then_some(())?;
        if let (Kind::Index, [list, range]) = (&owner.kind, &owner.children[..])
            && range.range.text(self.setting.source) == ".."
            && !items.may_run_index(&list.ty, &Ty::Named("RangeFull".to_owned(), Vec::new()))
        {
            owner = list.bare();
        }
        let is_movable = owner.local().is_some() || !owner.is_place();
        (is_movable && !owner.ty.is_reference()).then(|| owner.clone().used(Usage::Value))
    }

    /// A copy of what `argument` points at, if that costs little and runs no code of the user's.
    fn copy(&self, argument: &Node, wanted: &Ty) -> Option<Node> {
        let (Ty::Ref(wanted), Ty::Ref(ty)) = (wanted, &argument.ty) else { return None };
        let place = match argument.kind {
            Kind::Borrow => argument.children[0].clone(),
            _ => Node::written(Kind::Deref, "*$", vec![argument.clone()]).typed((**ty).clone()),
        };
        let receiver = match (&argument.kind, &place.kind) {
            (Kind::Local(_) | Kind::Constant | Kind::Method(_), _) => argument.clone(),
            (_, Kind::Local(_) | Kind::Field | Kind::Index) => place.clone(),
            _ => Node::written(Kind::Paren, "($)", vec![place.clone()]),
        };
        let call = |method: &str, path: &str, ty: Ty| {
            let operand = if self.setting.items.is_excerpt { &place } else { &receiver };
            let operand = operand.clone().used(Usage::Borrowed);
            let template = self.setting.items.method_or_path(method, path);
            Some(Node::written(Kind::Operation, template, vec![operand]).typed(ty))
        };
        match ty.name() {
            "String" | "PathBuf" => call("$.clone()", "Clone::clone(&$)", (**ty).clone()),
            "str" if self.is_short_text(argument) => {
                call("$.to_owned()", "String::from(&$)", Ty::named("String"))
            }
            _ if ty != wanted => None,
            _ if self.may_release && is_handle(ty) => {
                call("$.clone()", "Clone::clone(&$)", Ty::Inert)
            }
            _ if matches!(**ty, Ty::Slice(_)) || self.setting.items.is_copy(ty) != Some(true) => {
                None
            }
            _ => Some(place.used(Usage::Value)),
        }
    }

    /// Whether `text` is a literal, or lies in a string that this very call made. To copy a part of
    /// any other at each call could take quadratic time.
    fn is_short_text(&self, text: &Node) -> bool {
        let source = self.projections().base(text).and_then(|var| self.views.chain(var).last());
        text.kind == Kind::Constant || source.is_some_and(|var| !self.vars[var].ty.is_reference())
    }
}

/// Whether `place` lies in a variable or a temporary, with no reference on the way.
fn is_owned(place: &Node) -> bool {
    let is_value = !place.ty.is_reference() && !place.ty.is_vague();
    match place.kind {
        Kind::Paren | Kind::Field | Kind::Index | Kind::Deref => {
            is_value && is_owned(&place.children[0])
        }
        Kind::Local(_) => is_value,
        // A constant expression is promoted to a static.
        _ => {
            is_value
                && place.any(&|part| {
                    matches!(part.kind, Kind::Local(_) | Kind::Macro(..) | Kind::Method(_))
                })
        }
    }
}
