//! A function as the passes see it: its variables, its [tree](super::tree), and what they note of it.

use super::items::FunctionId;
use super::obstacle::Obstacle;
use super::tree::{Node, VarId};
use super::ty::Ty;
use crate::source::Range;

#[derive(Clone, Debug, Default)]
pub(crate) struct Var {
    pub(crate) name: String,
    pub(crate) ty: Ty,
    /// Whether its drop may be observed.
    pub(crate) has_observable_drop: bool,
    /// Whether it must live as long as it did, whatever its type says.
    pub(crate) must_live: bool,
    pub(crate) is_mutable: bool,
    /// Whether its `mut` may be what makes it a value and no reference, as in `(mut a, _) = &pair`.
    pub(crate) needs_its_mut: bool,
    /// Whether the converter introduced it.
    pub(crate) is_temporary: bool,
    /// Whether it stands for a temporary that lives on after its use.
    pub(crate) is_kept: bool,
    /// Whether it is read from the stack of a [`Loan`], anew in each frame.
    pub(crate) is_lent: bool,
    /// Its type as the compiler writes it, if that leaves nothing out.
    pub(crate) printed: Option<String>,
    /// The type written on its `let`.
    pub(crate) annotation: Option<String>,
    /// For the iterator of a `for` loop, its type, if that is a range or goes through a list.
    pub(crate) iterator: Option<Ty>,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub(crate) var: VarId,
    /// Where its name or pattern is written.
    pub(crate) range: Range,
    /// Its pattern, if that is more than a name.
    pub(crate) pattern: Option<Node>,
    /// Each `_` in the pattern that leaves an observable part behind, if the rest is moved out.
    pub(crate) leftovers: Vec<(Range, Ty)>,
    pub(crate) is_self: bool,
    /// Its type as written, from which a pattern gets a name.
    pub(crate) type_name: String,
}

/// A parameter that points at the top of a stack, while that stack has one.
#[derive(Clone, Default)]
pub(crate) struct Loan {
    pub(crate) parameter: usize,
    /// The variable that has taken the parameter's place.
    pub(crate) view: VarId,
    pub(crate) stack: String,
    /// Whether the moment at which a lent value is dropped may be observed, by a count of references.
    pub(crate) is_counted: bool,
    /// A name for a value on its way to the stack.
    pub(crate) next: String,
    /// In a group, the loop's parameter for what the first call was given. It is an `Option`, since
    /// not every function need have such a parameter.
    pub(crate) first: Option<String>,
    /// If what is lent is taken out of the parameter itself.
    pub(crate) parts: Option<Parts>,
}

/// A stack on which each value is a part of the one below it.
#[derive(Clone)]
pub(crate) struct Parts {
    pub(crate) type_name: String,
    pub(crate) stand_in: StandIn,
}

/// What is left in the place of a part.
#[derive(Clone)]
pub(crate) struct StandIn {
    pub(crate) code: String,
    /// If not, it is forgotten, so that no `Drop` of the author's sees it.
    pub(crate) is_dropped: bool,
}

/// A `&mut` slice that stays outside the loop, while each call has the place of its part in it.
#[derive(Clone)]
pub(crate) struct Span {
    pub(crate) parameter: usize,
    /// The variable that has taken the parameter's place.
    pub(crate) view: VarId,
    pub(crate) len: VarId,
    pub(crate) start: VarId,
}

/// A call of a macro whose rules are out of sight. Only a compiler can show it to be harmless.
#[derive(Clone)]
pub(crate) struct ForeignMacro {
    /// At the call, for the case that it is not.
    pub(crate) obstacle: Obstacle,
    /// The variables in scope that it is not given, and is taken not to use.
    pub(crate) unused: Vec<String>,
}

/// An argument of unknown type for a parameter `&T`, which may make `T` another type.
#[derive(Clone)]
pub(crate) struct DecidingArgument {
    pub(crate) at: Range,
    pub(crate) callee: FunctionId,
    pub(crate) parameter: usize,
    /// The name of `T`.
    pub(crate) generic: String,
    pub(crate) is_mutable: bool,
}

#[derive(Clone)]
pub(crate) struct Body {
    pub(crate) function: FunctionId,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) root: Node,
    pub(crate) vars: Vec<Var>,
    pub(crate) loans: Vec<Loan>,
    pub(crate) spans: Vec<Span>,
    /// What a repair declares before the loop: a variable, and the code for its value.
    pub(crate) outer: Vec<(VarId, String)>,
    /// Each variable that a repair has put in a parameter's place, and the code for its first value.
    pub(crate) starts: Vec<(VarId, String)>,
    /// The functions of its group whose code it has in place of a call.
    pub(crate) inlined: Vec<FunctionId>,
    /// What stops the function from being converted, if it turns out to be recursive.
    pub(crate) obstacles: Vec<Obstacle>,
    /// Calls that cannot be converted, which matter only if they close a circle.
    pub(crate) indirect_calls: Vec<(FunctionId, Obstacle)>,
    /// The functions that it might turn out to call, if more types were known.
    pub(crate) doubtful_calls: Vec<FunctionId>,
    /// Macros such as `bail!`, which return an error where `?` would.
    pub(crate) error_macros: Vec<Obstacle>,
    /// The author's macros that stand where a place would not be copied.
    pub(crate) place_macros: Vec<Obstacle>,
    pub(crate) foreign_macros: Vec<ForeignMacro>,
    /// The foreign macros whose check must stay in the loop, since they may do more in another build.
    pub(crate) fenced_macros: Vec<Range>,
    /// The arguments of logging macros whose text is never printed.
    pub(crate) unquoted: Vec<Range>,
    /// The messages that an older edition prints as they stand, braces and all.
    pub(crate) plain_messages: Vec<Range>,
    /// The iterators whose `fold` a loop has replaced by calls of `next`.
    pub(crate) folded: Vec<Range>,
    /// The values of unseen types that were taken to be iterators, which an adapter consumes.
    pub(crate) adapted: Vec<Range>,
    pub(crate) deciding: Vec<DecidingArgument>,
    /// Names in the body that are not its variables.
    pub(crate) free_names: Vec<String>,
    /// Whether the guard of a `RefCell` may be given up during a call. Known once its group is.
    pub(crate) may_release: bool,
    /// Whether it, or any code that it calls, may have a raw pointer.
    pub(crate) may_meet_pointer: bool,
}

impl Body {
    /// The variables that each call is given, with a span's two numbers before its slice.
    pub(crate) fn inputs(&self) -> Vec<VarId> {
        let mut inputs = Vec::new();
        for (index, parameter) in self.parameters.iter().enumerate() {
            let spans = self.spans.iter().filter(|span| span.parameter == index);
            inputs.extend(spans.flat_map(|span| [span.len, span.start]));
            let is_outside = |loan: &Loan| loan.parameter == index && loan.first.is_some();
            inputs.extend((!self.loans.iter().any(is_outside)).then_some(parameter.var));
        }
        inputs
    }

    /// Whether a repair has made the parameter at `index` a view of something outside the loop.
    pub(crate) fn is_view(&self, index: usize) -> bool {
        self.loans.iter().any(|loan| loan.parameter == index)
            || self.spans.iter().any(|span| span.parameter == index)
    }

    /// The code for the first value of `var`, if a repair has put it in a parameter's place.
    pub(crate) fn start_of(&self, var: VarId) -> Option<&str> {
        self.starts.iter().find(|(own, _)| *own == var).map(|(_, code)| code.as_str())
    }
}
