//! A function's code, with names resolved and children in the order in which they run.
//!
//! A node prints as its own source text with its children printed in their places, so whatever no
//! pass touches comes out as it was written, comments included.

use super::items::FunctionId;
use super::ty::Ty;
use crate::source::Range;
use crate::stdlib::callbacks::takes_function;
use crate::stdlib::{Property, has, macros};

pub(crate) type VarId = usize;
/// A loop or a labelled block, by where it starts.
pub(crate) type Target = usize;

/// What a parent does with a child.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Usage {
    /// Moves or copies it.
    #[default]
    Value,
    Borrowed,
    /// Borrows it, perhaps mutably.
    Changed,
    /// Calls a method on it, which may copy it or borrow it either way.
    Receiver,
    /// Compares it, which copies a primitive and borrows anything else.
    Compared,
    Matched,
    Assigned,
}

/// What matching a pattern does to the value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    /// A match leaves nothing observable behind.
    pub(crate) empties: bool,
    /// Only `None` fails to match.
    pub(crate) fails_on_none: bool,
    /// It is `Some(name)`, which takes all that the `Option` holds.
    pub(crate) is_some_name: bool,
    pub(crate) has_ref: bool,
    /// It is `_`, a name, or a tuple of those.
    pub(crate) cannot_fail: bool,
    /// It may match in several ways, by a `|` or a macro. A guard then runs for each.
    pub(crate) has_alternatives: bool,
    /// It tests what it gives a name to, as `n @ 1..=9` does.
    pub(crate) tests_binding: bool,
    /// It tests for one variant, or one of several, and for nothing within.
    pub(crate) tests_only_variant: bool,
    /// It is a name and no more.
    pub(crate) is_name: bool,
    /// It is a closure's parameter, with its type.
    pub(crate) is_typed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A literal or a path.
    #[default]
    Constant,
    Local(VarId),
    /// A name in a pattern, with any `ref` or `ref mut` before it.
    Bind(VarId, &'static str),
    Pattern(Shape),
    /// Anything that evaluates all its children in order and then acts: a call, `+`, a tuple.
    Operation,
    Method(String),
    /// A macro, and how many of its arguments it is sure to evaluate first.
    Macro(String, usize),
    /// `[base]`.
    Field,
    /// `[base, index]`.
    Index,
    Deref,
    Borrow,
    Paren,
    /// `[value]`, which must be an iterator itself.
    Iterator,
    /// `[value, place]`.
    Assign,
    /// `[value, place]`, as in `place += value`.
    Update,
    And,
    Or,
    Try,
    Return,
    /// A `return` from the whole loop, and not from one call.
    Exit,
    Break(Target),
    Continue(Target),
    /// `[condition, then, else?]`.
    If,
    /// `[pattern, value]`, as in `if let`.
    Test,
    /// `[value, arms…]`.
    Match,
    /// `[pattern, guard?, body]`.
    Arm,
    /// `[body]`, or `[condition, body]` for a `while`. Each of these three has its label.
    Loop(Option<String>),
    /// `[pattern, iterable, body]`.
    For(Option<String>),
    /// `[statements…, last expression?]`.
    Block(Option<String>),
    /// `[pattern, value?, else?]`, with the type if one is written.
    Let(Option<String>),
    /// `[expression]`, as a statement.
    Statement,
    Item,
    /// `[patterns…, body]`.
    Closure,
}

/// How long a temporary may live that is made inside an opaque macro.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum HiddenTemporaries {
    #[default]
    None,
    ToEndOfStatement,
    /// If the macro is the value of a `let`.
    ToEndOfBlock,
}

/// How an [`Kind::Operation`] is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    #[default]
    Other,
    /// Of a function, as far as can be told, and not of a tuple struct or variant.
    Call,
    /// A tuple, `Some(…)`, `Vec::new()` or the like, which only puts its arguments together.
    Constructor,
    /// A call of the author's method, or a closure, that only points at a part of what it is given.
    Accessor,
    /// With its operator.
    Binary(String),
    /// `Point { x, y }`.
    Struct,
    /// `(a, _) = value`, which drops the temporaries of the value before it assigns.
    Destructuring,
    /// `unsafe`, around a block.
    Unsafe,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) range: Range,
    pub(crate) children: Vec<Node>,
    pub(crate) ty: Ty,
    pub(crate) usage: Usage,
    pub(crate) form: Form,
    pub(crate) hidden: HiddenTemporaries,
    /// The function of this file that it calls, with its children as the arguments. Until
    /// [`crate::desugar`] has run, a constant has the function that it names.
    pub(crate) callee: Option<FunctionId>,
    /// The field that it stands for, in the shorthand `Point { x }`.
    pub(crate) shorthand: Option<String>,
    /// Text to print in place of the source, with `$` for each child.
    pub(crate) template: Option<String>,
}

impl Node {
    pub(crate) fn new(kind: Kind, range: Range, children: Vec<Self>) -> Self {
        Self { kind, range, children, ..Self::default() }
    }

    /// A node that the converter writes.
    pub(crate) fn written(kind: Kind, template: &str, children: Vec<Self>) -> Self {
        let range = children.first().map(|child| child.range).unwrap_or_default();
        Self { template: Some(template.to_owned()), ..Self::new(kind, range, children) }
    }

    /// The pattern that is just the name of `var`.
    pub(crate) fn name_pattern(var: VarId) -> Self {
        let shape = Shape { empties: true, is_name: true, ..Shape::default() };
        let bind = Self::new(Kind::Bind(var, ""), Range::default(), Vec::new());
        Self::written(Kind::Pattern(shape), "$", vec![bind])
    }

    /// `let pattern = value;`
    pub(crate) fn declaration(pattern: Self, value: Self) -> Self {
        Self::written(Kind::Let(None), "let $ = $;", vec![pattern, value])
    }

    pub(crate) fn typed(self, ty: Ty) -> Self {
        Self { ty, ..self }
    }

    /// Sets the usage, which a place passes on to what it is a part of.
    pub(crate) fn used(mut self, usage: Usage) -> Self {
        self.usage = usage;
        let of_base = match (&self.kind, usage) {
            (Kind::Paren, _) => usage,
            (Kind::Deref, Usage::Value | Usage::Matched) if self.children[0].ty.name() == "Box" => {
                usage
            }
            (Kind::Field | Kind::Index | Kind::Deref, _) if usage.may_change() => Usage::Changed,
            (Kind::Field | Kind::Index | Kind::Deref, _) => Usage::Borrowed,
            _ => return self,
        };
        self.children[0] = std::mem::take(&mut self.children[0]).used(of_base);
        self
    }

    pub(crate) fn local(&self) -> Option<VarId> {
        if let Kind::Local(var) = self.kind { Some(var) } else { None }
    }

    pub(crate) fn shape(&self) -> Shape {
        if let Kind::Pattern(shape) = self.kind { shape } else { Shape::default() }
    }

    pub(crate) fn bare(&self) -> &Self {
        if self.kind == Kind::Paren { self.children[0].bare() } else { self }
    }

    pub(crate) fn into_bare(mut self) -> Self {
        if self.kind == Kind::Paren { self.children.remove(0).into_bare() } else { self }
    }

    pub(crate) fn is_place(&self) -> bool {
        matches!(self.bare().kind, Kind::Local(_) | Kind::Field | Kind::Index | Kind::Deref)
    }

    /// What a place is a part of: `a` in `a.b[c]`.
    pub(crate) fn root(&self) -> &Self {
        match self.kind {
            Kind::Paren | Kind::Field | Kind::Index | Kind::Deref => self.children[0].root(),
            _ => self,
        }
    }

    /// The variable that owns this field, with no reference between them.
    pub(crate) fn field_owner(&self) -> Option<VarId> {
        let base = self.children.first().filter(|_| self.kind == Kind::Field)?;
        let is_owned =
            !base.ty.is_vague() && (base.ty.pointee().is_none() || base.ty.name() == "Box");
        is_owned.then(|| base.local().or_else(|| base.field_owner()))?
    }

    pub(crate) fn is_opaque_macro(&self) -> bool {
        matches!(&self.kind, Kind::Macro(name, _) if name.ends_with('!'))
    }

    /// Whether it gives a closure to code that could tell the closure's type from that of a copy.
    pub(crate) fn shows_closure_type(&self) -> bool {
        let is_closure = |child: &Self| child.kind == Kind::Closure && child.form != Form::Accessor;
        match &self.kind {
            Kind::Method(name) if takes_function(name) => false,
            Kind::Method(_) => {
                self.children.iter().any(is_closure) || self.children[1..].iter().any(Self::adapts)
            }
            Kind::For(_) | Kind::Iterator | Kind::Paren => self.children.iter().any(is_closure),
            _ => self.children.iter().any(|child| is_closure(child) || child.adapts()),
        }
    }

    /// Whether it makes an iterator that has a closure in its type.
    fn adapts(&self) -> bool {
        matches!(self.bare().kind, Kind::Method(_))
            && self.ty.any(&|part| has(part.name(), Property::HasClosure))
    }

    pub(crate) fn is_statement(&self) -> bool {
        matches!(self.kind, Kind::Let(_) | Kind::Statement | Kind::Item)
    }

    pub(crate) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children.iter().any(|child| child.any(test))
    }

    pub(crate) fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children.iter().for_each(|child| child.each(visit));
    }

    pub(crate) fn each_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        self.children.iter_mut().for_each(|child| child.each_mut(visit));
        visit(self);
    }

    pub(crate) fn has_call(&self) -> bool {
        self.any(&|node| node.callee.is_some())
    }

    pub(crate) fn mentions(&self, var: VarId) -> bool {
        self.any(&|node| node.local() == Some(var))
    }

    /// The variables that a pattern or a condition brings into scope, in order.
    pub(crate) fn bindings(&self) -> Vec<VarId> {
        let mut all = Vec::new();
        match self.kind {
            Kind::Bind(var, _) => all.push(var),
            Kind::Test | Kind::Let(_) => all = self.children[0].bindings(),
            Kind::Pattern(_) | Kind::And => {
                for var in self.children.iter().flat_map(Self::bindings) {
                    if !all.contains(&var) {
                        all.push(var);
                    }
                }
            }
            _ => {}
        }
        all
    }

    /// The expressions that may give it its value.
    pub(crate) fn branch_values(&self) -> Vec<&Self> {
        let mut values = match (&self.kind, &self.children[..]) {
            (Kind::If | Kind::Match, [_, branches @ ..]) => {
                branches.iter().flat_map(Self::branch_values).collect()
            }
            (Kind::Arm | Kind::Block(_) | Kind::Paren, [.., last]) => last.branch_values(),
            (Kind::Loop(_), _) => Vec::new(),
            _ => Vec::from_iter((!self.is_statement() && self.finishes()).then_some(self)),
        };
        if matches!(self.kind, Kind::Loop(_) | Kind::Block(Some(_))) {
            self.each(&mut |exit| {
                if exit.kind == Kind::Break(self.range.start) {
                    values.extend(exit.children.iter().flat_map(Self::branch_values));
                }
            });
        }
        values
    }

    /// Whether control can reach the end of the node.
    pub(crate) fn finishes(&self) -> bool {
        let children = &self.children;
        let is_left = || self.any(&|node| node.kind == Kind::Break(self.range.start));
        match &self.kind {
            Kind::Return | Kind::Exit | Kind::Break(_) | Kind::Continue(_) => false,
            Kind::Macro(name, _) => !macros::known(name).is_some_and(|known| known.never_ends),
            Kind::Closure | Kind::For(_) => true,
            Kind::Loop(_) => children.len() == 2 || is_left(),
            Kind::And | Kind::Or => children[0].finishes(),
            Kind::If if children.len() == 2 => children[0].finishes(),
            Kind::If | Kind::Match => {
                children[0].finishes() && children[1..].iter().any(Self::finishes)
            }
            Kind::Let(_) => children.get(1).is_none_or(Self::finishes),
            Kind::Block(Some(_)) if is_left() => true,
            _ => children.iter().all(Self::finishes),
        }
    }
}

impl Usage {
    pub(crate) fn may_change(self) -> bool {
        matches!(self, Self::Changed | Self::Receiver | Self::Assigned)
    }
}
