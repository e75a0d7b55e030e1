//! A loop over the caller's own list counts, since a frame cannot hold a list and its iterator.
//!
//! ```text
//! for need in &needs { … CALL … }       for index in 0..needs.len() {
//!                                           let need = &needs[index];
//!                                           … CALL …
//!                                       }
//! ```

use super::flattener::{Flattener, Outcome};
use crate::obstacle::Why;
use crate::text::Range;
use crate::tree::{Kind, Node, Shape, Usage, VarId};
use crate::ty::Ty;

/// What an iterator does to a list.
#[derive(Default)]
struct Walk<'n> {
    /// Its adapters, outermost first.
    adapters: Vec<&'n str>,
    is_mutable: bool,
}

/// The list that `iterable` borrows and walks.
fn walked<'n>(iterable: &'n Node, walk: &mut Walk<'n>) -> Option<&'n Node> {
    match (&iterable.kind, &iterable.children[..]) {
        (Kind::Paren | Kind::Iterator, [inner]) => walked(inner, walk),
        (Kind::Method(name), [inner])
            if ["rev", "enumerate", "copied", "cloned"].contains(&&**name) =>
        {
            walk.adapters.push(name);
            walked(inner, walk)
        }
        (Kind::Method(name), [list]) if name == "iter" || name == "iter_mut" => {
            walk.is_mutable = name == "iter_mut";
            Some(list)
        }
        _ => {
            walk.is_mutable = matches!(iterable.ty, Ty::RefMut(_));
            let list = if iterable.kind == Kind::Borrow { &iterable.children[0] } else { iterable };
            iterable.ty.is_reference().then_some(list)
        }
    }
}

impl Flattener<'_> {
    /// The variable that a loop over `iterable` surely borrows.
    pub(super) fn walked_variable(&self, iterable: &Node) -> Option<VarId> {
        let list = walked(iterable, &mut Walk::default())?;
        self.lender_of(list).filter(|_| self.projections().is_list(list.ty.peeled()))
    }

    fn lender_of(&self, list: &Node) -> Option<VarId> {
        let borrow = Node::written(Kind::Borrow, "&$", vec![list.clone()]);
        let is_whole = list.local().is_some() || !list.ty.is_reference();
        self.projections().lender(&borrow, is_whole)
    }

    /// If `iterable` walks a list of the caller's, makes it and `pattern` count instead, and returns
    /// the statement with which each round must then start.
    pub(super) fn count_instead(
        &mut self,
        pattern: &mut Node,
        iterable: &mut Node,
    ) -> Outcome<Option<Node>> {
        let mut walk = Walk::default();
        let Some(list) = walked(iterable, &mut walk) else { return Ok(None) };
        let (has, items) = (|name| walk.adapters.contains(&name), self.setting.items);
        let root = list.root();
        let is_made = self.projections().base(root).is_none()
            && root.any(&|part| part.local().is_some())
            && !(root.ty.is_reference() || root.ty.is_vague() || items.is_loud(&root.ty));
        let is_own =
            is_made || self.lender_of(list).is_some_and(|var| self.views.is_own(var, &self.vars));
        let is_quiet = !has("cloned") || !items.is_loud(&list.ty.peeled().part(0));
        let mut order = walk.adapters.iter().filter(|name| ["rev", "enumerate"].contains(name));
        let is_simple = matches!(
            [order.next(), order.next(), order.next()],
            [_, None, None] | [Some(&"rev"), Some(&"enumerate"), None]
        );
        let is_standard = ["iter", "iter_mut", "len"]
            .iter()
            .flat_map(|name| items.named(name))
            .all(|&id| items.functions[id].trait_name().is_none());
        let parts =
            if has("enumerate") { self.numbered(pattern) } else { Some((None, pattern.clone())) };
        let is_list = self.projections().is_list(list.ty.peeled());
        let Some((number, item)) =
            parts.filter(|_| is_own && is_list && is_simple && is_standard && is_quiet)
        else {
            return Ok(None);
        };

        let usage = if walk.is_mutable { Usage::Changed } else { Usage::Borrowed };
        let list = list.clone().used(usage);
        let list = if is_made { self.with_owner(list)? } else { list };
        if self.projections().base(&list).is_none() {
            return Err(Why::BorrowsLocal.at(list.range));
        }
        let list = if list.kind == Kind::Deref {
            Node::written(Kind::Paren, "($)", vec![list.clone()]).typed(list.ty)
        } else {
            list
        };
        let usize = Ty::named("usize");
        let index = number.unwrap_or_else(|| self.temporary("index", &usize));
        let position = Node::new(Kind::Local(index), list.range, Vec::new()).typed(usize.clone());
        let ty = list.ty.peeled().part(0);
        let element =
            Node::written(Kind::Index, "$[$]", vec![list.clone(), position]).typed(ty.clone());
        let value = match walk.is_mutable {
            _ if has("copied") => element.used(Usage::Value),
            _ if has("cloned") => {
                Node::written(Kind::Operation, "Clone::clone(&$)", vec![element.used(usage)])
                    .typed(ty)
            }
            true => Node::written(Kind::Borrow, "&mut $", vec![element.used(usage)])
                .typed(ty.reference(true)),
            false => Node::written(Kind::Borrow, "&$", vec![element.used(usage)])
                .typed(ty.reference(false)),
        };
        let template = if has("rev") { "(0..$.len()).rev()" } else { "0..$.len()" };
        let range = Node::written(Kind::Operation, template, vec![list.used(Usage::Borrowed)]);
        *iterable = range.typed(Ty::Named("Range".to_owned(), vec![usize]));
        *pattern = Node::name_pattern(index);
        Ok(Some(Node::declaration(item, value)))
    }

    /// `list`, with a variable for the temporary that it is a part of.
    fn with_owner(&mut self, mut list: Node) -> Outcome<Node> {
        if !list.is_place() {
            return self.hoist(list);
        }
        if let Some(base) = list.children.first_mut() {
            *base = self.with_owner(std::mem::take(base))?;
        }
        Ok(list)
    }

    /// The variable and the pattern in `(variable, pattern)`.
    fn numbered(&self, pair: &Node) -> Option<(Option<VarId>, Node)> {
        let text = pair.range.text(self.setting.source);
        let (first, second) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        let (number, binds) = pair.children.split_first().filter(|_| pair.template.is_none())?;
        let var = *number.bindings().first()?;
        let start = pair.range.end - 1 - second.trim_start().len();
        let range = Range::new(start, start + second.trim().trim_end_matches(',').len());
        let is_name = matches!(binds, [only] if only.range == range);
        let item =
            Node::new(Kind::Pattern(Shape { is_name, ..pair.shape() }), range, binds.to_vec());
        (first.trim() == self.vars[var].name).then_some((Some(var), item))
    }
}
