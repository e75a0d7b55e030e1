//! The names of the prelude that the passes rely on or that a loop uses.

/// Each name, a value that shows what it means, and the path within `std` that its type then has.
pub(crate) const PRELUDE: [(&str, &str, &str); 10] = [
    ("Box", "any::<Box<u8>>()", "boxed::Box"),
    ("Option", "any::<Option<u8>>()", "option::Option"),
    ("Result", "any::<Result<u8, u8>>()", "result::Result"),
    ("String", "any::<String>()", "string::String"),
    ("Vec", "any::<Vec<u8>>()", "vec::Vec"),
    ("Some", "Some(0u8)", "option::Option"),
    ("None", "None::<u8>", "option::Option"),
    ("Ok", "Ok::<u8, u8>(0)", "result::Result"),
    ("Err", "Err::<u8, u8>(0)", "result::Result"),
    ("drop", "drop::<u8>", "mem::drop"),
];

/// The names of the prelude that a loop may use, each with its module and whether it needs a heap.
pub(crate) const WRITTEN_NAMES: [(&str, &str, bool); 14] = [
    ("Vec", "vec", true),
    ("Box", "boxed", true),
    ("String", "string", true),
    ("Option", "option", false),
    ("Some", "option::Option", false),
    ("None", "option::Option", false),
    ("Ok", "result::Result", false),
    ("Err", "result::Result", false),
    ("drop", "mem", false),
    ("Drop", "ops", false),
    ("Fn", "ops", false),
    ("Clone", "clone", false),
    ("Iterator", "iter", false),
    ("IntoIterator", "iter", false),
];

/// What the converter may write that an old Rust lacks, with the minor version that brought it.
pub(crate) const RECENT: [(&str, u32); 6] = [
    ("::identity", 33),
    ("as_deref_mut", 40),
    ("get_disjoint_mut", 86),
    ("mem::take", 40),
    ("([", 53),
    ("else { unreachable", 65),
];

/// Calls that only put their arguments together.
pub(crate) const CONSTRUCTORS: [&str; 5] = ["Some", "Ok", "Err", "Vec::new", "String::new"];

/// The author's `code`, for a place among the converter's words. Each of these names in it gets an
/// `r#`, by which it is later known and left as it was.
pub(crate) fn shielded(code: &str) -> String {
    let mut shielded = String::new();
    for piece in code.split_inclusive(|c| !unicode_ident::is_xid_continue(c)) {
        let word = piece.trim_end_matches(|c| !unicode_ident::is_xid_continue(c));
        if is_written_name(word) && !shielded.ends_with("r#") {
            shielded += "r#";
        }
        shielded += piece;
    }
    shielded
}

pub(crate) fn is_written_name(word: &str) -> bool {
    word == "std" || WRITTEN_NAMES.iter().any(|(name, ..)| *name == word)
}
