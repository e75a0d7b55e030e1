//! A frame takes a view again only if nothing can have changed what the view was taken from.
//!
//! ```text
//! let first = &list[0];
//! list.clear();           refused here
//! CALL walk(n - 1);
//! trace!(first);
//! ```
//!
//! The borrow checker is no proof of that. It allows this code if the macro expands to nothing, or
//! if the last line can never run.

use std::collections::{BTreeMap, HashMap};

use super::flow::graph;
use super::graph::Event;
use crate::flatten::Flat;
use crate::flatten::ir::{Action, ResumePoint, each_stmt};
use crate::liveness::Kept;
use crate::model::body::Body;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::model::tree::{Node, VarId};
use crate::model::uses::uses;
use crate::repair::View;

pub(crate) fn check_lenders(
    setting: Setting,
    (body, flat): (&Body, &Flat),
    kept: &HashMap<ResumePoint, Kept>,
) -> Result<(), Obstacle> {
    let points_of = views_that_matter(flat, kept);
    if points_of.is_empty() {
        return Ok(());
    }
    let (graph, _) = graph(&flat.body);
    let mut changes = uses(setting, &flat.vars, &body.root);
    changes.retain(|it| it.may_change);
    // What a call is lent is no longer among its arguments in the graph.
    let (mut arguments, mut calls) = (HashMap::new(), HashMap::new());
    body.root.each(&mut |node| arguments.extend(node.callee.map(|_| (node.range, node))));
    each_stmt(&flat.body.stmts, &mut |stmt| {
        if let Action::Call(call) = &stmt.action {
            calls.extend(arguments.get(&call.range).map(|&node| (stmt.point + 1, node)));
        }
    });
    for (var, (view, points)) in points_of {
        let read = uses(setting, &flat.vars, &view.statement.children[1]);
        for change in changes.iter().filter(|change| read.iter().any(|it| it.overlaps(change))) {
            let later = graph.after(Event::Name(change.var, change.at), &[Event::Write(var)]);
            let is_in = |call: &&Node| call.any(&|part| std::ptr::eq(part, change.place));
            let follows =
                |point: &ResumePoint| later.contains(point) || calls.get(point).is_some_and(is_in);
            if points.iter().any(follows) {
                return Err(RefusalReason::ChangedLender(flat.vars[var].name.clone()).at(change.at));
            }
        }
    }
    Ok(())
}

/// Each view, and the points that take it again. Where no view can fail, each leads to a fixed place.
fn views_that_matter<'a>(
    flat: &'a Flat,
    kept: &HashMap<ResumePoint, Kept>,
) -> BTreeMap<VarId, (&'a View, Vec<ResumePoint>)> {
    let mut points_of = BTreeMap::new();
    for (&point, kept) in kept {
        let own = kept.redone.iter().filter(|&&var| !flat.vars[var].is_lent);
        let views: Vec<_> = own.filter_map(|&var| Some((var, flat.views.of(var)?))).collect();
        if views.iter().any(|(_, view)| view.may_fail()) {
            for (var, view) in views {
                points_of.entry(var).or_insert((view, Vec::new())).1.push(point);
            }
        }
    }
    points_of
}
