//! The edit by which an author can end the borrow of a cell before each call.
//!
//! ```text
//! let mut here = cell.borrow_mut();        let left = cell.borrow_mut().left.take();
//! here.left = CALL(here.left.take());      cell.borrow_mut().left = CALL(left);
//! ```
//!
//! The converter may not make it, since a program could tell: a cycle in the data no longer panics.

use crate::model::body::Body;
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node, VarId};
use crate::model::ty::Ty;
use crate::repair::{is_guard, is_handle};
use crate::source::{Change, Names, Range, splice, words};

/// `None` unless each call stands alone in its statement, and each statement needs one borrow.
pub(crate) fn shorter_borrows(setting: Setting, body: &Body) -> Option<Vec<Change>> {
    let taken = body.names(setting);
    let mut editor = Editor { setting, body, taken, guards: Vec::new(), changes: Vec::new() };
    editor.block(&body.root)?;
    (!editor.changes.is_empty()).then_some(editor.changes)
}

struct Editor<'a> {
    setting: Setting<'a>,
    body: &'a Body,
    taken: Names,
    /// Each guard whose `let` is gone, with the code that borrows in its place.
    guards: Vec<(VarId, &'a str)>,
    changes: Vec<Change>,
}

fn borrows(node: &Node) -> bool {
    is_guard(&node.ty) && matches!(node.kind, Kind::Local(_) | Kind::Method(_))
}

fn margin(text: &str, at: Range) -> &str {
    &text[text[..at.start].trim_end_matches([' ', '\t']).len()..at.start]
}

impl Editor<'_> {
    fn block(&mut self, block: &Node) -> Option<()> {
        let written = self.setting.written;
        for (index, child) in block.children.iter().enumerate() {
            let later = &block.children[index + 1..];
            match (&child.kind, &child.children[..]) {
                (Kind::Let(None), [pattern, value])
                    if self.binds_guard(pattern) && later.iter().any(Node::has_call) =>
                {
                    let is_steady = |cell: &Node| {
                        cell.local().is_some_and(|var| self.means_the_same(var, later))
                    };
                    let is_repeatable = matches!(&value.children[..], [cell] if is_steady(cell));
                    (is_repeatable && pattern.shape().is_name).then_some(())?;
                    let guard = pattern.bindings()[0];
                    later.iter().all(|code| self.only_reaches_fields(code, guard)).then_some(())?;
                    self.guards.push((guard, value.range.text(written)));
                    let end = written.len() - written[child.range.end..].trim_start().len();
                    self.changes.push((Range::new(child.range.start, end), String::new()));
                }
                (Kind::Let(_), [pattern, ..])
                    if self.binds_guard(pattern) && later.iter().any(Node::has_call) =>
                {
                    return None;
                }
                _ => self.statement(child)?,
            }
            // A borrow in a block's last expression would outlive the block's variables.
            let is_value = !child.is_statement()
                && !matches!(child.kind, Kind::If | Kind::Match | Kind::Block(_));
            if is_value && !self.uses(child).is_empty() {
                let (_, code) = self.changes.last_mut()?;
                let (lets, value) =
                    code.rsplit_once('\n').map_or(("", &**code), |(lets, value)| (lets, value));
                let (margin, name) = (margin(written, child.range), self.taken.fresh(&["result"]));
                let before =
                    if lets.is_empty() { String::new() } else { format!("{lets}\n{margin}") };
                (!child.range.text(written).contains('\n')).then_some(())?;
                *code = format!("{before}let {name} = {};\n{margin}{name}", value.trim_start());
            }
        }
        Some(())
    }

    /// Whether the name of `var` has one meaning and one value all through `code`.
    fn means_the_same(&self, var: VarId, code: &[Node]) -> bool {
        let vars = &self.body.vars;
        let hides = |node: &Node| matches!(node.kind, Kind::Bind(other, _) if vars[other].name == vars[var].name);
        !vars[var].is_mutable && !code.iter().any(|part| part.any(&hides))
    }

    /// Whether `code` uses `guard` only as `guard.field`, and keeps no reference to that.
    fn only_reaches_fields(&self, code: &Node, guard: VarId) -> bool {
        let may_borrow =
            |var: &VarId| self.body.vars[*var].ty.any(&|it| it.is_reference() || it.is_vague());
        !code.any(&|node| {
            let is_whole = node.kind != Kind::Field
                && node.children.iter().any(|it| it.local() == Some(guard));
            is_whole || (node.mentions(guard) && node.bindings().iter().any(may_borrow))
        })
    }

    fn binds_guard(&self, pattern: &Node) -> bool {
        pattern.bindings().iter().any(|&var| is_guard(&self.body.vars[var].ty))
    }

    fn statement(&mut self, node: &Node) -> Option<()> {
        match (&node.kind, &node.children[..]) {
            (Kind::Block(_), _) => self.block(node),
            (Kind::Statement | Kind::Arm, [.., last])
                if matches!(last.kind, Kind::If | Kind::Match | Kind::Block(_)) =>
            {
                self.statement(last)
            }
            (Kind::If | Kind::Match, [head, branches @ ..]) => {
                // What a pattern is matched against stays borrowed through its branch.
                let stays = node.kind == Kind::Match || head.kind == Kind::Test;
                if head.has_call() || (stays && head.any(&borrows)) {
                    return None;
                }
                self.simple(head)?;
                branches.iter().try_for_each(|branch| self.statement(branch))
            }
            (Kind::Arm, _) if node.has_call() && node.any(&borrows) => None,
            _ => self.simple(node),
        }
    }

    /// Code that runs from its start to its end.
    fn simple(&mut self, node: &Node) -> Option<()> {
        let (mut calls, mut count) = (Vec::new(), 0);
        node.each(&mut |part| {
            calls.extend(part.callee.map(|_| part));
            count += usize::from(borrows(part));
        });
        let branches = |part: &Node| {
            matches!(
                part.kind,
                Kind::If
                    | Kind::Match
                    | Kind::And
                    | Kind::Or
                    | Kind::Closure
                    | Kind::Loop(_)
                    | Kind::For(_)
            )
        };
        if count == 0 {
            return Some(());
        }
        (calls.len() <= 1 && !(node.any(&branches) && node.has_call())).then_some(())?;
        let written = self.setting.written;
        let margin = margin(written, node.range);
        let (mut lets, mut changes) = (String::new(), Vec::new());
        for argument in calls.iter().flat_map(|call| &call.children).filter(|it| it.any(&borrows)) {
            // It will run first, so nothing before it may do anything.
            let is_busy = |part: &Node| {
                let is_earlier = part.range.end <= argument.range.start && !part.any(&borrows);
                is_earlier
                    && !matches!(
                        part.kind,
                        Kind::Local(_) | Kind::Constant | Kind::Bind(..) | Kind::Pattern(_)
                    )
            };
            (!node.any(&is_busy)).then_some(())?;
            let (name, value, passed) = self.taken_out(argument)?;
            lets += &format!("let {name} = {value};\n{margin}");
            changes.push((argument.range, passed));
            argument.each(&mut |part| count -= usize::from(borrows(part)));
        }
        // Only the place of an assignment is borrowed after the call.
        let is_after = |part: &Node| part.kind == Kind::Assign && part.children[1].any(&borrows);
        let fits = count == 0 || (count == 1 && (calls.is_empty() || node.any(&is_after)));
        let is_new = |(at, _): &Change| !changes.iter().any(|(argument, _)| argument.contains(*at));
        let uses: Vec<Change> = self.uses(node).into_iter().filter(is_new).collect();
        (fits || (calls.is_empty() && uses.is_empty())).then_some(())?;
        changes.extend(uses);
        if !changes.is_empty() {
            self.changes.push((node.range, lets + &splice(written, node.range, changes)));
        }
        Some(())
    }

    /// A name for what `argument` reads from a cell, the code that reads it, and what is passed.
    fn taken_out(&mut self, argument: &Node) -> Option<(String, String, String)> {
        let (value, copy, passed) = match (&argument.kind, &argument.ty) {
            (Kind::Borrow, Ty::Ref(_)) => (&argument.children[0], ".clone()", "&$"),
            (Kind::Method(name), _) if name == "as_ref" => {
                (&argument.children[0], ".clone()", "$.as_ref()")
            }
            (_, ty) if !ty.any(&Ty::is_reference) => (argument, "", "$"),
            _ => return None,
        };
        // To clone anything but a handle would lose what the call changes.
        (copy.is_empty() || is_handle(&value.ty)).then_some(())?;
        let mut field = None;
        value.each(&mut |part| field = field.or((part.kind == Kind::Field).then_some(part.range)));
        let stem = field.and_then(|at| words(at.text(self.setting.source)).last());
        let stem = stem.filter(|word| word.starts_with(char::is_lowercase)).unwrap_or("child");
        let name = self.taken.fresh(&[stem, &format!("{stem}_child")]);
        let code = splice(self.setting.written, value.range, self.uses(value)) + copy;
        Some((name.clone(), code, passed.replace('$', &name)))
    }

    /// A new borrow for each use in `node` of a guard that is gone.
    fn uses(&self, node: &Node) -> Vec<Change> {
        let mut changes = Vec::new();
        node.each(&mut |part| {
            let guard = self.guards.iter().find(|(guard, _)| part.local() == Some(*guard));
            changes.extend(guard.map(|(_, code)| (part.range, (*code).to_owned())));
        });
        changes
    }
}
