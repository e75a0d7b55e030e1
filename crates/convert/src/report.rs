//! What a caller asks for, and what comes back.

use std::path::{Path, PathBuf};

use hanoi_rewrite::{BadInput, Edition, Recursion, RecursiveType, Remedies, Stage};

/// How to convert. The default converts every recursion.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// If there is none, a function whose meaning depends on it is refused.
    pub edition: Option<Edition>,
    /// Convert only the groups of these functions, each `name` or `Type::name`. Empty means all.
    pub functions: Vec<String>,
    /// What is wanted in place of loops for functions.
    pub remedies: Remedies,
    /// Lay out new code with `rustfmt`, if it is installed, by the settings of this folder.
    pub rustfmt_folder: Option<PathBuf>,
    /// Where to stop. Every stage but the first is a loop.
    pub stage: Stage,
    /// Puts the marks of `hanoi_rewrite::Goal` in each loop.
    #[doc(hidden)]
    pub is_marked: bool,
}

/// A file, with each recursion rewritten or refused.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The whole new file.
    pub text: String,
    /// In the order of the file.
    pub recursions: Vec<Recursion>,
    /// Every type that held itself, in the order of the file.
    pub recursive_types: Vec<RecursiveType>,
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
    /// One of [`Remedies::types`] names no type that holds itself.
    #[error("there is no recursive type `{0}`; `--list` names those that there are")]
    NoSuchType(String),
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

impl From<hanoi_rewrite::Failure> for Error {
    fn from(failure: hanoi_rewrite::Failure) -> Self {
        match failure {
            hanoi_rewrite::Failure::BadInput(bad) => Self::BadInput(bad),
            hanoi_rewrite::Failure::System(error) => Self::System(error),
        }
    }
}
