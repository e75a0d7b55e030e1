//! A call in a match guard moves into its arm, since a `match` cannot be resumed between arms.
//!
//! ```text
//! [x, rest @ ..] if CALL => a,      [x, rest @ ..] => if CALL { a } else { b },
//! _ => b,                           _ => b,
//! ```

use super::flattener::{Flattener, Outcome};
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Kind, Node};
use crate::source::{Range, words};

/// Each such guard doubles the arms below it.
const MAX_GUARDS: usize = 3;

fn calling_guard(arm: &Node) -> Option<&Node> {
    arm.children.get(1).filter(|guard| arm.children.len() == 3 && guard.has_call())
}

/// The value that an `if let` guard tests is dropped before the later arms, and not after an `else`.
pub(super) fn check_guard(guard: &Node) -> Outcome {
    match has_test(guard) {
        true => Err(RefusalReason::Unsupported("an `if let` guard").at(guard.range)),
        false => Ok(()),
    }
}

pub(super) fn has_test(condition: &Node) -> bool {
    condition.kind == Kind::Test
        || (condition.kind == Kind::And && condition.children.iter().any(has_test))
}

impl Flattener<'_> {
    /// Rewrites the `match` that `node` is, so that none of its guards has a call.
    pub(super) fn move_guards(&self, node: &mut Node) -> Outcome {
        let mut moved = 0;
        for index in (1..node.children.len()).rev() {
            let Some(guard) = calling_guard(&node.children[index]) else { continue };
            check_guard(guard)?;
            moved += 1;
            let otherwise = self.later_arms(node, index).filter(|_| moved <= MAX_GUARDS);
            let otherwise = otherwise.ok_or(RefusalReason::InGuard.at(guard.range))?;
            let arm = &mut node.children[index];
            let mut parts = arm.children.split_off(1);
            parts.push(otherwise);
            let test = Node::written(Kind::If, "if $ { $ } else { $ }", parts);
            arm.children.push(test.typed(node.ty.clone()));
            if arm.children[0].shape().cannot_fail {
                node.range.end = arm.range.end;
                node.children.truncate(index + 1);
            }
        }
        Ok(())
    }

    /// Code that does what the arms after `index` do, if it can stand inside that arm.
    fn later_arms(&self, node: &Node, index: usize) -> Option<Node> {
        let (value, arm, later) =
            (&node.children[0], &node.children[index], &node.children[index + 1..]);
        let (pattern, last) = (&arm.children[0], later.last()?);
        let source = self.setting.source;
        // A guard runs once for each alternative that matches, and before anything is moved.
        let is_copied = |&var: &usize| self.setting.items.is_copy(&self.vars[var].ty) == Some(true);
        if pattern.shape().has_alternatives || !pattern.bindings().iter().all(is_copied) {
            return None;
        }
        let is_bound =
            |word: &str| pattern.bindings().iter().any(|&var| self.vars[var].name == word);
        let is_hidden = |code: &Node| {
            code.any(&|part| match part.kind {
                Kind::Local(var) => {
                    is_bound(&self.vars[var].name)
                        && !code
                            .any(&|own| matches!(own.kind, Kind::Bind(bound, _) if bound == var))
                }
                Kind::Constant | Kind::Operation => {
                    let first = words(part.range.text(source)).next();
                    first.is_some_and(|word| {
                        is_bound(word) && !self.setting.items.named(word).is_empty()
                    })
                }
                _ => false,
            })
        };
        if later.iter().any(is_hidden) {
            return None;
        }
        if let ([_], [wildcard, body]) = (later, &last.children[..])
            && wildcard.range.text(source) == "_"
        {
            return Some(body.clone());
        }
        if is_hidden(value) || !self.can_match_again(value) {
            return None;
        }
        let after_arm = Range::empty(arm.range.end);
        let again = Node::written(Kind::Paren, "$", vec![value.clone()]).typed(value.ty.clone());
        let mut children = vec![Node { range: after_arm, usage: value.usage, ..again }];
        children.extend_from_slice(later);
        // Arms above may be what made the whole `match` exhaustive.
        let is_exhaustive = last.children.len() == 2 && last.children[0].shape().cannot_fail;
        let has_unguarded = node.children[1..index].iter().any(|arm| arm.children.len() == 2);
        if !is_exhaustive && has_unguarded {
            let end = Range::empty(last.range.end);
            let wildcard = Node::written(Kind::Pattern(Default::default()), "_", Vec::new());
            let never =
                Node::written(Kind::Macro("unreachable".into(), 0), "unreachable!()", vec![]);
            let arm = Node::written(Kind::Arm, "$ => $,", vec![wildcard, never]);
            children.push(Node { range: end, ..arm });
        }
        let template = format!("match $ {{\n{}}}", "$\n".repeat(children.len() - 1));
        let inner = Node::written(Kind::Match, &template, children).typed(node.ty.clone());
        Some(Node { range: node.range, ..inner })
    }

    /// Whether evaluating `value` again, after a guard, gives the same and does nothing.
    fn can_match_again(&self, value: &Node) -> bool {
        let items = self.setting.items;
        match value.kind {
            Kind::Local(var) => {
                !self.vars[var].is_mutable && items.is_copy(&self.vars[var].ty) == Some(true)
            }
            Kind::Paren | Kind::Field | Kind::Deref | Kind::Borrow => {
                let base = &value.children[0];
                !items.may_run_deref(&base.ty) && self.can_match_again(base)
            }
            _ => false,
        }
    }
}
