//! Loops that hold a call. A `for` becomes a `while let`, so that a frame can hold its iterator.

use std::rc::Rc;

use super::flattener::{Flattener, Outcome};
use super::ir::{Action, Block, Head, Sink, Stmt};
use crate::model::temporaries::leaks;
use crate::model::tree::{Kind, Node, Shape, Usage};
use crate::model::ty::Ty;
use crate::source::Range;
use crate::stdlib::{Property, has, is_collection, is_standard_name, methods};

impl Flattener<'_> {
    pub(super) fn repeat(&mut self, mut node: Node, sink: Sink) -> Outcome {
        let (Kind::Loop(label), target) = (node.kind, node.range.start) else { return Ok(()) };
        let mut body = node.children.pop().unwrap_or_default();
        let mut condition = node.children.pop();
        let needs_statements = |condition: &mut Node| {
            condition.has_call()
                || condition.any(&|test| test.kind == Kind::Test && leaks(self.setting, test))
        };
        if let Some(condition) = condition.take_if(needs_statements) {
            let leave = Node::written(Kind::Break(target), "break", Vec::new());
            body = Node::written(Kind::If, "if $ $ else { $ }", vec![condition, body, leave]);
        }
        let bindings = condition.as_ref().map(Node::bindings).unwrap_or_default();
        condition.iter().for_each(|condition| self.note_tests(condition));
        let body = Block { bindings, ..self.branch(body, Sink::Discard)? };
        self.emit(Stmt::compound(sink, Head::Loop { target, label, condition }, vec![body]));
        Ok(())
    }

    pub(super) fn iterate(&mut self, mut node: Node, sink: Sink) -> Outcome {
        let waits = node.children[2].has_call();
        node.children[1] = self.residue(std::mem::take(&mut node.children[1]), waits)?;
        let (Kind::For(label), true) = (node.kind.clone(), waits) else {
            self.finish(node, sink);
            return Ok(());
        };
        let Ok([mut pattern, mut iterable, mut body]) = <[Node; 3]>::try_from(node.children) else {
            return Ok(());
        };
        if let Some(item) = self.count_instead(&mut pattern, &mut iterable)? {
            body.children.insert(0, Node { range: Range::empty(body.range.start), ..item });
        }
        self.gather_characters(&mut iterable);
        let lender = self.projections().holder(&iterable);
        let ty = iterable.bare().ty.peeled();
        let is_standard = !self.setting.items.is_excerpt
            && (matches!(ty, Ty::Slice(_) | Ty::Inert) || is_standard_name(ty.name()));
        let iterator = self.iterator(iterable, &pattern);
        if let Some((var, lender)) = iterator.local().zip(lender) {
            self.views.note_borrower(var, lender);
        }
        let mut body = self.branch(body, Sink::Discard)?;
        if !pattern.shape().empties {
            // What the pattern leaves of an item lives to the end of the round.
            let item = self.temporary("item", &pattern.ty);
            self.vars[item].is_mutable = true;
            let whole =
                Node::new(Kind::Local(item), pattern.range, Vec::new()).used(Usage::Matched);
            let parts = std::mem::replace(&mut pattern, Node::name_pattern(item));
            let statement = Node::declaration(parts, whole);
            body.stmts.insert(0, Stmt::of(Action::Verbatim(Rc::new(statement))));
        }
        body.bindings = pattern.bindings();

        let next = Node::written(
            Kind::Operation,
            // A method call would find an inherent `next` first, which any other type may have.
            if is_standard { "$.next()" } else { "Iterator::next(&mut $)" },
            vec![iterator],
        );
        let some = Node::written(Kind::Pattern(Shape::default()), "Some($)", vec![pattern]);
        let condition = Some(Node::written(Kind::Test, "let $ = $", vec![some, next]));
        self.emit(Stmt::compound(
            sink,
            Head::Loop { target: node.range.start, label, condition },
            vec![body],
        ));
        Ok(())
    }

    /// Whether `value` is surely an iterator, and needs no `into_iter`.
    fn is_iterator(&self, value: &Node) -> bool {
        let (items, ty) = (self.setting.items, value.ty.name());
        match &value.kind {
            Kind::Iterator => true,
            Kind::Method(name) if !items.lacks(name) => false,
            Kind::Method(name) if methods::ADAPTING.has(name.as_str()) => {
                self.is_iterator(value.children[0].bare())
            }
            Kind::Method(name) => methods::GIVING_ITERATOR.has(name.as_str()),
            _ => has(ty, Property::Iterator),
        }
    }

    /// Emits the variable that a `for` loop's iterator becomes, and returns a use of it.
    fn iterator(&mut self, iterable: Node, pattern: &Node) -> Node {
        let items = self.setting.items;
        let (mut iterable, range) = (iterable.into_bare(), pattern.range);
        let is_list = |ty: &Ty| {
            let is_standard = is_collection(ty.name()) || ty.name() == "Option";
            (is_standard && !items.types.contains_key(ty.name())) || matches!(ty, Ty::Slice(_))
        };
        let ty = iterable.ty.clone();
        if let (Kind::Borrow, [place]) = (&iterable.kind, &iterable.children[..])
            && place.kind == Kind::Deref
            && place.children[0].ty.is_reference()
        {
            iterable.children[0] = place.children[0].clone();
            iterable.template =
                Some(format!("&{}*$", if ty.part(0).reference(true) == ty { "mut " } else { "" }));
        }
        let borrows_list = ty.is_reference() && is_list(&ty.part(0));
        let is_postfix = |node: &Node| {
            matches!(
                node.kind,
                Kind::Local(_)
                    | Kind::Field
                    | Kind::Index
                    | Kind::Method(_)
                    | Kind::Paren
                    | Kind::Try
            )
        };
        let template = if self.is_iterator(&iterable) {
            "$"
        } else if borrows_list
            && !items.is_excerpt
            && (is_postfix(&iterable)
                || (iterable.kind == Kind::Borrow && is_postfix(&iterable.children[0])))
        {
            if iterable.kind == Kind::Borrow {
                iterable = iterable.children.remove(0);
            }
            if matches!(ty, Ty::RefMut(_)) { "$.iter_mut()" } else { "$.iter()" }
        } else if is_list(&ty) && !matches!(ty, Ty::Slice(_)) && is_postfix(&iterable) {
            "$.into_iter()"
        } else {
            "IntoIterator::into_iter($)"
        };
        let item = pattern.bindings().last().map_or("round", |&var| {
            self.vars[var].name.trim_start_matches("r#").trim_start_matches('_')
        });
        let name = match self.name_for(&iterable).as_str() {
            _ if ty.name().starts_with("Range") => format!("{item}_range"),
            name if name == "value" || iterable.kind == Kind::Index => format!("{item}_iter"),
            name => format!("{name}_iter"),
        };
        let var = self.temporary(&name, &Ty::Inert);
        let has_own_iterator =
            !(is_standard_name(ty.name()) || matches!(ty, Ty::Inert | Ty::Slice(_)));
        self.vars[var].has_observable_drop =
            !borrows_list && (self.setting.has_observable_drop(&ty) || has_own_iterator);
        self.vars[var].iterator = iterator_type(&iterable, template);
        self.vars[var].is_mutable = true;
        self.scope.kept.extend(self.vars[var].has_observable_drop.then_some(var));
        self.finish(Node::written(Kind::Operation, template, vec![iterable]), self.binding(var));
        Node::new(Kind::Local(var), Range::empty(range.start), Vec::new()).used(Usage::Changed)
    }
}

/// The type of the iterator that `template` makes of `iterable`, if that is a range or a list.
fn iterator_type(iterable: &Node, template: &str) -> Option<Ty> {
    let iterable = if iterable.kind == Kind::Iterator { &iterable.children[0] } else { iterable };
    let (list, method) = match (&iterable.kind, template) {
        _ if iterable.ty.name().starts_with("Range") => return Some(iterable.ty.clone()),
        (Kind::Method(name), "$") => (&iterable.children[0].ty, name.as_str()),
        _ => (&iterable.ty, template.trim_start_matches("$.").trim_end_matches("()")),
    };
    let name = match (method, list.peeled()) {
        ("into_iter", _) if list.name() == "Vec" => "IntoIter",
        ("iter", list) if matches!(list, Ty::Slice(_)) || list.name() == "Vec" => "Iter",
        ("iter_mut", list) if matches!(list, Ty::Slice(_)) || list.name() == "Vec" => "IterMut",
        _ => return None,
    };
    Some(Ty::Named(name.to_owned(), vec![list.peeled().part(0)]))
}
