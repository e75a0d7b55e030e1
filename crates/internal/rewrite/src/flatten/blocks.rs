//! Functions, blocks and `let` statements, with the comments between them.

use std::rc::Rc;

use super::flattener::{Flat, Flattener, Outcome, TemporaryScope, is_compound};
use super::ir::{Action, Block, Head, Label, Sink, Stmt};
use super::labels::call_names;
use super::moves::is_surely_moved;
use crate::model::body::{Body, Var};
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::model::temporaries::{extends, holds, is_temporary, leaks, unwinds_by_position};
use crate::model::tree::{Form, Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::Shared;
use crate::repair::Views;
use crate::source::{Range, comments_in_gap};

pub(crate) fn flatten(
    setting: Setting,
    group: &[Body],
    shared: &Shared,
    body: &Body,
) -> Result<Flat, Obstacle> {
    check_destructuring(setting, body)?;
    let mut first_observable = usize::MAX;
    body.root.each(&mut |node| {
        // A guard that may be given up has no moment at which it must be dropped.
        let is_released = |var: &Var| body.may_release && var.ty.is_shared_guard();
        let is_observable = |var: &Var| var.has_observable_drop && !is_released(var);
        if matches!(node.kind, Kind::Bind(var, _) if is_observable(&body.vars[var])) {
            first_observable = first_observable.min(node.range.start);
        }
    });
    if body.parameters.iter().any(|parameter| body.vars[parameter.var].has_observable_drop) {
        first_observable = 0;
    }
    let returns_unit = setting.items.return_ty(&setting.items.functions[body.function]) == Ty::UNIT;
    let mut flattener = Flattener {
        setting,
        group,
        shared,
        vars: body.vars.clone(),
        loans: &body.loans,
        spans: &body.spans,
        views: Views::default(),
        may_release: body.may_release,
        items: Vec::new(),
        returns_unit,
        first_observable,
        call_names: call_names(setting, body, group.len() == 1),
        levels: Vec::new(),
        scope: TemporaryScope::default(),
    };
    let root = body.root.clone();
    flattener.items = root
        .children
        .iter()
        .filter(|child| child.kind == Kind::Item)
        .map(|item| item.range)
        .collect();
    let mut stmts =
        if setting.keeps_calls() { Vec::new() } else { flattener.parameter_patterns(body)? };
    stmts.extend(
        flattener.branch(root, if returns_unit { Sink::Discard } else { Sink::Return })?.stmts,
    );
    stmts.extend(returns_unit.then(bare_return));
    number(&mut stmts, &mut 0);
    let bindings = body.inputs();
    let Flattener { vars, views, items, .. } = flattener;
    Ok(Flat { body: Block { bindings, stmts }, vars, views, items })
}

pub(crate) fn bare_return() -> Stmt {
    let unit = Node::written(Kind::Constant, "()", Vec::new()).typed(Ty::UNIT);
    Stmt::new(Sink::Return, Action::Expression(Rc::new(unit)))
}

fn number(stmts: &mut [Stmt], next: &mut usize) {
    for stmt in stmts {
        stmt.point = *next;
        *next += 2;
        if let Action::Compound(_, blocks) = &mut stmt.action {
            blocks.iter_mut().for_each(|block| number(&mut block.stmts, next));
        }
    }
}

/// The comments between two pieces of code: one that ends the first's line, and the rest. An empty
/// one stands for a blank line.
pub(super) fn comments_between(
    source: &str,
    start: usize,
    end: usize,
) -> (Option<String>, Vec<String>) {
    let gap = &source[start..end];
    let (mut on_line, mut below) = (None, Vec::new());
    let mut done = 0;
    for comment in comments_in_gap(gap).into_iter().chain([Range::empty(gap.len())]) {
        let line_ends = gap[done..comment.start].matches('\n').count();
        let text = comment.text(gap).trim_end().to_owned();
        below.extend((line_ends > 1).then(String::new));
        if done == 0 && line_ends == 0 && !text.is_empty() {
            on_line = Some(text);
        } else if !text.is_empty() {
            below.push(text);
        }
        done = comment.end;
    }
    (on_line, below)
}

/// `(a, _) = CALL` drops what it leaves before it assigns, and a variable for the result would do so after.
fn check_destructuring(setting: Setting, body: &Body) -> Result<(), Obstacle> {
    let mut found = None;
    body.root.each(&mut |node| {
        if node.form == Form::Destructuring && node.has_call() && holds(setting, &node.children[0])
        {
            found = Some(node.range);
        }
    });
    found.map_or(Ok(()), |at| Err(RefusalReason::Temporary.at(at)))
}

impl Flattener<'_> {
    /// A branch, an arm or the body of a loop or function. Its temporaries end with it.
    pub(super) fn branch(&mut self, node: Node, sink: Sink) -> Outcome<Block> {
        self.check_last(&node)?;
        let has_call = node.has_call();
        let (mut stmts, ()) = self.collect(|this| {
            this.in_scope(sink, |this, sink| match node.kind {
                Kind::Block(None) => this.block(node, sink, false),
                _ => this.lower(node, sink, false),
            })
        })?;
        // A block that fills the branch, but for the declarations of temporaries, needs no braces.
        while let [before @ .., Stmt { action: Action::Compound(head, blocks), sink, .. }] =
            &mut stmts[..]
            && before.iter().all(|stmt| matches!(stmt.action, Action::Declare(_)))
            && !matches!(sink, Sink::Let(..) | Sink::Assign(_))
            && matches!(**head, Head::Block(Label::None))
        {
            let inner = blocks.remove(0).stmts;
            stmts.pop();
            stmts.extend(inner);
        }
        // Once the code is cut, the value may stand where its temporaries would live longer.
        if has_call && let Some(last) = stmts.pop_if(|last| matches!(last.sink, Sink::Value)) {
            self.end_with(&mut stmts, last.action);
        }
        Ok(Block { bindings: Vec::new(), stmts })
    }

    /// `keep` says that a call follows while the block's last temporaries are alive.
    pub(super) fn block(&mut self, node: Node, sink: Sink, keep: bool) -> Outcome {
        let label = match &node.kind {
            Kind::Block(Some(label)) => Label::Written(node.range.start, label.clone()),
            _ => Label::None,
        };
        let inner = inner_sink(&sink);
        let source = self.setting.written;
        let last_call = node.children.iter().rposition(Node::has_call);
        let starts: Vec<usize> =
            node.children.iter().map(|child| child.range.start).chain([node.range.end]).collect();
        let is_written = node.template.is_some();
        let comments_between = |source, start, end| {
            if is_written { Default::default() } else { comments_between(source, start, end) }
        };
        let (stmts, ()) = self.collect(|this| {
            let (on_line, below) = comments_between(source, node.range.start, starts[0]);
            this.comments(on_line.into_iter().chain(below));
            for (index, child) in node.children.into_iter().enumerate() {
                let (mut on_line, mut below) =
                    comments_between(source, child.range.end, starts[index + 1]);
                if child.has_call() || !child.is_statement() || !child.finishes() {
                    this.comments(on_line.take());
                }
                if !child.is_statement() || !child.finishes() {
                    this.comments(std::mem::take(&mut below));
                }
                if child.is_statement() {
                    this.statement(
                        child,
                        last_call.is_some_and(|last| index < last),
                        last_call.is_some(),
                    )?;
                } else {
                    this.last_expression(child, inner.clone(), keep)?;
                }
                if let Some(text) = on_line {
                    this.emit(Stmt::of(Action::Comment { text, ends_line: true }));
                }
                this.comments(below);
            }
            Ok(())
        })?;
        if is_written && matches!(label, Label::None) && self.needs_no_braces(&stmts) {
            for stmt in stmts {
                let is_value = matches!(stmt.sink, Sink::Value);
                self.emit(if is_value { Stmt { sink: sink.clone(), ..stmt } } else { stmt });
            }
            return Ok(());
        }
        self.emit(Stmt::block(sink, label, stmts));
        Ok(())
    }

    /// Whether the end of a block that the converter wrote would neither drop nor uncover anything.
    fn needs_no_braces(&self, stmts: &[Stmt]) -> bool {
        let Some((last, earlier)) = stmts.split_last() else { return false };
        let is_idle = |var: VarId| {
            let is_result = is_surely_moved(std::slice::from_ref(last), var);
            self.vars[var].is_temporary && (!self.vars[var].has_observable_drop || is_result)
        };
        matches!(last.sink, Sink::Value | Sink::Return)
            && earlier.iter().flat_map(Stmt::declared).all(is_idle)
    }

    fn comments(&mut self, comments: impl IntoIterator<Item = String>) {
        for text in comments {
            self.emit(Stmt::of(Action::Comment { text, ends_line: false }));
        }
    }

    /// Variables unwind as a statement's operands and temporaries do, and not as a last value's.
    fn check_last(&self, node: &Node) -> Outcome {
        let node = node.bare();
        if node.has_call() && unwinds_by_position(self.setting, node) {
            return Err(RefusalReason::Temporary.at(node.range));
        }
        Ok(())
    }

    fn last_expression(&mut self, node: Node, sink: Sink, keep: bool) -> Outcome {
        self.check_last(&node)?;
        if self.setting.edition.has_late_temporaries() {
            // Its temporaries outlive the block's variables, which matters if any of those is
            // observable.
            let outlives_observable = self.first_observable < node.range.start;
            self.lower(node, sink, keep || outlives_observable)
        } else {
            self.in_scope(sink, |this, sink| this.lower(node, sink, false))
        }
    }

    fn statement(&mut self, mut node: Node, is_before_call: bool, is_cut: bool) -> Outcome {
        match node.kind {
            Kind::Item if self.items.contains(&node.range) => {}
            Kind::Item if is_cut => self.items.push(node.range),
            Kind::Let(_) => self.local(node, is_before_call)?,
            Kind::Statement if is_before_call && self.is_base_case(&node.children[0]) => {
                self.branches(node.children.remove(0), Sink::Discard, false)?
            }
            Kind::Statement if node.has_call() && self.discards_value(&node) => {
                let value = node.children.remove(0).used(Usage::Value);
                self.in_scope(Sink::Discard, |this, sink| {
                    let value =
                        this.named(value, |this, node, sink| this.lower(node, sink, true))?;
                    this.finish(value, sink);
                    Ok(())
                })?;
            }
            Kind::Statement if node.has_call() || node.children[0].kind == Kind::Return => {
                let value = node.children.remove(0);
                self.in_scope(Sink::Discard, |this, sink| this.lower(value, sink, false))?;
            }
            _ => self.emit(Stmt::of(Action::Verbatim(Rc::new(node)))),
        }
        Ok(())
    }

    /// Whether `statement` throws away the value of some branches, and the branches cannot do so
    /// themselves. It is dropped after their variables, and gives them all one type.
    fn discards_value(&self, statement: &Node) -> bool {
        let value = statement.children[0].bare();
        let values = value.branch_values();
        let is_number = |part: &Node| part.local().is_some() && part.ty.any(&Ty::is_number);
        let passes_type = |value: &&Node| value.callee.is_none() && value.any(&is_number);
        is_compound(value)
            && statement.range.text(self.setting.source).ends_with(';')
            && value.ty != Ty::UNIT
            && !values.is_empty()
            && (values.iter().all(|value| self.setting.has_observable_drop(&value.ty))
                || (values.len() > 1 && values.iter().any(passes_type)))
    }

    /// Whether `node` is an `if` that returns, which a simpler loop may take for its condition.
    fn is_base_case(&self, node: &Node) -> bool {
        matches!((&node.kind, &node.children[..]), (Kind::If, [_, then]) if self.ends_call(then))
            && !node.has_call()
            && !leaks(self.setting, node)
    }

    fn ends_call(&self, block: &Node) -> bool {
        let last = block.children.last().and_then(|last| match last.kind {
            Kind::Statement => last.children.first(),
            _ => Some(last),
        });
        self.setting.style.is_neat()
            && !self.setting.keeps_calls()
            && last.is_some_and(|last| last.kind == Kind::Return)
    }

    fn local(&mut self, mut node: Node, is_before_call: bool) -> Outcome {
        let Kind::Let(annotation) = node.kind.clone() else { return Ok(()) };
        let shape = node.children[0].shape();
        let Some(value) = node.children.get(1) else {
            node.bindings().into_iter().for_each(|var| self.emit(Stmt::of(Action::Declare(var))));
            return Ok(());
        };
        let is_extended = extends(self.setting, value)
            || (shape.has_ref && is_temporary(self.setting, value.root()));
        if is_extended && (is_before_call || value.has_call()) {
            return Err(RefusalReason::Temporary.at(value.range));
        }
        if value.has_call() && value.usage == Usage::Value && node.children.len() == 2 {
            let (value, pattern) = (node.children.remove(1), node.children.remove(0));
            let sink = Sink::Let(Rc::new(pattern), annotation);
            return self.in_scope(sink, |this, sink| this.lower(value, sink, false));
        }
        if value.has_call() {
            node.children[1] = self.matched_once(std::mem::take(&mut node.children[1]))?;
        }
        let stmt = match <[Node; 3]>::try_from(std::mem::take(&mut node.children)) {
            Ok([pattern, value, otherwise])
                if otherwise.has_call() || (is_before_call && self.ends_call(&otherwise)) =>
            {
                self.note_views(&pattern, &value, &node.kind, true);
                let otherwise = self.branch(otherwise, Sink::Discard)?;
                Stmt::compound(
                    Sink::Discard,
                    Head::LetElse(pattern.into(), annotation, value),
                    vec![otherwise],
                )
            }
            children => {
                node.children = children.map_or_else(|fewer| fewer, Vec::from);
                Stmt::of(Action::Verbatim(Rc::new(node)))
            }
        };
        self.emit(stmt);
        Ok(())
    }

    /// The value of a `let` whose pattern may leave a part of it, to be dropped with the statement.
    fn matched_once(&mut self, value: Node) -> Outcome<Node> {
        let (range, usage) = (value.range, value.usage);
        let has_leftover = is_temporary(self.setting, value.bare());
        let is_place = value.is_place();
        let (value, is_wrapped) =
            self.isolated(if is_place { value } else { value.used(Usage::Value) })?;
        if is_wrapped && (has_leftover || is_place) {
            return Err(RefusalReason::Temporary.at(range));
        }
        if has_leftover && value.is_place() {
            return Ok(Node::written(Kind::Operation, "std::convert::identity($)", vec![value]));
        }
        Ok(value.used(usage))
    }
}

/// Where the branches of a statement put their values.
pub(super) fn inner_sink(sink: &Sink) -> Sink {
    match sink {
        Sink::Discard | Sink::Return => sink.clone(),
        Sink::Let(..) | Sink::Assign(_) | Sink::Value => Sink::Value,
    }
}
