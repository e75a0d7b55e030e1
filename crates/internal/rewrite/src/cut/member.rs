//! One function of a group, taken through the passes that work on a function at a time.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::huge_arrays::check_arrays;
use super::inference::{check_dead_values, check_inference, used_by_dead_code};
use super::machine::{Machine, Rules, cut};
use super::ties::tie;
use crate::flatten::ir::{Action, ResumePoint, Sink, Stmt, assigns, each_node, each_stmt};
use crate::flatten::{Flat, flatten};
use crate::liveness::check_reborrows;
use crate::liveness::{Kept, check_lenders, copied_arguments, keep_more, kept};
use crate::model::body::{Body, Var};
use crate::model::items::Function;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::model::stage::{Stage, Style};
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::Shared;
use crate::source::Range;

/// These keep the compiler's check of the loop within its time limit.
const MAX_CALLS: usize = 2000;
const MAX_VARIABLES: usize = 5000;

/// The most nodes that a modest loop writes twice, some five lines.
const COPY_LIMIT: usize = 40;
/// The same where there is no result, and sharing costs less.
const UNIT_COPY_LIMIT: usize = 20;

pub(crate) struct Member<'a> {
    pub(crate) function: &'a Function<'a>,
    pub(crate) body: &'a Body,
    pub(crate) flat: Flat,
    pub(crate) kept: HashMap<ResumePoint, Kept>,
    pub(crate) machine: Machine,
    pub(crate) returns: Ty,
    /// For a search that has been made to return nothing, its answer if no call ends it sooner.
    pub(crate) last_answer: Option<bool>,
    /// Its parameters that stay outside the loop, in the group's order.
    pub(crate) shared: Vec<VarId>,
    pub(crate) varying: Vec<VarId>,
    /// The variables that are in scope where some frame waits.
    pub(crate) in_scope_at_calls: HashSet<VarId>,
    /// Those that some frame holds.
    pub(crate) saved_anywhere: HashSet<VarId>,
    /// Those whose `let` no longer gets its type from all their uses, since a frame declares them
    /// again, or a use can never run.
    pub(crate) declared_again: HashSet<VarId>,
    /// Those whose declarations are tied to one type.
    pub(crate) tied: BTreeSet<VarId>,
}

impl<'a> Member<'a> {
    pub(crate) fn new(
        setting: Setting<'a>,
        group: &'a [Body],
        index: usize,
        shared: &Shared,
        tail_callees: &[usize],
    ) -> Result<Self, Obstacle> {
        let body = &group[index];
        let function = &setting.items.functions[body.function];
        let name = Range::of(&function.signature.ident);
        let mut calls = 0;
        body.root.each(&mut |node| calls += usize::from(node.callee.is_some()));
        for (count, what, limit) in
            [(calls, "recursive calls", MAX_CALLS), (body.vars.len(), "variables", MAX_VARIABLES)]
        {
            if count > limit {
                return Err(RefusalReason::TooLarge(what, limit).at(name));
            }
        }
        let mut flat = flatten(setting, group, shared, body)?;
        let mut shared: Vec<VarId> =
            shared.iter().map(|indices| body.parameters[indices[index]].var).collect();
        shared.extend(body.outer.iter().map(|(var, _)| var));
        let varying: Vec<VarId> =
            body.inputs().into_iter().filter(|var| !shared.contains(var)).collect();
        for var in copied_arguments(setting.items, &flat) {
            flat.vars[var].has_observable_drop = false;
        }
        let mut kept = kept(&flat, &shared);
        check_reborrows(setting, &flat, &kept)?;
        check_lenders(setting, (body, &flat), &kept)?;

        let mut meanings: HashMap<&str, usize> = HashMap::new();
        for name in body.vars.iter().map(|var| &var.name).chain(&body.free_names) {
            *meanings.entry(name).or_default() += 1;
        }
        let is_ambiguous: Vec<bool> = flat
            .vars
            .iter()
            .map(|var| {
                !var.is_temporary && meanings.get(var.name.as_str()).is_some_and(|&count| count > 1)
            })
            .collect();
        if setting.goal.stage == Stage::ProgramCounter && setting.style.is_neat() {
            let plain = plain_variables(setting, &flat, &varying);
            keep_more(&mut kept, |var| plain.contains(&var) && !is_ambiguous[var]);
        }
        let returns = setting.items.return_ty(function);
        let copy_limit = match setting.style {
            Style::Neat | Style::Inferred => None,
            Style::Modest if returns == Ty::UNIT => Some(UNIT_COPY_LIMIT),
            Style::Modest => Some(COPY_LIMIT),
            Style::Cautious => Some(0),
        };
        let tail_callees = if setting.goal.stage < Stage::TailCalls { &[] } else { tail_callees };
        let mut machine = if setting.keeps_calls() {
            Machine::uncut(&flat)
        } else {
            cut(&flat, &kept, &Rules { is_ambiguous: &is_ambiguous, copy_limit, tail_callees })
        };
        for point in machine.frames.keys() {
            if let Some(var) = kept[point].uncertain {
                let mut at = name;
                body.root.each(&mut |node| {
                    if node.local() == Some(var)
                        && matches!(node.usage, Usage::Value | Usage::Matched | Usage::Assigned)
                    {
                        at = node.range;
                    }
                });
                let Var { name, is_temporary, .. } = &flat.vars[var];
                let is_written = !is_temporary && !name.is_empty();
                return Err(RefusalReason::MaybeMoved(is_written.then(|| name.clone())).at(at));
            }
        }
        if let Some(at) = machine.duplicate() {
            return Err(RefusalReason::WrittenTwice.at(at));
        }
        let frames = || machine.frames.iter().map(|(point, frame)| (&kept[point], &frame.stmts));
        let assigned_anew = frames().flat_map(|(kept, stmts)| {
            kept.scope.iter().filter(|var| !kept.saved.contains(var) && assigns(stmts, **var))
        });
        let mut declared_again: HashSet<VarId> = assigned_anew.copied().collect();
        let cut_off = used_by_dead_code(&flat, &machine);
        check_inference(body, &cut_off)?;
        check_dead_values(setting.items, &flat, &machine)?;
        let tied = tie(setting.items, &flat, &mut machine, &declared_again);
        declared_again.extend(cut_off);
        let frames = || machine.frames.keys().map(|point| &kept[point]);
        let mut lent = Vec::new();
        each_stmt(&flat.body.stmts, &mut |stmt| {
            if let Action::Call(call) = &stmt.action {
                lent.extend(call.lent.iter().filter_map(|lent| lent.var));
            }
        });
        check_arrays(
            setting,
            function,
            frames().flat_map(|kept| &kept.saved).chain(&lent).map(|&var| &flat.vars[var]),
        )?;
        Ok(Self {
            in_scope_at_calls: frames().flat_map(|kept| &kept.scope).copied().collect(),
            saved_anywhere: frames().flat_map(|kept| &kept.saved).copied().collect(),
            declared_again,
            tied,
            function,
            body,
            flat,
            kept,
            machine,
            returns,
            last_answer: None,
            shared,
            varying,
        })
    }

    /// A parameter's name in its function's signature.
    pub(crate) fn written_name(&self, var: VarId) -> &str {
        match self.body.vars[var].name.as_str() {
            "" => &self.flat.vars[var].name,
            name => name,
        }
    }

    pub(crate) fn saved(&self, point: ResumePoint) -> &[VarId] {
        &self.kept[&point].saved
    }

    /// The guards to give up before the frame of `point` is pushed, innermost first.
    pub(crate) fn released(&self, point: ResumePoint) -> impl Iterator<Item = VarId> {
        self.kept[&point]
            .redone
            .iter()
            .rev()
            .copied()
            .filter(|&var| self.flat.vars[var].has_observable_drop)
    }

    /// The frames that some call pushes, in order. Any other is a join that is only jumped to.
    pub(crate) fn pushed_frames(&self) -> BTreeSet<ResumePoint> {
        self.machine.pushes.values().copied().collect()
    }

    pub(crate) fn pushed_by(&self, stmt: &Stmt) -> Option<ResumePoint> {
        self.machine.pushed_by(stmt)
    }

    /// The variables that `stmts` use, if only to save them again.
    pub(crate) fn used_by(&self, stmts: &[Stmt]) -> HashSet<VarId> {
        let mut used = HashSet::new();
        each_node(stmts, &mut |node| used.extend(node.local()));
        each_stmt(stmts, &mut |stmt| {
            if let Some(point) = self.pushed_by(stmt) {
                used.extend(self.saved(point).iter().copied().chain(self.released(point)));
            }
            if let Sink::Assign(var) = stmt.sink {
                used.insert(var);
            }
            if let Action::Tie(var) = stmt.action {
                used.insert(var);
            }
        });
        used
    }
}

/// The author's variables that any frame can hold a copy of, since each has a value from the start.
fn plain_variables(setting: Setting, flat: &Flat, parameters: &[VarId]) -> HashSet<VarId> {
    let is_plain = |&id: &VarId| {
        let Var { ty, is_temporary, .. } = &flat.vars[id];
        let is_copied = parameters.contains(&id) && setting.items.is_copy(ty) == Some(true);
        !is_temporary && (ty.is_primitive() || is_copied)
    };
    let mut plain: HashSet<VarId> = (0..flat.vars.len()).filter(is_plain).collect();
    each_stmt(&flat.body.stmts, &mut |stmt| {
        if let Action::Declare(var) = stmt.action {
            plain.remove(&var);
        }
    });
    plain
}

/// The parent of `var`, if `stmts` use it before they do anything else.
pub(crate) fn first_use(stmts: &[Stmt], var: VarId) -> Option<FirstUse> {
    let is_work = |stmt: &&Stmt| {
        !stmt.is_comment()
            && !matches!(
                stmt.action,
                Action::Rebind(_)
                    | Action::Declare(_)
                    | Action::Tie(_)
                    | Action::Receive(_)
                    | Action::View(_)
                    | Action::Reclaim(_)
            )
    };
    let stmt = stmts.iter().find(is_work)?;
    match (&stmt.action, stmt.nodes().first()) {
        (Action::Compound(head, blocks), _)
            if matches!(**head, crate::flatten::ir::Head::Block(_)) =>
        {
            first_use(&blocks[0].stmts, var)
        }
        (Action::Compound(head, _), _)
            if matches!(**head, crate::flatten::ir::Head::Loop { .. }) =>
        {
            None
        }
        (Action::Expression(value), _)
            if value.local() == Some(var) && matches!(stmt.sink, Sink::Return) =>
        {
            Some(FirstUse::PassesErrorOn)
        }
        (_, Some(node)) => first_in(node, var),
        _ => None,
    }
}

#[derive(PartialEq, Eq)]
pub(crate) enum FirstUse {
    /// By `?` or `return`.
    PassesErrorOn,
    Moves,
}

fn first_in(node: &Node, var: VarId) -> Option<FirstUse> {
    match node.kind {
        Kind::Local(found) => {
            (found == var && node.usage == Usage::Value).then_some(FirstUse::Moves)
        }
        Kind::Try if node.children[0].local() == Some(var) => Some(FirstUse::PassesErrorOn),
        Kind::Closure | Kind::Loop(_) => None,
        _ => {
            let is_idle = |child: &&Node| {
                !child.mentions(var)
                    && matches!(child.kind, Kind::Constant | Kind::Local(_) | Kind::Pattern(_))
            };
            let first = node.children.iter().position(|child| !is_idle(&child))?;
            let is_conditional =
                first > 0 && matches!(node.kind, Kind::If | Kind::Match | Kind::And | Kind::Or);
            first_in(&node.children[first], var).filter(|_| !is_conditional)
        }
    }
}
