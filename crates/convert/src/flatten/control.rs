//! Branches and loops that hold a call.

use std::rc::Rc;

use super::blocks::{bare_return, comments_between, inner_sink};
use super::flattener::{Flattener, Outcome};
use super::temporaries::{holds, leaks};
use crate::ir::{Action, Arm, Block, Head, Sink, Stmt};
use crate::obstacle::Why;
use crate::text::{Range, words};
use crate::tree::{Kind, Node, Shape, Usage};
use crate::ty::Ty;

/// Methods whose result is an iterator already.
const ITERATOR_METHODS: &[&str] = &[
    "iter",
    "iter_mut",
    "into_iter",
    "chars",
    "char_indices",
    "bytes",
    "lines",
    "enumerate",
    "rev",
    "zip",
    "skip",
    "step_by",
    "copied",
    "cloned",
    "keys",
    "values",
    "values_mut",
    "windows",
    "chunks",
    "drain",
    "flatten",
    "chain",
    "split_whitespace",
];

fn has_test(condition: &Node) -> bool {
    condition.kind == Kind::Test
        || (condition.kind == Kind::And && condition.children.iter().any(has_test))
}

impl Flattener<'_> {
    /// Emits `node`, with its value going to `sink`. `keep` says that a call will follow while the
    /// temporaries of `node` are alive.
    pub(super) fn lower(&mut self, node: Node, mut sink: Sink, keep: bool) -> Outcome {
        let mut node = node.into_bare();
        let is_open = node.has_call() || (keep && leaks(self.setting, &node));
        let is_compound = is_compound(&node);
        // Each branch may end up in a different copy of the code, with no other to give it a type.
        if let (Sink::Let(_, annotation @ None), true) = (&mut sink, is_open && is_compound) {
            if node.ty.any(&|part| *part == Ty::Number) {
                return Err(Why::UnknownNumber.at(node.range));
            }
            *annotation = node.ty.annotation();
        }
        let can_be_left = matches!(node.kind, Kind::Loop(_) | Kind::For(_) | Kind::Block(Some(_)));
        if is_open && can_be_left && matches!(sink, Sink::Return) {
            if !node.finishes() {
                return self.lower(node, Sink::Discard, keep);
            }
            node = self.named(node, |this, node, sink| this.lower(node, sink, keep))?;
        }
        match node.kind {
            Kind::Return => self.exit(node.children.pop()),
            Kind::Block(_) if is_open => self.block(node, sink, keep),
            Kind::If if is_open && self.setting.edition.has_late_temporaries() => {
                self.branches(node, sink, keep)
            }
            Kind::If if is_open => {
                self.in_scope(sink, |this, sink| this.branches(node, sink, false))
            }
            Kind::Match if is_open => self.choice(node, sink, keep),
            Kind::And | Kind::Or if node.children[1].has_call() => self.short_circuit(node, sink),
            Kind::Loop(_) if is_open => self.repeat(node, sink),
            Kind::For(_) if is_open => self.in_scope(sink, |this, sink| this.iterate(node, sink)),
            _ => {
                let value = self.residue(node, keep)?;
                self.finish(value, sink);
                Ok(())
            }
        }
    }

    fn finish(&mut self, mut value: Node, sink: Sink) {
        if let (Sink::Discard, Some(var)) = (&sink, value.local()) {
            if !self.vars[var].is_loud {
                return;
            }
            value = Node::written(Kind::Operation, "drop($)", vec![value]);
        }
        self.emit(Stmt::new(sink, Action::Expression(Rc::new(value))));
    }

    fn exit(&mut self, value: Option<Node>) -> Outcome {
        let sink = if self.returns_unit { Sink::Discard } else { Sink::Return };
        if let Some(value) = value {
            self.in_scope(sink, |this, sink| this.lower(value, sink, false))?;
        }
        if self.returns_unit {
            self.emit(bare_return());
        }
        Ok(())
    }

    fn short_circuit(&mut self, mut node: Node, sink: Sink) -> Outcome {
        let (right, left) = (node.children.remove(1), node.children.remove(0));
        let (left, _) = self.isolated(left)?;
        let constant = Node::written(
            Kind::Constant,
            if node.kind == Kind::Or { "true" } else { "false" },
            vec![],
        );
        let mut blocks = vec![self.branch(right, inner_sink(&sink))?];
        let condition = match (&node.kind, &sink) {
            (Kind::And, Sink::Discard) => left,
            (_, Sink::Discard) => Node::written(Kind::Operation, "!($)", vec![left.into_bare()]),
            _ => {
                blocks.insert(
                    usize::from(node.kind == Kind::And),
                    self.branch(constant, inner_sink(&sink))?,
                );
                left
            }
        };
        self.emit(Stmt::compound(sink, Head::If(condition.into_bare()), blocks));
        Ok(())
    }

    fn branches(&mut self, mut node: Node, sink: Sink, keep: bool) -> Outcome {
        let mut condition = node.children.remove(0);
        if condition.kind == Kind::And && condition.has_call() && node.children.len() == 1 {
            // `if a && b { … }` is `if a { if b { … } }`.
            let (right, left) = (condition.children.remove(1), condition.children.remove(0));
            let inner = Node::written(Kind::If, "if $ $", vec![right, node.children.remove(0)]);
            return self.branches(
                Node::written(Kind::If, "if $ { $ }", vec![left, inner]),
                sink,
                keep,
            );
        }
        let is_late = self.setting.edition.has_late_temporaries();
        let kept_before = self.scope.kept.len();
        let waits = node.children[0].has_call() || (is_late && node.has_call());
        if condition.kind == Kind::Test {
            condition.children[1] =
                self.operand(std::mem::take(&mut condition.children[1]), keep || waits)?;
        } else if !has_test(&condition) {
            condition = self.isolated(condition)?.0;
        } else if condition.has_call() {
            return Err(Why::InLetChain.at(condition.range));
        } else if waits
            && condition.any(&|test| test.kind == Kind::Test && leaks(self.setting, test))
        {
            return Err(Why::Temporary.at(condition.range));
        }
        let kept = self.scope.kept[kept_before..].to_vec();
        let mut blocks = Vec::new();
        for branch in node.children {
            blocks.push(self.branch(branch, inner_sink(&sink))?);
        }
        blocks[0].bindings = condition.bindings();
        if let (false, Some(otherwise)) = (is_late, blocks.get_mut(1)) {
            if !kept.is_empty() && leaks(self.setting, &condition) {
                return Err(Why::Temporary.at(condition.range));
            }
            for var in kept {
                let local = Node::new(Kind::Local(var), condition.range, Vec::new());
                let dropped = Node::written(Kind::Operation, "drop($)", vec![local]);
                otherwise.stmts.insert(0, Stmt::of(Action::Expression(Rc::new(dropped))));
            }
        }
        self.emit_with_head(sink, Head::If(condition.into_bare()), blocks)
    }

    /// Emits an `if` or `match`. Before edition 2024, temporaries left in its head would outlive
    /// the variables that stand for earlier ones, unless it is a statement.
    fn emit_with_head(&mut self, sink: Sink, head: Head, blocks: Vec<Block>) -> Outcome {
        if let Head::If(value) | Head::Match(value, _) = &head
            && self.setting.edition.has_late_temporaries()
            && !self.scope.kept.is_empty()
            && (value.kind == Kind::Test || matches!(head, Head::Match(..)))
            && holds(self.setting, value)
        {
            return Err(Why::Temporary.at(value.range));
        }
        self.emit(Stmt::compound(sink, head, blocks));
        Ok(())
    }

    fn choice(&mut self, mut node: Node, sink: Sink, keep: bool) -> Outcome {
        let value = std::mem::take(&mut node.children[0]);
        let mut done = value.range.end;
        let waits = keep || node.has_call();
        let value = self.operand(value, waits)?;
        if !waits {
            node.children[0] = value;
            self.finish(node, sink);
            return Ok(());
        }
        let (mut arms, mut blocks) = (Vec::<Arm>::new(), Vec::new());
        for mut arm in node.children.into_iter().skip(1) {
            let (on_line, mut comments) =
                comments_between(self.setting.source, done, arm.range.start);
            arms.last_mut()
                .map_or(&mut comments, |previous| &mut previous.comments)
                .extend(on_line);
            done = arm.range.end;
            let pattern = arm.children.remove(0);
            let body = arm.children.pop().unwrap_or_default();
            let guard = arm.children.pop();
            if let Some(guard) = guard.as_ref().filter(|guard| guard.has_call()) {
                return Err(Why::InGuard.at(guard.range));
            }
            if let Some(guard) = guard.as_ref().filter(|guard| has_test(guard)) {
                return Err(Why::Unsupported("an `if let` guard").at(guard.range));
            }
            let path = pattern.range.text(self.setting.source).split(['(', '{', '|']).next();
            let variant = path
                .and_then(|path| words(path).last())
                .filter(|name| self.setting.items.variants.contains_key(*name));
            let outer_case = self.case.clone();
            self.case = variant.map_or(outer_case.clone(), str::to_owned);
            blocks.push(Block {
                bindings: pattern.bindings(),
                ..self.branch(body, inner_sink(&sink))?
            });
            self.case = outer_case;
            arms.push(Arm { comments, pattern, guard });
        }
        if let Some(last) = arms.last_mut() {
            last.comments.extend(comments_between(self.setting.source, done, node.range.end).0);
        }
        self.emit_with_head(sink, Head::Match(value.into_bare(), arms), blocks)
    }

    fn repeat(&mut self, mut node: Node, sink: Sink) -> Outcome {
        let (Kind::Loop(label), target) = (node.kind, node.range.start) else { return Ok(()) };
        let mut body = node.children.pop().unwrap_or_default();
        let mut condition = node.children.pop();
        let needs_statements = |condition: &mut Node| {
            condition.has_call()
                || condition.any(&|test| test.kind == Kind::Test && leaks(self.setting, test))
        };
        if let Some(condition) = condition.take_if(needs_statements) {
            let leave = Node::written(Kind::Break(target), "break", Vec::new());
            body = Node::written(Kind::If, "if $ $ else { $ }", vec![condition, body, leave]);
        }
        let bindings = condition.as_ref().map(Node::bindings).unwrap_or_default();
        let body = Block { bindings, ..self.branch(body, Sink::Discard)? };
        self.emit(Stmt::compound(sink, Head::Loop { target, label, condition }, vec![body]));
        Ok(())
    }

    fn iterate(&mut self, mut node: Node, sink: Sink) -> Outcome {
        let waits = node.children[2].has_call();
        node.children[1] = self.residue(std::mem::take(&mut node.children[1]), waits)?;
        let (Kind::For(label), true) = (node.kind.clone(), waits) else {
            self.finish(node, sink);
            return Ok(());
        };
        let Ok([mut pattern, iterable, body]) = <[Node; 3]>::try_from(node.children) else {
            return Ok(());
        };
        let iterator = self.iterator(iterable, &pattern);
        let mut body = self.branch(body, Sink::Discard)?;
        if !pattern.shape().empties {
            // What the pattern leaves of an item lives to the end of the round.
            let item = self.temporary("item", &pattern.ty);
            self.vars[item].is_mutable = true;
            let whole =
                Node::new(Kind::Local(item), pattern.range, Vec::new()).used(Usage::Matched);
            let parts = std::mem::replace(&mut pattern, self.name_pattern(item));
            let statement = Node::written(Kind::Let(None), "let $ = $;", vec![parts, whole]);
            body.stmts.insert(0, Stmt::of(Action::Verbatim(Rc::new(statement))));
        }
        body.bindings = pattern.bindings();
        let functions = &self.setting.items.functions;
        let has_own_next =
            self.setting.items.named("next").iter().any(|&id| functions[id].trait_name().is_none());
        let next = Node::written(
            Kind::Operation,
            if has_own_next { "Iterator::next(&mut $)" } else { "$.next()" },
            vec![iterator],
        );
        let some = Node::written(Kind::Pattern(Shape::default()), "Some($)", vec![pattern]);
        let condition = Some(Node::written(Kind::Test, "let $ = $", vec![some, next]));
        self.emit(Stmt::compound(
            sink,
            Head::Loop { target: node.range.start, label, condition },
            vec![body],
        ));
        Ok(())
    }

    /// Emits the variable that a `for` loop's iterator becomes, and returns a use of it.
    fn iterator(&mut self, iterable: Node, pattern: &Node) -> Node {
        let items = self.setting.items;
        let (mut iterable, range) = (iterable.into_bare(), pattern.range);
        let is_list = |ty: &Ty| {
            let is_standard = matches!(
                ty.name(),
                "Vec" | "VecDeque" | "Option" | "HashMap" | "BTreeMap" | "HashSet" | "BTreeSet"
            );
            (is_standard && !items.types.contains_key(ty.name())) || matches!(ty, Ty::Slice(_))
        };
        let ty = iterable.ty.clone();
        let borrows_list = ty.is_reference() && is_list(&ty.part(0));
        let is_iterator = match &iterable.kind {
            Kind::Method(name) => {
                ITERATOR_METHODS.contains(&name.as_str()) && items.named(name).is_empty()
            }
            _ => ty.name().starts_with("Range") && !items.types.contains_key(ty.name()),
        };
        let is_postfix = |node: &Node| {
            matches!(
                node.kind,
                Kind::Local(_)
                    | Kind::Field
                    | Kind::Index
                    | Kind::Method(_)
                    | Kind::Paren
                    | Kind::Try
            )
        };
        let template = if is_iterator {
            "$"
        } else if borrows_list
            && (is_postfix(&iterable)
                || (iterable.kind == Kind::Borrow && is_postfix(&iterable.children[0])))
        {
            if iterable.kind == Kind::Borrow {
                iterable = iterable.children.remove(0);
            }
            if matches!(ty, Ty::RefMut(_)) { "$.iter_mut()" } else { "$.iter()" }
        } else if is_list(&ty) && !matches!(ty, Ty::Slice(_)) && is_postfix(&iterable) {
            "$.into_iter()"
        } else {
            "IntoIterator::into_iter($)"
        };
        let item = pattern.bindings().last().map_or("round", |&var| {
            self.vars[var].name.trim_start_matches("r#").trim_start_matches('_')
        });
        let name = match self.name_for(&iterable).as_str() {
            _ if ty.name().starts_with("Range") && item.len() < 3 => format!("{item}_range"),
            name if name == "value" || iterable.kind == Kind::Index => format!("{item}_iter"),
            name => format!("{name}_iter"),
        };
        let var = self.temporary(&name, &Ty::Inert);
        let has_own_iterator = items.types.contains_key(ty.peeled().name()) || ty.is_reference();
        self.vars[var].is_loud = !borrows_list && (items.is_loud(&ty) || has_own_iterator);
        self.vars[var].is_mutable = true;
        self.scope.kept.extend(self.vars[var].is_loud.then_some(var));
        self.finish(Node::written(Kind::Operation, template, vec![iterable]), self.binding(var));
        Node::new(Kind::Local(var), Range::empty(range.start), Vec::new()).used(Usage::Changed)
    }
}

/// Whether `node` decides which of its children run.
pub(super) fn is_compound(node: &Node) -> bool {
    match node.kind {
        Kind::If | Kind::Match | Kind::Block(_) | Kind::Loop(_) | Kind::For(_) => true,
        Kind::And | Kind::Or => node.children[1].has_call(),
        _ => false,
    }
}
