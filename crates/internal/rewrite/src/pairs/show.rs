//! What lies between two passes, as text. A recursive call is marked `CALL`.

use crate::flatten::ir::{Action, Block, Head, Sink, Stmt};
use crate::model::body::Var;
use crate::model::tree::{Kind, Node, VarId};
use crate::print::indented;
use crate::source::splice;

pub(super) struct Show<'a> {
    pub(super) source: &'a str,
    pub(super) vars: &'a [Var],
}

impl Show<'_> {
    /// Temporaries have no names of their own yet, so each has its number.
    fn name(&self, var: VarId) -> String {
        let Var { name, is_temporary, .. } = &self.vars[var];
        if *is_temporary { format!("{name}{var}") } else { name.clone() }
    }

    pub(super) fn names(&self, vars: &[VarId]) -> String {
        vars.iter().map(|&var| self.name(var)).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn node(&self, node: &Node) -> String {
        let mut children: Vec<_> =
            node.children.iter().map(|child| (child.range, self.node(child))).collect();
        let text = match (&node.kind, &node.template) {
            (Kind::Local(var), _) => self.name(*var),
            (Kind::Bind(var, prefix), _) => format!("{prefix}{}", self.name(*var)),
            (_, None) => splice(self.source, node.range, children),
            (kind, Some(template)) => {
                if matches!(kind, Kind::Assign | Kind::Update) {
                    children.reverse();
                }
                let holes = children.into_iter().map(|(_, text)| text).chain([String::new()]);
                let filled: String = template
                    .split('$')
                    .zip(holes)
                    .map(|(fixed, hole)| format!("{fixed}{hole}"))
                    .collect();
                filled.replace('\n', " ")
            }
        };
        if node.callee.is_some() { format!("CALL {text}") } else { text }
    }

    pub(super) fn stmts(&self, stmts: &[Stmt]) -> String {
        indented(&stmts.iter().map(|stmt| self.stmt(stmt) + "\n").collect::<String>())
    }

    fn stmt(&self, stmt: &Stmt) -> String {
        let action = match &stmt.action {
            Action::Expression(node)
            | Action::Verbatim(node)
            | Action::View(node)
            | Action::Reclaim(node) => self.node(node),
            Action::Comment { text, .. } => text.clone(),
            Action::Declare(var) => format!("let {}", self.name(*var)),
            Action::Rebind(var) => format!("let {0} = {0}", self.name(*var)),
            Action::Tie(var) => format!("TIE {}", self.name(*var)),
            Action::Call(call) => {
                let arguments: Vec<String> =
                    call.arguments.iter().map(|node| self.node(node)).collect();
                format!("let {} = CALL({})", self.name(call.result), arguments.join(", "))
            }
            Action::Receive(call) => format!("let {} = RETURNED", self.name(call.result)),
            Action::Jump(point) => format!("GO TO {point}"),
            Action::Compound(head, blocks) => self.compound(head, blocks),
        };
        match &stmt.sink {
            Sink::Let(pattern, _) => format!("let {} = {action}", self.node(pattern)),
            Sink::Assign(var) => format!("{} = {action}", self.name(*var)),
            Sink::Return if stmt.blocks().is_empty() => format!("return {action}"),
            _ => action,
        }
    }

    fn compound(&self, head: &Head, blocks: &[Block]) -> String {
        let blocks: Vec<String> =
            blocks.iter().map(|block| format!("{{\n{}}}", self.stmts(&block.stmts))).collect();
        match head {
            Head::If(condition) => format!("if {} {}", self.node(condition), blocks.join(" else ")),
            Head::Match(value, arms) => {
                let arms = arms
                    .iter()
                    .zip(blocks)
                    .map(|(arm, block)| format!("{} => {block}\n", self.node(&arm.pattern)));
                format!("match {} {{\n{}}}", self.node(value), arms.collect::<String>())
            }
            Head::Loop { condition: Some(condition), .. } => {
                format!("while {} {}", self.node(condition), blocks[0])
            }
            Head::Loop { .. } => format!("loop {}", blocks[0]),
            Head::Block(_) => blocks.concat(),
            Head::LetElse(pattern, _, value) => {
                format!("let {} = {} else {}", self.node(pattern), self.node(value), blocks[0])
            }
        }
    }
}
