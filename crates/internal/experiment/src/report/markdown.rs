//! A document as Markdown.

use hanoi_text::printable;

use super::document::{Block, Document, Inline, Prose, anchor, pieces};
use crate::table::Table;

pub(super) fn render(document: &Document<'_>) -> String {
    let blocks = document.blocks.iter().map(|each| block(document, each));
    [format!("# {}", escape(&document.title))]
        .into_iter()
        .chain(blocks)
        .collect::<Vec<_>>()
        .join("\n\n")
        + "\n"
}

fn block(document: &Document<'_>, block: &Block<'_>) -> String {
    match block {
        Block::Contents => {
            let links =
                document.headings().map(|heading| format!("[{heading}](#{})", anchor(heading)));
            links.collect::<Vec<_>>().join(" · ")
        }
        Block::Heading(heading) => format!("## {heading}"),
        Block::Paragraph(text) => prose(text),
        Block::Warning(text) => format!("> **Warning.** {}", sentence(text)),
        Block::Findings(items) | Block::List(items) => {
            items.iter().map(|item| format!("- {}", prose(item))).collect::<Vec<_>>().join("\n")
        }
        Block::Table(caption, content) => {
            format!("**{}**\n\n{}", escape(caption), table(content).join("\n"))
        }
        Block::Chart(chart) | Block::FurtherChart(chart) => {
            format!("![{}]({})", escape(&chart.title), chart.file_name)
        }
        // Some viewers let markup through even in a code block.
        Block::Command(command) if command.contains('<') => escape(command),
        // Unlike a fence, an indented block has no closing mark that its text could contain.
        Block::Command(command) => format!("    {}", printable(command)),
    }
}

fn prose(Prose(inlines): &Prose) -> String {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => sentence(text),
        Inline::Strong(text) => format!("**{}**", sentence(text)),
        Inline::Term(term) => format!("*{}*", escape(term)),
        Inline::File(name) => format!("[{name}]({name})"),
    };
    inlines.iter().map(inline).collect()
}

fn sentence(text: &str) -> String {
    let piece = |(text, is_name): (&str, bool)| {
        // Nothing can be escaped between backticks.
        let is_harmless =
            !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_ .".contains(c));
        if is_name && is_harmless { format!("`{text}`") } else { escape(text) }
    };
    pieces(text).into_iter().map(piece).collect()
}

fn table(table: &Table) -> Vec<String> {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let row = |cells: &Vec<String>| line(cells.iter().map(|cell| escape(cell)).collect());
    let rule = (0..table.head.len())
        .map(|at| if table.is_numeric(at) { "---:" } else { "---" }.to_owned());
    [row(&table.head), line(rule.collect())].into_iter().chain(table.rows.iter().map(row)).collect()
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            // Entities, because not every Markdown dialect honours a backslash before these.
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
