//! What a frame does to get its variables back, beyond what its pattern binds.
//!
//! ```text
//! let mut body = lent_out.pop().unwrap();     it was lent
//! let lock = lock;                            it must be dropped with an inner block
//! let first = &body[0];                       it is a view
//! let total;                                  it is only assigned to
//! ```

use std::rc::Rc;

use crate::flatten::Flat;
use crate::flatten::ir::{Action, Call, Head, Label, Lent, Sink, Stmt, each_node, each_stmt};
use crate::liveness::Kept;
use crate::model::body::Var;
use crate::model::tree::{Kind, Node, VarId};

/// Takes back what `call` was lent.
pub(crate) fn reclaims(call: &Call, kept: &Kept) -> Vec<Stmt> {
    let reclaim = |Lent { var, pop, .. }: &Lent| {
        let node = if let Some(var) = var.filter(|var| kept.reclaimed.contains(var)) {
            let value = Node::written(Kind::Operation, &format!("{pop}.unwrap()"), vec![]);
            Node::declaration(Node::name_pattern(var), value)
        } else {
            Node::written(Kind::Statement, &format!("{pop};"), Vec::new())
        };
        Stmt::of(Action::Reclaim(Rc::new(node)))
    };
    call.lent.iter().map(reclaim).collect()
}

/// Brings `vars` into the scope of a block.
pub(crate) fn declarations(flat: &Flat, kept: &Kept, vars: &[VarId]) -> Vec<Stmt> {
    let mut stmts = Vec::<Stmt>::new();
    for &var in vars {
        if stmts.last().is_some_and(|last| last.declared().contains(&var)) {
            continue;
        }
        stmts.push(Stmt::of(match flat.views.of(var).filter(|_| kept.redone.contains(&var)) {
            Some(view) => Action::View(view.statement.clone()),
            None if kept.saved.contains(&var) || kept.reclaimed.contains(&var) => {
                Action::Rebind(var)
            }
            None => Action::Declare(var),
        }));
    }
    stmts
}

/// Leaves out the views that only a later frame uses, and the blocks that held nothing else.
pub(crate) fn without_idle_views(mut stmts: Vec<Stmt>, vars: &[Var]) -> Vec<Stmt> {
    for index in (0..stmts.len()).rev() {
        let (stmt, later) = stmts[index..].split_first_mut().expect("in range");
        let is_idle = match &mut stmt.action {
            Action::Verbatim(view) if !is_lent(view, vars) => false,
            Action::View(view) | Action::Verbatim(view) => {
                !view.bindings().into_iter().any(|var| needs(later, var, vars))
            }
            Action::Compound(head, blocks) if matches!(**head, Head::Block(_)) => {
                let inner = &mut blocks[0].stmts;
                *inner = without_idle_views(std::mem::take(inner), vars);
                let is_plain =
                    matches!((&**head, &stmt.sink), (Head::Block(Label::None), Sink::Discard));
                is_plain && inner.iter().all(|stmt| is_idle_receipt(stmt, vars))
            }
            _ => false,
        };
        if is_idle {
            stmts.remove(index);
        }
    }
    stmts
}

/// Whether a repair wrote `statement`, to take a view of what is outside the loop.
fn is_lent(statement: &Node, vars: &[Var]) -> bool {
    statement.bindings().first().is_some_and(|&var| vars[var].is_lent)
}

fn is_idle_receipt(stmt: &Stmt, vars: &[Var]) -> bool {
    matches!(&stmt.action, Action::Receive(call) if !vars[call.result].has_observable_drop)
}

fn needs(stmts: &[Stmt], view: VarId, vars: &[Var]) -> bool {
    let mut is_needed = false;
    each_node(stmts, &mut |node| is_needed |= node.local() == Some(view));
    // A guard is given up again before each push.
    each_stmt(stmts, &mut |stmt| {
        is_needed |= vars[view].has_observable_drop
            && matches!(stmt.action, Action::Call(_) | Action::Jump(_))
    });
    is_needed
}
