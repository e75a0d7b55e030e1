//! The methods of `Option`, `Result` and `bool` that take a function, as a `match` or an `if`.

use super::functions::{Calls, patterns};
use super::writer::Writer;
use crate::model::temporaries::makes_observable_value;
use crate::model::tree::{Form, Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::stdlib::methods;

/// What a method gives for one variant. Each text is a template.
#[derive(Clone, Copy)]
enum Gives {
    /// The value of the function that is this argument, for the payload.
    Call(usize, &'static str),
    /// The same, and the payload, if that is true of a reference to it.
    Filtered,
    Payload(&'static str),
    Argument(usize),
    Constant(&'static str),
}

use Gives::{Argument, Call, Constant, Filtered, Payload};

/// Each method, with what it gives for `Some` or `Ok`, and for `None` or `Err`. Where the
/// receiver's type is unknown, the first of a name is a guess that compiles only if it is right.
const METHODS: &[(&str, &str, Gives, Gives)] = &[
    ("Option", "map", Call(0, "Some($)"), Constant("None")),
    ("Option", "and_then", Call(0, "$"), Constant("None")),
    ("Option", "map_or", Call(1, "$"), Argument(0)),
    ("Option", "map_or_else", Call(1, "$"), Call(0, "$")),
    ("Option", "is_some_and", Call(0, "$"), Constant("false")),
    ("Option", "is_none_or", Call(0, "$"), Constant("true")),
    ("Option", "filter", Filtered, Constant("None")),
    ("Option", "or_else", Payload("Some($)"), Call(0, "$")),
    ("Option", "unwrap_or_else", Payload("$"), Call(0, "$")),
    ("Option", "ok_or_else", Payload("Ok($)"), Call(0, "Err($)")),
    ("Result", "map", Call(0, "Ok($)"), Payload("Err($)")),
    ("Result", "and_then", Call(0, "$"), Payload("Err($)")),
    ("Result", "map_or", Call(1, "$"), Argument(0)),
    ("Result", "map_or_else", Call(1, "$"), Call(0, "$")),
    ("Result", "is_ok_and", Call(0, "$"), Constant("false")),
    ("Result", "map_err", Payload("Ok($)"), Call(0, "Err($)")),
    ("Result", "or_else", Payload("Ok($)"), Call(0, "$")),
    ("Result", "unwrap_or_else", Payload("$"), Call(0, "$")),
];

impl Writer<'_> {
    /// The `match` or `if` that `call` stands for, if it is such a method and has a call.
    pub(super) fn branches(&mut self, call: &Node) -> Option<Node> {
        let (Kind::Method(name), [receiver, arguments @ ..]) = (&call.kind, &call.children[..])
        else {
            return None;
        };
        // On a reference, a trait's method comes before the one of `Option`.
        let items = self.setting.items;
        let may_be_own = |name: &str, receiver: &Node| {
            receiver.ty.is_reference() && (items.is_excerpt || !items.lacks(name))
        };
        if may_be_own(name, receiver) {
            return None;
        }
        // `map(f).unwrap_or(x)` reads best as the one `match` of `map_or(x, f)`.
        if let ("unwrap_or", Kind::Method(first), [default]) = (&**name, &receiver.kind, arguments)
            && let ("map", [inner, function]) = (&**first, &receiver.children[..])
            && inner.ty.peeled().name() != "Result"
            && !may_be_own(first, inner)
        {
            return self.variants("map_or", inner, &[default.clone(), function.clone()]);
        }
        match (name.as_str(), arguments) {
            ("then", [function]) => self.conditional(receiver, function),
            _ => self.variants(name, receiver, arguments),
        }
    }

    fn conditional(&mut self, condition: &Node, function: &Node) -> Option<Node> {
        let is_bool = condition.ty.name() == "bool" || condition.ty.is_vague();
        // The temporaries of a condition are dropped before its branch.
        let is_inlined = is_bool
            && function.has_call()
            && self.can_inline(function, 0, Calls::Once)
            && !crate::model::temporaries::leaks(self.setting, condition);
        is_inlined.then_some(())?;
        let value = self.apply(function, Vec::new());
        let ty = Ty::Named("Option".to_owned(), vec![value.ty.clone()]);
        let some = self.block(vec![self.operation("Some($)", vec![value])]);
        let condition = condition.clone().into_bare().used(Usage::Value);
        let children = vec![condition, some, self.block(vec![self.constant("None")])];
        Some(self.node(Kind::If, "if $ $ else $", children).typed(ty))
    }

    fn variants(&mut self, name: &str, receiver: &Node, arguments: &[Node]) -> Option<Node> {
        let ty = if receiver.ty.is_reference() { receiver.ty.part(0) } else { receiver.ty.clone() };
        let &(wrapper, _, success, failure) = METHODS.iter().find(|(owner, method, ..)| {
            *method == name && (ty.is_vague() || ty.name() == *owner)
        })?;
        if ty.is_vague() && is_plainly_iterator(receiver) {
            return None;
        }
        let failure_arity = usize::from(wrapper == "Result");
        let is_inlined = self.setting.items.definition(wrapper).is_none()
            && arguments.len() == if name.starts_with("map_or") { 2 } else { 1 }
            && arguments.iter().any(|argument| is_function(argument) && argument.has_call())
            && self.can_give(success, arguments, 1)
            && self.can_give(failure, arguments, failure_arity);
        is_inlined.then_some(())?;
        let arms = if wrapper == "Option" {
            let none = (self.variant("None", None), self.give(failure, arguments, None));
            [self.arm("Some", &ty.part(0), success, arguments), none]
        } else {
            let ok = self.arm("Ok", &ty.part(0), success, arguments);
            [ok, self.arm("Err", &ty.part(1), failure, arguments)]
        };
        let mut value = receiver.clone();
        if value.ty.is_reference() {
            value = self.node(Kind::Deref, "*$", vec![value]).typed(ty);
        }
        let result = arms.iter().map(|(_, body)| &body.ty).find(|ty| !ty.is_vague()).cloned();
        Some(self.choice(value, arms).typed(result.unwrap_or_default()))
    }

    fn can_give(&self, gives: Gives, arguments: &[Node], arity: usize) -> bool {
        match gives {
            Call(index, _) => self.can_inline(&arguments[index], arity, Calls::Once),
            Filtered => self.can_inline(&arguments[0], arity, Calls::Once),
            Argument(index) => self.is_idle(&arguments[index]),
            Payload(_) | Constant(_) => true,
        }
    }

    /// Whether it cannot be told when, or whether, `value` is evaluated.
    pub(super) fn is_idle(&self, value: &Node) -> bool {
        match value.kind {
            // It may be coerced.
            _ if value.ty.is_reference() && self.setting.items.may_run_deref(&value.ty) => false,
            Kind::Constant => !makes_observable_value(self.setting, value),
            Kind::Local(var) => !self.vars[var].has_observable_drop && !self.vars[var].is_mutable,
            Kind::Operation if value.form == Form::Constructor => {
                value.children.iter().all(|part| self.is_idle(part))
            }
            _ => false,
        }
    }

    /// The pattern and body for a variant that has a payload.
    fn arm(&mut self, variant: &str, ty: &Ty, gives: Gives, arguments: &[Node]) -> (Node, Node) {
        if let Call(index, _) = gives
            && let [pattern] = patterns(&arguments[index])
            && let shape = pattern.shape()
            && (shape.empties || !self.setting.items.has_observable_drop(ty))
            && !shape.is_typed
            && !shape.has_ref
        {
            self.learn_type(pattern, ty);
            let body = self.give(gives, arguments, Some(None));
            return (self.variant(variant, Some(pattern.clone())), body);
        }
        let payload = self.variable(if variant == "Err" { "error" } else { "value" }, ty);
        let body = self.give(gives, arguments, Some(Some(self.local(payload, Usage::Value))));
        (self.variant(variant, Some(Node::name_pattern(payload))), body)
    }

    /// `payload` is `None` if the variant has none, and `Some(None)` if its pattern is bound.
    fn give(&mut self, gives: Gives, arguments: &[Node], payload: Option<Option<Node>>) -> Node {
        let (template, value) = match gives {
            Argument(index) => return arguments[index].clone(),
            Constant(text) => return self.constant(text),
            Payload(template) => (template, payload.flatten().unwrap_or_default()),
            Call(index, template) => {
                (template, self.apply(&arguments[index], Vec::from_iter(payload)))
            }
            Filtered => {
                let payload = payload.flatten().unwrap_or_default();
                let test = self.apply(&arguments[0], vec![Some(self.borrowed(payload.clone()))]);
                let some = self.block(vec![self.operation("Some($)", vec![payload])]);
                let children = vec![test, some, self.block(vec![self.constant("None")])];
                return self.node(Kind::If, "if $ $ else $", children);
            }
        };
        let ty = Ty::Named("Option".to_owned(), vec![value.ty.clone()]);
        match template {
            "$" => value,
            "Some($)" => self.operation(template, vec![value]).typed(ty),
            _ => self.operation(template, vec![value]),
        }
    }

    pub(super) fn borrowed(&self, value: Node) -> Node {
        let ty = value.ty.clone().reference(false);
        self.node(Kind::Borrow, "&$", vec![value.used(Usage::Borrowed)]).typed(ty)
    }
}

pub(super) fn is_function(argument: &Node) -> bool {
    matches!(argument.kind, Kind::Closure | Kind::Constant)
}

/// Whether `value` is a chain that starts an iterator and never ends it, and so is no `Option`.
fn is_plainly_iterator(value: &Node) -> bool {
    match &value.kind {
        Kind::Method(name) if methods::ADAPTING.has(name) || methods::OF_OPTION_TOO.has(name) => {
            is_plainly_iterator(&value.children[0])
        }
        Kind::Method(name) => methods::GIVING_ITERATOR.has(name),
        _ => false,
    }
}
