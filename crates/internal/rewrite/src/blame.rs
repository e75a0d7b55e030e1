//! Turns the compiler's error about a loop into a reason that speaks of the original.

use crate::model::body::Body;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::tree::{Kind, VarId};
use crate::model::ty::Ty;
use crate::oracle::Diagnostic;
use crate::source::{Range, words};

/// The reason for `error` in `output`, at the place in `source` that it most likely means.
pub(crate) fn blame(source: &str, group: &[Body], error: &Diagnostic, output: &str) -> Obstacle {
    if let Some(guard) = guard_of_unique_borrow(group).filter(|_| error.code == "E0499") {
        return RefusalReason::GuardedBorrow.at(guard);
    }
    let detail = in_users_words(&error.message, group);
    let why = match error.code.as_str() {
        "E0382" => RefusalReason::PartlyMoved(detail),
        "E0499" | "E0502" | "E0503" | "E0505" | "E0506" | "E0515" | "E0597" | "E0716" => {
            RefusalReason::Borrows(detail)
        }
        _ => RefusalReason::DoesNotCompile(error.message.clone()),
    };
    let culprit = error.at.and_then(|at| output.get(at.start..at.end));
    let (mut same_text, mut calls) = (Vec::<Range>::new(), Vec::new());
    for body in group {
        body.root.each(&mut |node| {
            same_text.extend((Some(node.range.text(source)) == culprit).then_some(node.range));
            calls.extend(node.callee.map(|_| node.range));
        });
    }
    why.at(match same_text[..] {
        [only] => only,
        _ => calls.first().copied().unwrap_or(group[0].root.range),
    })
}

/// The first guard of an arm that passes on a `&mut` from its pattern.
fn guard_of_unique_borrow(group: &[Body]) -> Option<Range> {
    let mut guards = Vec::new();
    for body in group {
        body.root.each(&mut |arm| {
            let (Kind::Arm, [pattern, guard, code]) = (&arm.kind, &arm.children[..]) else {
                return;
            };
            let is_passed = |&var: &VarId| {
                matches!(body.vars[var].ty, Ty::RefMut(_))
                    && code.any(&|call| call.callee.is_some() && call.mentions(var))
            };
            if pattern.bindings().iter().any(is_passed) {
                guards.push(guard.range);
            }
        });
    }
    guards.first().copied()
}

/// A message about variables, unless it quotes one that only the loop has.
fn in_users_words(message: &str, group: &[Body]) -> Option<String> {
    let is_written = |name: &str| {
        group.iter().flat_map(|body| &body.vars).any(|var| !var.is_temporary && var.name == name)
    };
    let mut pieces: Vec<String> = message.split('`').map(str::to_owned).collect();
    for quoted in pieces.iter_mut().skip(1).step_by(2) {
        let name = words(quoted).next()?;
        if !is_written(name) {
            if name != "this" || !is_written("self") {
                return None;
            }
            *quoted = quoted.replacen("this", "self", 1);
        }
    }
    Some(pieces.join("`"))
}
