//! Arms that differ only in their guards become one, if they bind a `&mut`.
//!
//! ```text
//! Some(node) if key < node.key => CALL,      Some(node) => if key < node.key { CALL } else { … },
//! Some(node) => …,
//! ```
//!
//! The borrow checker lends to an arm before its guard runs. A loop passes that borrow on, so it
//! lasts, and the next arm could not have its own.

use proc_macro2::TokenTree;

use super::flattener::Flattener;
use crate::model::tree::{Kind, Node, VarId};
use crate::model::ty::Ty;
use crate::source::{Range, tokens_of, words};

fn has_plain_guard(arm: &Node) -> bool {
    matches!(&arm.children[..], [_, guard, _] if guard.bindings().is_empty())
}

fn body(arm: &Node) -> &Node {
    &arm.children[arm.children.len() - 1]
}

impl Flattener<'_> {
    /// Joins what can be joined in the `match` that `node` is.
    pub(super) fn join_arms(&mut self, node: &mut Node) {
        let mut first = 1;
        while first < node.children.len() {
            if let Some((count, otherwise)) = self.joinable(&node.children[first..]) {
                let arms = node.children.drain(first..first + count).collect();
                node.children.insert(first, self.joined(arms, otherwise));
            }
            first += 1;
        }
    }

    /// How many of `arms` can become one. If the last of those has a guard, what follows it too.
    fn joinable(&self, arms: &[Node]) -> Option<(usize, Option<Node>)> {
        let pattern = &arms[0].children[0];
        if !self.lends_uniquely(pattern) {
            return None;
        }
        let is_like =
            |arm: &Node| self.spelling(&arm.children[0], &[]) == self.spelling(pattern, &[]);
        let guarded = arms.iter().take_while(|arm| is_like(arm) && has_plain_guard(arm)).count();
        let next = arms.get(guarded).filter(|next| next.children.len() == 2)?;
        let alike = &arms[..guarded + usize::from(is_like(next))];
        if alike.len() < 2 || !alike.iter().any(Node::has_call) {
            return None;
        }
        if is_like(next) {
            return Some((guarded + 1, None));
        }
        let bound = pattern.bindings();
        if words(body(next).range.text(self.setting.source)).any(|word| self.names(&bound, word)) {
            return None;
        }
        let next_pattern = self.spelling(&next.children[0], &[]);
        if next_pattern == self.spelling(pattern, &bound) {
            return Some((guarded + 1, None));
        }
        (next_pattern == ["_"] && !next.has_call()).then(|| (guarded, Some(body(next).clone())))
    }

    fn names(&self, vars: &[VarId], word: &str) -> bool {
        vars.iter().any(|&var| self.vars[var].name == word)
    }

    /// The tokens of `pattern`, with `_` for each of `blanked`.
    fn spelling(&self, pattern: &Node, blanked: &[VarId]) -> Vec<String> {
        let text = pattern.range.text(self.setting.source);
        let spell = |token: &TokenTree| match token {
            // What is inside comes next, so its length says where the bracket closes.
            TokenTree::Group(group) => {
                format!("{:?} {}", group.delimiter(), group.stream().into_iter().count())
            }
            _ if self.names(blanked, &token.to_string()) => "_".to_owned(),
            _ => token.to_string(),
        };
        tokens_of(text).iter().map(spell).collect()
    }

    /// Whether `pattern` binds a `&mut`, moves nothing, and matches in only one way.
    fn lends_uniquely(&self, pattern: &Node) -> bool {
        let types: Vec<&Ty> = pattern.bindings().iter().map(|&var| &self.vars[var].ty).collect();
        types.iter().all(|ty| ty.is_reference())
            && types.iter().any(|ty| matches!(ty, Ty::RefMut(_)))
            && pattern.template.is_none()
            && !pattern.shape().has_alternatives
    }

    fn joined(&mut self, mut arms: Vec<Node>, mut otherwise: Option<Node>) -> Node {
        let pattern = arms[0].children[0].clone();
        let range = Range::new(arms[0].range.start, arms[arms.len() - 1].range.end);
        while let Some(mut arm) = arms.pop() {
            for (own, shared) in arm.children[0].bindings().into_iter().zip(pattern.bindings()) {
                self.vars[shared].is_mutable |= self.vars[own].is_mutable;
                arm.each_mut(&mut |node| {
                    if node.local() == Some(own) {
                        node.kind = Kind::Local(shared);
                    }
                });
            }
            let ty = body(&arm).ty.clone();
            let mut parts = arm.children.split_off(1);
            otherwise = match otherwise {
                Some(later) => {
                    parts.push(later);
                    Some(Node::written(Kind::If, "if $ { $ } else { $ }", parts).typed(ty))
                }
                None => parts.pop(),
            };
        }
        Node::new(Kind::Arm, range, [pattern].into_iter().chain(otherwise).collect())
    }
}
