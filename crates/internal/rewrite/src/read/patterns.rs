//! Patterns: the variables that they bind, and what they leave behind to be dropped.

use std::collections::HashSet;

use proc_macro2::TokenTree;
use quote::ToTokens;

use super::reader::Reader;
use crate::model::impls::last_name;
use crate::model::obstacle::RefusalReason;
use crate::model::tree::{Kind, Node, Shape};
use crate::model::ty::Ty;
use crate::source::{Range, flat_tokens, words};

/// The names found so far in one pattern.
#[derive(Default)]
struct Found {
    binds: Vec<Node>,
    has_ref: bool,
    has_alternatives: bool,
    tests_binding: bool,
    /// Whether a `cfg` chooses the type of what is matched, and that may have a `Drop`.
    is_varying: bool,
    /// Whether it is the pattern of a `let`.
    is_of_let: bool,
    /// Whether it has looked into a value that may be a reference, for all that is known.
    may_borrow: bool,
    /// Each `_` with an observable type, if those are to count as taken.
    leftovers: Option<Vec<(Range, Ty)>>,
}

/// `Some(mutable)` once a pattern has looked through a reference, so that its names borrow.
type Mode = Option<bool>;

impl Reader<'_> {
    pub(super) fn pattern(&mut self, pattern: &syn::Pat, ty: &Ty) -> Node {
        self.whole_pattern(pattern, ty, false, &mut Found::default())
    }

    /// A pattern that cannot fail, where even a capitalised name is a variable.
    pub(super) fn irrefutable(&mut self, pattern: &syn::Pat, ty: &Ty) -> Node {
        self.whole_pattern(pattern, ty, true, &mut Found::default())
    }

    /// The pattern of a `let`, with an `else` or without.
    pub(super) fn let_pattern(&mut self, pattern: &syn::Pat, ty: &Ty, cannot_fail: bool) -> Node {
        self.whole_pattern(
            pattern,
            ty,
            cannot_fail,
            &mut Found { is_of_let: true, ..Found::default() },
        )
    }

    /// A parameter's pattern, and the parts that must be taken too for it to leave nothing.
    pub(super) fn parameter_pattern(
        &mut self,
        pattern: &syn::Pat,
        ty: &Ty,
    ) -> (Node, Vec<(Range, Ty)>) {
        let mut found = Found { leftovers: Some(Vec::new()), ..Found::default() };
        let mut node = self.whole_pattern(pattern, ty, false, &mut found);
        let mut leftovers = found.leftovers.unwrap_or_default();
        let is_moved = |var: usize| self.items.is_copy(&self.body.vars[var].ty) == Some(false);
        // Fields are dropped in the order of their definition, which a pattern need not follow.
        let is_ordered = leftovers.len() < 2 || !self.text(pattern).contains('{');
        let takes_all =
            is_ordered && node.shape().empties && node.bindings().into_iter().any(is_moved);
        if !takes_all && !leftovers.is_empty() {
            leftovers.clear();
            node.kind = Kind::Pattern(Shape { empties: false, ..node.shape() });
        }
        (node, leftovers)
    }

    fn whole_pattern(
        &mut self,
        pattern: &syn::Pat,
        ty: &Ty,
        cannot_fail: bool,
        found: &mut Found,
    ) -> Node {
        found.is_varying = *ty == Ty::varying(false);
        let mut shape = Shape::default();
        shape.empties = match pattern {
            syn::Pat::Ident(name)
                if name.subpat.is_none() && (cannot_fail || self.is_variable(name)) =>
            {
                self.check_variable(name, ty);
                shape.is_name = name.by_ref.is_none();
                self.bind(name, ty, None, found)
            }
            _ => self.part(pattern, ty, None, found),
        };
        // Unlike any other `ref`, one that is below a `&` keeps no temporary alive.
        if found.is_of_let
            && found.has_ref
            && self.text(pattern).contains('&')
            && self.items.has_observable_drop(ty)
        {
            let why = RefusalReason::Unsupported("a `let` pattern with both `&` and `ref`");
            self.body.obstacles.push(why.at(Range::of(pattern)));
        }
        shape.cannot_fail = self.cannot_fail(pattern);
        shape.tests_only_variant = self.tests_only_variant(pattern);
        shape.has_ref = found.has_ref;
        shape.tests_binding = found.tests_binding;
        shape.has_alternatives = found.has_alternatives;
        shape.is_typed = matches!(pattern, syn::Pat::Type(_));
        if let syn::Pat::TupleStruct(some) = pattern
            && some.path.is_ident("Some")
            && self.is_from_prelude("Some")
        {
            shape.is_some_name = matches!(some.elems.first(), Some(syn::Pat::Ident(name))
                if name.by_ref.is_none() && name.subpat.is_none() && !found.binds.is_empty());
            shape.fails_on_none = some.elems.iter().all(|part| self.cannot_fail(part));
        }
        Node::new(Kind::Pattern(shape), Range::of(pattern), std::mem::take(&mut found.binds))
            .typed(ty.clone())
    }

    fn cannot_fail(&self, pattern: &syn::Pat) -> bool {
        match pattern {
            syn::Pat::Ident(name) => name.subpat.is_none() && self.is_variable(name),
            syn::Pat::Tuple(tuple) => tuple.elems.iter().all(|part| self.cannot_fail(part)),
            _ => matches!(pattern, syn::Pat::Wild(_)),
        }
    }

    fn tests_only_variant(&self, pattern: &syn::Pat) -> bool {
        let is_open = |part: &syn::Pat| matches!(part, syn::Pat::Rest(_)) || self.cannot_fail(part);
        let is_variant = |name: String| {
            (name == "None" || self.items.variants.contains_key(&name))
                && !self.items.constants.contains_key(&name)
        };
        match pattern {
            // If two cases could match one value, a guard might choose between them.
            syn::Pat::Or(or) => {
                let mut seen = HashSet::new();
                or.cases.iter().all(|case| {
                    let name = self.variant_name(case);
                    self.tests_only_variant(case) && name.is_some_and(|name| seen.insert(name))
                })
            }
            syn::Pat::Paren(inner) => self.tests_only_variant(&inner.pat),
            syn::Pat::TupleStruct(variant) => variant.elems.iter().all(is_open),
            syn::Pat::Struct(variant) => variant.fields.iter().all(|field| is_open(&field.pat)),
            syn::Pat::Path(path) => is_variant(last_name(&path.path)),
            syn::Pat::Ident(name) => !self.is_variable(name) && is_variant(name.ident.to_string()),
            _ => matches!(pattern, syn::Pat::Wild(_)),
        }
    }

    /// The variant that `pattern` names, unless an import may have renamed it.
    fn variant_name(&self, pattern: &syn::Pat) -> Option<String> {
        let name = match pattern {
            syn::Pat::TupleStruct(syn::PatTupleStruct { path, .. })
            | syn::Pat::Struct(syn::PatStruct { path, .. })
            | syn::Pat::Path(syn::PatPath { path, .. }) => last_name(path),
            syn::Pat::Ident(name) => name.ident.to_string(),
            _ => return None,
        };
        (name != "Self" && self.items.impls.meanings(name.clone()).len() == 1).then_some(name)
    }

    fn is_variable(&self, pattern: &syn::PatIdent) -> bool {
        let name = pattern.ident.to_string();
        let is_declared = name == "None"
            || self.items.constants.contains_key(&name)
            || self.items.variants.contains_key(&name);
        let is_bound = self.variable(&name, Range::default()).is_some();
        let is_constant = !is_bound
            && (is_declared
                || (name.starts_with(char::is_uppercase) && self.may_be_unseen_item(&name)));
        !is_constant
            || pattern.by_ref.is_some()
            || pattern.mutability.is_some()
            || pattern.subpat.is_some()
    }

    /// Refuses a name that is taken for a variable, but may match a unit struct and so move nothing.
    pub(super) fn check_variable(&mut self, pattern: &syn::PatIdent, ty: &Ty) {
        let name = pattern.ident.to_string();
        let is_seen = self.items.variants.contains_key(&name);
        // The attribute has the compiler confirm it.
        if !self.items.is_excerpt
            && !self.is_variable(pattern)
            && (is_seen
                || name.starts_with(char::is_uppercase) && self.items.has_observable_drop(ty))
        {
            let why =
                RefusalReason::Unsupported("a pattern that is only the name of a unit struct");
            self.body.obstacles.push(why.at(Range::of(pattern)));
        }
    }

    /// Whether something that no source shows may bring this name into scope.
    fn may_be_unseen_item(&self, name: &str) -> bool {
        let paths = &self.items.paths;
        self.items.is_excerpt
            || paths.is_imported(name)
            || paths.open_modules().any(|(module, _)| self.types.scopes.starts_with(module))
            || !paths.foreign_globs(&self.types.scopes).is_empty()
    }

    /// Declares a variable, and says whether that leaves nothing observable behind.
    fn bind(&mut self, pattern: &syn::PatIdent, ty: &Ty, mode: Mode, found: &mut Found) -> bool {
        let (name, name_range) = (pattern.ident.to_string(), Range::of(&pattern.ident));
        let has_mut = pattern.mutability.is_some();
        let (prefix, bound) = match (pattern.by_ref, mode) {
            (Some(_), _) => {
                (if has_mut { "ref mut " } else { "ref " }, ty.clone().reference(has_mut))
            }
            (None, Some(mutable)) if !has_mut => ("", ty.clone().reference(mutable)),
            (None, _) => ("", ty.clone()),
        };
        let range = Range::new(Range::of(pattern).start, name_range.end);
        // Each alternative of `a | b` binds the same variables.
        let mut earlier = found.binds.iter().flat_map(Node::bindings);
        let var = match earlier.find(|&var| self.body.vars[var].name == name) {
            Some(var) => var,
            None => self.declare(
                name,
                if found.is_varying && !bound.is_settled() {
                    Ty::varying(false)
                } else {
                    self.known_ty(range, bound)
                },
                has_mut && prefix.is_empty(),
            ),
        };
        self.body.vars[var].needs_its_mut |= has_mut && prefix.is_empty() && found.may_borrow;
        let printed = self.facts.types.get(&range).map(|ty| ty.to_token_stream().to_string());
        self.body.vars[var].printed = printed.filter(|text| words(text).all(|word| word != "_"));
        found.binds.push(Node::new(Kind::Bind(var, prefix), range, Vec::new()));
        found.has_ref |= !prefix.is_empty();
        prefix.is_empty() || mode.is_some() || !self.items.has_observable_drop(ty)
    }

    /// Reads a part of a pattern, and says whether a match leaves nothing observable behind in it.
    fn part(&mut self, pattern: &syn::Pat, ty: &Ty, mode: Mode, found: &mut Found) -> bool {
        let is_unobservable = mode.is_some() || !self.items.has_observable_drop(ty);
        found.has_alternatives |=
            matches!(pattern, syn::Pat::Or(_) | syn::Pat::Macro(_) | syn::Pat::Verbatim(_));
        let is_taken = match pattern {
            syn::Pat::Ident(name) if self.is_variable(name) => {
                let is_taken = self.bind(name, ty, mode, found);
                if let Some((_, inner)) = &name.subpat {
                    found.tests_binding |= !matches!(**inner, syn::Pat::Rest(_));
                    self.part(inner, ty, mode, found);
                }
                is_taken
            }
            syn::Pat::Paren(inner) => self.part(&inner.pat, ty, mode, found),
            syn::Pat::Type(typed) => {
                self.part(&typed.pat, &self.items.ty(&typed.ty, &self.types), mode, found)
            }
            syn::Pat::Or(or) => {
                self.parts(or.cases.iter().map(|case| (case, ty.clone())), mode, found)
            }
            syn::Pat::Reference(reference) => {
                let copied = ty.pointee().filter(|inner| !inner.is_vague()).cloned();
                self.part(&reference.pat, &copied.unwrap_or(Ty::Inert), None, found);
                true
            }
            syn::Pat::Lit(_) | syn::Pat::Range(_) => true,
            syn::Pat::Wild(_) => {
                if let (Some(leftovers), false) = (&mut found.leftovers, is_unobservable) {
                    leftovers.push((Range::of(pattern), ty.clone()));
                }
                found.leftovers.is_some()
            }
            syn::Pat::Rest(_) => false,
            _ => {
                let (mut ty, mut mode) = (ty, mode);
                while let Ty::Ref(inner) | Ty::RefMut(inner) = ty {
                    mode = Some(mode != Some(false) && matches!(ty, Ty::RefMut(_)));
                    ty = inner;
                }
                let is_value = matches!(ty, Ty::Tuple(_) | Ty::Slice(_))
                    || ["Option", "Result"].contains(&ty.name())
                    || self.items.definition(ty.name()).is_some();
                found.may_borrow |= mode.is_some() || !is_value;
                self.compound(pattern, ty, mode, found)
            }
        };
        is_unobservable || is_taken
    }

    fn parts<'p>(
        &mut self,
        parts: impl Iterator<Item = (&'p syn::Pat, Ty)>,
        mode: Mode,
        found: &mut Found,
    ) -> bool {
        let mut all_taken = true;
        for (part, ty) in parts {
            all_taken &= self.part(part, &ty, mode, found);
        }
        all_taken
    }

    fn compound(&mut self, pattern: &syn::Pat, ty: &Ty, mode: Mode, found: &mut Found) -> bool {
        match pattern {
            syn::Pat::Tuple(tuple) => {
                let types = matches!(ty, Ty::Tuple(_)).then(|| ty.parts().to_vec());
                self.positional(&tuple.elems.iter().collect::<Vec<_>>(), types, mode, found)
            }
            syn::Pat::Slice(slice) => {
                let is_rest = |part: &syn::Pat| match part {
                    syn::Pat::Ident(name) => name
                        .subpat
                        .as_ref()
                        .is_some_and(|(_, it)| matches!(**it, syn::Pat::Rest(_))),
                    _ => false,
                };
                let element = if matches!(ty, Ty::Slice(_)) { ty.part(0) } else { Ty::Unknown };
                let typed = |part| (part, if is_rest(part) { ty.clone() } else { element.clone() });
                self.parts(slice.elems.iter().map(typed), mode, found)
            }
            syn::Pat::TupleStruct(variant) => {
                let (fields, is_plain) = self.variant(&variant.path, ty);
                let types = fields.map(|fields| fields.into_iter().map(|(_, ty)| ty).collect());
                self.positional(&variant.elems.iter().collect::<Vec<_>>(), types, mode, found)
                    && is_plain
            }
            syn::Pat::Struct(variant) => self.named_fields(variant, ty, mode, found),
            syn::Pat::Ident(name) => {
                let is_variant = self.is_bare_variant(&name.ident.clone().into(), ty);
                // Were it a variable after all, it would keep the value to the end of the block.
                if found.is_of_let
                    && !is_variant
                    && mode.is_none()
                    && self.items.has_observable_drop(ty)
                {
                    let why =
                        RefusalReason::Unsupported("a name in capitals that may be a variable");
                    self.body.obstacles.push(why.at(Range::of(name)));
                }
                is_variant
            }
            syn::Pat::Path(path) => self.is_bare_variant(&path.path, ty),
            syn::Pat::Macro(syn::PatMacro { mac: syn::Macro { tokens, .. }, .. })
            | syn::Pat::Verbatim(tokens) => {
                // By hygiene it can bind only a name that it is given.
                let is_name = |token: &TokenTree| matches!(token, TokenTree::Ident(_));
                if flat_tokens(tokens.clone()).iter().any(is_name) {
                    let why =
                        RefusalReason::Unsupported("a macro that may bind a variable in a pattern");
                    self.body.obstacles.push(why.at(Range::of(pattern)));
                }
                false
            }
            _ => false,
        }
    }

    fn is_bare_variant(&self, path: &syn::Path, ty: &Ty) -> bool {
        let name = last_name(path);
        (name == "None" || self.items.variants.contains_key(&name)) && self.variant(path, ty).1
    }

    /// A variant's fields, and whether its type is known to have no destructor of its own.
    fn variant(&self, path: &syn::Path, ty: &Ty) -> (Option<Vec<(String, Ty)>>, bool) {
        let (first, last) = (path.segments[0].ident.to_string(), last_name(path));
        let name = if last == "Self" { self.types.self_ty.name() } else { &last };
        let is_plain = match ty {
            Ty::Named(owner, _) => self.items.has_no_destructor(owner),
            _ => match self.items.variants.get(name) {
                Some(owners) => owners.iter().all(|owner| self.items.has_no_destructor(owner)),
                None => {
                    ["Some", "None", "Ok", "Err", "Option", "Result"].contains(&first.as_str())
                        && self.is_from_prelude(&first)
                }
            },
        };
        // An import may give one variant the name of another.
        let is_renamed = self.items.definition(name).is_none()
            && self.items.impls.meanings(name.to_owned()).len() > 1;
        (self.items.fields(ty, name).filter(|_| !is_renamed), is_plain)
    }

    fn positional(
        &mut self,
        parts: &[&syn::Pat],
        types: Option<Vec<Ty>>,
        mode: Mode,
        found: &mut Found,
    ) -> bool {
        let mut types = types.unwrap_or_default();
        let rest = parts.iter().position(|part| matches!(part, syn::Pat::Rest(_)));
        if let Some(rest) = rest.filter(|_| !types.is_empty() && types.len() + 1 >= parts.len()) {
            let skipped = types.drain(rest..types.len() + rest + 1 - parts.len()).collect();
            types.insert(rest, Ty::Tuple(skipped));
        }
        types.resize(parts.len(), Ty::Unknown);
        self.parts(parts.iter().copied().zip(types), mode, found)
    }

    fn named_fields(
        &mut self,
        pattern: &syn::PatStruct,
        ty: &Ty,
        mode: Mode,
        found: &mut Found,
    ) -> bool {
        let (mut unnamed, mut all_taken) = self.variant(&pattern.path, ty);
        for field in &pattern.fields {
            let name = self.text(&field.member).to_owned();
            let ty = unnamed.as_mut().and_then(|fields| {
                let index = fields.iter().position(|(field, _)| *field == name)?;
                Some(fields.remove(index).1)
            });
            all_taken &= self.part(&field.pat, &ty.unwrap_or_default(), mode, found);
            if let (None, Some(bind)) = (field.colon_token, found.binds.last_mut()) {
                bind.shorthand = Some(name);
            }
        }
        let is_unobservable = |fields: Vec<(String, Ty)>| {
            !fields.iter().any(|(_, ty)| self.items.has_observable_drop(ty))
        };
        all_taken && (pattern.rest.is_none() || unnamed.is_some_and(is_unobservable))
    }
}
