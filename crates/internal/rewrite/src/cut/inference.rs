//! Refuses a value that might get another type, once the code that gave it one is cut away.
//!
//! ```text
//! let mut most = [0];
//! show(most);
//! return CALL walk(n - 1);
//! most = [n];                    nothing leads here, so the loop does not have it
//! ```

use std::collections::HashSet;

use super::machine::Machine;
use crate::flatten::Flat;
use crate::flatten::ir::{Action, Sink, each_node, each_stmt};
use crate::model::body::Body;
use crate::model::items::Items;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::tree::{Kind, Node, VarId};
use crate::model::ty::Ty;

/// The variables with a use that is in no segment, since nothing leads to it.
pub(super) fn used_by_dead_code(flat: &Flat, machine: &Machine) -> HashSet<VarId> {
    let mut written = HashSet::new();
    for segment in machine.segments() {
        each_node(segment, &mut |node| written.extend(node.local().map(|var| (var, node.range))));
    }
    let mut found = HashSet::new();
    each_node(&flat.body.stmts, &mut |node| {
        found.extend(node.local().filter(|&var| !written.contains(&(var, node.range))))
    });
    found.retain(|&var| !flat.vars[var].is_temporary);
    found
}

/// Refuses a value that is in no segment, if others may have been coerced to its type.
pub(super) fn check_dead_values(
    items: &Items,
    flat: &Flat,
    machine: &Machine,
) -> Result<(), Obstacle> {
    let mut written = HashSet::new();
    for segment in machine.segments() {
        each_node(segment, &mut |node| {
            written.insert(node.range);
        });
    }
    let mut values: Vec<&Node> = Vec::new();
    each_stmt(&flat.body.stmts, &mut |stmt| {
        if let (Sink::Value, Action::Expression(value)) = (&stmt.sink, &stmt.action) {
            values.push(value);
        }
    });
    each_node(&flat.body.stmts, &mut |node| match (&node.kind, &node.children[..]) {
        (Kind::Break(_), [value]) => values.push(value),
        (Kind::Assign, [value, place]) if place.local().is_some() => values.push(value),
        _ => {}
    });
    let is_lost = |value: &&Node| {
        !written.contains(&value.range)
            && value.template.is_none()
            && value.finishes()
            && !(value.ty == Ty::Number || items.takes_no_coercion(&value.ty))
    };
    let why = RefusalReason::Unsupported("a value in code that can never run");
    values.into_iter().find(is_lost).map_or(Ok(()), |value| Err(why.at(value.range)))
}

/// `cut_off` are the variables that have lost some use.
pub(super) fn check_inference(body: &Body, cut_off: &HashSet<VarId>) -> Result<(), Obstacle> {
    let has_open_number = |value: &Node| {
        !value.ty.is_primitive()
            && value.any(&|part| part.kind == Kind::Constant && part.ty == Ty::Number)
            || value.ty == Ty::Number
    };
    let is_at_risk = |var: VarId| {
        let is_parameter = body.parameters.iter().any(|parameter| parameter.var == var);
        body.vars.get(var).is_some_and(|found| {
            cut_off.contains(&var)
                && !is_parameter
                && found.annotation.is_none()
                && !found.ty.is_fixed_by_annotation()
        })
    };
    let mut found = None;
    body.root.each(&mut |node| {
        let (vars, value) = match (&node.kind, &node.children[..]) {
            (Kind::Let(None), [pattern, value, ..]) => (pattern.bindings(), value),
            (Kind::Assign, [value, place]) => (Vec::from_iter(place.local()), value),
            _ => return,
        };
        if vars.into_iter().any(is_at_risk) && has_open_number(value) {
            found = found.or(Some(node.range));
        }
    });
    found.map_or(Ok(()), |at| Err(RefusalReason::UnknownNumber.at(at)))
}
