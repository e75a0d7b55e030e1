//! Code that compiles only if something that the passes assumed is true. None of it runs.

use std::collections::BTreeSet;

use syn::visit::Visit;

use super::excerpt::Form;
use super::standard::{macro_identity, name_checks};
use crate::model::ty::Ty;
use crate::stdlib::{home_of, methods};

use crate::model::body::Body;
use crate::model::impls::last_name;
use crate::model::items::{Function, Items};
use crate::model::tree::{Kind, Node};
use crate::model::unseen::{Unseen, unseen};
use crate::source::{Range, words};

/// An item to follow a function that comes alone. It is illegal wherever the function's name might
/// mean another: `walk()` in an `impl`, and `self.walk()` in a trait's, where an inherent one wins.
pub(super) fn place_check(form: Form, function: &Function) -> Option<String> {
    let name = function.name.trim_start_matches("r#");
    match form {
        Form::Function => Some("const _: () = ();".to_owned()),
        Form::Method if function.is_private => Some(format!(
            "#[doc(hidden)] #[allow(dead_code, clippy::all, clippy::pedantic, clippy::nursery, \
             clippy::restriction)] fn iterative_goes_on_the_impl_not_on_{name}(&self) {{}}"
        )),
        _ => None,
    }
}

/// Statements for the start of the group's loop.
pub(super) fn loop_checks(group: &[Body], source: &str, items: &Items) -> String {
    let mut checks = BTreeSet::new();
    for body in group {
        body.root.each(&mut |node| {
            checks.extend(trait_check(node, group.len() == 1, source, items));
            checks.extend(pointer_checks(node, group.len() == 1, source, items));
            checks.extend(macro_identity(node, source));
            if unseen(node, source, items) == Some(Unseen::MaybeStatic) {
                // A constant can be borrowed for ever only if it has nothing to drop.
                checks.insert(format!("let _: &'static _ = &{};", node.range.text(source)));
            }
        });
        // A constant in scope would make a pattern of the name.
        let names = body
            .vars
            .iter()
            .map(|var| &var.name)
            .filter(|name| !["", "self"].contains(&name.as_str()));
        checks.extend(names.map(|name| {
            format!("{{ struct ThisMustBeAVariable; let _ = |{name}: ThisMustBeAVariable| (); }}")
        }));
        let function = &items.functions[body.function];
        checks.extend(name_checks(items, &function.scopes, |finder| {
            finder.visit_signature(function.signature);
            finder.visit_block(function.block);
            function.generics().into_iter().for_each(|generics| finder.visit_generics(generics));
            // The types of its values also come from what it names.
            for name in words(Range::of(function.block).text(source)) {
                let named = items.named(name).iter().map(|&id| &items.functions[id]);
                for other in named.filter(|other| other.scopes == function.scopes) {
                    finder.visit_return_type(&other.signature.output);
                }
                for (ty, scopes) in items.constants.get(name).into_iter().flatten() {
                    if *scopes == function.scopes {
                        finder.visit_type(ty);
                    }
                }
            }
        }));
    }
    checks.into_iter().collect()
}

/// A statement to show that no inherent method hides the trait's method that `call` was taken for.
fn trait_check(call: &Node, is_own: bool, source: &str, items: &Items) -> Option<String> {
    let callee = &items.functions[call.callee?];
    let item = callee.implementation()?;
    let (_, path, _) = item.trait_.as_ref()?;
    let start = call.range.text(source).split('(').next()?;
    if !matches!(call.kind, Kind::Method(_)) && words(start).any(|word| word == last_name(path)) {
        return None;
    }
    let ty = if is_own { "Self" } else { Range::of(&item.self_ty).text(source) };
    let (path, name) = (Range::of(path).text(source), callee.name.clone() + &callee.turbofish());
    // References to two functions have two types.
    Some(format!("let _ = [&<{ty} as {path}>::{name}, &<{ty}>::{name}];"))
}

/// Statements to show that no trait gives the method of `call` to a pointer on the way to its type.
/// A second trait's function of that name would be ambiguous if one did.
fn pointer_checks(call: &Node, is_own: bool, source: &str, items: &Items) -> Vec<String> {
    let (Kind::Method(name), Some(callee)) = (&call.kind, call.callee) else { return Vec::new() };
    let function = &items.functions[callee];
    // What the standard library gives its pointers only passes the call on.
    let is_passed_on = function.trait_name().is_some() && methods::COMMON.has(name);
    let Some(item) = function.implementation().filter(|_| !is_passed_on) else { return Vec::new() };
    let mut pointers: Vec<&Ty> =
        std::iter::successors(Some(&call.children[0].ty), |ty| ty.pointee()).collect();
    pointers.pop();
    let mut ty = if is_own { "Self" } else { Range::of(&item.self_ty).text(source) }.to_owned();
    let mut checks = Vec::new();
    for (step, pointer) in pointers.into_iter().rev().enumerate() {
        ty = match pointer {
            Ty::Ref(_) => format!("&{ty}"),
            Ty::RefMut(_) => format!("&mut {ty}"),
            _ if ["Box", "Rc", "Arc"].contains(&pointer.name()) => {
                format!("{}<{ty}>", path_in_alloc(pointer.name()))
            }
            _ => break,
        };
        // The innermost reference is the callee's own `&self`.
        if step > 0 || !pointer.is_reference() {
            checks.push(format!(
                "{{ trait NoPointerMayHaveIt {{ fn {name}() {{}} }}
                impl<T: ?Sized> NoPointerMayHaveIt for T {{}}
                extern crate alloc as linked;
                let _ = <{ty}>::{name}; }}"
            ));
        }
    }
    checks
}

fn path_in_alloc(name: &str) -> String {
    format!("linked::{}::{name}", home_of(name))
}
