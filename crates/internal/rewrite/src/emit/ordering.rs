//! When a call may assign to the parameters themselves, and when its frame may be pushed first.
//!
//! ```text
//! waiting.push(Waiting::ForLeft { right });        arguments = (n - 1, k);
//! expr = left;                                     waiting.push(Waiting::ForFirst { n, k });
//! ```

use crate::cut::Member;
use crate::flatten::ir::{Action, Call, ResumePoint, Stmt, each_stmt};
use crate::model::expectation::follows_expected_type;
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, VarId};

pub(super) fn can_assign_parameters(setting: Setting, member: &Member) -> bool {
    let vars = &member.flat.vars;
    let has_pattern = member.body.parameters.iter().any(|parameter| parameter.pattern.is_some());
    // A view of a parameter would still be alive when that is assigned.
    let has_guard =
        member.machine.frames.keys().any(|&point| member.released(point).next().is_some());
    let mut can = !has_pattern
        && !has_guard
        && member.varying.iter().all(|&var| !vars[var].has_observable_drop);
    let entry = [(&member.machine.entry, &[][..])];
    let frames =
        member.machine.frames.iter().map(|(point, frame)| (&frame.stmts, member.saved(*point)));
    for (stmts, restored) in entry.into_iter().chain(frames) {
        let mut bound = restored.to_vec();
        let mut has_call = false;
        each_stmt(stmts, &mut |stmt| match &stmt.action {
            Action::Declare(_) | Action::View(_) | Action::Reclaim(_) => {
                bound.extend(stmt.declared())
            }
            Action::Call(call) => {
                has_call = true;
                // In `(a, b) = (x, y)`, nothing expects a type of `x`.
                let needs_type = |(argument, var): (&Node, &VarId)| {
                    vars[*var].ty.pointee().is_some() && follows_expected_type(setting, argument)
                };
                can &= call.arguments.len() < 2
                    || !call.arguments.iter().zip(&member.varying).any(needs_type);
                let hides = |var: &VarId| {
                    member
                        .varying
                        .iter()
                        .any(|own| own != var && vars[*own].name == vars[*var].name)
                };
                let saved = member.pushed_by(stmt).map_or(&[][..], |point| member.saved(point));
                let is_lost = saved.iter().any(|var| member.varying.contains(var))
                    && !can_push_first(setting, member, stmt, call);
                // What is lent is pushed after the arguments have been assigned.
                let is_lost = is_lost
                    || call.pushed_variables().iter().any(|var| member.varying.contains(var));
                can &= !is_lost && !member.kept[&(stmt.point + 1)].scope.iter().any(hides);
            }
            _ => {}
        });
        can &= !(has_call && bound.iter().any(|var| member.varying.contains(var)));
    }
    can
}

/// Whether the frame may be pushed before the call's arguments are evaluated.
pub(crate) fn can_push_first(setting: Setting, member: &Member, stmt: &Stmt, call: &Call) -> bool {
    member.pushed_by(stmt).is_none_or(|point| {
        member.released(point).next().is_none() && before_push(setting, member, point, call) == 0
    })
}

/// How many of the arguments must be evaluated before the frame of `point` is pushed.
pub(super) fn before_push(
    setting: Setting,
    member: &Member,
    point: ResumePoint,
    call: &Call,
) -> usize {
    let vars = &member.flat.vars;
    let has_observable = member.saved(point).iter().any(|&var| vars[var].has_observable_drop);
    // What is passed and is still there to be saved was copied.
    let is_copied = |var: VarId| {
        let is_passed = call.arguments.iter().any(|argument| argument.local() == Some(var));
        setting.items.is_copy(&vars[var].ty).unwrap_or(is_passed && !setting.items.is_excerpt)
    };
    let interferes = |node: &Node| match node.kind {
        Kind::Try | Kind::Return | Kind::Break(_) | Kind::Continue(_) | Kind::Macro(..) => true,
        Kind::Local(var) if member.saved(point).contains(&var) => {
            !is_copied(var) || (vars[var].is_mutable && node.usage.may_change())
        }
        Kind::Local(var) => {
            member.flat.views.is_tied(var, vars, member.saved(point)) && !vars[var].is_lent
        }
        Kind::Constant => false,
        // It may panic, and what is dropped then must be dropped in order.
        _ => has_observable,
    };
    call.arguments.iter().rposition(|argument| argument.any(&interferes)).map_or(0, |last| last + 1)
}
