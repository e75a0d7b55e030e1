//! Cuts a function at its calls, into an entry and the code of each frame.
//!
//! ```text
//! let mut sum = 0;                  entry:     let mut sum = 0;
//! while let Some(c) = it.next() {              if let Some(c) = it.next() { CALL size(c) }
//!     let r = CALL size(c);                    sum
//!     sum += r;                     ForChild:  sum += returned;
//! }                                            if let Some(c) = it.next() { CALL size(c) }
//! sum                                          sum
//! ```
//!
//! A frame's code is the rest of each block around its call, from the inside out, with the braces
//! that drops and jumps need. Code that several paths reach is a *join*. It gets a frame
//! too, which those paths push and at once resume, unless it is so short that it is copied.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::restore::{declarations, reclaims, without_idle_views};
use crate::flatten::Flat;
use crate::flatten::ir::{
    Action, Block, Call, Head, Label, ResumePoint, Sink, Stmt, assigns, each_node, each_stmt,
    finishes, has_jump,
};
use crate::flatten::moves::{is_moved, is_surely_moved};
use crate::liveness::Kept;
use crate::model::body::Var;
use crate::model::tree::{Kind, VarId};
use crate::source::Range;

/// What a call that waits at one point does next.
pub(crate) struct Frame {
    /// The call that it waits for, unless it is code that several paths share.
    pub(crate) call: Option<Rc<Call>>,
    pub(crate) stmts: Vec<Stmt>,
}

pub(crate) struct Machine {
    pub(crate) entry: Vec<Stmt>,
    /// In the order of the text, so that each is pushed before it is resumed: inference needs that.
    pub(crate) frames: BTreeMap<ResumePoint, Frame>,
    /// The frame that each call pushes, by the point before it. A tail call has none.
    pub(crate) pushes: HashMap<ResumePoint, ResumePoint>,
}

/// The way down to a statement: at each level, its index and that of the block to enter.
type Path = Vec<(usize, usize)>;

struct Cutter<'a> {
    flat: &'a Flat,
    kept: &'a HashMap<ResumePoint, Kept>,
    paths: HashMap<ResumePoint, Path>,
    /// Each call, by the point after it.
    calls: HashMap<ResumePoint, Rc<Call>>,
    /// The points whose code is not copied.
    shared: BTreeSet<ResumePoint>,
    /// For a call whose frame would do just what an earlier one does, the point of that one.
    twins: HashMap<ResumePoint, ResumePoint>,
    rules: &'a Rules<'a>,
}

pub(crate) struct Rules<'a> {
    /// Whether each variable's name has another meaning somewhere in the function.
    pub(crate) is_ambiguous: &'a [bool],
    /// The most nodes of code that may be written twice. With none, only a small result may.
    pub(crate) copy_limit: Option<usize>,
    /// The functions whose result can stand for this one's, so that a tail call needs no frame.
    pub(crate) tail_callees: &'a [usize],
}

pub(crate) fn cut(flat: &Flat, kept: &HashMap<ResumePoint, Kept>, rules: &Rules) -> Machine {
    let mut paths = HashMap::new();
    find_paths(&flat.body, &mut Vec::new(), &mut paths);
    let is_join = |point: &ResumePoint| point.is_multiple_of(2) && kept[point].uncertain.is_none();
    let shared: BTreeSet<ResumePoint> = kept.keys().copied().filter(is_join).collect();
    let calls =
        stops(&flat.body.stmts).into_iter().filter_map(|(point, call)| Some((point, call?)));
    let (calls, twins) = (calls.collect(), HashMap::new());
    let mut cutter = Cutter { flat, kept, paths, calls, shared: shared.clone(), twins, rules };
    for point in shared.into_iter().rev() {
        if may_copy(&cutter.resumed(point), rules.copy_limit) {
            cutter.shared.remove(&point);
        }
    }
    if rules.copy_limit.is_none() {
        cutter.twins = twins_of(&cutter.machine(), kept);
    }
    // Once a join is copied to its one place, a jump from it may turn out to be a loop going round.
    loop {
        let (machine, before) = (cutter.machine(), cutter.shared.len());
        let arrivals = machine.arrivals();
        cutter.shared.retain(|point| arrivals.get(point).is_some_and(|&count| count > 1));
        if cutter.shared.len() == before {
            return machine;
        }
    }
}

fn may_copy(stmts: &[Stmt], limit: Option<usize>) -> bool {
    let only_leaves = stmts
        .iter()
        .all(|stmt| matches!(stmt.sink, Sink::Return) || matches!(stmt.action, Action::Jump(_)));
    // A copy of a closure would have another type.
    let mut has_closure = false;
    each_node(stmts, &mut |node| has_closure |= node.kind == Kind::Closure);
    size(stmts) <= limit.unwrap_or(0).max(MIN_FRAME_SIZE)
        && (limit.is_some() || only_leaves)
        && pinned(stmts).is_empty()
        && !has_closure
}

/// Finds the frames that only give their result to one variable and go on in one place, as both
/// do in `let depth = if is_less { CALL } else { CALL };`.
fn twins_of(
    machine: &Machine,
    kept: &HashMap<ResumePoint, Kept>,
) -> HashMap<ResumePoint, ResumePoint> {
    let (mut firsts, mut twins) = (HashMap::new(), HashMap::new());
    for (&point, frame) in &machine.frames {
        let (Some(call), [_, given, Stmt { action: Action::Jump(next), .. }]) =
            (&frame.call, &frame.stmts[..])
        else {
            continue;
        };
        let Kept { saved, redone, uncertain, .. } = &kept[&point];
        if let (Sink::Let(pattern, _), Action::Expression(value)) = (&given.sink, &given.action)
            && value.local() == Some(call.result)
            && redone.is_empty()
            && uncertain.is_none()
        {
            let key = (Rc::as_ptr(pattern), *next, call.member, saved);
            let first = *firsts.entry(key).or_insert(point);
            twins.extend((first != point).then_some((point, first)));
        }
    }
    twins
}

/// Code no larger than this, such as `return result`, is never worth a frame.
const MIN_FRAME_SIZE: usize = 2;
/// A call prints as a push, an assignment and a `continue`: about as long as this many nodes.
const CALL_SIZE: usize = 6;

fn size(stmts: &[Stmt]) -> usize {
    let mut size = 0;
    each_node(stmts, &mut |_| size += 1);
    each_stmt(stmts, &mut |stmt| {
        size += if matches!(stmt.action, Action::Call(_)) { CALL_SIZE } else { 0 }
    });
    size
}

/// The items, unknown macros and closures in `stmts`. Each may hold a static or be a type, of which a
/// copy would be another.
fn pinned(stmts: &[Stmt]) -> Vec<Range> {
    let mut found = Vec::new();
    each_node(stmts, &mut |node| {
        let is_pinned =
            node.kind == Kind::Item || node.is_opaque_macro() || node.shows_closure_type();
        found.extend(is_pinned.then_some(node.range))
    });
    found
}

fn find_paths(block: &Block, path: &mut Path, paths: &mut HashMap<ResumePoint, Path>) {
    for (index, stmt) in block.stmts.iter().enumerate() {
        paths.insert(stmt.point, [path.as_slice(), &[(index, 0)]].concat());
        for (branch, inner) in stmt.blocks().iter().enumerate() {
            path.push((index, branch));
            find_paths(inner, path, paths);
            path.pop();
        }
    }
}

impl Machine {
    /// A function that keeps its calls.
    pub(crate) fn uncut(flat: &Flat) -> Self {
        Self { entry: flat.body.stmts.clone(), frames: BTreeMap::new(), pushes: HashMap::new() }
    }

    /// An item or an unknown macro that is written more than once, since no frame could share it.
    pub(crate) fn duplicate(&self) -> Option<Range> {
        let mut all: Vec<Range> = self.segments().flat_map(pinned).collect();
        all.sort_unstable();
        all.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
    }

    /// How many jumps and calls lead to each frame.
    fn arrivals(&self) -> HashMap<ResumePoint, usize> {
        let mut arrivals = HashMap::new();
        for stmts in self.segments() {
            each_stmt(stmts, &mut |stmt| {
                self.pushed_by(stmt)
                    .into_iter()
                    .for_each(|point| *arrivals.entry(point).or_default() += 1)
            });
        }
        arrivals
    }

    /// The frame that this statement pushes.
    pub(crate) fn pushed_by(&self, stmt: &Stmt) -> Option<ResumePoint> {
        match stmt.action {
            Action::Jump(point) => Some(point),
            Action::Call(_) => self.pushes.get(&stmt.point).copied(),
            _ => None,
        }
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = &[Stmt]> {
        [&self.entry]
            .into_iter()
            .chain(self.frames.values().map(|frame| &frame.stmts))
            .map(Vec::as_slice)
    }
}

impl Cutter<'_> {
    fn machine(&self) -> Machine {
        let entry = without_idle_views(self.copied(&self.flat.body.stmts, None), &self.flat.vars);
        let mut pending = stops(&entry);
        let mut machine = Machine { entry, frames: BTreeMap::new(), pushes: HashMap::new() };
        let mut done = BTreeSet::new();
        while let Some((point, call)) = pending.pop() {
            if !done.insert(point) {
                continue;
            }
            if let Some(&twin) = self.twins.get(&point) {
                machine.pushes.insert(point - 1, twin);
                pending.push((twin, Some(self.calls[&twin].clone())));
                continue;
            }
            let stmts = self.resumed(point);
            pending.extend(stops(&stmts));
            if let Some(call) = &call {
                match self.shortcut(point, call, &stmts) {
                    Some(frame) => {
                        machine.pushes.extend(frame.map(|frame| (point - 1, frame)));
                        continue;
                    }
                    None => machine.pushes.extend([(point - 1, point)]),
                }
            }
            machine.frames.insert(point, Frame { call, stmts });
        }
        machine
    }

    /// Whether a call needs no frame of its own: if it is a tail call, or only jumps to another.
    fn shortcut(
        &self,
        point: ResumePoint,
        call: &Call,
        stmts: &[Stmt],
    ) -> Option<Option<ResumePoint>> {
        let (vars, kept) = (&self.flat.vars, &self.kept[&point]);
        let mut rest = stmts
            .iter()
            .filter(|stmt| !stmt.is_comment() && !matches!(stmt.action, Action::Receive(_)));
        let (only, None) = (rest.next()?, rest.next()) else { return None };
        let is_result =
            matches!(&only.action, Action::Expression(value) if value.local() == Some(call.result));
        let is_unit = vars[call.result].ty == crate::model::ty::Ty::UNIT;
        match only.action {
            _ if kept.uncertain.is_some() => None,
            Action::Jump(next)
                if !vars[call.result].has_observable_drop
                    && self.kept[&next].saved == kept.saved
                    && self.kept[&next].redone == kept.redone =>
            {
                Some(Some(next))
            }
            _ if !kept.saved.is_empty() || !matches!(only.sink, Sink::Return) => None,
            _ if !self.rules.tail_callees.contains(&call.member) => None,
            _ => (is_result || (is_unit && only.is_bare_return())).then_some(None),
        }
    }

    /// `stmts` up to where they stop. The point `resuming` is copied even if it is shared.
    fn copied(&self, stmts: &[Stmt], resuming: Option<ResumePoint>) -> Vec<Stmt> {
        let mut copy = Vec::new();
        for stmt in stmts {
            let action = match &stmt.action {
                _ if self.shared.contains(&stmt.point) && resuming != Some(stmt.point) => {
                    copy.push(Stmt::of(Action::Jump(stmt.point)));
                    break;
                }
                Action::Compound(head, blocks) => {
                    let copied = |block: &Block| Block {
                        bindings: block.bindings.clone(),
                        stmts: self.copied(&block.stmts, None),
                    };
                    Action::Compound(head.clone(), blocks.iter().map(copied).collect())
                }
                other => other.clone(),
            };
            copy.push(Stmt { point: stmt.point, sink: stmt.sink.clone(), action });
            if !finishes(&copy[copy.len() - 1..]) {
                break;
            }
        }
        copy
    }

    /// The code that runs from `point` on.
    fn resumed(&self, point: ResumePoint) -> Vec<Stmt> {
        let (stmts, mut undeclared) = self.rest(&self.flat.body, &self.paths[&(point & !1)], point);
        // The frame's pattern declares the saved variables in order, unless others go between them.
        let kept @ Kept { saved, redone, .. } = &self.kept[&point];
        let is_bound = |var: &VarId| saved.contains(var) || redone.contains(var);
        if undeclared.iter().all(|var| is_bound(var) || !self.flat.vars[*var].has_observable_drop) {
            undeclared.retain(|var| !saved.contains(var));
        }
        let reclaims = self.calls.get(&point).map(|call| reclaims(call, kept)).unwrap_or_default();
        let stmts = [reclaims, declarations(self.flat, kept, &undeclared), stmts].concat();
        without_idle_views(stmts, &self.flat.vars)
    }

    /// The rest of `block` after `point`, and the variables that must be declared before it.
    fn rest(
        &self,
        block: &Block,
        path: &[(usize, usize)],
        point: ResumePoint,
    ) -> (Vec<Stmt>, Vec<VarId>) {
        let (index, branch) = path[0];
        let stmt = &block.stmts[index];
        let after = &block.stmts[index + 1..];
        let (mut stmts, inner_vars) = match &stmt.action {
            Action::Compound(head, blocks) if path.len() > 1 => {
                let (inner, vars) = self.rest(&blocks[branch], &path[1..], point);
                self.rest_of_compound(stmt, head, inner, vars, point)
            }
            Action::Call(call) if point != stmt.point => {
                (vec![Stmt::of(Action::Receive(call.clone()))], Vec::new())
            }
            _ => (self.copied(std::slice::from_ref(stmt), Some(point)), Vec::new()),
        };
        if finishes(&stmts) {
            stmts.extend(self.copied(after, None));
        }
        let mut vars = block.bindings.clone();
        vars.extend(block.stmts[..index].iter().flat_map(Stmt::declared));
        let Kept { saved, redone, reclaimed, .. } = &self.kept[&point];
        vars.retain(|var| match var {
            _ if saved.contains(var) || reclaimed.contains(var) => {
                self.flat.vars[*var].has_observable_drop
            }
            _ => redone.contains(var) || assigns(&stmts, *var),
        });
        (stmts, [vars, inner_vars].concat())
    }

    fn rest_of_compound(
        &self,
        stmt: &Stmt,
        head: &Head,
        inner: Vec<Stmt>,
        vars: Vec<VarId>,
        point: ResumePoint,
    ) -> (Vec<Stmt>, Vec<VarId>) {
        let sink = stmt.sink.clone();
        match head {
            Head::Loop { target, .. } => {
                let (mut stmts, vars) =
                    self.enclosed(Sink::Discard, Label::Round(*target), inner, vars, point);
                if finishes(&stmts) {
                    let again = Stmt {
                        sink: if matches!(sink, Sink::Discard) {
                            Sink::Discard
                        } else {
                            Sink::Value
                        },
                        ..stmt.clone()
                    };
                    stmts.extend(self.copied(&[again], None));
                }
                self.enclosed(sink, Label::Loop(*target), stmts, vars, point)
            }
            Head::Block(Label::Written(target, name)) => {
                self.enclosed(sink, Label::Written(*target, name.clone()), inner, vars, point)
            }
            _ => self.enclosed(sink, Label::None, inner, vars, point),
        }
    }

    /// `stmts` as the rest of a block that declares `vars`, with braces only if they matter.
    fn enclosed(
        &self,
        sink: Sink,
        label: Label,
        mut stmts: Vec<Stmt>,
        vars: Vec<VarId>,
        point: ResumePoint,
    ) -> (Vec<Stmt>, Vec<VarId>) {
        let label = if label.exit().is_some_and(|jump| has_jump(&stmts, &jump)) {
            label
        } else {
            Label::None
        };
        if matches!(label, Label::None) {
            if !finishes(&stmts) {
                return (stmts, vars);
            }
            let own = stmts.iter().flat_map(Stmt::declared).chain(vars.iter().copied());
            let matters = |var: VarId| {
                let Var { has_observable_drop, is_temporary, is_kept, .. } = self.flat.vars[var];
                let is_gone = (is_temporary && !is_kept && is_moved(&stmts, var))
                    || is_surely_moved(&stmts, var);
                (has_observable_drop && !is_gone) || self.rules.is_ambiguous[var]
            };
            let has_value = stmts.iter().any(|stmt| matches!(stmt.sink, Sink::Value));
            if !own.into_iter().any(matters) && (has_value || matches!(sink, Sink::Discard)) {
                if let Some(last) = stmts.iter_mut().find(|stmt| matches!(stmt.sink, Sink::Value)) {
                    last.sink = sink;
                }
                return (stmts, vars);
            }
        }
        let declarations = declarations(self.flat, &self.kept[&point], &vars);
        (vec![Stmt::block(sink, label, [declarations, stmts].concat())], Vec::new())
    }
}

/// The points at which `stmts` hand over to a frame, each with its call if it has one.
fn stops(stmts: &[Stmt]) -> Vec<(ResumePoint, Option<Rc<Call>>)> {
    let mut stops = Vec::new();
    each_stmt(stmts, &mut |stmt| match &stmt.action {
        Action::Call(call) => stops.push((stmt.point + 1, Some(call.clone()))),
        Action::Jump(point) => stops.push((*point, None)),
        _ => {}
    });
    stops
}
