//! A second copy of a function's body, whose recursive calls go to other functions.
//!
//! ```text
//! walk(left) + right.size()       walk_either(left, room) + right.size_either(room)
//! kids.iter().map(walk)           kids.iter().map(move |given| walk_either(given, room))
//! ```

use proc_macro2::TokenTree;
use syn::visit::Visit;

use crate::model::body::Body;
use crate::model::impls::last_name;
use crate::model::items::{Function, FunctionId, Items, Owner};
use crate::model::tree::{Kind, Node};
use crate::source::{Change, Range, splice, tokens_of, words};
use crate::stdlib::macros;

/// The words that start an item which must exist once, or that could tell two closures apart.
const SINGULAR: [&str; 13] = [
    "static",
    "struct",
    "enum",
    "union",
    "impl",
    "trait",
    "mod",
    "extern",
    "macro_rules",
    "type_name",
    "type_name_of_val",
    "type_id",
    "TypeId",
];

/// The attributes that mean the same for a function whose code is in another.
const PORTABLE: [&str; 11] = [
    "doc",
    "inline",
    "must_use",
    "cfg",
    "allow",
    "expect",
    "warn",
    "deny",
    "cold",
    "iterative",
    "skip",
];

/// Whether nothing could tell which of two copies of the body is running, and a copy can stand
/// beside the function.
pub(super) fn can_be_twinned(body: &Body, source: &str, items: &Items) -> bool {
    let function = &items.functions[body.function];
    let is_quoted = |node: &Node| {
        matches!(&node.kind, Kind::Macro(name, _) if macros::quotes_condition(name))
            && node.has_call()
    };
    let result = Range::of(&function.signature.output).text(source);
    let has_place = match function.owner {
        Owner::Free => true,
        Owner::Impl(item) => item.trait_.as_ref().is_none_or(|(_, path, _)| {
            // Another trait's impl sees this one only by its name, and none of its types.
            path.get_ident().is_some()
                && !names_associated_type(function)
                && !declares_with_self(function, source)
        }),
        Owner::Trait(_) => false,
    };
    has_place
        && !items.has_large_array
        && words(result).all(|word| word != "impl")
        && function.attributes.iter().all(|it| PORTABLE.contains(&&*last_name(it.path())))
        && !body
            .root
            .any(&|node| node.is_opaque_macro() || node.shows_closure_type() || is_quoted(node))
        && !has_singular_code(Range::of(function.block).text(source))
}

/// It goes by tokens, since the tree leaves out what is in an inner item or a `const` block.
fn has_singular_code(code: &str) -> bool {
    let is_mark =
        |token: &TokenTree, mark| matches!(token, TokenTree::Punct(it) if it.as_char() == mark);
    tokens_of(code).windows(3).any(|three| match three {
        [TokenTree::Ident(name), mark, TokenTree::Group(_)] if is_mark(mark, '!') => {
            let name = name.to_string();
            macros::known(&name).is_none() && !super::is_standard_macro(&name)
        }
        [mark, TokenTree::Group(_), TokenTree::Ident(name)] if is_mark(mark, '#') => {
            !PORTABLE.contains(&&*name.to_string())
        }
        [TokenTree::Ident(word), TokenTree::Ident(_), _] if word == "fn" => true,
        [before, TokenTree::Ident(word), _] => {
            SINGULAR.iter().any(|it| word == it) && !is_mark(before, '\'')
        }
        _ => false,
    }) || words(code).next().is_some_and(|first| SINGULAR.contains(&first))
}

/// Whether its signature or its impl's bounds have `Self`, which means less in a trait's declaration.
fn declares_with_self(function: &Function, source: &str) -> bool {
    let head = function.implementation().map(|item| {
        Range::new(
            Range::of(&item.impl_token).start,
            Range::of(&item.brace_token.span.open()).start,
        )
    });
    let mut parts = head.into_iter().chain([Range::of(function.signature)]);
    parts.any(|at| words(at.text(source)).any(|word| word == "Self"))
}

/// Whether it may have `Self::Item`, or the like.
fn names_associated_type(function: &Function) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_type_path(&mut self, ty: &syn::TypePath) {
            self.0 |= ty.path.segments.len() > 1 && ty.path.segments[0].ident == "Self";
            syn::visit::visit_type_path(self, ty);
        }

        fn visit_path(&mut self, path: &syn::Path) {
            self.0 |= path.segments.len() > 2 && path.segments[0].ident == "Self";
            syn::visit::visit_path(self, path);
        }

        fn visit_macro(&mut self, call: &syn::Macro) {
            self.0 |= words(&call.tokens.to_string()).any(|word| word == "Self");
        }
    }
    let mut finder = Finder(false);
    finder.visit_signature(function.signature);
    finder.visit_block(function.block);
    // `Self::Output { … }` looks like a variant, so an impl with types is left out as well.
    let has_types =
        |item: &syn::ItemImpl| item.items.iter().any(|it| matches!(it, syn::ImplItem::Type(_)));
    finder.0 || function.implementation().is_some_and(has_types)
}

/// The body with `name_of` its callee in each recursive call, and `extra` as the last argument.
/// `None` if some call is written in a way that cannot take another name.
pub(super) fn redirected<'n>(
    body: &Body,
    (source, items): (&str, &Items),
    extra: &str,
    name_of: impl Fn(FunctionId) -> Option<&'n str>,
) -> Option<String> {
    let caller = &items.functions[body.function];
    let mut calls = Vec::new();
    body.root.each(&mut |node| calls.extend(node.callee.map(|callee| (node.range, callee))));
    let mut changes = Vec::new();
    for (at, callee) in calls {
        let call = Call { caller, callee: &items.functions[callee], name: name_of(callee)?, extra };
        let in_source =
            |(part, new): Change| (Range::new(at.start + part.start, at.start + part.end), new);
        changes.extend(call.changes(at.text(source))?.into_iter().map(in_source));
    }
    Some(splice(source, Range::of(caller.block), changes))
}

struct Call<'a> {
    caller: &'a Function<'a>,
    callee: &'a Function<'a>,
    /// The callee's new name.
    name: &'a str,
    extra: &'a str,
}

impl Call<'_> {
    fn changes(&self, code: &str) -> Option<Vec<Change>> {
        let last = |is_open: bool| {
            let comma = if is_open { "" } else { "," };
            (Range::empty(code.len() - 1), format!("{comma} {}", self.extra))
        };
        match syn::parse_str(code).ok()? {
            syn::Expr::MethodCall(call) => Some(vec![
                (Range::of(&call.method), self.name.to_owned()),
                last(call.args.empty_or_trailing()),
            ]),
            syn::Expr::Call(call) => {
                let syn::Expr::Path(path) = &*call.func else { return None };
                Some(vec![self.renamed(path)?, last(call.args.empty_or_trailing())])
            }
            syn::Expr::Path(path) => {
                let whole = Range::new(0, code.len());
                let path = splice(code, whole, vec![self.renamed(&path)?]);
                let given = |index| format!("iterative_given_{index}, ");
                let given: String = (0..self.callee.signature.inputs.len()).map(given).collect();
                Some(vec![(whole, format!("move |{given}| {path}({given} {})", self.extra))])
            }
            _ => None,
        }
    }

    fn renamed(&self, path: &syn::ExprPath) -> Option<Change> {
        let last = &path.path.segments.last()?.ident;
        (*last == self.callee.name).then_some(())?;
        if self.callee.trait_name().is_none() {
            return Some((Range::of(last), self.name.to_owned()));
        }
        let is_beside = std::ptr::eq(self.caller.implementation()?, self.callee.implementation()?);
        is_beside.then(|| (Range::new(0, Range::of(last).end), format!("Self::{}", self.name)))
    }
}
