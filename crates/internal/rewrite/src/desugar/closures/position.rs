//! Where an expression stands, as far as that decides how a loop in its place may end.

use crate::model::body::Var;
use crate::model::setting::Setting;
use crate::model::temporaries::{extends, is_temporary};
use crate::model::tree::{Kind, Node};

#[derive(Clone, Copy)]
pub(super) struct Position {
    /// Its value is that of the function or closure, so a loop may `return` it.
    pub(super) is_result: bool,
    /// Nothing runs between its end and the drop of its temporaries.
    pub(super) ends_scope: bool,
    /// Its value may be dropped there too, before them.
    pub(super) is_discarded: bool,
}

impl Position {
    pub(super) const RESULT: Self = Self { is_result: true, ends_scope: true, is_discarded: false };
    const OPERAND: Self = Self { is_result: false, ends_scope: false, is_discarded: false };
    const STATEMENT: Self = Self { is_result: false, ends_scope: true, is_discarded: false };

    /// The position of a child of `parent`, which has this one.
    pub(super) fn of_child(self, parent: &Node, index: usize, vars: &[Var], at: Setting) -> Self {
        let is_last = index + 1 == parent.children.len();
        match parent.kind {
            Kind::Paren => self,
            Kind::Closure => Self::RESULT,
            Kind::Return => Self { is_result: true, ..self },
            Kind::If | Kind::Match if index > 0 => Self { ends_scope: true, ..self },
            Kind::Arm if is_last => self,
            Kind::Block(_) if is_last && !parent.children[index].is_statement() => {
                let mut declared = parent.children.iter().flat_map(Node::bindings);
                let is_late = at.edition.has_late_temporaries();
                let keeps_temporary =
                    |statement: &Node| match (&statement.kind, &statement.children[..]) {
                        (Kind::Let(_), [pattern, value, ..]) => {
                            extends(at, value)
                                || (pattern.shape().has_ref && is_temporary(at, value.root()))
                        }
                        _ => false,
                    };
                let waits = !self.ends_scope
                    || declared.any(|var| vars[var].has_observable_drop)
                    || parent.children.iter().any(keeps_temporary);
                Self { ends_scope: !(is_late && waits), ..self }
            }
            Kind::If | Kind::And | Kind::Or | Kind::Loop(_) | Kind::Arm => Self::STATEMENT,
            Kind::Let(_) if parent.children[0].shape().is_name => Self::STATEMENT,
            Kind::Statement | Kind::Let(_) | Kind::Block(_) => {
                Self { is_discarded: true, ..Self::STATEMENT }
            }
            Kind::For(_) if is_last => Self::STATEMENT,
            Kind::Operation if parent.range.text(at.source).starts_with('!') => {
                let is_negation = parent.children.len() == 1 && parent.ty.name() == "bool";
                Self { is_result: false, ends_scope: self.ends_scope && is_negation, ..self }
            }
            _ => Self::OPERAND,
        }
    }
}
