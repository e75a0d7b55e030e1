//! Every reason to leave a type's trait as it is, with its way out.

use crate::source::Range;

/// A reason to refuse, and the code that gives it.
pub(super) type Obstacle = (Range, Reason);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reason {
    /// The type whose drop may be seen.
    DropOrder(String),
    /// The type that has one.
    OwnDrop(String),
    /// The type whose impl is.
    HandWritten(String),
    NoLeaf(String),
    MovedField(String),
    /// The container.
    UnknownHolder(String),
    UnknownField,
    HiddenType,
    /// The type whose `Drop` may follow one.
    RawPointer(String),
    WeakSlice,
    Capture,
    /// The compiler's message.
    ConstantPattern(String),
    InKey,
    BareCell,
    Endless,
    ConditionalField,
    ConditionalDerive,
    ForeignDerive,
    Discriminant,
    NothingToDo,
    /// The type, or a place that must be mended, is in a function that gets a loop.
    InLoop,
    /// The compiler's message.
    Private(String),
    /// Likewise, about the author's code.
    Breaks(String),
    /// Likewise, about the new code.
    DoesNotCompile(String),
}

const BY_HAND: &str = "write that trait by hand, or link the nodes by index";

impl Reason {
    pub(super) fn reason(&self) -> String {
        match self {
            Self::DropOrder(name) => format!(
                "a loop drops the nodes in another order, and dropping {name} may run code that could notice"
            ),
            Self::OwnDrop(name) => format!(
                "`{name}` has a `Drop` of its own, which may look at children that a loop has taken away"
            ),
            Self::HandWritten(name) => format!(
                "a circle passes the impl for `{name}`, which is written by hand and may recurse"
            ),
            Self::NoLeaf(name) => {
                format!("a loop must leave a cheap value in place of this, and `{name}` has none")
            }
            Self::MovedField(name) => format!(
                "this moves a field out of `{name}`, which a `Drop` forbids, and no simple change mends it"
            ),
            Self::InLoop => "this function would change both for its loop and for the type's".into(),
            Self::UnknownHolder(name) => {
                format!("the type holds itself through `{name}`, which no loop is known to enter")
            }
            Self::UnknownField => {
                "this may hold the type, in a way that a macro, a trait or a `cfg` decides".into()
            }
            Self::HiddenType => {
                "a macro writes the type, or it holds itself only through a macro or a trait".into()
            }
            Self::RawPointer(name) => format!(
                "the `Drop` of `{name}` may follow a raw pointer to a node that a loop has moved or freed"
            ),
            Self::WeakSlice => {
                "a loop cannot take the children out of a shared slice while a `Weak` points at it, and the crate makes some".into()
            }
            Self::Capture => {
                "this closure may capture one field of the type, and with a `Drop` it would capture and drop the whole value".into()
            }
            Self::InKey => "the type is a key of its own map".into(),
            Self::BareCell => {
                "each `RefCell` is borrowed through the one before it, with no `Rc` or `Arc` between"
                    .into()
            }
            Self::Endless => "the type holds ever larger instances of itself".into(),
            Self::ConditionalField => "a `cfg` decides which fields or variants there are".into(),
            Self::ConditionalDerive => "the trait is derived only under a `cfg`".into(),
            Self::ForeignDerive => "the derive may be another crate's, of the same name".into(),
            Self::Discriminant => "the variants have explicit discriminants, which decide their order".into(),
            Self::NothingToDo => "no code that the compiler wrote for it recurses".into(),
            Self::Private(message) => {
                format!("one loop must see the fields of all the types on its circle ({message})")
            }
            Self::Breaks(message) | Self::ConstantPattern(message) => format!("this would no longer compile ({message})"),
            Self::DoesNotCompile(message) => format!("the loop would not compile ({message})"),
        }
    }

    pub(super) fn way_out(&self) -> String {
        match self {
            Self::DropOrder(_) => "pass `--allow-drop-reorder` if that order does not matter",
            Self::OwnDrop(_) => {
                "if that `Drop` only frees the nodes, remove it and convert again; if it does more, have it use only the other fields"
            }
            Self::HandWritten(_) => "if that impl visits the children, derive it, or give it a limit with `--max-depth`",
            Self::NoLeaf(_) => "add a variant with no fields, or hold the child in an `Option`",
            Self::MovedField(_) => {
                "hold the field in an `Option` and `take()` it, or put the whole structure in a wrapper and give that a `Drop` by hand"
            }
            Self::InLoop => "convert the type first, and then the function",
            Self::UnknownHolder(_) | Self::InKey => {
                "hold the children in a `Box`, a `Vec`, an `Rc` or a map's values, or link the nodes by index"
            }
            Self::UnknownField | Self::HiddenType => {
                "write the type and its fields' types out, with an enum in place of a `dyn`"
            }
            Self::RawPointer(_) => "write the `Drop` by hand, or link the nodes by index",
            Self::WeakSlice => "share a `Vec` in place of the slice, as in `Rc<Vec<Node>>`",
            Self::Capture => {
                "before the closure, give the field or the whole value a variable of its own, and use that"
            }
            Self::ConstantPattern(_) => {
                "compare with `==`, or write the pattern out: only a derived `PartialEq` lets a constant be a pattern"
            }
            Self::BareCell => "put each `RefCell` in an `Rc`, or write that trait by hand",
            Self::ConditionalField => "have it in every build, or write that trait by hand",
            Self::ConditionalDerive => "derive it in every build",
            Self::ForeignDerive => "derive it by its whole path, as in `std::fmt::Debug`",
            Self::NothingToDo => "find the recursion with `--list`",
            Self::Private(_) => "make those types and their fields `pub(crate)`",
            Self::Breaks(_) => {
                "change that place first: with a `Drop`, a value must go before what it borrows, and a constant cannot drop it"
            }
            Self::Endless | Self::Discriminant | Self::DoesNotCompile(_) => BY_HAND,
        }
        .to_owned()
    }
}
