//! What is known of standard methods, by name. A list applies only to a receiver of a standard
//! type, or where a wrong guess would not compile.

/// Names with white space between them.
#[derive(Clone, Copy)]
pub(crate) struct NameList(&'static str);

impl NameList {
    pub(crate) fn has(self, name: &str) -> bool {
        self.0.split_whitespace().any(|own| own == name)
    }
}

/// Methods of lists, text and options that run no code of the user's, in constant time.
pub(crate) const PROJECTING: NameList = NameList(
    "as_bytes as_deref as_deref_mut as_mut as_mut_slice as_ref as_slice
    as_str first first_mut get get_mut last last_mut split_at split_at_mut
    split_first split_first_mut split_last split_last_mut unwrap",
);

/// Methods that cannot change their receiver, whichever standard type or trait has them.
pub(crate) const READING: NameList = NameList(
    "abs as_bytes as_deref as_ref as_slice as_str binary_search borrow bytes capacity char_indices
    chars chunks clone cmp concat contains contains_key ends_with eq first get is_empty is_none is_some
    iter join keys last len lines max min parse partial_cmp pow repeat split split_at split_first
    split_last split_once split_whitespace starts_with strip_prefix strip_suffix to_ascii_lowercase
    to_ascii_uppercase to_lowercase to_owned to_string to_uppercase to_vec trim trim_end trim_start
    values windows",
);

/// Methods of collections whose result borrows the collection.
pub(crate) const LENDING: NameList = NameList(
    "as_deref_mut as_mut borrow borrow_mut entry get_mut iter iter_mut keys
    last_mut values values_mut",
);

/// Methods whose result borrows what their receiver does.
pub(crate) const PASSING: NameList =
    NameList("enumerate expect flatten or_default or_insert rev skip take unwrap");

/// Methods that no standard trait gives to a reference, so they mean the same through one.
pub(crate) const OF_CONTENTS: NameList = NameList(
    "len is_empty push push_str pop insert remove clear get get_mut iter iter_mut contains
    is_some is_none as_deref as_deref_mut sort swap",
);

/// Keywords that may come before a bracket, and standard functions and macros that change no cell.
pub(crate) const CELL_READERS: NameList = NameList(
    "if match while in return let mut ref else break fn abs abs_diff all
    and_then any as_deref as_mut as_ref as_slice as_str assert assert_eq
    borrow chars clear clone cloned cmp collect contains contains_key
    copied count drop entry enumerate eprintln eq expect extend filter
    filter_map find find_map first flat_map flatten fmt fold for_each
    format from get insert into_iter is_empty is_none is_none_or is_some
    is_some_and iter join last len map map_or matches max min new ok_or or
    or_default or_else or_insert panic pop print println ptr_eq push
    push_back push_str remove repeat rev sum to_owned to_string to_vec
    unreachable unwrap unwrap_or unwrap_or_default upgrade vec write
    writeln zip append checked_add checked_mul checked_sub concat dedup default
    extend_from_slice into is_err is_ok iter_mut max_by_key min_by_key pop_back pop_front pow
    push_front reverse saturating_add saturating_sub sort sort_unstable truncate
    unwrap_or_else with_capacity wrapping_add wrapping_mul",
);

/// Standard functions that change a cell or a place, and see no count of references.
pub(crate) const CELL_WRITERS: NameList = NameList("borrow_mut replace swap take");

/// All that a cell or an `Rc` has that could tell. A function of the file may share such a name.
pub(crate) const CELL_OBSERVERS: NameList = NameList(
    "borrow_mut try_borrow_mut replace replace_with set swap take update
    get_mut into_inner as_ptr strong_count weak_count try_unwrap
    unwrap_or_clone make_mut into_raw",
);

/// Methods whose result is an iterator already.
pub(crate) const GIVING_ITERATOR: NameList = NameList(
    "iter iter_mut into_iter chars char_indices bytes lines enumerate rev
    zip skip step_by copied cloned keys values values_mut windows chunks
    drain flatten chain split_whitespace",
);

/// Methods that give an iterator if they are called on one. An `Option` has some of them too.
pub(crate) const ADAPTING: NameList =
    NameList("filter map filter_map flat_map take take_while skip_while peekable");

/// Methods that borrow their iterator, which is then dropped with the statement's temporaries.
pub(crate) const BORROWING_ITERATOR: NameList =
    NameList("any all find find_map position next try_for_each try_fold");

/// Methods that so many types have that their name says nothing of the receiver.
pub(crate) const COMMON: NameList = NameList(
    "len is_empty get get_mut insert remove contains contains_key push pop
    next iter iter_mut into_iter clone fmt eq ne cmp partial_cmp hash min
    max sum count find map fold first last clear extend write read flush
    parse to_string as_ref as_mut as_str into take peek add sub mul neg
    pow abs size_hint reserve capacity swap reverse sort",
);

/// Methods of `Option` and `Result` that take it by value.
pub(crate) const CONSUMING_OPTION: NameList = NameList(
    "unwrap expect unwrap_or unwrap_or_else unwrap_or_default map map_err map_or
    and_then or or_else ok ok_or ok_or_else",
);

/// Methods that an iterator may replace, and that the others of a chain are built on.
pub(crate) const FOLDING: NameList =
    NameList("collect sum product count fold for_each max min last max_by min_by reduce extend");

/// Names of standard methods, functions, modules and types that give a raw pointer.
pub(crate) const MAKING_POINTER: NameList = NameList(
    "as_ptr as_mut_ptr as_ptr_range as_mut_ptr_range ptr addr_of addr_of_mut NonNull
    AtomicPtr UnsafeCell transmute transmute_copy expose_provenance",
);

/// Methods of an iterator that take it by value.
pub(crate) const CONSUMING_ITERATOR: NameList = NameList(
    "map filter filter_map flat_map flatten enumerate rev zip chain skip take step_by take_while
    skip_while peekable copied cloned collect sum product count fold for_each last",
);

/// Those of them that no other standard type has.
pub(crate) const ONLY_OF_ITERATORS: NameList =
    NameList("rev enumerate skip step_by peekable flat_map filter_map take_while skip_while");

/// Methods that a loop may call even where it cannot see every trait. Most take their receiver as it
/// is, so that a namesake would come second or be ambiguous. `extend` is the author's own call.
pub(crate) const UNRIVALLED: NameList = NameList(
    "unwrap unwrap_or map map_or or rev chain collect into_iter max min max_by min_by last reduce by_ref extend",
);

/// Those of [`GIVING_ITERATOR`] that give an `Option` if they are called on one.
pub(crate) const OF_OPTION_TOO: NameList = NameList("cloned copied zip flatten");

/// Standard functions that are `unsafe` only for a check that they skip, and those that they need.
pub(crate) const UNCHECKED: NameList = NameList(
    "get_unchecked get_unchecked_mut from_utf8_unchecked unwrap_unchecked unreachable_unchecked
    from_u32_unchecked len as_bytes",
);

/// Adapters that take each item of their iterator, one at a time.
pub(crate) const STEPPING: NameList =
    NameList("rev enumerate map filter filter_map flatten flat_map");
