//! Where the items of the old bodies go. Each exists once, and only its own function's code sees
//! it.
//!
//! ```text
//! fn even() { static CALLS … }        static CALLS …             before the loop
//! fn odd() { static CALLS … }         static ODD_CALLS …
//! fn even() { use heavy::*; }         use heavy::*;              in each part of `even`
//! ```

use proc_macro2::TokenTree;
use quote::ToTokens;

use super::meanings::{captured_names, hidden_from_signature, may_quote, mentioned};
use crate::cut::Member;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::model::tree::{Kind, Node};
use crate::source::{Names, Range, as_word, flat_tokens, lex, tokens_of, words};
use crate::stdlib::STANDARD_CRATES;

/// What becomes of one function's items.
#[derive(Default)]
pub(super) struct Placement {
    /// Before the loop.
    pub(super) hoisted: Vec<Range>,
    /// Imports, at the start of its entry and of each of its frames.
    pub(super) repeated: Vec<Range>,
    pub(super) renamed: Vec<(String, String)>,
}

struct Item {
    range: Range,
    names: Vec<String>,
    kind: ItemKind,
}

#[derive(PartialEq, Eq)]
enum ItemKind {
    /// With its tokens.
    Import(String),
    /// A static, a constant or a function, whose name no code can see.
    Value,
    Other,
}

pub(super) fn place_items(
    setting: Setting,
    members: &[Member],
    taken: &mut Names,
) -> Result<Vec<Placement>, Obstacle> {
    let items: Vec<Vec<Item>> =
        members.iter().map(|member| items_of(setting, member)).collect::<Result<_, _>>()?;
    let mut placements: Vec<Placement> = Vec::new();
    for (index, own) in items.iter().enumerate() {
        let mut placement = Placement::default();
        if members.len() > 1 && has_own_type_name(setting, &members[index], own) {
            let why =
                RefusalReason::Unsupported("a `type_name` that may have its function's name in it");
            return Err(why.at(members[index].function.name_range()));
        }
        if let Some(at) = hidden_from_signature(setting, members[index].function) {
            let why = "a type in the body with the name of one in the signature";
            return Err(RefusalReason::Unsupported(why).at(at));
        }
        let has_only_imports = own.iter().all(|item| matches!(item.kind, ItemKind::Import(_)));
        for item in own {
            let has_same = |other: &Vec<Item>| {
                matches!(item.kind, ItemKind::Import(_))
                    && other.iter().any(|its| its.kind == item.kind)
            };
            let refusal = || {
                RefusalReason::Unsupported("an item that only one function of a group sees")
                    .at(item.range)
            };
            let is_shared = items.iter().all(has_same);
            if is_shared && may_start_from_unshared(setting, item, &items) {
                return Err(refusal());
            }
            if !is_shared && has_only_imports {
                placement.repeated.push(item.range);
                continue;
            }
            if matches!(&item.kind, ItemKind::Import(_))
                && !is_shared
                && !imports_only_types(item.range.text(setting.source))
            {
                return Err(refusal());
            }
            let others =
                || (0..members.len()).filter(|&other| other != index && !has_same(&items[other]));
            for name in &item.names {
                let declares =
                    |other: usize| items[other].iter().any(|its| its.names.contains(name));
                // Of two that declare one name, the first keeps it.
                let clashes = |other: usize| {
                    if declares(other) {
                        other < index
                    } else {
                        mentioned(setting, &members[other]).contains(as_word(name))
                    }
                };
                if !others().any(clashes) {
                    continue;
                }
                if item.kind != ItemKind::Value || !can_rename(setting, &members[index], own, name)
                {
                    return Err(refusal());
                }
                let wish =
                    format!("{}_{name}", members[index].function.name.trim_start_matches("r#"));
                let wish =
                    if name.contains(char::is_lowercase) { wish } else { wish.to_uppercase() };
                placement.renamed.push((name.clone(), taken.fresh(&[&wish])));
            }
            let is_there = |(earlier, placed): (&Vec<Item>, &Placement)| {
                earlier.iter().any(|its| {
                    has_same(earlier)
                        && its.kind == item.kind
                        && placed.hoisted.contains(&its.range)
                })
            };
            if !items.iter().zip(&placements).any(is_there) {
                placement.hoisted.push(item.range);
            }
        }
        placements.push(placement);
    }
    Ok(placements)
}

/// Whether an import that every function has may start with a name that only some of them bring in.
fn may_start_from_unshared(setting: Setting, import: &Item, items: &[Vec<Item>]) -> bool {
    let is_shared = |item: &Item| {
        matches!(item.kind, ItemKind::Import(_))
            && items.iter().all(|other| other.iter().any(|its| its.kind == item.kind))
    };
    let path: Vec<&str> = words(import.range.text(setting.source)).skip(1).collect();
    let is_absolute = path.first().is_some_and(|first| {
        ["crate", "self", "super"].contains(first) || STANDARD_CRATES.contains(first)
    });
    items.iter().flatten().filter(|item| !is_shared(item)).any(|item| {
        let is_glob = matches!(&item.kind, ItemKind::Import(tokens) if tokens.contains('*'));
        (is_glob && !is_absolute) || item.names.iter().any(|name| path.contains(&as_word(name)))
    })
}

fn items_of(setting: Setting, member: &Member) -> Result<Vec<Item>, Obstacle> {
    let (body, mut items) = (Range::of(member.function.block), Vec::new());
    for &range in &member.flat.items {
        let refusal = || RefusalReason::Unsupported("this item of an inner block").at(range);
        let item = described(
            &syn::parse2(lex(range.text(setting.source)).map_err(|_| refusal())?)
                .map_err(|_| refusal())?,
            range,
        );
        let mut block = body;
        member.body.root.each(&mut |node| {
            if node.children.iter().any(|child| child.kind == Kind::Item && child.range == range) {
                block = node.range;
            }
        });
        // Once it is hoisted, the rest of the function sees it too.
        let outside =
            [Range::new(member.function.range.start, block.start), Range::new(block.end, body.end)];
        let rules = setting.items.macro_rules_within(&tokens_of(body.text(setting.source)));
        let is_own = |word: &str| item.names.iter().any(|name| as_word(name) == word);
        let is_named = |text: &str| {
            words(text).any(is_own) || captured_names(text).iter().any(|name| is_own(name))
        };
        let is_captured_outside = |node: &Node| {
            matches!(node.kind, Kind::Macro(..))
                && !block.contains(node.range)
                && is_named(node.range.text(setting.source))
        };
        let leaks = || {
            member.body.root.any(&is_captured_outside)
                || outside.iter().any(|part| is_named(part.text(setting.source)))
                || rules.iter().any(|rules| is_named(&rules.to_string()))
        };
        if block != body && (matches!(item.kind, ItemKind::Import(_)) || leaks()) {
            return Err(refusal());
        }
        items.push(item);
    }
    Ok(items)
}

fn described(stmt: &syn::Stmt, range: Range) -> Item {
    let tokens: Vec<String> = flat_tokens(stmt.to_token_stream())
        .iter()
        .filter(|token| !matches!(token, TokenTree::Group(_)))
        .map(ToString::to_string)
        .collect();
    let (kind, names) = match stmt {
        syn::Stmt::Item(syn::Item::Use(import)) => {
            (ItemKind::Import(import.to_token_stream().to_string()), imported_names(&import.tree))
        }
        syn::Stmt::Item(
            syn::Item::Static(syn::ItemStatic { ident, .. })
            | syn::Item::Const(syn::ItemConst { ident, .. })
            | syn::Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. }),
        ) => (ItemKind::Value, vec![ident.to_string()]),
        syn::Stmt::Item(
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Union(syn::ItemUnion { ident, .. })
            | syn::Item::Type(syn::ItemType { ident, .. })
            | syn::Item::Mod(syn::ItemMod { ident, .. }),
        ) => (ItemKind::Other, vec![ident.to_string()]),
        // Where a trait is seen, so are its methods.
        syn::Stmt::Item(syn::Item::Trait(item)) => {
            let members = item.items.iter().filter_map(|member| match member {
                syn::TraitItem::Fn(method) => Some(&method.sig.ident),
                syn::TraitItem::Const(constant) => Some(&constant.ident),
                _ => None,
            });
            (ItemKind::Other, members.chain([&item.ident]).map(ToString::to_string).collect())
        }
        syn::Stmt::Item(syn::Item::Impl(_)) => (ItemKind::Other, Vec::new()),
        // A `thread_local!`.
        syn::Stmt::Macro(_) => {
            let statics = tokens.windows(3).filter(|three| three[0] == "static" && three[2] == ":");
            (ItemKind::Value, statics.map(|three| three[1].clone()).collect())
        }
        _ => (
            ItemKind::Other,
            tokens
                .into_iter()
                .filter(|token| syn::parse_str::<syn::Ident>(token).is_ok())
                .collect(),
        ),
    };
    Item { range, names: names.into_iter().filter(|name| name != "_").collect(), kind }
}

fn imported_names(tree: &syn::UseTree) -> Vec<String> {
    match tree {
        syn::UseTree::Path(step) => {
            let own = |name: String| if name == "self" { step.ident.to_string() } else { name };
            imported_names(&step.tree).into_iter().map(own).collect()
        }
        syn::UseTree::Group(group) => group.items.iter().flat_map(imported_names).collect(),
        syn::UseTree::Name(syn::UseName { ident })
        | syn::UseTree::Rename(syn::UseRename { rename: ident, .. }) => vec![ident.to_string()],
        syn::UseTree::Glob(_) => Vec::new(),
    }
}

/// Whether a `use` brings in names that can be listed, and no trait whose methods others would see.
fn imports_only_types(import: &str) -> bool {
    let path: Vec<&str> = words(import).skip(1).take(2).collect();
    let has_no_traits = |module: &str| ["cell", "collections", "rc", "sync"].contains(&module);
    matches!(path[..], [library, module] if STANDARD_CRATES.contains(&library) && has_no_traits(module))
        && !import.contains('*')
}

/// Whether the function may ask for the name of an item or a closure of its own, as the usual
/// `function_name!` does. In a group's loop that has another path.
fn has_own_type_name(setting: Setting, member: &Member, items: &[Item]) -> bool {
    let has_types = !items.is_empty()
        || member
            .body
            .root
            .any(&|node| node.is_opaque_macro() || matches!(node.kind, Kind::Item | Kind::Closure));
    let is_standard = setting.items.named("type_name").is_empty()
        && !member.body.vars.iter().any(|var| var.name == "type_name");
    has_types
        && is_standard
        && mentioned(setting, member)
            .iter()
            .any(|word| word == "type_name" || word == "type_name_of_val")
}

/// Whether each token `name` in the function is a use of its item, and nothing else depends on it.
fn can_rename(setting: Setting, member: &Member, items: &[Item], name: &str) -> bool {
    let text = member.function.range.text(setting.source);
    let tokens = tokens_of(text);
    let has_word = |text: &str| words(text).any(|word| word == as_word(name));
    let is_field = |three: &[TokenTree]| {
        let [before, word, after] = [0, 1, 2].map(|index| {
            if let TokenTree::Group(_) = three[index] {
                String::new()
            } else {
                three[index].to_string()
            }
        });
        word == name && after == ":" && !["static", "const", "mut"].contains(&before.as_str())
    };
    // In a type, a trait or a module, the name may be declared again.
    let is_in_other_item =
        |item: &Item| item.kind != ItemKind::Value && has_word(item.range.text(setting.source));
    let is_quoted = |at: Range| may_quote(setting, member, at.text(setting.source), name);
    !captured_names(text).iter().any(|captured| captured == as_word(name))
        && !items.iter().any(|item| is_in_other_item(item) || is_quoted(item.range))
        && !member.body.root.any(&|node| node.kind == Kind::Item && is_quoted(node.range))
        && !tokens.windows(3).any(is_field)
        && !has_word(Range::of(member.function.signature).text(setting.source))
        && !member.body.vars.iter().any(|var| var.name == name)
        && !member
            .body
            .root
            .any(&|node| node.is_opaque_macro() && has_word(node.range.text(setting.source)))
        && !setting
            .items
            .macro_rules_within(&tokens)
            .iter()
            .any(|rules| has_word(&rules.to_string()))
}
