//! The statements written so far, and the scopes of temporaries.

use std::collections::HashMap;
use std::rc::Rc;

use super::ir::{Action, Block, Label, Sink, Stmt};
use super::labels::CallName;
use crate::model::body::{Body, Loan, Span, Var};
use crate::model::obstacle::Obstacle;
use crate::model::setting::Setting;
use crate::model::temporaries::leaks;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::Shared;
use crate::repair::{Projections, Views};
use crate::source::{Range, words};

/// A flattened function.
pub(crate) struct Flat {
    pub(crate) body: Block,
    pub(crate) vars: Vec<Var>,
    pub(crate) views: Views,
    /// The items declared in the body, which go before the loop.
    pub(crate) items: Vec<Range>,
}

pub(super) struct Flattener<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) group: &'a [Body],
    pub(super) shared: &'a Shared,
    pub(super) vars: Vec<Var>,
    pub(super) loans: &'a [Loan],
    pub(super) spans: &'a [Span],
    pub(super) views: Views,
    /// Whether the guard of a `RefCell` may be given up during a call.
    pub(super) may_release: bool,
    pub(super) items: Vec<Range>,
    pub(super) returns_unit: bool,
    /// Where the first variable with an observable drop is declared.
    pub(super) first_observable: usize,
    pub(super) call_names: HashMap<Range, CallName>,
    /// The blocks being written, innermost last.
    pub(super) levels: Vec<Vec<Stmt>>,
    pub(super) scope: TemporaryScope,
}

/// The statement, condition or branch at whose end the current temporaries are dropped.
#[derive(Default)]
pub(super) struct TemporaryScope {
    level: usize,
    /// The variables that now stand for its observable temporaries.
    pub(super) kept: Vec<VarId>,
    /// The statement that evaluates its first observable operand. An operand that is left unused,
    /// by a panic or a `?`, is dropped before even later temporaries, so those are declared above
    /// it.
    first_operand: Option<usize>,
}

pub(super) type Outcome<T = ()> = Result<T, Obstacle>;

impl Flattener<'_> {
    pub(super) fn emit(&mut self, stmt: Stmt) {
        match (&stmt.sink, &stmt.action) {
            (_, Action::Verbatim(node)) if matches!(node.kind, Kind::Let(_)) => {
                if let [pattern, value, otherwise @ ..] = &node.children[..] {
                    self.note_views(pattern, value, &node.kind, !otherwise.is_empty());
                }
            }
            (Sink::Let(pattern, ty), Action::Expression(value)) => {
                self.note_views(pattern, value, &Kind::Let(ty.clone()), false)
            }
            _ => {}
        }
        self.levels.last_mut().expect("a block is open").push(stmt);
    }

    pub(super) fn projections(&self) -> Projections<'_> {
        Projections { setting: self.setting, vars: &self.vars }
    }

    /// Notes any views that a `let`, a test or an arm binds.
    pub(super) fn note_views(&mut self, pattern: &Node, value: &Node, kind: &Kind, may_fail: bool) {
        // The `let` is run again after a call, so its coercion must run no code and copy nothing.
        let is_coerced = matches!(kind, Kind::Let(Some(_))) && pattern.ty != value.ty;
        let may_copy = value.ty.leads_to_reference() || value.ty.peeled().is_vague();
        if is_coerced && (may_copy || self.setting.items.may_run_deref(&value.ty)) {
            return;
        }
        let statement = || {
            let ty = if let Kind::Let(ty) = kind { ty.clone() } else { None };
            let typed = ty.as_ref().map(|ty| format!(": {ty}")).unwrap_or_default();
            let may_fail = may_fail && !pattern.shape().cannot_fail;
            let otherwise = if may_fail { " else { unreachable!() }" } else { "" };
            let hole = if pattern.shape().has_alternatives { "($)" } else { "$" };
            let template = format!("let {hole}{typed} = ${otherwise};");
            Node::written(Kind::Let(ty), &template, vec![pattern.clone(), value.clone()])
        };
        let projections = Projections { setting: self.setting, vars: &self.vars };
        self.views.note(projections, pattern, value, self.may_release, statement);
    }

    /// Whether `node` is a variable whose name may mean another by now.
    pub(super) fn may_be_hidden(&self, node: &Node) -> bool {
        let Some(var) = node.local() else { return false };
        let is_namesake = |other: &&Var| other.name == self.vars[var].name && !other.is_temporary;
        self.vars.iter().filter(is_namesake).count() > 1
    }

    pub(super) fn note_tests(&mut self, condition: &Node) {
        match condition.kind {
            Kind::Test => {
                self.note_views(&condition.children[0], &condition.children[1], &Kind::Test, true)
            }
            Kind::And => condition.children.iter().for_each(|part| self.note_tests(part)),
            _ => {}
        }
    }

    /// The statements that `write` emits.
    pub(super) fn collect<T>(
        &mut self,
        write: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<(Vec<Stmt>, T)> {
        self.levels.push(Vec::new());
        let result = write(self);
        Ok((self.levels.pop().unwrap_or_default(), result?))
    }

    /// The same in a new scope for temporaries, and whether it kept any.
    pub(super) fn collect_scope<T>(
        &mut self,
        write: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<(Vec<Stmt>, T, bool)> {
        let inner = TemporaryScope { level: self.levels.len(), ..TemporaryScope::default() };
        let outer = std::mem::replace(&mut self.scope, inner);
        let (stmts, result) = self.collect(write)?;
        Ok((stmts, result, !std::mem::replace(&mut self.scope, outer).kept.is_empty()))
    }

    /// Emits what `write` does with `sink`, in a block if that is needed to drop its temporaries.
    pub(super) fn in_scope(
        &mut self,
        sink: Sink,
        write: impl FnOnce(&mut Self, Sink) -> Outcome,
    ) -> Outcome {
        let (mut stmts, (), has_kept) = self.collect_scope(|this| write(this, sink.clone()))?;
        if !has_kept || matches!(sink, Sink::Return) {
            stmts.into_iter().for_each(|stmt| self.emit(stmt));
            return Ok(());
        }
        let has_value = |last: &mut Stmt| {
            !matches!(sink, Sink::Discard) && !matches!(last.sink, Sink::Return | Sink::Discard)
        };
        if let Some(last) = stmts.pop_if(has_value) {
            self.end_with(&mut stmts, last.action);
        }
        self.emit(Stmt::block(sink, Label::None, stmts));
        Ok(())
    }

    /// Makes `action` the value of a block, with its own temporaries dropped before the block's.
    pub(super) fn end_with(&mut self, stmts: &mut Vec<Stmt>, mut action: Action) {
        if let Action::Expression(value) = &action
            && self.setting.edition.has_late_temporaries()
            && leaks(self.setting, value)
        {
            let (var, ty) = (self.temporary("value", &value.ty), value.ty.clone());
            stmts.push(Stmt::new(self.binding(var), action));
            action = Action::Expression(Rc::new(
                Node::new(Kind::Local(var), Range::default(), vec![]).typed(ty),
            ));
        }
        stmts.push(Stmt::new(Sink::Value, action));
    }

    pub(super) fn temporary(&mut self, name: &str, ty: &Ty) -> VarId {
        let has_observable_drop = self.setting.has_observable_drop(ty);
        let name = name.to_owned();
        self.vars.push(Var {
            name,
            ty: ty.clone(),
            has_observable_drop,
            is_temporary: true,
            ..Var::default()
        });
        self.vars.len() - 1
    }

    pub(super) fn binding(&self, var: VarId) -> Sink {
        Sink::Let(Rc::new(Node::name_pattern(var)), None)
    }

    /// Evaluates `node` into a new variable by means of `write`, and returns its stand-in.
    pub(super) fn named(
        &mut self,
        mut node: Node,
        write: impl FnOnce(&mut Self, Node, Sink) -> Outcome,
    ) -> Outcome<Node> {
        let var = self.temporary(&self.name_for(&node), &node.ty);
        let may_change = node.usage.may_change() || node.usage == Usage::Matched;
        self.vars[var].is_mutable = may_change && !node.ty.is_shared_guard();
        let stand_in = stand_in(&mut node, var);
        let mut sink = self.binding(var);
        if stand_in.usage != Usage::Value && self.vars[var].has_observable_drop {
            self.keep(var);
            let is_released = self.may_release && node.ty.is_shared_guard();
            if !self.is_in_order() && !is_released {
                let level = &mut self.levels[self.scope.level];
                let index = self.scope.first_operand.unwrap_or(level.len());
                level.insert(index, Stmt::of(Action::Declare(var)));
                self.scope.first_operand = self.scope.first_operand.map(|index| index + 1);
                sink = Sink::Assign(var);
            }
        }
        write(self, node.into_bare().used(Usage::Value), sink)?;
        if let Some(original) = self.take_copy(var) {
            self.vars[original].is_mutable |= self.vars[var].is_mutable;
            return Ok(Node { kind: Kind::Local(original), ..stand_in });
        }
        if stand_in.usage == Usage::Value {
            self.note_operand(var);
        }
        Ok(stand_in)
    }

    /// Takes back a last `let var = original;`, if `original` is a finished total of a loop.
    fn take_copy(&mut self, var: VarId) -> Option<VarId> {
        let stmts = self.levels.last_mut()?;
        let last @ Stmt { action: Action::Expression(value), .. } = stmts.last()? else {
            return None;
        };
        let original = value.local().filter(|_| last.declared() == [var])?;
        let Var { is_temporary, is_kept, has_observable_drop, .. } = self.vars[original];
        let is_plain =
            is_temporary && is_kept && !has_observable_drop && !self.vars[var].has_observable_drop;
        let is_total = is_plain && stmts.iter().any(|stmt| stmt.declared() == [original]);
        is_total.then(|| stmts.pop()).map(|_| original)
    }

    /// Whether a temporary that is declared here and now is dropped when it should be.
    pub(super) fn is_in_order(&self) -> bool {
        self.scope.level + 1 == self.levels.len() && self.scope.first_operand.is_none()
    }

    /// Notes that `var` stands for an observable temporary, which lives to the end of the scope.
    pub(super) fn keep(&mut self, var: VarId) {
        self.vars[var].is_kept = true;
        self.scope.kept.push(var);
    }

    /// Notes that the last statement put an operand in `var`.
    pub(super) fn note_operand(&mut self, var: VarId) {
        if self.vars[var].has_observable_drop && self.is_in_order() {
            self.scope.first_operand = self.levels[self.scope.level].len().checked_sub(1);
        }
    }

    /// Evaluates `node`, which has no call, now.
    pub(super) fn hoist(&mut self, node: Node) -> Outcome<Node> {
        self.named(node, |this, node, sink| {
            this.emit(Stmt::new(sink, Action::Expression(Rc::new(node))));
            Ok(())
        })
    }

    /// A name for the value of `node`: that of a call's result in it, or else its last word.
    pub(super) fn name_for(&self, node: &Node) -> String {
        let node = node.bare();
        if let Some(name) = self.call_names.get(&node.range).filter(|_| node.callee.is_some()) {
            return name.label.clone();
        }
        let mut result = None;
        node.each(&mut |inner| {
            result = inner.local().filter(|&var| self.vars[var].is_temporary).or(result)
        });
        let text = node.range.text(self.setting.source);
        let name = match (&node.kind, result) {
            (Kind::Try | Kind::Local(_), Some(var)) => &self.vars[var].name,
            (_, Some(_)) => "partial",
            (Kind::And | Kind::Or, _) => "holds",
            (Kind::Method(_) | Kind::Index | Kind::Deref | Kind::Try, _)
            | (Kind::Borrow | Kind::Iterator, _) => {
                return self.name_for(&node.children[0]);
            }
            (Kind::Local(_) | Kind::Field, _) => words(text).last().unwrap_or(""),
            (Kind::Operation, _) if text.ends_with(')') => {
                text.split('(').next().and_then(|path| words(path).last()).unwrap_or("")
            }
            _ => "",
        };
        let name = name.trim_start_matches('_');
        let is_usable =
            name.starts_with(char::is_lowercase) && syn::parse_str::<syn::Ident>(name).is_ok();
        if is_usable { name.to_owned() } else { "value".to_owned() }
    }
}

/// A use of `var` that takes the place of `node` in its parent.
pub(super) fn stand_in(node: &mut Node, var: VarId) -> Node {
    let local = Node::new(Kind::Local(var), node.range, Vec::new()).typed(node.ty.clone());
    Node { usage: node.usage, shorthand: node.shorthand.take(), ..local }
}

/// Whether `node` decides which of its children run.
pub(super) fn is_compound(node: &Node) -> bool {
    match node.kind {
        Kind::If | Kind::Match | Kind::Block(_) | Kind::Loop(_) | Kind::For(_) => true,
        Kind::And | Kind::Or => node.children[1].has_call(),
        _ => false,
    }
}
