//! Finds every place where code may call something, whether or not it looks like a call.
//!
//! ```text
//! for kid in kids { total += kid.size()?; }
//!            ^^^^         ^^     ^^^^^^^     IntoIterator, AddAssign, `size`, From
//! ```

use std::collections::{BTreeMap, HashMap};

use syn::Expr;
use syn::visit::{self, Visit};

use super::calls::{Call, Callable, Code, CodeId, Site};
use super::library::{key_uses, only_keeps, operator_trait};
use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::impls::last_name;
use crate::model::items::{Function, Items};
use crate::model::scopes::Scope;
use crate::model::tree::{Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::model::written::TypeScope;
use crate::source::{Range, names_of, words};
use crate::stdlib::is_standard_name;

pub(super) struct Finder<'a> {
    pub(super) source: &'a str,
    pub(super) items: &'a Items<'a>,
    pub(super) facts: &'a Facts,
    pub(super) id: CodeId,
    pub(super) scope: TypeScope,
    pub(super) code: Code,
    pub(super) types: HashMap<Range, Ty>,
    /// Each variable, and what it is if it is called.
    pub(super) variables: BTreeMap<Range, Callable>,
    pub(super) parameters: Vec<Ty>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(source: &'a str, items: &'a Items, facts: &'a Facts, id: CodeId) -> Self {
        let (scope, code, types, variables, parameters) = Default::default();
        Self { source, items, facts, id, scope, code, types, variables, parameters }
    }

    pub(super) fn function(&self) -> Option<&'a Function<'a>> {
        self.items.functions.get(self.id)
    }

    pub(super) fn in_function(mut self, body: &Body) -> Code {
        let function = &self.items.functions[body.function];
        self.scope = self.items.type_scope(function);
        let mut origins = HashMap::new();
        for parameter in &body.parameters {
            let ty = &body.vars[parameter.var].ty;
            origins.insert(parameter.var, Callable::Parameter);
            self.parameters.push(ty.clone());
            self.dropped(parameter.range, ty);
        }
        body.root.each(&mut |node| {
            self.types.insert(node.range, node.ty.clone());
            match (&node.kind, &node.children[..]) {
                (Kind::Let(ty), [pattern, value]) if value.kind == Kind::Closure => {
                    let closure = Callable::Own(self.id, value.range);
                    // With a type of its own, a `mut` variable can be given another closure.
                    let keeps_it = |var: &usize| ty.is_none() || !body.vars[*var].is_mutable;
                    let variables = pattern.bindings().into_iter().filter(keeps_it);
                    origins.extend(variables.map(|var| (var, closure)));
                }
                (Kind::Local(var), _) => {
                    let origin = origins.get(var).copied().unwrap_or(Callable::Stored);
                    self.variables.insert(node.range, origin);
                }
                (Kind::Bind(var, _), _) => self.dropped(node.range, &body.vars[*var].ty),
                _ => {}
            }
            self.coerced(node);
            let is_made = match node.kind {
                Kind::Constant => {
                    !words(node.range.text(self.source)).any(|name| self.items.is_static(name))
                }
                _ => matches!(node.kind, Kind::Operation | Kind::Method(_) | Kind::Macro(..)),
            };
            if (is_made || node.usage == Usage::Assigned) && !node.ty.is_vague() {
                self.dropped(node.range, &node.ty);
            }
        });
        self.visit_block(function.block);
        self.code
    }

    /// A reference may be dereferenced to fit where it goes. The search sees to a call's arguments.
    fn coerced(&mut self, parent: &Node) {
        let expects_nothing = matches!(
            parent.kind,
            Kind::Let(None) | Kind::Test | Kind::Match | Kind::Field | Kind::Index | Kind::Borrow
        );
        if expects_nothing || parent.callee.is_some() || !self.items.impls.is_in_use("Deref") {
            return;
        }
        for Node { kind, ty, range, usage, .. } in &parent.children {
            let is_read = matches!(kind, Kind::Local(_) | Kind::Field | Kind::Method(_));
            let is_used = matches!(usage, Usage::Value | Usage::Matched);
            let is_value = is_used && !matches!(kind, Kind::Bind(..) | Kind::Pattern(_));
            if is_value && (ty.is_reference() || (ty.is_vague() && is_read)) {
                self.add(*range, Call::of_trait("Deref", ty.peeled()), "`*`");
            }
        }
    }

    /// A call of a stored value may run the code at `at`, and so the closures that it captures.
    pub(super) fn store(&mut self, at: Range, arity: Option<usize>) {
        if self.code.stored.contains(&(at, arity)) {
            return;
        }
        self.code.stored.push((at, arity));
        let inside = self.variables.range(Range::empty(at.start)..Range::empty(at.end));
        for origin in inside.map(|(_, origin)| *origin).collect::<Vec<_>>() {
            if let Callable::Own(_, captured) = origin {
                self.store(captured, arity);
            }
        }
    }

    pub(super) fn is_constant(&self, path: &syn::ExprPath) -> bool {
        let name = last_name(&path.path);
        self.items.consts.contains_key(&name) || self.items.constants.contains_key(&name)
    }

    fn dropped(&mut self, at: Range, ty: &Ty) {
        if self.items.has_observable_drop(ty) {
            self.add(at, Call::of_trait("Drop", ty), "a drop");
        }
    }

    pub(super) fn add(&mut self, at: Range, call: Call, means: &str) {
        let means = Some(means.to_owned()).filter(|means| !means.is_empty());
        self.code.sites.push(Site { at, call, means });
    }

    pub(super) fn type_of(&mut self, expr: &Expr) -> Ty {
        let at = Range::of(expr);
        let told = self.facts.types.get(&at).map(|ty| self.items.printed_ty(ty, &self.scope));
        let known = told.or_else(|| self.types.get(&at).cloned()).unwrap_or_default();
        match expr {
            // No impl of the user's is for one closure or one function.
            Expr::Closure(_) => return Ty::UNIT,
            Expr::Path(path) if self.names_function(path) => return Ty::UNIT,
            Expr::Lit(_) if known.is_vague() => return Ty::UNIT,
            _ if known.is_settled() => {}
            Expr::Paren(inner) => return self.type_of(&inner.expr),
            Expr::Reference(to) => {
                return self.type_of(&to.expr).reference(to.mutability.is_some());
            }
            Expr::Path(path) if self.is_constant(path) => _ = self.code.questions.insert(at),
            // A question would hide the expected type from what a constructor is given.
            Expr::Call(call) if is_constructor(&call.func) => {
                return self.wrapper(call).unwrap_or(known);
            }
            Expr::Call(_)
            | Expr::MethodCall(_)
            | Expr::Field(_)
            | Expr::Index(_)
            | Expr::Try(_)
            | Expr::Unary(_)
            | Expr::Binary(_)
            | Expr::Macro(_) => _ = self.code.questions.insert(at),
            _ => {}
        }
        known
    }

    /// The type of `Arc::new(job)` or `Some(job)`, which shows what is handed on inside it.
    fn wrapper(&mut self, call: &syn::ExprCall) -> Option<Ty> {
        let Expr::Path(function) = &*call.func else { return None };
        let name = match &names_of(&function.path)[..] {
            [.., owner, new] if new == "new" => owner.clone(),
            [some] if some == "Some" => "Option".to_owned(),
            _ => return None,
        };
        let is_wrapper = is_standard_name(&name) && !self.items.types.contains_key(&name);
        let held = call.args.first().filter(|_| is_wrapper && call.args.len() == 1)?;
        // A closure has been given the type `()`, and a box may hold it as a `dyn`.
        let held = Some(self.type_of(held)).filter(|ty| *ty != Ty::UNIT)?;
        Some(Ty::Named(name, vec![held]))
    }

    /// The traits that the expression itself uses, and how it is written.
    fn implied(&mut self, expr: &Expr) -> Option<(Vec<Call>, String)> {
        let source = self.source;
        let mut on = |name: &str, operand: &Expr| Call::of_trait(name, &self.type_of(operand));
        let (call, sign) = match expr {
            Expr::Binary(binary) => {
                let sign = Range::of(&binary.op).text(source);
                (on(&operator_trait(sign)?, &binary.left).given(self.type_of(&binary.right)), sign)
            }
            Expr::Unary(unary) => match unary.op {
                syn::UnOp::Deref(_) => (on("Deref", &unary.expr), "*"),
                syn::UnOp::Not(_) => (on("Not", &unary.expr), "!"),
                _ => (on("Neg", &unary.expr), "-"),
            },
            Expr::ForLoop(repeat) => (on("IntoIterator", &repeat.expr), "for"),
            Expr::Index(index) => {
                let base = self.type_of(&index.expr).peeled().clone();
                let mut calls =
                    if base.is_vague() && self.items.is_excerpt { vec![] } else { key_uses(&base) };
                calls.push(Call::of_trait("Deref", &base));
                calls.push(Call::of_trait("Index", &base).given(self.type_of(&index.index)));
                return Some((calls, "`[…]`".to_owned()));
            }
            Expr::Field(field) => {
                let base = self.type_of(&field.base).peeled().clone();
                let member = Range::of(&field.member).text(self.source);
                let mut fields = self.items.fields(&base, base.name()).into_iter().flatten();
                if fields.any(|(name, _)| name == member) {
                    return None;
                }
                (Call::of_trait("Deref", &base), ".")
            }
            Expr::Try(tried) => {
                let given = self.type_of(&tried.expr);
                let function = self.function()?;
                // In a closure, it converts to the closure's own error.
                let has_closure = Range::of(function.block).text(source).contains('|');
                let returned = if has_closure && !self.items.is_excerpt {
                    Ty::Unknown
                } else {
                    self.items.return_ty(function)
                };
                if [given.name(), returned.name()].contains(&"Option") {
                    return None;
                }
                (Call::of_trait("From", &returned.part(1)).given(given.part(1)), "?")
            }
            _ => return None,
        };
        Some((vec![call], format!("`{sign}`")))
    }
}

fn is_constructor(function: &Expr) -> bool {
    matches!(function, Expr::Path(to) if only_keeps(&last_name(&to.path)))
}

impl<'ast> Visit<'ast> for Finder<'_> {
    fn visit_expr(&mut self, expr: &'ast Expr) {
        match expr {
            Expr::Call(call) => return self.function_call(expr, call),
            Expr::MethodCall(call) => return self.method_call(expr, call),
            Expr::Closure(closure) => self.store(Range::of(expr), Some(closure.inputs.len())),
            Expr::Struct(syn::ExprStruct { path, rest: Some(rest), .. }) => {
                let ty = self.items.path_ty(path, &self.scope);
                if self.items.definition(ty.name()).is_some() {
                    self.types.insert(Range::of(rest), ty);
                }
            }
            Expr::Path(path) => {
                self.named(path, None);
                if self.items.consts.contains_key(&last_name(&path.path)) {
                    let ty = self.type_of(expr);
                    self.dropped(Range::of(expr), &ty);
                }
                if let Some(Callable::Own(_, at)) = self.callable(expr) {
                    self.store(at, None);
                }
            }
            _ => {}
        }
        if let Some((calls, means)) = self.implied(expr) {
            let at = if let Expr::ForLoop(repeat) = expr { &repeat.expr } else { expr };
            calls.into_iter().for_each(|call| self.add(Range::of(at), call, &means));
        }
        visit::visit_expr(self, expr);
    }

    /// A closure with a name, and no written type, is stored only where that name is used as a value.
    fn visit_local(&mut self, local: &'ast syn::Local) {
        match (&local.pat, local.init.as_ref().map(|init| &*init.expr)) {
            (syn::Pat::Ident(_), Some(Expr::Closure(closure))) => self.visit_expr(&closure.body),
            _ => visit::visit_local(self, local),
        }
    }

    fn visit_block(&mut self, block: &'ast syn::Block) {
        self.scope.scopes.push(Scope::of(block));
        visit::visit_block(self, block);
        self.scope.scopes.pop();
    }

    fn visit_item(&mut self, _: &'ast syn::Item) {}

    fn visit_pat(&mut self, _: &'ast syn::Pat) {}

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.macro_call(call);
    }
}
