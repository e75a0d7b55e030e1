//! The ways in which a piece of code can end: by a call, at a join, or with a result.

use crate::flatten::ir::{Action, ResumePoint, Sink, Stmt, each_stmt};
use crate::model::tree::{Kind, Node};

pub(crate) fn calls(stmts: &[Stmt]) -> bool {
    stmts.iter().any(Stmt::has_call)
}

/// The join of each jump.
pub(super) fn jumps(stmts: &[Stmt]) -> Vec<ResumePoint> {
    let mut found = Vec::new();
    each_stmt(stmts, &mut |stmt| {
        if let Action::Jump(point) = stmt.action {
            found.push(point);
        }
    });
    found
}

/// Whether `stmts` can end their call. With `keeps_try`, a `?` ends the whole loop instead.
pub(crate) fn returns(stmts: &[Stmt], keeps_try: bool) -> bool {
    let mut found = false;
    each_stmt(stmts, &mut |stmt| {
        found |= matches!((&stmt.sink, &stmt.action), (Sink::Return, Action::Expression(value)) if value.finishes());
        found |= stmt.nodes().iter().any(|node| leaves(node, keeps_try));
    });
    found
}

pub(super) fn leaves(node: &Node, keeps_try: bool) -> bool {
    match node.kind {
        Kind::Closure => false,
        Kind::Return => true,
        Kind::Try if !keeps_try => true,
        _ => node.children.iter().any(|child| leaves(child, keeps_try)),
    }
}

/// Whether `stmts` do nothing but return `()`.
pub(super) fn is_idle(stmts: &[Stmt]) -> bool {
    stmts.iter().all(|stmt| stmt.is_comment() || stmt.is_bare_return())
}
