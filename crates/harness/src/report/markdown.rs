//! The report as Markdown.

use super::document::{Block, TITLE, Table};
use hanoi_text::printable;

pub(super) fn render(blocks: &[Block<'_>]) -> String {
    let lines = |lines: Vec<String>| lines.join("\n");
    let blocks = blocks.iter().map(|block| match block {
        Block::Heading(text) => format!("## {text}"),
        Block::Subheading(text) => format!("### {}", escape(text)),
        Block::Paragraph(text) => escape(text),
        Block::Warning(text) => format!("> **Warning.** {}", escape(text)),
        Block::List(items) => {
            lines(items.iter().map(|item| format!("- {}", escape(item))).collect())
        }
        Block::Table(content) => lines(table(content)),
        Block::Charts(charts) => lines(
            charts.iter().map(|chart| format!("![{}]({})", chart.title, chart.file.name)).collect(),
        ),
        // Some viewers let markup through even in a code block.
        Block::Command(command) if command.contains('<') => escape(command),
        // Unlike a fence, an indented block has no closing mark that its text could contain.
        Block::Command(command) => format!("    {}", printable(command)),
    });
    [format!("# {TITLE}")].into_iter().chain(blocks).collect::<Vec<_>>().join("\n\n") + "\n"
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
