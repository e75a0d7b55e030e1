//! Which function of the file, if any, a path or a method call means.

use super::reader::Reader;
use super::standard;
use crate::impls::last_name;
use crate::items::{FunctionId, Owner, Scope};
use crate::obstacle::Why;
use crate::text::Range;
use crate::tree::{Kind, Node, Usage};
use crate::ty::Ty;

impl Reader<'_> {
    /// A path that is not being called.
    pub(super) fn path(&mut self, path: &syn::ExprPath, range: Range) -> Node {
        let name = path.path.get_ident().map(ToString::to_string);
        if let Some(variable) = name.as_ref().and_then(|name| self.variable(name, range)) {
            return variable;
        }
        let mut callee = self.function_at(path);
        let ty = match (callee, name.as_ref().and_then(|name| self.items.constants.get(name))) {
            (Some(_), _) => Ty::Inert,
            (None, Some(types)) if types.len() == 1 => self.items.ty(types[0], &self.types),
            _ => self.constructed(&path.path),
        };
        self.body.free_names.extend(name);
        let has_generics = path.path.segments.iter().any(|segment| !segment.arguments.is_none());
        if let Some(function) = callee.take_if(|_| has_generics) {
            self.body.indirect_calls.push((function, Why::AsValue.at(range)));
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
        let first = node.children.first().map(|argument| argument.ty.clone()).unwrap_or_default();
        let callee = self.function_at(path).or_else(|| self.trait_method(path, &first));
        node.ty = match (callee, self.text(&path.path)) {
            (Some(callee), _) => self.result_of(callee),
            (None, "Some") => Ty::Named("Option".into(), vec![first]),
            (None, "Box::new") => Ty::Named("Box".into(), vec![first]),
            (None, "String::new" | "String::from") => Ty::named("String"),
            (None, "Vec::new" | "Vec::with_capacity") => Ty::Named("Vec".into(), vec![Ty::Unknown]),
            (None, _) => self.constructed(&path.path),
        };
        let arguments = path.path.segments.iter().filter_map(|segment| match &segment.arguments {
            syn::PathArguments::AngleBracketed(list) => Some(list),
            _ => None,
        });
        self.aim(&mut node, callee, arguments.collect());
        node
    }

    pub(super) fn method_call(&mut self, call: &syn::ExprMethodCall, range: Range) -> Node {
        let name = call.method.to_string();
        let receiver = self.expr(&call.receiver);
        if name == "to_string" {
            self.note_formatting(&receiver, "Display");
        }
        let callee = self.method_of(&receiver, &name, call.args.len(), range);
        let ty = callee
            .map_or_else(|| standard::method(&receiver.ty, &name), |callee| self.result_of(callee));
        let usage =
            match callee.and_then(|callee| self.items.functions[callee].signature.receiver()) {
                _ if self.facts.consuming.contains(&range) => Usage::Value,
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
                None => Usage::Receiver,
            };
        let mut children = vec![receiver.used(usage)];
        children.extend(self.all(&call.args));
        let mut node = Node::new(Kind::Method(name), range, children).typed(ty);
        self.aim(&mut node, callee, call.turbofish.iter().collect());
        node
    }

    /// Makes `node` a call of `callee`, unless it names generic arguments that are not the caller's.
    fn aim(
        &mut self,
        node: &mut Node,
        callee: Option<FunctionId>,
        generics: Vec<&syn::AngleBracketedGenericArguments>,
    ) {
        let Some(callee) = callee else { return };
        let function = &self.items.functions[callee];
        let names_of = |generics: &syn::Generics| -> Vec<String> {
            let names = generics.params.iter().filter_map(|parameter| match parameter {
                syn::GenericParam::Type(parameter) => Some(parameter.ident.to_string()),
                syn::GenericParam::Const(parameter) => Some(parameter.ident.to_string()),
                syn::GenericParam::Lifetime(_) => None,
            });
            names.collect()
        };
        let is_identity = |list: &&syn::AngleBracketedGenericArguments| {
            let written: Vec<&str> = list
                .args
                .iter()
                .map(|argument| self.text(argument))
                .filter(|text| !text.starts_with('\''))
                .collect();
            function.generics().into_iter().map(names_of).any(|names| {
                names.len() == written.len()
                    && names.iter().zip(&written).all(|(name, &text)| name == text || text == "_")
            })
        };
        if function.signature.inputs.len() != node.children.len() {
            return;
        }
        if generics.iter().all(is_identity) {
            node.callee = Some(callee);
        } else {
            self.body.indirect_calls.push((callee, Why::OtherGenerics.at(node.range)));
        }
    }

    fn result_of(&self, callee: FunctionId) -> Ty {
        let ty = self.items.return_ty(&self.items.functions[callee]);
        if callee == self.body.function { ty } else { ty.substitute(&|_| Ty::Unknown) }
    }

    fn function_at(&self, path: &syn::ExprPath) -> Option<FunctionId> {
        let name = last_name(&path.path);
        let mut qualifiers: Vec<String> =
            path.path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        qualifiers.pop();
        if let Some(qself) = &path.qself {
            let ty = self.items.ty(&qself.ty, &self.types);
            return self.associated(&ty, &name, qualifiers.last());
        }
        match qualifiers.last() {
            None => self.free_function(&name),
            Some(owner) if owner == "Self" => self.associated(&self.types.self_ty, &name, None),
            Some(module) if self.items.is_local_module(module) => {
                self.in_module(&qualifiers, &name)
            }
            Some(owner) if qualifiers.len() == 1 || self.items.is_local_module(&qualifiers[0]) => {
                self.associated(&Ty::named(owner), &name, None)
            }
            Some(_) => None,
        }
    }

    /// `Display::fmt(child, f)`, where the first argument chooses the impl.
    fn trait_method(&self, path: &syn::ExprPath, first: &Ty) -> Option<FunctionId> {
        let trait_name = path.path.segments.iter().nth_back(1)?.ident.to_string();
        let callee = self.associated(first.peeled(), &last_name(&path.path), Some(&trait_name))?;
        (path.qself.is_none() && self.items.functions[callee].signature.receiver().is_some())
            .then_some(callee)
    }

    fn free_in(&self, scopes: &[Scope], name: &str) -> Option<FunctionId> {
        self.items.named(name).iter().copied().find(|&id| {
            let function = &self.items.functions[id];
            matches!(function.owner, Owner::Free) && function.scopes == scopes
        })
    }

    /// The innermost function of this name, looking no further out than the module.
    fn free_function(&self, name: &str) -> Option<FunctionId> {
        for depth in (0..=self.scopes.len()).rev() {
            let scopes = &self.scopes[..depth];
            let is_imported = self
                .items
                .imports
                .get(name)
                .is_some_and(|places| places.iter().any(|place| place == scopes));
            let found = self.free_in(scopes, name);
            if found.is_some() || is_imported || matches!(scopes.last(), Some(Scope::Module(_))) {
                return found;
            }
        }
        None
    }

    fn in_module(&self, qualifiers: &[String], name: &str) -> Option<FunctionId> {
        let mut scopes = self.scopes.clone();
        scopes.retain(|scope| matches!(scope, Scope::Module(_)));
        for qualifier in qualifiers {
            match qualifier.as_str() {
                "crate" => scopes.clear(),
                "super" => drop(scopes.pop()?),
                "self" => {}
                _ => scopes.push(Scope::Module(qualifier.clone())),
            }
        }
        self.free_in(&scopes, name)
    }

    /// The one function `name` of the type `ty`. An inherent one goes before a trait's.
    fn associated(&self, ty: &Ty, name: &str, trait_name: Option<&String>) -> Option<FunctionId> {
        let functions = &self.items.functions;
        if *ty == Ty::Param("Self".to_owned(), false) {
            // Any other method of the trait may be overridden.
            return (self.function.name == name).then_some(self.body.function);
        }
        let mut candidates: Vec<FunctionId> = self.items.named(name).to_vec();
        candidates.retain(|&id| {
            functions[id].type_name().is_some_and(|owner| owner == ty.name())
                && trait_name
                    .is_none_or(|wanted| functions[id].trait_name().as_ref() == Some(wanted))
        });
        let is_inherent = |id: &FunctionId| functions[*id].trait_name().is_none();
        if candidates.iter().any(is_inherent) {
            candidates.retain(is_inherent);
        } else if trait_name.is_none() && !self.items.types.contains_key(ty.name()) {
            // A type from elsewhere may have an inherent method of the name, which would win.
            candidates.retain(|_| !standard::COMMON_METHODS.contains(&name));
        }
        if candidates.len() > 1 {
            candidates.retain(|&id| functions[id].scopes == self.function.scopes);
        }
        if candidates.len() > 1 && name == "fmt" && *ty == self.types.self_ty {
            // A method call sees the trait being implemented, and would be ambiguous with another.
            candidates.retain(|&id| id == self.body.function);
        }
        if let [only] = candidates[..] { Some(only) } else { None }
    }

    fn method_of(
        &mut self,
        receiver: &Node,
        name: &str,
        arguments: usize,
        range: Range,
    ) -> Option<FunctionId> {
        let functions = &self.items.functions;
        let fits = |id: &FunctionId| {
            let signature = functions[*id].signature;
            signature.receiver().is_some() && signature.inputs.len() == arguments + 1
        };
        let own = Some(self.body.function).filter(|own| self.function.name == name && fits(own));
        let ty = receiver.ty.peeled();
        if *ty == Ty::Dyn && self.function.trait_name().is_some() && name != "fmt" {
            self.body.indirect_calls.extend(own.map(|own| (own, Why::ThroughDyn.at(range))));
        }
        if !ty.is_vague() {
            // A pointer's own `clone` is found before that of what it points to.
            let is_pointer = |ty: &Ty| !ty.is_reference() && ty.pointee().is_some();
            if name == "clone"
                && receiver.ty.any(&is_pointer)
                && receiver
                    .ty
                    .pointee()
                    .is_some_and(|inner| is_pointer(&receiver.ty) || inner != ty)
            {
                return None;
            }
            return self.associated(ty, name, None).filter(fits);
        }
        let candidates: Vec<FunctionId> =
            self.items.named(name).iter().copied().filter(fits).collect();
        let is_common = standard::COMMON_METHODS.contains(&name);
        match candidates[..] {
            [only] if !is_common && functions[only].trait_name().is_none() => Some(only),
            _ => {
                self.body
                    .indirect_calls
                    .extend(own.map(|own| (own, Why::UnknownReceiver.at(range))));
                None
            }
        }
    }

    /// Notes that formatting `value` with the trait `trait_name` calls that trait's `fmt`.
    pub(super) fn note_formatting(&mut self, value: &Node, trait_name: &str) {
        let callee = self.associated(value.ty.peeled(), "fmt", Some(&trait_name.to_owned()));
        self.body
            .indirect_calls
            .extend(callee.map(|callee| (callee, Why::ThroughFormatting.at(value.range))));
    }
}
