//! Which of the user's trait impls the standard library may call.
//!
//! ```text
//! kids.sort()         Ord and PartialOrd, of Vec<Tree> and so of Tree
//! text.parse()        FromStr, of the result
//! seen.insert(key)    Hash and PartialEq, of the key
//! Path::new(&name)    every trait of `name`, since no row describes it
//! ```

use super::calls::Call;
use crate::model::impls::own_name;
use crate::model::ty::Ty;
use crate::read::item_type;
use crate::stdlib::callbacks::{
    CLONE_CONTENTS, DESCRIBED, DESCRIBED_FOR_ALL, KEEP_ARGUMENTS, OF_ARGUMENTS, OF_PRELUDE,
    OF_RECEIVER, OF_RESULT, OF_RETURNED, OPERATORS, Row, USE_KEYS,
};
use crate::stdlib::{Property, STANDARD_CRATES, has, is_collection, is_standard_name};

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn traits<'a>(rows: &'static [Row], word: &'a str) -> impl Iterator<Item = &'static str> + 'a {
    rows.iter().filter(move |(_, words)| lists(words, word)).map(|(name, _)| *name)
}

/// The trait of a binary operator, such as `AddAssign` for `+=`.
pub(super) fn operator_trait(operator: &str) -> Option<String> {
    let plain = traits(OPERATORS, operator).next().map(str::to_owned);
    plain.or_else(|| {
        Some(format!("{}Assign", traits(OPERATORS, operator.strip_suffix('=')?).next()?))
    })
}

/// Every trait that a function of this name may use.
pub(super) fn traits_used_by(name: &str) -> Vec<&'static str> {
    let others =
        [("Clone", "clone"), ("Clone", CLONE_CONTENTS), ("Clone", "from into"), ("From", "into")];
    let rows = [OF_RECEIVER, OF_ARGUMENTS, OF_RESULT, &others].concat();
    rows.into_iter().filter(|(_, words)| lists(words, name)).map(|(name, _)| name).collect()
}

/// What the method gives to its function, as `&Tree` for `map` on an `Iter<Tree>`, if that is known.
pub(super) fn given_to_function(method: &str, receiver: &Ty) -> Option<Ty> {
    let given = if lists("Option Result", receiver.name()) {
        receiver.part(0)
    } else {
        item_type(receiver)
    };
    (lists("map and_then for_each filter_map flat_map any all", method) && !given.is_vague())
        .then_some(given)
}

/// Whether a path that leaves this crate leads neither to the prelude nor to the standard library.
pub(super) fn is_of_another_crate(path: &[String]) -> bool {
    path.len() > 1 && !path.iter().take(2).any(|name| STANDARD_CRATES.contains(&&**name))
}

/// Whether the function or constructor keeps its arguments, and runs nothing of theirs.
pub(super) fn only_keeps(name: &str) -> bool {
    lists(KEEP_ARGUMENTS, name) || name.starts_with(char::is_uppercase)
}

/// What a standard function may call. `sees_types` says whether an unknown type is a rare one.
pub(super) fn callbacks(call: &Call, sees_types: bool) -> Vec<Call> {
    let name = call.name.as_str();
    // In `map(str::to_string)`, the path tells the type.
    let first = if call.arguments.is_some() { call.first() } else { call.owner.clone() };
    let value =
        if call.result.name() == "Result" { call.result.part(0) } else { call.result.clone() };
    let mut found: Vec<Call> =
        traits(OF_RECEIVER, name).map(|used| Call::of_trait(used, referent(&first))).collect();
    for used in traits(OF_ARGUMENTS, name) {
        found.extend(call.arguments().last().map(|last| Call::of_trait(used, last)));
    }
    found.extend(traits(OF_RESULT, name).map(|used| Call::of_trait(used, &value)));
    found.extend(traits(OF_RETURNED, name).map(|used| Call::of_trait(used, &call.returned)));
    // The item of a `Map` is in no argument of its type.
    if lists("max min", name) {
        found.extend(["Ord", "PartialOrd"].map(|used| Call::of_trait(used, &call.result)));
    }
    if lists("from into", name)
        && matches!(&first, Ty::Ref(to) | Ty::RefMut(to) if matches!(**to, Ty::Slice(_)) || to.is_vague())
    {
        found.push(Call::of_trait("Clone", &owned(&first)));
    }
    match name {
        "clone" if first.is_reference() => found.push(Call::of_trait("Clone", &first.part(0))),
        "clone" => found.push(Call::of_trait("Clone", &first)),
        "into" => found.push(Call::of_trait("From", &call.result).given(first)),
        "try_into" | "try_from" => {
            found.extend(
                ["TryFrom", "From"].map(|used| Call::of_trait(used, &value).given(first.clone())),
            );
        }
        "make_mut" | "unwrap_or_clone" => found.push(Call::of_trait("Clone", first.peeled())),
        "flatten" => found.push(Call::of_trait("IntoIterator", &item_type(&first))),
        "collect" | "from" | "from_iter" if sees_types || !value.is_vague() => {
            found.extend(key_uses(&value));
        }
        "partition" | "unzip" => {
            found.extend(
                value
                    .parts()
                    .iter()
                    .flat_map(|part| ["Default", "Extend"].map(|used| Call::of_trait(used, part))),
            );
        }
        _ if lists(CLONE_CONTENTS, name) => found.push(Call::of_trait("Clone", &owned(&first))),
        _ if lists(USE_KEYS, name) && (sees_types || !first.peeled().is_vague()) => {
            found.extend(key_uses(first.peeled()));
        }
        _ => {}
    }
    found
}

/// Whether the type has a name, and is neither primitive nor in the table of standard types.
pub(super) fn is_unlisted(ty: &Ty) -> bool {
    !ty.name().is_empty() && !is_standard_name(ty.name()) && !ty.is_primitive()
}

/// The functions that are described for a type that is not the user's, or for none.
fn described(owner: Option<&Ty>) -> impl Iterator<Item = &'static str> {
    let key = match owner {
        None => "fn",
        Some(Ty::Slice(_)) => "[]",
        Some(ty) if has(ty.name(), Property::Iterator) => "Iterator",
        Some(ty) if ty.name().ends_with("_map::Entry") => "Entry",
        Some(ty) if is_unlisted(ty) => "",
        Some(ty) => ty.name(),
    };
    let rows = DESCRIBED.iter().filter(move |(types, _)| lists(types, key));
    rows.flat_map(|(_, names)| names.split(' '))
}

/// Whether [`callbacks`] tells all that this function of a standard type, or this free one, may call.
pub(super) fn is_described(owner: Option<&Ty>, name: &str) -> bool {
    described(owner).any(|own| own == name)
}

/// Likewise for a method that every iterator has.
pub(super) fn is_of_iterator(name: &str) -> bool {
    is_described(Some(&Ty::named("Iter")), name)
}

/// Likewise for a function of an everyday trait.
pub(super) fn is_described_for_all(name: &str) -> bool {
    lists(DESCRIBED_FOR_ALL, name)
}

/// Whether some row has a standard function of this name.
pub(super) fn is_listed(name: &str) -> bool {
    DESCRIBED.iter().any(|(_, names)| lists(names, name))
        || is_described_for_all(name)
        || !traits_used_by(name).is_empty()
}

/// What the library's impl of the trait for `ty` uses, apart from the same trait of its contents.
pub(super) fn also_used(trait_name: &str, ty: &Ty) -> Vec<Call> {
    let is_walk = lists("Drop Clone Debug Default Deref IntoIterator Iterator", trait_name);
    match (trait_name, ty.name()) {
        ("Iterator", "Cloned") => vec![Call::of_trait("Clone", &owned(ty))],
        ("Iterator", "Flatten") => vec![Call::of_trait("IntoIterator", &item_type(&ty.part(0)))],
        ("Iterator", "FlatMap") => vec![Call::of_trait("IntoIterator", &ty.part(1))],
        (_, "Cow") => vec![Call::of_trait("ToOwned", ty), Call::of_trait("Borrow", &ty.part(0))],
        (_, name) if is_collection(name) && !is_walk => key_uses(ty),
        _ if is_unlisted(ty) && described(Some(ty)).next().is_none() => {
            vec![Call::of_any_trait(ty)]
        }
        _ => Vec::new(),
    }
}

pub(super) fn is_trait_of_prelude(name: &str) -> bool {
    lists(OF_PRELUDE, name)
}

/// What a map, a set or a heap does with its keys.
pub(super) fn key_uses(collection: &Ty) -> Vec<Call> {
    let used: &[&str] = match collection.name() {
        "HashMap" | "HashSet" => &["Hash", "PartialEq", "Borrow"],
        "BTreeMap" | "BTreeSet" | "BinaryHeap" => &["Ord", "PartialOrd", "Borrow"],
        _ if collection.is_vague() => &["Hash", "PartialEq", "Ord", "PartialOrd"],
        _ => &[],
    };
    used.iter().map(|used| Call::of_trait(used, &collection.part(0))).collect()
}

/// The arguments of `ty` whose impls the library's impl of the trait for `ty` calls.
pub(super) fn passed_on<'t>(trait_name: &str, ty: &'t Ty) -> &'t [Ty] {
    let name = ty.name();
    let is_borrowed = ty.is_reference() || has(name, Property::DropsNothing);
    let is_collection = matches!(ty, Ty::Slice(_)) || is_collection(name) || name == "Option";
    let passes = match trait_name {
        _ if lists("PhantomData Weak NonNull", name) => false,
        "Clone" => !is_borrowed && !lists("Rc Arc", name),
        "Drop" => !is_borrowed && !lists("ManuallyDrop Ref RefMut MutexGuard", name),
        "Default" => !is_collection,
        "Iterator" => !is_collection && !has(name, Property::DropsNothing) && name != "IntoIter",
        "FromIterator" | "Sum" | "Product" => lists("Option Result", name),
        "Write" | "Read" => !is_collection,
        _ => !is_by_type_alone(trait_name),
    };
    if passes { ty.parts() } else { &[] }
}

/// Whether the type may be a standard iterator that holds a closure.
pub(super) fn is_adapter(ty: &Ty) -> bool {
    let name = own_name(ty.name());
    has(name, Property::Adapter) || lists("Inspect Scan MapWhile FromFn Successors Split", name)
}

/// Whether no container has the trait just because its contents do.
fn is_by_type_alone(trait_name: &str) -> bool {
    let is_comparison = trait_name.starts_with("Partial");
    lists("From TryFrom FromStr IntoIterator Index Deref", trait_name)
        || (is_operator(trait_name) && !is_comparison)
}

pub(super) fn is_operator(trait_name: &str) -> bool {
    let plain = trait_name.trim_end_matches("Assign");
    lists("Neg Not", plain) || OPERATORS.iter().any(|(name, _)| *name == plain)
}

fn referent(ty: &Ty) -> &Ty {
    if ty.is_reference() { referent(&ty.parts()[0]) } else { ty }
}

/// The type as if it owned what it borrows: `Option<(Tree,)>` for `Option<&Tree>`.
fn owned(ty: &Ty) -> Ty {
    let parts = || ty.parts().iter().map(owned).collect();
    match ty {
        _ if ty.is_reference() || has(ty.name(), Property::DropsNothing) => Ty::Tuple(parts()),
        Ty::Named(name, _) => Ty::Named(name.clone(), parts()),
        _ => ty.clone(),
    }
}
