//! Names the new variables and the frames, and renames a variable only where two of one
//! name would meet in a frame.
//!
//! ```text
//! let lock = a(); let lock = b(); CALL walk(left)      ForLeft { lock, inner_lock }
//! ```

use std::collections::{HashMap, HashSet};

use super::arms::Arms;
use crate::cut::Member;
use crate::flatten::ir::{Action, Head, ResumePoint, each_stmt};
use crate::flatten::labels::CallName;
use crate::liveness::Kept;
use crate::model::body::Var;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::tree::{Kind, Node, VarId};
use crate::model::ty::Ty;
use crate::simplify::Form;
use crate::source::{Names, pascal_case};

/// Gives every variable its final name. `self` keeps its own only if `keeps_self`.
pub(crate) fn rename(
    members: &mut [Member],
    taken: &mut Names,
    keeps_self: bool,
    form: &Form,
) -> Result<(), Obstacle> {
    let this = taken.fresh(&["this", "current"]);
    let mut shared_names: Vec<String> = Vec::new();
    let free_names: Vec<String> =
        members[1..].iter().flat_map(|member| member.body.free_names.clone()).collect();
    for member in members {
        let mut taken = taken.clone();
        name_results(member);
        let vars = &mut member.flat.vars;
        for parameter in &member.body.parameters {
            let var = &mut vars[parameter.var];
            if parameter.is_self && !(keeps_self && member.shared.contains(&parameter.var)) {
                var.name.clone_from(&this);
            } else if let Some(pattern) = &parameter.pattern {
                let name = parameter.type_name.to_lowercase();
                let name =
                    if syn::parse_str::<syn::Ident>(&name).is_ok() { &name } else { "parts" };
                let wishes =
                    if pattern.children.is_empty() { ["_unused"; 2] } else { [name, "parts"] };
                var.name = taken.fresh(&wishes);
            }
        }
        for view in vars.iter_mut().filter(|var| var.is_lent && var.name == "self") {
            view.name.clone_from(&this);
        }
        if shared_names.is_empty() {
            // The other functions will have it by this name too, where it must hide no item.
            let name_of = |&var: &VarId| match &vars[var].name {
                name if free_names.contains(name) => {
                    taken.fresh(&[&format!("shared_{}", name.trim_start_matches("r#"))])
                }
                name => name.clone(),
            };
            shared_names = member.shared.iter().map(name_of).collect();
        }
        let mut clashing = Vec::new();
        for (&var, name) in member.shared.iter().zip(&shared_names) {
            if vars[var].name != *name {
                clashing.extend(
                    (0..vars.len()).filter(|other| {
                        vars[*other].name == *name && !member.shared.contains(other)
                    }),
                );
                vars[var].name.clone_from(name);
            }
        }
        if form.is_simplified() {
            rename_hidden_parameters(member, &mut taken);
        }
        if let Form::Nested(nesting) = form {
            clashing.extend(nesting.outliving.iter().filter(|&&var| has_namesake(member, var)));
        }
        clashing.extend(hidden(member));
        clashing.sort_unstable();
        let mut arms = Arms::of(member, form);
        for (id, var) in member.flat.vars.iter_mut().enumerate() {
            let stem = var.name.trim_start_matches("r#");
            if var.is_temporary
                && let Some(name) = arms.reuse(id, stem)
            {
                var.name = name;
            } else if var.is_temporary {
                let suffix =
                    if stem.ends_with("_iter") || stem.ends_with("_range") || stem == "value" {
                        ""
                    } else {
                        "_value"
                    };
                let name = taken.fresh(&[stem, &format!("{stem}{suffix}")]);
                arms.note(id, stem, &name);
                var.name = name;
            } else if clashing.binary_search(&id).is_ok() {
                let (underscore, stem) =
                    stem.strip_prefix('_').map_or(("", stem), |stem| ("_", stem));
                var.name = taken.fresh(&[&format!("{underscore}inner_{stem}")]);
            }
        }
        check_macros(member)?;
    }
    Ok(())
}

/// The variable that holds a result after `?` has the call's name, and comes next.
fn name_results(member: &mut Member) {
    for call in member.machine.frames.values().filter_map(|frame| frame.call.as_ref()) {
        if let [result, next, ..] = &mut member.flat.vars[call.result..]
            && next.name == result.name
            && member.saved_anywhere.contains(&(call.result + 1))
        {
            result.name += "_result";
        }
    }
}

/// A call cannot assign to a parameter that is hidden, as it is by `if let Some(node) = node`.
fn rename_hidden_parameters(member: &mut Member, taken: &mut Names) {
    let calls = member.kept.iter().filter(|(point, _)| !point.is_multiple_of(2));
    let in_scope: HashSet<VarId> = calls.flat_map(|(_, kept)| kept.scope.clone()).collect();
    let vars = &mut member.flat.vars;
    let is_hidden = |&var: &VarId| {
        let is_namesake = |other: &Var| !other.is_temporary && other.name == vars[var].name;
        in_scope.iter().any(|&other| other != var && is_namesake(&vars[other]))
    };
    let hidden: Vec<VarId> = member.varying.iter().copied().filter(is_hidden).collect();
    for &var in &hidden {
        let wishes = ["current", &format!("current_{}", vars[var].name.trim_start_matches("r#"))];
        vars[var].name = taken.fresh(&wishes[usize::from(hidden.len() > 1)..]);
    }
}

fn has_namesake(member: &Member, var: VarId) -> bool {
    let vars = &member.flat.vars;
    let namesakes = vars.iter().filter(|other| !other.is_temporary && other.name == vars[var].name);
    !vars[var].is_temporary
        && (namesakes.count() > 1 || member.body.free_names.contains(&vars[var].name))
}

/// The variables that would hide another name once a frame's pattern binds them all at one level.
fn hidden(member: &Member) -> Vec<VarId> {
    let vars = &member.flat.vars;
    let mut found = Vec::new();
    for (point, frame) in &member.machine.frames {
        let mut needed = [&member.shared, member.saved(*point)].concat();
        let Kept { scope, redone, reclaimed, .. } = &member.kept[point];
        needed.extend(reclaimed);
        let views = redone.iter().filter_map(|&var| member.flat.views.of(var));
        needed.extend(views.flat_map(|view| view.statement.bindings()));
        each_stmt(&frame.stmts, &mut |stmt| match stmt.action {
            Action::Declare(var) if scope.contains(&var) => needed.push(var),
            _ => {}
        });
        // A lent parameter's view is meant to hide it.
        let keeps_name = |var: VarId| vars[var].is_temporary || vars[var].is_lent;
        for (index, &var) in scope.iter().enumerate().filter(|(_, var)| !keeps_name(**var)) {
            let is_bound = needed.contains(&var);
            let hides = |earlier: &VarId| {
                vars[*earlier].name == vars[var].name
                    && needed.contains(earlier)
                    && (is_bound || !member.shared.contains(earlier))
            };
            let is_parameter = member.varying.contains(&var) || member.shared.contains(&var);
            let hides_item =
                is_bound && !is_parameter && member.body.free_names.contains(&vars[var].name);
            if hides_item || scope[..index].iter().any(hides) {
                found.push(var);
            }
        }
    }
    found
}

/// A macro that is not understood may print a variable's name, or use it as something else.
fn check_macros(member: &Member) -> Result<(), Obstacle> {
    let mut found = None;
    member.body.root.each(&mut |node| {
        let is_renamed = |var: VarId| member.flat.vars[var].name != member.body.vars[var].name;
        let may_be_quoted =
            |inner: &Node| !member.body.unquoted.iter().any(|at| at.contains(inner.range));
        if node.local().is_some_and(is_renamed)
            && member.body.plain_messages.iter().any(|at| at.contains(node.range))
        {
            found = Some(
                RefusalReason::Unsupported("a name in a message that the loop must change")
                    .at(node.range),
            );
        }
        if let Kind::Macro(name, _) = &node.kind
            && let Some(name) = name.strip_suffix('!')
            && node.any(&|inner| inner.local().is_some_and(is_renamed) && may_be_quoted(inner))
        {
            found = Some(RefusalReason::OpaqueMacro(name.to_owned()).at(node.range));
        }
    });
    found.map_or(Ok(()), Err)
}

/// The name of each frame, by its function and point.
pub(crate) fn frame_names(members: &[Member]) -> HashMap<(usize, ResumePoint), String> {
    let mut taken = Names::default();
    let mut names = HashMap::new();
    for (index, member) in members.iter().enumerate() {
        let frames = &member.machine.frames;
        let mut cases: HashMap<&str, HashSet<&str>> = HashMap::new();
        for call in frames.values().filter_map(|frame| frame.call.as_ref()) {
            cases.entry(&call.name.label).or_default().insert(&call.name.case);
        }
        let owner =
            if members.len() > 1 { pascal_case(&member.function.name) } else { String::new() };
        for (&point, frame) in frames {
            let name = match frame.call.as_ref().map(|call| &call.name) {
                None => join_name(member, point),
                Some(CallName { label, case })
                    if label == "result"
                        && (case.is_empty() || cases["result"].len() == 1)
                        && member.returns == Ty::UNIT =>
                {
                    "for_call".to_owned()
                }
                Some(CallName { label, case }) if cases[&**label].len() == 1 || case.is_empty() => {
                    format!("for_{label}")
                }
                Some(CallName { label, case }) if label == "result" => format!("for_{case}"),
                Some(CallName { label, case }) => format!("for_{label}_of_{case}"),
            };
            names.insert((index, point), taken.fresh(&[&format!("{owner}{}", pascal_case(&name))]));
        }
    }
    names
}

/// `next_child` for the head of a loop, and `after_left` for what follows a call.
pub(super) fn join_name(member: &Member, point: ResumePoint) -> String {
    let mut name = String::new();
    each_stmt(&member.flat.body.stmts, &mut |stmt| match &stmt.action {
        Action::Call(call) if stmt.point < point => name = format!("after_{}", call.name.label),
        Action::Compound(head, blocks)
            if stmt.point == point && matches!(**head, Head::Loop { .. }) =>
        {
            let item = blocks[0].bindings.last().map(|&var| &member.flat.vars[var].name);
            let item = item.filter(|name| *name != "next");
            name = format!(
                "next_{}",
                item.map_or("round", |name| name.trim_start_matches("r#").trim_matches('_'))
            );
        }
        _ => {}
    });
    name
}
