//! A closure, or the name of a function, as the code that a call of it runs.
//!
//! ```text
//! |part| { if skip { return 0; } CALL }      'closure: { let part = item; if skip { break 'closure 0; } CALL }
//! ```

use super::writer::{Exit, Writer, replace};
use crate::model::temporaries::{leaks, unwinds_by_position};
use crate::model::tree::{Form, Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::model::uses::uses;
use crate::source::{Range, words};
use crate::stdlib::shielded;

/// How often a method may call its function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Calls {
    Once,
    Many,
}

/// The patterns of a closure's parameters. A function that is named has none.
pub(super) fn patterns(function: &Node) -> &[Node] {
    function.children.split_last().map_or(&[], |(_, patterns)| patterns)
}

impl Writer<'_> {
    /// Whether the code of `function` does in the caller's body what it did in its own.
    pub(super) fn can_inline(&self, function: &Node, arity: usize, calls: Calls) -> bool {
        let Some(body) = function.children.last().filter(|_| function.kind == Kind::Closure) else {
            return function.kind == Kind::Constant;
        };
        let head = self.head(function);
        let is_move = head.starts_with("move");
        let is_plain = is_move || head.starts_with('|');
        let has_hidden_return = self.error_macros.iter().any(|at| function.range.contains(*at));
        let has_odd_try = body.any(&|node| {
            node.kind == Kind::Try && self.wrapper(&[&node.children[0].ty, &body.ty]).is_none()
        });
        is_plain
            && patterns(function).len() == arity
            && !has_hidden_return
            && !has_odd_try
            && !self.is_coerced_before_drops(function, body)
            && !unwinds_by_position(self.setting, body)
            && !self.owns_capture(function, is_move, calls)
    }

    /// Whether the closure's result may run a `Deref` while its observable variables still exist.
    fn is_coerced_before_drops(&self, closure: &Node, body: &Node) -> bool {
        let may_deref = |value: &&Node| {
            value.callee.is_none()
                && value.ty.is_reference()
                && self.setting.items.may_run_deref(&value.ty)
        };
        let is_observable = |node: &Node| matches!(node.kind, Kind::Bind(var, _) if self.vars[var].has_observable_drop);
        body.branch_values().iter().any(may_deref) && closure.any(&is_observable)
    }

    /// Whether the closure has a capture of its own, whose drop or change could be told.
    fn owns_capture(&self, closure: &Node, is_move: bool, calls: Calls) -> bool {
        let is_own =
            |var: VarId| closure.any(&|node| matches!(node.kind, Kind::Bind(own, _) if own == var));
        closure.any(&|node| {
            let Some(var) = node.root().local().filter(|&var| !is_own(var)) else { return false };
            let items = self.setting.items;
            // To move a part of a variable, a closure may have to capture all of it.
            let is_moved_part = node.usage != Usage::Receiver
                && !node.ty.is_reference()
                && items.is_copy(&node.ty) != Some(true);
            // A macro, or a pattern with a `ref`, may move what it seems only to change.
            let hides_move = |part: &Node| {
                (part.is_opaque_macro() && part.mentions(var)) || part.shape().has_ref
            };
            // So may an inner `move` closure, or an old `panic!`, what it seems only to read.
            let takes_it = |part: &Node| match part.kind {
                Kind::Closure => {
                    !std::ptr::eq(part, closure) && self.head(part).starts_with("move")
                }
                Kind::Macro(..) => !part.finishes() && part.children.len() == 1,
                _ => false,
            };
            let may_move = (closure.any(&|part| takes_it(part) && part.mentions(var))
                || matches!(node.usage, Usage::Value | Usage::Matched | Usage::Receiver)
                || (node.usage == Usage::Changed && closure.any(&hides_move)))
                && (is_moved_part || items.has_observable_drop(&node.ty));
            let var = &self.vars[var];
            if is_move {
                // Between two calls of the closure, other code may change the original.
                let may_differ = calls == Calls::Many || node.usage.may_change();
                var.has_observable_drop || (var.is_mutable && may_differ)
            } else {
                calls == Calls::Once && var.has_observable_drop && may_move
            }
        })
    }

    /// Whether `code` may point a reference elsewhere, after `earlier` has taken hold of its target.
    pub(super) fn repoints(&self, code: &Node, earlier: &Node) -> bool {
        let held = uses(self.setting, self.vars, earlier);
        uses(self.setting, self.vars, code).iter().any(|change| {
            let may_replace = match change.place.usage {
                Usage::Receiver => matches!(change.place.ty, Ty::Ref(_)),
                usage => usage.may_change(),
            };
            change.may_change && may_replace && held.iter().any(|it| it.overlaps(change))
        })
    }

    /// The same for any two of `parts`, which exist at one time. Only a reference that a closure
    /// looks through can be both captured and changed.
    pub(super) fn repoint_captures(&self, parts: &[&Node]) -> bool {
        parts.iter().enumerate().any(|(index, closure)| {
            parts[index + 1..].iter().any(|later| self.repoints(later, closure))
                || parts[..index].iter().any(|other| self.repoints(other, closure))
        })
    }

    /// The text of a closure before its body.
    fn head(&self, closure: &Node) -> &str {
        let body = closure.children.last().map_or(closure.range.end, |body| body.range.start);
        Range::new(closure.range.start, body).text(self.setting.source)
    }

    /// The type that a closure says that it returns.
    fn declared_result(&self, closure: &Node) -> Option<String> {
        let (_, after_parameters) = self.head(closure).rsplit_once('|')?;
        Some(after_parameters.trim().strip_prefix("->")?.trim().to_owned())
    }

    /// Gives a parameter that is a bare name the type of its argument, if nothing better is known.
    pub(super) fn learn_type(&mut self, pattern: &Node, ty: &Ty) {
        let var = pattern.bindings().pop().filter(|_| pattern.shape().is_name);
        if let Some(var) = var.filter(|&var| self.vars[var].ty.is_vague() && !ty.is_vague()) {
            self.vars[var].has_observable_drop = self.setting.items.has_observable_drop(ty);
            self.vars[var].ty = ty.clone();
        }
    }

    /// Whether the variables of `pattern` would hide a name that `others` use.
    pub(super) fn hides(&self, pattern: &Node, others: &[&Node]) -> bool {
        pattern.bindings().into_iter().any(|var| {
            let name = &self.vars[var].name;
            others
                .iter()
                .any(|other| words(other.range.text(self.setting.source)).any(|word| word == name))
        })
    }

    /// The value of `function` for `arguments`. `None` stands for one whose pattern is bound
    /// already.
    pub(super) fn apply(&mut self, function: &Node, arguments: Vec<Option<Node>>) -> Node {
        let Some(body) = function.children.last() else {
            return self.call_by_name(function, arguments.into_iter().flatten().collect());
        };
        let mut statements = Vec::new();
        for (pattern, argument) in patterns(function).iter().zip(arguments) {
            let Some(mut argument) = argument else { continue };
            self.learn_type(pattern, &argument.ty);
            let shape = pattern.shape();
            if (!shape.empties || shape.has_ref)
                && self.setting.items.has_observable_drop(&argument.ty)
            {
                // What the pattern leaves lives to the end of the closure.
                let whole = self.variable("argument", &argument.ty);
                self.vars[whole].is_mutable = true;
                statements.push(self.declare(Node::name_pattern(whole), None, argument));
                argument = self.local(whole, Usage::Matched);
            }
            statements.push(self.declare(pattern.clone(), None, argument));
        }
        let mut value = self.with_own_exits(function, body.clone());
        let annotation = self.declared_result(function);
        // The body's temporaries are dropped before the parameters, and before what comes next.
        if annotation.is_some() || leaks(self.setting, &value) {
            let result = self.variable("value", &value.ty);
            statements.push(self.declare(Node::name_pattern(result), annotation.as_deref(), value));
            value = self.local(result, Usage::Value);
        }
        if statements.is_empty() {
            return value;
        }
        statements.push(value);
        self.block(statements)
    }

    fn call_by_name(&self, function: &Node, arguments: Vec<Node>) -> Node {
        let (items, name) = (self.setting.items, function.range.text(self.setting.source));
        let holes = vec!["$"; arguments.len()].join(", ");
        if function.callee.is_none() {
            let children = [function.clone()].into_iter().chain(arguments).collect();
            return Node { form: Form::Call, ..self.operation(&format!("$({holes})"), children) };
        }
        let template = format!("{}({holes})", shielded(name));
        let returns = function.callee.map(|callee| items.return_ty(&items.functions[callee]));
        let call = self.operation(&template, arguments).typed(returns.unwrap_or_default());
        Node { callee: function.callee, ..call }
    }

    /// A closure's body, in a labelled block if it leaves early.
    fn with_own_exits(&mut self, closure: &Node, mut body: Node) -> Node {
        let is_block = body.kind == Kind::Block(None);
        let exit =
            self.exit("closure", if is_block { body.range.start } else { closure.range.start });
        let result = body.ty.clone();
        self.redirect_exits(&mut body, &exit, &result, false);
        if !body.any(&|node| node.kind == Kind::Break(exit.target)) {
            return body;
        }
        if !is_block {
            return self.labelled(&exit, vec![body]);
        }

        body.kind = Kind::Block(Some(exit.label));
        self.node(Kind::Paren, "$", vec![body]).typed(result)
    }

    /// Makes each `return` and `?` of a closure's body leave the block of `exit`.
    fn redirect_exits(&mut self, node: &mut Node, exit: &Exit, result: &Ty, is_first: bool) {
        if node.kind == Kind::Closure {
            return;
        }
        let (start, is_statement) = (node.range.start, node.is_statement());
        for child in &mut node.children {
            self.redirect_exits(child, exit, result, !is_statement && child.range.start == start);
        }
        match node.kind {
            Kind::Return => {
                let value = node.children.pop().unwrap_or_else(|| self.constant("()"));
                *node = Node { range: node.range, ..self.leave(exit, value) };
            }
            Kind::Try => {
                let value = node.children.remove(0);
                let wrapper = self.wrapper(&[&value.ty, result]).unwrap_or("Result");
                let error = value.ty.part(1);
                let is_same = error.is_settled() && error == result.part(1);
                let failure = if is_same { "Err($)" } else { self.setting.converted_error() };
                let choice = self
                    .unwrapped(value, (wrapper, failure), |this, error| this.leave(exit, error));
                replace(node, choice, if is_first { "($)" } else { "$" });
            }
            _ => {}
        }
    }
}
