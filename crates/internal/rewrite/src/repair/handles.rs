//! A repair, for a call that borrows an `Rc` from inside a cell: it is given a clone of its own.
//!
//! ```text
//! fn walk(tree: Option<&Rc<…>>)       let mut tree = tree.cloned();
//! CALL walk(here.left.as_ref())       CALL walk(here.left.clone())
//! ```
//!
//! Only a count of references or a destructor could tell, so [`super::cells`] must rule those out.

use crate::model::body::Body;
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::is_same;

/// Does so for each parameter that needs it.
pub(super) fn own_handles(body: &mut Body, setting: Setting) {
    let has_rival = ["clone", "cloned"].iter().any(|name| !setting.items.lacks(name));
    if !has_rival {
        for index in 0..body.parameters.len() {
            if let Some(owning) = with_own_handle(body, index) {
                *body = owning;
            }
        }
    }
}

fn with_own_handle(body: &Body, index: usize) -> Option<Body> {
    let parameter = &body.parameters[index];
    let (var, old) = (parameter.var, &body.vars[parameter.var]);
    let (owned, method) = owned_type(&old.ty)?;
    let is_passed_on = |call: &Node| is_same(&call.children[index], var, &old.ty);
    let varies = body.root.any(&|call| call.callee.is_some() && !is_passed_on(call));
    (varies && !old.is_mutable && !parameter.is_self && parameter.pattern.is_none())
        .then_some(())?;

    let mut owner = Owner { old: body, index, owned: vec![var], is_possible: true };
    let mut new = body.clone();
    owner.rewrite(&mut new.root);
    for &var in &owner.owned {
        (new.vars[var].ty, _) = owned_type(&body.vars[var].ty)?;
        new.vars[var].printed = None;
    }
    new.vars[var].ty = owned;
    new.starts.push((var, format!("{}.{method}()", old.name)));
    owner.is_possible.then_some(new)
}

/// Whether `ty` is an `Rc`, or may hold one and nothing else.
pub(crate) fn is_handle(ty: &Ty) -> bool {
    ty.name() == "Rc" || (ty.name() == "Option" && ty.part(0).name() == "Rc")
}

/// The type that owns what `ty` borrows, and the method that makes it.
fn owned_type(ty: &Ty) -> Option<(Ty, &'static str)> {
    match (ty, ty.part(0)) {
        (Ty::Ref(_), inner) if is_handle(&inner) => Some((inner, "clone")),
        (_, Ty::Ref(inner)) if ty.name() == "Option" && inner.name() == "Rc" => {
            Some((Ty::Named("Option".to_owned(), vec![*inner]), "cloned"))
        }
        _ => None,
    }
}

struct Owner<'a> {
    old: &'a Body,
    index: usize,
    /// The parameter, and what `Some(name)` takes out of it.
    owned: Vec<VarId>,
    /// Whether every use so far means the same of an owned value.
    is_possible: bool,
}

impl Owner<'_> {
    fn rewrite(&mut self, node: &mut Node) {
        if node.callee.is_some() {
            let argument = std::mem::take(&mut node.children[self.index]);
            node.children[self.index] = self.cloned(argument);
        }
        let subject = match (&node.kind, &node.children[..]) {
            (Kind::Method(name), [_]) if READERS.contains(&name.as_str()) => Some(0),
            (Kind::Match, [value, arms @ ..]) if self.is_owned(value) => {
                arms.iter().for_each(|arm| self.take_apart(&arm.children[0]));
                Some(0)
            }
            (Kind::Test, [pattern, value]) | (Kind::Let(None), [pattern, value, _])
                if self.is_owned(value) =>
            {
                self.take_apart(pattern);
                Some(1)
            }
            (Kind::Operation, _) if node.template.as_deref() == Some(CLONE) => Some(0),
            _ => None,
        };
        for (index, child) in node.children.iter_mut().enumerate() {
            if !self.is_owned(child) {
                self.rewrite(child);
            } else if let (Some((ty, _)), true) = (owned_type(&child.ty), subject == Some(index)) {
                child.ty = ty;
            } else {
                self.is_possible = false;
            }
        }
    }

    fn is_owned(&self, node: &Node) -> bool {
        node.local().is_some_and(|var| self.owned.contains(&var))
    }

    fn take_apart(&mut self, pattern: &Node) {
        let (shape, bound) = (pattern.shape(), pattern.bindings());
        let is_plain = shape.is_some_name && !shape.has_ref;
        self.is_possible &= bound.iter().all(|&var| is_plain && !self.old.vars[var].is_mutable);
        self.owned.extend(bound);
    }

    /// A clone of the handle that `argument` points at.
    fn cloned(&mut self, argument: Node) -> Node {
        let wanted = &self.old.vars[self.old.parameters[self.index].var].ty;
        let Some((owned, method)) = owned_type(wanted) else { return argument };
        let (range, argument) = (argument.range, argument.into_bare());
        let (template, receiver) = match (&argument.kind, &argument.children[..]) {
            (Kind::Borrow, [place])
                if matches!(place.kind, Kind::Field | Kind::Local(_)) && place.ty == owned =>
            {
                (CLONE, place.clone())
            }
            (Kind::Method(name), [place]) if name == "as_ref" && place.ty == owned => {
                (CLONE, place.clone())
            }
            (Kind::Local(_), _) if argument.ty == *wanted && method == "clone" => (CLONE, argument),
            _ => {
                self.is_possible = false;
                return argument;
            }
        };
        let clone = Node::written(Kind::Operation, template, vec![receiver.used(Usage::Borrowed)]);
        Node { range, ..clone.typed(owned) }
    }
}

const CLONE: &str = "$.clone()";
/// Methods that take a handle by reference, and give the same whether it is owned or borrowed.
const READERS: [&str; 4] = ["borrow", "borrow_mut", "is_none", "is_some"];
