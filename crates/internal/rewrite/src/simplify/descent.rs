//! Going down as a `while` loop, with the base case for its condition.
//!
//! ```text
//! if n == 0 { return 1; }        while n != 0 {
//! push; CALL f(n - 1)                push; n -= 1;
//!                                }
//!                                let mut returned = 1;
//! ```
//!
//! The function must start with the test. One side of it must never call, and the other must never
//! return, unless its return can simply leave the loop.

use super::endings::{calls, is_idle, jumps, leaves, returns};
use super::negation::{differs, negated};
use crate::cut::Member;
use crate::flatten::ir::{Action, Arm, Block, Head, Sink, Stmt, finishes};
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node};
use crate::model::ty::Ty;
use crate::source::words;

pub(crate) struct Descent {
    /// What the author wrote above the test.
    pub(crate) comments: Vec<Stmt>,
    pub(crate) condition: Node,
    pub(crate) body: Vec<Stmt>,
    pub(crate) base: Vec<Stmt>,
}

impl Descent {
    pub(super) fn of(setting: Setting, member: &Member, keeps_try: bool) -> Option<Self> {
        let entry = &member.machine.entry;
        let (comments, code) = entry.split_at(entry.iter().position(|stmt| !stmt.is_comment())?);
        let (test, rest) = code.split_first()?;
        let (Action::Compound(head, blocks), Sink::Discard | Sink::Return) =
            (&test.action, &test.sink)
        else {
            return None;
        };
        let [first, second] = match &**head {
            Head::LetElse(..) => [rest.to_vec(), blocks[0].stmts.clone()],
            Head::If(_) => sides(blocks, rest)?,
            Head::Match(_, arms) if arms.len() == 2 => {
                let [first, second] = sides(blocks, rest)?;
                [commented(&arms[0], first), commented(&arms[1], second)]
            }
            _ => return None,
        };
        let is_first_down = calls(&first);
        let condition = match &**head {
            Head::If(condition) if is_first_down => condition.clone(),
            Head::If(condition) => negated(setting, condition)?,
            Head::LetElse(pattern, None, value) if is_first_down => test_of(pattern, value),
            Head::Match(value, arms) => of_arms(setting, value, arms, is_first_down)?,
            _ => return None,
        };
        let (body, base) = if is_first_down { (first, second) } else { (second, first) };
        let can_leave =
            member.machine.frames.is_empty() || (member.returns == Ty::UNIT && is_idle(&base));
        let only_calls = !returns(&body, keeps_try) && jumps(&body).is_empty();
        // To leave from the condition would be to go on to the base case.
        let is_left_early = !member.machine.frames.is_empty() && leaves(&condition, keeps_try);
        (calls(&body) && !calls(&base) && !is_left_early && (only_calls || can_leave))
            .then(|| Self { comments: comments.to_vec(), condition, body, base })
    }
}

/// All that runs on each side of a branch, if `rest` need not be written twice.
fn sides(blocks: &[Block], rest: &[Stmt]) -> Option<[Vec<Stmt>; 2]> {
    let side = |index: usize| {
        let mut stmts = blocks.get(index).map(|block| block.stmts.clone()).unwrap_or_default();
        if finishes(&stmts) {
            let is_empty = stmts.iter().all(Stmt::is_comment);
            let is_alone = is_empty && blocks.get(1 - index).is_some_and(|it| !finishes(&it.stmts));
            (is_alone || is_idle(rest)).then_some(())?;
            stmts.extend_from_slice(rest);
        }
        Some(stmts)
    };
    Some([side(0)?, side(1)?])
}

fn commented(arm: &Arm, code: Vec<Stmt>) -> Vec<Stmt> {
    let comment =
        |text: &String| Stmt::of(Action::Comment { text: text.clone(), ends_line: false });
    arm.comments.iter().filter(|text| !text.is_empty()).map(comment).chain(code).collect()
}

pub(super) fn test_of(pattern: &Node, value: &Node) -> Node {
    Node::written(Kind::Test, "let $ = $", vec![pattern.clone(), value.clone()])
}

/// The condition on which a `match` of two arms takes the one that calls.
fn of_arms(setting: Setting, value: &Node, arms: &[Arm], is_first_down: bool) -> Option<Node> {
    let [first, second] = arms else { return None };
    let (down, base) = if is_first_down { (first, second) } else { (second, first) };
    let is_plain = arms.iter().all(|arm| arm.guard.is_none());
    (is_plain && base.pattern.bindings().is_empty()).then_some(())?;
    let spelled = |arm: &Arm| {
        let pattern = &arm.pattern;
        pattern.template.clone().unwrap_or_else(|| pattern.range.text(setting.source).to_owned())
    };
    if spelled(down) == "_" && !is_first_down {
        return differs(value, &spelled(base));
    }
    let is_apart = is_first_down || are_apart(setting, &value.ty, &spelled(base), &spelled(down));
    (is_apart && !down.pattern.shape().cannot_fail).then(|| test_of(&down.pattern, value))
}

/// Whether no value of the type `matched` can match both patterns.
fn are_apart(setting: Setting, matched: &Ty, base: &str, down: &str) -> bool {
    let variant = |pattern: &str| {
        let path =
            pattern.split(['(', '{']).next().filter(|_| !pattern.contains(['|', '@', '!']))?;
        let name = words(path).last().filter(|_| !path.contains('['))?;
        let is_variant = match matched.peeled().name() {
            "Option" => ["Some", "None"].contains(&name),
            owner => setting.items.definition(owner).is_some_and(|definition| {
                definition.variants.iter().any(|(variant, _)| variant == name)
            }),
        };
        let is_renamed =
            setting.items.consts.contains_key(name) || setting.items.paths.is_imported(name);
        (is_variant && !is_renamed).then(|| name.to_owned())
    };
    let is_empty_list = base.split_whitespace().collect::<String>() == "[]";
    let has_item = down.starts_with('[') && down.contains(',') && !down.contains(['|', '!']);
    (is_empty_list
        && has_item
        && down.split(',').filter(|part| words(part).next().is_some()).count() > 1)
        || variant(base).zip(variant(down)).is_some_and(|(base, down)| base != down)
}
