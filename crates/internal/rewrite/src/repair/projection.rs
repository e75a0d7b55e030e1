//! Expressions that only point at a part of a variable, and so may be evaluated again.
//!
//! ```text
//! &list[index + 1]     node.left.as_deref()     text.as_bytes()     items.split_at_mut(half)
//! ```

use crate::model::body::Var;
use crate::model::items::Items;
use crate::model::setting::Setting;
use crate::model::tree::{Form, Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::source::{splice, words};
use crate::stdlib::methods;
use crate::stdlib::{Property, has};

#[derive(Clone, Copy)]
pub(crate) struct Projections<'a> {
    pub(crate) setting: Setting<'a>,
    pub(crate) vars: &'a [Var],
}

impl Projections<'_> {
    /// The variable that `node` points at a part of, if that is all that it does.
    pub(crate) fn base(self, node: &Node) -> Option<VarId> {
        let (inner, operands) = match &node.kind {
            Kind::Local(var) => return Some(*var),
            _ => node.children.split_first()?,
        };
        let is_plain = || !inner.ty.is_vague() && !self.setting.items.may_run_deref(&inner.ty);
        let is_pure = match &node.kind {
            Kind::Paren => true,
            // A temporary would be made anew, without what was written to it.
            Kind::Borrow if lies_in_temporary(inner) => {
                inner.ty.is_reference() && inner.usage != Usage::Changed
            }
            Kind::Borrow => true,
            Kind::Method(name)
                if name == "as_mut" && !inner.ty.is_reference() && lies_in_temporary(inner) =>
            {
                false
            }
            Kind::Method(name) if name == "unwrap" && !is_only_references(&node.ty) => false,
            Kind::Field | Kind::Deref => is_plain(),
            Kind::Index => {
                is_plain()
                    && self.is_list_or_text(inner.ty.peeled())
                    && !self.setting.items.may_run_index(&inner.ty, &operands[0].ty)
            }
            Kind::Method(_) if node.form == Form::Accessor => true,
            Kind::Method(name) if inner.form == Form::Accessor && inner.ty.name() == "Result" => {
                name == "unwrap"
            }
            Kind::Method(name) => is_plain() && self.is_standard(name, &inner.ty),
            _ => false,
        };
        let is_steady = operands.iter().all(|operand| self.is_steady(operand));
        self.base(inner).filter(|_| is_pure && is_steady && node.callee.is_none())
    }

    /// The variable that the references in `node` surely borrow. `is_whole` says that no pattern
    /// looks further into `node`.
    pub(crate) fn lender(self, node: &Node, is_whole: bool) -> Option<VarId> {
        self.lender_of(node, is_whole, is_whole && matches!(node.ty, Ty::RefMut(_)))
    }

    /// The same, where `are_unique` says that each of the references is a `&mut`. No such reference
    /// can have come by way of a shared one.
    pub(crate) fn lender_of(self, node: &Node, is_whole: bool, are_unique: bool) -> Option<VarId> {
        let var = self.base(node)?;
        let Var { ty, is_mutable, .. } = &self.vars[var];
        let contents = if ty.is_reference() { &ty.parts()[0] } else { ty };
        let is_direct = match node.bare().kind {
            Kind::Local(_) => ty.is_reference(),
            Kind::Borrow => stays_inside(&node.bare().children[0]),
            _ => false,
        };
        let is_opaque = |part: &Ty| {
            matches!(part, Ty::Param(..) | Ty::Opaque(_) | Ty::Dyn)
                || (are_unique && matches!(part, Ty::Ref(_)))
        };
        let is_borrowed =
            (is_whole && is_direct) || is_made_of(self.setting.items, contents, &is_opaque);
        // What a reference pointed at is not found again once it points elsewhere.
        (is_borrowed && !(ty.is_reference() && *is_mutable)).then_some(var)
    }

    /// The variable that a borrow of `place` would surely borrow.
    pub(crate) fn owner(self, place: &Node) -> Option<VarId> {
        let borrow = Node::written(Kind::Borrow, "&$", vec![place.clone()]);
        self.lender(&borrow, place.local().is_some() || !place.ty.is_reference())
    }

    /// The variable that `node` borrows by way of any standard methods, which need not be pure.
    pub(crate) fn holder(self, node: &Node) -> Option<VarId> {
        let inner = node.children.first()?;
        let is_standard = |name: &str| {
            let has_closure = node.children.iter().any(|child| child.kind == Kind::Closure);
            self.setting.items.lacks(name) && !has_closure
        };
        match &node.kind {
            Kind::Borrow if stays_inside(inner) => {
                inner.root().local().filter(|&var| !self.vars[var].is_mutable)
            }
            Kind::Borrow => self.owner(inner).or_else(|| self.holder(inner)),
            Kind::Method(name) if methods::LENDING.has(name.as_str()) && is_standard(name) => {
                self.owner(inner).or_else(|| self.holder(inner))
            }
            Kind::Method(name) if methods::PASSING.has(name.as_str()) && is_standard(name) => {
                self.holder(inner)
            }
            Kind::Paren | Kind::Iterator | Kind::Try => self.holder(inner),
            _ => None,
        }
    }

    /// Whether `node` is a number or a range that is the same whenever it is evaluated.
    pub(crate) fn is_steady(self, node: &Node) -> bool {
        let may_change = |part: &Node| part.local().is_some_and(|var| self.vars[var].is_mutable);
        self.is_arithmetic(node) && !node.any(&may_change)
    }

    /// Whether `node` is a number or a range whose evaluation does nothing.
    pub(crate) fn is_arithmetic(self, node: &Node) -> bool {
        let Setting { source, items, .. } = self.setting;
        match &node.kind {
            Kind::Local(_) => node.ty.is_number(),
            Kind::Constant => {
                let text = node.range.text(source);
                let is_literal = text.starts_with(|first: char| first.is_ascii_digit());
                is_literal || (items.consts.contains_key(text) && node.ty.is_number())
            }
            Kind::Method(name) if name == "len" && items.lacks(name) => {
                node.children[0].local().is_some_and(|var| self.keeps_length(var))
            }
            Kind::Paren | Kind::Operation if node.template.is_none() => {
                let gaps = node.children.iter().map(|child| (child.range, " ".to_owned()));
                let operators = splice(source, node.range, gaps.collect());
                words(&operators).all(|word| word == "as" || Ty::named(word).is_number())
                    && node.children.iter().all(|child| self.is_arithmetic(child))
            }
            _ => false,
        }
    }

    pub(crate) fn is_list(self, ty: &Ty) -> bool {
        let is_own = self.setting.items.types.contains_key(ty.name());
        matches!(ty, Ty::Slice(_)) || (has(ty.name(), Property::List) && !is_own)
    }

    fn is_list_or_text(self, ty: &Ty) -> bool {
        let is_own = self.setting.items.types.contains_key(ty.name());
        self.is_list(ty) || (matches!(ty.name(), "str" | "String") && !is_own)
    }

    fn keeps_length(self, var: VarId) -> bool {
        let Var { ty, is_mutable, .. } = &self.vars[var];
        let pointers = std::iter::successors(Some(ty), |ty| ty.pointee());
        let may_grow = pointers
            .take_while(|ty| !matches!(ty, Ty::Ref(_)))
            .any(|ty| matches!(ty, Ty::RefMut(list) if !matches!(**list, Ty::Slice(_))));
        !is_mutable && !may_grow && self.is_list_or_text(ty.peeled())
    }

    fn is_standard(self, method: &str, receiver: &Ty) -> bool {
        let items = self.setting.items;
        let ty = receiver.peeled();
        let is_option = ty.name() == "Option" && !items.may_run_deref(&ty.part(0));
        let is_box = receiver.any(&|part| part.name() == "Box") && method.starts_with("as_");
        let mut namesakes = items.named(method).iter().map(|&id| &items.functions[id]);
        // An inherent method of the file's belongs to another type, unless it is behind a box.
        methods::PROJECTING.has(method)
            && !items.may_write(method)
            && (self.is_list_or_text(ty) || is_option || is_box)
            && namesakes.all(|function| function.trait_name().is_none() && !is_box)
    }
}

/// Whether `node` is a new value, or a part of one that no reference leads to.
pub(super) fn lies_in_temporary(node: &Node) -> bool {
    match (&node.kind, node.children.first()) {
        (Kind::Local(_), _) => false,
        (Kind::Paren, Some(inner)) => lies_in_temporary(inner),
        (Kind::Field | Kind::Index | Kind::Deref, Some(base)) => {
            !base.ty.is_reference() && lies_in_temporary(base)
        }
        _ => true,
    }
}

/// Whether a value of this type holds no copy of what it was taken from.
pub(super) fn is_only_references(ty: &Ty) -> bool {
    let is_wrapper = matches!(ty, Ty::Tuple(_)) || ty.name() == "Option";
    ty.is_reference() || (is_wrapper && ty.parts().iter().all(is_only_references))
}

/// Whether the way to `place` passes no reference, other than the variable itself.
fn stays_inside(place: &Node) -> bool {
    place.children.first().is_none_or(|base| {
        let pointers = std::iter::successors(Some(&base.ty), |ty| ty.pointee());
        let is_held = !pointers.skip(usize::from(base.local().is_some())).any(Ty::is_reference);
        place.is_place() && is_held && !base.ty.is_vague() && stays_inside(base)
    })
}

/// Whether all that `ty` reaches is known data with no reference, or is allowed by `is_leaf`.
pub(super) fn is_made_of(items: &Items, ty: &Ty, is_leaf: &impl Fn(&Ty) -> bool) -> bool {
    let (mut pending, mut seen) = (vec![ty.clone()], Vec::new());
    while let Some(ty) = pending.pop() {
        let name = ty.name();
        match &ty {
            _ if ty.is_primitive() || is_leaf(&ty) => continue,
            Ty::Tuple(_) | Ty::Slice(_) => {}
            Ty::Named(..) if seen.iter().any(|seen| seen == name) => {}
            Ty::Named(..) if items.types.contains_key(name) => {
                if items.definition(name).is_none() {
                    return false;
                }
                seen.push(name.to_owned());
                pending.extend_from_slice(&items.field_types(&ty));
            }
            Ty::Named(..) if has(name, Property::Data) => {}
            _ => return false,
        }
        pending.extend_from_slice(ty.parts());
    }
    true
}
