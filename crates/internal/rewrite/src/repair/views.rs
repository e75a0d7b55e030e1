//! A view is a reference that each frame takes again, from the variable that it points into.
//!
//! ```text
//! let names = load(id);             ForWalk { names } => {
//! let first = &names[0];                let first = &names[0];
//! CALL walk(id + 1);                    print(first);
//! print(first);                     }
//! ```
//!
//! [`crate::liveness`] checks that nothing can have changed its place in between.

use std::collections::HashMap;
use std::rc::Rc;

use super::cells::is_guard;
use super::projection::{Projections, lies_in_temporary};
use crate::model::body::Var;
use crate::model::tree::{Kind, Node, VarId};
use crate::model::ty::Ty;

pub(crate) struct View {
    /// `let pattern = value;`, which may bind several views at once.
    pub(crate) statement: Rc<Node>,
    /// The variables that the statement reads.
    pub(crate) sources: Vec<VarId>,
}

#[derive(Default)]
pub(crate) struct Views {
    views: HashMap<VarId, Rc<View>>,
    /// The variable that each view or iterator borrows.
    lenders: HashMap<VarId, VarId>,
}

impl View {
    /// Whether its statement could panic, if nothing kept what it points into from changing.
    pub(crate) fn may_fail(&self) -> bool {
        let [pattern, value, ..] = &self.statement.children[..] else { return false };
        let may_panic = |step: &Node| matches!(step.kind, Kind::Index | Kind::Method(_));
        !(pattern.shape().is_name || pattern.shape().cannot_fail) || value.any(&may_panic)
    }
}

impl Views {
    pub(crate) fn of(&self, var: VarId) -> Option<&View> {
        self.views.get(&var).map(Rc::as_ref)
    }

    /// Notes the views that `pattern` binds in `value`, if any, with the `let` that would bind them
    /// again. `may_release` says whether a guard is one.
    pub(crate) fn note(
        &mut self,
        projections: Projections,
        pattern: &Node,
        value: &Node,
        may_release: bool,
        statement: impl FnOnce() -> Node,
    ) {
        let (vars, bound) = (projections.vars, pattern.bindings());
        let is_lent = bound.iter().any(|&var| vars[var].is_lent);
        let borrows_temporary = pattern.shape().has_ref
            && lies_in_temporary(value)
            && (pattern.shape().is_name || !value.ty.is_reference());
        let lenders = if borrows_temporary || bound.iter().any(|&var| vars[var].is_mutable) {
            None
        } else if bound.iter().all(|&var| vars[var].ty.is_reference()) {
            let are_unique = bound.iter().all(|&var| matches!(vars[var].ty, Ty::RefMut(_)));
            let lender = projections.lender_of(value, pattern.shape().is_name, are_unique);
            let lender = lender.filter(|&lender| matches_again(pattern, value, &vars[lender]));
            lender.map(|lender| vec![lender; bound.len()])
        } else {
            guarded(projections, pattern, value).filter(|_| may_release)
        };
        if lenders.is_none() && !is_lent {
            let is_held = |ty: &Ty| matches!(ty, Ty::RefMut(_)) || is_guard(ty);
            let held = bound.iter().filter(|&&var| is_held(&vars[var].ty));
            let holder = projections.holder(value);
            return self.lenders.extend(held.filter_map(|&var| Some((var, holder?))));
        }
        self.lenders.extend(bound.iter().copied().zip(lenders.unwrap_or_default()));
        let mut sources = Vec::new();
        value.each(&mut |node| sources.extend(node.local()));
        let view = Rc::new(View { statement: Rc::new(statement()), sources });
        self.views.extend(bound.into_iter().map(|var| (var, view.clone())));
    }

    /// Notes that `var` borrows `lender`, but cannot be taken again.
    pub(crate) fn note_borrower(&mut self, var: VarId, lender: VarId) {
        self.lenders.insert(var, lender);
    }

    /// `var`, the variable that it borrows, and so on.
    pub(crate) fn chain(&self, var: VarId) -> impl Iterator<Item = VarId> {
        std::iter::successors(Some(var), |var| self.lenders.get(var).copied())
    }

    /// Whether what `var` is or points at belongs to the running call, or is lent to it.
    pub(crate) fn is_own(&self, var: VarId, vars: &[Var]) -> bool {
        self.chain(var).any(|var| moves_with_frame(&vars[var]))
    }

    /// Whether `var` is a view that must not be alive while a frame holds `saved`.
    pub(crate) fn is_tied(&self, var: VarId, vars: &[Var], saved: &[VarId]) -> bool {
        let ties = |lender: VarId| {
            let is_unique = matches!(vars[lender].ty, Ty::RefMut(_));
            moves_with_frame(&vars[lender]) || (is_unique && saved.contains(&lender))
        };
        self.views.contains_key(&var) && (vars[var].is_lent || self.chain(var).skip(1).any(ties))
    }
}

fn moves_with_frame(var: &Var) -> bool {
    var.is_lent || !(var.ty.is_reference() || var.ty.is_vague())
}

/// The variable that holds each cell, in `guard = cell.borrow()` or a tuple of such.
fn guarded(projections: Projections, pattern: &Node, value: &Node) -> Option<Vec<VarId>> {
    let is_tuple = matches!((&value.kind, &value.ty), (Kind::Operation, Ty::Tuple(_)))
        && value.children.len() == pattern.children.len()
        && value.range.text(projections.setting.source).starts_with('(')
        && pattern.shape().cannot_fail;
    let guards =
        if pattern.shape().is_name { std::slice::from_ref(value) } else { &value.children };
    let lender = |guard: &Node| match (&guard.kind, &guard.children[..]) {
        (Kind::Method(name), [cell]) if name == "borrow" => {
            projections.lender(cell, false).filter(|_| cell.ty.peeled().name() == "RefCell")
        }
        _ => None,
    };
    let are_guards =
        pattern.bindings().iter().all(|&var| projections.vars[var].ty.is_shared_guard());
    (are_guards && (pattern.shape().is_name || is_tuple))
        .then(|| guards.iter().map(lender).collect())?
}

/// Whether `pattern` is sure to match `value` again, and in the same way.
fn matches_again(pattern: &Node, value: &Node, lender: &Var) -> bool {
    let shape = pattern.shape();
    let is_plain = !shape.has_alternatives && !shape.tests_binding;
    // Of a place, a pattern borrows only what it binds. The parts that it tested may have changed.
    let may_change = value.is_place()
        && (lender.is_mutable || lender.ty.any(&|part| matches!(part, Ty::RefMut(_))));
    // A variant cannot change while one of its fields is borrowed.
    shape.is_name || shape.tests_only_variant || (is_plain && (!may_change || shape.cannot_fail))
}
