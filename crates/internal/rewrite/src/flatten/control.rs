//! Branches that hold a call.

use std::rc::Rc;

use super::blocks::{bare_return, comments_between, inner_sink};
use super::flattener::{Flattener, Outcome, is_compound};
use super::guards::{check_guard, has_test};
use super::ir::{Action, Arm, Block, Head, Sink, Stmt};
use crate::model::obstacle::RefusalReason;
use crate::model::temporaries::{holds, leaks};
use crate::model::tree::{Kind, Node};
use crate::model::ty::Ty;

impl Flattener<'_> {
    /// Emits `node`, with its value going to `sink`. `keep` says that a call will follow while the
    /// temporaries of `node` are alive.
    pub(super) fn lower(&mut self, node: Node, mut sink: Sink, keep: bool) -> Outcome {
        let mut node = node.into_bare();
        if self.setting.style.is_neat() {
            node = leaning_right(node);
        }
        let is_open = node.has_call() || (keep && leaks(self.setting, &node));
        let is_compound = is_compound(&node);
        // Each branch may end up in a different copy of the code, with no other to give it a type.
        // What an annotation leaves open, `cut` ties, but it can only tie a variable.
        if let (Sink::Let(pattern, annotation @ None), true) = (&mut sink, is_open && is_compound) {
            if !pattern.shape().is_name && node.ty.any(&|part| *part == Ty::Number) {
                return Err(RefusalReason::UnknownNumber.at(node.range));
            }
            *annotation = node.ty.annotation();
        }
        if matches!(sink, Sink::Discard) && is_open && takes_type_from_call(&node) {
            return Err(RefusalReason::UnknownNumber.at(node.range));
        }
        if is_open && is_compound && self.may_lose_deref(&node, &sink) {
            return Err(RefusalReason::OperandOrder.at(node.range));
        }
        let can_be_left = matches!(node.kind, Kind::Loop(_) | Kind::For(_) | Kind::Block(Some(_)));
        if is_open && can_be_left && matches!(sink, Sink::Return) {
            if !node.finishes() {
                return self.lower(node, Sink::Discard, keep);
            }
            node = self.named(node, |this, node, sink| this.lower(node, sink, keep))?;
        }
        match node.kind {
            Kind::Return => self.exit(node.children.pop(), keep),
            Kind::Block(_) if is_open => self.block(node, sink, keep),
            Kind::If if is_open && self.setting.edition.has_late_temporaries() => {
                self.branches(node, sink, keep)
            }
            Kind::If if is_open => {
                self.in_scope(sink, |this, sink| this.branches(node, sink, false))
            }
            Kind::Match if is_open => self.choice(node, sink, keep),
            Kind::And | Kind::Or if node.children[1].has_call() => self.short_circuit(node, sink),
            Kind::Loop(_) if is_open => self.repeat(node, sink),
            Kind::For(_) if is_open => self.in_scope(sink, |this, sink| this.iterate(node, sink)),
            _ if node.callee.is_some() && self.setting.keeps_calls() => {
                let call = self.operands(node, true)?;
                self.finish(Node { callee: None, ..call }, sink);
                Ok(())
            }
            _ => {
                let value = self.residue(node, keep)?;
                self.finish(value, sink);
                Ok(())
            }
        }
    }

    /// Whether a branch may run a `Deref` to fit the others, for a value that no variable gets.
    fn may_lose_deref(&self, node: &Node, sink: &Sink) -> bool {
        let is_unused = match sink {
            Sink::Let(pattern, _) => pattern.bindings().is_empty(),
            _ => matches!(sink, Sink::Discard),
        };
        let may_deref =
            |value: &&Node| value.ty.is_reference() && self.setting.items.may_run_deref(&value.ty);
        let values = if is_unused { node.branch_values() } else { Vec::new() };
        values.iter().any(may_deref) && values.iter().any(|value| value.ty != values[0].ty)
    }

    pub(super) fn finish(&mut self, mut value: Node, sink: Sink) {
        if matches!(sink, Sink::Discard) && value.template.as_deref() == Some("()") {
            return;
        }
        if let (Sink::Discard, Some(var)) = (&sink, value.local()) {
            if !self.vars[var].has_observable_drop {
                return;
            }
            value = Node::written(Kind::Operation, "drop($)", vec![value]);
        }
        self.emit(Stmt::new(sink, Action::Expression(Rc::new(value))));
    }

    fn exit(&mut self, value: Option<Node>, keep: bool) -> Outcome {
        let sink = if self.returns_unit { Sink::Discard } else { Sink::Return };
        match value {
            // With no semicolon, the `return` has no scope of its own for temporaries.
            Some(value) if keep && leaks(self.setting, &value) => self.lower(value, sink, true)?,
            Some(value) => self.in_scope(sink, |this, sink| this.lower(value, sink, false))?,
            None => {}
        }
        if self.returns_unit {
            self.emit(bare_return());
        }
        Ok(())
    }

    fn short_circuit(&mut self, mut node: Node, sink: Sink) -> Outcome {
        let (right, left) = (node.children.remove(1), node.children.remove(0));
        let (left, _) = self.isolated(left)?;
        let constant = Node::written(
            Kind::Constant,
            if node.kind == Kind::Or { "true" } else { "false" },
            vec![],
        );
        let mut blocks = vec![self.branch(right, inner_sink(&sink))?];
        let condition = match (&node.kind, &sink) {
            (Kind::And, Sink::Discard) => left,
            (_, Sink::Discard) => Node::written(Kind::Operation, "!($)", vec![left.into_bare()]),
            _ => {
                blocks.insert(
                    usize::from(node.kind == Kind::And),
                    self.branch(constant, inner_sink(&sink))?,
                );
                left
            }
        };
        self.emit(Stmt::compound(sink, Head::If(condition.into_bare()), blocks));
        Ok(())
    }

    pub(super) fn branches(&mut self, mut node: Node, sink: Sink, keep: bool) -> Outcome {
        let mut condition = node.children.remove(0);
        if condition.kind == Kind::And && condition.has_call() && node.children.len() == 1 {
            // `if a && b { … }` is `if a { if b { … } }`.
            let (right, left) = (condition.children.remove(1), condition.children.remove(0));
            let inner = Node::written(Kind::If, "if $ $", vec![right, node.children.remove(0)]);
            return self.branches(
                Node::written(Kind::If, "if $ { $ }", vec![left, inner]),
                sink,
                keep,
            );
        }
        if let (Kind::Or, [then]) = (&condition.kind, &node.children[..])
            && condition.children[1].has_call()
            && self.setting.style.is_neat()
            && only_leaves(then)
        {
            // `if a || b { return }` is `if a { return } if b { return }`, which needs no join.
            for side in condition.children {
                let test = Node::written(Kind::If, "if $ $", vec![side.into_bare(), then.clone()])
                    .typed(Ty::UNIT);
                self.in_scope(Sink::Discard, |this, sink| this.lower(test, sink, false))?;
            }
            self.finish(Node::written(Kind::Constant, "()", Vec::new()).typed(Ty::UNIT), sink);
            return Ok(());
        }
        let is_late = self.setting.edition.has_late_temporaries();
        let kept_before = self.scope.kept.len();
        let waits = node.children[0].has_call() || (is_late && node.has_call());
        if condition.kind == Kind::Test {
            condition.children[1] =
                self.operand(std::mem::take(&mut condition.children[1]), keep || waits)?;
        } else if !has_test(&condition) {
            condition = self.isolated(condition)?.0;
        } else if condition.has_call() {
            return Err(RefusalReason::InLetChain.at(condition.range));
        } else if waits
            && condition.any(&|test| test.kind == Kind::Test && leaks(self.setting, test))
        {
            return Err(RefusalReason::Temporary.at(condition.range));
        }
        let kept = self.scope.kept[kept_before..].to_vec();
        self.note_tests(&condition);
        let mut blocks = Vec::new();
        for branch in node.children {
            blocks.push(self.branch(branch, inner_sink(&sink))?);
        }
        blocks[0].bindings = condition.bindings();
        if let (false, Some(otherwise)) = (is_late, blocks.get_mut(1)) {
            if !kept.is_empty() && leaks(self.setting, &condition) {
                return Err(RefusalReason::Temporary.at(condition.range));
            }
            for var in kept {
                let local = Node::new(Kind::Local(var), condition.range, Vec::new());
                let dropped = Node::written(Kind::Operation, "drop($)", vec![local]);
                otherwise.stmts.insert(0, Stmt::of(Action::Expression(Rc::new(dropped))));
            }
        }
        self.emit_with_head(sink, Head::If(condition.into_bare()), blocks)
    }

    /// Emits an `if` or `match`. Before edition 2024, temporaries left in its head would outlive
    /// the variables that stand for earlier ones, unless it is a statement.
    fn emit_with_head(&mut self, sink: Sink, head: Head, blocks: Vec<Block>) -> Outcome {
        if let Head::If(value) | Head::Match(value, _) = &head
            && self.setting.edition.has_late_temporaries()
            && !self.scope.kept.is_empty()
            && (value.kind == Kind::Test || matches!(head, Head::Match(..)))
            && holds(self.setting, value)
        {
            return Err(RefusalReason::Temporary.at(value.range));
        }
        self.emit(Stmt::compound(sink, head, blocks));
        Ok(())
    }

    fn choice(&mut self, mut node: Node, sink: Sink, keep: bool) -> Outcome {
        self.join_arms(&mut node);
        self.move_guards(&mut node)?;
        let value = std::mem::take(&mut node.children[0]);
        let mut done = value.range.end;
        let waits = keep || node.has_call();
        let value = self.operand(value, waits)?;
        if !waits {
            node.children[0] = value;
            self.finish(node, sink);
            return Ok(());
        }
        let (mut arms, mut blocks) = (Vec::<Arm>::new(), Vec::new());
        for mut arm in node.children.into_iter().skip(1) {
            let start = if arm.template.is_some() { arm.range.start } else { done };
            let (on_line, mut comments) =
                comments_between(self.setting.written, start, arm.range.start);
            arms.last_mut()
                .map_or(&mut comments, |previous| &mut previous.comments)
                .extend(on_line);
            done = arm.range.end;
            let pattern = arm.children.remove(0);
            let body = arm.children.pop().unwrap_or_default();
            let guard = arm.children.pop();
            guard.iter().try_for_each(check_guard)?;
            self.note_views(&pattern, &value, &Kind::Arm, true);
            blocks.push(Block {
                bindings: pattern.bindings(),
                ..self.branch(body, inner_sink(&sink))?
            });
            arms.push(Arm { comments, pattern, guard });
        }
        if let Some(last) = arms.last_mut() {
            let end = node.range.end.max(done);
            last.comments.extend(comments_between(self.setting.written, done, end).0);
        }
        self.emit_with_head(sink, Head::Match(value.into_bare(), arms), blocks)
    }
}

/// `(a && CALL) && b` as `a && (CALL && b)`, which runs the same tests and needs no join.
fn leaning_right(mut node: Node) -> Node {
    let template = if node.kind == Kind::And { "$ && $" } else { "$ || $" };
    while matches!(node.kind, Kind::And | Kind::Or)
        && node.children[0].kind == node.kind
        && node.children[0].has_call()
        && !has_test(&node)
    {
        let (last, mut inner) = (node.children.remove(1), node.children.remove(0));
        let rest = Node::written(node.kind.clone(), template, vec![inner.children.remove(1), last]);
        node.children = vec![inner.children.remove(0), rest.typed(Ty::named("bool"))];
        node.template = Some(template.to_owned());
    }
    node
}

/// Whether `block` is one `return`, with no more than a constant.
fn only_leaves(block: &Node) -> bool {
    let is_other = |node: &Node| {
        !matches!(node.kind, Kind::Block(None) | Kind::Statement | Kind::Return | Kind::Constant)
    };
    block.children.len() == 1 && !block.finishes() && !block.any(&is_other)
}

/// Whether a branch of `node` has a number whose type may come from another branch that calls.
fn takes_type_from_call(node: &Node) -> bool {
    let all = node.branch_values();
    let is_open = |value: &&Node| {
        !value.has_call()
            && !value.ty.is_settled()
            && value.ty != Ty::Inert
            && value.any(&|part| part.ty == Ty::Number)
    };
    all.iter().any(|value| value.has_call() && value.ty.any(&Ty::is_number))
        && all.iter().any(is_open)
}
