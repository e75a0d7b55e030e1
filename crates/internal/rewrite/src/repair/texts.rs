//! A repair, for a `&str` for which every call makes a new `String`: the call is given that `String`.
//!
//! ```text
//! fn grow(word: &str)                 let mut word = word.to_owned();
//! CALL grow(&format!("{word}a"))      CALL grow(format!("{word}a"))
//! ```
//!
//! The function may only format the text, or call a method that a `String` has in the same sense.

use super::loans::may_see_copy;
use crate::model::body::Body;
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;

const READERS: [&str; 8] =
    ["len", "is_empty", "to_string", "to_owned", "chars", "contains", "starts_with", "ends_with"];
const FORMATTERS: [&str; 7] =
    ["format", "print", "println", "eprint", "eprintln", "write", "writeln"];

pub(crate) fn own_texts(body: &mut Body, setting: Setting) {
    for index in 0..body.parameters.len() {
        let var = body.parameters[index].var;
        let old = &body.vars[var];
        let is_text = matches!(&old.ty, Ty::Ref(text) if text.name() == "str") && !old.is_mutable;
        let is_new = |call: &Node| new_string(body, &call.children[index]).is_some();
        let fits = is_text
            && body.parameters[index].pattern.is_none()
            && READERS.iter().all(|name| setting.items.lacks(name))
            && !body.root.any(&|node| node.callee.is_some() && !is_new(node))
            && only_reads(&body.root, var)
            && !(may_see_copy(body, setting) || body.vars.iter().any(|var| var.must_live));
        if fits {
            own(body, index, var);
        }
    }
}

/// The `String` that `argument` borrows, if nothing else uses that afterwards.
fn new_string<'n>(body: &Body, argument: &'n Node) -> Option<&'n Node> {
    let (Kind::Borrow, [value]) = (&argument.kind, &argument.children[..]) else { return None };
    let value = value.bare();
    let is_last_use = |var: VarId| {
        let is_later =
            |node: &Node| node.local() == Some(var) && node.range.start > value.range.start;
        let is_in_loop = |node: &Node| {
            matches!(node.kind, Kind::Loop(_) | Kind::For(_))
                && node.range.contains(value.range)
                && !node.any(&|part| matches!(part.kind, Kind::Bind(own, _) if own == var))
        };
        !body.root.any(&|node| is_later(node) || is_in_loop(node))
            && !body.vars[var].has_observable_drop
    };
    (value.ty.name() == "String" && value.local().map_or(!value.is_place(), is_last_use))
        .then_some(value)
}

fn only_reads(node: &Node, var: VarId) -> bool {
    let is_reader = |index: usize| match &node.kind {
        Kind::Method(name) => index == 0 && READERS.contains(&name.as_str()),
        Kind::Macro(name, _) => FORMATTERS.contains(&name.as_str()),
        _ => false,
    };
    node.children.iter().enumerate().all(|(index, child)| match child.local() == Some(var) {
        true => is_reader(index),
        false => !(child.kind == Kind::Closure && child.mentions(var)) && only_reads(child, var),
    })
}

fn own(body: &mut Body, index: usize, var: VarId) {
    body.starts.push((var, format!("{}.to_owned()", body.vars[var].name)));
    (body.vars[var].ty, body.vars[var].printed) = (Ty::named("String"), None);
    body.root.each_mut(&mut |node| {
        if node.local() == Some(var) {
            (node.ty, node.usage) = (Ty::named("String"), Usage::Borrowed);
        }
        if node.callee.is_some() {
            let argument = &mut node.children[index];
            *argument = argument.children.remove(0).into_bare().used(Usage::Value);
        }
    });
}
