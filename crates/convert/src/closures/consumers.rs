//! What ends a chain: a method such as `sum`, `any` or `collect`, as the code around its loop.

use super::chains::{Adapter, Chain, Consume, Stage, name_range};
use super::functions::{Calls, patterns};
use super::position::Position;
use super::writer::{Exit, Writer};
use crate::flatten::leaks;
use crate::text::Range;
use crate::tree::{Kind, Node, Usage, VarId};
use crate::ty::Ty;
use crate::typing::TypeScope;

/// Methods that borrow their iterator, which is then dropped with the statement's temporaries.
const BORROWING: [&str; 8] =
    ["any", "all", "find", "find_map", "position", "next", "try_for_each", "try_fold"];

/// Collections that run no code of the user's until they have all their items.
const GATHERED: [&str; 8] =
    ["String", "VecDeque", "Box", "Rc", "Arc", "BTreeMap", "BTreeSet", "BinaryHeap"];

/// One call of a consuming method, and the statements that are written for it.
pub(super) struct Consumer<'n> {
    name: &'n str,
    chain: Chain<'n>,
    arguments: &'n [Node],
    /// The type of its result, and that type's text if a turbofish gives it.
    ty: Ty,
    written: Option<syn::Type>,
    turbofish: &'n str,
    /// How to leave early, unless that is by `return`.
    exit: Option<Exit>,
    /// Whether a `?` follows that may as well be on each item.
    is_tried: bool,
    target: usize,
}

/// A consumer's statements and its value, if it can be written.
type Written = Option<(Vec<Node>, Node)>;

impl<'a> Writer<'a> {
    /// The block that `call` stands for, if it consumes a chain with a call, or is a `?` on one.
    pub(super) fn consumed<'n>(&mut self, node: &'n Node, position: Position) -> Option<Node>
    where
        'a: 'n,
    {
        let is_tried = node.kind == Kind::Try;
        let call = if is_tried { &node.children[0] } else { node };
        let (Kind::Method(name), [iterator, arguments @ ..]) = (&call.kind, &call.children[..])
        else {
            return None;
        };
        let (source, items) = (self.setting.source, self.setting.items);
        let chain = Chain::of(iterator, source);
        let has_call = !chain.stages.is_empty()
            || arguments
                .last()
                .is_some_and(|last| super::options::is_function(last) && last.has_call());
        let is_dropped_late = BORROWING.contains(&name.as_str())
            && !iterator.is_place()
            && self.is_loud_iterator(chain.source);
        let is_in_time =
            position.ends_scope || !(is_dropped_late || leaks(self.setting, chain.source));
        (has_call && call.callee.is_none() && is_in_time && self.can_loop(&chain, name))
            .then_some(())?;

        let at = name_range(call, source);
        let end = arguments.first().map_or(call.range.end, |first| first.range.start);
        let turbofish = Range::new(at.end, end).text(source).rsplit_once('(')?.0.trim();
        let inside = turbofish.strip_prefix("::<").and_then(|rest| rest.strip_suffix('>'));
        let written =
            inside.filter(|_| arguments.is_empty()).and_then(|ty| syn::parse_str(ty).ok());
        let ty = match &written {
            Some(ty) if call.ty.is_vague() => items.ty(ty, &TypeScope::default()),
            None if call.ty.is_vague() && position.is_result => self.returns.clone(),
            _ => call.ty.clone(),
        };
        let is_returned = position.is_result && !is_tried;
        let exit = (!is_returned).then(|| self.exit(name, at.start));
        let turbofish = inside.unwrap_or("");
        let mut consumer = Consumer {
            name,
            chain,
            arguments,
            ty,
            written,
            turbofish,
            exit,
            is_tried,
            target: at.end,
        };
        let (mut statements, value) = self.consume(&mut consumer)?;
        statements.push(value);
        let block = match &consumer.exit {
            Some(exit) => self.labelled(exit, statements),
            None => self.block(statements),
        };
        if !matches!(block.kind, Kind::Block(Some(_))) || consumer.written.is_none() {
            return Some(block);
        }
        let result = self.variable("outcome", &consumer.ty);
        let typed = self.declare(Node::name_pattern(result), Some(turbofish), block);
        Some(self.block(vec![typed, self.local(result, Usage::Value)]))
    }

    fn consume(&mut self, consumer: &mut Consumer) -> Written {
        match (consumer.name, consumer.arguments) {
            ("collect" | "sum" | "product", []) => self.gather(consumer),
            ("try_for_each", [function]) => self.try_fold(consumer, None, function),
            ("try_fold", [start, function]) => self.try_fold(consumer, Some(start), function),
            _ if consumer.is_tried => None,
            ("fold", [start, function]) => self.fold(consumer, start, function),
            ("for_each", [function]) => self.for_each(consumer, function),
            ("any" | "all" | "position", [function]) => self.search(consumer, function),
            ("find" | "find_map", [function]) => {
                self.can_inline(function, 1, Calls::Many).then_some(())?;
                let adapter =
                    if consumer.name == "find" { Adapter::Filter } else { Adapter::FilterMap };
                consumer.chain.stages.push(Stage { adapter, function: Some(function), at: 0 });
                self.first(consumer)
            }
            ("next", []) => self.first(consumer),
            ("count", []) => self.count(consumer),
            ("max" | "min" | "last", []) | ("max_by" | "min_by" | "reduce", [_]) => {
                self.best(consumer)
            }
            _ => None,
        }
    }

    /// The loop. `function` is the consumer's own, if it takes each item by value.
    fn each(&mut self, consumer: &Consumer, function: Option<&Node>, consume: Consume) -> Node {
        let mut functions = consumer.chain.functions();
        functions.extend(function);
        let borrows =
            consumer.chain.stages.first().is_some_and(|first| first.adapter == Adapter::Filter);
        let mut later = functions[1..].to_vec();
        if function.is_none()
            && !["collect", "sum", "product", "next", "find_map"].contains(&consumer.name)
        {
            // The consumer may compare or drop values, which is code of the user's too.
            later.push(consumer.arguments.first().unwrap_or(consumer.chain.source));
        }
        let own = self.own_pattern(functions[0], &later).filter(|_| !borrows);
        self.rounds(&consumer.chain, own, (None, consumer.target), consume)
    }

    fn give_up(&self, consumer: &Consumer, value: Node) -> Node {
        match &consumer.exit {
            Some(exit) => self.leave(exit, value),
            None => self.node(Kind::Return, "return $", vec![value]).typed(Ty::Inert),
        }
    }

    /// A new mutable variable and its `let`.
    fn accumulator(&mut self, name: &str, start: Node, annotation: Option<&str>) -> (VarId, Node) {
        let var = self.variable(name, &start.ty);
        self.vars[var].is_mutable = true;
        self.vars[var].annotation = annotation.map(str::to_owned);
        (var, self.declare(Node::name_pattern(var), annotation, start))
    }

    /// The payload of `value`, or else the end of the loop with its `None` or `Err`.
    fn payload(&mut self, consumer: &Consumer, value: Node, wrapper: &str) -> Node {
        if consumer.is_tried {
            let ty = if value.ty.name() == wrapper { value.ty.part(0) } else { Ty::Unknown };
            return self.node(Kind::Try, "$?", vec![value]).typed(ty);
        }
        self.unwrapped(value, (wrapper, "Err($)"), |this, error| this.give_up(consumer, error))
    }

    /// Whether `?` on the value of `function` does what `?` after the loop does. It converts an
    /// error before the loop's variables are dropped, and needs a type that is known without them.
    fn can_try(&self, consumer: &Consumer, function: &Node) -> bool {
        let body = function.children.last().unwrap_or(function);
        let is_call = body.callee.is_some()
            && !body.any(&|node| matches!(node.kind, Kind::Try | Kind::Return));
        let is_converted =
            consumer.ty.name() == "Result" && body.ty.part(1) != self.returns.part(1);
        let is_loud = self.is_loud_iterator(consumer.chain.source)
            || self.setting.items.is_loud(&consumer.ty.part(0));
        is_call && !(is_converted && is_loud)
    }

    fn success(&self, consumer: &Consumer, value: Node, wrapper: Option<&str>) -> Node {
        match wrapper.filter(|_| !consumer.is_tried) {
            Some("Option") => self.operation("Some($)", vec![value]),
            Some(_) => self.operation("Ok($)", vec![value]),
            None => value,
        }
    }

    /// `collect`, `sum` and `product`, also into an `Option` or a `Result`.
    fn gather(&mut self, consumer: &Consumer) -> Written {
        let last = consumer.chain.stages.last()?;
        let function = last.function.filter(|_| last.adapter == Adapter::Map);
        let item = function.and_then(|function| function.children.last()).map(|body| &body.ty);
        let item = item.cloned().unwrap_or_default();
        let guide = if consumer.ty.is_vague() { &item } else { &consumer.ty };
        let wrapper =
            if guide.is_vague() && !consumer.is_tried { None } else { self.wrapper(&[guide]) };
        if consumer.is_tried && (wrapper.is_none() || !self.can_try(consumer, function?)) {
            return None;
        }
        let inner = |ty: &Ty| if wrapper.is_some() { ty.part(0) } else { ty.clone() };
        let (ty, item) = (inner(&consumer.ty), inner(&item));
        let annotation = match wrapper {
            Some(_) => consumer
                .written
                .as_ref()
                .and_then(first_argument)
                .map(|at| at.text(consumer.turbofish)),
            None => consumer.written.as_ref().map(|_| consumer.turbofish),
        };
        let annotation = annotation.filter(|written| !["_", "Vec<_>"].contains(written));
        let is_vec = ty.is_vague() || ty.name() == "Vec";
        let (var, start) = if consumer.name == "collect" {
            (is_vec || self.is_gathered(&ty)).then_some(())?;
            let list = Ty::Named(
                "Vec".to_owned(),
                vec![if ty.is_settled() && is_vec { ty.part(0) } else { item }],
            );
            let empty = self.operation("Vec::new()", Vec::new()).typed(list);
            self.accumulator("collected", empty, annotation.filter(|_| is_vec))
        } else {
            let ty = if ty.is_vague() && item.peeled().is_number() {
                item.peeled().clone()
            } else {
                ty.clone()
            };
            (ty.is_vague() || ty.is_number()).then_some(())?;
            let start = match (consumer.name, ty.name().starts_with('f')) {
                ("sum", true) => "-0.0",
                ("sum", false) => "0",
                (_, true) => "1.0",
                (_, false) => "1",
            };
            let annotation = annotation.map(str::to_owned).or(ty.annotation());
            let start = self.constant(start).typed(if ty.is_vague() { Ty::Inert } else { ty });
            self.accumulator(consumer.name, start, annotation.as_deref())
        };
        let rounds = self.each(consumer, None, &mut |this, item| {
            let mut value = item.unwrap_or_default();
            if let Some(wrapper) = wrapper {
                value = this.payload(consumer, value, wrapper);
            }
            vec![match consumer.name {
                "sum" => this.assign(var, "+=", value),
                "product" => this.assign(var, "*=", value),
                _ => this.statement(
                    this.operation("$.push($)", vec![this.local(var, Usage::Changed), value]),
                ),
            }]
        });
        let mut value = self.local(var, Usage::Value);
        if consumer.name == "collect" && !is_vec {
            let turbofish = annotation.map(|ty| format!("::<{ty}>")).unwrap_or_default();
            value = self
                .operation(&format!("$.into_iter().collect{turbofish}()"), vec![value])
                .typed(ty);
        }
        Some((vec![start, rounds], self.success(consumer, value, wrapper)))
    }

    /// Whether collecting into `ty` from a finished list cannot be told from doing so item by item.
    fn is_gathered(&self, ty: &Ty) -> bool {
        let items = self.setting.items;
        let hashes_quietly = ["HashMap", "HashSet"].contains(&ty.name())
            && !items.is_loud(ty)
            && !ty.part(0).any(&|part| items.impls.may_have(part.name(), "Hash"));
        !items.types.contains_key(ty.name()) && (GATHERED.contains(&ty.name()) || hashes_quietly)
    }

    /// The variable of a fold, and the statements up to its `let`.
    fn fold_start(
        &mut self,
        consumer: &Consumer,
        start: &Node,
        function: &Node,
        ty: Ty,
    ) -> Option<(VarId, Node)> {
        let source = consumer.chain.source;
        // The start is now evaluated before the iterator, and is dropped after it.
        let is_loud = self.setting.items.is_loud(&ty) && !consumer.chain.stages.is_empty();
        let is_in_order = (self.is_idle(start) || self.is_plain_iterator(source, start))
            && !(is_loud && self.is_loud_iterator(source))
            && !leaks(self.setting, start);
        (is_in_order && self.can_inline(function, 2, Calls::Many)).then_some(())?;
        let ty = if ty.is_vague() { start.ty.clone() } else { ty };
        if let Some(pattern) = patterns(function).first() {
            self.learn_type(pattern, &ty);
        }
        let annotation = ty.annotation();
        Some(self.accumulator("folded", start.clone().typed(ty), annotation.as_deref()))
    }

    /// Whether making `iterator` does nothing, and reads nothing that `other` might change.
    fn is_plain_iterator(&self, iterator: &Node, other: &Node) -> bool {
        let items = self.setting.items;
        !iterator.any(&|node| match &node.kind {
            Kind::Local(var) => other.mentions(*var) && !matches!(node.ty, Ty::Ref(_)),
            Kind::Field | Kind::Paren => items.may_run(&node.children[0].ty, "Deref"),
            Kind::Method(name) => {
                let is_standard = items.named(name).is_empty() && !node.ty.is_vague();
                !(is_standard && ["iter", "into_iter", "rev", "enumerate"].contains(&name.as_str()))
            }
            _ => true,
        })
    }

    /// The value of a fold's `function` for the variable `var` and `item`.
    fn step(
        &mut self,
        function: &Node,
        var: Option<VarId>,
        item: Option<Node>,
        before: &mut Vec<Node>,
    ) -> Node {
        let Some(var) = var else { return self.apply(function, vec![item]) };
        // The first pattern must not hide a name from the item.
        let item = item.map(|item| self.bind("item", item, before));
        let arguments = [Some(var), item].map(|var| Some(self.local(var?, Usage::Value)));
        self.apply(function, arguments.into())
    }

    /// A fold's function, for [`Self::each`]. Its item is dropped before its first parameter, so
    /// the loop may bind it only if that cannot be told.
    fn each_step(&mut self, consumer: &Consumer, function: &Node, consume: Consume) -> Node {
        let is_loud = |pattern: &Node| {
            !pattern.shape().empties || pattern.bindings().iter().any(|&var| self.vars[var].is_loud)
        };
        if consumer.chain.stages.is_empty()
            && patterns(function).len() == 2
            && patterns(function).iter().all(is_loud)
        {
            return self.rounds(&consumer.chain, None, (None, consumer.target), consume);
        }
        self.each(consumer, Some(function), consume)
    }

    fn fold(&mut self, consumer: &Consumer, start: &Node, function: &Node) -> Written {
        let (var, start) = self.fold_start(consumer, start, function, consumer.ty.clone())?;
        let rounds = self.each_step(consumer, function, &mut |this, item| {
            let mut statements = Vec::new();
            let value = this.step(function, Some(var), item, &mut statements);
            statements.push(this.assign(var, "=", value));
            statements
        });
        Some((vec![start, rounds], self.local(var, Usage::Value)))
    }

    fn try_fold(&mut self, consumer: &Consumer, start: Option<&Node>, function: &Node) -> Written {
        let wrapper = self.wrapper(&[&consumer.ty])?;
        (!consumer.is_tried || self.can_try(consumer, function)).then_some(())?;
        let (var, start) = match start {
            Some(start) => {
                Some(self.fold_start(consumer, start, function, consumer.ty.part(0))?).unzip()
            }
            None => self.can_inline(function, 1, Calls::Many).then_some((None, None))?,
        };
        let rounds = self.each_step(consumer, function, &mut |this, item| {
            let mut statements = Vec::new();
            let value = this.step(function, var, item, &mut statements);
            let value = this.payload(consumer, value, wrapper);
            statements.push(match var {
                Some(var) => this.assign(var, "=", value),
                None => this.statement(value),
            });
            statements
        });
        let value = var.map_or(self.constant("()"), |var| self.local(var, Usage::Value));
        let statements = start.into_iter().chain([rounds]).collect();
        Some((statements, self.success(consumer, value, Some(wrapper))))
    }

    fn for_each(&mut self, consumer: &Consumer, function: &Node) -> Written {
        self.can_inline(function, 1, Calls::Many).then_some(())?;
        let rounds = self.each(consumer, Some(function), &mut |this, item| {
            let value = this.apply(function, vec![item]);
            vec![this.statement(value)]
        });
        Some((Vec::new(), rounds))
    }

    /// `any`, `all` and `position`.
    fn search(&mut self, consumer: &Consumer, function: &Node) -> Written {
        self.can_inline(function, 1, Calls::Many).then_some(())?;
        let zero = self.constant("0").typed(Ty::named("usize"));
        let (index, start) = (consumer.name == "position")
            .then(|| self.accumulator("index", zero, Some("usize")))
            .unzip();
        let is_all = consumer.name == "all";
        let rounds = self.each(consumer, Some(function), &mut |this, item| {
            let mut test = this.apply(function, vec![item]);
            if is_all {
                let is_postfix = test.callee.is_some()
                    || matches!(test.kind, Kind::Method(_) | Kind::Block(None));
                test = this.operation(if is_postfix { "!$" } else { "!($)" }, vec![test]);
            }
            let found = match index {
                Some(index) => this.operation("Some($)", vec![this.local(index, Usage::Value)]),
                None => this.constant(&(!is_all).to_string()),
            };
            let leave = this.statement(this.give_up(consumer, found));
            let next = index.map(|index| this.assign(index, "+=", this.constant("1")));
            [this.when(test, vec![leave])].into_iter().chain(next).collect()
        });
        let otherwise = if index.is_some() { "None".to_owned() } else { is_all.to_string() };
        let ty = if index.is_some() { Ty::Inert } else { Ty::named("bool") };
        Some((start.into_iter().chain([rounds]).collect(), self.constant(&otherwise).typed(ty)))
    }

    fn first(&mut self, consumer: &Consumer) -> Written {
        let rounds = self.each(consumer, None, &mut |this, item| {
            let found = this.operation("Some($)", vec![item.unwrap_or_default()]);
            vec![this.statement(this.give_up(consumer, found))]
        });
        Some((vec![rounds], self.constant("None").typed(Ty::Unknown)))
    }

    fn count(&mut self, consumer: &Consumer) -> Written {
        let zero = self.constant("0").typed(Ty::named("usize"));
        let (count, start) = self.accumulator("count", zero, Some("usize"));
        let rounds = self.each(consumer, None, &mut |this, item| {
            let mut statements = Vec::new();
            this.bind("item", item.unwrap_or_default(), &mut statements);
            statements.push(this.assign(count, "+=", this.constant("1")));
            statements
        });
        Some((vec![start, rounds], self.local(count, Usage::Value)))
    }

    /// `max` and the like: the method itself chooses between the best so far and each item.
    fn best(&mut self, consumer: &Consumer) -> Written {
        let is_reusable =
            |function: &Node| !function.has_call() && self.can_inline(function, 2, Calls::Many);
        let is_loud = self.setting.items.is_loud(&consumer.ty)
            && self.is_loud_iterator(consumer.chain.source);
        (consumer.arguments.iter().all(is_reusable) && !is_loud).then_some(())?;
        let none = self.constant("None").typed(consumer.ty.clone());
        let (best, start) = self.accumulator("best", none, consumer.ty.annotation().as_deref());
        let rounds = self.each(consumer, None, &mut |this, item| {
            let mut statements = Vec::new();
            let value = this.bind("candidate", item.unwrap_or_default(), &mut statements);
            let mut operands =
                vec![this.local(best, Usage::Value), this.local(value, Usage::Value)];
            operands.extend_from_slice(consumer.arguments);
            let function = if consumer.arguments.is_empty() { "" } else { "$" };
            let template = match consumer.name {
                "max" if consumer.ty.part(0).is_primitive() => "$.max(Some($))".to_owned(),
                name => format!("$.into_iter().chain([$]).{name}({function})"),
            };
            statements.push(this.assign(best, "=", this.operation(&template, operands)));
            statements
        });
        Some((vec![start, rounds], self.local(best, Usage::Value)))
    }
}

/// Where the first generic argument of a type is written.
fn first_argument(ty: &syn::Type) -> Option<Range> {
    let syn::Type::Path(path) = ty else { return None };
    let syn::PathArguments::AngleBracketed(list) = &path.path.segments.last()?.arguments else {
        return None;
    };
    list.args.first().map(Range::of)
}
