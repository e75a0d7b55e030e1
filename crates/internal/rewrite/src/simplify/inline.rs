//! A function that its group calls from one place becomes a block in that place.
//!
//! ```text
//! total += CALL factor(parser)?;        total += { let factor: u64 = 'factor: { … }; factor };
//! ```
//!
//! It must not call itself, and must be so plain that nothing could tell whose code it is: no drop
//! that can be observed, no item, no unknown macro and no generics of its own.

use super::inlined_result::{block, declaration, redirect, success_type, written};
use crate::model::body::{Body, Var};
use crate::model::items::{Function, FunctionId, Owner};
use crate::model::setting::{LABELLED_BLOCKS, Setting};
use crate::model::temporaries::is_temporary;
use crate::model::tree::{Kind, Node, Usage, VarId};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::is_same;
use crate::source::{Range, words};
use crate::stdlib::is_standard_name;

/// A function that other code calls too stays as it is, so its code is there twice. This many nodes
/// are worth that, if they leave no group at all.
const MAX_COPIED: usize = 20;

/// `is_used` says whether a function is used from outside the group.
pub(crate) fn inline(
    setting: Setting,
    group: &mut Vec<Body>,
    is_used: &dyn Fn(FunctionId) -> bool,
) {
    while group.len() > 1 && setting.allows(LABELLED_BLOCKS) {
        let may_copy = |body: &Body| {
            let mut size = 0;
            body.root.each(&mut |_| size += 1);
            group.len() == 2 && body.inlined.is_empty() && size <= MAX_COPIED
        };
        let mut candidates: Vec<usize> = (0..group.len()).rev().collect();
        candidates.retain(|&index| !is_used(group[index].function) || may_copy(&group[index]));
        candidates.sort_by_key(|&index| is_used(group[index].function));
        let attempt = |callee: usize| Some((callee, into_caller(setting, group, callee)?));
        let Some((callee, (caller, body))) = candidates.into_iter().find_map(attempt) else {
            return;
        };
        group[caller] = body;
        group.remove(callee);
    }
}

/// The only caller of the function at `index`, and its new body.
fn into_caller(setting: Setting, group: &[Body], index: usize) -> Option<(usize, Body)> {
    let callee = &group[index];
    let mut callers = Vec::new();
    for (caller, body) in group.iter().enumerate() {
        body.root.each(&mut |node| {
            callers.extend((node.callee == Some(callee.function)).then_some(caller))
        });
    }
    let [caller] = callers[..] else { return None };
    (caller != index && can_merge(setting, &group[caller], callee)).then_some(())?;
    let mut body = group[caller].clone();
    let mut root = std::mem::take(&mut body.root);
    let mut inliner = Inliner { setting, caller: &mut body, callee, is_done: false };
    inliner.search(&mut root, true);
    inliner.is_done.then_some(())?;
    body.root = root;
    body.inlined.extend(callee.inlined.iter().chain([&callee.function]));
    body.free_names.extend_from_slice(&callee.free_names);
    Some((caller, body))
}

fn can_merge(setting: Setting, caller: &Body, callee: &Body) -> bool {
    let [outer, inner] = [caller, callee].map(|body| &setting.items.functions[body.function]);
    let is_beside = outer.scopes == inner.scopes
        && match (outer.owner, inner.owner) {
            (Owner::Free, Owner::Free) => true,
            (Owner::Impl(a), Owner::Impl(b)) => std::ptr::eq(a, b) && a.trait_.is_none(),
            _ => false,
        };
    let is_simple = |(body, function): (&Body, &Function)| {
        let signature = function.signature;
        let is_pinned = |node: &Node| node.kind == Kind::Item || node.is_opaque_macro();
        signature.generics.params.is_empty()
            && signature.generics.where_clause.is_none()
            && words(Range::of(signature).text(setting.source)).all(|word| word != "impl")
            && function.is_removable()
            && body.plain_messages.is_empty()
            && !body.root.any(&is_pinned)
    };
    let is_own = |node: &Node| node.kind == Kind::Closure || is_temporary(setting, node);
    is_beside
        && [(caller, outer), (callee, inner)].into_iter().all(is_simple)
        && callee.parameters.iter().all(|parameter| parameter.pattern.is_none())
        && !callee.vars.iter().any(|var| var.has_observable_drop)
        && !callee.root.any(&is_own)
        && !caller.vars.iter().any(|var| callee.free_names.contains(&var.name))
}

struct Inliner<'a> {
    setting: Setting<'a>,
    caller: &'a mut Body,
    callee: &'a Body,
    is_done: bool,
}

impl<'a> Inliner<'a> {
    fn function(&self, body: &Body) -> &'a Function<'a> {
        &self.setting.items.functions[body.function]
    }

    /// `is_result` says that the caller returns the value of `node`.
    fn search(&mut self, node: &mut Node, is_result: bool) {
        let is_call = |node: &Node| node.callee == Some(self.callee.function);
        let is_tried = node.kind == Kind::Try && is_call(&node.children[0]);
        if is_tried || is_call(node) {
            let call = if is_tried { &node.children[0] } else { &*node };
            if let Some(block) = self.block_for(call, is_tried, is_result) {
                let paren = Node::written(Kind::Paren, "$", vec![block]).typed(node.ty.clone());
                let shorthand = node.shorthand.take();
                *node = Node { range: node.range, shorthand, ..paren.used(node.usage) };
                self.is_done = true;
            }
            return;
        }
        let last = node.children.len().saturating_sub(1);
        for (index, child) in node.children.iter_mut().enumerate() {
            let is_result = match node.kind {
                Kind::Return => true,
                Kind::If | Kind::Match => is_result && index > 0,
                Kind::Block(None) | Kind::Arm | Kind::Paren => is_result && index == last,
                _ => false,
            };
            self.search(child, is_result);
        }
    }

    fn block_for(&mut self, call: &Node, is_tried: bool, is_result: bool) -> Option<Node> {
        let (setting, callee) = (self.setting, self.callee);
        let (outer, inner) = (self.function(self.caller), self.function(callee));
        let [own, returns] = [outer, inner].map(|function| setting.items.return_ty(function));
        let is_tail = is_result && !is_tried && written(setting, outer) == written(setting, inner);
        // A `Ty` has no const arguments, and no lengths of arrays.
        let may_hide_constant = |ty: &Ty| match setting.items.definition(ty.name()) {
            Some(definition) => definition.generics.const_params().next().is_some(),
            None if ty.name().is_empty() => !(ty.is_reference() || matches!(ty, Ty::Tuple(_))),
            None => !(ty.is_primitive() || ty.name() == "str" || is_standard_name(ty.name())),
        };
        let is_same_error = own.part(1).is_settled()
            && (written(setting, outer) == written(setting, inner)
                || !own.part(1).any(&may_hide_constant));
        let fails_alike = own.name() == returns.name()
            && own.part(1) == returns.part(1)
            && (own.name() == "Option" || (own.name() == "Result" && is_same_error));
        let has_try = callee.root.any(&|node| node.kind == Kind::Try);
        let is_fit = if is_tried { fails_alike } else { is_tail || !has_try };
        let is_busy = |part: &Node| is_temporary(setting, part) || part.callee.is_some();
        (is_fit && !call.children.iter().any(|argument| argument.any(&is_busy))).then_some(())?;

        let (mut statements, mut root) = self.entered(call)?;
        if is_tail {
            // Its `return`s are now the caller's, and its value is one too.
            statements.push(root);
            return Some(block(call.range, statements, returns));
        }
        let (ty, annotation) = match is_tried {
            true => (returns.part(0), success_type(setting, inner)?),
            false => (returns, written(setting, inner).to_owned()),
        };
        let (label, target) = (self.label(&inner.name), root.range.start);
        redirect(setting, &mut root, (&label, target), is_tried)?;
        root.ty = ty.clone();
        if root.any(&|node| node.kind == Kind::Break(target)) {
            root.kind = Kind::Block(Some(label));
        }
        if ty == Ty::UNIT {
            statements.push(root);
            return Some(block(call.range, statements, ty));
        }
        let value = self.variable(&inner.name, &ty, &annotation);
        statements.push(declaration(value, &annotation, root, call.range));
        statements.push(Node::new(Kind::Local(value), call.range, Vec::new()).typed(ty.clone()));
        Some(block(call.range, statements, ty))
    }

    /// The `let`s that give the callee its arguments, and its body with the caller's numbering.
    fn entered(&mut self, call: &Node) -> Option<(Vec<Node>, Node)> {
        let (callee, offset) = (self.callee, self.caller.vars.len());
        let mut taken = self.caller.names(self.setting);
        let clashes = |name: &str| taken.has(name);
        let clashing: Vec<bool> = callee.vars.iter().map(|var| clashes(&var.name)).collect();
        callee.add_names(self.setting, &mut taken);
        let stem = self.function(callee).name.trim_start_matches("r#");
        for (var, clashes) in callee.vars.iter().zip(clashing) {
            let mut var = var.clone();
            if clashes && !var.is_temporary {
                let name = var.name.trim_start_matches("r#");
                let mark = if name.starts_with('_') { "_" } else { "" };
                var.name =
                    taken.fresh(&[&format!("{mark}{stem}_{}", name.trim_start_matches('_'))]);
            }
            self.caller.vars.push(var);
        }
        let mut numbers: Vec<VarId> = (offset..self.caller.vars.len()).collect();
        let mut statements = Vec::new();
        for (parameter, argument) in callee.parameters.iter().zip(&call.children) {
            let own = &callee.vars[parameter.var];
            let is_passed_on = |outer: VarId| {
                let (var, text) =
                    (&self.caller.vars[outer], &self.caller.parameters[outer].type_name);
                var.ty.is_reference()
                    && (&var.ty, text) == (&own.ty, &parameter.type_name)
                    && !(var.is_mutable || own.is_mutable)
                    && is_same(argument, outer, &var.ty)
            };
            match (0..self.caller.parameters.len()).find(|&outer| is_passed_on(outer)) {
                Some(outer) => numbers[parameter.var] = outer,
                None if parameter.is_self => return None,
                None => {
                    let (var, value) =
                        (numbers[parameter.var], argument.clone().used(Usage::Value));
                    self.caller.vars[var].annotation = Some(parameter.type_name.clone());
                    statements.push(declaration(var, &parameter.type_name, value, call.range));
                }
            }
        }
        let mut root = callee.root.clone();
        root.each_mut(&mut |node| {
            if let Kind::Local(var) | Kind::Bind(var, _) = &mut node.kind {
                *var = numbers[*var];
            }
        });
        Some((statements, root))
    }

    fn variable(&mut self, name: &str, ty: &Ty, annotation: &str) -> VarId {
        self.caller.vars.push(Var {
            name: name.to_owned(),
            ty: ty.clone(),
            has_observable_drop: self.setting.has_observable_drop(ty),
            is_temporary: true,
            is_kept: true,
            annotation: Some(annotation.to_owned()),
            ..Var::default()
        });
        self.caller.vars.len() - 1
    }

    fn label(&self, name: &str) -> String {
        let mut label = format!("'{}", name.trim_start_matches("r#"));
        while self.setting.source.contains(&format!("{label}:"))
            || name.starts_with("r#") && label.len() < name.len()
        {
            label.insert_str(1, "inner_");
        }
        label
    }
}
