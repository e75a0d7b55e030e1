//! What a file defines: its functions, types, trait impls and macros.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

use super::alternatives::varying_names;
use super::answers::Answers;
use super::attributes::skips_rustfmt;
pub(crate) use super::function::{Function, Owner};
use super::impls::Impls;
use super::scopes::{Scope, Scopes};
use super::ty::Ty;
use crate::source::Edition;
use crate::source::{Range, flat_tokens};
use crate::stdlib::is_standard_name;

pub(crate) type FunctionId = usize;

/// A struct or an enum. A struct has one variant, with its own name.
pub(crate) struct Definition<'a> {
    /// The whole item.
    pub(crate) range: Range,
    pub(crate) name: &'a syn::Ident,
    pub(crate) attributes: &'a [syn::Attribute],
    pub(crate) generics: &'a syn::Generics,
    pub(crate) variants: Vec<(String, &'a syn::Fields)>,
    pub(crate) scopes: Vec<Scope>,
}

/// A type, and the scopes around the place where it is written.
pub(crate) type Written<'a> = (&'a syn::Type, Vec<Scope>);

#[derive(Default)]
pub(crate) struct Items<'a> {
    pub(crate) functions: Vec<Function<'a>>,
    functions_by_name: HashMap<String, Vec<FunctionId>>,
    functions_by_start: HashMap<usize, FunctionId>,
    /// By key: the type's name, or its path if the name also means something else in some module.
    /// `None` for a key that has several meanings, or none that can be looked into.
    pub(crate) types: HashMap<String, Option<Definition<'a>>>,
    /// The key of each type, by where its name starts.
    pub(crate) keys: HashMap<usize, String>,
    /// The path of each type from the root, and its key.
    pub(crate) type_paths: Vec<(String, String)>,
    /// Each alias and the scopes around it, by where its name starts.
    pub(crate) aliases: HashMap<usize, (&'a syn::ItemType, Vec<Scope>)>,
    /// For the name of each variant, the types that have one.
    pub(crate) variants: HashMap<String, Vec<String>>,
    pub(crate) constants: HashMap<String, Vec<Written<'a>>>,
    pub(crate) macros: HashMap<String, TokenStream>,
    /// The name of each `macro_rules!`, the scopes around it, and where it starts.
    pub(super) macro_places: Vec<(String, Vec<Scope>, usize)>,
    /// The names that follow `static` inside a macro.
    macro_statics: HashSet<String>,
    /// The names that a macro may give to a function.
    named_in_macros: HashSet<String>,
    pub(crate) modules: HashSet<String>,
    pub(crate) traits: HashSet<String>,
    pub(crate) paths: Scopes,
    /// The types of each `const`, free or associated. Unlike a static, it is a new value at each
    /// use.
    pub(crate) consts: HashMap<String, Vec<Written<'a>>>,
    pub(crate) impls: Impls,
    /// The names to which a `cfg` gives one of several types.
    pub(crate) varying: HashSet<String>,
    pub(crate) answers: Answers,
    /// The items that rustfmt is told to skip.
    pub(crate) unformatted: Vec<Range>,
    /// Whether the source is one item of a crate, so that what it lacks may be anywhere else.
    pub(crate) is_excerpt: bool,
    /// Whether an excerpt has an array so large that a few frames with it might overflow the stack.
    pub(crate) has_large_array: bool,
    /// What [`Self::field_types`] has given, since an enum may have hundreds of variants.
    pub(super) known_fields: RefCell<HashMap<Ty, Rc<[Ty]>>>,
    /// The types that have been met and have no key yet.
    met: Vec<(&'a syn::Ident, Vec<Scope>, Option<Definition<'a>>)>,
    scopes: Vec<Scope>,
}

impl<'a> Items<'a> {
    pub(crate) fn of(file: &'a syn::File, edition: Edition) -> Self {
        let paths = Scopes::of(file, edition == Edition::E2015);
        let mut items =
            Self { impls: Impls::of(file), varying: varying_names(file), paths, ..Self::default() };
        items.visit_file(file);
        if skips_rustfmt(&file.attrs) {
            items.unformatted.push(Range::new(0, usize::MAX));
        }
        items.give_keys();
        items
    }

    /// To be called once more is known of what names mean.
    pub(crate) fn forget_conclusions(&mut self) {
        self.known_fields.take();
        self.functions.iter_mut().for_each(|function| drop(function.self_ty.take()));
    }

    pub(crate) fn is_static(&self, name: &str) -> bool {
        (self.constants.contains_key(name) || self.macro_statics.contains(name))
            && !self.consts.contains_key(name)
    }

    pub(crate) fn named(&self, name: &str) -> &[FunctionId] {
        self.functions_by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether a macro may write a function of this name.
    pub(crate) fn may_write(&self, name: &str) -> bool {
        self.named_in_macros.contains(name)
    }

    /// Whether the source has no function of this name, so that a call means a library's.
    pub(crate) fn lacks(&self, name: &str) -> bool {
        self.named(name).is_empty() && !self.may_write(name)
    }

    /// The function whose name starts here.
    pub(crate) fn function_at(&self, start: usize) -> Option<FunctionId> {
        self.functions_by_start.get(&start).copied()
    }

    pub(crate) fn definition(&self, name: &str) -> Option<&Definition<'a>> {
        self.types.get(name)?.as_ref()
    }

    fn add_function(
        &mut self,
        range: Range,
        (attributes, signature, block): (&'a [syn::Attribute], &'a syn::Signature, &'a syn::Block),
        owner: Owner<'a>,
        visibility: &syn::Visibility,
    ) {
        let name = signature.ident.to_string();
        self.unformatted.extend(skips_rustfmt(attributes).then_some(range));
        self.functions_by_name.entry(name.clone()).or_default().push(self.functions.len());
        self.functions_by_start.insert(Range::of(&signature.ident).start, self.functions.len());
        let is_private = matches!(visibility, syn::Visibility::Inherited);
        let scopes = self.scopes.clone();
        let self_ty = OnceCell::new();
        let function = Function {
            name,
            attributes,
            signature,
            block,
            owner,
            is_private,
            range,
            scopes,
            self_ty,
        };
        self.functions.push(function);
    }

    /// A macro that writes items may name a function after any word that it is given.
    fn note_given_names(&mut self, call: &syn::Macro) {
        let mut follows_dot = false;
        for token in flat_tokens(call.tokens.clone()).iter().map(ToString::to_string) {
            if !std::mem::replace(&mut follows_dot, token == ".") {
                self.named_in_macros.insert(token);
            }
        }
    }

    fn add_type(&mut self, name: &'a syn::Ident, definition: Option<Definition<'a>>) {
        self.met.push((name, self.scopes.clone(), definition));
    }

    fn add_definition(
        &mut self,
        range: Range,
        name: &'a syn::Ident,
        attributes: &'a [syn::Attribute],
        generics: &'a syn::Generics,
        variants: Vec<(String, &'a syn::Fields)>,
    ) {
        let scopes = self.scopes.clone();
        self.add_type(
            name,
            Some(Definition { range, name, attributes, generics, variants, scopes }),
        );
    }

    fn add_const(&mut self, name: &syn::Ident, ty: &'a syn::Type) {
        self.consts.entry(name.to_string()).or_default().push((ty, self.scopes.clone()));
    }

    fn give_keys(&mut self) {
        let mut counts: HashMap<String, usize> = HashMap::new();
        self.met.iter().for_each(|(name, ..)| *counts.entry(name.to_string()).or_default() += 1);
        for (ident, scopes, definition) in std::mem::take(&mut self.met) {
            let name = ident.to_string();
            let is_shared = is_standard_name(&name)
                || Ty::named(&name).is_primitive()
                || (!self.modules.is_empty()
                    && (counts[&name] > 1 || self.paths.is_borrowed_name(&name)));
            let path = key_of(&scopes, &name);
            let key = if is_shared { path.clone() } else { name };
            self.type_paths.push((path, key.clone()));
            for (variant, _) in definition.iter().flat_map(|definition| &definition.variants) {
                self.variants.entry(variant.clone()).or_default().push(key.clone());
            }
            self.keys.insert(Range::of(ident).start, key.clone());
            let is_ambiguous = self.types.contains_key(&key);
            self.types.insert(key, definition.filter(|_| !is_ambiguous));
        }
    }

    fn add_impl(&mut self, item: &'a syn::ItemImpl) {
        for member in &item.items {
            if let syn::ImplItem::Fn(method) = member {
                let parts = (&*method.attrs, &method.sig, &method.block);
                self.add_function(Range::of(method), parts, Owner::Impl(item), &method.vis);
            }
        }
    }

    fn add_trait(&mut self, item: &'a syn::ItemTrait) {
        self.traits.insert(item.ident.to_string());
        for member in &item.items {
            if let syn::TraitItem::Fn(method @ syn::TraitItemFn { default: Some(block), .. }) =
                member
            {
                let parts = (&*method.attrs, &method.sig, block);
                self.add_function(Range::of(method), parts, Owner::Trait(item), &item.vis);
            }
        }
    }
}

impl<'a> Visit<'a> for Items<'a> {
    fn visit_item(&mut self, item: &'a syn::Item) {
        if let syn::Item::Mod(syn::ItemMod { attrs, .. })
        | syn::Item::Impl(syn::ItemImpl { attrs, .. })
        | syn::Item::Trait(syn::ItemTrait { attrs, .. }) = item
        {
            self.unformatted.extend(skips_rustfmt(attrs).then(|| Range::of(item)));
        }
        match item {
            syn::Item::Fn(function) => {
                let parts = (&*function.attrs, &function.sig, &*function.block);
                self.add_function(Range::of(function), parts, Owner::Free, &function.vis);
            }
            syn::Item::Impl(item) => self.add_impl(item),
            syn::Item::Trait(item) => self.add_trait(item),
            syn::Item::Struct(syn::ItemStruct { attrs, ident, generics, fields, .. }) => {
                let variants = vec![(ident.to_string(), fields)];
                self.add_definition(Range::of(item), ident, attrs, generics, variants);
            }
            syn::Item::Enum(syn::ItemEnum { attrs, ident, generics, variants, .. }) => {
                let variants = variants.iter().map(|v| (v.ident.to_string(), &v.fields)).collect();
                self.add_definition(Range::of(item), ident, attrs, generics, variants);
            }
            syn::Item::Union(item) => self.add_type(&item.ident, None),
            syn::Item::Type(alias) => {
                self.aliases.insert(Range::of(&alias.ident).start, (alias, self.scopes.clone()));
            }
            syn::Item::Const(syn::ItemConst { ident, ty, .. })
            | syn::Item::Static(syn::ItemStatic { ident, ty, .. }) => {
                self.constants
                    .entry(ident.to_string())
                    .or_default()
                    .push((ty, self.scopes.clone()));
            }
            syn::Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                self.macros.entry(name.to_string()).or_default().extend(mac.tokens.clone());
                self.macro_places.push((
                    name.to_string(),
                    self.scopes.clone(),
                    Range::of(name).start,
                ));
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    /// The statics of `lazy_static!` and its like, and the functions that a macro may write.
    fn visit_macro(&mut self, call: &'a syn::Macro) {
        let tokens = flat_tokens(call.tokens.clone());
        let written = tokens.windows(2).filter(|two| two[0].to_string() == "fn");
        self.named_in_macros.extend(written.map(|two| two[1].to_string()));
        for four in tokens.windows(4) {
            let name = match four {
                [TokenTree::Ident(keyword), TokenTree::Ident(name), TokenTree::Punct(_), _]
                    if keyword == "static" =>
                {
                    name
                }
                [TokenTree::Ident(keyword), TokenTree::Ident(mode), TokenTree::Ident(name), _]
                    if keyword == "static" && mode == "ref" =>
                {
                    name
                }
                _ => continue,
            };
            self.macro_statics.insert(name.to_string());
        }
    }

    fn visit_item_macro(&mut self, item: &'a syn::ItemMacro) {
        if item.ident.is_none() {
            self.note_given_names(&item.mac);
        }
        visit::visit_item_macro(self, item);
    }

    fn visit_impl_item_macro(&mut self, item: &'a syn::ImplItemMacro) {
        self.note_given_names(&item.mac);
        visit::visit_impl_item_macro(self, item);
    }

    fn visit_item_const(&mut self, item: &'a syn::ItemConst) {
        self.add_const(&item.ident, &item.ty);
        visit::visit_item_const(self, item);
    }

    fn visit_impl_item_const(&mut self, item: &'a syn::ImplItemConst) {
        self.add_const(&item.ident, &item.ty);
        visit::visit_impl_item_const(self, item);
    }

    fn visit_trait_item_const(&mut self, item: &'a syn::TraitItemConst) {
        self.add_const(&item.ident, &item.ty);
        visit::visit_trait_item_const(self, item);
    }

    fn visit_item_mod(&mut self, module: &'a syn::ItemMod) {
        self.modules.insert(module.ident.to_string());
        self.scopes.push(Scope::Module(module.ident.to_string()));
        visit::visit_item_mod(self, module);
        self.scopes.pop();
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        self.scopes.push(Scope::of(block));
        visit::visit_block(self, block);
        self.scopes.pop();
    }
}

fn key_of(scopes: &[Scope], name: &str) -> String {
    let step = |scope: &Scope| match scope {
        Scope::Module(name) => format!("{name}::"),
        Scope::Block(start) => format!("_{start}::"),
    };
    format!("crate::{}{name}", scopes.iter().map(step).collect::<String>())
}
