//! New variables for a repair, and statements at the start of the body that give them values.

use crate::model::body::{Body, Var};
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::source::Range;

/// The first of `wishes` that the function does not use.
pub(super) fn fresh(body: &Body, setting: Setting, wishes: &[&str]) -> String {
    body.names(setting).fresh(wishes)
}

pub(super) fn variable(body: &mut Body, setting: Setting, wishes: &[&str], ty: Ty) -> VarId {
    body.vars.push(Var { name: fresh(body, setting, wishes), ty, ..Var::default() });
    body.vars.len() - 1
}

/// `template`, with one of `vars` for each `$`.
pub(super) fn written_with(body: &Body, template: &str, vars: &[VarId]) -> Node {
    let at = Range::empty(body.root.range.start);
    let local = |&var: &VarId| {
        let node = Node::new(Kind::Local(var), at, Vec::new()).typed(body.vars[var].ty.clone());
        node.used(Usage::Borrowed)
    };
    Node::written(Kind::Operation, template, vars.iter().map(local).collect()).typed(Ty::Inert)
}

/// Puts `let pattern = value;` first in the body.
pub(super) fn prepend(body: &mut Body, pattern: Node, value: Node) {
    let range = Range::empty(body.root.range.start);
    body.root.children.insert(0, Node { range, ..Node::declaration(pattern, value) });
}
