//! A loop over the caller's own list counts, since a frame cannot hold a list and its iterator.
//!
//! ```text
//! for need in &needs { … CALL … }       for index in 0..needs.len() {
//!                                           let need = &needs[index];
//!                                           … CALL …
//!                                       }
//! ```

use super::flattener::{Flattener, Outcome};
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Kind, Node, Shape, Usage, VarId};
use crate::model::ty::Ty;
use crate::source::Range;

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

impl Walk<'_> {
    fn has(&self, adapter: &str) -> bool {
        self.adapters.contains(&adapter)
    }

    /// Whether a number that `enumerate` gives is the index, and an item is copied at most once.
    fn is_simple(&self) -> bool {
        let is_order = |name: &&str| ["rev", "enumerate"].contains(name);
        let order: Vec<&str> = self.adapters.iter().copied().filter(is_order).collect();
        matches!(order[..], [] | [_] | ["rev", "enumerate"])
            && self.adapters.len() <= order.len() + 1
    }

    /// The item at `index`.
    fn item(&self, list: &Node, index: VarId) -> Node {
        let ty = list.ty.peeled().part(0);
        let index = Node::new(Kind::Local(index), list.range, Vec::new()).typed(Ty::named("usize"));
        let element = Node::written(Kind::Index, "$[$]", vec![list.clone(), index]);
        let element = element.typed(ty.clone()).used(list.usage);
        if self.has("copied") {
            element.used(Usage::Value)
        } else if self.has("cloned") {
            Node::written(Kind::Operation, "Clone::clone(&$)", vec![element]).typed(ty)
        } else {
            let template = if self.is_mutable { "&mut $" } else { "&$" };
            Node::written(Kind::Borrow, template, vec![element])
                .typed(ty.reference(self.is_mutable))
        }
    }
}

impl Flattener<'_> {
    /// If `iterable` walks a list of the caller's, makes it and `pattern` count instead, and
    /// returns the statement with which each round must then start.
    pub(super) fn count_instead(
        &mut self,
        pattern: &mut Node,
        iterable: &mut Node,
    ) -> Outcome<Option<Node>> {
        let mut walk = Walk::default();
        let list = walked(iterable, &mut walk).filter(|list| self.can_count(list, &walk));
        let parts = if walk.has("enumerate") {
            self.numbered(pattern)
        } else {
            Some((None, pattern.clone()))
        };
        let Some((list, (number, item))) = list.zip(parts) else { return Ok(None) };

        let mut list =
            list.clone().used(if walk.is_mutable { Usage::Changed } else { Usage::Borrowed });
        if self.is_made_here(&list) {
            list = self.with_owner(list)?;
        }
        if self.projections().base(&list).is_none() {
            return Err(RefusalReason::BorrowsLocal.at(list.range));
        }
        if list.kind == Kind::Deref {
            let (ty, usage) = (list.ty.clone(), list.usage);
            list = Node::written(Kind::Paren, "($)", vec![list]).typed(ty).used(usage);
        }
        let index = number.unwrap_or_else(|| self.temporary("index", &Ty::named("usize")));
        let mut value = walk.item(&list, index);
        if item.shape().has_ref && value.is_place() {
            // `ref mut` must reach the copy, and not the list.
            let ty = value.ty.clone();
            value = Node::written(Kind::Operation, "{ $ }", vec![value]).typed(ty);
        }
        let item = Node::declaration(item, value);
        let path = match (list.ty.peeled().name(), self.setting.library.heap) {
            ("VecDeque", Some(heap)) => format!("{heap}::collections::VecDeque::len(&$)"),
            _ => "<[_]>::len(&$[..])".to_owned(),
        };
        let len = self.setting.items.method_or_path("$.len()", &path);
        let template =
            if walk.has("rev") { format!("(0..{len}).rev()") } else { format!("0..{len}") };
        let range = Node::written(Kind::Operation, &template, vec![list.used(Usage::Borrowed)]);
        *iterable = range.typed(Ty::Named("Range".to_owned(), vec![Ty::named("usize")]));
        *pattern = Node::name_pattern(index);
        Ok(Some(item))
    }

    /// The characters of the caller's own text are gathered first, since they cannot be counted.
    pub(super) fn gather_characters(&self, iterable: &mut Node) {
        let mut inner = iterable.bare();
        while inner.kind == Kind::Iterator {
            inner = inner.children[0].bare();
        }
        if let (Kind::Method(name), [text]) = (&inner.kind, &inner.children[..])
            && ["chars", "char_indices", "bytes"].contains(&name.as_str())
            && matches!(text.ty.peeled().name(), "str" | "String")
            && self.setting.items.lacks(name)
            && self.is_own_place(text)
        {
            let all = Node::written(Kind::Operation, "Vec::from_iter($)", vec![inner.clone()]);
            *iterable = all.typed(Ty::Inert);
        }
    }

    fn can_count(&self, list: &Node, walk: &Walk) -> bool {
        let items = self.setting.items;
        let mut namesakes = ["iter", "iter_mut", "len"].iter().flat_map(|name| items.named(name));
        // A clone would be dropped before the last temporaries of its round, and not after them.
        let is_unobservable =
            !walk.has("cloned") || !items.has_observable_drop(&list.ty.peeled().part(0));
        // The body could point such a reference at another list.
        let is_elsewhere = list.ty.leads_to_reference() && !matches!(list.ty, Ty::Ref(_));
        self.projections().is_list(list.ty.peeled())
            && !is_elsewhere
            && (self.is_made_here(list) || self.is_own_place(list))
            && namesakes.all(|&id| items.functions[id].trait_name().is_none())
            && walk.is_simple()
            && is_unobservable
    }

    fn is_own_place(&self, place: &Node) -> bool {
        let lender = self.projections().owner(place);
        lender.is_some_and(|var| self.views.is_own(var, &self.vars))
    }

    /// Whether `list` lies in a temporary that is not observable. Any other has a variable already.
    fn is_made_here(&self, list: &Node) -> bool {
        let root = list.root();
        self.projections().base(root).is_none()
            && root.any(&|part| part.local().is_some())
            && !(root.ty.is_reference()
                || root.ty.is_vague()
                || self.setting.items.has_observable_drop(&root.ty))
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
        (first.trim().trim_start_matches("r#") == self.vars[var].name.trim_start_matches("r#"))
            .then_some((Some(var), item))
    }
}
