//! The message of an `assert!` that has none: its condition, spaced as the compiler spaces it.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Expr;
use syn::visit::{self, Visit};

use crate::source::{Range, lex, splice};

/// The compiler breaks a longer condition into lines.
const MAX_WIDTH: usize = 77;

/// As a format string. `None` if it is not sure how the compiler would lay the condition out.
pub(super) fn failure_message(condition: &str) -> Option<String> {
    let tight = joined(lex(condition).ok()?);
    let [old, new]: [Option<Expr>; 2] = [condition, &tight].map(|code| syn::parse_str(code).ok());
    let (old, new) = (old?, new?);
    // Without its space, `a & &b` is another expression. The editions differ on a brace.
    let is_known = old.to_token_stream().to_string() == new.to_token_stream().to_string()
        && !tight.contains(['{', '}']);
    let mut layout = Layout { operators: Vec::new(), is_known };
    layout.visit_expr(&new);
    let padded = layout.operators.into_iter().map(|at| (at, format!(" {} ", at.text(&tight))));
    let text = splice(&tight, Range::new(0, tight.len()), padded.collect());
    let message = format!("assertion failed: {text}");
    (layout.is_known && text.len() <= MAX_WIDTH).then(|| format!("{message:?}"))
}

/// With a space only after a comma and between two words.
fn joined(tokens: TokenStream) -> String {
    let is_word = |c: char| unicode_ident::is_xid_continue(c) || "\"'".contains(c);
    let mut text = String::new();
    for token in tokens {
        let next = match &token {
            TokenTree::Group(group) => match (group.delimiter(), joined(group.stream())) {
                (Delimiter::Bracket, inside) => format!("[{inside}]"),
                (Delimiter::Brace, inside) => format!("{{{inside}}}"),
                (_, inside) => format!("({inside})"),
            },
            other => other.to_string(),
        };
        let is_cast = next == "as" && !text.is_empty();
        if text.ends_with(',') || is_cast || (text.ends_with(is_word) && next.starts_with(is_word))
        {
            text.push(' ');
        }
        text += &next;
    }
    text
}

struct Layout {
    operators: Vec<Range>,
    is_known: bool,
}

impl Visit<'_> for Layout {
    fn visit_expr(&mut self, expr: &Expr) {
        self.is_known &= match expr {
            Expr::Call(call) => !call.args.trailing_punct(),
            Expr::MethodCall(call) => !call.args.trailing_punct(),
            Expr::Reference(borrow) => {
                let first = borrow.expr.to_token_stream().into_iter().next();
                borrow.mutability.is_none() || matches!(first, Some(TokenTree::Ident(_)))
            }
            Expr::Path(path) => path.qself.is_none(),
            Expr::Binary(_)
            | Expr::Cast(_)
            | Expr::Unary(_)
            | Expr::Lit(_)
            | Expr::Field(_)
            | Expr::Index(_)
            | Expr::Paren(_)
            | Expr::Try(_)
            | Expr::Range(_) => true,
            _ => false,
        };
        visit::visit_expr(self, expr);
    }

    fn visit_type(&mut self, ty: &syn::Type) {
        self.is_known &= matches!(ty, syn::Type::Path(path) if path.qself.is_none());
        visit::visit_type(self, ty);
    }

    fn visit_angle_bracketed_generic_arguments(
        &mut self,
        list: &syn::AngleBracketedGenericArguments,
    ) {
        self.is_known &= !list.args.trailing_punct()
            && list.args.iter().all(|it| matches!(it, syn::GenericArgument::Type(_)));
        visit::visit_angle_bracketed_generic_arguments(self, list);
    }

    fn visit_bin_op(&mut self, operator: &syn::BinOp) {
        self.operators.push(Range::of(operator));
        visit::visit_bin_op(self, operator);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_authors_spacing_does_not_reach_the_message() {
        assert_eq!(
            failure_message("f (n-1 ,&x) [0]as u8>= -1 /* so */&& ! self . ok()").unwrap(),
            "\"assertion failed: f(n - 1, &x)[0] as u8 >= -1 && !self.ok()\""
        );
        assert_eq!(failure_message("f(n) > [1; 2].len()"), None);
        assert_eq!(failure_message(&format!("{}1 > 0", "f(n) + ".repeat(12))), None);
    }
}
