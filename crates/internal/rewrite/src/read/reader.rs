//! The scopes of a function being read, and its parameters, blocks and statements.

use super::doubts::add_doubts;
use super::other_builds::keep_for_other_builds;
use super::unsupported::unsupported;

use crate::model::body::{Body, Parameter, Var};
use crate::model::facts::Facts;
use crate::model::items::{Function, FunctionId, Items, Owner};
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::scopes::Scope;
use crate::model::tree::{Kind, Node, Target, Usage, VarId};
use crate::model::ty::Ty;
use crate::model::written::TypeScope;
use crate::source::Range;

pub(super) struct Reader<'a> {
    pub(super) source: &'a str,
    pub(super) items: &'a Items<'a>,
    pub(super) facts: &'a Facts,
    pub(super) function: &'a Function<'a>,
    pub(super) types: TypeScope,
    pub(super) body: Body,
    /// The variables in scope, innermost last.
    pub(super) visible: Vec<VarId>,
    /// The loops and labelled blocks around it: where each starts, its label, and whether it loops.
    pub(super) targets: Vec<(Target, Option<String>, bool)>,
}

pub(crate) fn read(source: &str, items: &Items, facts: &Facts, id: FunctionId) -> Body {
    let function = &items.functions[id];
    let body = Body {
        function: id,
        parameters: Vec::new(),
        root: Node::default(),
        vars: Vec::new(),
        loans: Vec::new(),
        spans: Vec::new(),
        outer: Vec::new(),
        starts: Vec::new(),
        inlined: Vec::new(),
        obstacles: unsupported(items, function),
        indirect_calls: Vec::new(),
        doubtful_calls: Vec::new(),
        error_macros: Vec::new(),
        place_macros: Vec::new(),
        foreign_macros: Vec::new(),
        unquoted: Vec::new(),
        fenced_macros: Vec::new(),
        plain_messages: Vec::new(),
        folded: Vec::new(),
        adapted: Vec::new(),
        deciding: Vec::new(),
        free_names: Vec::new(),
        may_release: false,
        may_meet_pointer: false,
    };
    let types = items.type_scope(function);
    let (visible, targets) = (Vec::new(), Vec::new());
    let mut reader = Reader { source, items, facts, function, types, body, visible, targets };
    for input in &function.signature.inputs {
        let parameter = reader.parameter(input);
        reader.body.parameters.push(parameter);
    }
    reader.body.root = reader.block(function.block, None, Range::of(function.block));
    note_overridable(items, &mut reader.body);
    note_places(&mut reader.body);
    keep_for_other_builds(source, items, &mut reader.body);
    settle_guesses(facts, &mut reader.body);
    if items.is_excerpt {
        add_doubts(&mut reader.body, source, items);
    }
    reader.body
}

/// A trait's default method calls itself only where it is not overridden. Any other may be.
fn note_overridable(items: &Items, body: &mut Body) {
    let (own, indirect_calls) = (body.function, &mut body.indirect_calls);
    let is_default =
        |id: FunctionId| id != own && matches!(items.functions[id].owner, Owner::Trait(_));
    body.root.each_mut(&mut |node| {
        let callee = node.callee.take_if(|id| is_default(*id));
        indirect_calls
            .extend(callee.map(|callee| (callee, RefusalReason::Overridable.at(node.range))));
    });
}

fn settle_guesses(facts: &Facts, body: &mut Body) {
    let id = body.function;
    body.indirect_calls.retain(|(callee, Obstacle { at, why })| {
        !(why.is_guess() && facts.denies(id, *callee, *at))
    });
    for (callee, Obstacle { why, .. }) in &mut body.indirect_calls {
        if let RefusalReason::MaybeInMacro(name) = why
            && facts.knows(id, *callee)
        {
            *why = RefusalReason::InMacro(name.clone());
        }
    }
    body.doubtful_calls.retain(|callee| !facts.denies(id, *callee, body.root.range));
}

fn note_places(body: &mut Body) {
    body.root.each(&mut |node| {
        if node.is_opaque_macro() && node.usage != Usage::Value {
            body.place_macros.push(RefusalReason::MacroAsPlace.at(node.range));
        }
    });
}

impl Reader<'_> {
    pub(super) fn text(&self, syntax: &impl syn::spanned::Spanned) -> &str {
        Range::of(syntax).text(self.source)
    }

    /// The compiler's word on the type at `range`, or else `guess`.
    pub(super) fn known_ty(&self, range: Range, guess: Ty) -> Ty {
        match self.facts.types.get(&range).map(|ty| self.items.printed_ty(ty, &self.types)) {
            _ if guess.any(&Ty::is_varying) => guess,
            Some(Ty::Unknown) | None => guess,
            Some(ty) => ty,
        }
    }

    pub(super) fn declare(&mut self, name: String, ty: Ty, is_mutable: bool) -> VarId {
        let has_observable_drop = self.items.has_observable_drop(&ty);
        self.body.vars.push(Var { name, ty, has_observable_drop, is_mutable, ..Var::default() });
        self.visible.push(self.body.vars.len() - 1);
        self.body.vars.len() - 1
    }

    /// Whether `name` alone means here what it means in the prelude.
    pub(super) fn is_from_prelude(&self, name: &str) -> bool {
        // In an excerpt, a glob cannot always be followed to its enum.
        let may_be_variant = self.items.is_excerpt && self.items.variants.contains_key(name);
        !may_be_variant && self.items.is_from_prelude(&self.types.scopes, name)
    }

    /// A use of the variable called `name`, if one is in scope.
    pub(super) fn variable(&self, name: &str, range: Range) -> Option<Node> {
        // A parameter that is a pattern has an empty name, by which no code can mean it.
        let is_meant = |var: &&VarId| !name.is_empty() && self.body.vars[**var].name == name;
        let var = *self.visible.iter().rfind(is_meant)?;
        Some(Node::new(Kind::Local(var), range, Vec::new()).typed(self.body.vars[var].ty.clone()))
    }

    /// Runs `read`, and then forgets the variables that it declared.
    pub(super) fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.visible.len();
        let result = read(self);
        self.visible.truncate(outer);
        result
    }

    fn parameter(&mut self, input: &syn::FnArg) -> Parameter {
        match input {
            syn::FnArg::Receiver(receiver) => {
                let ty = self.items.ty(&receiver.ty, &self.types);
                let mutability = receiver.mutability.filter(|_| receiver.reference.is_none());
                let var = self.declare("self".to_owned(), ty, mutability.is_some());
                let name = Range::of(&receiver.self_token);
                let start = mutability.map_or(name.start, |token| Range::of(&token).start);
                Parameter {
                    var,
                    range: Range::new(start, name.end),
                    pattern: None,
                    leftovers: Vec::new(),
                    is_self: true,
                    type_name: "Self".to_owned(),
                }
            }
            syn::FnArg::Typed(typed) => {
                let (ty, range) = (self.items.ty(&typed.ty, &self.types), Range::of(&typed.pat));
                let type_name = self.text(&typed.ty).to_owned();
                if let syn::Pat::Ident(name @ syn::PatIdent { by_ref: None, subpat: None, .. }) =
                    &*typed.pat
                {
                    self.check_variable(name, &ty);
                    let var = self.declare(name.ident.to_string(), ty, name.mutability.is_some());
                    return Parameter {
                        var,
                        range,
                        pattern: None,
                        leftovers: Vec::new(),
                        is_self: false,
                        type_name,
                    };
                }
                let var = self.declare(String::new(), ty.clone(), false);
                let (pattern, leftovers) = self.parameter_pattern(&typed.pat, &ty);
                Parameter {
                    var,
                    range,
                    pattern: Some(pattern),
                    leftovers,
                    is_self: false,
                    type_name,
                }
            }
        }
    }

    pub(super) fn block(
        &mut self,
        block: &syn::Block,
        label: Option<String>,
        range: Range,
    ) -> Node {
        self.types.scopes.push(Scope::of(block));
        let mut names = self.visible.iter().map(|&var| &self.body.vars[var].name);
        if names.any(|name| self.items.paths.declares_value(&self.types.scopes, name)) {
            let why = RefusalReason::Unsupported("an item that hides a variable");
            self.body.obstacles.push(why.at(range));
        }
        let children: Vec<Node> = self.scoped(|reader| {
            let is_last = |index| index + 1 == block.stmts.len();
            let is_empty = |statement: &syn::Stmt| match statement {
                syn::Stmt::Expr(syn::Expr::Verbatim(tokens), _) => tokens.is_empty(),
                _ => false,
            };
            let statements = block.stmts.iter().enumerate().filter(|(_, it)| !is_empty(it));
            statements
                .map(|(index, statement)| reader.statement(statement, is_last(index)))
                .collect()
        });
        self.types.scopes.pop();
        let ty = match children.last().filter(|last| !last.is_statement()) {
            _ if label.is_some() => Ty::Unknown,
            Some(last) => last.ty.clone(),
            None => Ty::UNIT,
        };
        Node::new(Kind::Block(label), range, children).typed(ty)
    }

    fn statement(&mut self, statement: &syn::Stmt, is_last: bool) -> Node {
        let range = Range::of(statement);
        let (value, semicolon) = match statement {
            syn::Stmt::Local(local) => return self.local(local, range),
            syn::Stmt::Item(_) => return Node::new(Kind::Item, range, Vec::new()),
            syn::Stmt::Macro(call) if self.items.is_thread_local(&call.mac) => {
                return Node::new(Kind::Item, range, Vec::new());
            }
            syn::Stmt::Expr(expr, semicolon) => (self.expr(expr), semicolon),
            syn::Stmt::Macro(call) => (self.macro_call(&call.mac), &call.semi_token),
        };
        if is_last && semicolon.is_none() {
            value
        } else {
            Node::new(Kind::Statement, range, vec![value])
        }
    }

    fn local(&mut self, local: &syn::Local, range: Range) -> Node {
        let (pattern, written) = match &local.pat {
            syn::Pat::Type(typed) => (&*typed.pat, Some(&*typed.ty)),
            pattern => (pattern, None),
        };
        let value = local.init.as_ref().map(|init| self.expr(&init.expr));
        let diverge = local.init.as_ref().and_then(|init| init.diverge.as_ref());
        let otherwise = diverge.map(|(_, block)| self.expr(block));
        let ty = match (written, &value) {
            (Some(written), _) => self.items.ty(written, &self.types),
            (None, Some(value)) => value.ty.clone(),
            (None, None) => Ty::Unknown,
        };
        let pattern = self.let_pattern(pattern, &ty, otherwise.is_none());
        let annotation = written.map(|written| self.text(written).to_owned());
        let value = value.map(|value| {
            let shape = pattern.shape();
            let leaves_nothing = shape.empties && (otherwise.is_none() || shape.fails_on_none);
            if shape.is_name {
                value.used(Usage::Value)
            } else {
                self.matched(value, leaves_nothing, shape.has_ref)
            }
        });
        if pattern.shape().is_name {
            self.body.vars[pattern.bindings()[0]].annotation.clone_from(&annotation);
        }
        let children = [pattern].into_iter().chain(value).chain(otherwise).collect();
        Node::new(Kind::Let(annotation), range, children)
    }

    /// Marks what a pattern is matched against. A value that is always emptied is as good as moved.
    pub(super) fn matched(&self, value: Node, leaves_nothing: bool, has_ref: bool) -> Node {
        match (value.is_place(), has_ref) {
            (true, true) => value.used(Usage::Changed),
            (false, false) if leaves_nothing => value.used(Usage::Value),
            _ => value.used(Usage::Matched),
        }
    }
}
