//! Makes a file of one item.
//!
//! ```text
//! fn depth(&self) …       mod unseen { mod here { impl Unseen { fn depth(&self) … } } }
//! ```
//!
//! The modules keep `crate::depth` and `super::depth` from being taken for the item's own.

use proc_macro2::{Delimiter, TokenTree};
use syn::visit::Visit;

use super::outcome::Fault;
use crate::read::UNSEEN_SELF;
use crate::source::{BadInput, on_large_stack, parse};
use crate::source::{Range, tokens_of, words};
use crate::stdlib::macros;

const MODULES: &str = "mod iterative_unseen { mod iterative_here { ";

/// What the attribute is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Function,
    /// A function that has `self` or names `Self`.
    Method,
    Impl,
    Module,
}

pub(super) struct Excerpt {
    pub(super) form: Form,
    pub(super) source: String,
    /// Where the item is in `source`.
    pub(super) item: Range,
}

impl Excerpt {
    pub(super) fn of(item: &str) -> Result<(Self, syn::File), Fault> {
        let form = match &parse(item).map_err(unreadable)?.items[..] {
            [syn::Item::Fn(function)] if is_associated(function) => Form::Method,
            [syn::Item::Fn(_)] => Form::Function,
            [syn::Item::Impl(_)] => Form::Impl,
            [syn::Item::Mod(module)] if module.content.is_some() => Form::Module,
            _ => {
                let way_out = "put it on a function with a body, an `impl` or an inline module";
                return Err(Fault::new(None, "`#[iterative]` cannot convert this item", way_out));
            }
        };
        let (before, after) = match form {
            Form::Method => (format!("{MODULES}impl {UNSEEN_SELF} {{\n"), "\n}}}"),
            _ => (format!("{MODULES}\n"), "\n}}"),
        };
        let source = format!("{before}{item}{after}");
        let syntax = parse(&source).map_err(unreadable)?;
        let item = Range::new(before.len(), before.len() + item.len());
        Ok((Self { form, source, item }, syntax))
    }

    /// Whether it has some `[x; n]`, as a type or a value, whose `n` is not plainly small.
    pub(super) fn has_large_array(&self) -> bool {
        tokens_of(&self.source).windows(2).any(|pair| match pair {
            [before, TokenTree::Group(list)] if list.delimiter() == Delimiter::Bracket => {
                let inside = list.stream().to_string();
                let is_large =
                    |(_, length): (_, &str)| !length.trim().parse().is_ok_and(|n: u32| n <= 64);
                let is_macro = matches!(before, TokenTree::Punct(mark) if mark.as_char() == '!');
                !is_macro && inside.rsplit_once(';').is_some_and(is_large)
            }
            _ => false,
        })
    }

    /// A range of `source` as one of the item.
    pub(super) fn within_item(&self, range: Range) -> std::ops::Range<usize> {
        let place = |at: usize| at.clamp(self.item.start, self.item.end) - self.item.start;
        place(range.start)..place(range.end)
    }
}

/// Whether `code` is an expression that would come apart beside a tighter operator.
pub fn is_operation(code: &str) -> bool {
    use syn::Expr::{
        Assign, Binary, Break, Cast, Closure, Field, Range, RawAddr, Reference, Return, Unary,
    };
    let test = || match syn::parse_str(code) {
        Ok(Assign(_) | Binary(_) | Cast(_) | Closure(_) | Range(_)) => true,
        Ok(Break(_) | RawAddr(_) | Reference(_) | Return(_) | Unary(_)) => true,
        // Before `(…)`, it would be a method.
        other => matches!(other, Ok(Field(_))),
    };
    // Brackets around anything else at worst do not compile.
    on_large_stack(test).unwrap_or(true)
}

/// Whether a name before a `!` is known not to quote what follows: a keyword or a standard macro.
pub fn is_standard_macro(name: &str) -> bool {
    macros::standard(name).is_some()
        || ["if", "while", "match", "return", "break", "in"].contains(&name)
}

fn unreadable(error: BadInput) -> Fault {
    let cause = match error {
        // Its line and column are not those of the author's file.
        BadInput::Syntax { message, .. } => message,
        other => other.to_string(),
    };
    let reason = format!("`#[iterative]` cannot read this item: {cause}");
    Fault::new(None, &reason, "move that part to a function without the attribute")
}

fn is_associated(function: &syn::ItemFn) -> bool {
    struct NamesSelf(bool);
    impl Visit<'_> for NamesSelf {
        fn visit_ident(&mut self, name: &syn::Ident) {
            self.0 |= name == "Self";
        }

        fn visit_macro(&mut self, call: &syn::Macro) {
            self.0 |= words(&call.tokens.to_string()).any(|word| word == "Self");
        }

        // An item inside the function has a `Self` of its own.
        fn visit_item(&mut self, _: &syn::Item) {}
    }
    let mut names_self = NamesSelf(function.sig.receiver().is_some());
    names_self.visit_item_fn(function);
    names_self.0
}
