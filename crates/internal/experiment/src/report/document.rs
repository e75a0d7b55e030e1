//! What a page says, in order, apart from how Markdown or HTML shows it.
//!
//! All text is plain, except that in a sentence a name stands between backticks. Each renderer
//! escapes it, so none of it can become markup.

use super::charts::Chart;
use crate::findings::Sentences;
use crate::table::Table;

pub struct Document<'a> {
    pub title: String,
    pub blocks: Vec<Block<'a>>,
}

pub enum Block<'a> {
    /// A link to each heading.
    Contents,
    Heading(&'static str),
    Paragraph(Prose),
    Warning(String),
    /// The conclusions, set apart.
    Findings(Vec<Prose>),
    List(Vec<Prose>),
    /// With its caption.
    Table(String, Table),
    Chart(&'a Chart),
    /// A chart that a page may keep folded away until it is wanted.
    FurtherChart(&'a Chart),
    Command(String),
}

#[derive(Clone, Default)]
pub struct Prose(pub(super) Vec<Inline>);

#[derive(Clone)]
pub(super) enum Inline {
    Text(String),
    Strong(String),
    /// A word, at the place where it is explained.
    Term(String),
    /// The name of a file beside the page.
    File(String),
}

impl Document<'_> {
    pub(super) fn headings(&self) -> impl Iterator<Item = &'static str> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Heading(heading) => Some(*heading),
            _ => None,
        })
    }
}

/// The pieces of a sentence, each with whether it is a name.
pub(super) fn pieces(text: &str) -> Vec<(&str, bool)> {
    // A runner's own output may be quoted, with a backtick that nothing closes.
    if text.matches('`').count() % 2 == 1 {
        return vec![(text, false)];
    }
    text.split('`').zip([false, true].into_iter().cycle()).collect()
}

/// A heading's anchor, as Markdown viewers make it from headings of letters and spaces.
pub(super) fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-")
}

impl Block<'_> {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Paragraph(Prose::new(text))
    }
}

impl Prose {
    pub fn new(text: impl Into<String>) -> Self {
        Self::default().text(text)
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        self.then(Inline::Text(text.into()))
    }

    pub(crate) fn term(self, term: &str) -> Self {
        self.then(Inline::Term(term.to_owned()))
    }

    pub fn file(self, name: &str) -> Self {
        self.then(Inline::File(name.to_owned()))
    }

    fn then(mut self, inline: Inline) -> Self {
        self.0.push(inline);
        self
    }
}

impl From<Sentences> for Prose {
    fn from(Sentences { claim, detail }: Sentences) -> Self {
        Self(vec![Inline::Strong(claim), Inline::Text(format!(" {detail}"))])
    }
}
