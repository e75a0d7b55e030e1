//! Whether a call of the source's own `macro_rules!` leaves a temporary alive. It is taken to,
//! unless each of its rules is made of the forms that are listed here.
//!
//! ```text
//! ($a:expr) => { mix($a, 2) }                   none, unless `$a` leaves one
//! ($a:expr) => { $a.len() }                     none, if `$a` is a place
//! ($at:expr) => { *SLOTS[$at].lock().unwrap() } leaves one
//! ```

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::{BinOp, Expr, Stmt, UnOp};

use super::macro_rules::{is_mark, rule_parts, takes_whole_fragments};
use super::macros::arguments;
use super::reader::Reader;
use crate::model::impls::last_name;
use crate::model::macros::MacroMeaning;
use crate::model::ty::Ty;
use crate::source::{flat_tokens, names_of};
use crate::stdlib::macros;

/// Stands for every `$name` of a rule.
const FRAGMENT: &str = "__fragment";

/// What happens to the value of an expression.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Moved,
    /// It may only be looked at, and is then a temporary unless it is a place.
    Seen,
}

/// `code` with each repetition written `times` times, or as near to that as it allows.
fn written_out(code: TokenStream, times: usize) -> TokenStream {
    let (mut tokens, mut written) = (code.into_iter(), TokenStream::new());
    while let Some(token) = tokens.next() {
        let is_dollar = is_mark(Some(&token), "$");
        match if is_dollar { tokens.next() } else { Some(token) } {
            Some(TokenTree::Group(repeated)) if is_dollar => {
                let mut separator = Vec::new();
                let times = loop {
                    match tokens.next() {
                        mark if is_mark(mark.as_ref(), "+") => break times.max(1),
                        mark if is_mark(mark.as_ref(), "?") => break times.min(1),
                        Some(token) if !is_mark(Some(&token), "*") => separator.push(token),
                        _ => break times,
                    }
                };
                for round in 0..times {
                    written.extend(separator.iter().filter(|_| round > 0).cloned());
                    written.extend(written_out(repeated.stream(), times));
                }
            }
            Some(TokenTree::Ident(name)) if is_dollar && name != "crate" => {
                written.extend([TokenTree::from(Ident::new(FRAGMENT, name.span()))]);
            }
            Some(TokenTree::Group(inner)) => {
                let code = written_out(inner.stream(), times);
                written.extend([TokenTree::from(Group::new(inner.delimiter(), code))]);
            }
            other => written.extend(other),
        }
    }
    written
}

/// Tells the harmless forms, which leave no temporary, from all others.
#[derive(Clone, Copy)]
struct Forms<'r, 'a> {
    reader: &'r Reader<'a>,
    /// Whether all that the macro is given is harmless when it is moved.
    can_move_fragments: bool,
    can_see_fragments: bool,
}

impl Reader<'_> {
    /// Whether a value that this call of the source's own macro makes may outlive the call.
    pub(super) fn leaves_temporary(&self, name: &str, given: &TokenStream) -> bool {
        let has_brackets = |token: &TokenTree| matches!(token, TokenTree::Group(_));
        let is_flat = !flat_tokens(given.clone()).iter().any(has_brackets);
        !self.items.rules_named(name).into_iter().all(|rules| {
            // A rule that takes its arguments apart may find anything between their brackets.
            let is_as_given = is_flat || takes_whole_fragments(rules);
            let forms = Forms {
                reader: self,
                can_move_fragments: is_as_given && self.forms().list(given, Fate::Moved),
                can_see_fragments: is_as_given && self.forms().list(given, Fate::Seen),
            };
            rule_parts(rules).into_iter().all(|(_, code)| {
                (0..=2).all(|times| {
                    let statements =
                        syn::Block::parse_within.parse2(written_out(code.clone(), times));
                    statements.is_ok_and(|statements| forms.block(&statements))
                })
            })
        })
    }

    /// Whether a temporary may be left by evaluating each of these arguments.
    pub(super) fn arguments_leave_temporary(&self, given: &TokenStream) -> bool {
        !self.forms().list(given, Fate::Moved)
    }

    fn forms(&self) -> Forms<'_, '_> {
        Forms { reader: self, can_move_fragments: false, can_see_fragments: false }
    }
}

impl Forms<'_, '_> {
    fn list(self, tokens: &TokenStream, fate: Fate) -> bool {
        let parsed = arguments.parse2(tokens.clone());
        // In `with!(LOCK = n)`, the name may be a value too.
        let is_harmless = |(name, expr): (&Option<syn::Ident>, &Expr)| {
            name.as_ref().is_none_or(|name| {
                let name = name.to_string();
                !name.starts_with(char::is_uppercase)
                    && !self.reader.items.consts.contains_key(&name)
            }) && self.expr(expr, fate)
        };
        parsed.is_ok_and(|list| list.iter().all(|(name, expr)| is_harmless((name, expr))))
    }

    /// The temporaries of a statement end with it, so only the last expression counts.
    fn block(self, statements: &[Stmt]) -> bool {
        match statements.last() {
            Some(Stmt::Expr(value, None)) => self.moved([value]),
            Some(Stmt::Macro(call)) if call.semi_token.is_none() => {
                self.macro_call(&call.mac, Fate::Moved)
            }
            _ => true,
        }
    }

    fn moved<'e>(self, values: impl IntoIterator<Item = &'e Expr>) -> bool {
        values.into_iter().all(|value| self.expr(value, Fate::Moved))
    }

    fn seen(self, value: &Expr) -> bool {
        self.expr(value, Fate::Seen)
    }

    fn expr(self, expr: &Expr, fate: Fate) -> bool {
        match expr {
            Expr::Lit(_) | Expr::Return(_) | Expr::While(_) | Expr::ForLoop(_) => true,
            Expr::Path(path) => self.path(&path.path, fate),
            Expr::Macro(call) => self.macro_call(&call.mac, fate),
            Expr::Paren(inner) => self.expr(&inner.expr, fate),
            Expr::Field(field) => self.seen(&field.base),
            Expr::Index(index) => self.seen(&index.expr) && self.moved([&*index.index]),
            Expr::Reference(borrow) => self.seen(&borrow.expr),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => self.seen(&unary.expr),
            Expr::Assign(assign) => self.seen(&assign.left) && self.moved([&*assign.right]),
            Expr::Cast(cast) if is_primitive(&cast.ty) => self.moved([&*cast.expr]),
            Expr::Binary(binary) if !takes_operands(binary.op) => {
                self.seen(&binary.left) && self.seen(&binary.right)
            }
            _ => fate == Fate::Moved && self.new_value(expr),
        }
    }

    /// The forms that make a value, which is harmless only if something takes it over.
    fn new_value(self, expr: &Expr) -> bool {
        match expr {
            Expr::Unary(unary) => self.moved([&*unary.expr]),
            Expr::Binary(binary) => self.moved([&*binary.left, &*binary.right]),
            Expr::Cast(cast) => self.moved([&*cast.expr]),
            Expr::Try(attempt) => self.moved([&*attempt.expr]),
            Expr::Tuple(tuple) => self.moved(&tuple.elems),
            Expr::Array(array) => self.moved(&array.elems),
            Expr::Range(range) => {
                self.moved(range.start.iter().chain(&range.end).map(|end| &**end))
            }
            Expr::Struct(literal) => {
                literal.rest.is_none() && self.moved(literal.fields.iter().map(|field| &field.expr))
            }
            Expr::Call(call) => {
                let is_named =
                    matches!(&*call.func, Expr::Path(name) if !name.path.is_ident(FRAGMENT));
                (is_named || self.seen(&call.func)) && self.moved(&call.args)
            }
            Expr::MethodCall(call) => self.seen(&call.receiver) && self.moved(&call.args),
            Expr::Block(block) => self.block(&block.block.stmts),
            Expr::If(branch) => {
                self.moved([&*branch.cond])
                    && self.block(&branch.then_branch.stmts)
                    && self.moved(branch.else_branch.iter().map(|(_, otherwise)| &**otherwise))
            }
            Expr::Match(choice) => {
                self.seen(&choice.expr) && self.moved(choice.arms.iter().map(|arm| &*arm.body))
            }
            _ => false,
        }
    }

    fn path(self, path: &syn::Path, fate: Fate) -> bool {
        let (items, name) = (self.reader.items, last_name(path));
        if path.is_ident(FRAGMENT) {
            return if fate == Fate::Moved {
                self.can_move_fragments
            } else {
                self.can_see_fragments
            };
        }
        let is_variable = path.get_ident().is_some()
            && !name.starts_with(char::is_uppercase)
            && !items.consts.contains_key(&name)
            && !items.variants.contains_key(&name)
            && !items.types.contains_key(&name)
            && !items.paths.is_imported(&name);
        fate == Fate::Moved || is_variable || items.is_static(&name)
    }

    fn macro_call(self, call: &syn::Macro, fate: Fate) -> bool {
        let evaluates_harmlessly = || fate == Fate::Moved && self.list(&call.tokens, Fate::Seen);
        match self.reader.items.macro_meaning(&self.reader.types.scopes, &names_of(&call.path)) {
            MacroMeaning::Known(known) if known.is_own_statement && !known.keeps_leading => {
                fate == Fate::Moved || call.path.is_ident("format")
            }
            MacroMeaning::Known(_) => evaluates_harmlessly(),
            MacroMeaning::Quoting => {
                !macros::evaluates_tokens(&last_name(&call.path)) || evaluates_harmlessly()
            }
            MacroMeaning::Logging => true,
            MacroMeaning::Own | MacroMeaning::Foreign => false,
        }
    }
}

fn is_primitive(ty: &syn::Type) -> bool {
    matches!(ty, syn::Type::Path(name) if Ty::named(&last_name(&name.path)).is_primitive())
}

/// Whether the operator takes both operands by value. Any other gives a `bool` or `()`.
fn takes_operands(operator: BinOp) -> bool {
    use BinOp::{Add, And, BitAnd, BitOr, BitXor, Div, Mul, Or, Rem, Shl, Shr, Sub};
    matches!(operator, Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_) | Shl(_) | Shr(_))
        || matches!(operator, BitAnd(_) | BitOr(_) | BitXor(_) | And(_) | Or(_))
}
