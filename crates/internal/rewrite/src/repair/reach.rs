//! The code that a function may run, going by the names in it.

use proc_macro2::{Delimiter, TokenTree};

use crate::model::items::{FunctionId, Items};
use crate::model::scopes::{Meaning, Scope, Space};
use crate::model::setting::Setting;
use crate::model::ty::Ty;
use crate::source::{Range, flat_tokens, tokens_of, words};
use crate::stdlib::STANDARD_CRATES;

/// The body of a function, and the rules of the macros in it.
pub(super) struct Code {
    pub(super) scopes: Vec<Scope>,
    pub(super) tokens: Vec<TokenTree>,
}

/// The code of `functions`, of every function that they name, by whatever alias, and so on.
pub(super) fn reached(setting: Setting, mut functions: Vec<FunctionId>) -> Vec<Code> {
    let (items, mut all) = (setting.items, Vec::new());
    while let Some(&id) = functions.get(all.len()) {
        let function = &items.functions[id];
        let mut tokens = tokens_of(Range::of(function.block).text(setting.source));
        tokens.extend(items.macro_rules_within(&tokens).into_iter().flat_map(flat_tokens));
        let words = tokens.iter().filter(|token| matches!(token, TokenTree::Ident(_)));
        for name in words.flat_map(|word| items.impls.meanings(word.to_string())) {
            for named in items.named(&name) {
                if !functions.contains(named) {
                    functions.push(*named);
                }
            }
        }
        let scopes = [&function.scopes[..], &[Scope::of(function.block)]].concat();
        all.push(Code { scopes, tokens });
    }
    all
}

/// Whether a macro may define functions, which are then out of sight.
pub(super) fn has_item_macro(setting: Setting) -> bool {
    let mut covered: Vec<Range> =
        setting.items.functions.iter().map(|function| Range::of(function.block)).collect();
    let tokens = tokens_of(setting.source);
    for (index, token) in tokens.iter().enumerate() {
        let (TokenTree::Ident(name), [TokenTree::Punct(mark), rest @ ..]) =
            (token, &tokens[index + 1..])
        else {
            continue;
        };
        match rest {
            _ if mark.as_char() != '!' => {}
            [TokenTree::Ident(_), rules @ TokenTree::Group(_), ..] if name == "macro_rules" => {
                let defines = |word| ["fn", "impl", "derive", "item", "tt"].contains(&word);
                if words(Range::of(rules).text(setting.source)).any(defines) {
                    return true;
                }
                covered.push(Range::of(rules));
            }
            _ if !covered.iter().any(|part| part.contains(Range::of(name))) => return true,
            _ => {}
        }
    }
    false
}

impl Code {
    /// Whether the token at `index` is `mark`, or a group that opens with it.
    fn is(&self, index: usize, mark: char) -> bool {
        match self.tokens.get(index) {
            Some(TokenTree::Punct(punct)) => punct.as_char() == mark,
            Some(TokenTree::Group(group)) => {
                mark == '(' && group.delimiter() == Delimiter::Parenthesis
            }
            _ => false,
        }
    }

    fn has_colons(&self, index: usize) -> bool {
        self.is(index, ':') && self.is(index + 1, ':')
    }

    fn follows_colons(&self, index: usize) -> bool {
        index >= 2 && self.has_colons(index - 2)
    }

    pub(super) fn is_member(&self, index: usize) -> bool {
        index >= 2 && self.is(index - 1, '.') && !self.is(index - 2, '.')
    }

    pub(super) fn names_macro(&self, index: usize) -> bool {
        self.is(index + 1, '!') && matches!(self.tokens.get(index + 2), Some(TokenTree::Group(_)))
    }

    /// Whether the word at `index` is called, or ends a path, and is no type or variant.
    pub(super) fn names_function(&self, index: usize) -> bool {
        let has_turbofish = self.has_colons(index + 1) && self.is(index + 3, '<');
        let ends_path = self.follows_colons(index) && !self.is(index + 1, ':');
        self.tokens[index].to_string().starts_with(|first: char| !first.is_uppercase())
            && (self.is(index + 1, '(') || has_turbofish || ends_path)
    }

    /// Whether the path that starts at `index` may lead to a crate other than the standard ones, or
    /// to a standard function by a name that a `use` gave it.
    pub(super) fn may_be_foreign(&self, items: &Items, index: usize) -> bool {
        let is_word = |index: usize| matches!(self.tokens.get(index), Some(TokenTree::Ident(_)));
        let ends_type = |index: usize| is_word(index) || self.is(index, '>');
        if self.is_member(index)
            || (index >= 3 && self.follows_colons(index) && ends_type(index - 3))
        {
            return false;
        }
        let ends = (index..)
            .step_by(3)
            .take_while(|&at| at == index || (self.follows_colons(at) && is_word(at)));
        let path: Vec<String> = ends.map(|at| self.tokens[at].to_string()).collect();
        let is_lower = |name: &String| name.starts_with(char::is_lowercase);
        let is_foreign = |meaning: &Meaning| match meaning {
            Meaning::Foreign(found) if is_standard(found) => {
                path.len() == 1 && found.last().is_some_and(is_lower)
            }
            // No `use` has it, so it is a variable, a name of the prelude, or a crate.
            Meaning::Foreign(found) if *found == path => {
                path.len() > 1
                    && is_lower(&path[0])
                    && !Ty::named(&path[0]).is_primitive()
                    && path[0] != "str"
            }
            Meaning::Foreign(_) => true,
            _ => false,
        };
        items.paths.meanings(&self.scopes, &path, Space::Values).iter().any(is_foreign)
    }

    /// Whether a glob may bring in names of another crate.
    pub(super) fn has_foreign_glob(&self, items: &Items) -> bool {
        let globs = items.paths.foreign_globs(&self.scopes);
        globs.iter().any(|(path, _)| !is_standard(path))
    }
}

fn is_standard(path: &[String]) -> bool {
    path.iter().take(2).any(|name| STANDARD_CRATES.contains(&&**name))
}
