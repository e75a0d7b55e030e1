//! Finds the parameters that every call passes on unchanged.
//!
//! ```text
//! fn visit(graph: &Graph, node: usize, seen: &mut [bool])     graph, seen: shared
//!     visit(graph, next, seen)                                node: varies
//! ```
//!
//! A shared parameter stays outside the loop, and is in no frame. In a group it must be a parameter
//! of every function, though its name and place may differ.

use super::instances::parameter_spelling;
use crate::model::body::Body;
use crate::model::items::Items;
use crate::model::tree::{Kind, Node, VarId};
use crate::model::ty::Ty;

/// For each shared parameter, its index in each function of the group.
pub(crate) type Shared = Vec<Vec<usize>>;

pub(crate) fn unchanged_parameters(items: &Items, group: &[Body]) -> Shared {
    let mut shared: Shared = Vec::new();
    for first in 0..group[0].parameters.len() {
        shared.extend(follow(items, group, first));
    }
    shared
}

/// Follows a parameter of the first function through every call.
fn follow(items: &Items, group: &[Body], first: usize) -> Option<Vec<usize>> {
    let ty_of =
        |member: usize, index: usize| &group[member].vars[group[member].parameters[index].var].ty;
    // Nothing checks the type of a shared parameter, and a `Ty` leaves out such as the `N` of an array.
    let is_generic = |body: &Body| {
        let generics = items.functions[body.function].generics();
        generics.iter().any(|it| it.type_params().count() + it.const_params().count() > 0)
    };
    let is_generic = group.iter().any(is_generic);
    let spelling = |member: usize, index: usize| {
        is_generic.then(|| parameter_spelling(&items.functions[group[member].function], index))
    };
    let mut indices = vec![None; group.len()];
    indices[0] = Some(first);
    let mut pending = vec![(0, first)];
    while let Some((member, index)) = pending.pop() {
        let (body, ty) = (&group[member], ty_of(member, index));
        if body.is_view(index) {
            return (group.len() == 1).then(|| vec![index]);
        }
        let var = body.parameters[index].var;
        let is_reusable = ty.is_reference() || items.is_copy(ty) == Some(true);
        let is_alike = ty == ty_of(0, first) && spelling(member, index) == spelling(0, first);
        if body.vars[var].is_mutable || !is_reusable || !is_alike {
            return None;
        }
        let mut calls = Vec::new();
        body.root.each(&mut |node| calls.extend(node.callee.map(|callee| (callee, node))));
        for (callee, call) in calls {
            let callee = group.iter().position(|body| body.function == callee)?;
            let is_passed = |index: &usize| is_same(&call.children[*index], var, ty);
            match indices[callee] {
                Some(known) if is_passed(&known) => {}
                Some(_) => return None,
                None => {
                    let found = (0..call.children.len()).find(is_passed)?;
                    indices[callee] = Some(found);
                    pending.push((callee, found));
                }
            }
        }
    }
    indices.into_iter().collect()
}

/// Whether `argument` is `var`, or a reborrow of it.
pub(crate) fn is_same(argument: &Node, var: VarId, ty: &Ty) -> bool {
    let argument = argument.bare();
    match (&argument.kind, argument.children.first().map(Node::bare)) {
        (Kind::Borrow, Some(Node { kind: Kind::Deref, children, .. })) => {
            ty.is_reference() && children[0].bare().local() == Some(var)
        }
        _ => argument.local() == Some(var),
    }
}
