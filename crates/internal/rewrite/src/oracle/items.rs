//! Asks what globs and macros have added to the source: names that hide the prelude's, and impls.
//!
//! ```text
//! use other::*;          probe(&any::<Vec<u8>>())       error: probe 1 other::Vec<u8>
//! log_drops!(Lease);     impl Lacks for Lease {}        error: conflicts with the impl for all `Drop`
//! ```

use std::io;

use quote::ToTokens;

use super::diagnostic::Oracle;
use super::questions::Questions;
use crate::model::attributes::conditions;
use crate::model::items::{Definition, Items};
use crate::model::ty::Ty;
use crate::source::Source;
use crate::stdlib::{PRELUDE, STANDARD_CRATES, macros};

/// The traits whose absence from a type the passes rely on, each with its module.
pub(crate) const RELEVANT_TRAITS: [(&str, &str); 3] =
    [("ops", "Drop"), ("ops", "Deref"), ("marker", "Copy")];

/// In bytes.
const HUGE_SIZE: usize = 128 * 1024;

pub(crate) fn ask_about_items(
    source: &Source,
    items: &mut Items,
    oracle: &dyn Oracle,
) -> io::Result<()> {
    ask_prelude(source, items, oracle)?;
    ask_impls(source, items, oracle)?;
    ask_sizes(source, items, oracle)?;
    ask_macro_crates(source, items, oracle)
}

/// Finds the huge ones among the types that are not generic. Only an array can make one.
fn ask_sizes(source: &Source, items: &mut Items, oracle: &dyn Oracle) -> io::Result<()> {
    let mut questions = Questions::default();
    for (key, definition) in &items.types {
        let Some(definition) = definition.as_ref().filter(|it| it.generics.params.is_empty())
        else {
            continue;
        };
        let has_array = |ty: &Ty| ty.any(&|part| matches!(part, Ty::Slice(_) | Ty::Unknown));
        if items.field_types(&Ty::named(key)).iter().any(has_array) {
            let size = format!("hanoi_library::mem::size_of::<{}>()", definition.name);
            let question = format!(
                " {}const _: [(); 0] = {{ extern crate core as hanoi_library; {}[(); ({size} > {HUGE_SIZE}) as usize] }};",
                conditions(definition.attributes, &source.text),
                questions.mark(key.clone()),
            );
            questions.insert(definition.range.end, question);
        }
    }
    let huge = questions.marked_errors(source, oracle, |error| error.code == "E0308")?;
    items.answers.huge_types.extend(huge);
    Ok(())
}

fn ask_prelude(source: &Source, items: &mut Items, oracle: &dyn Oracle) -> io::Result<()> {
    let (mut questions, hidden) = (Questions::default(), &mut items.answers.hidden_names);
    for (module, start) in items.paths.open_modules() {
        for (name, value, path) in PRELUDE {
            let probe = questions.probe((module, name, path));
            let value = value.replace("any::", "crate::hanoi_any::");
            questions.insert(start, format!("const _: fn() = || {{ {probe}{value}, 0); }};\n"));
            hidden.insert((module.to_vec(), name.to_owned()));
        }
    }
    for ((module, name, path), ty) in questions.probed_types(source, oracle)? {
        let is_from = |library: &&str| {
            ty.starts_with(&format!("{library}::{path}"))
                || ty.contains(&format!("{{{library}::{path}"))
        };
        if STANDARD_CRATES.iter().any(is_from) {
            hidden.remove(&(module.to_vec(), name.to_owned()));
        }
    }
    Ok(())
}

fn ask_impls(source: &Source, items: &mut Items, oracle: &dyn Oracle) -> io::Result<()> {
    let definitions = || items.types.values().flatten();
    if definitions().next().is_none() {
        return Ok(());
    }
    let mut questions = Questions::default();
    // A conflict is reported at the later impl.
    let start = items.paths.first_item();
    questions.insert(start, "extern crate core as hanoi_library;\n");
    for (module, name) in RELEVANT_TRAITS {
        questions.insert(
            start,
            lacking_trait(
                &format!("HanoiLacks{name}"),
                &format!("hanoi_library::{module}::{name}"),
            ),
        );
    }
    for definition in definitions() {
        for (_, name) in RELEVANT_TRAITS {
            let mark = questions.mark(Some((definition.name.to_string(), name)));
            let code = impl_for(definition, &format!("crate::HanoiLacks{name}"));
            questions.insert(
                definition.range.end,
                format!(" {}{mark}{code}", conditions(definition.attributes, &source.text)),
            );
        }
    }
    // This conflict shows that the compiler got as far as looking for them.
    let mark = questions.mark(None);
    let conflict = format!("{mark}impl HanoiLacksCopy for HanoiCopy {{}}");
    questions.insert(
        source.text.len(),
        format!("\n#[derive(Clone, Copy)] struct HanoiCopy; {conflict}"),
    );
    let conflicts = questions.marked_errors(source, oracle, |error| error.code == "E0119")?;
    let everything = || {
        definitions().flat_map(|definition| {
            RELEVANT_TRAITS.map(|(_, name)| (definition.name.to_string(), name))
        })
    };
    let found: Vec<(String, &str)> = if conflicts.contains(&None) {
        conflicts.into_iter().flatten().collect()
    } else {
        everything().collect()
    };
    for (type_name, trait_name) in found {
        if trait_name == "Copy" {
            items.answers.may_be_copy.insert(type_name);
        } else {
            items.impls.add(&type_name, trait_name);
        }
    }
    Ok(())
}

/// A macro of a `#[macro_use]` crate takes the place of a standard one with no word in the source.
fn ask_macro_crates(source: &Source, items: &mut Items, oracle: &dyn Oracle) -> io::Result<()> {
    let mut questions = Questions::default();
    let crates =
        items.paths.macro_crates.iter().filter(|name| !STANDARD_CRATES.contains(&name.as_str()));
    let mut possible = Vec::new();
    for library in crates {
        for name in macros::names() {
            let mark = questions.mark(possible.len());
            questions.insert(
                source.text.len(),
                format!("\nconst _: () = {{ self::{library}::{mark}r#{name}!(); }};"),
            );
            possible.push(name);
        }
    }
    let absent = questions.marked_errors(source, oracle, |error| error.code == "E0433")?;
    let present = possible.into_iter().enumerate().filter(|(index, _)| !absent.contains(index));
    items.answers.hidden_macros.extend(present.map(|(_, name)| name.to_owned()));
    Ok(())
}

/// A trait of this name that no type with the trait at `path` can implement again.
pub(crate) fn lacking_trait(name: &str, path: &str) -> String {
    format!("trait {name} {{}} impl<T: ?Sized + {path}> {name} for T {{}}\n")
}

/// An empty impl of the trait at `path`, for every instance of a type.
pub(crate) fn impl_for(definition: &Definition, path: &str) -> String {
    let (parameters, arguments, clause) = definition.generics.split_for_impl();
    let [parameters, arguments, clause] =
        [&parameters as &dyn ToTokens, &arguments, &clause].map(ToTokens::to_token_stream);
    format!("impl {parameters} {path} for {} {arguments} {clause} {{}}\n", definition.name)
}
