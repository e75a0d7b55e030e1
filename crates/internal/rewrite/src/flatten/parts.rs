//! The argument of a parameter whose [parts are taken out](crate::repair), as a closure that finds
//! the part's place in the whole, now and again after the call.
//!
//! ```text
//! let child = &mut node.children[index];
//! walk(child)         parts.take(…, move |node| { let child = &mut node.children[index]; child });
//! ```

use std::rc::Rc;

use super::flattener::{Flattener, Outcome};
use super::ir::{Action, Lent, Stmt};
use crate::model::body::{Loan, Parts, Var};
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Form, Kind, Node, Usage, VarId};
use crate::model::ty::Ty;

impl Flattener<'_> {
    /// `later` are the arguments that follow `part`.
    pub(super) fn take_part(
        &mut self,
        (loan, parts): (&Loan, &Parts),
        part: Node,
        later: &[Node],
    ) -> Outcome<Lent> {
        let refusal = RefusalReason::Reborrows(loan.view).at(part.range);
        let steps = self.steps_to(loan.view, &part).ok_or(refusal)?;
        // The part is taken after all the arguments, but a way that fails must panic in its turn.
        let may_fail = part.any(&|step| matches!(step.kind, Kind::Index | Kind::Method(_)));
        let is_idle = |value: &Node| matches!(value.kind, Kind::Local(_) | Kind::Constant);
        let has_drops =
            !parts.stand_in.is_dropped || self.vars.iter().any(|var| var.has_observable_drop);
        if may_fail && (has_drops || !later.iter().all(is_idle)) {
            let check = Node::written(Kind::Statement, "let _ = $;", vec![part.clone()]);
            self.emit(Stmt::of(Action::Verbatim(Rc::new(check))));
        }
        let take = format!("{}.take({}, $);", loan.stack, parts.stand_in.code);
        let push = Node::written(Kind::Statement, &take, vec![self.way(loan.view, steps)]);
        Ok(Lent { var: None, push, pop: format!("{}.put_back()", loan.stack) })
    }

    /// The `let`s that lead from `whole` to `part`, and then `part`.
    fn steps_to(&self, whole: VarId, part: &Node) -> Option<Vec<Node>> {
        let is_alike = matches!(part.ty, Ty::RefMut(_))
            && part.ty.peeled() == self.vars[whole].ty.peeled()
            && !self.setting.items.may_run_deref(&part.ty);
        let mut var = self.projections().base(part).filter(|_| is_alike)?;
        let mut steps = vec![part.clone().into_bare()];
        while var != whole {
            let statement = &self.views.of(var).filter(|_| !self.vars[var].is_lent)?.statement;
            var = self.projections().base(&statement.children[1])?;
            steps.insert(0, Node::clone(statement));
        }
        let (_, earlier) = steps.split_last()?;
        let is_hidden = |node: &Node| node.ty.is_number() && self.may_be_hidden(node);
        (!earlier.iter().any(|step| step.any(&is_hidden))).then_some(steps)
    }

    /// A closure that runs `steps` on its own `whole`, and so borrows nothing.
    fn way(&mut self, whole: VarId, mut steps: Vec<Node>) -> Node {
        let mut own: Vec<VarId> = steps.iter().flat_map(Node::bindings).collect();
        own.retain(|&var| steps.iter().any(|step| step.mentions(var)));
        own.insert(0, whole);
        let first_copy = self.vars.len();
        let copies: Vec<Var> = own.iter().map(|&var| self.vars[var].clone()).collect();
        self.vars.extend(copies);
        let copy_of = |var: VarId| Some(first_copy + own.iter().position(|&it| it == var)?);
        let mut has_captures = false;
        for step in &mut steps {
            step.each_mut(&mut |node| match node.kind {
                Kind::Local(var) => {
                    has_captures |= copy_of(var).is_none();
                    node.kind = Kind::Local(copy_of(var).unwrap_or(var));
                }
                Kind::Bind(var, prefix) => match copy_of(var) {
                    Some(copy) => node.kind = Kind::Bind(copy, prefix),
                    None => (node.kind, node.template) = (Kind::Constant, Some("_".to_owned())),
                },
                _ => {}
            });
        }
        let body = match steps.len() {
            1 => steps.remove(0).used(Usage::Value),
            count => {
                Node::written(Kind::Block(None), &format!("{{\n{}}}", "$\n".repeat(count)), steps)
            }
        };
        let template = if has_captures { "move |$| $" } else { "|$| $" };
        let closure =
            Node::written(Kind::Closure, template, vec![Node::name_pattern(first_copy), body]);
        Node { form: Form::Accessor, ..closure }
    }
}
