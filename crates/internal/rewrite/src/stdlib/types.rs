//! A row for each standard type that the passes know. Any other type is taken to do anything.
//!
//! A [`Ty`](crate::model::ty::Ty) has one of these names only if its whole path was found here, so
//! `mpsc::IntoIter` and another crate's `Vec` get nothing from the rows of their namesakes.

use Property::*;

/// What is known of a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Property {
    /// It can be named without a `use`.
    Prelude,
    /// Code that names it bare nearly always means the standard one.
    Customary,
    /// Its drop frees memory at most, whatever its arguments.
    DropsNothing,
    /// Its drop frees memory, and drops values of its arguments' types.
    DropsParts,
    NeverCopy,
    /// It holds its arguments, and no reference or code.
    Data,
    /// A method call or a field access sees through it, to its argument.
    Pointer,
    /// It dereferences to its argument, or to what that does.
    Wrapper,
    RawPointer,
    /// It is indexed by position.
    List,
    /// It yields items of its first argument, and is no list.
    Set,
    Map,
    /// `collect` into it runs no code of the user's until it has all its items.
    Gathers,
    /// Its `extend` adds one item after another.
    Extends,
    /// Its `fold` and its other methods do what calls of `next` would.
    Iterator,
    /// Its arguments are the iterators that it draws from, and any closure.
    Adapter,
    /// Its last argument is a closure.
    HasClosure,
}

/// A name, the modules of `std` that have such a type, and what is known of them all.
type Row = (&'static str, &'static [&'static str], &'static [Property]);

const MAPS: &[&str] = &["collections::hash_map", "collections::btree_map"];
const BORROWING: &[&str] = &[
    "slice",
    "option",
    "result",
    "collections::vec_deque",
    "collections::binary_heap",
    "collections::linked_list",
    "collections::btree_set",
    "collections::btree_map",
    "collections::hash_set",
    "collections::hash_map",
];
const OWNING: &[&str] = &[
    "vec",
    "array",
    "option",
    "result",
    "collections::vec_deque",
    "collections::binary_heap",
    "collections::linked_list",
    "collections::btree_set",
    "collections::btree_map",
    "collections::hash_set",
    "collections::hash_map",
];

const TYPES: &[Row] = &[
    // The prelude's
    ("Option", &["option"], &[Prelude, DropsParts, Data]),
    ("Result", &["result"], &[Prelude, DropsParts, Data]),
    ("Box", &["boxed"], &[Prelude, DropsParts, Data, NeverCopy, Pointer, Gathers]),
    ("String", &["string"], &[Prelude, DropsParts, Data, NeverCopy, Gathers, Extends]),
    ("Vec", &["vec"], &[Prelude, DropsParts, Data, NeverCopy, List, Extends]),
    ("str", &[""], &[DropsParts, Data, NeverCopy]),
    // Collections
    (
        "VecDeque",
        &["collections", "collections::vec_deque"],
        &[Customary, DropsParts, Data, NeverCopy, List, Gathers, Extends],
    ),
    (
        "BinaryHeap",
        &["collections", "collections::binary_heap"],
        &[Customary, DropsParts, NeverCopy, Set, Gathers],
    ),
    (
        "BTreeSet",
        &["collections", "collections::btree_set"],
        &[Customary, DropsParts, Data, NeverCopy, Set, Gathers, Extends],
    ),
    (
        "BTreeMap",
        &["collections", "collections::btree_map"],
        &[Customary, DropsParts, Data, NeverCopy, Map, Gathers, Extends],
    ),
    (
        "HashSet",
        &["collections", "collections::hash_set"],
        &[Customary, DropsParts, Data, NeverCopy, Set],
    ),
    (
        "HashMap",
        &["collections", "collections::hash_map"],
        &[Customary, DropsParts, Data, NeverCopy, Map],
    ),
    // Pointers, cells and guards
    ("Rc", &["rc"], &[Customary, Data, NeverCopy, Pointer, Gathers]),
    ("Arc", &["sync"], &[Customary, Data, NeverCopy, Pointer, Gathers]),
    ("Weak", &["rc", "sync"], &[Data]),
    ("Cell", &["cell"], &[DropsParts, Data, NeverCopy]),
    ("RefCell", &["cell"], &[Customary, DropsParts, Data, NeverCopy]),
    ("Ref", &["cell"], &[Data, Pointer]),
    ("RefMut", &["cell"], &[Pointer]),
    ("MutexGuard", &["sync"], &[Pointer]),
    ("RwLockReadGuard", &["sync"], &[Wrapper]),
    ("RwLockWriteGuard", &["sync"], &[Wrapper]),
    ("Pin", &["pin"], &[Wrapper]),
    ("ManuallyDrop", &["mem"], &[Wrapper]),
    ("AssertUnwindSafe", &["panic"], &[Wrapper]),
    ("Cow", &["borrow"], &[Wrapper]),
    ("NonNull", &["ptr"], &[DropsNothing, RawPointer]),
    ("AtomicPtr", &["sync::atomic"], &[DropsNothing, RawPointer]),
    // Plain values
    ("Ordering", &["cmp"], &[DropsNothing]),
    ("Reverse", &["cmp"], &[DropsParts]),
    ("Wrapping", &["num"], &[DropsParts]),
    ("ControlFlow", &["ops"], &[DropsParts]),
    ("Duration", &["time"], &[DropsNothing]),
    ("Path", &["path"], &[DropsNothing]),
    ("PathBuf", &["path"], &[Customary, DropsNothing]),
    ("ParseIntError", &["num"], &[DropsNothing]),
    ("ParseFloatError", &["num"], &[DropsNothing]),
    ("PhantomData", &["marker"], &[DropsNothing]),
    ("Formatter", &["fmt"], &[Customary, DropsNothing, NeverCopy]),
    ("Arguments", &["fmt"], &[DropsNothing]),
    ("RangeTo", &["ops"], &[DropsParts]),
    ("RangeFull", &["ops"], &[DropsNothing]),
    // Iterators at the start of a chain
    ("Range", &["ops"], &[DropsParts, Data, Iterator]),
    ("RangeInclusive", &["ops"], &[DropsParts, Data, Iterator]),
    ("RangeFrom", &["ops"], &[DropsParts, Iterator]),
    ("Iter", BORROWING, &[DropsNothing, Iterator]),
    ("IterMut", BORROWING, &[DropsNothing, Iterator]),
    ("IntoIter", OWNING, &[DropsParts, Iterator]),
    ("Keys", MAPS, &[DropsNothing, Iterator]),
    ("Values", MAPS, &[DropsNothing, Iterator]),
    ("ValuesMut", MAPS, &[DropsNothing, Iterator]),
    ("IntoKeys", MAPS, &[DropsParts, Iterator]),
    ("IntoValues", MAPS, &[DropsParts, Iterator]),
    ("Drain", &["vec", "string", "collections::vec_deque"], &[Iterator]),
    ("Windows", &["slice"], &[DropsNothing, Iterator]),
    ("Chunks", &["slice"], &[DropsNothing, Iterator]),
    ("ChunksExact", &["slice"], &[DropsNothing, Iterator]),
    ("ChunksMut", &["slice"], &[DropsNothing, Iterator]),
    ("Chars", &["str"], &[DropsNothing, Iterator]),
    ("CharIndices", &["str"], &[DropsNothing, Iterator]),
    ("Bytes", &["str"], &[DropsNothing, Iterator]),
    ("Lines", &["str"], &[DropsNothing, Iterator]),
    ("SplitWhitespace", &["str"], &[DropsNothing, Iterator]),
    ("Split", &["str", "slice"], &[DropsParts, Iterator]),
    // Adapters
    ("Enumerate", &["iter"], &[DropsParts, Iterator, Adapter]),
    ("Rev", &["iter"], &[DropsParts, Iterator, Adapter]),
    ("Zip", &["iter"], &[DropsParts, Iterator, Adapter]),
    ("Skip", &["iter"], &[DropsParts, Iterator, Adapter]),
    ("Take", &["iter"], &[DropsParts, Iterator, Adapter]),
    ("StepBy", &["iter"], &[DropsParts, Iterator, Adapter]),
    ("Copied", &["iter"], &[DropsParts, Iterator, Adapter]),
    ("Cloned", &["iter"], &[DropsParts, Iterator, Adapter]),
    ("Chain", &["iter"], &[DropsParts, Iterator, Adapter]),
    ("Map", &["iter"], &[Iterator, Adapter, HasClosure]),
    ("Filter", &["iter"], &[Iterator, Adapter, HasClosure]),
    ("FilterMap", &["iter"], &[Iterator, Adapter, HasClosure]),
    ("TakeWhile", &["iter"], &[Iterator, Adapter, HasClosure]),
    ("SkipWhile", &["iter"], &[Iterator, Adapter, HasClosure]),
    ("Flatten", &["iter"], &[Iterator, Adapter]),
    ("FlatMap", &["iter"], &[Iterator, Adapter]),
    ("Peekable", &["iter"], &[Iterator, Adapter]),
];

/// The crates of the standard library.
pub(crate) const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

fn row(name: &str) -> Option<&'static Row> {
    TYPES.iter().find(|(own, ..)| *own == name)
}

/// Whether the standard type of this name has the property.
pub(crate) fn has(name: &str, property: Property) -> bool {
    row(name).is_some_and(|(_, _, properties)| properties.contains(&property))
}

pub(crate) fn is_standard_name(name: &str) -> bool {
    row(name).is_some()
}

/// Whether a path from the root of a crate, such as `std::vec::Vec`, leads to a type of the table.
pub(crate) fn is_standard_path(path: &[String]) -> bool {
    let [first, modules @ .., name] = path else { return false };
    STANDARD_CRATES.contains(&first.as_str())
        && row(name).is_some_and(|(_, homes, _)| homes.contains(&modules.join("::").as_str()))
}

/// Whether the standard type of this name is a list, a set or a map.
pub(crate) fn is_collection(name: &str) -> bool {
    [List, Set, Map].into_iter().any(|property| has(name, property))
}

/// The name of every type in the table.
pub(crate) fn standard_names() -> impl std::iter::Iterator<Item = &'static str> {
    TYPES.iter().map(|(name, ..)| *name)
}

/// The first module that has the type of this name.
pub(crate) fn home_of(name: &str) -> &'static str {
    row(name).map_or("", |(_, homes, _)| homes[0])
}
