//! Finds the methods whose closures can be written out, and makes obstacles of the calls in others.

use super::chains::{Adapter, Chain, method_parts};
use super::options::is_function;
use super::position::Position;
use super::writer::{Writer, replace};
use crate::model::body::Body;
use crate::model::obstacle::RefusalReason;
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::source::Range;
use crate::stdlib::{Property, has};

pub(crate) fn open_closures(body: &mut Body, setting: Setting) {
    let function = &setting.items.functions[body.function];
    let error_macros: Vec<Range> = body.error_macros.iter().map(|hidden| hidden.at).collect();
    let mut writer = Writer {
        setting,
        returns: &setting.items.return_ty(function),
        types: &setting.items.type_scope(function),
        may_release: body.may_release,
        vars: &mut body.vars,
        error_macros: &error_macros,
        folded: &mut body.folded,
        labels: Vec::new(),
        at: 0,
    };
    note_consumed(&mut body.root);
    writer.open(&mut body.root, Position::RESULT);

    let indirect_calls = &mut body.indirect_calls;
    body.root.each_mut(&mut |node| {
        let why = match node.kind {
            Kind::Closure => RefusalReason::InClosure,
            Kind::Constant => RefusalReason::AsValue,
            _ => return,
        };
        node.each_mut(&mut |inner| {
            let callee = inner.callee.take();
            indirect_calls.extend(callee.map(|callee| (callee, why.clone().at(inner.range))));
        });
    });
}

impl Writer<'_> {
    /// Works from the outside in, since only its consumer tells an iterator's `map` from another.
    /// What is written holds the bodies of the closures, and their own methods are opened in turn.
    fn open(&mut self, node: &mut Node, position: Position) {
        if !node.has_call() {
            return;
        }
        if node.template.is_none() && !self.has_turbofish(node) {
            self.at = node.range.end;
            let written = match node.kind {
                Kind::For(_) => self.looped(node),
                Kind::Method(_) | Kind::Try => self
                    .consumed(node, position)
                    .or_else(|| self.extended(node, position))
                    .or_else(|| self.inserted(node))
                    .or_else(|| self.branches(node)),
                _ => None,
            };
            if let Some(written) = written {
                replace(node, written, "$");
            }
        }
        let outer = self.labels.len();
        if let Kind::Block(Some(label)) = &node.kind {
            self.labels.push(label.clone());
        }
        for index in 0..node.children.len() {
            let position = position.of_child(node, index, self.vars, self.setting);
            self.open(&mut node.children[index], position);
        }
        self.labels.truncate(outer);
    }

    /// Whether a method that `node` may open is told a type, which its loop would not be.
    fn has_turbofish(&self, node: &Node) -> bool {
        let is_told = |name: &str| {
            !["collect", "sum", "product"].contains(&name)
                && method_parts(node, self.setting.source).1.is_some()
        };
        let later = match (&node.kind, &node.children[..]) {
            (Kind::Method(name), _) if node.template.is_none() && is_told(name) => return true,
            (Kind::Method(name), [_, items]) if name == "extend" => items,
            (Kind::Method(_) | Kind::Try | Kind::Paren, [inner, ..])
            | (Kind::For(_), [_, inner, _]) => inner,
            _ => return false,
        };
        later.has_call() && self.has_turbofish(later)
    }

    /// A `for` loop over a chain with a call.
    fn looped(&mut self, node: &Node) -> Option<Node> {
        let (Kind::For(label), [pattern, iterator, body]) = (&node.kind, &node.children[..]) else {
            return None;
        };
        let chain = Chain::of(iterator.bare(), self.setting.source);
        let functions = chain.functions();
        let jumps = body.any(&|inner| matches!(inner.kind, Kind::Break(_) | Kind::Continue(_)));
        let is_written = !functions.is_empty()
            && self.can_loop(&chain, "next")
            && !(chain.is_nested() && jumps)
            && self.observable_inner_iterators(&chain) < 2
            && !self.repoint_captures(&[&functions[..], &[body]].concat())
            && pattern.shape().empties;
        is_written.then_some(())?;
        let later = [&functions[1..], &[body]].concat();
        let own = self
            .own_pattern(functions[0], &later)
            .filter(|_| chain.stages[0].adapter != Adapter::Filter);
        let mut statement =
            self.rounds(&chain, own, (label.clone(), node.range.start), &mut |this, item| {
                let item = this.declare(pattern.clone(), None, item.unwrap_or_default());
                vec![item, this.node(Kind::Statement, "$", vec![body.clone()])]
            });
        statement.children.pop()
    }

    /// `list.extend(chain)`, where the chain has a call.
    fn extended(&mut self, call: &Node, position: Position) -> Option<Node> {
        let (Kind::Method(name), [list, iterator]) = (&call.kind, &call.children[..]) else {
            return None;
        };
        let chain = Chain::of(iterator.bare(), self.setting.source);
        let (functions, ty) = (chain.functions(), list.ty.peeled());
        let is_written = name == "extend"
            && !functions.is_empty()
            && has(ty.name(), Property::Extends)
            && !self.setting.items.types.contains_key(ty.name())
            && !list.any(&|part| !matches!(part.kind, Kind::Local(_) | Kind::Field))
            && !list.any(&|part| self.setting.items.may_run_deref(&part.ty))
            && (position.ends_scope || !self.leaks_observably(chain.source))
            && !self.may_gather_by_own_impl(ty, &self.last_item(&chain), "Extend")
            && self.observable_inner_iterators(&chain) < 2
            && !self.repoints(iterator, list)
            && !self.repoint_captures(&functions)
            && self.can_loop(&chain, "extend");
        is_written.then_some(())?;
        self.folded.push(chain.source.range);
        let own = self.own_pattern(functions[0], &[&functions[1..], &[list]].concat());
        let own = own.filter(|_| chain.stages[0].adapter != Adapter::Filter);
        let target = method_parts(call, self.setting.source).0.end;
        let rounds = self.rounds(&chain, own, (None, target), &mut |this, item| {
            let mut statements = Vec::new();
            let item = this.bind("item", item.unwrap_or_default(), &mut statements);
            let item = this.local(item, Usage::Value);
            let template = if ty.name() == "Vec"
                && (item.ty == ty.part(0) || (item.ty.is_vague() && this.setting.items.is_excerpt))
            {
                let path =
                    if list.ty.is_reference() { "Vec::push($, $)" } else { "Vec::push(&mut $, $)" };
                this.setting.items.method_or_path(
                    "$.push($)",
                    if item.ty.is_vague() { path } else { "$.extend([$])" },
                )
            } else {
                "$.extend([$])"
            };
            statements.push(this.statement(this.operation(template, vec![list.clone(), item])));
            statements
        });
        Some(self.block(vec![rounds]).typed(Ty::UNIT))
    }
}

/// A method that can be opened takes its receiver by value, even if that receiver's type is unseen.
fn note_consumed(node: &mut Node) {
    node.each_mut(&mut |part| {
        let (Kind::Method(name), [receiver, .., function]) = (&part.kind, &mut part.children[..])
        else {
            return;
        };
        if ["map", "filter", "filter_map", "flat_map", "fold", "for_each"].contains(&name.as_str())
            && is_function(function)
            && function.has_call()
            && receiver.usage == Usage::Receiver
            && receiver.local().is_some()
            && !receiver.ty.is_reference()
        {
            receiver.usage = Usage::Value;
        }
    });
}
