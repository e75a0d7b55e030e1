//! Paths and calls: what each does with its arguments, and the type of its result.

use crate::model::impls::last_name;
use crate::source::names_of;
use crate::stdlib::CONSTRUCTORS;

use super::fitting::is_overloaded;
use super::instances::names_own_generics;
use super::reader::Reader;
use super::standard;
use super::unsupported::has_aliased_self;
use crate::model::items::FunctionId;
use crate::model::obstacle::RefusalReason;
use crate::model::scopes::Scope;
use crate::model::tree::{Form, Kind, Node, Usage};
use crate::model::ty::Ty;
use crate::source::Range;
use crate::stdlib::methods;

impl Reader<'_> {
    /// A path that is not being called.
    pub(super) fn path(&mut self, path: &syn::ExprPath, range: Range) -> Node {
        let name = path.path.get_ident().map(ToString::to_string);
        if let Some(variable) = name.as_ref().and_then(|name| self.variable(name, range)) {
            return variable;
        }
        let callee = self.function_at(path, &[]);
        let mut callee = self.confirmed(callee, range);
        let is_visible = |scopes: &[Scope]| {
            self.types.scopes.starts_with(scopes)
                || scopes.iter().all(|scope| matches!(scope, Scope::Module(_)))
        };
        let ty = match (callee, name.as_ref().and_then(|name| self.items.constants.get(name))) {
            (Some(_), _) => Ty::Inert,
            (None, Some(types)) if types.len() == 1 && is_visible(&types[0].1) => {
                self.items.constant_ty(&types[0])
            }
            _ => self.constructed(&path.path),
        };
        self.body.free_names.extend(name);
        let has_generics = path.path.segments.iter().any(|segment| !segment.arguments.is_none());
        if let Some(function) =
            callee.take_if(|id| has_generics || !self.names_own_instance(path, *id))
        {
            self.body.indirect_calls.push((function, RefusalReason::AsValue.at(range)));
        }
        Node { callee, ..Node::new(Kind::Constant, range, Vec::new()).typed(ty) }
    }

    pub(super) fn call(&mut self, call: &syn::ExprCall, range: Range) -> Node {
        let is_variable = |path: &syn::Path| {
            path.get_ident().is_some_and(|name| self.variable(&name.to_string(), range).is_some())
        };
        let path = match &*call.func {
            syn::Expr::Path(path) if !is_variable(&path.path) => path,
            other => {
                let mut children = vec![self.expr(other).used(Usage::Receiver)];
                children.extend(self.all(&call.args));
                return Node::new(Kind::Operation, range, children);
            }
        };
        self.body.free_names.extend(path.path.get_ident().map(ToString::to_string));
        let mut node = Node::new(Kind::Operation, range, self.all(&call.args));
        let name = last_name(&path.path);
        if name.starts_with(|first: char| !first.is_uppercase())
            && !self.items.variants.contains_key(&name)
        {
            node.form = Form::Call;
        }
        let first = node.children.first().map(|argument| argument.ty.clone()).unwrap_or_default();
        let callee = self
            .function_at(path, &node.children)
            .or_else(|| self.trait_method(path, &node.children));
        let callee = self.confirmed(callee, Range::of(path));
        let names = names_of(&path.path);
        let is_standard = self.is_from_prelude(&names[0]);
        let written = if is_standard { names.join("::") } else { String::new() };
        if callee.is_none() && CONSTRUCTORS.contains(&written.as_str()) {
            node.form = Form::Constructor;
        }
        node.ty = match (callee, written.as_str()) {
            (Some(callee), _) => self.result_of(callee),
            (None, "Some") => Ty::Named("Option".into(), vec![first]),
            (None, "Box::new") => Ty::Named("Box".into(), vec![first]),
            (None, "String::new" | "String::from") => Ty::named("String"),
            (None, "Vec::new" | "Vec::with_capacity") => Ty::Named("Vec".into(), vec![Ty::Unknown]),
            (None, _) => self.constructed(&path.path),
        };
        let generics = path.path.segments.last().and_then(|last| match &last.arguments {
            syn::PathArguments::AngleBracketed(list) => Some(list),
            _ => None,
        });
        if let Some(callee) = callee.filter(|&callee| !self.names_own_instance(path, callee)) {
            self.body.indirect_calls.push((callee, RefusalReason::OtherGenerics.at(range)));
            return node;
        }
        self.aim(&mut node, callee, generics);
        node
    }

    pub(super) fn method_call(&mut self, call: &syn::ExprMethodCall, range: Range) -> Node {
        let name = call.method.to_string();
        let receiver = self.expr(&call.receiver);
        if name == "to_string" {
            self.note_formatting(&receiver, "Display");
        }
        let given = standard::closure_input(&receiver.ty, &name);
        let arguments: Vec<Node> =
            call.args.iter().map(|argument| self.argument(argument, &given)).collect();
        let callee = self.method_of(&receiver, &name, &arguments, range);
        let callee = self.confirmed(callee, Range::of(&call.method));
        let ty = callee
            .map_or_else(|| standard::method(&receiver.ty, &name), |callee| self.result_of(callee));
        let has_alias =
            callee.is_some_and(|id| has_aliased_self(self.items, &self.items.functions[id]));
        let usage =
            match callee.and_then(|callee| self.items.functions[callee].signature.receiver()) {
                _ if self.facts.consuming.contains(&range) => Usage::Value,
                Some(_) if has_alias => Usage::Receiver,
                Some(taken) if !matches!(*taken.ty, syn::Type::Reference(_)) => {
                    let is_owned = receiver.ty == *receiver.ty.peeled()
                        || receiver.ty.name() == "Box"
                        || taken.colon_token.is_some();
                    if is_owned { Usage::Value } else { Usage::Compared }
                }
                Some(taken) if taken.reference.is_some() && taken.mutability.is_none() => {
                    Usage::Borrowed
                }
                Some(_) => Usage::Changed,
                None if standard::consumes(&receiver.ty, &name) => Usage::Value,
                None if self.is_unseen_iterator(&receiver, &name) => {
                    self.body.adapted.push(receiver.range);
                    Usage::Value
                }
                None => Usage::Receiver,
            };
        let children = [receiver.used(usage)].into_iter().chain(arguments).collect();
        let mut node = Node::new(Kind::Method(name), range, children).typed(ty);
        self.aim(&mut node, callee, call.turbofish.as_ref());
        node
    }

    /// Whether `receiver` looks like an iterator that `method` takes over, as in `kids.iter().rev()`.
    fn is_unseen_iterator(&self, receiver: &Node, method: &str) -> bool {
        self.items.is_excerpt
            && receiver.ty.is_vague()
            && methods::ONLY_OF_ITERATORS.has(method)
            && matches!(&receiver.kind, Kind::Method(first) if methods::GIVING_ITERATOR.has(first))
    }

    /// Makes `node` a call of `callee`, unless it names generic arguments that are not the
    /// caller's.
    fn aim(
        &mut self,
        node: &mut Node,
        callee: Option<FunctionId>,
        generics: Option<&syn::AngleBracketedGenericArguments>,
    ) {
        let Some(callee) = callee else { return };
        let function = &self.items.functions[callee];
        if function.signature.inputs.len() != node.children.len() {
            return;
        }
        // `from(0)` may choose an impl for another type of number, which a macro has written.
        let has_literal =
            node.children.iter().any(|argument| argument.ty.any(&|ty| *ty == Ty::Number));
        if is_overloaded(function) && has_literal {
            self.body.indirect_calls.push((callee, RefusalReason::UnknownReceiver.at(node.range)));
        } else if generics.is_none_or(|list| names_own_generics(list, &function.signature.generics))
            && self.infers_own_instance(node, callee, generics)
        {
            node.callee = Some(callee);
        } else {
            self.body.indirect_calls.push((callee, RefusalReason::OtherGenerics.at(node.range)));
        }
    }

    fn result_of(&self, callee: FunctionId) -> Ty {
        if self.items.functions[callee].signature.asyncness.is_some() {
            // It gives a future, which owns the arguments.
            return Ty::Unknown;
        }
        let ty = self.items.return_ty(&self.items.functions[callee]);
        if callee == self.body.function { ty } else { ty.substitute(&|_| Ty::Unknown) }
    }
}
