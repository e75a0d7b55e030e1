//! Which traits a file implements for which types, under whatever names it gives them.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenTree;
use syn::visit::{self, Visit};

use super::attributes::is_conditional;
use crate::source::flat_tokens;

/// Stands for a type that is written as no plain path.
const UNNAMED: &str = "";

#[derive(Default)]
pub(crate) struct Impls {
    /// Pairs of a type and a trait.
    pairs: HashSet<(String, String)>,
    /// The traits that are implemented for a type that cannot be told, or perhaps by a macro.
    hidden: HashSet<String>,
    /// The traits that are implemented or are bounds, and so might be a generic type's.
    in_use: HashSet<String>,
    /// What each alias, and each `use … as`, may stand for.
    synonyms: HashMap<String, Vec<String>>,
    defined: HashSet<String>,
    /// The names given to a macro that some `cfg` may leave out or change.
    named_under_cfg: HashSet<String>,
    /// The types whose `impl Copy` some `cfg` may leave out.
    copied_under_cfg: HashSet<String>,
    /// How many modules with a `cfg` are open.
    conditions: usize,
}

impl Impls {
    pub(crate) fn of(file: &syn::File) -> Self {
        let mut impls = Self::default();
        impls.visit_file(file);
        for (type_name, trait_name) in std::mem::take(&mut impls.pairs) {
            let types = impls.meanings(type_name);
            let is_known = types.iter().any(|name| impls.defined.contains(name));
            for trait_name in impls.meanings(trait_name) {
                impls.pairs.extend(types.iter().map(|name| (name.clone(), trait_name.clone())));
                if !is_known {
                    impls.hidden.insert(trait_name);
                }
            }
        }
        let written = std::mem::take(&mut impls.in_use);
        impls.in_use = written.into_iter().flat_map(|name| impls.meanings(name)).collect();
        impls
    }

    /// Notes an impl that no source shows.
    pub(crate) fn add(&mut self, type_name: &str, trait_name: &str) {
        self.pairs.insert((own_name(type_name).to_owned(), trait_name.to_owned()));
        self.note_use(trait_name);
    }

    /// Whether some type of this name has the trait, in whatever module.
    pub(crate) fn has(&self, type_name: &str, trait_name: &str) -> bool {
        self.pairs.contains(&(own_name(type_name).to_owned(), trait_name.to_owned()))
    }

    pub(crate) fn may_have(&self, type_name: &str, trait_name: &str) -> bool {
        self.hidden.contains(trait_name)
            || self.has(type_name, trait_name)
            || (trait_name == "Drop" && self.named_under_cfg.contains(own_name(type_name)))
    }

    /// Whether the type may be `Copy` in one build and not in another.
    pub(crate) fn may_vary(&self, type_name: &str) -> bool {
        self.copied_under_cfg.contains(type_name) || self.has(type_name, "Drop")
    }

    /// Whether a type of which nothing is known might have the trait.
    pub(crate) fn is_in_use(&self, trait_name: &str) -> bool {
        self.hidden.contains(trait_name) || self.in_use.contains(trait_name)
    }

    /// `name`, and every name that it may stand for.
    pub(crate) fn meanings(&self, name: String) -> HashSet<String> {
        let (mut found, mut pending) = (HashSet::new(), vec![name]);
        while let Some(name) = pending.pop() {
            if found.insert(name.clone()) {
                pending.extend(self.synonyms.get(&name).into_iter().flatten().cloned());
            }
        }
        found
    }

    /// `DerefMut` and `IndexMut` count as the traits that they extend.
    fn note_use(&mut self, trait_name: &str) {
        self.in_use.insert(trait_name.trim_end_matches("Mut").to_owned());
    }
}

impl Visit<'_> for Impls {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Impl(syn::ItemImpl {
                trait_: Some((_, path, _)), self_ty, attrs, ..
            }) => {
                let name = type_name(self_ty).unwrap_or(UNNAMED.to_owned());
                if last_name(path) == "Copy" && (self.conditions > 0 || is_conditional(attrs)) {
                    self.copied_under_cfg.insert(name.clone());
                }
                self.pairs.insert((name, last_name(path)));
                self.note_use(&last_name(path));
            }
            syn::Item::Type(alias) => {
                let meaning = type_name(&alias.ty).unwrap_or(UNNAMED.to_owned());
                self.synonyms.entry(alias.ident.to_string()).or_default().push(meaning);
            }
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Union(syn::ItemUnion { ident, .. }) => {
                self.defined.insert(ident.to_string());
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_use_rename(&mut self, import: &syn::UseRename) {
        self.synonyms.entry(import.rename.to_string()).or_default().push(import.ident.to_string());
        visit::visit_use_rename(self, import);
    }

    fn visit_trait_bound(&mut self, bound: &syn::TraitBound) {
        self.note_use(&last_name(&bound.path));
        visit::visit_trait_bound(self, bound);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let tokens = flat_tokens(call.tokens.clone());
        let has = |wanted: &str| {
            tokens.iter().any(|token| matches!(token, TokenTree::Ident(word) if word == wanted))
        };
        // The other two are common names of variants.
        for (trait_name, is_possible) in
            [("Drop", true), ("Deref", has("impl")), ("Index", has("impl"))]
        {
            if is_possible && has(trait_name) {
                self.hidden.insert(trait_name.to_owned());
            }
        }
        if has("impl") {
            self.in_use.extend(tokens.iter().map(ToString::to_string));
        }
        visit::visit_macro(self, call);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        // The compiler is asked what a macro implements, but it knows only one `cfg`.
        let words: Vec<String> = flat_tokens(item.mac.tokens.clone())
            .iter()
            .filter(|token| matches!(token, TokenTree::Ident(_)))
            .map(ToString::to_string)
            .collect();
        let is_conditional = self.conditions > 0
            || is_conditional(&item.attrs)
            || words.iter().any(|word| word == "cfg");
        if is_conditional && item.ident.is_none() {
            self.named_under_cfg.extend(words);
        }
        visit::visit_item_macro(self, item);
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let step = usize::from(is_conditional(&module.attrs));
        self.conditions += step;
        visit::visit_item_mod(self, module);
        self.conditions -= step;
    }
}

/// `Node`, for the key `crate::tree::Node`.
pub(crate) fn own_name(key: &str) -> &str {
    key.rsplit("::").next().unwrap_or(key)
}

pub(crate) fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

pub(crate) fn type_name(ty: &syn::Type) -> Option<String> {
    if let syn::Type::Path(ty) = ty { Some(last_name(&ty.path)) } else { None }
}
