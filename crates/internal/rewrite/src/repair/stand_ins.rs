//! A cheap value to leave in the place of a [part](super::parts). It runs no code of the author's.
//!
//! ```text
//! Option<Box<Node>>      None
//! Expr                   Expr::Number(0)
//! Folder                 Folder { name: String::new(), children: Vec::new() }
//! ```

use crate::model::body::StandIn;
use std::collections::HashSet;

use crate::model::impls::own_name;
use crate::model::items::{Definition, FunctionId};
use crate::model::scopes::{Meaning, Scope, Space};
use crate::model::setting::Setting;
use crate::model::ty::Ty;
use crate::source::{Range, words};
use crate::stdlib::shielded;

/// No more of the author's types are nested in one.
const MAX_DEPTH: usize = 3;

/// As it is written in `function`.
pub(super) fn stand_in(setting: Setting, function: FunctionId, ty: &Ty) -> Option<StandIn> {
    let make = |is_dropped| {
        let maker = Maker { setting, function, is_dropped };
        maker.value(ty, 0).map(|code| StandIn { code, is_dropped })
    };
    // A part passes through the call stack, where a large array might not fit.
    if has_array(setting, ty) { None } else { make(true).or_else(|| make(false)) }
}

fn has_array(setting: Setting, whole: &Ty) -> bool {
    let (mut pending, mut seen) = (vec![whole.clone()], HashSet::new());
    while let Some(ty) = pending.pop() {
        if matches!(ty, Ty::Slice(_)) || setting.items.answers.huge_types.contains(ty.name()) {
            return true;
        }
        pending.extend_from_slice(ty.inline_parts());
        if seen.insert(ty.name().to_owned()) {
            pending.extend_from_slice(&setting.items.field_types(&ty));
        }
    }
    false
}

struct Maker<'a> {
    setting: Setting<'a>,
    function: FunctionId,
    /// If so, the value may have no `Drop` of the author's. If not, it may own no memory.
    is_dropped: bool,
}

impl Maker<'_> {
    fn value(&self, ty: &Ty, depth: usize) -> Option<String> {
        let name = ty.name();
        if self.setting.items.types.contains_key(name) {
            return self.own_value(ty, depth + 1);
        }
        let code = match (name, ty.parts()) {
            ("f32" | "f64", _) => "0.0",
            _ if ty.is_number() => "0",
            ("bool", _) => "false",
            ("char", _) => "' '",
            ("Option", _) => "None",
            ("String", _) => "String::new()",
            ("Vec", [_]) => "Vec::new()",
            ("VecDeque" | "BTreeSet" | "HashSet" | "PhantomData", [_])
            | ("BTreeMap" | "HashMap", [_, _]) => "std::default::Default::default()",
            ("Box", [inner]) if self.is_dropped => {
                return Some(format!("Box::new({})", self.value(inner, depth)?));
            }
            (_, [inner]) if matches!(ty, Ty::Ref(_)) && inner.name() == "str" => "\"\"",
            (_, parts) if matches!(ty, Ty::Tuple(_)) => {
                let parts = parts.iter().map(|part| Some(self.value(part, depth)? + ","));
                return Some(format!("({})", parts.collect::<Option<String>>()?));
            }
            _ => return None,
        };
        Some(code.to_owned())
    }

    /// The shortest value of one of the source's types.
    fn own_value(&self, ty: &Ty, depth: usize) -> Option<String> {
        let Setting { items, source, .. } = self.setting;
        let definition = items.definition(ty.name())?;
        let has_cfg = words(definition.range.text(source)).any(|word| word == "cfg");
        if depth > MAX_DEPTH || has_cfg || (self.is_dropped && !items.has_no_destructor(ty.name()))
        {
            return None;
        }
        let path = self.path(ty, definition)?;
        let is_enum = source[..Range::of(definition.name).start].trim_end().ends_with("enum");
        let value = |(variant, syntax): &(String, &syn::Fields)| {
            let mut fields = Vec::new();
            for (member, ty) in items.fields(ty, variant)? {
                let value = self.value(&ty, depth)?;
                let is_named = matches!(syntax, syn::Fields::Named(_));
                fields.push(if is_named { format!("{member}: {value}") } else { value });
            }
            let path = if is_enum { format!("{path}::{variant}") } else { path.clone() };
            Some(match syntax {
                syn::Fields::Unit => path,
                syn::Fields::Unnamed(_) => format!("{path}({})", fields.join(", ")),
                syn::Fields::Named(_) => format!("{path} {{ {} }}", fields.join(", ")),
            })
        };
        // To try every variant within every other would take too long in a large enum.
        let mut variants = Vec::from_iter(&definition.variants);
        variants.sort_by_key(|(variant, fields)| (self.has_own_field(ty, variant), fields.len()));
        variants.into_iter().take(if depth == 1 { usize::MAX } else { 1 }).find_map(value)
    }

    fn has_own_field(&self, ty: &Ty, variant: &str) -> bool {
        let items = self.setting.items;
        let is_own = |part: &Ty| items.types.contains_key(part.name());
        items.fields(ty, variant).unwrap_or_default().iter().any(|(_, ty)| ty.any(&is_own))
    }

    /// The type's name, if the function knows it by that.
    fn path(&self, ty: &Ty, definition: &Definition) -> Option<String> {
        let items = self.setting.items;
        let function = &items.functions[self.function];
        let scopes = [&function.scopes[..], &[Scope::of(function.block)]].concat();
        let name = own_name(ty.name()).to_owned();
        let meanings = items.paths.meanings(&scopes, std::slice::from_ref(&name), Space::Types);
        if meanings == [Meaning::Item(Range::of(definition.name).start)] {
            return Some(shielded(&name));
        }
        (items.self_ty(function) == ty).then(|| "Self".to_owned())
    }
}
