//! Parameters that are patterns, which become statements.
//!
//! ```text
//! fn walk((lock, _): (Guard, Guard))      let (_, rest) = parts;
//!                                         let (lock, _) = parts;
//! ```

use std::rc::Rc;

use super::flattener::{Flattener, Outcome};
use super::ir::{Action, Stmt};
use crate::model::body::{Body, Parameter};
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Kind, Node, Shape, Usage};

impl Flattener<'_> {
    pub(super) fn parameter_patterns(&mut self, body: &Body) -> Outcome<Vec<Stmt>> {
        let mut stmts = Vec::new();
        for (index, parameter) in body.parameters.iter().enumerate() {
            let Some(pattern) = &parameter.pattern else { continue };
            if pattern.children.is_empty() {
                continue;
            }
            // Its variables would be dropped before a later parameter, and not after it.
            let has_observable_drop =
                |parameter: &Parameter| body.vars[parameter.var].has_observable_drop;
            if has_observable_drop(parameter)
                && body.parameters[index + 1..].iter().any(has_observable_drop)
            {
                let why = RefusalReason::OwnedPattern;
                return Err(why.at(parameter.range));
            }
            let whole = Node::new(Kind::Local(parameter.var), parameter.range, Vec::new());
            for pattern in self.leftovers(parameter, pattern).into_iter().chain([pattern.clone()]) {
                let statement = Node::declaration(pattern, whole.clone().used(Usage::Matched));
                stmts.push(Stmt::of(Action::Verbatim(Rc::new(statement))));
            }
        }
        Ok(stmts)
    }

    /// A pattern to take each part that `pattern` leaves. They are dropped last, from left to
    /// right.
    fn leftovers(&mut self, parameter: &Parameter, pattern: &Node) -> Vec<Node> {
        let skipped = |bind: &Node| Node {
            kind: Kind::Constant,
            template: Some("_".to_owned()),
            ..bind.clone()
        };
        let mut patterns = Vec::new();
        for (range, ty) in parameter.leftovers.iter().rev() {
            let var = self.temporary("rest", ty);
            self.vars[var].is_kept = true;
            let mut parts: Vec<Node> = pattern.children.iter().map(skipped).collect();
            parts.push(Node::new(Kind::Bind(var, ""), *range, Vec::new()));
            patterns.push(Node::new(Kind::Pattern(Shape::default()), pattern.range, parts));
        }
        patterns
    }
}
