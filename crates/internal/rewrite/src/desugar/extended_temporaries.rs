//! Gives a variable to an observable temporary that a `let` keeps alive, so that a frame can hold
//! it.
//!
//! ```text
//! let lock = &acquire();           let lock = acquire();
//! walk(next) + weigh(lock)         walk(next) + weigh(&lock)
//!
//! let ref mut lock = acquire();    let mut owner = acquire();
//!                                  let ref mut lock = owner;
//! ```

use crate::model::body::{Body, Var};
use crate::model::setting::Setting;
use crate::model::temporaries::{is_temporary, leaks};
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::source::Range;

pub(crate) fn name_extended_temporaries(body: &mut Body, setting: Setting) {
    let vars = &mut body.vars;
    body.root.each_mut(&mut |block| {
        let Kind::Block(_) = block.kind else { return };
        let Some(last_call) = block.children.iter().rposition(Node::has_call) else { return };
        for index in (0..=last_call).rev() {
            let (statement, later) = block.children[index..].split_first_mut().expect("in range");
            // A `Deref` of the value runs before the statement's other temporaries are dropped.
            let can_be_named = |value: &mut Node| {
                is_temporary(setting, value)
                    && !(leaks(setting, value) && setting.items.may_run_deref(&value.ty))
            };
            if !extended(statement).is_some_and(can_be_named) {
                continue;
            }
            if let Some(var) = plain_reference(statement, later, vars) {
                become_owner(statement, later, var, vars);
            } else if let Some(owner) = split_off_owner(statement, vars) {
                block.children.insert(index, owner);
            }
        }
    });
}

/// The value that a `let` with no `else` borrows, whole or in part.
fn extended(statement: &mut Node) -> Option<&mut Node> {
    let (Kind::Let(_), [pattern, value]) = (&statement.kind, &mut statement.children[..]) else {
        return None;
    };
    let mut place = match value.kind {
        Kind::Borrow => &mut value.children[0],
        _ if pattern.shape().has_ref => value,
        _ => return None,
    };
    while matches!(place.kind, Kind::Field | Kind::Paren) {
        place = &mut place.children[0];
    }
    Some(place)
}

/// The variable of `let name = &value;`, if `&name` could be written for each use of it.
fn plain_reference(statement: &Node, later: &[Node], vars: &[Var]) -> Option<VarId> {
    let (pattern, value) = (&statement.children[0], &statement.children[1]);
    let is_plain = statement.kind == Kind::Let(None)
        && pattern.shape().is_name
        && value.kind == Kind::Borrow
        && value.children[0].usage == Usage::Borrowed
        && !value.children[0].is_place();
    let var = *pattern.bindings().first().filter(|_| is_plain)?;
    // A closure might take the owner, and a macro might have the name inside a string.
    let hides_use = |node: &Node| match node.kind {
        Kind::Closure => node.mentions(var),
        Kind::Macro(..) => node.children.iter().any(|child| child.local() == Some(var)),
        _ => false,
    };
    (!vars[var].is_mutable && !later.iter().any(|node| node.any(&hides_use))).then_some(var)
}

fn become_owner(statement: &mut Node, later: &mut [Node], var: VarId, vars: &mut [Var]) {
    let value = statement.children[1].children.remove(0).into_bare().used(Usage::Value);
    let ty = value.ty.clone();
    statement.children[1] = value;
    statement.template = Some("let $ = $;".to_owned());
    vars[var].printed = None;
    (vars[var].ty, vars[var].has_observable_drop) = (ty.clone(), true);
    let mut borrow_uses = |parent: &mut Node| {
        for (index, child) in parent.children.iter_mut().enumerate() {
            if child.local() != Some(var) {
                continue;
            }
            let owner = Node::new(Kind::Local(var), child.range, Vec::new());
            let owner = owner.typed(ty.clone()).used(Usage::Borrowed);
            let template = match (&parent.kind, index, child.usage) {
                (Kind::Field, ..) => "$",
                (Kind::Method(_) | Kind::Index, 0, _) | (_, _, Usage::Receiver) => "(&$)",
                _ => "&$",
            };
            (child.kind, child.children) = (Kind::Borrow, vec![owner]);
            child.template = Some(template.to_owned());
        }
    };
    // A last expression that is the bare name would outlive its owner, and so cannot occur.
    later.iter_mut().for_each(|node| node.each_mut(&mut borrow_uses));
}

/// Returns the `let` of a new variable, which `statement` now borrows.
fn split_off_owner(statement: &mut Node, vars: &mut Vec<Var>) -> Option<Node> {
    let start = Range::empty(statement.range.start);
    let place = extended(statement)?;
    let (var, ty) = (vars.len(), place.ty.clone());
    vars.push(Var {
        name: "owner".to_owned(),
        ty: ty.clone(),
        has_observable_drop: true,
        is_mutable: true,
        is_temporary: true,
        is_kept: true,
        ..Var::default()
    });
    let usage = if place.usage == Usage::Matched { Usage::Changed } else { place.usage };
    let owner = Node::new(Kind::Local(var), place.range, Vec::new()).typed(ty).used(usage);
    let value = std::mem::replace(place, owner).used(Usage::Value);
    Some(Node { range: start, ..Node::declaration(Node::name_pattern(var), value) })
}
