//! Where a call goes next: into some code, or on to other calls.
//!
//! ```text
//! size, on &Vec<Value>       the code of `Vec::size`, with T = Value
//! size, on &dyn Size         the code of every `size` of a trait
//! PartialEq, of Vec<Tree>    PartialEq, of Tree
//! PartialEq, of Tree         the code of `Tree::eq`; if that is derived, PartialEq of each field
//! ```

use super::calls::{Access, Call, Callable, CodeId, IN_ADAPTER, Target, subject};
use super::generics::{Bindings, equalities};
use super::library::{also_used, is_adapter, is_operator, is_unlisted, passed_on};
use super::program::{FOREIGN_TRAITS, Program};
use crate::model::attributes::may_derive;
use crate::model::impls::own_name;
use crate::model::items::FunctionId;
use crate::model::ty::Ty;
use crate::read::item_type;
use crate::source::Range;
use crate::stdlib::is_standard_name;

/// Some code, as one call runs it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Instance {
    pub(super) code: CodeId,
    /// The closure or function value in it, if only that runs.
    pub(super) part: Option<Range>,
    pub(super) bindings: Bindings,
    pub(super) handed: Vec<Callable>,
}

impl Instance {
    pub(super) fn open(code: CodeId, part: Option<Range>) -> Self {
        Self { code, part, bindings: Bindings::open(), handed: Vec::new() }
    }

    /// As a caller runs it of which nothing is known.
    pub(super) fn unknown(code: CodeId, part: Option<Range>) -> Self {
        Self { code, part, bindings: Bindings::default(), handed: vec![Callable::Stored] }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Vertex {
    Running(Instance),
    Calling(Call),
}

pub(super) struct Resolver<'a> {
    pub(super) program: &'a Program<'a>,
    /// Whether no more types will become known. A value of an unknown type may then run any impl,
    /// but is not also taken to fill that impl's parameters with every type.
    pub(super) is_final: bool,
    /// Whether a call goes only where it most likely does, and not wherever it might.
    pub(super) is_likeliest: bool,
}

pub(super) fn calling(calls: impl IntoIterator<Item = Call>) -> Vec<Vertex> {
    calls.into_iter().map(Vertex::Calling).collect()
}

impl<'a> Resolver<'a> {
    pub(super) fn new(program: &'a Program<'a>, is_final: bool) -> Self {
        Self { program, is_final, is_likeliest: false }
    }

    pub(super) fn next(&self, call: &Call) -> Vec<Vertex> {
        match call.target {
            Target::Function(id) => self.enter(id, call, Bindings::default()),
            Target::Method => self.method(call),
            Target::Path => self.path(call),
            Target::Unseen { is_foreign } => {
                let library = call.arguments.as_ref().map(|_| self.library(call, is_foreign));
                [self.written(&call.name, &Ty::Unknown), library.unwrap_or_default()].concat()
            }
            Target::Trait => self.of_trait(call),
            Target::AnyTrait => self.of_any_trait(&call.owner),
            Target::Within { enters_fields } => self.within(call, enters_fields),
            Target::Value => self.value(call),
        }
    }

    /// The function as `call` runs it, and any `Deref` on the way. Nothing, if the arguments choose
    /// another impl.
    pub(super) fn enter(&self, id: FunctionId, call: &Call, mut bindings: Bindings) -> Vec<Vertex> {
        let function = self.program.function(id);
        let is_chosen = matches!(call.target, Target::Function(_));
        if !call.owner.is_vague() {
            bindings.bind(self.program.self_ty(id), &call.owner);
        }
        for (parameter, ty) in function.signature.generics.type_params().zip(&call.generics) {
            bindings.bind(&Ty::Param(parameter.ident.to_string(), false), ty);
        }
        let of_trait = function.implementation().and_then(|item| item.trait_.as_ref());
        let is_overloaded = call.target == Target::Trait
            || of_trait
                .is_some_and(|(_, path, _)| path.segments.iter().any(|it| !it.arguments.is_none()));
        let mut found = Vec::new();
        let parameters = self.program.parameters(id).iter().rev();
        for (parameter, argument) in parameters.zip(call.arguments().iter().rev()) {
            if bindings.pass(parameter, argument) {
                continue;
            }
            if is_overloaded && !is_chosen {
                return Vec::new();
            }
            found.push(Vertex::Calling(Call::of_trait("Deref", argument.peeled())));
        }
        bindings.bind(&self.program.items.return_ty(function), &call.result);
        self.bind_associated(id, &mut bindings);
        let received = |callable: &Callable| match *callable {
            Callable::Own(code, at) => Callable::Received(code, at),
            other => other,
        };
        let handed = call.handed.iter().map(received).collect();
        found.push(Vertex::Running(Instance { code: id, part: None, bindings, handed }));
        found
    }

    /// Binds `I::Item`, and `T` in `I: IntoIterator<Item = T>`, once `I` is bound.
    fn bind_associated(&self, id: FunctionId, bindings: &mut Bindings) {
        let (items, function) = (self.program.items, self.program.function(id));
        // A type such as `I::Item` has lost its `I`, so that must be the only choice.
        if let Some(owner) = bindings.only_type() {
            for (name, ty) in self.program.all_associated(&owner) {
                bindings.bind(&Ty::Param(format!("::{name}"), false), &ty);
            }
        }
        for (parameter, given) in function.generics().into_iter().flat_map(equalities) {
            let owner = bindings.apply(&Ty::Param(parameter, false));
            let name = given.ident.to_string();
            let standard = || (name == "Item").then(|| item_type(&owner));
            if let Some(ty) = self.program.associated(&owner, &name).or_else(standard) {
                bindings.bind(&items.ty(&given.ty, &items.type_scope(function)), &ty);
            }
        }
    }

    /// Whether any of `functions` is of another crate's trait.
    pub(super) fn has_foreign_trait(&self, functions: &[FunctionId]) -> bool {
        functions.iter().any(|id| self.program.of_trait(FOREIGN_TRAITS).binary_search(id).is_ok())
    }

    /// Those of `candidates` that are implemented for `owner`.
    pub(super) fn implemented(
        &self,
        candidates: &[FunctionId],
        owner: &Ty,
        call: &Call,
    ) -> Vec<Vertex> {
        // A trait object is never cloned, so this is some type whose own is not known.
        let is_unknown = owner.peeled().is_vague() || (*owner == Ty::Dyn && call.name == "Clone");
        // In `map(Node::size)`, a trait of the source's own leaves few to choose from.
        let is_own_trait = call.target == Target::Path
            && call.arguments.is_none()
            && call.trait_name.as_ref().is_some_and(|name| !is_standard_name(name))
            && !self.has_foreign_trait(candidates);
        if self.is_likeliest && is_unknown && !is_own_trait {
            return Vec::new();
        }
        let is_any = owner.peeled().is_vague() || owner == &Ty::Dyn;
        let enter = |&id: &FunctionId| {
            let mut bindings = Bindings::default();
            bindings.is_open = self.is_final && owner.peeled().is_vague();
            let fits = is_any || bindings.bind(self.program.self_ty(id), owner);
            if fits { self.enter(id, call, bindings) } else { Vec::new() }
        };
        self.likeliest(candidates, call).iter().flat_map(enter).collect()
    }

    /// `candidates`, less those that the call is unlikely to mean, if only the likeliest are wanted.
    pub(super) fn likeliest(&self, candidates: &[FunctionId], call: &Call) -> Vec<FunctionId> {
        let mut left = candidates.to_vec();
        if !self.is_likeliest {
            return left;
        }
        // A method of `D` is found by its bound, and not by `impl<D> Trait for &mut D`.
        if matches!(subject(call), Some(Ty::Param(..))) {
            left.retain(|&id| !self.program.self_ty(id).is_reference());
        }
        left.retain(|&id| match (call.access, self.program.function(id).signature.receiver()) {
            (Access::Unknown, _) | (Access::Type, None) | (Access::Value, Some(_)) => true,
            (Access::Shared, Some(_)) => matches!(self.program.parameters(id)[0], Ty::Ref(_)),
            _ => false,
        });
        // Among the impls of one trait, the last argument chooses, with no coercion.
        let is_comparison = call.target == Target::Trait && call.name.starts_with("Partial");
        let given = call.arguments().last().or(is_comparison.then_some(&call.owner));
        if call.name.ends_with("From") && given.is_none_or(Ty::is_vague) {
            return Vec::new();
        }
        let is_exact = |id: &FunctionId| {
            let (Some(wanted), Some(given)) = (self.program.parameters(*id).last(), given) else {
                return true;
            };
            let wanted = if is_comparison { &wanted.part(0) } else { wanted };
            Bindings::default().bind(wanted, given)
        };
        if call.target == Target::Trait || left.iter().any(is_exact) {
            left.retain(is_exact);
        }
        left
    }

    /// The macros that may write the function or trait `name` for `owner`.
    pub(super) fn written(&self, name: &str, owner: &Ty) -> Vec<Vertex> {
        let word = match owner {
            Ty::Named(key, _) => own_name(key),
            Ty::Tuple(parts) if !parts.is_empty() => "for (",
            Ty::Slice(_) => "for [",
            _ if owner.is_vague() || *owner == Ty::Dyn => "!",
            _ => return Vec::new(),
        };
        let mut bindings = Bindings::open();
        bindings.bind(&Ty::Param("Self".to_owned(), false), owner);
        let writers = self.program.writers(name).iter().copied();
        let instance = |code| Instance { bindings: bindings.clone(), ..Instance::open(code, None) };
        let writers = writers.filter(|&id| self.program.code(id).words.contains(word));
        writers.map(instance).map(Vertex::Running).collect()
    }

    fn of_trait(&self, call: &Call) -> Vec<Vertex> {
        let (items, name, owner) = (self.program.items, call.name.as_str(), &call.owner);
        if *owner == Ty::Inert && name == "Drop" {
            return Vec::new();
        }
        // A type that an excerpt does not define has fields of unknown types, which would each be
        // taken for itself. So only an operator, a conversion or a clone is held against it.
        if items.is_excerpt
            && owner.peeled().is_vague()
            && !is_operator(name)
            && !name.ends_with("From")
            && name != "Clone"
        {
            let mut impls = self.program.of_trait(name).to_vec();
            impls.retain(|&id| items.types.contains_key(self.program.self_ty(id).peeled().name()));
            return self.implemented(&impls, owner, call);
        }
        let is_borrowed = owner.is_reference() && ["Drop", "Clone", "Deref"].contains(&name);
        let impls = if is_borrowed { &[] } else { self.program.of_trait(name) };
        let mut found = self.implemented(impls, owner, call);
        if name == "Iterator" && *owner == Ty::Dyn {
            found.extend(self.stored(Some(IN_ADAPTER)));
        }
        // A `LazyCell`, or another type out of sight, may call the function that it holds.
        if name == "Deref"
            && is_unlisted(owner)
            && !items.types.contains_key(owner.name())
            && owner.any(&|part| [Ty::Dyn, Ty::FUNCTION_POINTER].contains(part))
        {
            found.extend(self.stored(Some(0)));
        }
        if name == "Deref" {
            let target = self.program.associated(owner, "Target");
            found.extend(calling(target.map(|ty| Call::of_trait(name, ty.peeled()))));
        }
        if name == "IntoIterator" {
            let own = self.program.associated(owner, "IntoIter").unwrap_or_default();
            let iterator = if found.is_empty() { owner } else { &own };
            found.push(Vertex::Calling(Call::of_trait("Iterator", iterator)));
        }
        if found.is_empty() || ["Drop", FOREIGN_TRAITS].contains(&name) {
            let has_no_impl = found.is_empty();
            let derives = |attributes: &[syn::Attribute]| match name {
                "Drop" => true,
                FOREIGN_TRAITS => {
                    has_no_impl && attributes.iter().any(|it| it.path().is_ident("derive"))
                }
                _ => {
                    may_derive(attributes, name)
                        || (name == "Display" && may_derive(attributes, "Error"))
                }
            };
            let inner = match items.definition(owner.name()) {
                Some(definition) if derives(definition.attributes) => self.program.fields(owner),
                Some(_) => Vec::new(),
                None => {
                    found.extend(calling(also_used(name, owner)));
                    // What the compiler leaves unknown in an adapter's type is its closure.
                    let has_closure = self.is_final && !items.is_excerpt && is_adapter(owner);
                    let parts = passed_on(name, owner).iter();
                    parts.filter(|part| !(has_closure && part.is_vague())).cloned().collect()
                }
            };
            let is_derived = items.definition(owner.name()).is_some();
            let onward = |(index, ty): (usize, &Ty)| match call.arguments() {
                _ if !name.starts_with("Partial") => {
                    Call { access: call.access, ..Call::of_trait(name, ty) }
                }
                // A part is compared with the same part of the other side.
                [other]
                    if other.name() == owner.name()
                        && other.parts().len() == inner.len()
                        && !is_derived =>
                {
                    Call::of_trait(name, ty).given(other.part(index))
                }
                _ if is_derived => Call::of_trait(name, ty).given(ty.clone()),
                _ => Call::of_trait(name, ty),
            };
            found.extend(calling(inner.iter().enumerate().map(onward)));
            found.extend(
                self.written(name, if owner.is_reference() { owner.peeled() } else { owner }),
            );
        }
        found
    }

    fn within(&self, call: &Call, enters_fields: bool) -> Vec<Vertex> {
        let (impls, defaults) = self.namesakes(call);
        let candidates = [&impls, &defaults, self.program.of_trait(&call.name)].concat();
        let owner = &call.owner;
        let mut found =
            [self.implemented(&candidates, owner, call), self.written(&call.name, owner)].concat();
        let fields = if enters_fields { self.program.fields(owner) } else { Vec::new() };
        let inner = owner.parts().iter().chain(&fields);
        found.extend(calling(inner.map(|ty| Call::new(call.target, &call.name, ty))));
        if call.name.starts_with(char::is_uppercase) {
            found.push(Vertex::Calling(Call::of_trait(&call.name, owner)));
        }
        found
    }

    fn value(&self, call: &Call) -> Vec<Vertex> {
        // A parameter that has a closure's own type can only be the closure that it was handed.
        let may_be_stored = match call.owner.peeled() {
            Ty::Param(..) => false,
            other if self.is_likeliest => [Ty::Dyn, Ty::FUNCTION_POINTER].contains(other),
            other => *other != Ty::UNIT || call.handed == [Callable::Stored],
        };
        // All stored calls of one arity share a vertex, and so its many edges.
        let owner = if self.is_likeliest { Ty::FUNCTION_POINTER } else { Ty::Unknown };
        let stored =
            Call { handed: vec![Callable::Stored], owner, ..call.with_types(|_| Ty::Unknown) };
        if *call == stored {
            return self.stored(call.arguments.as_ref().map(Vec::len));
        }
        let vertex = |callable: &Callable| match *callable {
            Callable::Received(code, at) => Some(Vertex::Running(Instance::open(code, Some(at)))),
            Callable::Stored if may_be_stored => Some(Vertex::Calling(stored.clone())),
            _ => None,
        };
        call.handed.iter().filter_map(vertex).collect()
    }

    fn stored(&self, arity: Option<usize>) -> Vec<Vertex> {
        let mut found = Vec::new();
        for id in self.program.all() {
            for &(at, own) in &self.program.code(id).stored {
                if own.is_none() || arity.is_none() || own == arity {
                    let instance =
                        if self.is_likeliest { Instance::open } else { Instance::unknown };
                    found.push(Vertex::Running(instance(id, Some(at))));
                }
            }
        }
        found
    }
}
