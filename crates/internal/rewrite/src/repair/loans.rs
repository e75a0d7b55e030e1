//! A repair, for a call that borrows from its caller: what is lent waits on a stack of its own, and
//! the parameter becomes a view of the top of that stack.
//!
//! ```text
//!                                    let out = lent_out.last_mut().unwrap_or(out);
//! let mut body = Vec::new();         let body = Vec::new();
//!                                    lent_out.push(body);
//! CALL encode(field, &mut body);     CALL encode(field);
//!                                    let mut body = lent_out.pop().unwrap();
//!                                    let out = lent_out.last_mut().unwrap_or(out);
//! out.append(&mut body);             out.append(&mut body);
//! ```
//!
//! Parts of one `&mut` slice need no stack: each call is given where its part lies in the whole.

use proc_macro2::TokenTree;

use super::cells::only_reads_cells;
use super::handles::is_handle;
use super::prologue::{prepend, variable, written_with};
use super::reach::reached;
use crate::model::body::{Body, Loan, Parameter, Span, Var};
use crate::model::items::Items;
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, VarId};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::is_same;
use crate::source::{Names, Range};

/// A function of the group by its place, and the index of one of its parameters.
type Slot = (usize, usize);

/// Lets the parameter that gets the argument at `at` be lent, and in a group all that it is passed
/// on to or from. Returns whether it could.
pub(crate) fn lend(group: &mut [Body], setting: Setting, at: Range) -> bool {
    let Some(slots) = slots(group, setting, at) else { return false };
    let (member, index) = slots[0];
    let (body, items) = (&group[member], setting.items);
    let parameter = &body.parameters[index];
    let (ty, written) = (&body.vars[parameter.var].ty, &parameter.type_name);
    let is_slice = written.ends_with(']') && !ends_with_length(written);
    let functions: Vec<_> = group.iter().map(|body| body.function).collect();
    let is_idle_handle = || is_handle(&ty.part(0)) && only_reads_cells(setting, &functions);
    let is_counted = items.has_observable_drop(&ty.part(0)) && !is_idle_handle();
    let as_borrowed = match (ty, ty.part(0).name(), is_slice) {
        // On a panic, what is lent is not dropped in its turn among the frames.
        _ if is_counted && (items.is_excerpt || items.drop_may_run_code(&ty.part(0))) => {
            return false;
        }
        (Ty::Ref(_), "str", _) => Some("String::as_str"),
        (Ty::Ref(_), "Path", _) => Some("::std::path::PathBuf::as_path"),
        (Ty::Ref(_), _, true) => Some("Vec::as_slice"),
        (Ty::RefMut(_), _, true) => Some("Vec::as_mut_slice"),
        (Ty::Ref(_) | Ty::RefMut(_), _, false) => None,
        _ => return false,
    };
    let mut taken = Names::default();
    group.iter().for_each(|body| body.add_names(setting, &mut taken));
    let [stack, next, first] = ["lent", "next", "first"]
        .map(|role| taken.fresh(&[&format!("{role}_{}", stem(body, index))]));
    let first = (group.len() > 1).then_some(first);
    let top = top(items, &stack, matches!(ty, Ty::RefMut(_)), as_borrowed, first.as_deref());
    for (member, index) in slots {
        let body = &mut group[member];
        let (whole, view) = (body.parameters[index].var, become_view(body, index));
        let value = written_with(body, &top, &Vec::from_iter(first.is_none().then_some(whole)));
        prepend(body, Node::name_pattern(view), value);
        let (stack, next, first) = (stack.clone(), next.clone(), first.clone());
        body.loans.push(Loan {
            parameter: index,
            view,
            stack,
            is_counted,
            next,
            first,
            parts: None,
        });
    }
    true
}

/// A template for a borrow of the top of `stack`, or else of the parameter or of `first`.
fn top(
    items: &Items,
    stack: &str,
    is_mutable: bool,
    as_borrowed: Option<&str>,
    first: Option<&str>,
) -> String {
    let last = match is_mutable {
        true => items.method_or_path("@.last_mut()", "<[_]>::last_mut(&mut @)"),
        false => items.method_or_path("@.last()", "<[_]>::last(&@)"),
    };
    let otherwise = match (first, is_mutable) {
        (None, true) if as_borrowed.is_some() => "&mut *$".to_owned(),
        (None, _) => "$".to_owned(),
        (Some(first), true) => items
            .method_or_path("@.as_deref_mut()", "Option::as_deref_mut(&mut @)")
            .replace('@', first),
        (Some(first), false) => first.to_owned(),
    };
    let last = last.replace('@', stack);
    match (first, as_borrowed) {
        (None, None) => format!("{last}.unwrap_or({otherwise})"),
        (None, Some(borrow)) => format!("{last}.map_or({otherwise}, {borrow})"),
        (Some(_), None) => format!("{last}.or({otherwise}).unwrap()"),
        (Some(_), Some(borrow)) => format!("{last}.map({borrow}).or({otherwise}).unwrap()"),
    }
}

/// The parameter that gets the argument at `at`, and all that it is passed on to or from. They must
/// be of one type, and one to a function.
fn slots(group: &[Body], setting: Setting, at: Range) -> Option<Vec<Slot>> {
    let (mut slots, mut links) = (Vec::new(), Vec::new());
    for (caller, body) in group.iter().enumerate() {
        body.root.each(&mut |call| {
            let Some(callee) = group.iter().position(|it| Some(it.function) == call.callee) else {
                return;
            };
            for (index, argument) in call.children.iter().enumerate() {
                slots.extend((argument.range == at && slots.is_empty()).then_some((callee, index)));
                let is_passed = |it: &Parameter| {
                    is_same(argument, it.var, &body.vars[it.var].ty)
                        && body.vars[it.var].ty.is_reference()
                };
                let own = body.parameters.iter().position(is_passed);
                links.extend(own.map(|own| [(caller, own), (callee, index)]));
            }
        });
    }
    let is_half_in = |slots: &[Slot], [a, b]: &[Slot; 2]| slots.contains(a) != slots.contains(b);
    while let Some(link) = links.iter().find(|link| group.len() > 1 && is_half_in(&slots, link)) {
        slots.push(if slots.contains(&link[0]) { link[1] } else { link[0] });
    }
    let ty = |&(member, index): &Slot| &group[member].vars[group[member].parameters[index].var].ty;
    let fits = |slot: &Slot| {
        can_be_view(&group[slot.0], setting, slot.1)
            && ty(slot) == ty(&slots[0])
            && slots.iter().all(|other| other == slot || other.0 != slot.0)
    };
    (!slots.is_empty() && slots.iter().all(fits)).then(|| slots.clone())
}

/// The same for a part of the `&mut` slice that is the parameter itself.
pub(crate) fn lend_spans(body: &mut Body, setting: Setting, at: Range) -> bool {
    let Some(index) = parameter_for(body, setting, at) else { return false };
    let parameter = &body.parameters[index];
    let is_unique = matches!(body.vars[parameter.var].ty, Ty::RefMut(_));
    if !is_unique || !parameter.type_name.ends_with(']') || ends_with_length(&parameter.type_name) {
        return false;
    }
    let (whole, name) = (parameter.var, stem(body, index));
    let [len, start] = ["len", "start"].map(|part| {
        let wishes = [part, &format!("{name}_{part}")];
        variable(body, setting, &wishes[usize::from(!body.spans.is_empty())..], Ty::named("usize"))
    });
    let whole_len = setting.items.method_or_path("$.len()", "<[_]>::len($)");
    let whole_len = whole_len.replace('$', &body.vars[whole].name);
    body.starts.extend([(len, whole_len), (start, "0".to_owned())]);
    let view = become_view(body, index);
    let part = written_with(body, "&mut $[$..][..$]", &[whole, start, len]);
    prepend(body, Node::name_pattern(view), part);
    body.spans.push(Span { parameter: index, view, len, start });
    true
}

/// The parameter that gets the argument at `at`, if it could be a view.
pub(super) fn parameter_for(body: &Body, setting: Setting, at: Range) -> Option<usize> {
    let mut found = None;
    body.root.each(&mut |call| {
        if call.callee.is_some() {
            found = found.or(call.children.iter().position(|argument| argument.range == at));
        }
    });
    found.filter(|&index| can_be_view(body, setting, index))
}

pub(super) fn can_be_view(body: &Body, setting: Setting, index: usize) -> bool {
    let parameter = &body.parameters[index];
    parameter.pattern.is_none()
        && !body.vars[parameter.var].is_mutable
        && !body.is_view(index)
        && body.start_of(parameter.var).is_none()
        && !may_see_copy(body, setting)
}

/// What is lent moves or is copied, so nothing may ask for its address or its capacity.
pub(super) fn may_see_copy(body: &Body, setting: Setting) -> bool {
    let sees = |pair: &[TokenTree]| match pair {
        [TokenTree::Punct(star), TokenTree::Ident(kind)] if star.as_char() == '*' => {
            kind == "const" || kind == "mut"
        }
        [_, TokenTree::Ident(word)] => {
            word == "capacity" || word.to_string().split('_').any(|part| part == "ptr")
        }
        [_, TokenTree::Literal(text)] => text.to_string().contains(":p}"),
        _ => false,
    };
    reached(setting, vec![body.function]).iter().any(|code| code.tokens.windows(2).any(sees))
}

/// Whether a type that ends in `]` is an array.
fn ends_with_length(written: &str) -> bool {
    written[..written.len() - 1].rsplit([']', '[']).next().is_some_and(|end| end.contains(';'))
}

pub(super) fn stem(body: &Body, index: usize) -> String {
    body.vars[body.parameters[index].var].name.trim_start_matches("r#").to_owned()
}

/// Gives the uses of a parameter to a new variable of its name.
pub(super) fn become_view(body: &mut Body, index: usize) -> VarId {
    let (old, view) = (body.parameters[index].var, body.vars.len());
    body.vars.push(Var { is_lent: true, ..body.vars[old].clone() });
    body.root.each_mut(&mut |node| {
        if node.local() == Some(old) {
            node.kind = Kind::Local(view);
        }
    });
    view
}
