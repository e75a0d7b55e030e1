//! Finds the recursions of a unit, and gives each the remedy that was asked for.

use std::io;

use crate::analyse::{analyse, candidates};
use crate::circles::{Audit, Auditor};
use crate::converter::Converter;
use crate::deep_types::{Listing, convert_types, held_by, refused_as_hidden};
use crate::drafts::{Drafts, Outcome};
use crate::expansion::Expanded;
use crate::limit::{Target, limit, offer_first, possible};
use crate::model::body::Body;
use crate::model::items::{FunctionId, Items};
use crate::model::library::Library;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::oracle::Oracle;
use crate::read::groups::is_certain;
use crate::remedies::{DepthLimit, Remedies};
use crate::report::RecursiveType;
use crate::source::{Edition, Names, Range, parse_joined, without_comments};
use crate::unit::{Failure, Findings, Unit, Verdict, is_meant};

/// Converts or refuses each wanted recursion. Call it within [`crate::on_large_stack`].
///
/// # Errors
///
/// A source that does not compile is no error: its recursions are refused.
pub fn convert_unit(unit: &Unit) -> Result<Findings, Failure> {
    let Unit { source, role_of, .. } = *unit;
    let syntax = parse_joined(&source.text).map_err(Failure::BadInput)?;
    let mut edition = unit.oracles[0].plain.edition();
    let mut items = Items::of(&syntax, edition);
    let expanded = Expanded::of(source, &syntax);
    let listing = Listing::of(source, &syntax, &items, &expanded, edition);
    let named = || listing.all().filter(|(_, found)| role_of(&found.file).is_named);
    let types = named().map(|(_, found)| found.clone()).collect();
    let is_wanted = |name: &str| unit.remedies.types.iter().any(|wish| is_meant(wish, name));
    let mut wanted_types: Vec<_> = named()
        .filter(|(at, found)| is_wanted(&found.name) && !unit.role_at(*at).is_fixed)
        .collect();
    if !wanted_types.is_empty() {
        let names: Vec<Range> = wanted_types.iter().map(|(at, _)| *at).collect();
        let held = held_by(source, &syntax, &items, &names);
        wanted_types.extend(listing.all().filter(|(at, _)| held.contains(at)));
    }

    let Remedies { limit, types: wishes, .. } = unit.remedies;
    let wants_functions = wishes.is_empty() || limit.is_some() || !unit.functions.is_empty();
    let role = |id: FunctionId| unit.role_at(items.functions[id].name_range());
    let mut candidates = if wants_functions { candidates(source, &items) } else { Vec::new() };
    candidates.retain(|&id| !role(id).is_fixed);
    let auditor = wants_functions.then(|| Auditor::new(source, &items, &expanded, edition));
    let suspects = auditor.as_ref().map(Auditor::suspects).unwrap_or_default();
    let mut asked: Vec<FunctionId> =
        candidates.iter().chain(suspects.iter().flatten()).copied().collect();
    asked.retain(|&id| !role(id).is_fixed);
    asked.sort_unstable();
    asked.dedup();
    let is_wished = |&id: &FunctionId| {
        unit.functions.is_empty() || unit.asks_for(&items.functions[id].full_name())
    };
    // What a macro writes has no id, and may have any name.
    let has_function = suspects.contains(&None)
        || (asked.iter().any(|&id| role(id).is_named) && asked.iter().any(is_wished));
    if !has_function && wanted_types.is_empty() {
        return Ok(Findings { types, ..Findings::default() });
    }

    let baseline = unit.baseline(&items, &asked)?;
    let oracle = baseline.as_ref().ok().map(|baseline| &baseline.builds as &dyn Oracle);
    if let Some(oracle) = oracle.filter(|oracle| oracle.edition() != edition) {
        edition = oracle.edition();
        items = Items::of(&syntax, edition);
    }
    let groups = analyse(source, &mut items, &candidates, oracle)?;
    let code = without_comments(&source.text);
    let may_be_2015 = unit.oracles.iter().any(|oracle| oracle.plain.edition() == Edition::E2015);
    let setting = Setting {
        library: Library::of(&syntax, may_be_2015 && !items.modules.is_empty()),
        rust_version: unit.rust_version,
        goal: unit.goal,
        ..Setting::new(&code, &source.text, &items, edition)
    };
    let work = Work { unit, syntax: &syntax, setting, baseline: &baseline };
    let audit = auditor.map(|it| work.audit(&groups, &it)).transpose()?.unwrap_or_default();
    let mut outcomes = match limit {
        Some(wish) => work.limits(&groups, &audit, &listing, wish)?,
        None => work.loops(groups, &audit, &listing)?,
    };
    outcomes.extend(work.types(&wanted_types, &outcomes)?);
    Ok(Findings { recursions: outcomes.into_iter().map(|it| unit.finding(it)).collect(), types })
}

/// A unit that has been read, and put to the compiler.
struct Work<'a> {
    unit: &'a Unit<'a>,
    syntax: &'a syn::File,
    setting: Setting<'a>,
    baseline: &'a Verdict<'a>,
}

impl Work<'_> {
    fn oracle(&self) -> Option<&dyn Oracle> {
        self.baseline.as_ref().ok().map(|baseline| &baseline.builds as &dyn Oracle)
    }

    fn drafts(&self) -> Option<Drafts<'_>> {
        let Self { unit: &Unit { source, rustfmt, .. }, syntax, setting, .. } = *self;
        Some(Drafts {
            source,
            syntax,
            setting,
            oracle: self.oracle()?,
            rustfmt,
            accepted: Vec::new(),
        })
    }

    fn named(&self, group: &[Body]) -> Vec<(String, Range)> {
        let functions = group.iter().map(|body| &self.setting.items.functions[body.function]);
        functions.map(|function| (function.full_name(), function.name_range())).collect()
    }

    /// What stands against any change to this function.
    fn veto(&self, id: FunctionId) -> Option<Obstacle> {
        let name = self.setting.items.functions[id].name_range();
        let why = match self.baseline {
            Err(_) => return self.unchecked(name),
            Ok(baseline) if !baseline.compiled.contains(&id) => RefusalReason::LeftOut,
            _ if self.unit.role_at(name).is_repeated => RefusalReason::SharedFile,
            _ => return None,
        };
        Some(why.at(name))
    }

    fn audit(&self, groups: &[Vec<Body>], auditor: &Auditor) -> io::Result<Audit> {
        let (unit, items) = (self.unit, self.setting.items);
        let members: Vec<FunctionId> = groups.iter().flatten().map(|body| body.function).collect();
        let is_member = |wish: &String| {
            members.iter().any(|&id| is_meant(wish, &items.functions[id].full_name()))
        };
        let is_limit = unit.remedies.limit.is_some();
        if !is_limit && !unit.functions.is_empty() && unit.functions.iter().all(is_member) {
            return Ok(Audit::default());
        }
        let is_left_out = |id| self.baseline.as_ref().is_ok_and(|it| !it.compiled.contains(&id));
        let mut audit = auditor.audit(self.oracle(), groups, &is_left_out, is_limit)?;
        audit.circles.retain(|circle| unit.wants(&circle.names));
        Ok(audit)
    }

    fn loops(
        &self,
        mut groups: Vec<Vec<Body>>,
        audit: &Audit,
        listing: &Listing,
    ) -> io::Result<Vec<Outcome>> {
        let (source, items) = (self.unit.source, self.setting.items);
        groups.retain(|group| self.unit.wants(&self.named(group)));
        let targets: Vec<Target> =
            groups.iter().map(|it| Target::of_group(self.setting, it, audit)).collect();
        let mut converter = Converter::new(source, self.setting);
        converter.rustfmt = self.unit.rustfmt;
        if let Ok(baseline) = self.baseline {
            converter.old_warnings.clone_from(&baseline.warnings);
            converter.other_editions.clone_from(&baseline.other_editions);
        }
        let name = |body: &Body| items.functions[body.function].name_range();
        let veto = |group: &[Body]| {
            group.iter().find_map(|body| {
                let file = |body| &source.file_of(name(body)).path;
                let is_apart = file(body) != file(&group[0]);
                self.veto(body.function)
                    .or(is_apart.then(|| RefusalReason::Scattered.at(name(body))))
            })
        };
        let conversions = converter.run(groups, self.oracle(), veto)?;

        let mut outcomes = Vec::new();
        for (conversion, target) in conversions.iter().zip(&targets) {
            let (mut recursion, group) = (converter.report(conversion), &conversion.group);
            match &mut recursion.refusal {
                None => recursion.recursive_types = listing.touched_by(items, group),
                Some(_) if group.iter().any(|body| self.veto(body.function).is_some()) => {}
                Some(refusal) => offer_first(self.setting, target, refusal),
            }
            let is_left_out =
                matches!(conversion.outcome, Err(Obstacle { why: RefusalReason::LeftOut, .. }));
            let changes = conversion.changes().collect();
            outcomes.push(Outcome {
                name: name(&group[0]),
                recursion,
                changes,
                is_left_out,
                is_of_type: false,
            });
        }
        outcomes.extend(audit.circles.iter().map(|it| possible(source, self.setting, it)));
        outcomes.sort_by_key(|outcome| outcome.name);
        Ok(outcomes)
    }

    fn limits(
        &self,
        groups: &[Vec<Body>],
        audit: &Audit,
        listing: &Listing,
        wish: &DepthLimit,
    ) -> io::Result<Vec<Outcome>> {
        let (source, items) = (self.unit.source, self.setting.items);
        let mut wanted = Vec::new();
        for group in groups.iter().filter(|group| self.unit.wants(&self.named(group))) {
            wanted.push((
                self.named(group),
                Target::of_group(self.setting, group, audit),
                is_certain(group),
            ));
        }
        for circle in &audit.circles {
            let is_named = |id: FunctionId| self.unit.asks_for(&items.functions[id].full_name());
            let target = Target::of_circle(items, circle).asked_for(is_named);
            wanted.push((circle.names.clone(), target, false));
        }
        wanted.sort_by_key(|(names, ..)| names[0].1);

        let (mut drafts, mut module_names) = (self.drafts(), Names::default());
        module_names.avoid(self.setting.source);
        let mut outcomes = Vec::new();
        for (names, target, is_certain) in wanted {
            let mut outcome = Outcome::of(source, &names);
            outcome.recursion.is_certain = is_certain;
            let veto = target.ids().find_map(|id| self.veto(id));
            match (veto.or_else(|| self.unchecked(names[0].1)), &mut drafts) {
                (Some(obstacle), _) => outcome.refuse(source, &obstacle),
                (None, Some(drafts)) => {
                    limit(drafts, &target, wish, &mut module_names, &mut outcome)?
                }
                (None, None) => unreachable!("without a compiler, everything has a veto"),
            }
            if outcome.recursion.refusal.is_none() {
                outcome.recursion.recursive_types = listing.owned_by(items, target.ids());
            }
            outcomes.push(outcome);
        }
        Ok(outcomes)
    }

    /// `before` is what has become of the functions.
    fn types(
        &self,
        wanted: &[(Range, &RecursiveType)],
        before: &[Outcome],
    ) -> io::Result<Vec<Outcome>> {
        let source = self.unit.source;
        let (mut outcomes, mut names) = (Vec::new(), Vec::new());
        for (at, found) in wanted {
            let is_repeated = self.unit.role_at(*at).is_repeated;
            match self.unchecked(*at).or(is_repeated.then(|| RefusalReason::SharedFile.at(*at))) {
                Some(obstacle) => {
                    let mut outcome =
                        Outcome::of(source, &[(format!("{}::drop", found.name), *at)]);
                    outcome.refuse(source, &obstacle);
                    outcomes.push(outcome);
                }
                None if !found.is_certain => outcomes.push(refused_as_hidden(source, found, *at)),
                None => names.push(*at),
            }
        }
        if let Some(mut drafts) = self.drafts().filter(|_| !names.is_empty()) {
            drafts.accepted.extend(before.iter().flat_map(|outcome| outcome.changes.clone()));
            outcomes.extend(convert_types(&mut drafts, &names, self.unit.remedies)?);
        }
        outcomes.iter_mut().for_each(|outcome| outcome.is_of_type = true);
        Ok(outcomes)
    }

    /// Why no change to what has this name could be checked, if none could.
    fn unchecked(&self, name: Range) -> Option<Obstacle> {
        let (why, at) = self.baseline.as_ref().err()?;
        Some(why.clone().at(at.unwrap_or(name)))
    }
}
