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
use crate::model::body::{Body, Var};
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::repair::View;
use crate::source::{Range, words};
use crate::stdlib::methods;

/// A use of a variable, or of a part of it.
struct Use<'a> {
    var: VarId,
    /// Where the variable is named.
    at: Range,
    /// The fields that lead to the part, as far as the first index.
    fields: Vec<&'a str>,
    may_change: bool,
}

pub(crate) fn check_protection(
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
    let mut calls = HashMap::new();
    each_stmt(&flat.body.stmts, &mut |stmt| {
        if let Action::Call(call) = &stmt.action {
            calls.insert(stmt.point + 1, call.range);
        }
    });
    for (var, (view, points)) in points_of {
        let read = uses(setting, &flat.vars, &view.statement.children[1]);
        for change in changes.iter().filter(|change| read.iter().any(|it| it.overlaps(change))) {
            let later = graph.after(Event::Name(change.var, change.at), &[Event::Write(var)]);
            let follows = |point: &ResumePoint| {
                later.contains(point) || calls.get(point).is_some_and(|at| at.contains(change.at))
            };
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

impl Use<'_> {
    fn overlaps(&self, other: &Self) -> bool {
        self.var == other.var && self.fields.iter().zip(&other.fields).all(|(a, b)| a == b)
    }
}

fn uses<'a>(setting: Setting<'a>, vars: &[Var], code: &'a Node) -> Vec<Use<'a>> {
    let mut all = Vec::new();
    let mut pending = vec![(code, false)];
    while let Some((node, is_only_read)) = pending.pop() {
        let (mut fields, mut base) = (Vec::new(), node);
        while let (Kind::Paren | Kind::Field | Kind::Index | Kind::Deref, [inner, operands @ ..]) =
            (&base.kind, &base.children[..])
        {
            let text = base.template.as_deref().unwrap_or(base.range.text(setting.source));
            match base.kind {
                Kind::Field => fields.insert(0, words(text).last().unwrap_or_default()),
                Kind::Index => fields.clear(),
                _ => {}
            }
            pending.extend(operands.iter().map(|operand| (operand, false)));
            base = inner;
        }
        if let Some(var) = base.local() {
            let may_change = !is_only_read && may_change(node, &vars[var]);
            all.push(Use { var, at: base.range, fields, may_change });
        }
        let only_reads = matches!(&base.kind, Kind::Method(name)
            if methods::READING.has(name) && setting.items.named(name).is_empty());
        let children = base.children.iter().enumerate();
        pending.extend(children.map(|(index, child)| (child, only_reads && index == 0)));
    }
    all
}

/// Whether this use of `place`, which is `var` or a part of it, may change it.
fn may_change(place: &Node, var: &Var) -> bool {
    let is_unique = |ty: &Ty| ty.any(&|part| matches!(part, Ty::RefMut(_)));
    match place.usage {
        _ if !(var.is_mutable || is_unique(&var.ty)) => false,
        Usage::Value | Usage::Matched => is_unique(&place.ty),
        usage => usage.may_change(),
    }
}
