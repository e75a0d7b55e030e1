//! Where in a source raw pointers come from, going by its words and its types.

use proc_macro2::{Delimiter, TokenTree};

use super::reader::read;
use crate::model::facts::Facts;
use crate::model::items::{FunctionId, Items};
use crate::model::tree::{Form, Kind, Node};
use crate::model::ty::Ty;
use crate::source::{Range, flat_tokens, tokens_of};
use crate::stdlib::methods;

pub(crate) struct SourcePointers {
    /// Whether it names one or has `unsafe`, with which a reference can be made to outlive its owner.
    pub(crate) has_any: bool,
    pub(crate) has_unsafe: bool,
    has_union: bool,
    /// The statics whose type has one.
    globals: Vec<String>,
}

impl SourcePointers {
    pub(crate) fn of(source: &str, items: &Items) -> Self {
        let tokens = tokens_of(source);
        let is = |token: &TokenTree, wanted: &str| {
            !matches!(token, TokenTree::Group(_)) && token.to_string() == wanted
        };
        let mut globals = Vec::new();
        for declaration in tokens.split(|token| is(token, "static")).skip(1) {
            let head =
                declaration.split(|token| is(token, "=") || is(token, ";")).next().unwrap_or(&[]);
            let name = head
                .iter()
                .take(2)
                .filter(|token| matches!(token, TokenTree::Ident(_)))
                .map(ToString::to_string)
                .find(|word| items.is_static(word));
            globals.extend(name.filter(|_| names_pointer(head)));
        }
        for (name, types) in &items.constants {
            let holds_one = types.iter().any(|ty| items.holds_raw_pointer(&items.constant_ty(ty)));
            globals.extend(holds_one.then(|| name.clone()));
        }
        let has_unsafe = tokens.iter().any(|token| is(token, "unsafe"));
        let declares_union =
            |pair: &[TokenTree]| is(&pair[0], "union") && matches!(pair[1], TokenTree::Ident(_));
        // An excerpt may use a union or a static that is declared elsewhere.
        let has_union = items.is_excerpt || tokens.windows(2).any(declares_union);
        Self { has_any: has_unsafe || names_pointer(&tokens), has_unsafe, has_union, globals }
    }

    /// Whether the code `at`, which may be in `function`, has a raw pointer itself, or `unsafe`
    /// code that can do what one does.
    pub(crate) fn is_in(
        &self,
        source: &str,
        items: &Items,
        at: Range,
        function: Option<FunctionId>,
    ) -> bool {
        if function.is_some_and(|id| only_compares(source, items, id)) {
            return false;
        }
        let mut tokens = tokens_of(at.text(source));
        tokens.extend(items.macro_rules_within(&tokens).into_iter().flat_map(flat_tokens));
        let is_telling = |token: &TokenTree| {
            matches!(token, TokenTree::Ident(word)
                if self.globals.iter().any(|global| word == global))
        };
        // A reference turns into a raw pointer with no word, as in `Handle { at: value }`.
        let holds_one = |node: &Node| at.contains(node.range) && items.holds_raw_pointer(&node.ty);
        names_pointer(&tokens)
            || tokens.iter().any(is_telling)
            || unsafe_blocks(&tokens)
                .any(|block| self.has_union || calls_out_of_sight(&block, items))
            || function
                .is_some_and(|id| read(source, items, &Facts::default(), id).root.any(&holds_one))
    }
}

/// Whether the function only compares or hashes its raw pointers, so that none outlives its call.
///
/// ```text
/// fn hash<H: Hasher>(&self, state: &mut H) { (self.0 as *const T).hash(state) }
/// ```
fn only_compares(source: &str, items: &Items, id: FunctionId) -> bool {
    let result = items.return_ty(&items.functions[id]);
    let is_verdict =
        |part: &Ty| *part == Ty::UNIT || ["bool", "Ordering", "Option"].contains(&part.name());
    if result.any(&|part| !is_verdict(part) || items.types.contains_key(part.name())) {
        return false;
    }
    let is_pointer = |node: &Node| node.ty == Ty::RAW_POINTER;
    let does_more = |node: &Node| match (&node.kind, &node.form) {
        (
            Kind::Block(None) | Kind::Let(_) | Kind::Statement | Kind::Pattern(_) | Kind::Bind(..),
            _,
        )
        | (Kind::Local(_) | Kind::Paren | Kind::Borrow, _) => false,
        (Kind::Field, _) => items.may_run_deref(&node.children[0].ty),
        (Kind::Operation, Form::Binary(sign)) => {
            !["==", "!=", "<", "<=", ">", ">="].contains(&sign.as_str())
                || !node.children.iter().all(is_pointer)
        }
        // Of all operations with one operand, only a cast gives a raw pointer.
        (Kind::Operation, Form::Other) => !is_pointer(node) || node.children.len() != 1,
        (Kind::Method(name), _) => {
            !["eq", "ne", "cmp", "partial_cmp", "hash"].contains(&name.as_str())
                || !is_pointer(&node.children[0])
        }
        _ => true,
    };
    !read(source, items, &Facts::default(), id).root.any(&does_more)
}

/// The tokens of each `unsafe` block or function.
fn unsafe_blocks(tokens: &[TokenTree]) -> impl Iterator<Item = Vec<TokenTree>> {
    let is_unsafe = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "unsafe");
    let block = |token: &TokenTree| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            Some(flat_tokens(group.stream()))
        }
        _ => None,
    };
    tokens.split(is_unsafe).skip(1).filter_map(move |after| after.iter().find_map(block))
}

/// Whether the code calls a function that the source lacks, which may take a reference for a pointer.
fn calls_out_of_sight(tokens: &[TokenTree], items: &Items) -> bool {
    tokens.windows(2).any(|pair| match pair {
        [TokenTree::Ident(name), TokenTree::Group(list)] => {
            list.delimiter() == Delimiter::Parenthesis && items.named(&name.to_string()).is_empty()
        }
        [TokenTree::Punct(end), TokenTree::Group(_)] => matches!(end.as_char(), '>' | '!'),
        _ => false,
    })
}

pub(super) fn names_pointer(tokens: &[TokenTree]) -> bool {
    let words: Vec<String> = tokens
        .iter()
        .filter(|token| !matches!(token, TokenTree::Group(_)))
        .map(ToString::to_string)
        .collect();
    let is_type = |pair: &[String]| {
        ["*", "raw"].contains(&pair[0].as_str()) && ["const", "mut"].contains(&pair[1].as_str())
    };
    // `ptr::eq` compares two addresses that both exist now, and keeps neither.
    let is_compared = |index: usize| words[index + 1..].iter().take(3).eq([":", ":", "eq"]);
    words.windows(2).any(is_type)
        || words
            .iter()
            .enumerate()
            .any(|(index, word)| methods::MAKING_POINTER.has(word) && !is_compared(index))
}
