//! Expressions that run their operands in order: what is left of a call is evaluated before it.
//!
//! An operand stays where it is only if evaluating it later cannot be told from evaluating it now.

use std::rc::Rc;

use super::flattener::{Flattener, Outcome, is_compound};
use super::ir::{Action, Label, Stmt};
use super::labels::field_name;
use crate::model::expectation::follows_expected_type;
use crate::model::obstacle::RefusalReason;
use crate::model::temporaries::{
    holds, is_own_statement, is_temporary, leaks, makes_observable_value,
};
use crate::model::tree::{Form, Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::model::uses::uses;

impl Flattener<'_> {
    /// Emits the calls in `node` and all before them, and returns what is left to evaluate.
    pub(super) fn residue(&mut self, mut node: Node, keep: bool) -> Outcome<Node> {
        if !(node.has_call() || keep && leaks(self.setting, &node)) {
            return Ok(node);
        }
        if let Some(callee) = node.callee.filter(|_| !self.setting.keeps_calls()) {
            return self.call(node, callee);
        }
        if is_compound(&node) || node.callee.is_some() {
            return self.named(node, |this, node, sink| this.lower(node, sink, keep));
        }
        match &node.kind {
            Kind::And | Kind::Or => {
                node.children[0] = self.isolated(std::mem::take(&mut node.children[0]))?.0
            }
            Kind::Macro(name, _)
                if node.is_opaque_macro()
                    || (keep && is_own_statement(name) && leaks(self.setting, &node)) =>
            {
                return Err(RefusalReason::Temporary.at(node.range));
            }
            Kind::Macro(name, _) if is_own_statement(name) => {
                return Ok(self.isolate(node, |this, node| this.operands(node, false))?.0);
            }
            // Its block cannot be evaluated apart from it.
            _ if node.form == Form::Unsafe => return Err(RefusalReason::Temporary.at(node.range)),
            Kind::Update => return self.update(node, keep),
            _ => node = self.operands(node, keep)?,
        }
        if node.kind == Kind::Paren && node.children[0].local().is_some() {
            return Ok(Node { range: node.range, ..node.into_bare() });
        }
        Ok(node)
    }

    /// The same, with `node` itself kept if it is a temporary.
    pub(super) fn operand(&mut self, node: Node, keep: bool) -> Outcome<Node> {
        let node = self.residue(node, keep)?;
        if keep && is_temporary(self.setting, &node) { self.hoist(node) } else { Ok(node) }
    }

    /// The residue of code whose temporaries end with it, and whether that took a block.
    pub(super) fn isolated(&mut self, node: Node) -> Outcome<(Node, bool)> {
        self.isolate(node, |this, node| this.residue(node, false))
    }

    fn isolate(
        &mut self,
        node: Node,
        reduce: impl FnOnce(&mut Self, Node) -> Outcome<Node>,
    ) -> Outcome<(Node, bool)> {
        let (mut stmts, value, has_kept) = self.collect_scope(|this| reduce(this, node))?;
        if !has_kept {
            stmts.into_iter().for_each(|stmt| self.emit(stmt));
            return Ok((value, false));
        }
        let value = self.named(value, |this, value, sink| {
            this.end_with(&mut stmts, Action::Expression(Rc::new(value)));
            this.emit(Stmt::block(sink, Label::None, stmts));
            Ok(())
        })?;
        Ok((value, true))
    }

    pub(super) fn operands(&mut self, mut node: Node, keep: bool) -> Outcome<Node> {
        let is_cut = |child: &Node| child.has_call() || (keep && holds(self.setting, child));
        let Some(last) = node.children.iter().rposition(is_cut) else { return Ok(node) };
        if node.kind == Kind::Assign && node.children[1].kind == Kind::Operation && last == 1 {
            return Err(RefusalReason::OperandOrder.at(node.range));
        }
        let source = self.setting.source;
        let fields: Vec<_> = (0..=last).map(|index| field_name(source, &node, index)).collect();
        for (index, field) in fields.into_iter().enumerate() {
            let child = &node.children[index];
            if (index < last || is_compound(child.bare())) && self.needs_its_place(&node, index) {
                return Err(RefusalReason::ExpectedType.at(child.range));
            }
            let mut child =
                self.operand(std::mem::take(&mut node.children[index]), keep || index < last)?;
            if index < last {
                if self.may_coerce_unseen(&node, &child, index) {
                    return Err(RefusalReason::OperandOrder.at(child.range));
                }
                let later = &node.children[index + 1..=last];
                // The base of `base[call]` is a place even if its element is then copied.
                child = if node.kind == Kind::Index {
                    self.pin(child, later)?
                } else {
                    self.settle(child, later)?
                };
            }
            if let Some((var, field)) = child.local().zip(field)
                && self.vars[var].is_temporary
            {
                self.vars[var].name = field.to_owned();
            }
            node.children[index] = child;
        }
        Ok(node)
    }

    /// Whether the operand at `index` might mean something else as the value of a `let`.
    fn needs_its_place(&self, parent: &Node, index: usize) -> bool {
        let operand = &parent.children[index];
        let expects_type = match parent.kind {
            Kind::Operation => !matches!(parent.form, Form::Binary(_)),
            Kind::Method(_) => index > 0,
            Kind::Assign => index == 0,
            _ => false,
        };
        expects_type
            && operand.usage == Usage::Value
            && follows_expected_type(self.setting, operand)
    }

    /// Whether an excerpt's `operand` might be a reference that is coerced through a `Deref`.
    fn may_coerce_unseen(&self, parent: &Node, operand: &Node, index: usize) -> bool {
        let is_left_of_operator = index == 0 && operand.range.start == parent.range.start;
        self.setting.items.is_excerpt
            && matches!(parent.kind, Kind::Operation | Kind::Method(_))
            && operand.usage == Usage::Value
            && operand.ty.is_vague()
            && !matches!(operand.kind, Kind::Closure | Kind::Constant)
            && !is_left_of_operator
    }

    /// `place += value` evaluates the value first if both are primitive, and else the place.
    fn update(&mut self, mut node: Node, keep: bool) -> Outcome<Node> {
        let [value, place] = &node.children[..] else { return Ok(node) };
        let may_move_place = place.root().local().is_some_and(|var| replaces(value, var));
        let value = &value.ty;
        let does_work =
            |part: &Node| !part.is_place() || part.kind == Kind::Index || self.has_own_access(part);
        if !(may_move_place || place.any(&does_work))
            || (place.ty.is_primitive() && value.is_primitive())
        {
            return self.operands(node, keep);
        }
        if place.ty.is_vague() || (place.ty.is_primitive() && value.is_vague()) {
            return Err(RefusalReason::OperandOrder.at(node.range));
        }
        // `operands` goes by the order of the children, so the place is put first for it.
        node.children.reverse();
        node = self.operands(node, keep)?;
        node.children.reverse();
        Ok(node)
    }

    /// Makes sure that `node` has, after `later` has run, the value and effects that it has now.
    pub(super) fn settle(&mut self, mut node: Node, later: &[Node]) -> Outcome<Node> {
        let items = self.setting.items;
        // A receiver, or a reference that is coerced, is dereferenced before the next operand.
        let may_dereference = match node.usage {
            Usage::Value => node.ty.is_reference(),
            usage => usage != Usage::Compared,
        };
        let place = if node.bare().kind == Kind::Borrow { &node.bare().children[0] } else { &node };
        let may_copy_out = place.ty.leads_to_reference()
            && !matches!(place.ty, Ty::Ref(_))
            && place.root().local().is_some_and(|var| self.is_disturbed(var, later));
        if may_dereference && (may_copy_out || items.may_run_deref(&node.ty)) {
            return Err(RefusalReason::OperandOrder.at(node.range));
        }
        match node.kind {
            Kind::Constant if !makes_observable_value(self.setting, &node) => return Ok(node),
            Kind::Closure
                if node.ty == Ty::Inert
                    && !node.any(&|used| {
                        used.local().is_some_and(|var| self.is_disturbed(var, later))
                    }) =>
            {
                return Ok(node);
            }
            Kind::Paren if node.is_place() => {
                node.children[0] = self.settle(std::mem::take(&mut node.children[0]), later)?;
                return Ok(node);
            }
            Kind::Borrow => {
                node.children[0] = self.pin(std::mem::take(&mut node.children[0]), later)?;
                return Ok(node);
            }
            _ if !node.is_place() => return self.hoist(node),
            _ => {}
        }
        let is_disturbed = node.root().local().is_some_and(|var| self.is_disturbed(var, later));
        // A method that copies its receiver ends the borrow there, so what was borrowed may change
        // before a frame takes the view again.
        let is_lender_disturbed = node.root().local().is_some_and(|var| {
            self.views.chain(var).skip(1).any(|lender| self.is_disturbed(lender, later))
        });
        if is_lender_disturbed
            && node.usage != Usage::Value
            && items.is_copy(node.ty.peeled()) != Some(false)
        {
            return self.copy_of_pointee(node);
        }
        match (node.usage, node.local()) {
            (_, Some(var)) if self.vars[var].is_temporary => Ok(node),
            (Usage::Value, Some(var)) => {
                let var = &self.vars[var];
                if var.has_observable_drop || (var.is_mutable && is_disturbed) {
                    self.hoist(node)
                } else {
                    Ok(node)
                }
            }
            (Usage::Value, None) if !matches!(node.ty, Ty::RefMut(_)) => self.hoist(node),
            // A method or comparison may copy the value now. If it borrows it, it cannot change.
            (Usage::Receiver | Usage::Compared, local)
                if items.is_copy(node.ty.peeled()) != Some(false)
                    && (is_disturbed || (local.is_none() && node.ty.is_primitive())) =>
            {
                if matches!(node.ty, Ty::RefMut(_)) && node.usage == Usage::Receiver {
                    self.check_no_impl_for_unique(&node)?;
                    let ty = node.ty.part(0);
                    node = Node::written(Kind::Deref, "*$", vec![node]).typed(ty);
                }
                // The copy is immutable, so a method that would change it does not compile.
                self.hoist(node.used(Usage::Borrowed))
            }
            // No borrow would let it be assigned, so the method takes it by value.
            (Usage::Receiver, _) if !node.ty.is_reference() && self.is_assigned(&node, later) => {
                self.hoist(node.used(Usage::Value))
            }
            _ => self.pin(node, later),
        }
    }

    fn is_assigned(&self, place: &Node, later: &[Node]) -> bool {
        let own = uses(self.setting, &self.vars, place);
        let mut others = later.iter().flat_map(|operand| uses(self.setting, &self.vars, operand));
        others.any(|other| {
            other.place.usage == Usage::Assigned
                && own.first().is_some_and(|it| it.overlaps(&other))
        })
    }

    /// A copy of what a `&mut` points at would not find a method of the `&mut` itself.
    fn check_no_impl_for_unique(&self, node: &Node) -> Outcome {
        let items = self.setting.items;
        let has_impl = items.functions.iter().any(|it| matches!(items.self_ty(it), Ty::RefMut(_)));
        if has_impl || items.is_excerpt {
            Err(RefusalReason::OperandOrder.at(node.range))
        } else {
            Ok(())
        }
    }

    /// `node`, with a copy in place of what its references lead to. The type stays the same, so
    /// that the same method is found.
    fn copy_of_pointee(&mut self, node: Node) -> Outcome<Node> {
        let Some(pointee) = node.ty.pointee().cloned() else {
            return self.hoist(node.used(Usage::Borrowed));
        };
        if !node.ty.is_reference() {
            return Err(RefusalReason::OperandOrder.at(node.range));
        }
        if matches!(node.ty, Ty::RefMut(_)) {
            self.check_no_impl_for_unique(&node)?;
        }
        let (ty, range) = (node.ty.clone(), node.range);
        let place = Node { range, ..Node::written(Kind::Deref, "*$", vec![node]) };
        let copy = self.copy_of_pointee(place.typed(pointee))?;
        // The copy is immutable, so a method that would change it does not compile.
        Ok(match ty {
            Ty::Ref(_) => {
                Node { range, ..Node::written(Kind::Borrow, "(&$)", vec![copy]).typed(ty) }
            }
            _ => copy,
        })
    }

    /// Whether `later` could change `var`, or what it points to.
    fn is_disturbed(&self, var: VarId, later: &[Node]) -> bool {
        let (is_mutable, ty) = (self.vars[var].is_mutable, &self.vars[var].ty);
        let is_passed_on = ty.any(&|part| matches!(part, Ty::RefMut(_)) || part.is_vague())
            && !matches!(ty, Ty::Ref(_))
            || !ty.is_reference() && self.setting.items.is_copy(ty) != Some(true);
        let changes = |node: &Node| {
            node.local() == Some(var) && (is_passed_on || (is_mutable && node.usage.may_change()))
        };
        later.iter().any(|operand| operand.any(&changes))
    }

    /// Evaluates all that decides which place `node` is, and leaves the place to be used later.
    fn pin(&mut self, node: Node, later: &[Node]) -> Outcome<Node> {
        let node = self.pin_parts(node, later)?;
        if node.any(&|part| part.kind == Kind::Index) {
            // An index out of bounds panics before the call, as it did.
            let check = Node::written(
                Kind::Statement,
                "let _ = &$;",
                vec![node.clone().used(Usage::Borrowed)],
            );
            self.emit(Stmt::of(Action::Verbatim(Rc::new(check))));
        }
        Ok(node)
    }

    fn pin_parts(&mut self, mut node: Node, later: &[Node]) -> Outcome<Node> {
        // A borrow of what a reference points at does not keep that reference from being changed.
        if let Some(var) = node.root().local().filter(|&var| self.is_disturbed(var, later)) {
            match node.ty {
                Ty::Ref(_) => return self.hoist(node.used(Usage::Value)),
                Ty::RefMut(_) if later.iter().any(|operand| replaces(operand, var)) => {
                    return Err(RefusalReason::OperandOrder.at(node.range));
                }
                _ => {}
            }
        }
        if self.has_own_access(&node) {
            return Err(RefusalReason::OperandOrder.at(node.range));
        }
        match node.kind {
            Kind::Local(_) | Kind::Constant => {}
            Kind::Paren | Kind::Field | Kind::Deref | Kind::Index => {
                node.children[0] = self.pin_parts(std::mem::take(&mut node.children[0]), later)?;
                if let Some(index) = node.children.get_mut(1) {
                    *index = self.settle(std::mem::take(index), later)?;
                }
            }
            _ => return self.hoist(node),
        }
        Ok(node)
    }

    /// Whether reaching `node`, or into it, may run an `Index` or `Deref` of the user's.
    fn has_own_access(&self, node: &Node) -> bool {
        let items = self.setting.items;
        items.may_run_deref(&node.ty)
            || (node.kind == Kind::Index
                && items.may_run_index(&node.children[0].ty, &node.children[1].ty))
    }
}

/// Whether `code` assigns to `var`, or to a part of it that may be or hold a reference.
fn replaces(code: &Node, var: VarId) -> bool {
    code.any(&|part| {
        part.usage == Usage::Assigned && part.root().local() == Some(var) && !part.ty.is_primitive()
    })
}
