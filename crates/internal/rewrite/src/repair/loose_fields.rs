//! Gives each field of a partly moved variable a variable of its own, since a frame can hold only
//! whole values.
//!
//! ```text
//!                                  let label_remark = label.remark;
//!                                  let label_name = label.name;
//! names.push(label.name);          names.push(label_name);
//! CALL scopes(events);             CALL scopes(events);
//! ```
//!
//! The last field is declared first, so they are dropped in the order in which they were.

use super::redeclare::in_scope_of;
use crate::model::body::{Body, Var};
use crate::model::setting::Setting;
use crate::model::stage::Style;
use crate::model::temporaries::extends;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::source::{as_word, words};

pub(crate) fn loosen_fields(body: &mut Body, setting: Setting) {
    // A field's variable comes later in the list, and may be partly moved in its turn.
    let mut var = 0;
    while var < body.vars.len() {
        if is_partly_moved_at_call(body, setting, var) {
            loosen(body, setting, var);
        }
        var += 1;
    }
}

fn is_partly_moved_at_call(body: &Body, setting: Setting, var: VarId) -> bool {
    let (mut first_move, mut last_call, mut last_use) = (usize::MAX, 0, 0);
    body.root.each(&mut |node| {
        let may_move = matches!(node.usage, Usage::Value | Usage::Matched)
            && !node.ty.is_reference()
            && setting.items.is_copy(&node.ty) != Some(true);
        let is_sure = node.usage == Usage::Value
            && (matches!(node.ty, Ty::Param(..)) || setting.items.is_copy(&node.ty) == Some(false));
        // Where only the compiler knows, a loop without this repair has been tried first.
        if may_move
            && (is_sure || setting.style == Style::Modest)
            && node.field_owner() == Some(var)
        {
            first_move = first_move.min(node.range.start);
        }
        if node.callee.is_some() {
            last_call = last_call.max(node.range.end);
        }
        if node.local() == Some(var) {
            last_use = last_use.max(node.range.start);
        }
    });
    first_move < last_call && (body.vars[var].has_observable_drop || last_use > first_move)
}

/// The fields of a tuple or a struct, or of one in a `Box`, if they may be moved out in any build.
fn fields(setting: Setting, ty: &Ty) -> Option<Vec<(String, Ty)>> {
    let ty = if ty.name() == "Box" { ty.pointee()? } else { ty };
    if let Ty::Tuple(parts) = ty {
        return Some((0..).map(|index: usize| index.to_string()).zip(parts.clone()).collect());
    }
    let definition = setting.items.definition(ty.name())?;
    let is_fixed = words(definition.range.text(setting.source)).all(|word| word != "cfg");
    (is_fixed && setting.items.has_no_destructor(ty.name()))
        .then(|| setting.items.fields(ty, ty.name()))?
}

fn loosen(body: &mut Body, setting: Setting, var: VarId) {
    let whole = body.vars[var].clone();
    let Some(fields) = fields(setting, &whole.ty).filter(|_| !whole.must_live) else { return };
    let field_of = |node: &Node| {
        let is_own = node.kind == Kind::Field && node.children[0].local() == Some(var);
        let name = words(node.range.text(setting.source)).last().filter(|_| is_own)?;
        fields.iter().position(|(field, _)| as_word(field) == name)
    };
    let (mut taken, stem) = (body.names(setting), as_word(&whole.name).trim_start_matches('_'));
    in_scope_of(body, setting, var, |mut scope| {
        let is_used_whole = |code: &Node| {
            code.any(&|node| match node.kind {
                Kind::Closure => node.mentions(var),
                _ => {
                    field_of(node).is_none()
                        && node.children.iter().any(|it| it.local() == Some(var))
                }
            }) || code.local() == Some(var)
        };
        let count = scope.code().iter().rposition(is_used_whole).map_or(0, |last| last + 1);
        // Such a statement must not wait, nor leave a variable empty or with something to drop.
        let is_in_way = |code: &Node| {
            code.has_call()
                || !code.is_statement()
                || (matches!(code.kind, Kind::Let(_)) && !is_plain_let(setting, code))
        };
        if scope.code()[..count].iter().any(is_in_way) {
            return false;
        }
        scope.skip(count);
        // Up to here, an early return drops it whole.
        let mut rest = var;
        if count > 0 && whole.has_observable_drop {
            rest = scope.vars.len();
            let name = taken.fresh(&[&format!("{stem}_parts")]);
            scope.vars.push(Var { name, ty: whole.ty.clone(), ..Var::default() });
            scope.declare(rest, scope.local(var));
        }
        scope.vars[rest].has_observable_drop = false;
        for (index, (field, ty)) in fields.iter().enumerate().rev() {
            let has_observable_drop = setting.items.has_observable_drop(ty);
            let is_it = |node: &Node| field_of(node) == Some(index);
            let is_used = scope.code().iter().any(|code| code.any(&is_it));
            if !is_used && !has_observable_drop {
                continue;
            }
            let mark = if is_used { "" } else { "_" };
            let name = taken.fresh(&[&format!("{mark}{stem}_{}", as_word(field))]);
            let (new, ty, is_mutable) = (scope.vars.len(), ty.clone(), whole.is_mutable);
            let base = scope.local(rest);
            let value = Node::written(Kind::Field, &format!("$.{field}"), vec![base]);
            scope.declare(new, value.typed(ty.clone()).used(Usage::Value));
            scope.vars.push(Var { name, ty, has_observable_drop, is_mutable, ..Var::default() });
            for code in scope.code() {
                code.each_mut(&mut |node| {
                    if is_it(node) {
                        (node.kind, node.children) = (Kind::Local(new), Vec::new());
                    }
                });
            }
        }
        scope.keep_order_after(var)
    });
}

/// Whether a `let` has a value, and keeps no temporary.
fn is_plain_let(setting: Setting, statement: &Node) -> bool {
    statement
        .children
        .get(1)
        .is_some_and(|value| !extends(setting, value) && !statement.children[0].shape().has_ref)
}
