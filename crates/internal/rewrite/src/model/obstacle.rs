//! Every reason to leave a recursion as it is, with its way out.

use crate::source::Range;

/// A reason to refuse, and the code that gives it.
#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    pub(crate) at: Range,
    pub(crate) why: RefusalReason,
}

#[derive(Clone, Debug)]
pub(crate) enum RefusalReason {
    InClosure,
    InGuard,
    GuardedBorrow,
    InLetChain,
    InMacro(String),
    MaybeInMacro(String),
    AsValue,
    ThroughFormatting,
    ThroughDyn,
    /// A call that may mean an impl for a slice, a tuple, a reference or a `dyn`.
    NamelessOwner,
    /// A way back into the group that no loop would replace.
    HiddenCircle {
        through: String,
        way_out: String,
    },
    UnknownReceiver,
    UnknownPath,
    UnknownFormatting,
    UnseenParts,
    OtherGenerics,
    OpenGenerics,
    BorrowsLocal,
    /// Words for the guard.
    HeldGuard(String),
    /// The variable.
    RawPointer(String),
    /// A name that the loop needs.
    HiddenName(String),
    /// The `&mut` variable.
    Reborrows(usize),
    /// The compiler's message, if it makes sense of the original.
    Borrows(Option<String>),
    /// Likewise.
    PartlyMoved(Option<String>),
    /// The compiler's message.
    DoesNotCompile(String),
    /// The variable, if the user wrote it.
    MaybeMoved(Option<String>),
    /// The reference that would be taken again.
    ChangedLender(String),
    OwnedPattern,
    Temporary,
    OperandOrder,
    UnknownNumber,
    ExpectedType,
    OpaqueMacro(String),
    MacroAsPlace,
    WrittenTwice,
    /// The variable that holds it.
    HugeArray(String),
    NameClash,
    UnknownTry,
    /// Its name.
    Attribute(String),
    Alternatives,
    Overridable,
    LeftOut,
    /// Why the compiler could not be asked.
    Unchecked(String),
    /// The compiler's error, and whether the source is a file of no package.
    OriginalIsWrong {
        error: String,
        is_alone: bool,
    },
    SharedFile,
    NoHeap,
    /// Its minor version.
    NeedsRust(u32),
    /// What the function is or has.
    Unsupported(&'static str),
    AssertionText,
    Scattered,
    HoldsRecursion,
    NeedsEdition,
    /// What there is too much of, and the limit.
    TooLarge(&'static str, usize),
}

const LARGER_STACK: &str = "run it on a thread with a larger stack";

impl RefusalReason {
    pub(crate) fn at(self, at: Range) -> Obstacle {
        Obstacle { at, why: self }
    }

    /// A temporary guard has the name of its cell.
    pub(crate) fn held_guard(name: &str, is_temporary: bool) -> Self {
        Self::HeldGuard(format!("the borrow {} `{name}`", if is_temporary { "of" } else { "in" }))
    }

    /// Whether the call that it objects to may be one of a namesake.
    pub(crate) fn is_guess(&self) -> bool {
        matches!(self, Self::MaybeInMacro(_) | Self::UnknownReceiver)
    }

    pub(crate) fn is_from_compiler(&self) -> bool {
        matches!(
            self,
            Self::GuardedBorrow | Self::Borrows(_) | Self::PartlyMoved(_) | Self::DoesNotCompile(_)
        )
    }

    pub(crate) fn reason(&self) -> String {
        let bracketed = |message: &Option<String>| {
            message.as_ref().map(|message| format!(" ({message})")).unwrap_or_default()
        };
        match self {
            Self::InClosure => {
                "the call is in a closure, and no loop is known to do just what its method does, with the same effects and drops".into()
            }
            Self::InGuard => {
                "the call is in a match guard, where a `match` cannot be resumed".into()
            }
            Self::GuardedBorrow => {
                "in a loop, an arm with a guard keeps its `&mut` from the arms below it".into()
            }
            Self::InLetChain => "the call is in a `let` chain that has an `else`".into(),
            Self::InMacro(name) => format!("the call is in `{name}!`, which decides when it runs"),
            Self::MaybeInMacro(name) => {
                format!("there may be a recursive call in `{name}!`, which decides when it runs")
            }
            Self::AsValue => "the function is passed as a value, and no loop is known to do just what the code that receives it does, with the same effects and drops".into(),
            Self::ThroughFormatting => "the call is made by the formatting machinery".into(),
            Self::HiddenCircle { through, .. } => format!("it would still call itself, through {through}"),
            Self::NamelessOwner => "the call is to an impl for a slice, a tuple, a reference or a `dyn`, and another impl might be meant".into(),
            Self::ThroughDyn => "the call goes through `dyn`, so its target is not known".into(),
            Self::UnknownReceiver => {
                "this may be a recursive call, or a method of another type with the same name"
                    .into()
            }
            Self::UnknownPath => {
                "this may be a recursive call, or a function of the same name".into()
            }
            Self::UnknownFormatting => "formatting this value may be a recursive call".into(),
            Self::UnseenParts => "a pattern takes apart a value whose type is not visible".into(),
            Self::OtherGenerics => "the call has other generic arguments than its caller".into(),
            Self::OpenGenerics => "this argument may give the call other generic arguments than its caller's".into(),
            Self::BorrowsLocal => {
                "the call borrows from its caller's own variable, which moves while it waits".into()
            }
            Self::HeldGuard(guard) => format!("{guard} lasts through the call, and to end it sooner could be noticed by a `borrow_mut`, a `Drop`, a count of references, or code out of sight"),
            Self::RawPointer(name) => format!("there may be a raw pointer into `{name}`, which a loop would move or free"),
Self::HiddenName(name) => format!("the loop needs the standard `{name}`, and here that name may mean something else"),
Self::Reborrows(_) => {
                "the call borrows from a `&mut` that its caller uses again afterwards".into()
            }
            Self::ChangedLender(name) => format!("this may change what `{name}` was taken from, so the loop cannot take it again after the call"),
            Self::Borrows(message) => {
                format!("a borrow would have to last while its call waits{}", bracketed(message))
            }
            Self::PartlyMoved(message) => {
                format!(
                    "a value that is partly moved cannot be stored for later{}",
                    bracketed(message)
                )
            }
            Self::DoesNotCompile(message) => format!("the loop would not compile ({message})"),
            Self::MaybeMoved(name) => {
                let value = name.as_ref().map_or("a value".into(), |name| format!("`{name}`"));
                format!("{value} is moved on only some paths to here, and its drop may matter")
            }
            Self::OwnedPattern => "an owned pattern before an owned parameter would be dropped too soon".into(),
            Self::Temporary => "a temporary here could not be dropped at the same moment".into(),
            Self::OperandOrder => {
                "the order in which these operands run depends on code that is not visible".into()
            }
            Self::ExpectedType => "this must run before the call, and may get its generic arguments from where it stands".into(),
            Self::UnknownNumber => "the type of a number here could be inferred differently".into(),
            Self::OpaqueMacro(name) => {
                format!("`{name}!` may hide a `return`, a variable or a variable's name")
            }
            Self::WrittenTwice => "the loop would have this twice, and with it any static or closure that it holds".into(),
            Self::HugeArray(name) => format!("`{name}` may hold a huge array, and the loop's copies of that could overflow the stack"),
Self::NameClash => "in the loop, another variable would hide a name that is used here".into(),
Self::MacroAsPlace => "the macro may name a place, which the loop would copy".into(),
            Self::Attribute(name) => format!("`#[{name}]` may add code to every call"),
            Self::Overridable => {
                "the call is of a default method, which an impl may replace".into()
            }
            Self::Alternatives => "`#[cfg]` chooses which function this calls".into(),
            Self::LeftOut => {
                "the compiler leaves this code out, so a loop cannot be checked".into()
            }
            Self::Unchecked(why) => format!("a loop cannot be checked, because {why}"),
            Self::OriginalIsWrong { error, is_alone: true } => format!("the file does not compile alone: {error}"),
Self::OriginalIsWrong { error, .. } => format!("the crate does not compile: {error}"),
Self::SharedFile => {
                "the file is compiled more than once, and one loop may not be right for each".into()
            }
            Self::NeedsRust(minor) => format!("the loop needs Rust 1.{minor}, which is newer than the `rust-version`"),
Self::NoHeap => "the loop needs a `Vec`, and the crate has no `alloc`".into(),
            Self::UnknownTry => "`?` is used on a type that is no `Result` or `Option`".into(),
            Self::Unsupported(what) => format!("{what} is not converted"),
            Self::AssertionText => "a failure prints this condition, whose text the loop would change".into(),
Self::Scattered => "the functions cannot share one loop from where they are".into(),
            Self::HoldsRecursion => "a recursive function is nested in this one".into(),
            Self::NeedsEdition => {
                "the file compiles in several editions, and no one loop is right for them all".into()
            }
            Self::TooLarge(what, limit) => format!("the function has more than {limit} {what}"),
        }
    }

    pub(crate) fn way_out(&self) -> String {
        let change = match self {
            Self::InClosure | Self::AsValue => "write it as a `for` loop or a `match`",
            Self::InGuard | Self::GuardedBorrow => "move the test into the arm, as an `if`",
            Self::InLetChain => "split the chain into nested `if`s",
            Self::InMacro(_) | Self::MaybeInMacro(_) => {
                "give the call's result a name with `let`, before the macro"
            }
            Self::ThroughFormatting => "call `fmt` on the value directly",
            Self::HiddenCircle { way_out, .. } => way_out,
            Self::NamelessOwner => {
                "move the recursion to a free function, and have the method call that"
            }
            Self::ThroughDyn => "use an enum in place of the trait object",
            Self::UnknownReceiver => {
                "write the call as `Type::method(…)`, or `<Type as Trait>::method(…)`"
            }
            Self::UnknownPath => {
                "write a recursive call as `name` or `Self::name`, and import any other with `as`"
            }
            Self::UnknownFormatting => "write its type with `let`, or call its `fmt` directly",
            Self::UnseenParts => "put the attribute on an inline module that also holds the type",
            Self::OpenGenerics => "give it a `let` of its own, on the line before",
            Self::OtherGenerics => "give that call a function of its own",
            Self::BorrowsLocal | Self::Reborrows(_) | Self::Borrows(_) => {
                "pass an owned value, or indices"
            }
            Self::RawPointer(_) => "pass an owned value, or indices, in place of the pointer",
            Self::HiddenName(_) => "give your own another name, or import it with `as`",
            Self::HeldGuard(_) => {
                "take what the call needs out of the cell in a `let` of its own, and borrow the cell again afterwards"
            }
            Self::PartlyMoved(_) => "take it apart with a pattern that names every field",
            Self::MaybeMoved(_) => "hold it in an `Option` and `take()` it",
            Self::ChangedLender(_) => {
                "do this before the reference is taken, or keep an index in its place"
            }
            Self::OwnedPattern => "give the parameter a name, and take it apart with `let`",
            Self::Temporary => "give the temporary a `let` of its own, on the line before",
            Self::OperandOrder => "give the call's result a name with `let`, on the line before",
            Self::ExpectedType => "give it a `let` of its own, with its type",
            Self::UnknownNumber => "write the variable's type",
            Self::OpaqueMacro(_) | Self::MacroAsPlace => "write out what the macro does",
            Self::HugeArray(_) => "make the array a `Vec`",
            Self::WrittenTwice => "move it to a function of its own",
            Self::NameClash => "give each variable a name of its own",
            Self::Attribute(_) => "move the recursion to a function without the attribute",
            Self::Overridable => "move the recursion to functions outside the trait",
            Self::Alternatives => "put the `#[cfg]` inside one function that does not recurse",
            Self::LeftOut => "convert it with the features and on the platform that it needs",
            Self::Unchecked(_) => "make sure that `rustc` and `cargo` run here, and can build it",
            Self::OriginalIsWrong { is_alone: true, .. } => {
                return "add the missing types and functions to the file, or convert the package that it is from".into();
            }
            Self::OriginalIsWrong { .. } => return "make it compile first".into(),
            Self::SharedFile => "keep the file in one crate, and let the others use that",
            Self::NeedsRust(_) => "raise the `rust-version`",
            Self::NoHeap => "add `extern crate alloc;`",
            Self::UnknownTry => "write the `?` as a `match`",
            Self::Unsupported(_) => "move that part to a function that does not recurse",
            Self::AssertionText => "give the assertion a message",
            Self::Scattered => "make them free functions or inherent methods of one module",
            Self::HoldsRecursion => "convert the inner function first",
            Self::NeedsEdition => "state the edition with `--edition`",
            Self::TooLarge(..) => "split the function",
            Self::DoesNotCompile(_) => "write the types of the variables around the call",
        };
        format!("{change}, or {LARGER_STACK}")
    }
}
