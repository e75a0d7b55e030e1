//! A repair, for a `&mut` that is used as a whole after a call has borrowed a part of it. The call
//! takes the part out and leaves a [stand-in](super::stand_ins), so that it borrows nothing.
//!
//! ```text
//!                             let this = parts.top();
//! if let Not(inner) = self {  if let Not(inner) = this {
//!                                 parts.take(True, |this| { let Not(inner) = this else …; inner });
//!     CALL inner.simplify();      CALL simplify();
//!                                 parts.put_back();
//! }                           }
//! self.fold();                parts.top().fold();
//! ```
//!
//! Nothing can see the stand-in, since the whole is borrowed. A panic puts each part back too.

use super::loans::{become_view, can_be_view, parameter_for, stem};
use super::prologue::{fresh, prepend, written_with};
use super::stand_ins::stand_in;
use crate::model::body::{Body, Loan, Parts};
use crate::model::setting::Setting;
use crate::model::tree::Node;
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::is_same;
use crate::source::{Names, Range};

/// Does so for the parameter that gets the argument at `at`, or else for the first that could need
/// it. Returns whether it could.
pub(crate) fn take_parts(body: &mut Body, setting: Setting, at: Range) -> bool {
    // A part moves, and the attribute sees too little of a type to know that it may.
    if setting.items.is_excerpt || body.may_meet_pointer {
        return false;
    }
    let indices = match parameter_for(body, setting, at) {
        Some(index) => index..index + 1,
        None => 0..body.parameters.len(),
    };
    let with_stand_in = |index: usize| {
        let var = body.parameters[index].var;
        let ty = &body.vars[var].ty;
        let varies =
            |call: &Node| call.callee.is_some() && !is_same(&call.children[index], var, ty);
        let Ty::RefMut(whole) = ty else { return None };
        let may_be_taken = body.root.any(&varies)
            && can_be_view(body, setting, index)
            && !setting.items.holds_raw_pointer(whole);
        may_be_taken.then(|| Some((index, stand_in(setting, body.function, whole)?)))?
    };
    let Some((index, stand_in)) = indices.into_iter().find_map(with_stand_in) else { return false };

    let stem = stem(body, index);
    let stack = fresh(body, setting, &["parts", &format!("{stem}_parts")]);
    let mut type_names = Names::default();
    type_names.avoid(setting.source);
    body.loans.iter().flat_map(|loan| &loan.parts).for_each(|it| type_names.avoid(&it.type_name));
    let parts = Parts { type_name: type_names.fresh(&["Parts", "TakenParts"]), stand_in };
    let view = become_view(body, index);
    prepend(body, Node::name_pattern(view), written_with(body, &format!("{stack}.top()"), &[]));
    body.loans.push(Loan { parameter: index, view, stack, parts: Some(parts), ..Loan::default() });
    true
}
