//! Builds the nodes that stand in for one method call.

use crate::model::body::Var;
use crate::model::setting::Setting;
use crate::model::temporaries::{is_temporary, leaks};
use crate::model::tree::{Kind, Node, Shape, Target, Usage, VarId};
use crate::model::ty::Ty;
use crate::model::written::TypeScope;
use crate::source::Range;

pub(super) struct Writer<'a> {
    pub(super) setting: Setting<'a>,
    pub(super) vars: &'a mut Vec<Var>,
    /// What the function returns.
    pub(super) returns: &'a Ty,
    pub(super) types: &'a TypeScope,
    /// Whether nothing could tell when the guard of a `RefCell` is dropped.
    pub(super) may_release: bool,
    /// The macros that hide a `return`.
    pub(super) error_macros: &'a [Range],
    pub(super) folded: &'a mut Vec<Range>,
    /// The labels of the blocks around the method call.
    pub(super) labels: Vec<String>,
    /// The end of the method call, where all new code is taken to stand.
    pub(super) at: usize,
}

/// A block that `break` leaves with a value.
pub(super) struct Exit {
    pub(super) target: Target,
    pub(super) label: String,
}

impl Writer<'_> {
    /// Whether `node` leaves a temporary alive whose drop can be observed.
    pub(super) fn leaks_observably(&self, node: &Node) -> bool {
        let is_other = |part: &Node| is_temporary(self.setting, part) && !part.ty.is_shared_guard();
        leaks(self.setting, node) && (!self.may_release || node.any(&is_other))
    }

    pub(super) fn node(&self, kind: Kind, template: &str, children: Vec<Node>) -> Node {
        Node { range: Range::empty(self.at), ..Node::written(kind, template, children) }
    }

    pub(super) fn operation(&self, template: &str, children: Vec<Node>) -> Node {
        self.node(Kind::Operation, template, children)
    }

    pub(super) fn constant(&self, text: &str) -> Node {
        self.node(Kind::Constant, text, Vec::new()).typed(Ty::Inert)
    }

    pub(super) fn variable(&mut self, name: &str, ty: &Ty) -> VarId {
        self.vars.push(Var {
            name: name.to_owned(),
            ty: ty.clone(),
            has_observable_drop: self.setting.items.has_observable_drop(ty),
            is_temporary: true,
            is_kept: true,
            ..Var::default()
        });
        self.vars.len() - 1
    }

    pub(super) fn local(&self, var: VarId, usage: Usage) -> Node {
        let ty = self.vars[var].ty.clone();
        Node::new(Kind::Local(var), Range::empty(self.at), Vec::new()).typed(ty).used(usage)
    }

    /// `let pattern: annotation = value;`
    pub(super) fn declare(&self, pattern: Node, annotation: Option<&str>, value: Node) -> Node {
        let written = annotation.map(|ty| format!(": {ty}")).unwrap_or_default();
        let kind = Kind::Let(annotation.map(str::to_owned));
        // What is passed is a copy, and `ref mut` must not reach the place that it came from.
        let value = if pattern.shape().has_ref && value.is_place() && value.usage == Usage::Value {
            let ty = value.ty.clone();
            self.operation("{ $ }", vec![value]).typed(ty)
        } else {
            value
        };
        self.node(kind, &format!("let ${written} = $;"), vec![pattern, value])
    }

    /// A variable that holds `value`, with its `let` added to `statements` unless it has one.
    pub(super) fn bind(&mut self, name: &str, value: Node, statements: &mut Vec<Node>) -> VarId {
        if let Some(var) = value.local().filter(|&var| self.vars[var].is_temporary) {
            return var;
        }
        let var = self.variable(name, &value.ty);
        statements.push(self.declare(Node::name_pattern(var), None, value));
        var
    }

    pub(super) fn statement(&self, value: Node) -> Node {
        self.node(Kind::Statement, "$;", vec![value])
    }

    /// An assignment with `operator`, such as `+=`, as a statement.
    pub(super) fn assign(&self, var: VarId, operator: &str, value: Node) -> Node {
        let (kind, usage) = match operator {
            "=" => (Kind::Assign, Usage::Assigned),
            _ => (Kind::Update, Usage::Changed),
        };
        let children = vec![value, self.local(var, usage)];
        self.statement(self.node(kind, &format!("$ {operator} $"), children).typed(Ty::UNIT))
    }

    pub(super) fn block(&self, children: Vec<Node>) -> Node {
        let last = children.last().filter(|last| !last.is_statement());
        let ty = last.map_or(Ty::UNIT, |last| last.ty.clone());
        let template = format!("{{\n{}}}", "$\n".repeat(children.len()));
        self.node(Kind::Block(None), &template, children).typed(ty)
    }

    /// A label that the file does not have, for a block that is told apart by `target`.
    pub(super) fn exit(&self, wish: &str, target: Target) -> Exit {
        let mut label = format!("'{wish}");
        while self.labels.contains(&label) || self.setting.source.contains(&format!("{label}:")) {
            label.insert_str(1, "inner_");
        }
        Exit { target, label }
    }

    /// A block with the label of `exit`, if anything leaves by it.
    pub(super) fn labelled(&self, exit: &Exit, children: Vec<Node>) -> Node {
        let mut block = self.block(children);
        if block.any(&|node| node.kind == Kind::Break(exit.target)) {
            block.kind = Kind::Block(Some(exit.label.clone()));

            block.range = Range::empty(exit.target);
        }
        block
    }

    pub(super) fn leave(&self, exit: &Exit, value: Node) -> Node {
        let template = format!("break {} $", exit.label);
        self.node(Kind::Break(exit.target), &template, vec![value]).typed(Ty::Inert)
    }

    /// `if condition { statements }`, as a statement.
    pub(super) fn when(&self, condition: Node, statements: Vec<Node>) -> Node {
        let branch = self.node(Kind::If, "if $ $", vec![condition, self.block(statements)]);
        self.node(Kind::Statement, "$", vec![branch.typed(Ty::UNIT)])
    }

    /// The pattern `name(payload)` or `name`, of a variant of `Option` or `Result`.
    pub(super) fn variant(&self, name: &str, payload: Option<Node>) -> Node {
        let shape = Shape { empties: true, fails_on_none: name == "Some", ..Shape::default() };
        let template = if payload.is_some() { format!("{name}($)") } else { name.to_owned() };
        self.node(Kind::Pattern(shape), &template, Vec::from_iter(payload))
    }

    /// A `match` that takes all of `value`, with a pattern and a body for each arm.
    pub(super) fn choice(&self, value: Node, arms: [(Node, Node); 2]) -> Node {
        let usage = if value.is_place() { Usage::Matched } else { Usage::Value };
        let arms = arms.map(|(pattern, body)| {
            let ty = body.ty.clone();
            self.node(Kind::Arm, "$ => $,", vec![pattern, body]).typed(ty)
        });
        let children = [value.used(usage)].into_iter().chain(arms).collect();
        self.node(Kind::Match, "match $ {\n$\n$\n}", children)
    }

    /// What `value?` stands for. `wrapper` is `Option` or `Result`, `failure` is a template for the
    /// `Err` to give up with, and `leave` gives up.
    pub(super) fn unwrapped(
        &mut self,
        value: Node,
        (wrapper, failure): (&str, &str),
        leave: impl FnOnce(&Self, Node) -> Node,
    ) -> Node {
        let part =
            |index| if value.ty.name() == wrapper { value.ty.part(index) } else { Ty::Unknown };
        let (ty, error_ty) = (part(0), part(1));
        let payload = self.variable("value", &ty);
        let success = if wrapper == "Option" { "Some" } else { "Ok" };
        let success = self.variant(success, Some(Node::name_pattern(payload)));
        let (pattern, given_up) = if wrapper == "Option" {
            (self.variant("None", None), self.constant("None"))
        } else {
            let error = self.variable("error", &error_ty);
            let given_up = self.operation(failure, vec![self.local(error, Usage::Value)]);
            (self.variant("Err", Some(Node::name_pattern(error))), given_up)
        };
        let arms = [(success, self.local(payload, Usage::Value)), (pattern, leave(self, given_up))];
        self.choice(value, arms).typed(ty)
    }

    /// `Option` or `Result`: what the first of `types` that is known is, or else a guess.
    pub(super) fn wrapper(&self, types: &[&Ty]) -> Option<&'static str> {
        let known = types.iter().copied().chain([self.returns]).find(|ty| !ty.is_vague())?;
        ["Option", "Result"].into_iter().find(|name| known.name() == *name)
    }
}

/// Puts `new` where `old` is printed, for the use that is made of it.
pub(super) fn replace(old: &mut Node, new: Node, template: &str) {
    let ty = if old.ty.is_vague() { new.ty.clone() } else { old.ty.clone() };
    let paren = Node::written(Kind::Paren, template, vec![new.typed(ty.clone())]).typed(ty);
    *old = Node { range: old.range, shorthand: old.shorthand.take(), ..paren.used(old.usage) };
}
