//! From one recursive group to its edits, with no compiler.

use std::borrow::Cow;

use crate::emit::plan::Plan;
use crate::emit::{GroupNames, Users, edits};
use crate::explain::explain;
use crate::model::body::Body;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::print::Edit;
use crate::repair::{
    add_flag, index_places, lend, lend_spans, loosen_fields, match_places, open_try_macros,
    own_texts, split_fields, take_parts, unobserve_handles,
};
use crate::simplify::inline;

#[derive(Default)]
pub(crate) struct Rewrite {
    pub(crate) edits: Vec<Edit>,
    pub(crate) is_tail: bool,
    pub(crate) explanation: Vec<String>,
}

/// In the style of `setting`.
pub(crate) fn rewrite(
    mut setting: Setting,
    group: &[Body],
    names: &GroupNames,
) -> Result<Rewrite, Obstacle> {
    let indirect = group.iter().flat_map(|body| &body.indirect_calls).map(|(_, obstacle)| obstacle);
    if let Some(obstacle) = indirect.chain(group.iter().flat_map(|body| &body.obstacles)).next() {
        return Err(obstacle.clone());
    }
    let (users, mut group) = (Users::of(setting, group), Cow::Borrowed(group));
    if setting.style.is_neat() {
        setting.are_counts_unseen = unobserve_handles(setting, group.to_mut());
    }
    if setting.keeps_calls() {
        return each_alone(setting, &group, &users);
    }
    group.to_mut().iter_mut().for_each(|body| loosen_fields(body, setting));
    if setting.simplifies() {
        inline(setting, group.to_mut(), &|function| users.has(function));
    }
    if setting.style.is_neat() {
        group.to_mut().iter_mut().for_each(|body| match_places(body, setting));
        if let [only] = &mut group.to_mut()[..] {
            own_texts(only, setting);
        }
    }
    // Each repair uses up a variable, a parameter or a block, so this ends.
    let plan = loop {
        match Plan::new(setting, &group, names) {
            Ok(plan) => break plan,
            Err(obstacle) => group = repaired(setting, &group, &obstacle).ok_or(obstacle)?.into(),
        }
    };
    Ok(Rewrite {
        edits: edits(&plan, &users)?,
        is_tail: !plan.has_stack(),
        explanation: explain(&plan),
    })
}

/// While the calls stay, the functions of a group have nothing to share.
fn each_alone(setting: Setting, group: &[Body], users: &Users) -> Result<Rewrite, Obstacle> {
    let mut all = Rewrite::default();
    for body in group {
        let plan = Plan::new(setting, std::slice::from_ref(body), &GroupNames::default())?;
        all.edits.extend(edits(&plan, users)?);
        all.explanation.extend(explain(&plan));
    }
    Ok(all)
}

/// The group with `obstacle` out of the way, if some repair fits.
pub(crate) fn repaired(
    setting: Setting,
    group: &[Body],
    &Obstacle { at, ref why }: &Obstacle,
) -> Option<Vec<Body>> {
    let mut group = group.to_vec();
    if let RefusalReason::BorrowsLocal = why {
        return lend(&mut group, setting, at).then_some(group);
    }
    let is_alone = group.len() == 1;
    let has_place = |body: &&mut Body| {
        let mut functions = body.inlined.iter().chain([&body.function]);
        functions.any(|&id| setting.items.functions[id].range.contains(at))
    };
    let body = group.iter_mut().find(has_place)?;
    let is_repaired = match *why {
        RefusalReason::MaybeMoved(_) => add_flag(body, setting, at),
        RefusalReason::OpaqueMacro(ref name) => name == "try" && open_try_macros(body),
        RefusalReason::Reborrows(var) => {
            split_fields(body, setting, var, at)
                || (is_alone && index_places(body, setting, at))
                || (is_alone && lend_spans(body, setting, at))
                || (is_alone && take_parts(body, setting, at))
        }
        _ => false,
    };
    is_repaired.then_some(group)
}
