//! Chooses the simplest form of loop that is right for a group.
//!
//! ```text
//! no frames                    a plain loop             frames with a `Drop`       a stack that unwinds
//! parameters never hidden      `expr = left`            otherwise                  `arguments = (…)`
//! callers all pass errors on   `?` stays                otherwise                  `?` leaves one call
//! ```

use std::collections::{BTreeMap, HashMap};

use super::capture::check_capture;
use super::hygiene::check_hygiene;
use super::items::{Placement, place_items};
use super::meanings::check_leaving_impl;
use super::names::{frame_names, rename};
use super::ordering::can_assign_parameters;
use super::spelling::{Spelling, self_spelled_out, spell_out};
use super::words::{GroupNames, Words};
use crate::cut::{FirstUse, Member, first_use};
use crate::flatten::ir::{Action, ResumePoint, Sink, each_stmt};
use crate::model::body::{Body, Var};
use crate::model::items::{Function, Owner};
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::{Setting, TUPLE_ASSIGNMENT};
use crate::model::stage::Style;
use crate::model::tree::{Kind, VarId};
use crate::model::ty::Ty;
use crate::read::unchanged_parameters::unchanged_parameters;
use crate::simplify::{Counter, Form, passes_plainly, simplest_form};
use crate::source::{Names, Range, pascal_case};

pub(crate) struct Plan<'a> {
    pub(crate) setting: Setting<'a>,
    pub(crate) form: Form,
    pub(crate) counter: Option<Counter>,
    /// The frames that go on the stack, by function.
    pub(crate) stacked: Vec<(usize, ResumePoint)>,
    /// Whether the frame with which a call starts has a field for each parameter.
    pub(super) names_start_fields: bool,
    pub(crate) members: Vec<Member<'a>>,
    pub(crate) words: Words,
    pub(crate) frame_names: HashMap<(usize, ResumePoint), String>,
    /// The name of the function that has the type of each tied variable, by member.
    pub(super) witnesses: BTreeMap<(usize, VarId), String>,
    /// The return types as written, each with the first function that has it.
    pub(crate) result_types: Vec<(String, usize)>,
    /// Whether some frames are resumed with no result, so that a result is an `Option`.
    pub(crate) is_optional: bool,
    /// In place of that, a first value for the result, which no call reads. The result then stays
    /// in its variable until the next, and no piece of code has a value.
    pub(super) placeholder: Option<&'static str>,
    /// Whether a call assigns to the parameters themselves.
    pub(crate) assigns_parameters: bool,
    /// Whether an error may leave the whole loop at once.
    pub(crate) keeps_try: bool,
    /// Whether the loop is in a function that has the group's `self` and `Self`.
    pub(crate) is_in_place: bool,
    /// Whether the order in which the frames are dropped could be observed.
    pub(crate) unwinds: bool,
    /// Whether a `cfg` chooses the type of some value.
    pub(super) depends_on_cfg: bool,
    /// Every name in the functions and in the loop.
    taken: Names,
    /// These two are by function.
    pub(super) placements: Vec<Placement>,
    pub(super) spellings: Vec<Spelling>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(
        setting: Setting<'a>,
        group: &'a [Body],
        names: &GroupNames,
    ) -> Result<Self, Obstacle> {
        let functions: Vec<_> =
            group.iter().map(|body| &setting.items.functions[body.function]).collect();
        let name = functions[0].name_range();
        let is_in_place = is_in_place(&functions);
        let written: Vec<String> =
            functions.iter().map(|function| result_type(setting, function, is_in_place)).collect();
        let first_with = |ty: &String| written.iter().position(|other| other == ty).unwrap_or(0);
        let mut result_types: Vec<_> =
            written.iter().map(|ty| (ty.clone(), first_with(ty))).collect();
        result_types.sort_by_key(|(_, first)| *first);
        result_types.dedup();

        let shared = match setting.keeps_calls() {
            true => (0..group[0].parameters.len()).map(|index| vec![index]).collect(),
            false => unchanged_parameters(setting.items, group),
        };
        let member = |index: usize| {
            let alike = (0..group.len()).filter(|&other| written[other] == written[index]);
            Member::new(setting, group, index, &shared, &alike.collect::<Vec<_>>())
        };
        let mut members = (0..group.len()).map(member).collect::<Result<Vec<_>, _>>()?;
        check_hygiene(setting.source, &members)?;
        let is_apart = |function: &&Function| {
            function.scopes != functions[0].scopes || matches!(function.owner, Owner::Trait(_))
        };
        if group.len() > 1 && functions.iter().any(is_apart) {
            return Err(RefusalReason::Scattered.at(name));
        }
        let keeps_try = result_types.len() == 1 && keeps_try(&members);
        if let Some(hidden) =
            group.iter().flat_map(|body| &body.error_macros).next().filter(|_| !keeps_try)
        {
            return Err(hidden.clone());
        }

        let form = simplest_form(setting, &mut members, keeps_try);
        let mut taken = taken_names(setting, &members);
        let words = Words::new(setting.goal.stage, &members, &mut taken, names);
        let keeps_self = is_in_place
            && shared.iter().any(|indices| indices[0] == 0)
            && group[0].parameters[0].is_self;
        rename(&mut members, &mut taken, keeps_self, &form)?;
        members.iter().try_for_each(|member| check_capture(setting.source, member))?;

        let placements = place_items(setting, &members, &mut taken)?;
        if !is_in_place {
            members.iter().try_for_each(|member| check_leaving_impl(setting, member))?;
        }
        let spelling = |(member, placement): (&Member, &Placement)| {
            let mut words = placement.renamed.clone();
            words
                .extend(self_spelled_out(setting.source, member.function).filter(|_| !is_in_place));
            Spelling::new(setting.source, member.function, words)
        };
        let is_varying = |body: &Body| body.root.any(&|node| node.ty.any(&Ty::is_varying));
        let (first, is_alone) = (&members[0], members.len() == 1);
        let is_counted = matches!(form, Form::ProgramCounter);
        let has_join = members
            .iter()
            .any(|member| member.machine.frames.values().any(|frame| frame.call.is_none()));
        let is_unit = members.iter().all(|member| member.returns == Ty::UNIT);
        let lacks_results = !is_unit && (is_counted || (has_join && form.pushes_joins()));
        let placeholder = placeholder(&first.returns).filter(|_| {
            (lacks_results || matches!(form, Form::Running(_)))
                && setting.style.is_neat()
                && result_types.len() == 1
        });
        let can_assign = matches!(form, Form::General)
            && is_alone
            && setting.style != Style::Cautious
            && (setting.allows(TUPLE_ASSIGNMENT) || first.varying.len() == 1)
            && can_assign_parameters(setting, first);
        let plan = Self {
            counter: match &form {
                Form::DownAndUp(descent) => Counter::of(setting, first, descent.as_deref()),
                _ => None,
            },
            stacked: stacked(&members, &form),
            names_start_fields: is_counted
                && is_alone
                && setting.style.is_neat()
                && passes_plainly(setting, first),
            is_optional: lacks_results && placeholder.is_none(),
            placeholder,
            assigns_parameters: form.is_simplified() || can_assign,
            unwinds: members.iter().any(|member| unwinds(setting, member)),
            depends_on_cfg: group.iter().any(is_varying),
            witnesses: witnesses(&members, &form, &mut taken),
            spellings: members.iter().zip(&placements).map(spelling).collect(),
            frame_names: frame_names(&members),
            placements,
            taken,
            setting,
            form,
            members,
            words,
            result_types,
            keeps_try,
            is_in_place,
        };
        if plan.unwinds && plan.loans().iter().any(|(_, loan)| loan.is_counted) {
            return Err(RefusalReason::Borrows(None).at(name));
        }
        if plan.has_stack()
            && functions.iter().any(|function| function.signature.constness.is_some())
        {
            return Err(RefusalReason::Unsupported("a `const fn` that needs a stack").at(name));
        }
        Ok(plan)
    }

    pub(crate) fn has_stack(&self) -> bool {
        !self.stacked.is_empty() || matches!(self.form, Form::ProgramCounter)
    }

    /// The parameter that a `for` loop counts up to, and its value in the base case.
    pub(crate) fn range(&self) -> Option<(VarId, i128)> {
        self.counter.as_ref()?.range
    }

    /// `wish`, or a name like it that hides no other.
    pub(super) fn free_name(&self, wish: &str) -> String {
        let mut name = wish.to_owned();
        let is_variable = |name: &str| {
            self.members.iter().any(|member| member.flat.vars.iter().any(|var| var.name == name))
        };
        while self.taken.has(&name) || is_variable(&name) {
            name.push('_');
        }
        name
    }

    /// `_name`, for a variable that a part of the loop binds only to drop it. It hides no other.
    pub(super) fn unused_name(&self, name: &str) -> String {
        let mut unused = format!("_{}", name.trim_start_matches("r#"));
        while self.taken.has(&unused) {
            unused.push('_');
        }
        unused
    }

    pub(crate) fn is_unit(&self) -> bool {
        self.members.iter().all(|member| member.returns == Ty::UNIT)
    }

    /// Whether the entry and the frames give their results as their values.
    pub(super) fn passes_results(&self) -> bool {
        !self.is_unit() && self.placeholder.is_none()
    }

    /// The variant that holds a result of this function, if the group's differ in type.
    pub(crate) fn result_variant(&self, member: usize) -> Option<String> {
        let written = result_type(self.setting, self.members[member].function, self.is_in_place);
        let (_, first) = self.result_types.iter().find(|(known, _)| *known == written)?;
        (self.result_types.len() > 1)
            .then(|| format!("{}::{}", self.words.group.result_type, self.variant(*first)))
    }

    /// A function's name as a variant.
    pub(crate) fn variant(&self, member: usize) -> String {
        let function = self.members[member].function;
        let is_unique =
            self.members.iter().filter(|other| other.function.name == function.name).count() == 1;
        pascal_case(&if is_unique {
            function.name.clone()
        } else {
            function.full_name().replace("::", "_")
        })
    }
}

/// Some value of `ty`, if that is so plain that it is copied.
fn placeholder(ty: &Ty) -> Option<&'static str> {
    match ty.name() {
        "bool" => Some("false"),
        "f32" | "f64" => Some("0.0"),
        "Option" if ty.part(0).written().is_some() => Some("None"),
        _ => ty.is_number().then_some("0"),
    }
}

fn is_in_place(functions: &[&Function]) -> bool {
    let is_beside = |function: &&Function| matches!((function.owner, functions[0].owner), (Owner::Impl(a), Owner::Impl(b)) if std::ptr::eq(a, b) && a.trait_.is_none());
    functions.len() == 1 || functions.iter().all(is_beside)
}

fn taken_names(setting: Setting, members: &[Member]) -> Names {
    let mut taken = Names::default();
    members.iter().for_each(|member| member.body.add_names(setting, &mut taken));
    // A name from a glob means whatever is nearest where it is used.
    if members.iter().any(|member| !member.flat.items.is_empty()) {
        setting.items.variants.keys().for_each(|variant| taken.avoid(variant));
    }
    taken
}

fn stacked(members: &[Member], form: &Form) -> Vec<(usize, ResumePoint)> {
    let mut all = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let pushed = member.pushed_frames();
        let points = member.machine.frames.keys().copied();
        let points = points.filter(|point| form.pushes_joins() || pushed.contains(point));
        all.extend(points.map(|point| (index, point)));
    }
    all
}

fn witnesses(
    members: &[Member],
    form: &Form,
    taken: &mut Names,
) -> BTreeMap<(usize, VarId), String> {
    // A nested loop declares what its parts share only once.
    let is_single =
        |var: &VarId| matches!(form, Form::Nested(nesting) if nesting.is_declared_once(*var));
    let mut witnesses = BTreeMap::new();
    for (index, member) in members.iter().enumerate() {
        for &var in member.tied.iter().filter(|var| !is_single(var)) {
            let stem = member.flat.vars[var].name.trim_start_matches("r#").trim_matches('_');
            witnesses.insert((index, var), taken.fresh(&[&format!("type_of_{stem}")]));
        }
    }
    witnesses
}

fn unwinds(setting: Setting, member: &Member) -> bool {
    let is_observable = |var: &&Var| var.has_observable_drop;
    let saved =
        || member.saved_anywhere.iter().map(|&var| &member.flat.vars[var]).filter(is_observable);
    // An iterator's `Ty` does not say what it holds.
    let may_run_code =
        |var: &Var| var.ty.any(&Ty::is_vague) || setting.items.drop_may_run_code(&var.ty);
    saved().any(|var| setting.items.is_excerpt || may_run_code(var))
}

/// Whether an error may leave the whole loop at once.
fn keeps_try(members: &[Member]) -> bool {
    let has_frames = members.iter().any(|member| !member.machine.frames.is_empty());
    // If `?` were the only way out of every entry, no frame would ever be resumed.
    (!has_frames || members.iter().any(has_base_case)) && members.iter().all(passes_errors_on)
}

fn result_type(setting: Setting, function: &Function, is_in_place: bool) -> String {
    let syn::ReturnType::Type(_, ty) = &function.signature.output else {
        return "()".to_owned();
    };
    let written = Range::of(ty).text(setting.source);
    if is_in_place { written.to_owned() } else { spell_out(setting.source, function, written) }
}

/// Whether the function can end before its first call, other than by `?`.
fn has_base_case(member: &Member) -> bool {
    let mut ends = false;
    each_stmt(&member.machine.entry, &mut |stmt| {
        ends |= matches!(
            (&stmt.sink, &stmt.action),
            (Sink::Return, Action::Expression(_)) | (_, Action::Jump(_))
        );
        ends |= stmt.nodes().iter().any(|node| node.any(&|node| node.kind == Kind::Return));
    });
    ends
}

/// Whether each waiting call, given an error, does nothing but return it.
fn passes_errors_on(member: &Member) -> bool {
    let machine = &member.machine;
    machine.pushes.values().all(|point| {
        let frame = &machine.frames[point];
        frame.call.as_ref().is_some_and(|call| {
            first_use(&frame.stmts, call.result) == Some(FirstUse::PassesErrorOn)
        })
    })
}
