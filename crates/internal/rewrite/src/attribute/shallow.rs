//! Lets the first levels of a recursion stay calls. Most input is shallow, and a loop has to pay for
//! its stack before it does any work.
//!
//! ```text
//! fn walk(node)                 walk_shallow(node, 32)
//! fn walk_shallow(node, room)   the author's body, which calls walk_either(child, room)
//! fn walk_either(node, room)    if room == 0 { walk_loop(node) } else { walk_shallow(node, room - 1) }
//! fn walk_loop(node)            the loop
//! ```
//!
//! In a group, only a call of an earlier function uses up room, since every circle has one.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::finish::ALLOWED_LINTS;
use super::twins::{can_be_twinned, redirected};
use crate::model::attributes::has_cfg;
use crate::model::body::Body;
use crate::model::impls::last_name;
use crate::model::items::{Function, Items};
use crate::source::{Change, Names, Range, as_word, pascal_case, splice};

const ROOM: &str = "iterative_room";

/// A debug build has large frames, and no need of speed.
const FIRST_ROOM: &str = "#[cfg(debug_assertions)] let iterative_room = 1;
    #[cfg(not(debug_assertions))] let iterative_room = 32;";

/// One function of the group, and the names of those that it gains.
struct Family<'a> {
    body: &'a Body,
    function: &'a Function<'a>,
    shallow: String,
    either: String,
    looped: String,
}

/// A function that is added.
struct Helper {
    attributes: &'static str,
    signature: String,
    /// The same with a plain name for each parameter, as a trait must declare it.
    declaration: String,
    block: String,
}

/// `edits` give the group its loop. This moves that loop below the first levels, unless the code
/// must exist only once.
pub(super) fn recurse_while_shallow(
    group: &[Body],
    edits: &mut Vec<Change>,
    (source, items): (&str, &Items),
    taken: &mut Names,
) {
    if !group.iter().all(|body| can_be_twinned(body, source, items)) {
        return;
    }
    let mut families = Vec::new();
    for body in group {
        let function = &items.functions[body.function];
        // With the underscore, none is reported as unused.
        let [shallow, either, looped] = ["shallow", "either", "loop"]
            .map(|role| taken.fresh(&[&format!("_iterative_{role}_{}", stem(function))]));
        families.push(Family { body, function, shallow, either, looped });
    }
    let copy = |(index, family): (usize, &Family)| {
        let name_of = |id| {
            let callee = group.iter().position(|body| body.function == id)?;
            Some(if callee > index { &*families[callee].shallow } else { &families[callee].either })
        };
        redirected(family.body, (source, items), ROOM, name_of)
    };
    let Some(copies) = families.iter().enumerate().map(copy).collect::<Option<Vec<_>>>() else {
        return;
    };
    for (family, copy) in families.iter().zip(copies) {
        family.add(copy, edits, source);
    }
}

/// A name in snake case that no other function of the scope gives, even under another attribute.
fn stem(function: &Function) -> String {
    let name = as_word(&function.name);
    let is_word =
        |part: &str| part.starts_with(char::is_lowercase) && !part.contains(char::is_uppercase);
    if function.trait_name().is_none() && name.split('_').all(is_word) {
        return name.to_owned();
    }
    let mut hasher = DefaultHasher::new();
    (function.trait_name(), name).hash(&mut hasher);
    format!("{}_{:x}", name.replace('_', "").to_lowercase(), hasher.finish())
}

impl Family<'_> {
    /// `copy` is the author's body, with its calls redirected.
    fn add(&self, copy: String, edits: &mut Vec<Change>, source: &str) {
        let edited = |at: Range| edits.iter().find(|(range, _)| *range == at);
        let parameters = &self.body.parameters;
        let renamed: Vec<Change> =
            parameters.iter().filter_map(|it| edited(it.range).cloned()).collect();
        let name = |at: Range| {
            let pattern = edited(at).map_or(at.text(source), |(_, new)| new);
            (at, pattern.split_whitespace().last().unwrap_or_default().to_owned())
        };
        let names: Vec<Change> = parameters.iter().map(|it| name(it.range)).collect();
        let arguments: String = names.iter().map(|(_, name)| format!("{name}, ")).collect();
        let call = |name: &str, room: &str| {
            let owner = if self.function.implementation().is_some() { "Self::" } else { "" };
            format!("{owner}{name}{}({arguments}{room})", self.function.turbofish())
        };

        let block = Range::of(self.function.block);
        let entry = format!("{{ {FIRST_ROOM} {} }}", call(&self.shallow, ROOM));
        let own = edits.iter_mut().find(|(range, _)| *range == block).expect("it has a new body");
        let looped = std::mem::replace(&mut own.1, entry);
        let either = format!(
            "{{ if {ROOM} == 0 {{ {} }} else {{ {} }} }}",
            call(&self.looped, ""),
            call(&self.shallow, &format!("{ROOM} - 1"))
        );
        let helper = |attributes, name: &String, patterns: &[Change], block| Helper {
            attributes,
            signature: self.signature(name, patterns, source),
            declaration: self.signature(name, &names, source),
            block,
        };
        edits.push(self.placed(
            &[
                helper("", &self.shallow, &[], copy),
                helper("#[inline(always)]", &self.either, &names, either),
                // Its variables would take room in every shallow frame.
                helper("#[inline(never)]", &self.looped, &renamed, looped),
            ],
            source,
        ));
    }

    fn signature(&self, name: &String, patterns: &[Change], source: &str) -> String {
        let signature = self.function.signature;
        let mut changes = patterns.to_vec();
        changes.push((self.function.name_range(), name.clone()));
        if *name != self.looped {
            let comma = if signature.inputs.empty_or_trailing() { "" } else { "," };
            let end = Range::of(&signature.paren_token.span.close()).start;
            changes.push((Range::empty(end), format!("{comma} {ROOM}: u32")));
        }
        let start = Range::of(&signature.fn_token).start;
        splice(source, Range::new(start, Range::of(self.function.block).start), changes)
    }

    /// The helpers go beside the function. A trait's impl has no room for them, so there they get a
    /// trait of their own.
    fn placed(&self, helpers: &[Helper], source: &str) -> Change {
        let function = self.function;
        let own = inherited(function.attributes, source);
        let text = |Helper { attributes, signature, block, .. }: &Helper| {
            format!("{own} {attributes} {signature} {block}")
        };
        let functions: String = helpers.iter().map(text).collect();
        let Some(item) = function.implementation().filter(|item| item.trait_.is_some()) else {
            return (Range::empty(function.range.end), functions);
        };
        let declared = |helper: &Helper| format!("{own} {};", helper.declaration);
        let declarations: String = helpers.iter().map(declared).collect();
        let (generics, arguments, clause) = item.generics.split_for_impl();
        let [generics, arguments, clause] =
            [quote::quote!(#generics), quote::quote!(#arguments), quote::quote!(#clause)];
        let (name, outer) =
            (format!("_{}", pascal_case(&self.shallow)), inherited(&item.attrs, source));
        let code = format!(
            "{outer} trait {name} {generics} {clause} {{ {declarations} }}
            {outer} impl {generics} {name} {arguments} for {} {clause} {{ {functions} }}",
            Range::of(&item.self_ty).text(source),
        );
        (Range::empty(Range::of(item).end), code)
    }
}

/// The attributes of an item that has the code of one with `attributes`.
fn inherited(attributes: &[syn::Attribute], source: &str) -> String {
    let mut text = String::new();
    for attribute in attributes {
        match &attribute.meta {
            syn::Meta::List(list) if ["allow", "expect"].contains(&&*last_name(&list.path)) => {
                text +=
                    &format!("#[allow{}]", Range::of(&list.delimiter.span().join()).text(source));
            }
            meta if has_cfg(std::slice::from_ref(attribute)) => {
                text += &format!("#[{}]", Range::of(meta).text(source));
            }
            _ => {}
        }
    }
    format!("{text} #[doc(hidden)] {ALLOWED_LINTS}")
}
