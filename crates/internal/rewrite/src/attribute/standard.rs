//! Statements that compile only if a standard name means the standard item. The rest of the crate,
//! which the attribute cannot see, might have a `Vec` or a `println!` of its own.

use std::collections::BTreeSet;

use syn::visit::{self, Visit};

use crate::model::impls::last_name;
use crate::model::items::Items;
use crate::model::scopes::{Meaning, Scope, Space};
use crate::model::tree::{Kind, Node};
use crate::model::ty::Ty;
use crate::stdlib::{ITERATORS, Property, has, home_of, macros};

/// The first name of each path, with how many generic arguments it has.
#[derive(Default)]
pub(super) struct FirstNames(BTreeSet<(String, usize)>);

impl Visit<'_> for FirstNames {
    fn visit_path(&mut self, path: &syn::Path) {
        let first = &path.segments[0];
        let count = match &first.arguments {
            syn::PathArguments::AngleBracketed(list) => list.args.len(),
            _ => 0,
        };
        // `Box::new` is standard or not as `Box` is. An enum's `Cell::Empty` says nothing of
        // `Cell`.
        if path.leading_colon.is_none()
            && (path.segments.len() == 1 || has(&first.ident.to_string(), Property::Prelude))
        {
            self.0.insert((first.ident.to_string(), count));
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = &call.tokens;
        if macros::standard(&last_name(&call.path)).is_some()
            && let Ok(list) = syn::parse2::<syn::Expr>(quote::quote!([#arguments]))
        {
            self.visit_expr(&list);
        }
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        if pattern.ident == "None" {
            self.0.insert(("None".to_owned(), 0));
        }
        visit::visit_pat_ident(self, pattern);
    }
}

/// A statement for each standard name that `search` finds, and that no item within `scopes`
/// explains.
pub(super) fn name_checks(
    items: &Items,
    scopes: &[Scope],
    search: impl FnOnce(&mut FirstNames),
) -> Vec<String> {
    let mut names = FirstNames::default();
    search(&mut names);
    let is_unexplained = |name: &String| {
        let path = vec![name.clone()];
        let is_defined =
            items.type_paths.iter().any(|(own, _)| own.ends_with(&format!("::{name}")));
        !is_defined
            && !items.variants.contains_key(name)
            && items.paths.meanings(scopes, &path, Space::Types) == [Meaning::Foreign(path.clone())]
    };
    let checks = names.0.iter().filter(|(name, _)| is_unexplained(name));
    let checks: BTreeSet<String> =
        checks.filter_map(|(name, count)| name_check(name, *count)).collect();
    checks.into_iter().collect()
}

fn name_check(name: &str, argument_count: usize) -> Option<String> {
    let variant = match name {
        "Some" => Some("option::Option<u8> = Some(0)"),
        "None" => Some("option::Option<u8> = None"),
        "Err" => Some("result::Result<u8, u8> = Err(0)"),
        _ => None,
    };
    if let Some(typed) = variant {
        return Some(format!("{{ extern crate core as standard; let _: standard::{typed}; }}"));
    }
    if Ty::named(name).is_primitive() {
        let check = format!("fn it_must_be_standard(value: {name}) -> standard::primitive::{name}");
        return Some(format!("{{ extern crate core as standard; {check} {{ value }} }}"));
    }
    if name == "Copy" {
        let check = "fn it_must_be_standard<T: Copy>(value: T) -> (T, T) { (value, value) }";
        return Some(format!("{{ {check} }}"));
    }
    (has(name, Property::Prelude) || has(name, Property::Customary)).then_some(())?;
    let (library, arguments) = match name {
        "Result" if argument_count == 0 => return None,
        // It is an alias, of whose error nothing is assumed.
        "Result" if argument_count == 1 => {
            let check = "let _ = |it_must_be_standard: Result<u8>| -> standard::result::Result<u8, _> { it_must_be_standard };";
            return Some(format!("{{ extern crate core as standard; {check} }}"));
        }
        "Result" => ("core", "<u8, u8>"),
        "Option" | "RefCell" => ("core", "<u8>"),
        "Formatter" => ("core", "<'static>"),
        "HashMap" => ("std", "<u8, u8>"),
        "HashSet" => ("std", "<u8>"),
        "PathBuf" => ("std", ""),
        "BTreeMap" => ("alloc", "<u8, u8>"),
        "String" => ("alloc", ""),
        _ => ("alloc", "<u8>"),
    };
    let path = format!("standard::{}::{name}{arguments}", home_of(name));
    Some(format!(
        "{{ extern crate {library} as standard; fn it_must_be_standard(value: {name}{arguments}) -> {path} {{ value }} }}"
    ))
}

/// A macro that a glob brings in may not hide another of its name, so the two must be one.
pub(super) fn macro_identity(call: &Node, source: &str) -> Option<String> {
    let Kind::Macro(name, _) = &call.kind else { return None };
    let name = name.trim_end_matches('!');
    let is_bare = call.range.text(source).split('!').next()?.trim() == name;
    let (library, arguments) = match name {
        _ if !is_bare || !macros::names().any(|known| known == name) => return None,
        // Those of `core` and `std` are two macros. Any that never ends will do.
        "panic" => {
            return Some(
                "if false { let _ = || -> u8 { let _: [u8; 0] = panic!(); }; }".to_owned(),
            );
        }
        "print" | "println" | "eprint" | "eprintln" | "dbg" => ("std", "\"\""),
        "format" | "vec" => ("alloc", "\"\""),
        "write" | "writeln" => return Some(writer_identity(name)),
        "assert" | "debug_assert" => ("core", "true"),
        "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" | "matches" => {
            ("core", "0, 0")
        }
        "unreachable" | "todo" | "unimplemented" | "format_args" | "stringify" | "concat" => {
            ("core", "\"\"")
        }
        _ => return None,
    };
    Some(glob_check(library, name, &format!("let _ = || {{ let _ = {name}!({arguments}); }};")))
}

fn writer_identity(name: &str) -> String {
    let code = format!(
        "struct Sink; impl Sink {{ fn write_fmt<T>(&self, _: T) {{}} }} let _ = || {name}!(Sink, \"\");"
    );
    glob_check("core", name, &code)
}

fn glob_check(library: &str, name: &str, code: &str) -> String {
    format!(
        "{{ mod it_must_be_standard {{
            extern crate {library} as linked;
            pub(super) use self::linked::{name};
        }}
        use it_must_be_standard::*; {code} }}"
    )
}

/// A function that takes only an iterator of the standard library's, whose `fold` is its `next`.
pub(super) fn iterator_check() -> String {
    let mut impls = String::new();
    for (library, types) in ITERATORS {
        let condition = if library == "std" { "#[cfg(any(unix, windows))]" } else { "" };
        impls += &format!("{condition} const _: () = {{ extern crate {library} as linked;");
        for ty in types.split_whitespace() {
            let parameters = ty.split_once('<').map_or("", |(_, list)| list.trim_end_matches('>'));
            let declared = |parameter: &str| match parameter {
                "I" | "J" => format!("{parameter}: MustBeAStandardIterator"),
                "ITERATIVE_LENGTH" => format!("const {parameter}: usize"),
                _ => parameter.to_owned(),
            };
            let parameters: Vec<String> = parameters.split(',').map(declared).collect();
            impls += &format!(
                "impl<{}> MustBeAStandardIterator for linked::{ty} {{}}",
                parameters.join(",")
            );
        }
        impls += "};";
    }
    // These have bounds of their own.
    impls += "extern crate core as linked; \
impl<'a, I: MustBeAStandardIterator> MustBeAStandardIterator for &'a mut I {} \
impl<I: MustBeAStandardIterator + Iterator> MustBeAStandardIterator for linked::iter::Flatten<I> where I::Item: IntoIterator {} \
impl<I: MustBeAStandardIterator, U: IntoIterator, F> MustBeAStandardIterator for linked::iter::FlatMap<I, U, F> where U::IntoIter: MustBeAStandardIterator {} \
impl<I: MustBeAStandardIterator + Iterator> MustBeAStandardIterator for linked::iter::Peekable<I> {}";
    format!(
        "trait MustBeAStandardIterator {{}} {impls} fn {ITERATOR_CHECK}<I: MustBeAStandardIterator>(iterator: I) -> I {{ iterator }}"
    )
}

pub(super) const ITERATOR_CHECK: &str = "write_a_for_loop_for_another_iterator";
