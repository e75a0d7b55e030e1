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

use proc_macro2::{Delimiter, TokenTree};

use super::projection::is_made_of;
use crate::items::{Function, FunctionId};
use crate::setting::Setting;
use crate::text::{Range, tokens_of};
use crate::tree::Body;
use crate::ty::Ty;

/// Keywords that may come before a bracket, and standard functions and macros that change no cell.
const READERS: &str = "if match while in return let mut ref else break fn
    abs abs_diff all and_then any as_deref as_mut as_ref as_slice as_str assert assert_eq borrow
    chars clear clone cloned cmp collect contains contains_key copied count drop entry enumerate
    eprintln eq expect extend filter filter_map find find_map first flat_map flatten fmt fold
    for_each format from get insert into_iter is_empty is_none is_none_or is_some is_some_and iter
    join last len map map_or matches max min new ok_or or or_default or_else or_insert panic pop
    print println ptr_eq push push_back push_str remove repeat rev sum to_owned to_string to_vec
    unreachable unwrap unwrap_or unwrap_or_default upgrade vec write writeln zip";

/// Whether `body`, which is one of `members`, holds a guard that it may give up.
pub(crate) fn may_release(setting: Setting, body: &Body, members: &[FunctionId]) -> bool {
    let has_guard = body.root.any(&|node| node.ty.name() == "Ref")
        || body.vars.iter().any(|var| var.ty.name() == "Ref");
    has_guard && only_reads_cells(setting, members)
}

pub(super) fn only_reads_cells(setting: Setting, members: &[FunctionId]) -> bool {
    let items = setting.items;
    if has_item_macro(setting)
        || !members.iter().all(|&id| takes_plain_data(setting, &items.functions[id]))
    {
        return false;
    }
    // An operator, a format string or a drop calls a trait's method without naming it.
    let implicit =
        (0..items.functions.len()).filter(|&id| items.functions[id].trait_name().is_some());
    let mut reached: Vec<FunctionId> = members.iter().copied().chain(implicit).collect();
    let mut done = 0;
    while let Some(&id) = reached.get(done) {
        done += 1;
        let tokens = tokens_of(Range::of(items.functions[id].block).text(setting.source));
        for (index, token) in tokens.iter().enumerate() {
            let TokenTree::Ident(word) = token else { continue };
            let word = word.to_string();
            let own = items.named(&word);
            reached.extend(own.iter().filter(|id| !reached.contains(id)).collect::<Vec<_>>());
            let is_reader = READERS.split_whitespace().any(|reader| reader == word);
            let is_known = if is_reader {
                !items.macros.contains_key(&word) && !items.paths.is_imported(&word)
            } else {
                !own.is_empty() && !CHANGERS.contains(&word.as_str())
            };
            let types = [&items.constants, &items.consts].map(|known| known.get(&word));
            let mut types = types.into_iter().flatten().flatten().map(|ty| items.constant_ty(ty));
            let may_hold_code = types.any(|ty| !is_made_of(items, &ty, &is_text));
            if may_hold_code || (names_function(&tokens, index) && !is_known) {
                return false;
            }
        }
    }
    true
}

pub(crate) fn is_guard(ty: &Ty) -> bool {
    matches!(ty.name(), "Ref" | "RefMut")
}

/// Whether `ty` is an `Rc`, or may hold one and nothing else.
pub(crate) fn is_handle(ty: &Ty) -> bool {
    ty.name() == "Rc" || (ty.name() == "Option" && ty.part(0).name() == "Rc")
}

/// Whether a macro may define functions, which are then out of sight.
fn has_item_macro(setting: Setting) -> bool {
    let blocks: Vec<Range> =
        setting.items.functions.iter().map(|function| Range::of(function.block)).collect();
    let is_item = |pair: &[TokenTree]| match pair {
        [TokenTree::Ident(name), TokenTree::Punct(mark)] if mark.as_char() == '!' => {
            name == "macro_rules" || !blocks.iter().any(|block| block.contains(Range::of(name)))
        }
        _ => false,
    };
    tokens_of(setting.source).windows(2).any(is_item)
}

fn is_text(ty: &Ty) -> bool {
    ty.is_reference() && ty.part(0).name() == "str"
}

/// Methods of a cell that a function of the file might share its name with.
const CHANGERS: [&str; 6] = ["borrow_mut", "replace", "replace_with", "set", "swap", "take"];

/// Whether the word at `index` is called, or ends a path, and is no type or variant.
fn names_function(tokens: &[TokenTree], index: usize) -> bool {
    let is = |index: usize, mark: char| match tokens.get(index) {
        Some(TokenTree::Punct(punct)) => punct.as_char() == mark,
        Some(TokenTree::Group(group)) => mark == '(' && group.delimiter() == Delimiter::Parenthesis,
        _ => false,
    };
    let has_arguments = is(index + 1, '(');
    let is_macro = is(index + 1, '!') && !is(index + 2, '=');
    let has_turbofish = is(index + 1, ':') && is(index + 3, '<');
    let ends_path = index > 2 && is(index - 1, ':') && is(index - 2, ':') && !is(index + 1, ':');
    tokens[index].to_string().starts_with(|first: char| !first.is_uppercase())
        && (has_arguments || is_macro || has_turbofish || ends_path)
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
