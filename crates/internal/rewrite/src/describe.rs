//! What the user is told of a group, once it is converted or refused.

use crate::converter::{Converter, GroupConversion};
use crate::model::body::Body;
use crate::model::obstacle::Obstacle;
use crate::read::groups::is_certain;
use crate::report::{Recursion, Refusal, Suggestion};
use crate::source::{Change, Range, splice};

impl Converter<'_> {
    pub(crate) fn report(&self, conversion: &GroupConversion) -> Recursion {
        let functions = &self.setting.items.functions;
        let named = |body: &Body| (functions[body.function].full_name(), self.name_of(body));
        let refusal = |Obstacle { at, why }: &Obstacle| Refusal {
            suggestion: self.suggestion(conversion.advice.clone()),
            ..Refusal::new(self.source.place(*at), why)
        };
        Recursion {
            is_certain: is_certain(&conversion.group),
            is_tail: conversion.outcome.as_ref().is_ok_and(|rewrite| rewrite.is_tail),
            original: self.code_of(&conversion.group, Vec::new()),
            code: self.code_of(&conversion.group, conversion.changes().collect()),
            explanation: conversion.outcome.iter().flat_map(|it| it.explanation.clone()).collect(),
            refusal: conversion.outcome.as_ref().err().map(refusal),
            ..Recursion::of(self.source, &conversion.group.iter().map(named).collect::<Vec<_>>())
        }
    }

    /// The group's functions, with all that `changes` do to them and add after them.
    fn code_of(&self, group: &[Body], changes: Vec<Change>) -> String {
        let (written, functions) = (self.setting.written, &self.setting.items.functions);
        let mut ranges: Vec<Range> =
            group.iter().map(|body| functions[body.function].range).collect();
        ranges.retain(|range| !changes.iter().any(|(at, _)| at.contains(*range)));
        let mut pieces = Vec::new();
        for &range in &ranges {
            let margin =
                &written[written[..range.start].trim_end_matches([' ', '\t']).len()..range.start];
            let own = changes.iter().filter(|(at, _)| range.contains(*at)).cloned();
            pieces.push(format!("{margin}{}", splice(written, range, own.collect())));
        }
        let added =
            changes.iter().filter(|(at, _)| !ranges.iter().any(|range| range.contains(*at)));
        pieces.extend(added.map(|(_, text)| text.trim_start_matches(['\r', '\n']).to_owned()));
        pieces.retain(|piece| !piece.is_empty());
        pieces.join("\n\n")
    }

    fn suggestion(&self, changes: Vec<Change>) -> Option<Suggestion> {
        let written = self.setting.written;
        let first = changes.iter().map(|(at, _)| at.start).min()?;
        let last = changes.iter().map(|(at, _)| at.end).max()?;
        let start = written[..first].rfind('\n').map_or(0, |end| end + 1);
        let lines = Range::new(start, last + written[last..].lines().next().map_or(0, str::len));
        Some(Suggestion {
            line: self.source.place(Range::empty(first)).line,
            old: lines.text(written).to_owned(),
            new: splice(written, lines, changes),
        })
    }
}
