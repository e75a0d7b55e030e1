//! What is known while the entry or one frame of a function is built.

use std::collections::HashSet;

use super::exits::{Exits, ResultExit};
use super::plan::Plan;
use super::spelling::Spelling;
use crate::cut::Member;
use crate::flatten::ir::{ResumePoint, Stmt, each_node};
use crate::model::obstacle::Obstacle;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::print::tree::{self, Expr, Keyword, Variable};
use crate::source::Range;

pub(super) struct Emitter<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) index: usize,
    pub(super) member: &'a Member<'a>,
    pub(super) spelling: &'a Spelling,
    pub(super) segment: &'a [Stmt],
    pub(super) is_entry: bool,
    pub(super) exits: Exits,
    /// Whether each call is marked where it is made, since the loop has no place where it starts.
    pub(super) marks_calls: bool,
    /// The variables that the segment uses, if only to save them again.
    used: HashSet<VarId>,
    /// Those that it may change.
    changed: HashSet<VarId>,
    /// The jumps of the open loops and blocks. Each that now leaves a block has its label.
    pub(super) labels: Vec<(Kind, Option<String>)>,
    /// The result of the call, where it is used without a name of its own.
    pub(super) unnamed: Option<(VarId, Expr)>,
    /// The values of variables that are declared only to be handed on to a join.
    pub(super) postponed: Vec<(VarId, Expr)>,
    /// The frame that has been pushed before a branch, since both its sides would push it.
    pub(super) pushed_early: Option<ResumePoint>,
    /// The `?` whose value the statement before has put in a variable.
    pub(super) named_try: Option<Range>,
    pub(super) leaves_body: bool,
    pub(super) in_closure: bool,
    pub(super) obstacle: Option<Obstacle>,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(plan: &'a Plan<'a>, index: usize, segment: &'a [Stmt], exits: Exits) -> Self {
        let member = &plan.members[index];
        Self {
            plan,
            index,
            member,
            spelling: &plan.spellings[index],
            segment,
            used: member.used_by(segment),
            changed: changed_by(member, segment),
            labels: Vec::new(),
            unnamed: None,
            postponed: Vec::new(),
            pushed_early: None,
            named_try: None,
            is_entry: false,
            marks_calls: false,
            exits,
            leaves_body: false,
            in_closure: false,
            obstacle: None,
        }
    }

    /// Counts the variables of code that goes with the segment, such as its loop's condition.
    pub(super) fn note_uses(&mut self, node: &Node) {
        node.each(&mut |part| self.used.extend(part.local()));
    }

    pub(super) fn name(&self, var: VarId) -> &'a str {
        &self.member.flat.vars[var].name
    }

    pub(super) fn variable(&self, var: VarId) -> Expr {
        let var = &self.member.flat.vars[var];
        Expr::Variable(Variable {
            name: var.name.clone(),
            is_number: var.ty.is_number(),
            is_mutable: var.is_mutable,
        })
    }

    /// A variable as a new pattern binds it in this segment.
    pub(super) fn binding(&self, var: VarId) -> String {
        let name = self.name(var);
        let is_used = self.used.contains(&var) || self.plan.setting.goal.is_marked;
        if !is_used && !name.starts_with('_') {
            return self.plan.unused_name(name);
        }
        let is_mutable = self.member.flat.vars[var].is_mutable && self.changed.contains(&var);
        let is_mutable = is_mutable || self.plan.is_reassigned(var);
        format!("{}{name}", if is_mutable { "mut " } else { "" })
    }

    /// A type that came from the function, or that the converter wrote for one of its values.
    pub(super) fn annotation(&self, ty: Option<&String>) -> Option<Expr> {
        let code = self.spelling.of_code(ty?);
        Some(if self.is_authors(ty?) { Expr::plain(code) } else { Expr::written(&code, []) })
    }

    /// Whether the function, or one that it has taken in, has a type that is written so.
    pub(super) fn is_authors(&self, ty: &str) -> bool {
        let (setting, body) = (self.plan.setting, self.member.body);
        let mut functions = body.inlined.iter().chain([&body.function]);
        functions.any(|&id| setting.items.functions[id].range.text(setting.source).contains(ty))
    }

    /// Ends the running call with `value`. `is_last` says that nothing follows.
    pub(super) fn give(&mut self, value: Expr, is_last: bool) -> Vec<tree::Stmt> {
        if self.plan.placeholder.is_none() {
            return self.finish(self.result(value), is_last);
        }
        let assignment = tree::Stmt::Expr(Expr::assign(self.plan.returned(), value));
        [vec![assignment], self.finish(self.result(Expr::UNIT), is_last)].concat()
    }

    /// The same in the place of a `return`.
    pub(super) fn give_early(&mut self, value: Expr) -> Expr {
        match <[tree::Stmt; 1]>::try_from(self.give(value, false)) {
            Ok([tree::Stmt::Expr(jump)]) => jump,
            Ok(only) => Expr::Block(only.into()),
            Err(stmts) => Expr::Block(stmts),
        }
    }

    /// A function's value as the loop holds it.
    fn result(&self, value: Expr) -> Expr {
        let value = match self.plan.result_variant(self.index) {
            Some(variant) => Expr::variant(&variant, vec![value]),
            None => value,
        };
        match (self.exits.wraps(), self.plan.is_optional) {
            (true, _) => self.plan.ended(value),
            (false, true) => Expr::written("Some($)", [value]),
            (false, false) => value,
        }
    }

    /// Whether the code gives `()` by coming to its end.
    pub(super) fn yields_nothing(&self) -> bool {
        self.exits.yields_last() && self.plan.is_unit() && !self.exits.has_value()
    }

    /// Ends the code with `value`, which is already as the loop holds it.
    pub(super) fn finish(&mut self, value: Expr, is_last: bool) -> Vec<tree::Stmt> {
        let value = Some(value).filter(|value| *value != Expr::UNIT);
        if is_last && self.exits.yields_last() {
            return Vec::from_iter(value.map(tree::Stmt::Bare));
        }
        self.leaves_body = true;
        let steps = match &self.exits.result {
            ResultExit::Value => {
                vec![Expr::jump(Keyword::Break, Some(&self.plan.words.body_label), value)]
            }
            ResultExit::Tail | ResultExit::Return => vec![Expr::jump(Keyword::Return, None, value)],
            ResultExit::Break(label) => vec![Expr::jump(Keyword::Break, Some(label), value)],
            ResultExit::Assign(variable, label) => {
                let assignment = value.map(|value| Expr::assign(variable.clone(), value));
                assignment
                    .into_iter()
                    .chain([Expr::jump(Keyword::Continue, Some(label), None)])
                    .collect()
            }
        };
        steps.into_iter().map(tree::Stmt::Expr).collect()
    }
}

fn changed_by(member: &Member, segment: &[Stmt]) -> HashSet<VarId> {
    let mut changed = HashSet::new();
    each_node(segment, &mut |parent| {
        let has_ref = || parent.any(&|node| matches!(node.kind, Kind::Bind(_, "ref mut ")));
        for child in [parent].into_iter().chain(&parent.children) {
            let Some(var) = child.local() else { continue };
            let ty = &member.flat.vars[var].ty;
            let is_changed = match child.usage {
                Usage::Assigned => true,
                Usage::Changed if ty.is_reference() => {
                    parent.kind == Kind::Borrow || parent.is_opaque_macro()
                }
                Usage::Receiver => !ty.is_reference() && !ty.is_primitive(),
                Usage::Matched => has_ref(),
                usage => usage == Usage::Changed,
            };
            changed.extend(is_changed.then_some(var));
        }
    });
    changed
}
