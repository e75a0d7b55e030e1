//! Takes each group through the passes, and tries again or refuses as the compiler judges.

use std::collections::HashMap;
use std::io;

use crate::advice::shorter_borrows;
use crate::blame::blame;
use crate::desugar::desugar;
use crate::editions::editions_differ;
use crate::emit::GroupNames;
use crate::model::body::Body;
use crate::model::obstacle::{Obstacle, RefusalReason};
use crate::model::setting::Setting;
use crate::model::stage::Style;
use crate::oracle::{Diagnostic, Oracle, verdict};

use crate::print::tidied;
use crate::print::{Edit, Formatter, lay_out};
use crate::rewrite::{Rewrite, rewrite};
use crate::source::{Change, Source};
use crate::source::{Names, Range};

/// One recursive group, and how its conversion stands.
pub(crate) struct GroupConversion {
    /// As it was read, before any pass that goes by the edition.
    as_read: Vec<Body>,
    pub(crate) group: Vec<Body>,
    names: GroupNames,
    style: Style,
    /// The edits as the passes gave them, before any layout.
    draft: Vec<Edit>,
    pub(crate) outcome: Result<Rewrite, Obstacle>,
    /// For a refused group, an edit that is its way out, and that the compiler accepts.
    pub(crate) advice: Vec<Change>,
}

impl GroupConversion {
    pub(crate) fn changes(&self) -> impl Iterator<Item = Change> {
        let edits = self.outcome.iter().flat_map(|rewrite| &rewrite.edits);
        edits.map(|edit| (edit.range, edit.text.clone()))
    }
}

/// What the jobs of one source share.
pub(crate) struct Converter<'a> {
    pub(crate) source: &'a Source,
    pub(crate) setting: Setting<'a>,
    pub(crate) rustfmt: Option<Formatter<'a>>,
    /// The compilers of the editions that the source may have just as well.
    pub(crate) other_editions: Vec<&'a dyn Oracle>,
    pub(crate) old_warnings: Vec<Diagnostic>,

    type_names: Names,
}

/// Where an edit lies in the output, with the indices of its job and of itself.
type Placed = (Range, usize, usize);

impl<'a> Converter<'a> {
    pub(crate) fn new(source: &'a Source, setting: Setting<'a>) -> Self {
        let mut type_names = Names::default();
        type_names.avoid(setting.source);
        Self {
            source,
            setting,
            rustfmt: None,
            other_editions: Vec::new(),
            old_warnings: Vec::new(),

            type_names,
        }
    }

    /// Converts each group that `veto` has nothing against.
    pub(crate) fn run(
        &mut self,
        groups: Vec<Vec<Body>>,
        oracle: Option<&dyn Oracle>,
        veto: impl Fn(&[Body]) -> Option<Obstacle>,
    ) -> io::Result<Vec<GroupConversion>> {
        let items = self.setting.items;
        let range = |body: &Body| items.functions[body.function].range;
        let all: Vec<Range> = groups.iter().flatten().map(range).collect();
        let mut conversions = Vec::new();
        for as_read in groups {
            let mut group = as_read.clone();
            desugar(&mut group, self.setting);
            let inner = group.iter().map(range).find_map(|outer| {
                all.iter().find(|inner| outer != **inner && outer.contains(**inner))
            });
            let why = if group.len() > 1 {
                RefusalReason::Scattered
            } else {
                RefusalReason::HoldsRecursion
            };
            let names = GroupNames::new(items, &group, &mut self.type_names);
            let (style, outcome) = match veto(&group).or(inner.map(|inner| why.at(*inner))) {
                Some(obstacle) => (Style::Cautious, Err(obstacle)),
                None => self.attempt(&group, &names, Style::Neat),
            };
            let draft = outcome.iter().flat_map(|rewrite| rewrite.edits.clone()).collect();
            conversions.push(GroupConversion {
                as_read,
                group,
                names,
                style,
                outcome,
                draft,
                advice: Vec::new(),
            });
        }
        self.lay_out(conversions.iter_mut());
        if let Some(oracle) = oracle {
            while self.revise(&mut conversions, oracle)? || self.fit_editions(&mut conversions)? {}
            conversions.iter_mut().try_for_each(|conversion| self.advise(conversion, oracle))?;
        }
        Ok(conversions)
    }

    /// The loop in the first style from `first` on that gives one. If the modest style meets an
    /// obstacle, so would the cautious one.
    fn attempt(
        &self,
        group: &[Body],
        names: &GroupNames,
        first: Style,
    ) -> (Style, Result<Rewrite, Obstacle>) {
        let attempt = |style| (style, rewrite(Setting { style, ..self.setting }, group, names));
        match attempt(first) {
            (style, Err(_)) if style.is_neat() => attempt(Style::Modest),
            outcome => outcome,
        }
    }

    /// Goes on to the next style that writes another loop, since the compiler has rejected this one.
    fn retry(&self, conversion: &mut GroupConversion, blamed: Obstacle) {
        conversion.outcome = Err(blamed);
        while let Some(&next) = Style::ALL.iter().find(|&&style| style > conversion.style) {
            let (style, outcome) = self.attempt(&conversion.group, &conversion.names, next);
            conversion.style = style;
            match outcome {
                Ok(rewrite) if rewrite.edits == conversion.draft => {}
                Ok(rewrite) => {
                    conversion.draft.clone_from(&rewrite.edits);
                    conversion.outcome = Ok(rewrite);
                    return;
                }
                Err(obstacle) => return conversion.outcome = Err(obstacle),
            }
        }
    }

    fn advise(&self, conversion: &mut GroupConversion, oracle: &dyn Oracle) -> io::Result<()> {
        let Err(Obstacle { at, why: RefusalReason::HeldGuard(_) }) = conversion.outcome else {
            return Ok(());
        };
        let body = conversion.as_read.iter().find(|body| body.root.range.contains(at));
        if let Some(changes) = body.and_then(|body| shorter_borrows(self.setting, body)) {
            let diagnostics = oracle.compile(&self.source.changed(changes.clone()))?;
            if !diagnostics.iter().any(|found| found.is_error) {
                conversion.advice = changes;
            }
        }
        Ok(())
    }

    /// Tries again for each loop that is wrong in an edition which the source may have too, or
    /// refuses it. Returns whether anything changed.
    fn fit_editions(&self, conversions: &mut [GroupConversion]) -> io::Result<bool> {
        for &other in &self.other_editions {
            let wrong = self.wrong_in(conversions, other)?;
            for &index in &wrong {
                let conversion = &mut conversions[index];
                let name = self.name_of(&conversion.group[0]);
                self.retry(conversion, RefusalReason::NeedsEdition.at(name));
                self.lay_out([conversion].into_iter());
            }
            if !wrong.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The loops that are not right by the edition of `other`, if the source compiles in that.
    fn wrong_in(
        &self,
        conversions: &[GroupConversion],
        other: &dyn Oracle,
    ) -> io::Result<Vec<usize>> {
        let placed = placed(conversions);
        if placed.is_empty() {
            return Ok(Vec::new());
        }
        let output =
            self.source.changed(conversions.iter().flat_map(GroupConversion::changes).collect());
        let diagnostics = other.compile(&output)?;
        let errors = diagnostics.iter().filter(|found| found.is_error);
        let blamed: Vec<Option<usize>> =
            errors.map(|error| edit_of(&placed, error).map(|(_, index, _)| index)).collect();
        let is_wrong = |index: &usize| {
            let GroupConversion { as_read, style, outcome, .. } = &conversions[*index];
            outcome.is_ok()
                && (blamed.contains(&Some(*index))
                    || blamed.contains(&None)
                    || editions_differ(
                        Setting { style: *style, ..self.setting },
                        other.edition(),
                        as_read,
                    ))
        };
        let wrong: Vec<usize> = (0..conversions.len()).filter(is_wrong).collect();
        let may_have_it = !wrong.is_empty() && verdict(self.source, other)?.is_ok();
        Ok(if may_have_it { wrong } else { Vec::new() })
    }

    pub(crate) fn name_of(&self, body: &Body) -> Range {
        self.setting.items.functions[body.function].name_range()
    }

    fn lay_out<'j>(&self, conversions: impl Iterator<Item = &'j mut GroupConversion>) {
        let mut edits: Vec<_> = conversions
            .flat_map(|conversion| &mut conversion.outcome)
            .flat_map(|rewrite| &mut rewrite.edits)
            .collect();
        let all = edits.iter_mut().map(|edit| &mut **edit).collect();
        lay_out(self.source, self.setting.items, all, self.rustfmt);
        for edit in edits {
            edit.text = edit.text.replace('\n', self.source.file_of(edit.range).line_end());
        }
    }

    /// Compiles the output, and acts on what the compiler says. Returns whether anything changed.
    fn revise(
        &mut self,
        conversions: &mut [GroupConversion],
        oracle: &dyn Oracle,
    ) -> io::Result<bool> {
        let placed = placed(conversions);
        if placed.is_empty() {
            return Ok(false);
        }
        let output =
            self.source.changed(conversions.iter().flat_map(GroupConversion::changes).collect());
        let diagnostics = oracle.compile(&output)?;
        // A lint that the crate denies is an error too, unless it can be answered.
        let (lints, mut errors): (Vec<_>, Vec<_>) =
            diagnostics.iter().filter(|found| found.is_error).partition(|error| error.is_lint());
        if errors.is_empty() {
            if self.tidy(conversions, &placed, &diagnostics) {
                return Ok(true);
            }
            errors = lints;
        }
        let Some(&first) = errors.first() else { return Ok(false) };
        let mut failed: HashMap<usize, &Diagnostic> = errors
            .iter()
            .rev()
            .filter_map(|&error| Some((edit_of(&placed, error)?.1, error)))
            .collect();
        if failed.is_empty() {
            failed = self
                .culprits(conversions, oracle)?
                .into_iter()
                .map(|conversion| (conversion, first))
                .collect();
        }
        let mut retried = Vec::new();
        for (index, conversion) in conversions.iter_mut().enumerate() {
            let Some(error) = failed.get(&index) else { continue };
            let blamed = blame(self.setting.source, &conversion.group, error, &output.text);
            self.retry(conversion, blamed);
            retried.push(conversion);
        }
        self.lay_out(retried.into_iter());
        Ok(true)
    }

    /// The jobs behind an error outside the new code: those that fail alone, or else all.
    fn culprits(
        &self,
        conversions: &[GroupConversion],
        oracle: &dyn Oracle,
    ) -> io::Result<Vec<usize>> {
        let all: Vec<usize> = (0..conversions.len())
            .filter(|&conversion| conversions[conversion].outcome.is_ok())
            .collect();
        let mut failing = Vec::new();
        for &conversion in &all {
            let diagnostics = oracle
                .compile(&self.source.changed(conversions[conversion].changes().collect()))?;
            failing.extend(diagnostics.iter().any(|found| found.is_error).then_some(conversion));
        }
        Ok(if failing.is_empty() { all } else { failing })
    }

    /// Answers the lints about new code. Returns whether anything changed.
    fn tidy(
        &self,
        conversions: &mut [GroupConversion],
        placed: &[Placed],
        diagnostics: &[Diagnostic],
    ) -> bool {
        let mut warnings: HashMap<(usize, usize), Vec<(&str, Range)>> = HashMap::new();
        for warning in diagnostics {
            let (Some(at), Some((range, conversion, edit))) =
                (warning.at, edit_of(placed, warning))
            else {
                continue;
            };
            if warning.code == "unused_mut"
                || !self.had_warning(&conversions[conversion].group, &warning.code)
            {
                let within = Range::new(at.start - range.start, at.end - range.start);
                warnings.entry((conversion, edit)).or_default().push((&warning.code, within));
            }
        }
        let mut is_changed = false;
        for ((conversion, edit), warnings) in warnings {
            let mut vars = conversions[conversion].group.iter().flat_map(|body| &body.vars);
            let keeps_mut = vars.any(|var| var.needs_its_mut);
            if let Ok(rewrite) = &mut conversions[conversion].outcome {
                let code = &mut rewrite.edits[edit].text;
                let new_code = tidied(code, &warnings, keeps_mut);
                is_changed |= new_code != *code;
                *code = new_code;
            }
        }
        is_changed
    }

    /// Whether the lint had something to say of the original too.
    fn had_warning(&self, group: &[Body], lint: &str) -> bool {
        group.iter().any(|body| {
            let function = self.setting.items.functions[body.function].range;
            let mut places = self.old_warnings.iter().filter(|old| old.code == lint);
            places.any(|old| old.at.is_some_and(|at| function.contains(at)))
        })
    }
}

/// In the order of the output.
fn placed(conversions: &[GroupConversion]) -> Vec<Placed> {
    let mut all = Vec::new();
    for (index, conversion) in conversions.iter().enumerate() {
        all.extend(conversion.changes().enumerate().map(|(edit, change)| (change, index, edit)));
    }
    all.sort_by_key(|((range, _), ..)| *range);
    let (mut placed, mut old_end, mut new_end) = (Vec::new(), 0, 0);
    for ((range, text), conversion, edit) in all {
        let start = new_end + range.start - old_end;
        (old_end, new_end) = (range.end, start + text.len());
        placed.push((Range::new(start, new_end), conversion, edit));
    }
    placed
}

fn edit_of(placed: &[Placed], diagnostic: &Diagnostic) -> Option<Placed> {
    let at = diagnostic.at?;
    let next = placed.get(placed.partition_point(|(range, ..)| range.end < at.end));
    next.copied().filter(|(range, ..)| range.contains(at))
}
