//! Statements, and the pushes and jumps that stand for calls.

use super::code::Printer;
use crate::flatten::leaks;
use crate::ir::{Action, Block, Call, Head, Label, Point, Sink, Stmt, assigns, finishes, has_jump};
use crate::member::first_use;
use crate::plan::{Style, can_push_first, label};
use crate::tree::{Kind, Node, Usage};
use crate::ty::Ty;

impl Printer<'_> {
    /// `is_last` says that the end of `stmts` is the end of the segment.
    pub(super) fn stmts(&mut self, mut stmts: &[Stmt], is_last: bool) -> String {
        if let [rest @ .., last] = stmts
            && is_last
            && last.is_bare_return()
            && self.plan.is_unit()
            && self.plan.has_stack()
        {
            stmts = rest;
        }
        let last = stmts.iter().rposition(|stmt| !stmt.is_comment());
        let mut text = String::new();
        for (index, stmt) in stmts.iter().enumerate() {
            let mut line = self.name_try(stmt);
            line += &self.stmt(stmt, &stmts[index..], is_last && Some(index) == last);
            self.named_try = None;
            match &stmt.action {
                Action::Comment { ends_line: true, .. } if text.ends_with(";\n") => {
                    text.insert_str(text.len() - 1, &format!(" {line}"))
                }
                Action::Comment { .. } if !(line.is_empty() && text.is_empty()) => {
                    text += &format!("{line}\n")
                }
                _ if line.is_empty() => {}
                _ => text += &format!("{line}\n"),
            }
        }
        text
    }

    /// A `let` for the `?` that a branch tests, which would otherwise print as `match match`.
    fn name_try(&mut self, stmt: &Stmt) -> String {
        let plan = self.plan;
        let can_wait = |value: &&Node| {
            value.kind == Kind::Try
                && (value.usage == Usage::Value || !plan.setting.items.is_loud(&value.ty))
                && !leaks(plan.setting, value)
        };
        match tested(stmt).filter(can_wait) {
            Some(value) if !plan.keeps_try && plan.style == Style::Short => {
                let text = format!("let {} = {};\n", plan.words.outcome, self.code(value));
                self.named_try = Some(value.range);
                text
            }
            _ => String::new(),
        }
    }

    fn stmt(&mut self, stmt: &Stmt, rest: &[Stmt], is_last: bool) -> String {
        let value = match &stmt.action {
            Action::Comment { text, .. } => return text.clone(),
            Action::Verbatim(node) => return self.code(node),
            Action::Declare(var) if !assigns(self.segment, *var) => return String::new(),
            Action::Declare(var) => {
                let declared = &self.member.flat.vars[*var];
                let ty = declared.annotation.clone().or_else(|| declared.ty.annotation());
                return format!("let {}{};", self.binding(*var), annotation(ty.as_ref()));
            }
            Action::Rebind(var) => {
                return format!("let {} = {};", self.binding(*var), self.name(*var));
            }
            Action::Receive(call) => return self.receive(call, rest),
            Action::Call(call) => return self.call(stmt, call, is_last),
            Action::Jump(point) => {
                let nothing = if self.plan.is_optional { "None" } else { "()" };
                return format!("{}\n{}", self.push(*point), self.finish(nothing, is_last))
                    .trim_end()
                    .to_owned();
            }
            Action::Expression(node) if matches!(stmt.sink, Sink::Return) => {
                let setting = self.plan.setting;
                // As the last expression of a block, its temporaries would outlive the variables.
                let has_loud = self.member.flat.vars.iter().any(|var| var.is_loud);
                let must_jump =
                    setting.edition.has_late_temporaries() && has_loud && leaks(setting, node);
                let value = self.code(node);
                return if node.finishes() {
                    self.finish(&self.result(value), is_last && !must_jump)
                } else {
                    format!("{value};")
                };
            }
            Action::Expression(node) => self.code(node),
            Action::Compound(head, blocks) => {
                let passes_on = matches!(stmt.sink, Sink::Return)
                    || (matches!(stmt.sink, Sink::Discard)
                        && (self.plan.is_unit() || !stmt.finishes()));
                self.compound(head, blocks, is_last && passes_on)
            }
        };
        let is_block = match &stmt.action {
            Action::Expression(node) => {
                node.ty == Ty::UNIT
                    && matches!(
                        node.kind,
                        Kind::If | Kind::Match | Kind::For(_) | Kind::Loop(_) | Kind::Block(_)
                    )
            }
            _ => true,
        };
        match &stmt.sink {
            Sink::Let(pattern, ty) if stmt.finishes() => {
                format!("let {}{} = {value};", self.code(pattern), annotation(ty.as_ref()))
            }
            Sink::Assign(var) if stmt.finishes() => format!("{} = {value};", self.name(*var)),
            Sink::Value => value,
            _ if value == "()" => String::new(),
            _ if is_block => value,
            _ => format!("{value};"),
        }
    }

    fn finish(&mut self, value: &str, is_last: bool) -> String {
        match value {
            _ if !is_last || !self.plan.has_stack() => format!("{};", self.leave(value)),
            "()" => String::new(),
            _ => value.to_owned(),
        }
    }

    fn receive(&mut self, call: &Call, rest: &[Stmt]) -> String {
        let (returned, var) = (&self.plan.words.returned, call.result);
        let result = &self.member.flat.vars[var];
        if !self.member.uses(rest, var) && !result.is_loud {
            return String::new();
        }
        if let Some(variant) = self.plan.result_variant(call.member) {
            let pattern = format!("{variant}({})", self.binding(var));
            let pattern = if self.plan.is_optional { format!("Some({pattern})") } else { pattern };
            return format!("let {pattern} = {returned} else {{ unreachable!() }};");
        }
        let value = match (self.plan.is_unit(), self.plan.is_optional) {
            (true, _) => "()".to_owned(),
            (false, true) => format!("{returned}.unwrap()"),
            (false, false) => returned.clone(),
        };
        let is_saved =
            self.member.machine.frames.keys().any(|point| self.member.saved(*point).contains(&var));
        let mut is_changed = false;
        crate::ir::each_node(rest, &mut |node| {
            is_changed |= node.local() == Some(var) && node.usage != Usage::Value
        });
        let is_temporary = self.plan.is_optional && is_changed;
        if is_saved || is_temporary || (result.is_loud && first_use(rest, var).is_none()) {
            return format!("let {} = {value};", self.binding(var));
        }
        self.unnamed = Some((var, value));
        String::new()
    }

    fn push(&self, point: Point) -> String {
        let fields: Vec<&str> =
            self.member.saved(point).iter().map(|&var| self.name(var)).collect();
        format!(
            "{}.push({});",
            self.plan.stack(),
            self.plan.frame(self.index, point, &fields.join(", "))
        )
    }

    fn call(&mut self, stmt: &Stmt, call: &Call, is_last: bool) -> String {
        let plan = self.plan;
        let arguments: Vec<String> =
            call.arguments.iter().map(|argument| self.code(argument.bare())).collect();
        let mut lines = match &arguments[..] {
            _ if plan.members.len() > 1 => {
                vec![format!("{} = {};", plan.words.arguments, plan.call(call.member, &arguments))]
            }
            [] => Vec::new(),
            _ if plan.assigns_parameters => self.assignments(call, arguments),
            _ => vec![format!("{} = {};", plan.words.arguments, tuple(&arguments))],
        };
        if let Some(point) = self.member.pushed_by(stmt) {
            let is_first = can_push_first(plan.setting, self.member, stmt, call);
            lines.insert(if is_first { 0 } else { lines.len() }, self.push(point));
        }
        if plan.has_stack() || self.depth > 0 {
            lines.push(format!("continue {};", plan.words.call_label));
        } else if !is_last {
            lines.push("continue;".to_owned());
        }
        lines.join("\n")
    }

    /// One assignment for each parameter that changes, or one for all if they depend on each other.
    fn assignments(&self, call: &Call, texts: Vec<String>) -> Vec<String> {
        let all = self.member.varying.iter().zip(&call.arguments).zip(texts);
        let changing: Vec<_> =
            all.filter(|((var, argument), _)| argument.local() != Some(**var)).collect();
        let is_entangled = changing.iter().enumerate().any(|(index, ((var, _), _))| {
            changing[index + 1..].iter().any(|((_, later), _)| later.mentions(**var))
        });
        let (names, texts): (Vec<String>, Vec<String>) = changing
            .iter()
            .map(|((var, _), text)| (self.name(**var).to_owned(), text.clone()))
            .unzip();
        if is_entangled {
            return vec![format!("{} = {};", tuple(&names), tuple(&texts))];
        }
        let assignment = |((&var, argument), text): ((&usize, &Node), String)| {
            let name = self.name(var);
            let is_step = self.member.flat.vars[var].ty.is_number()
                && argument.kind == Kind::Operation
                && matches!(&argument.children[..], [left, right] if left.local() == Some(var) && right.kind != Kind::Paren);
            match text.strip_prefix(name).and_then(|rest| rest.strip_prefix(' ')?.split_once(' ')) {
                Some((operator, step)) if is_step && "+-*/%".contains(operator) => {
                    format!("{name} {operator}= {step};")
                }
                _ => format!("{name} = {text};"),
            }
        };
        changing.into_iter().map(assignment).collect()
    }

    fn block(&mut self, block: &Block, is_last: bool) -> String {
        format!("{{\n{}}}", self.stmts(&block.stmts, is_last))
    }

    fn compound(&mut self, head: &Head, blocks: &[Block], is_last: bool) -> String {
        match head {
            Head::If(condition) => {
                let mut text =
                    format!("if {} {}", self.code(condition), self.block(&blocks[0], is_last));
                if let Some(otherwise) = blocks.get(1) {
                    let inner = self.stmts(&otherwise.stmts, is_last);
                    let is_if = otherwise.stmts.len() == 1
                        && inner.starts_with("if ")
                        && inner.ends_with("}\n")
                        && is_branch(&otherwise.stmts[0]);
                    text += &if is_if {
                        format!(" else {}", inner.trim_end())
                    } else {
                        format!(" else {{\n{inner}}}")
                    };
                }
                text
            }
            Head::Match(value, arms) => {
                let mut text = format!("match {} {{\n", self.code(value));
                for (arm, block) in arms.iter().zip(blocks) {
                    arm.comments.iter().for_each(|comment| text += &format!("{comment}\n"));
                    text += &self.code(&arm.pattern);
                    if let Some(guard) = &arm.guard {
                        text += &format!(" if {}", self.code(guard));
                    }
                    text += &format!(
                        " => {}\n",
                        arm_body(&block.stmts, &self.stmts(&block.stmts, is_last))
                    );
                }
                text + "}"
            }
            Head::Loop { target, label, condition } => {
                let jumps = [Kind::Break(*target), Kind::Continue(*target)];
                let body = &blocks[0].stmts;
                let has_jumps = jumps.iter().any(|jump| has_jump(body, jump));
                let start = match (condition, has_jumps || finishes(body)) {
                    (Some(condition), true) => format!("while {} ", self.code(condition)),
                    (Some(condition), false) => format!("if {} ", self.code(condition)),
                    (None, true) => "loop ".to_owned(),
                    (None, false) => String::new(),
                };
                let label = label
                    .as_ref()
                    .filter(|_| has_jumps)
                    .map(|label| format!("{label}: "))
                    .unwrap_or_default();
                let outer = self.labels.len();
                self.labels.extend(jumps.map(|jump| (jump, String::new())));
                let body = self.nested(&blocks[0]);
                self.labels.truncate(outer);
                let label = if label.is_empty() || body.contains(label.trim_end_matches(": ")) {
                    label
                } else {
                    String::new()
                };
                format!("{label}{start}{body}")
            }
            Head::Block(kind) => {
                let Some(jump) = kind.exit().filter(|jump| has_jump(&blocks[0].stmts, jump)) else {
                    return self.block(&blocks[0], is_last);
                };
                let depth = self.labels.len();
                let numbered = |wish: &str| {
                    label(
                        &self.plan.members,
                        &if depth < 2 { wish.to_owned() } else { format!("{wish}_{depth}") },
                    )
                };
                let name = match kind {
                    Label::Written(_, name) => name.clone(),
                    Label::Loop(_) => numbered(if depth == 0 { "rounds" } else { "inner_rounds" }),
                    _ => numbered(if depth == 0 { "round" } else { "this_round" }),
                };
                self.labels.push((jump, name.clone()));
                let body = self.nested(&blocks[0]);
                self.labels.pop();
                format!("{name}: {body}")
            }
            Head::LetElse(pattern, ty, value) => {
                let value = self.code(value);
                let value = if value.ends_with('}') { format!("({value})") } else { value };
                format!(
                    "let {}{} = {value} else {};",
                    self.code(pattern),
                    annotation(ty.as_ref()),
                    self.block(&blocks[0], false)
                )
            }
        }
    }

    fn nested(&mut self, block: &Block) -> String {
        self.depth += 1;
        let text = self.block(block, false);
        self.depth -= 1;
        text
    }
}

/// The value that `stmt` starts by testing, if it is an `if` or a `match`.
fn tested(stmt: &Stmt) -> Option<&Node> {
    let head = match &stmt.action {
        Action::Compound(head, _) => match &**head {
            Head::If(value) | Head::Match(value, _) => value,
            _ => return None,
        },
        Action::Expression(node) if matches!(node.kind, Kind::If | Kind::Match) => {
            &node.children[0]
        }
        _ => return None,
    };
    Some(if head.kind == Kind::Test { &head.children[1] } else { head })
}

fn is_branch(stmt: &Stmt) -> bool {
    match &stmt.action {
        Action::Compound(head, _) => matches!(**head, Head::If(_)),
        Action::Expression(node) => node.kind == Kind::If,
        _ => false,
    }
}

/// The code of an arm, without braces if it is one expression.
pub(super) fn arm_body(stmts: &[Stmt], text: &str) -> String {
    let mut work = stmts
        .iter()
        .filter(|stmt| !matches!(stmt.action, Action::Receive(_)) || text.starts_with("let "));
    match (work.next(), work.next()) {
        (Some(Stmt { action: Action::Expression(_), sink, .. }), None)
            if !text.is_empty() && !text.starts_with("let ") && !matches!(sink, Sink::Discard) =>
        {
            format!("{},", text.trim_end().trim_end_matches(';'))
        }
        _ if text.is_empty() => "{}".to_owned(),
        _ => format!("{{\n{text}}}"),
    }
}

fn annotation(ty: Option<&String>) -> String {
    ty.map(|ty| format!(": {ty}")).unwrap_or_default()
}

/// The items in brackets, or the only one without.
pub(super) fn tuple(items: &[String]) -> String {
    if let [only] = items { only.clone() } else { format!("({})", items.join(", ")) }
}
