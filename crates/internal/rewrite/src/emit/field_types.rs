//! The type of each field of a frame: its real one where that can be written, or else a parameter.
//!
//! ```text
//! enum Waiting<'a, T, Keys> { ForLeft { node: &'a Node<T>, keys: Keys } }
//! ```
//!
//! A type that is written wrongly does not compile, and the next style writes fewer.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::plan::Plan;
use super::spelling::{spell_out, with_lifetime};
use crate::cut::Member;
use crate::model::body::Var;
use crate::model::impls::own_name;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::stage::Style;
use crate::model::tree::VarId;
use crate::model::ty::Ty;
use crate::print::tree::Expr;
use crate::source::{Names, Range, pascal_case, words};
use crate::stdlib::{Property, has, is_standard_name};

/// Up to this many, each variable has a type parameter that is named for it. Past that, variables
/// of one type share one, since the compiler's time grows with the square of their number.
const MAX_OWN_PARAMETERS: usize = 12;
/// With many more, the compiler would not finish its check within its time limit.
const MAX_PARAMETERS: usize = 200;

/// A variable, by its function.
type Held = (usize, VarId);

pub(super) struct FieldTypes {
    types: HashMap<Held, Expr>,
    /// The lifetime and the function's own parameters that some field has.
    borrowed: BTreeSet<String>,
    /// Those of them that need their bounds, as the function writes them.
    bounded: HashMap<String, String>,
    parameters: Vec<String>,
    taken: Names,
}

impl FieldTypes {
    pub(super) fn of(plan: &Plan, mut held: Vec<Held>) -> Result<Self, Obstacle> {
        let mut seen = HashSet::new();
        held.retain(|var| seen.insert(*var));
        let (types, borrowed, bounded, parameters) = Default::default();
        let mut this = Self { types, borrowed, bounded, parameters, taken: type_names(plan) };
        held.retain(|&(index, var)| !this.write(plan, (index, var)));
        let shares = plan.setting.style != Style::Cautious && held.len() > MAX_OWN_PARAMETERS;
        let mut by_type = HashMap::new();
        for (index, id) in held {
            let var = &plan.members[index].flat.vars[id];
            let key = (&var.ty, var.printed.as_ref().filter(|_| !is_exact(&var.ty)));
            let name = by_type.get(&key).cloned().unwrap_or_else(|| {
                let name = pascal_case(&var.name);
                let suffix = if var.ty.is_reference() { "Ref" } else { "Type" };
                let wish = if this.taken.has(&name) { format!("{name}{suffix}") } else { name };
                this.add_parameter(&wish)
            });
            if shares && (is_exact(&var.ty) || key.1.is_some()) && !var.ty.any(&Ty::is_varying) {
                by_type.insert(key, name.clone());
            }
            this.types.insert((index, id), Expr::plain(name));
        }
        if this.parameters.len() > MAX_PARAMETERS && !plan.setting.items.is_excerpt {
            let why = RefusalReason::TooLarge("types of waiting value", MAX_PARAMETERS);
            return Err(why.at(plan.members[0].function.name_range()));
        }
        Ok(this)
    }

    pub(super) fn of_variable(&self, member: usize, var: VarId) -> Expr {
        self.types[&(member, var)].clone()
    }

    pub(super) fn add_parameter(&mut self, wish: &str) -> String {
        self.parameters.push(self.taken.fresh(&[wish]));
        self.parameters[self.parameters.len() - 1].clone()
    }

    /// `<'a, T>`, if there are any.
    pub(super) fn generics(&self) -> String {
        let all: Vec<&str> = self
            .borrowed
            .iter()
            .map(|name| self.bounded.get(name).unwrap_or(name))
            .chain(&self.parameters)
            .map(String::as_str)
            .collect();
        if all.is_empty() { String::new() } else { format!("<{}>", all.join(", ")) }
    }

    /// Gives `held` its real type, and returns whether it could.
    fn write(&mut self, plan: &Plan, held: Held) -> bool {
        let member = &plan.members[held.0];
        let Some(ty) = real_type(plan, member, held.1) else { return false };
        let generics = member.function.generics();
        let constants = || generics.iter().flat_map(|generics| generics.const_params());
        let is_open = |word: &str| {
            ["impl", "dyn", "fn", "_"].contains(&word) || constants().any(|it| it.ident == word)
        };
        let own = generics.iter().flat_map(|generics| generics.type_params());
        let own = own.filter(|parameter| words(&ty).any(|word| parameter.ident == word));
        // A type of the author's may ask for the bounds that the function has.
        let definitions = words(&ty).filter_map(|word| plan.setting.items.definition(word));
        let mut asked = definitions.flat_map(|definition| definition.generics.type_params());
        let has_bounds = asked.any(|parameter| !parameter.bounds.is_empty());
        let mut needed = Vec::new();
        for parameter in own {
            let (name, written) =
                (parameter.ident.to_string(), Range::of(parameter).text(plan.setting.source));
            if has_bounds || written.contains('?') {
                self.bounded.insert(name.clone(), written.to_owned());
            }
            needed.push(name);
        }
        needed.extend(ty.contains(LIFETIME).then(|| LIFETIME.to_owned()));
        let is_allowed = needed.is_empty() || plan.setting.style == Style::Neat;
        if words(&ty).any(is_open) || !is_allowed {
            return false;
        }
        self.borrowed.extend(needed);
        self.types.insert(held, Expr::plain(&ty));
        true
    }
}

const LIFETIME: &str = "'a";

/// The names that a type parameter must not hide, since a field or the reader means them.
fn type_names(plan: &Plan) -> Names {
    let mut taken = Names::default();
    taken.fresh(&[&plan.words.frame_type]);
    for member in &plan.members {
        taken.avoid(Range::of(member.function.signature).text(plan.setting.source));
        let mut names = HashSet::new();
        for var in &member.flat.vars {
            names.extend(var.annotation.as_deref());
            add_names(var.iterator.as_ref().unwrap_or(&var.ty), &mut names);
        }
        names.into_iter().for_each(|name| taken.avoid(name));
    }
    taken
}

fn add_names<'t>(ty: &'t Ty, names: &mut HashSet<&'t str>) {
    names.insert(if let Ty::Param(name, _) = ty { name } else { ty.name() });
    ty.parts().iter().for_each(|part| add_names(part, names));
}

fn real_type(plan: &Plan, member: &Member, id: VarId) -> Option<String> {
    let (setting, var) = (plan.setting, &member.flat.vars[id]);
    if let Some(primitive) = var.ty.written().filter(|_| !plan.depends_on_cfg) {
        return Some(primitive);
    }
    // A reference could be coerced to another type of the same name.
    let may_coerce = var.ty.is_reference() && setting.items.may_run_deref(&var.ty);
    (setting.style != Style::Cautious && !may_coerce).then_some(())?;
    if let Some(written) = written_type(plan, member, id) {
        let written = spell_out(setting.source, member.function, &written).replace("::<", "<");
        return Some(with_lifetime(&written, LIFETIME, true));
    }
    // What the compiler said of a type holds for its own `cfg` alone.
    let is_plain = var.ty.parts().is_empty() && var.iterator.is_none();
    (!plan.depends_on_cfg && (is_plain || setting.style == Style::Neat)).then_some(())?;
    Speller { plan, member, var }.spell(var.iterator.as_ref().unwrap_or(&var.ty))
}

/// What the author wrote for a parameter, a `let` or a result.
fn written_type(plan: &Plan, member: &Member, id: VarId) -> Option<String> {
    let (body, var) = (member.body, &member.flat.vars[id]);
    let is_own = |parameter: &&crate::model::body::Parameter| {
        parameter.var == id && !parameter.is_self && body.start_of(id).is_none()
    };
    let is_result = var.is_temporary && var.ty == member.returns && var.ty.is_settled();
    let result = || match &member.function.signature.output {
        syn::ReturnType::Type(_, ty) if is_result && plan.setting.style == Style::Neat => {
            Some(Range::of(ty).text(plan.setting.source).to_owned())
        }
        _ => None,
    };
    let parameter = body.parameters.iter().find(is_own).map(|it| it.type_name.clone());
    // What a `Ty` leaves out, such as the length of an array, could differ from the result's.
    let is_loose = |part: &Ty| part.is_reference() || matches!(part, Ty::Slice(_) | Ty::Inert);
    parameter
        .or(var.annotation.clone())
        .or_else(|| result().filter(|_| is_exact(&var.ty) && !var.ty.any(&is_loose)))
}

struct Speller<'a> {
    plan: &'a Plan<'a>,
    member: &'a Member<'a>,
    var: &'a Var,
}

impl Speller<'_> {
    fn spell(&self, ty: &Ty) -> Option<String> {
        let parts: Vec<String> =
            ty.parts().iter().map(|part| self.spell(part)).collect::<Option<_>>()?;
        let has_no_array = || self.var.printed.as_ref().is_some_and(|text| !text.contains(';'));
        match ty {
            Ty::Ref(_) => Some(format!("&{LIFETIME} {}", parts[0])),
            Ty::RefMut(_) => Some(format!("&{LIFETIME} mut {}", parts[0])),
            Ty::Slice(_) if has_no_array() => Some(format!("[{}]", parts[0])),
            Ty::Tuple(_) if parts.len() != 1 => Some(format!("({})", parts.join(", "))),
            Ty::Param(name, _) if name.starts_with(char::is_uppercase) && name != "Self" => {
                Some(name.clone())
            }
            Ty::Named(name, _) => {
                let (path, lifetimes) = self.path(name)?;
                let all = [vec![LIFETIME.to_owned(); lifetimes], parts].concat();
                Some(if all.is_empty() { path } else { format!("{path}<{}>", all.join(", ")) })
            }
            _ => None,
        }
    }

    /// How the function can name a type, and how many lifetimes that takes.
    fn path(&self, name: &str) -> Option<(String, usize)> {
        let (setting, function) = (self.plan.setting, self.member.function);
        let (items, library) = (setting.items, setting.library);
        if let Some(definition) = items.definition(name) {
            let is_visible = definition.scopes == function.scopes
                || words(function.range.text(setting.source)).any(|word| word == name);
            let is_whole = definition.generics.const_params().next().is_none();
            let lifetimes = definition.generics.lifetimes().count();
            return (is_visible && is_whole && own_name(name) == name)
                .then(|| (name.to_owned(), lifetimes));
        }
        let is_listed = self.var.iterator.as_ref().is_some_and(|iterator| iterator.name() == name);
        let is_in_scope = match has(name, Property::Prelude) {
            true => items.is_from_prelude(&function.scopes, name) && library.has_heap_in_prelude,
            false => {
                has(name, Property::Customary) && items.paths.always_imports(&function.scopes, name)
            }
        };
        match name {
            "Range" | "RangeInclusive" => Some((format!("{}::ops::{name}", library.core), 0)),
            "Iter" | "IterMut" if is_listed => {
                Some((format!("{}::slice::{name}", library.core), 1))
            }
            "IntoIter" if is_listed => Some((format!("{}::vec::{name}", library.heap?), 0)),
            _ if name == "str" || Ty::named(name).is_primitive() => Some((name.to_owned(), 0)),
            _ => (is_standard_name(name) && is_in_scope).then(|| (name.to_owned(), 0)),
        }
    }
}

/// Whether two values with this `Ty` have one type, or else neither can be coerced to the other's.
fn is_exact(ty: &Ty) -> bool {
    let is_nameless = |part: &Ty| {
        matches!(part, Ty::Dyn | Ty::Opaque(_))
            || matches!(part, Ty::Param(name, _) if !name.starts_with(char::is_uppercase))
    };
    ty.is_settled() && !ty.any(&is_nameless) && !matches!(ty.peeled(), Ty::Slice(_))
}
