//! Calls of any other macro. Its arguments are only tokens, and it stays exactly as it is written.
//!
//! | It might | So |
//! | --- | --- |
//! | use or change a variable that it is given | each is taken to be changed |
//! | jump, or declare a variable | the source's own rules are searched, and the compiler is asked of others |
//! | leave a temporary alive | no call may follow in the same statement |
//! | hold a static | it is never written twice |
//! | quote its arguments | no variable in them is renamed, and rustfmt does not see them |

use proc_macro2::{TokenStream, TokenTree};

use super::macro_rules::{is_mark, macro_path, takes_whole_fragments};
use super::reader::Reader;
use crate::model::body::ForeignMacro;
use crate::model::impls::last_name;
use crate::model::items::{Function, FunctionId, Items, Owner};
use crate::model::macros::MacroMeaning;
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{HiddenTemporaries, Kind, Node, Usage};
use crate::source::{Range, flat_tokens};
use crate::stdlib::macros;

const JUMPS: [&str; 5] = ["return", "break", "continue", "unsafe", "await"];
/// What the tokens of one call, and the rules that it leads to, have shown.
#[derive(Default)]
struct Findings {
    may_jump: bool,
    /// Whether it has a `?` or a `return Err(…)`.
    may_fail: bool,
    /// Whether it is or calls a macro whose rules are out of sight.
    is_foreign: bool,
    /// Whether it is or calls one whose value may hold any temporary.
    is_unknown: bool,
}

/// Whether the tokens start with `?` or `return Err(…)`.
fn is_error_exit(tokens: &[TokenTree]) -> bool {
    match tokens {
        [TokenTree::Punct(punct), ..] => punct.as_char() == '?',
        [
            TokenTree::Ident(keyword),
            TokenTree::Ident(variant),
            TokenTree::Group(error),
            rest @ ..,
        ] => {
            // The tokens of a group come next.
            let after = rest.get(flat_tokens(error.stream()).len());
            keyword == "return"
                && variant == "Err"
                && after.is_none_or(|token| token.to_string() != ".")
        }
        _ => false,
    }
}

/// Whether a name that comes after these tokens of a macro could mean `function`.
fn may_be_called(function: &Function, before: &[TokenTree]) -> bool {
    let last: Vec<String> = before.iter().rev().take(3).map(ToString::to_string).collect();
    match last.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [".", ".", ..] => true,
        [".", ..] => function.signature.receiver().is_some(),
        [":", ":", owner] if owner.starts_with(char::is_uppercase) => {
            !matches!(function.owner, Owner::Free)
        }
        _ => true,
    }
}

impl Reader<'_> {
    pub(super) fn opaque_macro(&mut self, call: &syn::Macro, meaning: MacroMeaning) -> Node {
        let (name, range) = (last_name(&call.path), Range::of(call));
        let arguments = flat_tokens(call.tokens.clone());
        let mut findings = Findings::default();
        let mut rules = self.items.macro_rules_within(&flat_tokens(quote::quote!(#call)));
        let reads_as_rust = match meaning {
            MacroMeaning::Own => rules.iter().all(takes_whole_fragments),
            MacroMeaning::Foreign => false,
            _ => true,
        };
        let children = self.variables_among(&arguments, reads_as_rust);
        findings.note(meaning, &name, self.items);
        rules.push(call.tokens.clone());
        for code in &rules {
            self.search(&flat_tokens(code.clone()), &name, range, &mut findings);
        }

        let obstacle = RefusalReason::OpaqueMacro(name.clone()).at(range);
        let is_own = matches!(meaning, MacroMeaning::Own);
        if findings.is_foreign {
            let is_used = |name: &String| {
                children.iter().filter_map(Node::local).any(|var| self.body.vars[var].name == *name)
            };
            let names = self.visible.iter().map(|&var| self.body.vars[var].name.clone());
            let unused = names
                .filter(|name| !is_used(name) && !["", "self"].contains(&name.as_str()))
                .collect();
            self.body.foreign_macros.push(ForeignMacro { obstacle: obstacle.clone(), unused });
        }
        if findings.may_jump || (is_own && self.declares(&name, &call.tokens, &mut Vec::new())) {
            self.body.obstacles.push(obstacle);
        } else if findings.may_fail && !findings.is_foreign {
            self.body.error_macros.push(obstacle);
        }
        let is_unseen =
            matches!(meaning, MacroMeaning::Foreign) && self.items.rules_named(&name).is_empty();
        if is_unseen && !self.items.is_excerpt {
            self.body.fenced_macros.push(range);
        }
        if matches!(meaning, MacroMeaning::Logging) {
            self.body.unquoted.extend(after_message(&call.tokens, range));
        }

        let hides_temporaries = match meaning {
            MacroMeaning::Logging => false,
            MacroMeaning::Quoting => {
                macros::evaluates_tokens(&name) && self.arguments_leave_temporary(&call.tokens)
            }
            MacroMeaning::Own if !findings.is_unknown => self.leaves_temporary(&name, &call.tokens),
            _ => true,
        };
        let is_borrow = |token: &TokenTree| {
            !matches!(token, TokenTree::Group(_))
                && ["&", "ref", "format_args"].contains(&token.to_string().as_str())
        };
        let may_borrow = findings.is_unknown
            || rules.into_iter().flat_map(flat_tokens).any(|token| is_borrow(&token));
        let hidden = match (hides_temporaries, may_borrow) {
            (false, _) => HiddenTemporaries::None,
            (true, false) => HiddenTemporaries::ToEndOfStatement,
            (true, true) => HiddenTemporaries::ToEndOfBlock,
        };
        Node { hidden, ..Node::new(Kind::Macro(format!("{name}!"), 0), range, children) }
    }

    /// A name after a dot is a field or a method only if the macro `reads_as_rust`.
    fn variables_among(&mut self, tokens: &[TokenTree], reads_as_rust: bool) -> Vec<Node> {
        let is_dot = |index: Option<usize>| {
            index.is_some_and(
                |index| matches!(&tokens[index], TokenTree::Punct(mark) if mark.as_char() == '.'),
            )
        };
        let mut found = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let is_member = is_dot(index.checked_sub(1)) && !is_dot(index.checked_sub(2));
            match token {
                TokenTree::Ident(word) if !(is_member && reads_as_rust) => {
                    match self.variable(&word.to_string(), Range::of(word)) {
                        Some(variable) => found.push(variable.used(Usage::Changed)),
                        None if is_member => {}
                        None => self.body.free_names.push(word.to_string()),
                    }
                }
                TokenTree::Literal(literal) => {
                    found.extend(self.format_string(Range::of(literal), &[], &[]))
                }
                _ => {}
            }
        }
        found
    }

    /// Looks for jumps, macros and calls in `tokens`, which the call of `name` at `range` leads to.
    fn search(&mut self, tokens: &[TokenTree], name: &str, range: Range, findings: &mut Findings) {
        for (index, token) in tokens.iter().enumerate() {
            if let Some(path) = macro_path(tokens, index) {
                findings.note(
                    self.items.macro_meaning(&self.types.scopes, &path),
                    &path[path.len() - 1],
                    self.items,
                );
            }
            let is_standard = || is_mark(Some(token), "?") || self.is_from_prelude("Err");
            match token {
                _ if is_error_exit(&tokens[index..]) && is_standard() => findings.may_fail = true,
                TokenTree::Ident(word) => {
                    let word = word.to_string();
                    findings.may_jump |= JUMPS.contains(&word.as_str());
                    if matches!(tokens.get(index + 1), Some(TokenTree::Group(_))) {
                        let is_meant = |id: &&FunctionId| {
                            may_be_called(&self.items.functions[**id], &tokens[..index])
                        };
                        let obstacle = RefusalReason::MaybeInMacro(name.to_owned()).at(range);
                        let callees = self.items.named(&word).iter().filter(is_meant);
                        self.body
                            .indirect_calls
                            .extend(callees.map(|&callee| (callee, obstacle.clone())));
                    }
                }
                _ => {}
            }
        }
    }
}

/// Where the arguments are that follow the message of a logging macro, with that message.
fn after_message(arguments: &TokenStream, call: Range) -> Option<Range> {
    let tokens: Vec<TokenTree> = arguments.clone().into_iter().collect();
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(mark) if ",;".contains(mark.as_char()));
    let message =
        tokens.split(is_comma).find(|argument| matches!(argument, [TokenTree::Literal(_)]))?;
    Some(Range::new(Range::of(&message[0]).start, call.end))
}

impl Findings {
    fn note(&mut self, meaning: MacroMeaning, name: &str, items: &Items) {
        match meaning {
            MacroMeaning::Known(known) => self.may_fail |= known.may_fail,
            MacroMeaning::Quoting | MacroMeaning::Own => {}
            MacroMeaning::Logging => self.is_foreign = true,
            MacroMeaning::Foreign => (self.is_foreign, self.is_unknown) = (true, true),
        }
        self.may_jump |= macros::is_placing(name);
        // The command's check covers one build, and the macro may do more in another. The
        // attribute's is compiled in them all.
        let is_expected =
            items.is_excerpt || macros::is_customary(name) || !items.rules_named(name).is_empty();
        self.may_jump |= matches!(meaning, MacroMeaning::Foreign) && !is_expected;
    }
}
