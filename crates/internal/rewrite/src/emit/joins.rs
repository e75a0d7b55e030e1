//! The way to a join: a push, a jump, or a value that has the join's variables.

use super::emitter::Emitter;
use super::exits::JoinExit;
use crate::flatten::ir::{self, Action, Head, ResumePoint, Sink};
use crate::model::temporaries::leaks;
use crate::model::tree::{Kind, Node, VarId};
use crate::print::tree::{Expr, Keyword, Stmt};
use crate::simplify::returns;

impl Emitter<'_> {
    pub(super) fn join(&mut self, point: ResumePoint, is_last: bool) -> Vec<Stmt> {
        let mut stmts = self.releases(point);
        if let Some(vars) = self.handed_on(point) {
            let values = Expr::tuple(vars.into_iter().map(|var| self.value_of(var)).collect());
            let value = if self.exits.wraps() { self.plan.running(values) } else { values };
            stmts.extend(self.finish(value, is_last));
        } else if let JoinExit::Continue(_) = self.exits.join {
            let again = |label| Stmt::Expr(Expr::jump(Keyword::Continue, Some(label), None));
            stmts.extend(self.label_of_join(point).map(again));
        } else {
            if self.pushed_early.take() != Some(point) {
                stmts.extend(self.plan.push(self.index, point));
            }
            stmts.extend(self.finish(self.plan.no_result(), is_last));
        }
        stmts
    }

    fn label_of_join(&self, point: ResumePoint) -> Option<&str> {
        let JoinExit::Continue(labels) = &self.exits.join else { return None };
        labels.iter().find(|(join, _)| *join == point).map(|(_, label)| label.as_str())
    }

    /// The variables that the code gives as its value where it comes to this join.
    fn handed_on(&self, point: ResumePoint) -> Option<Vec<VarId>> {
        self.exits.handed_on.clone().filter(|_| self.label_of_join(point).is_none())
    }

    fn value_of(&mut self, var: VarId) -> Expr {
        match self.postponed.iter().position(|(own, _)| *own == var) {
            Some(index) => self.postponed.remove(index).1,
            None => Expr::plain(self.name(var)),
        }
    }

    /// Leaves out the first of `stmts`, if they only declare the last variables that they hand on.
    pub(super) fn postpone(&mut self, stmts: &[ir::Stmt]) -> bool {
        let Some((ir::Stmt { action: Action::Jump(point), .. }, lets)) = stmts.split_last() else {
            return false;
        };
        let Some(vars) = self.handed_on(*point) else { return false };
        let Some(lets) = lets.iter().map(plain_let).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let declared: Vec<VarId> = lets.iter().map(|(var, _)| *var).collect();
        let is_tied = |var: &VarId| self.plan.witnesses.contains_key(&(self.index, *var));
        // The earlier variables are read first, so no value may change or use one.
        let is_apart = |value: &Node| {
            vars.iter().all(|&var| !value.mentions(var) || self.is_steady(var, &declared))
        };
        let fits = vars.ends_with(&declared)
            && !declared.iter().any(is_tied)
            && lets.iter().all(|(_, value)| is_apart(value) && !leaks(self.plan.setting, value));
        let Some(&(var, value)) = lets.first().filter(|_| fits) else { return false };
        let value = self.code(value);
        self.postponed.push((var, value));
        true
    }

    /// Whether `var` is a copy that nothing changes, and is none of `others`.
    fn is_steady(&self, id: VarId, others: &[VarId]) -> bool {
        let var = &self.member.flat.vars[id];
        !var.is_mutable
            && !others.contains(&id)
            && self.plan.setting.items.is_copy(&var.ty) == Some(true)
    }

    /// The push for `if c { CALL }`, where the call and the path around it go on at the same join.
    pub(super) fn push_early(&mut self, stmts: &[ir::Stmt]) -> Vec<Stmt> {
        let (first, rest) = (&stmts[0], &stmts[1..]);
        let Action::Compound(head, blocks) = &first.action else { return Vec::new() };
        let (Head::If(_), Sink::Discard, JoinExit::Push) = (&**head, &first.sink, &self.exits.join)
        else {
            return Vec::new();
        };
        let around = blocks.get(1).map_or(rest, |otherwise| &otherwise.stmts);
        let around: Vec<&ir::Stmt> = around.iter().filter(|stmt| !stmt.is_comment()).collect();
        let (Some((call, before)), [ir::Stmt { action: Action::Jump(point), .. }]) =
            (blocks[0].stmts.split_last(), &around[..])
        else {
            return Vec::new();
        };
        let jumps =
            |node: &&Node| node.any(&|it| matches!(it.kind, Kind::Break(_) | Kind::Continue(_)));
        let mut code = before.iter().chain([first, call]).flat_map(ir::Stmt::nodes);
        let fits = self.plan.form.is_simplified()
            && matches!(call.action, Action::Call(_))
            && self.member.pushed_by(call) == Some(*point)
            && self.member.kept[point].redone.is_empty()
            && self.member.saved(*point).iter().all(|&var| self.is_steady(var, &[]))
            && before.iter().all(|stmt| stmt.blocks().is_empty())
            && !returns(std::slice::from_ref(first), self.plan.keeps_try)
            && !code.any(|node| jumps(&node));
        if !fits {
            return Vec::new();
        }
        self.pushed_early = Some(*point);
        self.plan.push(self.index, *point)
    }
}

/// The variable and the value of `let name = value;`.
fn plain_let(stmt: &ir::Stmt) -> Option<(VarId, &Node)> {
    let (pattern, value) = match (&stmt.sink, &stmt.action) {
        (Sink::Let(pattern, None), Action::Expression(value)) => (&**pattern, &**value),
        (_, Action::Verbatim(node)) => match (&node.kind, &node.children[..]) {
            (Kind::Let(None), [pattern, value]) => (pattern, value),
            _ => return None,
        },
        _ => return None,
    };
    let is_plain = pattern.shape().is_name && !pattern.shape().has_ref && value.finishes();
    is_plain.then(|| (pattern.bindings()[0], value))
}
