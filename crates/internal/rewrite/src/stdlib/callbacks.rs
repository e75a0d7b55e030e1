//! Which traits the standard functions use, and so which of the user's impls they may call.

/// A trait, and the functions that use it.
pub(crate) type Row = (&'static str, &'static str);

pub(crate) const OF_RECEIVER: &[Row] = &[
    ("PartialEq", "eq ne contains dedup starts_with ends_with strip_prefix strip_suffix"),
    ("PartialOrd", "partial_cmp lt le gt ge max min clamp sort sort_unstable is_sorted"),
    ("Ord", "cmp max min clamp sort sort_unstable select_nth_unstable binary_search"),
    ("Hash", "hash hash_slice"),
    ("Display", "to_string"),
    ("Debug", "fmt"),
    ("Deref", "as_deref as_deref_mut"),
    ("Write", "write_all write_fmt write_char"),
    ("Read", "read_exact read_to_end read_to_string"),
    ("Drop", "clear truncate drain retain dedup remove pop insert take replace set"),
    (
        "Iterator",
        "next next_back peek next_if nth last count sum product collect fold try_fold reduce \
         for_each try_for_each any all find find_map position partition unzip max min max_by \
         min_by max_by_key min_by_key eq ne cmp",
    ),
];

pub(crate) const OF_ARGUMENTS: &[Row] = &[
    ("IntoIterator", "extend from_iter zip chain entries"),
    ("Debug", "field entry entries key value"),
    ("Hash", "hash_one"),
];

pub(crate) const OF_RESULT: &[Row] = &[
    ("FromIterator", "collect"),
    ("Sum", "sum"),
    ("Product", "product"),
    ("FromStr", "parse"),
    ("Default", "default unwrap_or_default or_default take partition unzip"),
    ("Extend", "partition unzip collect"),
];

/// Of what their function returns.
pub(crate) const OF_RETURNED: &[Row] = &[
    ("IntoIterator", "flat_map"),
    ("PartialEq", "dedup_by_key"),
    ("PartialOrd", BY_KEY),
    ("Ord", BY_KEY),
];

const BY_KEY: &str = "max_by_key min_by_key sort_by_key sort_unstable_by_key sort_by_cached_key \
    binary_search_by_key";

/// Types, and those of their functions that use no trait but as this file says. Any other function
/// is taken to use every trait. `[]` is a slice or an array, and `fn` has the free functions.
pub(crate) const DESCRIBED: &[(&str, &str)] = &[
    (
        "Vec VecDeque []",
        "new with_capacity len is_empty capacity reserve push push_back push_front pop pop_back \
         pop_front insert remove swap_remove append split_off extend extend_from_slice clear \
         truncate drain retain retain_mut get get_mut first first_mut last last_mut front back \
         split_at split_at_mut split_first split_first_mut split_last split_last_mut as_ref as_mut \
         as_slice as_mut_slice into_boxed_slice iter iter_mut windows chunks swap reverse map \
         contains starts_with ends_with strip_prefix strip_suffix dedup dedup_by_key to_vec resize \
         fill sort sort_by sort_by_key sort_by_cached_key sort_unstable sort_unstable_by \
         sort_unstable_by_key binary_search binary_search_by binary_search_by_key",
    ),
    (
        "HashMap BTreeMap HashSet BTreeSet BinaryHeap",
        "new with_capacity len is_empty capacity insert get get_mut remove entry contains \
         contains_key push pop peek extend clear drain retain iter iter_mut keys values values_mut \
         into_keys into_values",
    ),
    ("Entry", "or_insert or_insert_with and_modify"),
    (
        "Option Result",
        "is_some is_none is_ok is_err is_some_and is_none_or is_ok_and as_ref as_mut as_deref \
         as_deref_mut as_slice unwrap expect unwrap_or unwrap_or_else unwrap_or_default map map_or \
         map_or_else map_err and_then or or_else ok ok_or ok_or_else filter inspect take replace \
         insert get_or_insert_with iter iter_mut cloned copied zip flatten transpose",
    ),
    ("bool", "then then_some"),
    ("Box Rc Arc", "new as_ref as_mut ptr_eq downgrade make_mut unwrap_or_clone"),
    ("Weak", "new upgrade"),
    ("Cell RefCell", "new get get_mut set take replace borrow borrow_mut into_inner"),
    ("Cow", "as_ref to_mut into_owned"),
    (
        "Iterator",
        "next next_back peek next_if nth last len size_hint count sum product collect fold try_fold \
         reduce for_each try_for_each any all find find_map position rposition partition unzip \
         max_by min_by max_by_key min_by_key map filter filter_map flat_map flatten inspect \
         enumerate rev zip chain skip take skip_while take_while step_by peekable by_ref copied \
         cloned",
    ),
    ("fn", "drop take replace swap max min"),
];

/// Likewise, the functions of the everyday traits, for every type of the user's or of the table.
pub(crate) const DESCRIBED_FOR_ALL: &str = "clone to_owned to_string fmt eq ne lt le gt ge cmp \
    partial_cmp max min hash default from into try_from try_into into_iter";

pub(crate) const CLONE_CONTENTS: &str = "cloned clone_into clone_from to_vec to_owned into_owned to_mut make_mut \
    unwrap_or_clone extend_from_slice resize fill concat";
pub(crate) const USE_KEYS: &str =
    "insert get get_mut remove entry contains contains_key push pop extend";
pub(crate) const KEEP_ARGUMENTS: &str =
    "new from push push_back push_front insert or_insert set replace unwrap_or";

const TAKE_FUNCTIONS: &str = "map map_or map_or_else map_err and_then or_else unwrap_or_else then \
    filter filter_map flat_map find find_map position any all fold try_fold reduce for_each \
    try_for_each inspect retain sort_by sort_by_key max_by min_by is_some_and or_insert_with \
    take_while skip_while max_by_key min_by_key sort_unstable_by sort_unstable_by_key partition \
    sort_by_cached_key binary_search_by binary_search_by_key dedup_by_key retain_mut rposition \
    is_none_or is_ok_and ok_or_else and_modify get_or_insert_with get_or_init spawn scope";

/// A trait, and its binary operators.
pub(crate) const OPERATORS: &[Row] = &[
    ("PartialEq", "== !="),
    ("PartialOrd", "< <= > >="),
    ("Add", "+"),
    ("Sub", "-"),
    ("Mul", "*"),
    ("Div", "/"),
    ("Rem", "%"),
    ("BitAnd", "&"),
    ("BitOr", "|"),
    ("BitXor", "^"),
    ("Shl", "<<"),
    ("Shr", ">>"),
];

/// The traits that any standard function may use on what it is given, since no row says which do.
pub(crate) const ANYWHERE: &str = "ToOwned Borrow RangeBounds Hasher BuildHasher";

/// Traits that a path may name with no `use` and no impl in the source, as in `Into::into`.
pub(crate) const OF_PRELUDE: &str = "Into From TryInto TryFrom Clone ToOwned ToString Default PartialEq \
    PartialOrd Ord Iterator IntoIterator FromIterator AsRef";

/// Whether the standard function of this name calls what it is given.
pub(crate) fn takes_function(name: &str) -> bool {
    TAKE_FUNCTIONS.split_whitespace().any(|listed| listed == name)
}
