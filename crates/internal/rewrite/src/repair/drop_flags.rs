//! A repair, for a variable that is moved on only some of the paths to a call: the drop flag that
//! the compiler would keep for it becomes an `Option`, which a frame can hold.
//!
//! ```text
//! let lock = acquire();            let lock = acquire();
//!                                  let mut lock = Some(lock);
//! if early { drop(lock); }         if early { drop(lock.take().unwrap()); }
//! walk(next);                      walk(next);
//! ```

use super::redeclare::in_scope_of;
use crate::model::body::{Body, Var};
use crate::model::items::Items;
use crate::model::setting::Setting;
use crate::model::tree::{Form, Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::source::Range;

/// Gives a flag to the variable that is used at `at`. Returns whether it could.
pub(crate) fn add_flag(body: &mut Body, setting: Setting, at: Range) -> bool {
    let (items, mut found) = (setting.items, None);
    body.root.each(&mut |node| found = found.or(node.local().filter(|_| node.range == at)));
    let is_written = |var: &Var| !var.is_temporary && var.name != "self";
    let Some(var) = found.filter(|&var| is_written(&body.vars[var]) && can_flag(body, items, var))
    else {
        return false;
    };
    in_scope_of(body, setting, var, |mut scope| {
        let (old, flagged) = (scope.vars[var].clone(), scope.vars.len());
        let (ty, is_mutable) = (Ty::Named("Option".into(), vec![old.ty.clone()]), old.is_mutable);
        scope.vars.push(Var { ty, is_mutable: true, annotation: None, printed: None, ..old });
        scope.declare(flagged, some(scope.local(var)));
        for node in scope.code() {
            node.each_mut(&mut |node| {
                if node.kind == Kind::Assign && node.children[1].local() == Some(flagged) {
                    node.children[0] = some(std::mem::take(&mut node.children[0]));
                } else if node.local() == Some(var) {
                    node.kind = Kind::Local(flagged);
                    if node.usage != Usage::Assigned {
                        *node = unwrapped(std::mem::take(node), is_mutable, items);
                    }
                }
            });
        }
        scope.keep_order_after(var)
    })
}

fn some(value: Node) -> Node {
    let ty = Ty::Named("Option".into(), vec![value.ty.clone()]);
    Node::written(Kind::Operation, "Some($)", vec![value]).typed(ty)
}

fn can_flag(body: &Body, items: &Items, var: VarId) -> bool {
    let mut uses = Vec::new();
    let (mut is_hidden, mut is_repeated) = (false, false);
    body.root.each(&mut |node| {
        uses.extend((node.local() == Some(var)).then_some(node.usage));
        // Only a plain assignment can be given a `Some`.
        let is_assigned =
            |child: &Node| child.local() == Some(var) && child.usage == Usage::Assigned;
        is_hidden |= node.kind != Kind::Assign && node.children.iter().any(is_assigned);
        // No part can be moved out through the `Option`.
        let is_base = |base: &Node| base.local() == Some(var) && base.usage == Usage::Borrowed;
        is_hidden |= (node.form == Form::Struct && node.children.last().is_some_and(is_base))
            || (node.usage == Usage::Value
                && node.field_owner() == Some(var)
                && items.is_copy(&node.ty) == Some(false));
        let is_inside = |kind: &Kind| matches!(kind, Kind::Bind(bound, _) if *bound == var);
        match node.kind {
            Kind::Closure | Kind::Macro(..) => {
                is_hidden |= node.children.iter().any(|child| {
                    child.local() == Some(var)
                        || (node.kind == Kind::Closure && child.mentions(var))
                })
            }
            Kind::Loop(_) | Kind::For(_) => {
                // What a `for` goes over is evaluated once.
                let mut rounds =
                    node.children.iter().skip(if let Kind::For(_) = node.kind { 2 } else { 0 });
                is_repeated |= rounds.any(|part| part.mentions(var))
                    && !node.any(&|inner| is_inside(&inner.kind))
            }
            _ => {}
        }
    });
    // Taking a value that was only copied would leave nothing for its next use.
    let is_last = uses.iter().position(|&usage| usage == Usage::Value) == Some(uses.len() - 1);
    let ty = &body.vars[var].ty;
    let is_moved = items.is_copy(ty) == Some(false) || (is_last && !is_repeated);
    is_moved && !is_hidden && !uses.contains(&Usage::Matched)
}

/// What a use of the variable becomes, now that it is an `Option`.
fn unwrapped(mut option: Node, is_mutable: bool, items: &Items) -> Node {
    let (ty, usage, shorthand) =
        (std::mem::take(&mut option.ty), option.usage, option.shorthand.take());
    let call = |method, path, usage| {
        Node::written(Kind::Operation, items.method_or_path(method, path), vec![option.used(usage)])
    };
    let node = if usage == Usage::Value {
        call("$.take().unwrap()", "Option::take(&mut $).unwrap()", Usage::Changed)
    } else {
        let is_changed = is_mutable && usage.may_change();
        let reference = if is_changed {
            call("$.as_mut().unwrap()", "Option::as_mut(&mut $).unwrap()", Usage::Changed)
        } else {
            call("$.as_ref().unwrap()", "Option::as_ref(&$).unwrap()", Usage::Borrowed)
        };
        Node::written(Kind::Deref, "(*$)", vec![reference.typed(ty.clone().reference(is_changed))])
    };
    Node { shorthand, ..node.typed(ty).used(usage) }
}
