//! A repair, for a `match` on `&mut place` whose other arms use the place again.
//!
//! ```text
//! match &mut self.next {                  match self.next {
//!     Some(next) => CALL push(next),          Some(ref mut next) => CALL push(next),
//!     None => self.next = …,                  None => self.next = …,
//! ```
//!
//! In a loop, what one arm passes on stays borrowed in every arm. A pattern borrows only in its own.

use crate::model::body::{Body, Var};
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;

pub(crate) fn match_places(body: &mut Body, setting: Setting) {
    let vars = &body.vars;
    body.root.each_mut(&mut |node| {
        let (value, patterns, branches): (_, Vec<&Node>, _) = match (&node.kind, &node.children[..])
        {
            (Kind::Match, [value, arms @ ..]) => {
                (value, arms.iter().map(|arm| &arm.children[0]).collect(), arms)
            }
            (Kind::If, [test, branches @ ..]) if test.kind == Kind::Test => {
                (&test.children[1], vec![&test.children[0]], branches)
            }
            _ => return,
        };
        let Some(place) = borrowed_place(setting, value) else { return };
        let is_used_again =
            place.root().local().is_some_and(|root| branches.iter().any(|it| it.mentions(root)));
        if !(is_used_again
            && node.has_call()
            && patterns.iter().all(|it| only_borrows(setting, it, vars)))
        {
            return;
        }
        let place =
            Node { range: value.range, ..Node::written(Kind::Paren, "$", vec![place.clone()]) };
        let place = place.typed(value.children[0].ty.clone()).used(Usage::Changed);
        if node.kind == Kind::Match {
            node.children[0] = place;
            node.children[1..].iter_mut().for_each(|arm| bind_by_reference(&mut arm.children[0]));
        } else {
            node.children[0].children[1] = place;
            bind_by_reference(&mut node.children[0].children[0]);
        }
    });
}

/// The field of `&mut field`, or of `field.as_mut()` for an `Option`.
fn borrowed_place<'n>(setting: Setting, value: &'n Node) -> Option<&'n Node> {
    let [place] = &value.children[..] else { return None };
    let is_borrow = match &value.kind {
        Kind::Borrow => place.usage == Usage::Changed,
        Kind::Method(name) => {
            name == "as_mut" && place.ty.name() == "Option" && setting.items.lacks(name)
        }
        _ => false,
    };
    let is_plain = |part: &Node| {
        matches!(part.kind, Kind::Field | Kind::Local(_)) && !setting.items.may_run_deref(&part.ty)
    };
    let is_field = place.kind == Kind::Field && matches!(place.ty, Ty::Named(..));
    (is_borrow && is_field && !place.any(&|part| !is_plain(part))).then_some(place)
}

/// Whether each name of `pattern` is a `&mut` to a part of the value.
fn only_borrows(setting: Setting, pattern: &Node, vars: &[Var]) -> bool {
    let is_unique = |var: &Var| matches!(var.ty, Ty::RefMut(_)) && !var.is_mutable;
    pattern.bindings().iter().all(|&var| is_unique(&vars[var]))
        && !pattern.shape().is_name
        && !pattern.range.text(setting.source).contains(['&', '@'])
}

fn bind_by_reference(pattern: &mut Node) {
    pattern.each_mut(&mut |part| {
        if let Kind::Bind(_, prefix) = &mut part.kind {
            *prefix = "ref mut ";
        }
    });
}
