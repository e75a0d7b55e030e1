//! Where a part of a [lent](crate::repair) slice lies in the whole.
//!
//! ```text
//! sort(&mut items[half..])      CALL sort(items[half..].len(), start + half)
//! ```

use super::flattener::{Flattener, Outcome};
use crate::model::body::{Span, Var};
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Form, Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::source::splice;

impl Flattener<'_> {
    /// The length of `part`, and where it starts in the whole slice.
    pub(super) fn span(&self, span: &Span, part: &Node) -> Outcome<[Node; 2]> {
        let refusal = RefusalReason::Reborrows(span.view).at(part.range);
        self.len_and_start(span, part.bare()).ok_or(refusal)
    }

    fn len_and_start(&self, &Span { view, start, .. }: &Span, part: &Node) -> Option<[Node; 2]> {
        let offsets = self.offsets(view, part)?;
        let is_unsure = |offset: &Node| {
            // One that an earlier `let` gave is evaluated again here, where its names may be hidden.
            let is_earlier = !part.range.contains(offset.range);
            offset.any(&|node| {
                (is_earlier && self.may_be_hidden(node))
                    || node
                        .local()
                        .is_some_and(|var| var != view && self.ends_may_change(part, var))
            })
        };
        if offsets.iter().any(is_unsure) {
            return None;
        }
        let place = if part.kind == Kind::Borrow { &part.children[0] } else { part };
        let len = if place.kind == Kind::Deref { "($).len()" } else { "$.len()" };
        let len = self.setting.items.method_or_path(len, "<[_]>::len(&$)");
        let is_tight = |offset: &Node| {
            offset.kind != Kind::Operation
                || !offset.range.text(self.setting.source).contains(['<', '>', '&', '|', '^', '-'])
        };
        let sum: String =
            offsets.iter().map(|offset| if is_tight(offset) { " + $" } else { " + ($)" }).collect();
        let start = Node::new(Kind::Local(start), part.range, Vec::new()).typed(Ty::named("usize"));
        let len = Node::written(Kind::Operation, len, vec![place.clone().used(Usage::Borrowed)]);
        let start = if offsets.is_empty() {
            start
        } else {
            let operands = [start].into_iter().chain(offsets).collect();
            let form = if sum == " + $" { Form::Binary("+".to_owned()) } else { Form::Other };
            Node { form, ..Node::written(Kind::Operation, &format!("${sum}"), operands) }
        };
        Some([len, start].map(|number| number.typed(Ty::named("usize"))))
    }

    /// Whether the ends of the ranges in `part`, which are evaluated before its offsets, may change `var`.
    fn ends_may_change(&self, part: &Node, var: VarId) -> bool {
        let Var { is_mutable, ty, .. } = &self.vars[var];
        let may_change = |end: &Node| end.mentions(var) && !self.projections().is_arithmetic(end);
        let has_such_end = |node: &Node| {
            node.kind == Kind::Index && node.children[1].children.iter().any(may_change)
        };
        (*is_mutable || !ty.is_primitive()) && part.any(&has_such_end)
    }

    /// The numbers that add up to where `part` starts in `view`.
    fn offsets(&self, view: VarId, part: &Node) -> Option<Vec<Node>> {
        let (whole, offset) = match (&part.kind, &part.children[..]) {
            (Kind::Local(var), _) if *var == view => return Some(Vec::new()),
            (Kind::Paren | Kind::Borrow | Kind::Deref, [inner]) => (inner, None),
            (Kind::Index, [slice, range]) if self.is_range_literal(range) => {
                let first = range.children.first();
                (slice, first.filter(|first| first.range.start == range.range.start))
            }
            (Kind::Local(var), _) => {
                let [pattern, value] = &self.views.of(*var)?.statement.children[..] else {
                    return None;
                };
                match (&value.kind, &pattern.bindings()[..]) {
                    _ if pattern.shape().is_name => (value, None),
                    (Kind::Method(name), [_, second])
                        if name == "split_at_mut" && pattern.shape().cannot_fail =>
                    {
                        (&value.children[0], (second == var).then(|| &value.children[1]))
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        let mut offsets = self.offsets(view, whole)?;
        offsets.extend(offset.cloned());
        // Those of a view are steady, and the others are evaluated again at once.
        offsets.iter().all(|offset| self.projections().is_arithmetic(offset)).then_some(offsets)
    }

    fn is_range_literal(&self, node: &Node) -> bool {
        let ends = node.children.iter().map(|end| (end.range, String::new())).collect();
        matches!(splice(self.setting.source, node.range, ends).trim(), ".." | "..=")
    }
}
