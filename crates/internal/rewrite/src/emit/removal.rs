//! Takes away a function that only its group used, once the loop has its code.

use crate::model::body::Body;
use crate::model::items::{Function, FunctionId};
use crate::model::setting::Setting;
use crate::print::{Edit, Layout};
use crate::source::{Range, as_word};

/// How code outside a group may use each of its functions.
pub(crate) struct Users(Vec<(FunctionId, Use)>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    None,
    /// Its name occurs, if only in a string, a link of the documentation, or as a variable.
    Named,
    Called,
}

impl Users {
    pub(crate) fn of(setting: Setting, group: &[Body]) -> Self {
        let functions = &setting.items.functions;
        let is_outside = |at: usize| {
            !group.iter().any(|body| functions[body.function].range.contains(Range::empty(at)))
        };
        let use_of = |function: &Function| {
            let name = as_word(&function.name);
            if !function.is_private
                || function.trait_name().is_some()
                || name == "main"
                || group.len() == 1
            {
                return Use::Called;
            }
            let places =
                setting.source.match_indices(name).map(|(at, _)| at).filter(|&at| is_outside(at));
            let uses = places.map(|at| use_at(setting.source, Range::new(at, at + name.len())));
            let is_linked = setting.written.contains(&format!("{name}`]"));
            uses.chain([if is_linked { Use::Named } else { Use::None }]).max().unwrap_or(Use::None)
        };
        Self(group.iter().map(|body| (body.function, use_of(&functions[body.function]))).collect())
    }

    /// Whether the function must stay.
    pub(crate) fn has(&self, function: FunctionId) -> bool {
        !self.0.contains(&(function, Use::None))
    }

    pub(super) fn call(&self, function: FunctionId) -> bool {
        self.0.contains(&(function, Use::Called))
    }
}

/// What a function's name, which stands `at` that place, may be.
fn use_at(source: &str, at: Range) -> Use {
    let (before, after) = (&source[..at.start], &source[at.end..]);
    let is_word = unicode_ident::is_xid_continue;
    if before.ends_with(is_word) || after.starts_with(is_word) {
        Use::None
    } else if after.trim_start().starts_with('(') || after.trim_start().starts_with("::<") {
        Use::Called
    } else {
        Use::Named
    }
}

/// The edit that removes `function` with the comments above it, and those comments for the loop.
pub(super) fn removal(setting: Setting, function: &Function) -> (Edit, String) {
    let written = setting.written;
    let mut start = written[..function.range.start].trim_end_matches([' ', '\t']).len();
    while let Some(above) = written[..start].strip_suffix('\n') {
        let line = above.rfind('\n').map_or(0, |end| end + 1);
        let is_comment = setting.source[line..start].trim().is_empty()
            && above[line..].trim_start().starts_with("//")
            && !above[line..].trim_start().starts_with("//!");
        if !is_comment {
            break;
        }
        start = line;
    }
    let head = &written[start..Range::of(function.signature).start];
    let comments = head.lines().filter_map(|line| line.trim().strip_prefix("//"));
    let mut notes = String::new();
    for comment in comments.map(|text| text.trim_start_matches('/').trim_end()) {
        let name = if notes.is_empty() { format!(" `{}`:", function.name) } else { String::new() };
        notes += &format!("//{name}{comment}\n");
    }
    // The line before stays whole, since it may end in a comment.
    let blank = &written[written[..start].trim_end().len()..start];
    let is_line_free =
        written[function.range.end..].lines().next().is_none_or(|rest| rest.trim().is_empty());
    let start = if is_line_free { start - blank.len() } else { start };
    let range = Range::new(start, function.range.end);
    (Edit { range, text: String::new(), layout: Layout::Inline }, notes)
}

/// For a function that may have no caller now, but that some code may still name.
pub(super) fn allow_unused(setting: Setting, function: &Function) -> Edit {
    let start = function
        .attributes
        .last()
        .map_or(function.range.start, |_| Range::of(function.signature).start);
    let line = &setting.source[..start];
    let indentation = &line[line.trim_end_matches([' ', '\t']).len()..];
    let text = format!("#[allow(dead_code)] // Its group no longer calls it.\n{indentation}");
    Edit { range: Range::empty(start), text, layout: Layout::Inline }
}
