//! The recursive call itself: its arguments, what it is lent, and its result.

use std::rc::Rc;

use super::flattener::{Flattener, Outcome, stand_in};
use super::ir::{Action, Call, Lent, Stmt};
use crate::model::body::Loan;
use crate::model::items::FunctionId;
use crate::model::tree::{Kind, Node, Usage};

/// What a call evaluates, sorted by where it goes.
#[derive(Default)]
struct Passed<'a> {
    /// In their order, with the loan of each that is no argument any more.
    values: Vec<Node>,
    loans: Vec<Option<&'a Loan>>,
    /// The variables that are lent, which need no evaluating.
    owners: Vec<(&'a Loan, Node)>,
}

impl<'a> Flattener<'a> {
    pub(super) fn call(&mut self, mut node: Node, callee: FunctionId) -> Outcome<Node> {
        let member = self.group.iter().position(|body| body.function == callee).unwrap_or_default();
        let function = &self.setting.items.functions[callee];
        let mut arguments = std::mem::take(&mut node.children);
        if let (Kind::Method(_), Some(taken)) = (&node.kind, function.signature.receiver()) {
            arguments[0] = as_argument(std::mem::take(&mut arguments[0]), taken);
        }
        let passed = self.passed(member, arguments)?;
        let name = self.call_names[&node.range].clone();
        let (arguments, lent) = self.evaluate(passed)?;

        let result = self.temporary(&name.label, &node.ty);
        self.emit(Stmt::of(Action::Call(Rc::new(Call {
            member,
            range: node.range,
            arguments,
            lent,
            result,
            name,
        }))));
        self.vars[result].is_mutable = true;
        let value = stand_in(&mut node, result);
        if value.usage == Usage::Value {
            self.note_operand(result);
        } else if self.vars[result].has_observable_drop {
            if !self.is_in_order() {
                return self.hoist(value);
            }
            self.keep(result);
        }
        Ok(value)
    }

    fn passed(&self, member: usize, arguments: Vec<Node>) -> Outcome<Passed<'a>> {
        let mut passed = Passed::default();
        for (index, argument) in arguments.into_iter().enumerate() {
            if let Some(span) = self.spans.iter().find(|span| span.parameter == index) {
                passed.values.extend(self.span(span, &argument)?);
                passed.loans.extend([None, None]);
                continue;
            }
            let callee = &self.group[member];
            let loan = callee.loans.iter().find(|loan| loan.parameter == index);
            let value = match loan {
                Some(loan) => self.lent_value(loan, &callee.vars[loan.view].ty, argument)?,
                None if self.shared.iter().any(|shared| shared[member] == index) => None,
                None if self.borrows_own(&argument) => {
                    return Err(self.why_not_lent(&argument).at(argument.range));
                }
                None => Some(argument),
            };
            match (value, loan) {
                (Some(owner), Some(loan)) if owner.local().is_some() => {
                    passed.owners.push((loan, owner))
                }
                (Some(value), _) => {
                    passed.values.push(value);
                    passed.loans.push(loan);
                }
                (None, _) => {}
            }
        }
        Ok(passed)
    }

    /// Emits what comes before the call, and returns the arguments that are left and what is lent.
    fn evaluate(&mut self, passed: Passed) -> Outcome<(Vec<Node>, Vec<Lent>)> {
        let Passed { values, loans, owners } = passed;
        let values = Node::new(Kind::Operation, Default::default(), values);
        let values = self.operands(values, true)?.children;
        let (mut arguments, mut lent) = (Vec::new(), Vec::new());
        for (index, value) in values.iter().cloned().enumerate() {
            match loans[index] {
                Some(loan) => lent.push(self.lend(loan, value, &values[index + 1..])?),
                None if loans[index..].iter().any(Option::is_some) => {
                    arguments.push(self.settle(value, &values[index + 1..])?)
                }
                None => arguments.push(value),
            }
        }
        for (loan, owner) in owners {
            lent.push(self.lend(loan, owner, &[])?);
        }
        Ok((arguments, lent))
    }
}

/// Writes out the borrow or dereference that a method call applies to its receiver.
fn as_argument(receiver: Node, taken: &syn::Receiver) -> Node {
    let ty = receiver.ty.clone();
    let is_field = receiver.is_place() && receiver.bare().local().is_none();
    match &*taken.ty {
        syn::Type::Reference(_) if ty.is_reference() || (ty.is_vague() && !is_field) => {
            receiver.used(Usage::Value)
        }
        syn::Type::Reference(wanted) => {
            let is_mutable = wanted.mutability.is_some();
            let template = if is_mutable { "&mut $" } else { "&$" };
            Node::written(Kind::Borrow, template, vec![receiver]).typed(ty.reference(is_mutable))
        }
        _ if taken.colon_token.is_none() && ty.pointee().is_some() => {
            Node::written(Kind::Deref, "*$", vec![receiver]).typed(ty.part(0)).used(Usage::Value)
        }
        _ => receiver.used(Usage::Value),
    }
}
