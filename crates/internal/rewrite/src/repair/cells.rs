//! Whether a `RefCell`'s guard may be given up during a call, and an `Rc` be cloned for one.
//!
//! ```text
//! let inner = node.borrow();        let inner = node.borrow();
//! CALL depth(inner.left.clone())    arguments = inner.left.clone();
//!                                   drop(inner);
//!                                   waiting.push(Waiting::ForLeft { node });
//! ```
//!
//! Only a `borrow_mut`, a count of references or a destructor could tell. So all the code that the
//! recursion can reach must be in sight, and be made of methods that are known to be none of these.

use proc_macro2::TokenTree;

use super::handles::{is_handle, own_handles};
use super::projection::is_made_of;
use super::reach::{Code, has_item_macro, reached};
use crate::model::body::{Body, Var};
use crate::model::items::{Function, FunctionId, Items};
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node};
use crate::model::ty::Ty;
use crate::stdlib::methods;

/// Whether `body`, which is one of `members`, holds a guard that it may give up.
pub(crate) fn may_release(setting: Setting, body: &Body, members: &[FunctionId]) -> bool {
    let has_guard = body.root.any(&|node| node.ty.is_shared_guard())
        || body.vars.iter().any(|var| var.ty.is_shared_guard());
    has_guard && only_reads_cells(setting, members)
}

/// If nothing that `group` can run could tell when an `Rc` or a guard is dropped, treats them as
/// plain memory. Returns whether that is so of the `Rc`s.
pub(crate) fn unobserve_handles(setting: Setting, group: &mut [Body]) -> bool {
    let members: Vec<FunctionId> = group.iter().map(|body| body.function).collect();
    let has_handle = |var: &Var| var.has_observable_drop || var.ty.any(&is_handle);
    // A `Weak` can tell whether its `Rc` is gone.
    let sees_no_count = |word: &str| {
        word != "upgrade" && (methods::CELL_READERS.has(word) || methods::CELL_WRITERS.has(word))
    };
    if !group.iter().flat_map(|body| &body.vars).any(has_handle)
        || !calls_only(setting, &members, &sees_no_count)
    {
        return false;
    }
    let setting = Setting { are_counts_unseen: true, ..setting };
    if let ([only], false) = (&mut *group, setting.keeps_calls()) {
        own_handles(only, setting);
    }
    for body in group {
        for var in &mut body.vars {
            var.has_observable_drop &= setting.has_observable_drop(&var.ty);
        }
        if body.may_release {
            end_guards(&mut body.root);
        }
    }
    true
}

/// Lets the guard in `cell.borrow().key` end with its statement, wherever that comes to be.
fn end_guards(node: &mut Node) {
    let is_clone = matches!(&node.kind, Kind::Method(name) if name == "clone")
        && is_handle(&node.children[0].ty);
    let is_owned = node.ty.is_primitive() || is_clone || (is_handle(&node.ty) && !node.is_place());
    let is_read = matches!(node.kind, Kind::Field | Kind::Method(_) | Kind::Operation)
        && is_owned
        && !node.has_call();
    if is_read {
        return node.each_mut(&mut |part| {
            if part.ty.is_shared_guard() && matches!(part.kind, Kind::Method(_)) {
                part.ty = Ty::Inert;
            }
        });
    }
    // The guard in the head of a `match` would stay to its end, and keep its cell from moving.
    let head = match node.kind {
        Kind::Match => Some(0),
        Kind::Test | Kind::For(_) => Some(1),
        _ => None,
    };
    let children = node.children.iter_mut().enumerate();
    children.filter(|(index, _)| head != Some(*index)).for_each(|(_, child)| end_guards(child));
}

pub(super) fn only_reads_cells(setting: Setting, members: &[FunctionId]) -> bool {
    calls_only(setting, members, &|word| methods::CELL_READERS.has(word))
}

/// Whether all that `members` can run is in sight, or is a standard function that `is_allowed`.
fn calls_only(setting: Setting, members: &[FunctionId], is_allowed: &dyn Fn(&str) -> bool) -> bool {
    let items = setting.items;
    if has_item_macro(setting)
        || !members.iter().all(|&id| takes_plain_data(setting, &items.functions[id]))
    {
        return false;
    }
    // An operator, a format string or a drop calls a trait's method without naming it.
    let implicit =
        (0..items.functions.len()).filter(|&id| items.functions[id].trait_name().is_some());
    let reached = reached(setting, members.iter().copied().chain(implicit).collect());
    reached.iter().all(|code| {
        !code.has_foreign_glob(items)
            && (0..code.tokens.len()).all(|index| is_harmless(items, code, index, is_allowed))
    })
}

/// Whether the token at `index` leads to no code that is out of sight, or that could tell.
fn is_harmless(
    items: &Items,
    code: &Code,
    index: usize,
    is_allowed: &dyn Fn(&str) -> bool,
) -> bool {
    let TokenTree::Ident(word) = &code.tokens[index] else { return true };
    let word = word.to_string();
    let is_standard =
        is_allowed(&word) && !items.macros.contains_key(&word) && !items.paths.is_imported(&word);
    if code.names_macro(index) {
        return is_standard;
    }
    let names = items.impls.meanings(word.clone());
    let fits = |&id: &FunctionId| {
        !code.is_member(index) || items.functions[id].signature.receiver().is_some()
    };
    let is_own = names.iter().flat_map(|name| items.named(name)).any(fits)
        && !is_allowed(&word)
        && !methods::CELL_OBSERVERS.has(&word)
        && word != "upgrade";
    let types = names.iter().flat_map(|name| [items.constants.get(name), items.consts.get(name)]);
    types.flatten().flatten().all(|ty| is_made_of(items, &items.constant_ty(ty), &is_text))
        && !code.may_be_foreign(items, index)
        && (is_standard || is_own || !code.names_function(index))
}

pub(crate) fn is_guard(ty: &Ty) -> bool {
    matches!(ty.name(), "Ref" | "RefMut")
}

fn is_text(ty: &Ty) -> bool {
    ty.is_reference() && ty.part(0).name() == "str"
}

/// Whether no parameter can bring in code from elsewhere, or has a destructor.
fn takes_plain_data(setting: Setting, function: &Function) -> bool {
    let items = setting.items;
    let scope = items.type_scope(function);
    let is_leaf = |ty: &Ty| ty.name() == "Formatter" || is_text(ty);
    !items.impls.is_in_use("Drop")
        && function.signature.inputs.iter().all(|input| {
            let (syn::FnArg::Receiver(syn::Receiver { ty, .. })
            | syn::FnArg::Typed(syn::PatType { ty, .. })) = input;
            let ty = items.ty(ty, &scope);
            let is_passed =
                ty.is_reference() || (ty.name() == "Option" && ty.part(0).is_reference());
            is_made_of(items, &if is_passed { behind_reference(&ty) } else { ty }, &is_leaf)
        })
}

fn behind_reference(ty: &Ty) -> Ty {
    if ty.is_reference() { ty.part(0) } else { behind_reference(&ty.part(0)) }
}
