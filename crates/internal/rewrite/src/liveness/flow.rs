//! Follows a flattened function, and builds the graph of what it does to its variables.

use std::collections::HashMap;

use super::graph::{Event, Graph};
use crate::flatten::ir::{Action, Block, Head, ResumePoint, Sink, Stmt};
use crate::model::tree::{Kind, Node, Target, Usage, VarId};

#[derive(Default)]
struct Builder {
    /// The first is the function's start.
    events: Vec<Event>,
    predecessors: Vec<Vec<usize>>,
    scopes: Scopes,
    /// The events from which control comes to the next one.
    open: Vec<usize>,
    breaks: HashMap<Target, Vec<usize>>,
    continues: HashMap<Target, Vec<usize>>,
    scope: Vec<VarId>,
}

/// The variables in scope at each point, in the order of their declarations.
type Scopes = HashMap<ResumePoint, Vec<VarId>>;

pub(super) fn graph(body: &Block) -> (Graph, Scopes) {
    let mut builder = Builder::default();
    builder.add(Event::Start);
    body.bindings.iter().for_each(|&parameter| builder.add(Event::Write(parameter)));
    builder.block(body);
    (Graph::new(builder.events, builder.predecessors), builder.scopes)
}

/// The variable that a pattern takes apart, if it is matched whole.
fn subject(value: &Node) -> Option<VarId> {
    match value.kind {
        Kind::Paren | Kind::Deref if value.children[0].usage == value.usage => {
            subject(&value.children[0])
        }
        _ => value.local().filter(|_| value.usage == Usage::Matched),
    }
}

impl Builder {
    fn add(&mut self, event: Event) {
        let from = std::mem::replace(&mut self.open, vec![self.events.len()]);
        self.events.push(event);
        self.predecessors.push(from);
    }

    /// Marks a point, if a call could stop there.
    fn mark(&mut self, point: ResumePoint) {
        self.add(Event::At(point));
        self.scopes.insert(point, self.scope.clone());
    }

    fn block(&mut self, block: &Block) {
        let outer = self.scope.len();
        self.scope.extend(&block.bindings);
        let mut follows_call = false;
        for stmt in &block.stmts {
            let is_loop = matches!(&stmt.action, Action::Compound(head, _) if matches!(**head, Head::Loop { .. }));
            let start = self.events.len();
            if follows_call || is_loop {
                self.mark(stmt.point);
            }
            self.stmt(stmt, start);
            self.scope.extend(stmt.declared());
            follows_call = !stmt.blocks().is_empty() && stmt.has_call();
        }
        self.scope.truncate(outer);
    }

    fn stmt(&mut self, stmt: &Stmt, start: usize) {
        match &stmt.action {
            Action::Expression(node) | Action::Verbatim(node) => self.node(node),
            Action::Declare(var) => self.add(Event::Declare(*var)),
            Action::Call(call) => {
                call.arguments.iter().for_each(|argument| self.node(argument));
                call.pushed_variables().into_iter().for_each(|var| self.add(Event::Read(var)));
                self.mark(stmt.point + 1);
                self.add(Event::Write(call.result));
            }
            Action::Compound(head, blocks) => self.compound(head, blocks, start),
            _ => {}
        }
        match &stmt.sink {
            Sink::Let(pattern, _) => self.node(pattern),
            Sink::Assign(var) => self.add(Event::Write(*var)),
            Sink::Return => self.open.clear(),
            Sink::Discard | Sink::Value => {}
        }
    }

    fn compound(&mut self, head: &Head, blocks: &[Block], start: usize) {
        let run = |this: &mut Self, index: usize| {
            blocks.get(index).into_iter().for_each(|block| this.block(block))
        };
        match head {
            Head::If(condition) => self.either(condition, run),
            Head::Match(value, arms) => {
                let heads: Vec<_> =
                    arms.iter().map(|arm| (&arm.pattern, arm.guard.as_ref())).collect();
                self.arms(value, &heads, run);
            }
            Head::Loop { target, condition, .. } => {
                let ended = condition.as_ref().map(|condition| self.condition(condition));
                run(self, 0);
                self.close_loop(*target, start, ended.unwrap_or_default());
            }
            Head::Block(label) => {
                run(self, 0);
                if let Some(Kind::Break(target)) = label.exit() {
                    self.open.extend(self.breaks.remove(&target).unwrap_or_default());
                }
            }
            Head::LetElse(pattern, _, value) => self.let_else(pattern, value, |this| run(this, 0)),
        }
    }

    fn node(&mut self, node: &Node) {
        let children = &node.children;
        let run = |this: &mut Self, nodes: &[Node]| nodes.iter().for_each(|node| this.node(node));
        match node.kind {
            Kind::Local(var) if node.usage == Usage::Assigned => {
                self.add(Event::Name(var, node.range));
                self.add(Event::Write(var));
            }
            Kind::Local(var) => self.used(var, node),
            Kind::Bind(var, _) => self.add(Event::Write(var)),
            Kind::Closure => node.each(&mut |inner| match inner.kind {
                Kind::Local(var) => self.used(var, inner),
                Kind::Bind(var, _) => self.add(Event::Write(var)),
                _ => {}
            }),
            Kind::If => self.either(&children[0], |this, index| {
                run(this, children.get(index + 1..index + 2).unwrap_or(&[]))
            }),
            Kind::And | Kind::Test => self.either(node, |_, _| {}),
            Kind::Or => self.either(&children[0], |this, index| run(this, &children[1..=index])),
            Kind::Match => {
                let arms = &children[1..];
                let heads: Vec<_> = arms
                    .iter()
                    .map(|arm| (&arm.children[0], arm.children[1..].iter().nth_back(1)))
                    .collect();
                self.arms(&children[0], &heads, |this, index| {
                    arms[index].children.last().into_iter().for_each(|body| this.node(body))
                });
            }
            Kind::Loop(_) | Kind::For(_) => self.plain_loop(node),
            Kind::Let(_) if children.len() == 1 => {
                node.bindings().into_iter().for_each(|var| self.add(Event::Declare(var)))
            }
            Kind::Let(_) => {
                self.let_else(&children[0], &children[1], |this| run(this, &children[2..]))
            }
            Kind::Macro(_, eager) if eager < children.len() => {
                run(self, &children[..eager]);
                let skipped = self.open.clone();
                run(self, &children[eager..]);
                self.open.extend(skipped);
            }
            _ => run(self, children),
        }
        match node.kind {
            Kind::Break(target) => self.breaks.entry(target).or_default().append(&mut self.open),
            Kind::Continue(target) => {
                self.continues.entry(target).or_default().append(&mut self.open)
            }
            Kind::Block(Some(_)) => {
                self.open.extend(self.breaks.remove(&node.range.start).unwrap_or_default())
            }
            Kind::Return | Kind::Macro(..) if !node.finishes() => self.open.clear(),
            _ => {}
        }
    }

    fn used(&mut self, var: VarId, name: &Node) {
        self.add(Event::Name(var, name.range));
        self.add(Event::Read(var));
        if name.usage == Usage::Value {
            self.add(Event::Empty(var));
        } else if name.usage.may_change() {
            self.add(Event::Fill(var));
        }
    }

    /// Leaves the paths on which `condition` holds open, and returns the others.
    fn condition(&mut self, condition: &Node) -> Vec<usize> {
        match (&condition.kind, &condition.children[..]) {
            (Kind::And, [left, right]) => [self.condition(left), self.condition(right)].concat(),
            (Kind::Test, [pattern, value]) => self.test(pattern, value),
            _ => {
                self.node(condition);
                self.open.clone()
            }
        }
    }

    fn test(&mut self, pattern: &Node, value: &Node) -> Vec<usize> {
        self.node(value);
        let before = self.open.clone();
        self.empty_if(pattern.shape().fails_on_none, value);
        let failed = std::mem::replace(&mut self.open, before);
        self.empty_if(pattern.shape().empties, value);
        self.node(pattern);
        failed
    }

    fn empty_if(&mut self, is_emptied: bool, value: &Node) {
        if let Some(var) = subject(value).filter(|_| is_emptied) {
            self.add(Event::Empty(var));
        }
    }

    /// Runs branch 0 where `condition` holds, and branch 1 elsewhere.
    fn either(&mut self, condition: &Node, mut branch: impl FnMut(&mut Self, usize)) {
        let failed = self.condition(condition);
        branch(self, 0);
        let after_first = std::mem::replace(&mut self.open, failed);
        branch(self, 1);
        self.open.extend(after_first);
    }

    fn let_else(&mut self, pattern: &Node, value: &Node, otherwise: impl FnOnce(&mut Self)) {
        let failed = self.test(pattern, value);
        let matched = std::mem::replace(&mut self.open, failed);
        otherwise(self);
        self.open = matched;
    }

    fn arms(
        &mut self,
        value: &Node,
        heads: &[(&Node, Option<&Node>)],
        mut body: impl FnMut(&mut Self, usize),
    ) {
        self.node(value);
        let mut untried = std::mem::take(&mut self.open);
        let (mut ends, mut is_none) = (Vec::new(), false);
        for (index, &(pattern, guard)) in heads.iter().enumerate() {
            self.open.clone_from(&untried);
            self.node(pattern);
            untried.extend(guard.map(|guard| self.condition(guard)).unwrap_or_default());
            self.empty_if(pattern.shape().empties || is_none, value);
            is_none |= pattern.shape().fails_on_none && guard.is_none();
            body(self, index);
            ends.append(&mut self.open);
        }
        self.open = ends;
    }

    fn plain_loop(&mut self, node: &Node) {
        if let [_, iterable, _] = &node.children[..] {
            self.node(iterable);
        }
        let start = self.events.len();
        self.add(Event::Nothing);
        let ended = match &node.children[..] {
            [pattern, _, _] => {
                self.node(pattern);
                vec![start]
            }
            [condition, _] => self.condition(condition),
            _ => Vec::new(),
        };
        node.children.last().into_iter().for_each(|body| self.node(body));
        self.close_loop(node.range.start, start, ended);
    }

    fn close_loop(&mut self, target: Target, start: usize, ended: Vec<usize>) {
        let again = [
            std::mem::replace(&mut self.open, ended),
            self.continues.remove(&target).unwrap_or_default(),
        ];
        self.predecessors[start].extend(again.concat());
        self.open.extend(self.breaks.remove(&target).unwrap_or_default());
    }
}
