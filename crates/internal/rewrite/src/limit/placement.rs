//! Which functions can hold the check, and which of those must.
//!
//! ```text
//! expr ──► term ──► atom ──► expr        every circle passes `term`,
//!           └──► term                    so one check is enough
//! ```

use std::collections::HashSet;

use proc_macro2::TokenTree;
use syn::visit::Visit;

use super::reasons::Reason;
use crate::circles::{Audit, Circle};
use crate::desugar::desugar;
use crate::model::body::Body;
use crate::model::impls::last_name;
use crate::model::items::{Function, FunctionId, Items};
use crate::model::setting::Setting;
use crate::model::tree::Kind;
use crate::model::ty::Ty;
use crate::read::groups::circles;
use crate::remedies::DepthLimit;
use crate::source::{Range, tokens_of, words};

/// A recursion, as far as a limit cares.
pub(crate) struct Target {
    pub(super) members: Vec<Member>,
    /// For each member, those that it may lead to.
    calls: Vec<Vec<usize>>,
    /// The members whose circles may go without a limit, if none can hold one.
    optional: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct Member {
    /// None for a closure or a macro.
    pub(super) function: Option<FunctionId>,
    pub(super) name: Range,
    /// Why it cannot hold the check.
    pub(super) objection: Option<Reason>,
}

impl Member {
    fn new(items: &Items, id: FunctionId, passes_call_on: bool) -> Self {
        let function = &items.functions[id];
        let objection = if function.signature.constness.is_some() {
            Some(Reason::Constant)
        } else if function.trait_name().is_some_and(|name| name == "Drop") {
            Some(Reason::Destructor)
        } else if passes_call_on && may_hold_code(items, items.return_ty(function)) {
            Some(Reason::Lazy)
        } else {
            None
        };
        Self { function: Some(id), name: function.name_range(), objection }
    }

    pub(super) fn fits(&self) -> bool {
        self.function.is_some() && self.objection.is_none()
    }
}

impl Target {
    pub(crate) fn of_group(setting: Setting, group: &[Body], audit: &Audit) -> Self {
        let items = setting.items;
        let position = |id: &FunctionId| group.iter().position(|body| body.function == *id);
        let calls = |body: &Body| {
            let mut callees: Vec<_> = body.indirect_calls.iter().map(|(id, _)| *id).collect();
            body.root.each(&mut |node| callees.extend(node.callee));
            callees.extend(audit.ways_back.get(&body.function).into_iter().flatten());
            callees.iter().filter_map(position).collect()
        };
        // This takes out the closures that are known to run at once.
        let mut plain = group.to_vec();
        desugar(&mut plain, setting);
        let is_lazy = plain.iter().any(passes_call_on);
        let member = |body: &Body| {
            let mut member = Member::new(items, body.function, is_lazy);
            // A guess counts only if the function is given some place to leave the closure in.
            let has_place =
                body.parameters.iter().any(|it| may_hold_code(items, body.vars[it.var].ty.clone()));
            if audit
                .recursive_closures
                .get(&body.function)
                .is_some_and(|&is_likely| is_likely || has_place)
            {
                member.objection = Some(Reason::Lazy);
            }
            member
        };
        Self {
            members: group.iter().map(member).collect(),
            calls: group.iter().map(calls).collect(),
            optional: Vec::new(),
        }
        .without_lazy_circles()
    }

    pub(crate) fn of_circle(items: &Items, circle: &Circle) -> Self {
        let member = |(function, name): &(Option<FunctionId>, Range)| match function {
            Some(id) => Member::new(items, *id, hands_on_code(items, items.functions[*id].block)),
            None => Member { function: None, name: *name, objection: None },
        };
        Self {
            members: circle.members.iter().map(member).collect(),
            calls: circle.calls.clone(),
            optional: Vec::new(),
        }
        .without_lazy_circles()
    }

    /// For a possible recursion, of which the user has named some functions. A part of it that passes
    /// none of those may close only in another crate, as a `Visitor` does with another format.
    pub(crate) fn asked_for(mut self, is_named: impl Fn(FunctionId) -> bool) -> Self {
        let (named, others): (Vec<usize>, _) = (0..self.members.len())
            .partition(|&index| self.members[index].function.is_some_and(&is_named));
        if !named.is_empty() {
            self.optional = others;
        }
        self
    }

    /// Once one member has returned with a call still to be made, all its callers return too.
    fn without_lazy_circles(mut self) -> Self {
        if self.members.iter().any(|member| matches!(member.objection, Some(Reason::Lazy))) {
            self.members.iter_mut().for_each(|member| member.objection = Some(Reason::Lazy));
        }
        self
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = FunctionId> {
        self.members.iter().filter_map(|member| member.function)
    }

    fn functions<'a>(&self, items: &'a Items) -> impl Iterator<Item = &'a Function<'a>> {
        self.ids().map(|id| &items.functions[id])
    }

    /// The circles that pass none of `chosen`.
    fn circles_without(&self, chosen: &[usize]) -> Vec<Vec<usize>> {
        let mut calls = self.calls.clone();
        chosen.iter().for_each(|&index| calls[index].clear());
        circles(&calls)
    }
}

/// Whether a closure or a function value holds one of the body's recursive calls.
fn passes_call_on(body: &Body) -> bool {
    let is_indirect = |within: Range| body.indirect_calls.iter().any(|it| within.contains(it.1.at));
    body.root.any(&|node| {
        (matches!(node.kind, Kind::Closure | Kind::Constant) || node.is_opaque_macro())
            && (node.has_call() || is_indirect(node.range))
    })
}

/// Whether it has a closure, or uses one of the source's functions as a value.
fn hands_on_code(items: &Items, block: &syn::Block) -> bool {
    struct Search<'a>(&'a Items<'a>, bool);
    impl Visit<'_> for Search<'_> {
        fn visit_expr(&mut self, expr: &syn::Expr) {
            match expr {
                syn::Expr::Closure(_) => self.1 = true,
                syn::Expr::Path(it) => self.1 |= !self.0.named(&last_name(&it.path)).is_empty(),
                syn::Expr::Call(call) if matches!(*call.func, syn::Expr::Path(_)) => {
                    call.args.iter().for_each(|argument| self.visit_expr(argument));
                }
                _ => syn::visit::visit_expr(self, expr),
            }
        }
    }
    let mut search = Search(items, false);
    search.visit_block(block);
    search.1
}

/// Whether a value of this type may hold a closure.
fn may_hold_code(items: &Items, ty: Ty) -> bool {
    let (mut pending, mut seen) = (vec![ty], HashSet::new());
    while let Some(ty) = pending.pop() {
        if ty == Ty::Dyn || ty == Ty::FUNCTION_POINTER || ty == Ty::Param("impl".into(), false) {
            return true;
        }
        if seen.insert(ty.name().to_owned()) {
            pending.extend_from_slice(&items.field_types(&ty));
        }
        // An error is made to be shown, and `Box<dyn Error>` is a common one.
        let parts = if ty.name() == "Result" { 1 } else { usize::MAX };
        pending.extend(ty.parts().iter().take(parts).cloned());
    }
    false
}

/// What stands against a limit wherever it is put.
pub(super) fn objection(
    setting: Setting,
    target: &Target,
    wish: &DepthLimit,
) -> Option<(Range, Reason)> {
    let tokens = tokens_of(&wish.too_deep);
    let called = |index: usize| {
        let [TokenTree::Ident(name), TokenTree::Group(_), ..] = &tokens[index..] else {
            return None;
        };
        let owner = match &tokens[..index] {
            [.., TokenTree::Ident(owner), TokenTree::Punct(_), TokenTree::Punct(_)] => {
                owner.to_string()
            }
            _ => String::new(),
        };
        // `Error::new` is not `Tree::new`.
        let is_of_another = |function: &Function| {
            owner.starts_with(char::is_uppercase)
                && owner != "Self"
                && function.trait_name().is_none()
                && function.type_name().is_none_or(|own| own != owner)
        };
        let mut functions = target.functions(setting.items);
        let function = functions.find(|it| *name == it.name && !is_of_another(it))?;
        Some((function.name_range(), Reason::CallsItself(function.full_name())))
    };
    lasting_objection(setting, target).or((0..tokens.len()).find_map(called))
}

/// Likewise, whatever it returns.
fn lasting_objection(setting: Setting, target: &Target) -> Option<(Range, Reason)> {
    if setting.library.core.ends_with("core") {
        return Some((target.members[0].name, Reason::NoThreads));
    }
    let is_async = |function: &&Function| {
        let is_keyword = |token: &TokenTree| matches!(token, TokenTree::Ident(it) if it == "async");
        let code = function.range.text(setting.source);
        words(code).any(|word| word == "async") && tokens_of(code).iter().any(is_keyword)
    };
    let function = target.functions(setting.items).find(is_async)?;
    Some((function.name_range(), Reason::Asynchronous))
}

/// The circles in which no member can hold the check.
pub(super) fn unguarded(target: &Target, members: &[Member]) -> Vec<Vec<usize>> {
    let fitting: Vec<usize> = (0..members.len()).filter(|&index| members[index].fits()).collect();
    target.circles_without(&fitting)
}

/// A member of such a circle, if that must have a limit.
pub(super) fn left_out<'m>(target: &Target, members: &'m [Member]) -> Option<&'m Member> {
    let is_needed = |circle: &Vec<usize>| circle.iter().any(|it| !target.optional.contains(it));
    let circle = unguarded(target, members).into_iter().filter(is_needed).min()?;
    // Another value for `--too-deep` is the easiest way out.
    let rank = |&index: &usize| {
        let is_misfit = matches!(members[index].objection, Some(Reason::DoesNotFit(_)));
        (members[index].function.is_none(), !is_misfit, index)
    };
    let first = circle.into_iter().min_by_key(rank);
    first.map(|index| &members[index])
}

/// Members that fit and that every circle passes, of which none can be spared.
pub(super) fn fewest(target: &Target, members: &[Member]) -> Vec<usize> {
    let mut chosen: Vec<usize> =
        (0..members.len()).filter(|&index| members[index].fits()).collect();
    let is_enough = |some: &[usize]| {
        target.circles_without(some).concat().iter().all(|&it| !members[it].fits())
    };
    if let Some(&only) = chosen.iter().find(|&&index| is_enough(&[index])) {
        return vec![only];
    }
    // Those with the fewest callers are the likeliest to be spared, and of those the last.
    let callers = |index: &usize| target.calls.iter().filter(|to| to.contains(index)).count();
    let mut order: Vec<usize> = chosen.iter().rev().copied().collect();
    order.sort_by_key(callers);
    for spared in order {
        let others: Vec<usize> = chosen.iter().copied().filter(|&index| index != spared).collect();
        if is_enough(&others) {
            chosen = others;
        }
    }
    chosen
}

pub(super) fn can_fail(items: &Items, function: &Function) -> bool {
    ["Result", "Option"].contains(&items.return_ty(function).name())
}

/// Whether a limit is possible, if only the functions that `can_fail` hold a check.
pub(super) fn is_possible(
    setting: Setting,
    target: &Target,
    can_fail: impl Fn(&Function) -> bool,
) -> bool {
    let is_chosen = |&index: &usize| {
        let member = &target.members[index];
        member.fits() && member.function.is_some_and(|id| can_fail(&setting.items.functions[id]))
    };
    let chosen: Vec<usize> = (0..target.members.len()).filter(is_chosen).collect();
    lasting_objection(setting, target).is_none() && target.circles_without(&chosen).is_empty()
}
