//! Rewrites recursive Rust functions as loops, in safe and readable source. Users may rely on
//! [`convert()`], [`convert_paths`] and the types that they take and return, but not on the wording
//! of a refusal or the exact text of a loop.
//!
//! ```
//! let source = "fn gcd(a: u64, b: u64) -> u64 { if b == 0 { a } else { gcd(b, a % b) } }";
//! let conversion = hanoi_convert::convert(source, &hanoi_convert::Options::default())?;
//! assert!(conversion.text.contains("(a, b) = (b, a % b);"));
//! # Ok::<(), hanoi_convert::Error>(())
//! ```
//!
//! It is a small compiler. Each pass opens with a picture of what it does.
//!
//! | Pass | What it does |
//! | --- | --- |
//! | `read` | Resolves names and calls, and tells types from syntax |
//! | `groups` | Finds the functions that call one another in a circle |
//! | `closures` | Writes out what `map`, `any` and the like would do with a closure |
//! | `sharing` | Finds the parameters that never change |
//! | `whole` | Keeps a variable whole when a field is moved out of it |
//! | `owners` | Names a temporary that a `let` keeps alive |
//! | `captures` | Lets a closure that outlives a call copy what it borrowed |
//! | `flatten` | Gives each call a statement, and each value before it a name |
//! | `keep` | Works out what a waiting call still needs |
//! | `flags` | Gives an `Option` to a variable that is moved on only some paths |
//! | `borrows` | Replaces each reference into a waiting call, which no frame could hold |
//! | `cut`, `restore` | Cut the code at the calls, into frames |
//! | `names` | Names frames and new variables |
//! | `plan` | Chooses the form of the loop |
//! | `print`, `layout` | Write it |
//!
//! The passes need no compiler. Where they cannot tell, they guess so that a wrong guess does not
//! compile. `judge` asks `rustc` beforehand, which spares most guesses, and checks the result.
//! `jobs` tries again or refuses as it says: `blame` words its errors as refusals, and `tidy`
//! answers its warnings. `package` gives the passes all the files of a crate as one `source`.
//!
//! All but the passes is behind the default feature `tools`, which the attribute does without.

#![cfg_attr(not(feature = "tools"), allow(dead_code, unused_imports))]

#[doc(hidden)]
pub mod attribute;
mod attributes;
#[cfg(feature = "tools")]
mod blame;
mod borrows;
mod captures;
mod closures;
#[cfg(feature = "tools")]
mod convert;
mod cut;
mod deep_types;
mod edition;
mod facts;
mod flags;
mod flatten;
mod flow;
mod groups;
mod hygiene;
mod impls;
mod ir;
mod items;
#[cfg(feature = "tools")]
mod jobs;
#[cfg(feature = "tools")]
mod judge;
mod keep;
mod known;
mod layout;
mod library;
mod member;
mod moves;
mod names;
mod no_std;
mod obstacle;
mod old_syntax;
mod owners;
#[cfg(feature = "tools")]
mod package;
mod parse;
mod plan;
mod prepare;
mod print;
mod read;
mod reborrows;
#[cfg(feature = "tools")]
mod report;
mod restore;
mod rewrite;
mod scopes;
mod selves;
mod setting;
mod sharing;
mod source;
mod text;
mod tidy;
mod tree;
mod ty;
mod typing;
mod unseen;
mod whole;
mod written;

#[cfg(feature = "tools")]
pub use self::convert::convert;
pub use self::edition::Edition;
#[cfg(feature = "tools")]
pub use self::package::{ChangedFile, Request, Survey, convert_paths};
pub use self::parse::{BadInput, MAX_BYTES, MAX_CHAIN, MAX_NESTING};
#[cfg(feature = "tools")]
pub use self::report::{Conversion, Error, Options, Recursion, RecursiveType, Refusal};
