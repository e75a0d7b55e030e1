//! Refuses a frame that holds a huge array. Without optimisation, each push and pop makes a copy on
//! the call stack, so the loop could overflow where a shallow recursion did not.
//!
//! ```text
//! let mut seen = [false; 1 << 18];
//! CALL walk(next);                      refused, if `seen` is used after the call
//! ```

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenTree};
use syn::{BinOp, Expr};

use crate::model::body::Var;
use crate::model::items::Function;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::model::ty::Ty;
use crate::source::{Range, tokens_of, words};

const MAX_ITEMS: u64 = 16_384;
/// No constant is defined by way of more others, unless by way of itself.
const MAX_CONSTANTS: usize = 8;

/// `waiting` are the variables of `function` that some frame holds.
pub(super) fn check_arrays<'v>(
    setting: Setting,
    function: &Function,
    waiting: impl Iterator<Item = &'v Var>,
) -> Result<(), Obstacle> {
    let text = |at: Range| at.text(setting.source);
    let mut seen = HashSet::new();
    for var in waiting {
        // The compiler has worked out each length in the type that it prints.
        let printed = var.printed.as_deref().map(|ty| format!("_: {ty}"));
        let mut pending =
            vec![(var.ty.clone(), printed.as_deref().unwrap_or(text(function.range)))];
        while let Some((ty, written)) = pending.pop() {
            let is_array = matches!(ty, Ty::Slice(_));
            if (is_array && most_items(setting.source, written) > MAX_ITEMS)
                || setting.items.answers.huge_types.contains(ty.name())
            {
                return Err(RefusalReason::HugeArray(var.name.clone()).at(function.name_range()));
            }
            pending.extend(ty.inline_parts().iter().map(|part| (part.clone(), written)));
            if let Some(own) = setting.items.definition(ty.name())
                && seen.insert(Range::of(own.name))
            {
                let fields = setting.items.field_types(&ty);
                pending.extend(fields.iter().map(|field| (field.clone(), text(own.range))));
            }
        }
    }
    Ok(())
}

/// The number of items in the largest array that `code` writes, as a type or as a value.
fn most_items(source: &str, code: &str) -> u64 {
    let items = |pair: &[TokenTree]| match pair {
        [TokenTree::Punct(mark), _] if mark.as_char() == '!' => None,
        [_, TokenTree::Group(list)] if list.delimiter() == Delimiter::Bracket => {
            items_of(source, Range::of(list).text(code))
        }
        _ => None,
    };
    tokens_of(code).windows(2).filter_map(items).max().unwrap_or(0)
}

/// Of `[[0; 4]; 8]`, 32.
fn items_of(source: &str, array: &str) -> Option<u64> {
    let (item, length) = array.strip_prefix('[')?.strip_suffix(']')?.rsplit_once(';')?;
    let length = value_of(source, &syn::parse_str(length).ok()?, MAX_CONSTANTS)?;
    Some(length.saturating_mul(items_of(source, item.trim()).unwrap_or(1)))
}

fn value_of(source: &str, expr: &Expr, constants_left: usize) -> Option<u64> {
    let of = |expr| value_of(source, expr, constants_left);
    match expr {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => number.base10_parse().ok(),
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Cast(syn::ExprCast { expr, .. }) => {
            of(expr)
        }
        Expr::Binary(it) => match (it.op, of(&it.left)?, of(&it.right)?) {
            (BinOp::Add(_), left, right) => left.checked_add(right),
            (BinOp::Sub(_), left, right) => left.checked_sub(right),
            (BinOp::Mul(_), left, right) => left.checked_mul(right),
            (BinOp::Shl(_), left, right) => left.checked_shl(right.try_into().ok()?),
            _ => None,
        },
        Expr::Path(path) => {
            let name = &path.path.segments.last()?.ident;
            let is_named = |item: &&str| words(item).next().is_some_and(|first| name == first);
            let (_, value) =
                source.split("const ").find(is_named)?.split(';').next()?.split_once('=')?;
            value_of(source, &syn::parse_str(value).ok()?, constants_left.checked_sub(1)?)
        }
        _ => None,
    }
}
