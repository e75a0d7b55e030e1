//! Has a loop own the items of a `drain`, since a frame cannot hold both a list and a borrow of it.
//!
//! ```text
//! for task in started.drain(..) { CALL }       for task in std::mem::take(&mut started) { CALL }
//! for task in started.drain(1..) { CALL }      for task in started.drain(1..).collect::<Vec<_>>() …
//! ```
//!
//! Nothing can look at the list while it is drained, and the items that are left are dropped in the
//! same order.

use crate::model::body::Body;
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::stdlib::{is_collection, methods};

pub(crate) fn own_drains(body: &mut Body, setting: Setting) {
    let mut last_use = vec![0; body.vars.len()];
    body.root.each(&mut |node| {
        if let Some(var) = node.local() {
            last_use[var] = last_use[var].max(node.range.start);
        }
    });
    let vars = &body.vars;
    // What a `&mut` points at stays where it is, so that matters only if it is used again.
    let must_wait = |list: &Node| {
        let is_held =
            |&var: &VarId| !vars[var].ty.is_reference() || last_use[var] >= list.range.end;
        list.root().local().filter(is_held).map(|var| vars[var].must_live)
    };
    body.root.each_mut(&mut |node| {
        if matches!(node.kind, Kind::For(_)) && node.children[2].has_call() {
            own(&mut node.children[1], true, setting, &must_wait);
        }
    });
}

/// `is_whole` says that no adapter follows `iterable`. If a list must wait, `must_wait` says whether
/// it must also keep its buffer.
fn own(
    iterable: &mut Node,
    is_whole: bool,
    setting: Setting,
    must_wait: &impl Fn(&Node) -> Option<bool>,
) {
    match &iterable.kind {
        Kind::Method(name) if name == "drain" => {}
        // To skip items, a list's own iterator drops them in another order.
        Kind::Method(name) if !methods::STEPPING.has(name) => return,
        Kind::Method(_) | Kind::Paren | Kind::Iterator => {
            return own(&mut iterable.children[0], false, setting, must_wait);
        }
        _ => return,
    }
    let (items, list) = (setting.items, &iterable.children[0]);
    let ty = list.ty.peeled().clone();
    let is_standard = (is_collection(ty.name()) || ty.name() == "String")
        && !items.types.contains_key(ty.name())
        && items.named("drain").iter().all(|&id| items.functions[id].trait_name().is_none());
    let Some(keeps_buffer) = must_wait(list).filter(|_| is_standard && !iterable.has_call()) else {
        return;
    };
    let is_total = iterable.children.get(1).is_some_and(|it| it.range.text(setting.source) == "..");
    let (range, mut old) = (iterable.range, std::mem::take(iterable));
    let (template, value) =
        if is_total && !keeps_buffer && old.children[0].ty.name() == "Vec" && !items.is_excerpt {
            ("std::mem::take(&mut $)", old.children.remove(0).used(Usage::Changed))
        } else {
            ("$.collect::<Vec<_>>()", old.used(Usage::Value))
        };
    let item = match ty.parts() {
        [] => Ty::named("char"),
        [only] => only.clone(),
        parts => Ty::Tuple(parts.to_vec()),
    };
    let owned = |name: &str| Ty::Named(name.to_owned(), vec![item.clone()]);
    *iterable =
        Node { range, ..Node::written(Kind::Operation, template, vec![value]).typed(owned("Vec")) };
    if !is_whole {
        let list = vec![std::mem::take(iterable)];
        *iterable = Node::written(Kind::Operation, "$.into_iter()", list).typed(owned("IntoIter"));
    }
}
