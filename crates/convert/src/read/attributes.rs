//! Attribute macros. One such as `#[cached]` wraps each call, and a loop makes only the first.

use syn::punctuated::Punctuated;
use syn::{Meta, Token};

use crate::items::{Function, Owner};
use crate::obstacle::{Obstacle, Why};
use crate::text::Range;

/// The first names of the attributes that leave a function's body as it is.
const INERT: &[&str] = &[
    "allow",
    "automatically_derived",
    "cfg",
    "clippy",
    "cold",
    "coverage",
    "deny",
    "deprecated",
    "diagnostic",
    "doc",
    "expect",
    "export_name",
    "forbid",
    "ignore",
    "inline",
    "link_section",
    "must_use",
    "no_mangle",
    "rustfmt",
    "should_panic",
    "target_feature",
    "test",
    "unsafe",
    "warn",
];

/// The first attribute of the function, or of its `impl` or trait, that might rewrite it.
pub(super) fn rewriting_attribute(function: &Function) -> Option<Obstacle> {
    let outer: &[syn::Attribute] = match function.owner {
        Owner::Free => &[],
        Owner::Impl(item) => &item.attrs,
        Owner::Trait(item) => &item.attrs,
    };
    function.attributes.iter().chain(outer).find_map(|attribute| {
        Some(Why::Attribute(unknown_name(&attribute.meta)?).at(Range::of(attribute)))
    })
}

fn unknown_name(meta: &Meta) -> Option<String> {
    let names = crate::scopes::names_of(meta.path());
    match meta {
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            match list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated) {
                Ok(parts) => parts.iter().skip(1).find_map(unknown_name),
                Err(_) => Some(names.join("::")),
            }
        }
        // This converter, as a macro.
        _ if names.last().is_some_and(|name| name == "iterative") => None,
        _ => (!INERT.contains(&&*names[0])).then(|| names.join("::")),
    }
}
