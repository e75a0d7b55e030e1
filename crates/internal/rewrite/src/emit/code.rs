//! Expressions and patterns: their own source, with new names and new ways out.

use super::assertion::failure_message;
use super::emitter::Emitter;
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Form, Kind, Node, VarId};
use crate::model::ty::Ty;
use crate::print::tree::{Arm, Expr, Keyword, Piece, Position, Shape, Stmt, bracket_balance};
use crate::source::{Range, words};
use crate::stdlib::shielded;
use crate::stdlib::{RECENT, macros};

/// Runs a macro in such a way that, in any build, it cannot leave the function or declare a name.
const FENCE: &str = "let [] = (|| {
    // A `return` or a `let` inside this macro would not compile.
    let () = $;
    [(); 0]
})();";

/// The same for one that is named like `panic!`, and may stand where a value is expected.
const ENDLESS_FENCE: &str = "(|| -> ! {
    // A `return` inside this macro would not compile.
    $
})()";

fn never_ends(name: &str) -> bool {
    macros::standard(name.trim_end_matches('!')).is_some_and(|known| known.never_ends)
}

impl Emitter<'_> {
    pub(super) fn code(&mut self, node: &Node) -> Expr {
        let expr = match &node.kind {
            Kind::Local(var) => self.local(*var, node.range),
            Kind::Bind(var, prefix) => Expr::plain(self.bind(*var, prefix)),
            Kind::Constant if node.ty == Ty::UNIT && words(self.spelled(node)).next().is_none() => {
                Expr::UNIT
            }
            Kind::Return if !self.in_closure => {
                let value = node.children.first().map_or(Expr::UNIT, |value| self.code(value));
                self.give_early(value)
            }
            Kind::Try if self.named_try == Some(node.range) => {
                Expr::variable(&self.plan.words.outcome)
            }
            Kind::Try if !self.in_closure && !self.plan.keeps_try => self.question_mark(node),
            Kind::Closure => {
                let outer = std::mem::replace(&mut self.in_closure, true);
                let text = self.text(node);
                self.in_closure = outer;
                text
            }
            Kind::Macro(name, _) if macros::quotes_condition(name) && node.children.len() == 1 => {
                self.assertion(node)
            }
            Kind::Statement if node.children.first().is_some_and(|call| self.is_fenced(call)) => {
                Expr::written(FENCE, [self.text(&node.children[0])])
            }
            Kind::Macro(name, _) if self.is_fenced(node) && never_ends(name) => {
                Expr::written(ENDLESS_FENCE, [self.text(node)])
            }
            Kind::Macro(..) if self.is_fenced(node) => {
                Expr::Block(vec![Stmt::Whole(Expr::written(FENCE, [self.text(node)]))])
            }
            Kind::Break(_) | Kind::Continue(_) => self.jump(node),
            // The label of a block that stands for a closure or a method is in no text.
            Kind::Block(Some(label)) if !self.spelled(node).starts_with('\'') => {
                Expr::Labelled(label.clone(), self.text(node).into())
            }
            _ => self.text(node),
        };
        match &node.shorthand {
            Some(field) if !self.is_still_named(node, field) => {
                Expr::written("$: $", [Expr::plain(field), expr])
            }
            _ => expr,
        }
    }

    fn is_fenced(&self, node: &Node) -> bool {
        node.is_opaque_macro() && self.member.body.fenced_macros.contains(&node.range)
    }

    /// The template of `node`, or else its source.
    fn spelled<'n>(&'n self, node: &'n Node) -> &'n str {
        node.template.as_deref().unwrap_or_else(|| node.range.text(self.plan.setting.source))
    }

    /// Whether the `x` of `Point { x }` can stay as it is.
    fn is_still_named(&self, node: &Node, field: &str) -> bool {
        let is_field = |name: &str| name.trim_start_matches("r#") == field.trim_start_matches("r#");
        match node.kind {
            Kind::Local(var) => {
                is_field(self.name(var))
                    && self.unnamed.as_ref().is_none_or(|(result, _)| *result != var)
            }
            Kind::Bind(var, prefix) => {
                self.bind(var, prefix).rsplit(' ').next().is_some_and(is_field)
            }
            _ => {
                node.template.is_none()
                    && is_field(&self.spelling.of_source(self.plan.setting.source, node.range))
            }
        }
    }

    fn local(&self, var: VarId, at: Range) -> Expr {
        match (&self.unnamed, self.variable(var)) {
            (Some((result, value)), _) if *result == var => value.clone(),
            // In a format string, `r#type` is written `type`.
            (_, Expr::Variable(mut variable)) => {
                let written = at.text(self.plan.setting.source);
                if variable.name.strip_prefix("r#") == Some(written) {
                    variable.name = written.to_owned();
                }
                Expr::Variable(variable)
            }
            (_, other) => other,
        }
    }

    fn bind(&self, var: VarId, prefix: &str) -> String {
        let declared = &self.member.flat.vars[var];
        let is_moved = declared.is_temporary || self.member.in_scope_at_calls.contains(&var);
        if prefix.is_empty() && is_moved {
            let binding = self.binding(var);
            let lacks_mut = declared.needs_its_mut && !binding.starts_with("mut ");
            return if lacks_mut { format!("mut {binding}") } else { binding };
        }
        format!("{prefix}{}{}", if declared.is_mutable { "mut " } else { "" }, declared.name)
    }

    fn jump(&mut self, node: &Node) -> Expr {
        let value = node.children.first().map(|value| self.code(value));
        if let Some((_, Some(label))) = self.labels.iter().rfind(|(jump, _)| *jump == node.kind) {
            return Expr::jump(Keyword::Break, Some(label), value);
        }
        let keyword = match node.kind {
            Kind::Break(_) => Keyword::Break,
            _ => Keyword::Continue,
        };
        let head = self.spelled(node).split('$').next().unwrap_or("");
        let head = match node.children.first().filter(|_| node.template.is_none()) {
            Some(value) => &self.plan.setting.source[node.range.start..value.range.start],
            None => head,
        };
        let label = head.split_once('\'').map(|(_, rest)| rest.trim_start_matches("r#"));
        let label = label.and_then(|rest| words(rest).next()).map(|name| format!("'{name}"));
        Expr::jump(keyword, label.as_deref(), value)
    }

    /// The node's source or template, with a hole for each child.
    fn text(&mut self, node: &Node) -> Expr {
        let mut children: Vec<(&Node, Expr)> =
            node.children.iter().map(|child| (child, self.code(child))).collect();
        if let Some(ty) = self.annotation(self.type_to_add(node).as_ref()) {
            let pattern = std::mem::replace(&mut children[0].1, Expr::UNIT);
            children[0].1 = Expr::written("$: $", [pattern, ty]);
        }
        // In `let p = a && b`, the test would end before the `&&`.
        if let (Kind::Test, [_, (value, code)]) = (&node.kind, &mut children[..])
            && matches!(value.kind, Kind::And | Kind::Or)
        {
            *code = Expr::written("($)", [code.clone()]);
        }
        let gaps = match &node.template {
            Some(template) => {
                if matches!(node.kind, Kind::Assign | Kind::Update) {
                    children.reverse();
                }
                match &node.kind {
                    Kind::Let(Some(ty)) if self.is_authors(ty) => {
                        self.template_gaps(&template.replace(ty, &shielded(ty)), node.range)
                    }
                    _ => self.template_gaps(template, node.range),
                }
            }
            None => {
                children.sort_by_key(|(child, _)| child.range);
                self.source_gaps(node, &children)
            }
        };
        let gaps =
            if node.form == Form::Struct { self.with_shorthands(gaps, &children) } else { gaps };
        let (mut pieces, mut depth, mut is_first) = (Vec::new(), 0, true);
        let (count, mut holes) = (children.len(), children.into_iter().enumerate());
        let is_followed =
            count > 1 || gaps.last().is_some_and(|(_, code)| !["", ";"].contains(&code.trim()));
        for (piece, code) in gaps {
            depth += bracket_balance(&code);
            is_first &= code.is_empty();
            pieces.push(piece);
            let Some((index, (_, hole))) = holes.next() else { break };
            let position = match (&node.kind, index) {
                (Kind::Macro(..), _) => Position::Enclosed,
                _ if depth > 0 => Position::Enclosed,
                (Kind::If | Kind::Match, 0) | (Kind::For(_), 1) => Position::Condition,
                (Kind::Loop(_), 0) if count == 2 => Position::Condition,
                (Kind::Let(_), 1) if count == 3 => Position::BeforeElse,
                (_, 0) if is_first && is_followed => Position::Leading,
                _ => Position::Other,
            };
            pieces.push(Piece::Hole(position, hole));
        }
        Expr::Text(shape_of(node), pieces)
    }

    /// Writes `Node { key }` where a new variable has the name of its field.
    fn with_shorthands(
        &self,
        mut gaps: Vec<(Piece, String)>,
        children: &[(&Node, Expr)],
    ) -> Vec<(Piece, String)> {
        for ((gap, _), (child, value)) in gaps.iter_mut().zip(children) {
            let is_new = child.local().is_some_and(|var| self.member.flat.vars[var].is_temporary);
            if let (Piece::Plain(text), Expr::Variable(variable), true) = (gap, value, is_new)
                && let Some(before) = text.strip_suffix(&format!("{}: ", variable.name))
                && before.trim_end().ends_with([',', '{'])
            {
                text.truncate(before.len());
            }
        }
        gaps
    }

    /// What lies around the children, each as a piece and without its comments.
    fn source_gaps(&self, node: &Node, children: &[(&Node, Expr)]) -> Vec<(Piece, String)> {
        let (source, written) = (self.plan.setting.source, self.plan.setting.written);
        let is_word = unicode_ident::is_xid_continue;
        let starts =
            [node.range.start].into_iter().chain(children.iter().map(|(child, _)| child.range.end));
        let ends = children.iter().map(|(child, _)| child.range.start).chain([node.range.end]);
        let gap = |(start, end): (usize, usize)| {
            let at = Range::new(start, end);
            let mut text = self.spelling.of_source(written, at);
            // Only a bracket may have parted a child from a keyword, as in `match(…)`.
            if end < node.range.end
                && text.ends_with(is_word)
                && !source[end..].starts_with(is_word)
            {
                text.push(' ');
            }
            if start > node.range.start
                && text.starts_with(is_word)
                && !source[..start].ends_with(is_word)
            {
                text.insert(0, ' ');
            }
            (Piece::Plain(text), at.text(source).to_owned())
        };
        starts.zip(ends).map(gap).collect()
    }

    fn template_gaps(&mut self, template: &str, at: Range) -> Vec<(Piece, String)> {
        let is_missing = |(code, version): &&(&str, u32)| {
            template.contains(code) && !self.plan.setting.allows(*version)
        };
        if let Some(&(_, version)) = RECENT.iter().find(is_missing) {
            self.obstacle = Some(RefusalReason::NeedsRust(version).at(at));
        }
        let template = self.spelling.of_code(template);
        template
            .split('$')
            .map(|fixed| (Piece::Written(fixed.to_owned()), fixed.to_owned()))
            .collect()
    }

    /// A variable that a frame declares again no longer gets its type from the uses there.
    fn type_to_add(&self, node: &Node) -> Option<String> {
        let pattern = node
            .children
            .first()
            .filter(|pattern| node.kind == Kind::Let(None) && pattern.shape().is_name)?;
        let var = pattern.bindings()[0];
        self.member.flat.vars[var]
            .ty
            .annotation()
            .filter(|_| self.member.declared_again.contains(&var))
    }

    /// `assert!` prints its condition, so one that has changed is given its old words.
    fn assertion(&mut self, node: &Node) -> Expr {
        let (condition, source) = (&node.children[0], self.plan.setting.source);
        let old = condition.range.text(source);
        let is_changed = condition.any(&|part| match part.kind {
            Kind::Local(var) => {
                self.name(var) != part.range.text(source) || self.member.flat.vars[var].is_temporary
            }
            Kind::Try => !self.plan.keeps_try,
            Kind::Return | Kind::Break(_) | Kind::Continue(_) => true,
            _ => part.template.is_some(),
        }) || self.spelling.of_source(source, condition.range) != old;
        if !is_changed || source[condition.range.end..node.range.end].contains('"') {
            return self.text(node);
        }
        let is_standard = matches!(&node.kind, Kind::Macro(name, _) if name.ends_with("assert"));
        let Some(message) = failure_message(old).filter(|_| is_standard) else {
            self.obstacle = Some(RefusalReason::AssertionText.at(condition.range));
            return Expr::UNIT;
        };
        let name = node.range.text(source).split('!').next().unwrap_or("");
        Expr::written("$!($, $)", [Expr::plain(name), self.code(condition), Expr::plain(message)])
    }

    /// `?` as the `match` that it stands for, so that it leaves one call and not the loop.
    fn question_mark(&mut self, node: &Node) -> Expr {
        let (operand, returns) = (&node.children[0], &self.member.returns);
        let (success, failure, value) = match returns.name() {
            "Option" => ("Some(value)", "None", "None"),
            "Result" if operand.ty == *returns && returns.is_settled() => {
                ("Ok(value)", "Err(error)", "Err($)")
            }
            name if name.ends_with("Result") => {
                ("Ok(value)", "Err(error)", self.plan.setting.converted_error())
            }
            _ => {
                self.obstacle = Some(RefusalReason::UnknownTry.at(node.range));
                return Expr::UNIT;
            }
        };
        let leave = self.give_early(Expr::written(&value.replace('$', "error"), []));
        let arms = [(success, Expr::plain("value")), (failure, leave)];
        let arms = arms.map(|(pattern, body)| Arm::new(Expr::written(pattern, []), body));
        Expr::Match { value: self.code(operand.bare()).into(), arms: arms.into() }
    }
}

fn shape_of(node: &Node) -> Shape {
    let are_numbers = || {
        node.children.iter().all(|operand| {
            operand.ty.is_number() || matches!(&operand.ty, Ty::Ref(inner) if inner.is_number())
        })
    };
    match (&node.kind, &node.form) {
        (Kind::Paren, _) if node.template.as_deref() != Some("$") => Shape::Bracketed,
        (Kind::If, _) => Shape::If,
        (Kind::Let(_) | Kind::Item, _) => Shape::Declaration,
        (Kind::Statement, _) if !node.any(&Node::is_opaque_macro) => Shape::Statement,
        (Kind::Loop(_) | Kind::For(_) | Kind::Block(Some(_)), _) => Shape::Breakable,
        _ if node.is_opaque_macro() => Shape::Breakable,
        (_, Form::Struct) => Shape::Struct,
        (_, Form::Binary(sign))
            if ["+", "-", "*", "/", "%"].contains(&sign.as_str()) && are_numbers() =>
        {
            Shape::Arithmetic(sign.clone())
        }
        _ => Shape::Other,
    }
}
