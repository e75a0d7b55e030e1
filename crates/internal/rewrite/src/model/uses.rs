//! Which parts of its variables some code uses, and whether it may change them.

use super::body::Var;
use super::setting::Setting;
use super::tree::{Kind, Node, Usage, VarId};
use super::ty::Ty;
use crate::source::{Range, words};
use crate::stdlib::methods;

/// A use of a variable, or of a part of it.
pub(crate) struct Use<'a> {
    pub(crate) var: VarId,
    /// Where the variable is named.
    pub(crate) at: Range,
    /// The whole expression for the part.
    pub(crate) place: &'a Node,
    /// The fields that lead to the part, as far as the first index.
    fields: Vec<&'a str>,
    pub(crate) may_change: bool,
}

impl Use<'_> {
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.var == other.var && self.fields.iter().zip(&other.fields).all(|(a, b)| a == b)
    }
}

pub(crate) fn uses<'a>(setting: Setting<'a>, vars: &[Var], code: &'a Node) -> Vec<Use<'a>> {
    let mut all = Vec::new();
    let mut pending = vec![(code, false)];
    while let Some((node, is_only_read)) = pending.pop() {
        let (mut fields, mut base) = (Vec::new(), node);
        while let (Kind::Paren | Kind::Field | Kind::Index | Kind::Deref, [inner, operands @ ..]) =
            (&base.kind, &base.children[..])
        {
            let text = base.template.as_deref().unwrap_or(base.range.text(setting.source));
            match base.kind {
                Kind::Field => fields.insert(0, words(text).last().unwrap_or_default()),
                Kind::Index => fields.clear(),
                _ => {}
            }
            pending.extend(operands.iter().map(|operand| (operand, false)));
            base = inner;
        }
        if let Some(var) = base.local() {
            let may_change = !is_only_read && may_change(node, &vars[var]);
            all.push(Use { var, at: base.range, place: node, fields, may_change });
        }
        let only_reads = matches!(&base.kind, Kind::Method(name)
            if methods::READING.has(name) && setting.items.lacks(name));
        let children = base.children.iter().enumerate();
        pending.extend(children.map(|(index, child)| (child, only_reads && index == 0)));
    }
    all
}

/// Whether this use of `place`, which is `var` or a part of it, may change it.
fn may_change(place: &Node, var: &Var) -> bool {
    let is_unique = |ty: &Ty| ty.any(&|part| matches!(part, Ty::RefMut(_)));
    match place.usage {
        _ if !(var.is_mutable || is_unique(&var.ty)) => false,
        Usage::Value | Usage::Matched => is_unique(&place.ty),
        usage => usage.may_change(),
    }
}
