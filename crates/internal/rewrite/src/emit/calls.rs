//! The pushes, assignments and jumps that stand for a call.

use super::emitter::Emitter;
use super::exits::CallExit;
use super::ordering::{before_push, can_push_first};
use crate::flatten::ir::{self, Call, ResumePoint};
use crate::model::tree::{Node, VarId};
use crate::print::tree::{Expr, Keyword, Stmt};

/// What a caller does to wait, on each side of the evaluation of its arguments.
#[derive(Default)]
struct Wait {
    before: Vec<Stmt>,
    after: Vec<Stmt>,
    /// Whether `after` needs the parameters as they were.
    reads_parameters: bool,
    /// If so, how many of the arguments can be assigned first, if the rest can then follow `after`.
    split: Option<usize>,
}

impl Emitter<'_> {
    pub(super) fn call(&mut self, stmt: &ir::Stmt, call: &Call, is_last: bool) -> Vec<Stmt> {
        let arguments: Vec<Expr> =
            call.arguments.iter().map(|argument| self.code(argument.bare())).collect();
        let mut wait = self.wait(stmt, call);
        let before = std::mem::take(&mut wait.before);
        let jump =
            |keyword, label: &str, value| Stmt::Expr(Expr::jump(keyword, Some(label), value));
        let rest = match self.exits.call.clone() {
            CallExit::Continue(label) => {
                let mut stmts = self.pass(call, arguments, wait);
                stmts.extend(self.plan.call_mark(call.member).filter(|_| self.marks_calls));
                [stmts, vec![jump(Keyword::Continue, &label, None)]].concat()
            }
            CallExit::Break(label) => {
                let stmts = self.pass(call, arguments, wait);
                [stmts, vec![jump(Keyword::Break, &label, None)]].concat()
            }
            CallExit::Yield(label) => {
                let (stmts, value) = self.evaluated_before(Expr::tuple(arguments), wait.after);
                [stmts, vec![jump(Keyword::Break, &label, Some(value))]].concat()
            }
            CallExit::Push => {
                let mut stmts = self.start(call, arguments, wait);
                stmts.extend(self.finish(self.plan.no_result(), is_last));
                stmts
            }
        };
        [before, rest].concat()
    }

    pub(super) fn releases(&self, point: ResumePoint) -> Vec<Stmt> {
        let release = |guard| Stmt::Expr(Expr::written("drop($)", [self.variable(guard)]));
        self.member.released(point).map(release).collect()
    }

    fn wait(&mut self, stmt: &ir::Stmt, call: &Call) -> Wait {
        let (plan, member) = (self.plan, self.member);
        let Some(point) = member.pushed_by(stmt) else { return Wait::default() };
        let (mut before, mut after) = (Vec::new(), self.releases(point));
        after.extend(call.lent.iter().map(|lent| Stmt::Whole(self.code(&lent.push))));
        let mut read = call.pushed_variables();
        read.extend(member.released(point).flat_map(|guard| member.flat.views.chain(guard)));
        if self.pushed_early == Some(point) {
            return Wait { after, ..Wait::default() };
        }
        if can_push_first(plan.setting, member, stmt, call) {
            before = plan.push(self.index, point);
        } else {
            after.extend(plan.push(self.index, point));
            read.extend(member.saved(point));
        }
        let changes =
            |(var, argument): (&VarId, &Node)| read.contains(var) && !self.is_idle(*var, argument);
        let reads_parameters = member.varying.iter().zip(&call.arguments).any(changes);
        let count = before_push(plan.setting, member, point, call);
        let (first, later) = call.arguments.split_at(count);
        let is_free = |(var, argument): (&VarId, &Node)| {
            !changes((var, argument))
                && (self.is_idle(*var, argument) || !later.iter().any(|it| it.mentions(*var)))
        };
        let is_simple = call.lent.is_empty() && member.kept[&point].redone.is_empty();
        let split = (is_simple && member.varying.iter().zip(first).all(is_free)).then_some(count);
        Wait { before, after, reads_parameters, split }
    }

    /// Whether `argument` gives the parameter `var` the value that it has, and is sure to keep.
    fn is_idle(&self, var: VarId, argument: &Node) -> bool {
        argument.bare().local() == Some(var) && !self.member.flat.vars[var].is_mutable
    }

    /// Gives the next call its arguments, with `after` run as soon as they are evaluated.
    fn pass(&self, call: &Call, arguments: Vec<Expr>, wait: Wait) -> Vec<Stmt> {
        let Wait { after, reads_parameters, split, .. } = wait;
        let pauses = reads_parameters && split.is_none();
        let assignment = |place, value| Stmt::Expr(Expr::assign(place, value));
        if !self.plan.assigns_parameters {
            let next = Expr::variable(&self.plan.words.arguments);
            let value = self.plan.packed(call.member, arguments);
            return Vec::from_iter(
                value.map(|value| assignment(next, value)).into_iter().chain(after),
            );
        }
        let is_needed = |&(index, _): &(usize, Expr)| {
            !pauses || !self.is_idle(self.member.varying[index], &call.arguments[index])
        };
        let pair =
            |(index, value): (usize, Expr)| (self.variable(self.member.varying[index]), value);
        let (mut places, mut values): (Vec<Expr>, Vec<Expr>) =
            arguments.into_iter().enumerate().filter(is_needed).map(pair).unzip();
        if !pauses {
            let count = split.filter(|_| reads_parameters).unwrap_or(places.len());
            let later = assignment(
                Expr::Tuple(places.split_off(count)),
                Expr::Tuple(values.split_off(count)),
            );
            return [
                vec![assignment(Expr::Tuple(places), Expr::Tuple(values))],
                after,
                vec![later],
            ]
            .concat();
        }
        let (stmts, value) = self.evaluated_before(Expr::tuple(values), after);
        [stmts, vec![assignment(Expr::tuple(places), value)]].concat()
    }

    /// Statements that evaluate `value` and then run `after`, and what stands for the value then.
    fn evaluated_before(&self, value: Expr, after: Vec<Stmt>) -> (Vec<Stmt>, Expr) {
        if after.is_empty() {
            return (after, value);
        }
        let name = Expr::plain(&self.plan.words.arguments);
        ([vec![Stmt::declare(name.clone(), value)], after].concat(), name)
    }

    /// Pushes the frame with which the callee starts.
    fn start(&self, call: &Call, arguments: Vec<Expr>, wait: Wait) -> Vec<Stmt> {
        let plan = self.plan;
        let (mut stmts, frame) = if plan.names_start_fields {
            self.evaluated_before(plan.start_with(arguments), wait.after)
        } else {
            let stmts = self.pass(call, arguments, wait);
            (
                stmts,
                plan.start_with(Vec::from_iter(
                    plan.has_arguments().then(|| Expr::variable(&plan.words.arguments)),
                )),
            )
        };
        stmts.push(plan.push_value(frame));
        stmts
    }
}
