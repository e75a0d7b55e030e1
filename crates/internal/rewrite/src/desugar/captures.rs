//! Lets a closure that outlives a call copy what it borrowed, since variables move into frames.
//!
//! ```text
//! for coin in coins.filter(|&c| c <= amount) { CALL }      coins.filter(move |&c| c <= amount)
//! ```
//!
//! A copy of a variable that never changes cannot be told from the variable.

use crate::model::body::{Body, Var};
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, VarId};

pub(crate) fn copy_captures(body: &mut Body, setting: Setting) {
    let vars = &body.vars;
    body.root.each_mut(&mut |node| match node.kind {
        Kind::For(_) if node.children[2].has_call() => {
            add_move(&mut node.children[1], vars, setting)
        }
        Kind::Block(_) => {
            for index in 0..node.children.len() {
                let (earlier, later) = node.children.split_at_mut(index + 1);
                if waits_with_closure(&earlier[index], later, vars) {
                    add_move(&mut earlier[index], vars, setting);
                }
            }
        }
        _ => {}
    });
}

/// Whether `statement` declares a variable that may hold a closure, and is used after a call.
fn waits_with_closure(statement: &Node, later: &[Node], vars: &[Var]) -> bool {
    let is_needed = |var: VarId| {
        let mut from_call = later.iter().skip_while(|node| !node.has_call());
        // A closure's type has no name, and so is never settled.
        !vars[var].ty.is_settled() && from_call.any(|node| node.mentions(var))
    };
    statement.any(&|node| node.kind == Kind::Closure)
        && statement.bindings().into_iter().any(is_needed)
}

/// Makes each outermost closure in `node` a `move` closure, if all that it uses is constant.
fn add_move(node: &mut Node, vars: &[Var], setting: Setting) {
    if node.kind != Kind::Closure {
        node.children.iter_mut().for_each(|child| add_move(child, vars, setting));
        return;
    }
    let (mut own, mut captured) = (Vec::new(), Vec::new());
    node.each(&mut |inner| match inner.kind {
        Kind::Bind(var, _) => own.push(var),
        Kind::Local(var) => captured.push(var),
        _ => {}
    });
    captured.retain(|var| !own.contains(var));
    let is_constant =
        |&var: &VarId| !vars[var].is_mutable && setting.items.is_copy(&vars[var].ty) == Some(true);
    let is_plain = node.template.is_none() && node.range.text(setting.source).starts_with('|');
    if is_plain && !captured.is_empty() && captured.iter().all(is_constant) {
        let (ty, usage) = (node.ty.clone(), node.usage);
        *node = Node::written(Kind::Closure, "move $", vec![std::mem::take(node)])
            .typed(ty)
            .used(usage);
    }
}
