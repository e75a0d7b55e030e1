//! Works out what a call must keep while it waits at each point.
//!
//! ```text
//! let lock = acquire();       kept: its drop is observable and still to come
//! let name = load();          not kept: moved into the call
//! let half = size / 2;        not kept: never read again
//! CALL walk(name, half);
//! size                        kept: read after the call
//! ```
//!
//! Two searches of the [flow graph](crate::liveness::flow) for each variable: backwards from its
//! reads, to find where it is live, and forwards from its writes and moves, to find where it holds
//! a value.

use std::collections::{BTreeMap, HashMap};

use super::flow::graph;
use super::graph::Event;
use crate::flatten::Flat;
use crate::flatten::ir::{Action, ResumePoint, each_stmt};
use crate::model::items::Items;
use crate::model::tree::{Node, VarId};
use crate::model::ty::Ty;

#[derive(Debug, Default)]
pub(crate) struct Kept {
    /// The variables in scope, in the order of their declarations.
    pub(crate) scope: Vec<VarId>,
    /// Those of them that go in the frame.
    pub(crate) saved: Vec<VarId>,
    /// The views that are needed too, and are taken again.
    pub(crate) redone: Vec<VarId>,
    /// What is needed too, and comes back from the stack on which it was lent.
    pub(crate) reclaimed: Vec<VarId>,
    /// An observable one that holds a value on only some paths. A frame has no drop flag for it.
    pub(crate) uncertain: Option<VarId>,
}

/// `shared` are the parameters that stay outside the loop.
pub(crate) fn kept(flat: &Flat, shared: &[VarId]) -> HashMap<ResumePoint, Kept> {
    let Flat { body, vars, .. } = flat;
    let (graph, scopes) = graph(body);
    let (mut kept, mut idle_guards) = (HashMap::new(), Vec::new());
    let mut points_of: BTreeMap<VarId, Vec<ResumePoint>> = BTreeMap::new();
    for (point, scope) in scopes {
        scope.iter().for_each(|&var| points_of.entry(var).or_default().push(point));
        kept.insert(point, Kept { scope, ..Kept::default() });
    }
    for (var, points) in points_of.into_iter().filter(|(var, _)| !shared.contains(var)) {
        let (write, declare, empty) = (Event::Write(var), Event::Declare(var), Event::Empty(var));
        let fill = Event::Fill(var);
        let full = &graph.after(write, &[declare, empty]) | &graph.after(fill, &[declare, empty]);
        let unset = graph.after(declare, &[write]);
        let gone = graph.after(empty, &[write, fill]);
        let live = graph.before(Event::Read(var), &[write, declare]);
        // Storing a number of no stated type ties its uses on both sides of a call to one type.
        let needs_tie = vars[var].ty == Ty::Number && vars[var].is_mutable;
        let is_released = vars[var].ty.is_shared_guard() && flat.views.of(var).is_some();
        for point in points {
            let Some(kept) = kept.get_mut(&point) else { continue };
            let [full, unset, gone, live] =
                [&full, &unset, &gone, &live].map(|set| set.contains(&point));
            if is_released && full && !gone && !live {
                idle_guards.push((point, var));
                continue;
            }
            let is_due = vars[var].has_observable_drop && full;
            if live || (is_due && !gone && !unset) || (needs_tie && !unset) {
                kept.saved.push(var);
            } else if is_due {
                kept.uncertain = Some(var);
            }
        }
    }
    kept.values_mut().for_each(|kept| kept.swap_views_for_sources(flat, shared));
    // A guard that is never read again matters only if it keeps its cell out of the frame.
    for (point, guard) in idle_guards {
        let Some(kept) = kept.get_mut(&point) else { continue };
        let is_held = |var: VarId| kept.saved.contains(&var) || kept.redone.contains(&var);
        let is_in_way = flat.views.chain(guard).skip(1).any(is_held);
        if !kept.redone.contains(&guard) && (is_in_way || !flat.views.is_tied(guard, vars, &[])) {
            kept.saved.push(guard);
            kept.swap_views_for_sources(flat, shared);
        }
    }
    each_stmt(&body.stmts, &mut |stmt| {
        if let (Action::Call(call), Some(kept)) = (&stmt.action, kept.get_mut(&(stmt.point + 1))) {
            let is_lent = |var: &VarId| call.lent.iter().any(|lent| lent.var == Some(*var));
            (kept.reclaimed, kept.saved) = kept.saved.iter().partition(|var| is_lent(var));
        }
    });
    kept
}

impl Kept {
    fn swap_views_for_sources(&mut self, flat: &Flat, shared: &[VarId]) {
        let Self { scope, saved, redone, .. } = self;
        let is_tied = |var: VarId, saved: &[VarId]| flat.views.is_tied(var, &flat.vars, saved);
        while let Some(index) = saved.iter().position(|&var| is_tied(var, saved)) {
            let var = saved.remove(index);
            redone.push(var);
            for source in flat.views.of(var).iter().flat_map(|view| &view.sources) {
                if ![shared, saved, redone].iter().any(|known| known.contains(source)) {
                    saved.push(*source);
                }
            }
        }
        for vars in [saved, redone] {
            vars.sort_by_key(|var| scope.iter().position(|declared| declared == var));
        }
    }
}

/// Has each frame hold the call's plain variables too, as a frame of the call stack would.
pub(crate) fn keep_more(kept: &mut HashMap<ResumePoint, Kept>, is_plain: impl Fn(VarId) -> bool) {
    for Kept { scope, saved, redone, reclaimed, .. } in kept.values_mut() {
        let is_free = |var: &VarId| !redone.contains(var) && !reclaimed.contains(var);
        let is_saved = |var: &VarId| saved.contains(var) || (is_plain(*var) && is_free(var));
        *saved = scope.iter().copied().filter(is_saved).collect();
    }
}

/// The variables that are passed to a call and read again after it. Whatever their type, they were
/// copied or reborrowed, and so have no drop. Rust does not check that in code that never runs.
pub(crate) fn copied_arguments(items: &Items, Flat { body, vars, .. }: &Flat) -> Vec<VarId> {
    let (graph, _) = graph(body);
    let mut passed: HashMap<VarId, Vec<ResumePoint>> = HashMap::new();
    each_stmt(&body.stmts, &mut |stmt| {
        if let Action::Call(call) = &stmt.action {
            // Another argument may give it a new value, which is then the one that is read.
            let is_refilled = |var: VarId| {
                let is_assigned = |it: &Node| it.local() == Some(var) && it.usage.may_change();
                call.arguments.iter().any(|argument| argument.any(&is_assigned))
            };
            for var in call.arguments.iter().filter_map(Node::local).filter(|&it| !is_refilled(it))
            {
                passed.entry(var).or_default().push(stmt.point + 1);
            }
        }
    });
    let reached = graph.after(Event::Start, &[]);
    passed.retain(|&var, calls| {
        let live = graph.before(Event::Read(var), &[Event::Write(var), Event::Declare(var)]);
        items.is_copy(&vars[var].ty) != Some(false)
            && calls.iter().any(|point| live.contains(point) && reached.contains(point))
    });
    passed.into_keys().collect()
}
