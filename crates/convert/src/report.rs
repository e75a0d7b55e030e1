//! What a caller asks for, and what comes back.

use std::path::{Path, PathBuf};

use crate::edition::Edition;
use crate::obstacle::Why;
use crate::parse::BadInput;
use crate::source::Place;

/// How to convert. The default converts every recursion, and starts no other program.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// If there is none, a function whose meaning depends on it is refused.
    pub edition: Option<Edition>,
    /// Convert only the groups of these functions, each `name` or `Type::name`. Empty means all.
    pub functions: Vec<String>,
    /// Ask `rustc` for types, and have it check the output.
    pub use_compiler: bool,
    /// Lay out new code with `rustfmt`, if it is installed, by the settings of this folder.
    pub rustfmt_folder: Option<PathBuf>,
}

/// A file, with each recursion rewritten or refused.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The whole new file.
    pub text: String,
    /// In the order of the file.
    pub recursions: Vec<Recursion>,
    /// Why the compiler did not check `text`, if it did not.
    pub unchecked: Option<String>,
}

/// A function that calls itself, or a group that call one another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recursion {
    /// Each as `name` or `Type::name`.
    pub functions: Vec<String>,
    /// The file of the first one. Empty for a text that came without a path.
    pub file: PathBuf,
    /// The line of the first one's name, from 1.
    pub line: usize,
    /// Any other files that the group spans.
    pub other_files: Vec<PathBuf>,
    /// False if it may be only a function of the same name that is called. It is then refused.
    pub is_certain: bool,
    /// Whether it converts to a loop with no stack.
    pub is_tail: bool,
    /// Why it was left as it was.
    pub refusal: Option<Refusal>,
    /// If it is converted, the types that it walks or builds and that can still overflow the stack.
    pub recursive_types: Vec<RecursiveType>,
}

/// A type that holds itself, and whose compiler-written code takes a call for each level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecursiveType {
    /// Without its module or generics.
    pub name: String,
    /// Empty for a text that came without a path.
    pub file: PathBuf,
    /// The line of its name, from 1.
    pub line: usize,
    /// `Drop` if the type has none of its own, and the derived traits that recurse.
    pub traits: Vec<&'static str>,
}

/// Why a recursion cannot be converted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refusal {
    /// Empty for a text that came without a path.
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// How many characters of that line are at fault.
    pub width: usize,
    /// The text of that line.
    pub code: String,
    /// What stands in the way.
    pub reason: String,
    /// What the author can do about it.
    pub way_out: String,
}

impl Refusal {
    pub(crate) fn new(Place { file, line, column, width, code }: Place, why: &Why) -> Self {
        Self { file, line, column, width, code, reason: why.reason(), way_out: why.way_out() }
    }
}

/// Why nothing could be converted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not Rust, or is past a limit.
    #[error(transparent)]
    BadInput(#[from] BadInput),
    /// A file, a folder or a manifest is missing or bad.
    #[error("cannot read {}: {why}", path.display())]
    Unreadable {
        /// Which.
        path: PathBuf,
        /// What is wrong with it.
        why: String,
    },
    /// One of [`Options::functions`] names no recursive function.
    #[error("there is no recursive function `{0}`")]
    NoSuchRecursion(String),
    /// One of the features that were asked for is in none of the packages.
    #[error("no package here has the feature `{0}`")]
    NoSuchFeature(String),
    /// A thread or the compiler failed in the middle of the work.
    #[error("cannot go on: {0}")]
    System(#[from] std::io::Error),
}

impl Error {
    pub(crate) fn unreadable(path: &Path, why: impl ToString) -> Self {
        Self::Unreadable { path: path.to_owned(), why: why.to_string() }
    }
}
