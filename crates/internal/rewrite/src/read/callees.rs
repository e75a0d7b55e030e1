//! Which function of the source, if any, a path or a method call means.

use super::fitting::{is_exact, is_overloaded, may_cover, may_take};
use super::reader::Reader;
use crate::model::facts::Rival;
use crate::model::impls::last_name;
use crate::model::items::Function;
use crate::model::items::{FunctionId, Owner};
use crate::model::obstacle::RefusalReason;
use crate::model::scopes::{Meaning, Space};
use crate::model::tree::Node;
use crate::model::ty::Ty;
use crate::source::Range;
use crate::source::names_of;
use crate::stdlib::methods;

/// `a::B`, for `a::B::c`.
pub(super) fn qualifier(path: &syn::Path) -> Option<syn::Path> {
    let mut outer = path.clone();
    outer.segments.pop();
    outer.segments.pop_punct().map(|_| outer)
}

impl Reader<'_> {
    /// `callee`, unless the compiler says that `name` means something else.
    pub(super) fn confirmed(&self, callee: Option<FunctionId>, name: Range) -> Option<FunctionId> {
        callee.filter(|&callee| !self.facts.denies(self.body.function, callee, name))
    }

    pub(super) fn function_at(
        &mut self,
        path: &syn::ExprPath,
        arguments: &[Node],
    ) -> Option<FunctionId> {
        let name = last_name(&path.path);
        let outer = qualifier(&path.path);
        if let Some(qself) = &path.qself {
            let ty = self.items.ty(&qself.ty, &self.types);
            return match outer {
                Some(outer) => self.of_trait(&ty, &name, &outer, arguments),
                None => self.by_name(&ty, &name, arguments, Range::of(path)),
            };
        }
        if self.types.has_parameter(&path.path.segments[0].ident.to_string()) {
            return None;
        }
        self.free_function(&path.path).or_else(|| {
            let ty = self.items.path_ty(&outer?, &self.types);
            self.by_name(&ty, &name, arguments, Range::of(path))
        })
    }

    fn free_function(&mut self, path: &syn::Path) -> Option<FunctionId> {
        let meanings =
            self.items.paths.meanings(&self.types.scopes, &names_of(path), Space::Values);
        let function = |meaning: &Meaning| match meaning {
            Meaning::Item(start) => self.items.function_at(*start),
            _ => None,
        };
        let found: Vec<FunctionId> = meanings.iter().filter_map(function).collect();
        // Wherever a function is compiled, its alternatives are not.
        if found.contains(&self.body.function) && !meanings.contains(&Meaning::Unknown) {
            return Some(self.body.function);
        }
        if meanings.len() == 1 {
            return found.first().copied();
        }
        let is_hidden = meanings.contains(&Meaning::Unknown);
        let why =
            if is_hidden { RefusalReason::UnknownReceiver } else { RefusalReason::Alternatives };
        let obstacle = why.at(Range::of(path));
        self.body.indirect_calls.extend(found.into_iter().map(|id| (id, obstacle.clone())));
        None
    }

    /// `Display::fmt(child, f)`, where the first argument chooses the impl.
    pub(super) fn trait_method(
        &mut self,
        path: &syn::ExprPath,
        arguments: &[Node],
    ) -> Option<FunctionId> {
        let first = &arguments.first()?.ty;
        let outer = qualifier(&path.path)?;
        let name = last_name(&path.path);
        if path.qself.is_some() {
            return None;
        }
        if first.peeled().is_vague() {
            self.doubt(&name, &last_name(&outer));
        }
        let callee = self.of_trait(first.peeled(), &name, &outer, arguments)?;
        self.items.functions[callee].signature.receiver()?;
        self.unless_intercepted(callee, first, Range::of(path))
    }

    /// The function `name` that `ty` has from the trait at `path`, and not from a namesake of that.
    fn of_trait(
        &mut self,
        ty: &Ty,
        name: &str,
        path: &syn::Path,
        arguments: &[Node],
    ) -> Option<FunctionId> {
        let trait_name = Some(last_name(path));
        let candidates = self.candidates(ty, name, trait_name.as_ref(), arguments);
        if candidates.is_empty() {
            self.note_nameless_owners(ty, name, trait_name.as_ref(), Range::of(path));
        }
        let [callee] = candidates[..] else { return None };
        let function = &self.items.functions[callee];
        let meanings =
            |scopes, path| self.items.paths.meanings(scopes, &names_of(path), Space::Types);
        let own = match function.owner {
            Owner::Impl(item) => meanings(&function.scopes, &item.trait_.as_ref()?.1),
            Owner::Trait(item) => vec![Meaning::Item(Range::of(&item.ident).start)],
            Owner::Free => return None,
        };
        let meant = meanings(&self.types.scopes, path);
        meant.iter().any(|meant| own.iter().any(|own| meant.is_like(own))).then_some(callee)
    }

    /// Notes the functions `name` that `ty` may have from an impl for a type with no name. Such a
    /// call is never replaced, since a `Ty` does not tell an array from a slice, or one `dyn` from another.
    fn note_nameless_owners(
        &mut self,
        ty: &Ty,
        name: &str,
        trait_name: Option<&String>,
        at: Range,
    ) {
        let ty = ty.peeled();
        let is_meant = |id: &&FunctionId| {
            let function = &self.items.functions[**id];
            let owner = self.items.self_ty(function);
            let is_open = |ty: &Ty| ty.is_vague() || matches!(ty, Ty::Param(..) | Ty::Opaque(_));
            let is_found = match trait_name {
                Some(_) => function.trait_name().as_ref() == trait_name,
                None => !matches!(self.facts.rivals.get(id), Some(Rival::Inherent)),
            };
            let is_list = matches!(owner, Ty::Slice(_)) && ty.name() == "Vec";
            // A name that no definition in sight has is taken for a trait's, and so for a `dyn`.
            let is_unseen = |item: &syn::ItemImpl| {
                *owner == Ty::Dyn && matches!(*item.self_ty, syn::Type::Path(_))
            };
            function.implementation().is_some_and(|item| !is_unseen(item))
                && is_found
                && owner.name().is_empty()
                && !(is_open(owner.peeled()) || is_open(ty))
                && may_cover(
                    owner.peeled(),
                    &if is_list { Ty::Slice(ty.part(0).into()) } else { ty.clone() },
                )
        };
        let meant = self.items.named(name).iter().filter(is_meant);
        let calls: Vec<_> = meant.map(|&id| (id, RefusalReason::NamelessOwner.at(at))).collect();
        self.body.indirect_calls.extend(calls);
    }

    /// Notes that any impl of the trait's function `name` might be called.
    fn doubt(&mut self, name: &str, trait_name: &str) {
        let is_of_trait = |id: &&FunctionId| {
            self.items.functions[**id].trait_name().as_deref() == Some(trait_name)
        };
        self.body.doubtful_calls.extend(self.items.named(name).iter().filter(is_of_trait));
    }

    /// What `name` means for `ty` where no trait is named, so that an inherent function would win.
    fn by_name(
        &mut self,
        ty: &Ty,
        name: &str,
        arguments: &[Node],
        range: Range,
    ) -> Option<FunctionId> {
        let candidates = self.candidates(ty, name, None, arguments);
        if candidates.is_empty() {
            self.note_nameless_owners(ty, name, None, range);
        }
        let [callee] = candidates[..] else {
            // Const arguments or a `cfg` tell these apart, and no type here shows either.
            let is_plain = |id: &FunctionId| !is_overloaded(&self.items.functions[*id]);
            let obstacle = RefusalReason::UnknownReceiver.at(range);
            let guesses = candidates.iter().copied().filter(is_plain);
            self.body.indirect_calls.extend(guesses.map(|id| (id, obstacle.clone())));
            // The arguments' types may yet choose one impl of several.
            let is_open = |id: &&FunctionId| {
                let function = &self.items.functions[**id];
                is_overloaded(function) && may_cover(self.items.self_ty(function), ty)
            };
            let is_settled = arguments.iter().all(|argument| argument.ty.is_settled());
            self.body
                .doubtful_calls
                .extend(self.items.named(name).iter().filter(|id| !is_settled && is_open(id)));
            return None;
        };
        let function = &self.items.functions[callee];
        let is_elsewhere = function.implementation().is_some_and(|item| item.trait_.is_some())
            && !self.items.types.contains_key(ty.name());
        match self.facts.rivals.get(&callee) {
            Some(Rival::None) => return Some(callee),
            Some(Rival::Inherent) => {}
            None if !is_elsewhere => return Some(callee),
            None if methods::COMMON.has(name) => self.body.doubtful_calls.push(callee),
            None | Some(Rival::OtherTrait) => {
                self.body.indirect_calls.push((callee, RefusalReason::UnknownReceiver.at(range)))
            }
        }
        None
    }

    /// The functions `name` that the type `ty` may have. An inherent one goes before a trait's.
    fn candidates(
        &self,
        ty: &Ty,
        name: &str,
        trait_name: Option<&String>,
        arguments: &[Node],
    ) -> Vec<FunctionId> {
        let functions = &self.items.functions;
        if *ty == Ty::Param("Self".to_owned(), false) {
            let is_sibling = |id: &FunctionId| match (functions[*id].owner, self.function.owner) {
                (Owner::Trait(a), Owner::Trait(b)) => std::ptr::eq(a, b),
                _ => false,
            };
            let sibling = self.items.named(name).iter().copied().find(is_sibling);
            return Vec::from_iter(sibling.filter(|_| {
                trait_name.is_none_or(|wanted| self.function.trait_name().as_ref() == Some(wanted))
            }));
        }
        if ty.name().is_empty() {
            return Vec::new();
        }
        let mut candidates: Vec<FunctionId> = self.items.named(name).to_vec();
        candidates.retain(|&id| {
            let owner = self.items.self_ty(&functions[id]);
            owner.name() == ty.name()
                && may_cover(owner, ty)
                && trait_name
                    .is_none_or(|wanted| functions[id].trait_name().as_ref() == Some(wanted))
        });
        let is_inherent = |id: &FunctionId| functions[*id].trait_name().is_none();
        if candidates.iter().any(is_inherent) {
            candidates.retain(is_inherent);
        }
        if candidates.len() > 1 && name == "fmt" && *ty == self.types.self_ty {
            // A method call sees the trait being implemented, and would be ambiguous with another.
            candidates.retain(|&id| id == self.body.function);
        }
        // Impls of one trait cannot overlap, so one for just this type rules out the generic ones.
        if let Some(exact) =
            candidates.iter().copied().find(|&id| is_exact(self.items, &functions[id], ty))
        {
            let trait_of = |id: FunctionId| (functions[id].trait_name(), &functions[id].scopes);
            candidates.retain(|&id| id == exact || trait_of(id) != trait_of(exact));
        }
        // With one impl an argument may be coerced, and with several it cannot.
        let view: fn(&Ty) -> &Ty = if candidates.len() == 1 { Ty::peeled } else { |ty| ty };
        candidates.retain(|&id| {
            !is_overloaded(&functions[id]) || may_take(self.items, &functions[id], arguments, view)
        });
        candidates
    }

    /// `callee`, unless a pointer on the way from `receiver` to it has a method of that name.
    fn unless_intercepted(
        &mut self,
        callee: FunctionId,
        receiver: &Ty,
        range: Range,
    ) -> Option<FunctionId> {
        let functions = &self.items.functions;
        let mut pointers: Vec<&Ty> =
            std::iter::successors(Some(receiver), |ty| ty.pointee()).collect();
        pointers.pop();
        // The innermost reference is the callee's own `&self`.
        if let Some(syn::Type::Reference(own)) =
            functions[callee].signature.receiver().map(|own| &*own.ty)
        {
            pointers.pop_if(|last| match last {
                Ty::Ref(_) => own.mutability.is_none(),
                other => other.is_reference() && own.mutability.is_some(),
            });
        }
        let intercepts = |id: &FunctionId| {
            let owner = self.items.self_ty(&functions[*id]);
            functions[*id].implementation().is_some()
                && !owner.is_vague()
                && pointers.iter().any(|pointer| may_cover(owner, pointer))
        };
        if self.items.named(&functions[callee].name).iter().any(intercepts) {
            self.body.indirect_calls.push((callee, RefusalReason::UnknownReceiver.at(range)));
            return None;
        }
        Some(callee)
    }

    /// Whether a trait's method that takes `receiver` by value may be found before `callee`, which
    /// borrows it. Outside an excerpt, the compiler says which it is.
    fn may_be_taken_by_trait(&self, callee: FunctionId, receiver: &Ty) -> bool {
        let (items, function) = (self.items, &self.items.functions[callee]);
        let borrows = |function: &Function| {
            function.signature.receiver().is_none_or(|it| matches!(*it.ty, syn::Type::Reference(_)))
        };
        let mut namesakes = items.named(&function.name).iter().map(|&id| &items.functions[id]);
        let has_rival = match (function.name.as_str(), function.signature.inputs.len()) {
            ("max" | "min", 2) | ("clamp", 3) | ("into" | "try_into" | "into_iter", 1) => true,
            _ => {
                items.impls.has(receiver.peeled().name(), "Iterator")
                    || namesakes.any(|other| other.trait_name().is_some() && !borrows(other))
            }
        };
        items.is_excerpt && !receiver.is_reference() && borrows(function) && has_rival
    }

    pub(super) fn method_of(
        &mut self,
        receiver: &Node,
        name: &str,
        arguments: &[Node],
        range: Range,
    ) -> Option<FunctionId> {
        let functions = &self.items.functions;
        let fits = |id: &FunctionId| {
            let signature = functions[*id].signature;
            signature.receiver().is_some() && signature.inputs.len() == arguments.len() + 1
        };
        let own = Some(self.body.function).filter(|own| self.function.name == name && fits(own));
        let ty = receiver.ty.peeled();
        if *ty == Ty::Dyn && self.function.trait_name().is_some() && name != "fmt" {
            self.body
                .indirect_calls
                .extend(own.map(|own| (own, RefusalReason::ThroughDyn.at(range))));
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
            let callee = self.by_name(ty, name, arguments, range).filter(fits)?;
            if self.may_be_taken_by_trait(callee, &receiver.ty) {
                self.body.indirect_calls.push((callee, RefusalReason::UnknownReceiver.at(range)));
                return None;
            }
            return self.unless_intercepted(callee, &receiver.ty, range);
        }
        let candidates: Vec<FunctionId> =
            self.items.named(name).iter().copied().filter(fits).collect();
        self.body.doubtful_calls.extend(&candidates);
        // No compiler would correct a wrong guess in an excerpt.
        let may_guess = !methods::COMMON.has(name) && !self.items.is_excerpt;
        match candidates[..] {
            [only] if may_guess && functions[only].trait_name().is_none() => Some(only),
            _ => {
                self.body
                    .indirect_calls
                    .extend(own.map(|own| (own, RefusalReason::UnknownReceiver.at(range))));
                None
            }
        }
    }

    /// Notes that formatting `value` with the trait `trait_name` calls that trait's `fmt`.
    pub(super) fn note_formatting(&mut self, value: &Node, trait_name: &str) {
        if value.ty.peeled().is_vague() {
            self.doubt("fmt", trait_name);
            // No compiler will settle the doubt for an excerpt.
            if self.items.is_excerpt && self.function.trait_name().as_deref() == Some(trait_name) {
                let obstacle = RefusalReason::UnknownFormatting.at(value.range);
                self.body.indirect_calls.push((self.body.function, obstacle));
            }
        }
        let impls = self.candidates(value.ty.peeled(), "fmt", Some(&trait_name.to_owned()), &[]);
        if let [callee] = impls[..] {
            self.body
                .indirect_calls
                .push((callee, RefusalReason::ThroughFormatting.at(value.range)));
        }
    }
}
