//! The report as one page that needs no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::document::{Block, TITLE, Table};
use hanoi_text::printable;

pub(super) fn render(blocks: &[Block<'_>]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (TITLE) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { main { h1 { (TITLE) } @for each in blocks { (block(each)) "\n" } } }
        }
    };
    page.into_string() + "\n"
}

fn block(block: &Block<'_>) -> Markup {
    html! {
        @match block {
            Block::Heading(text) => h2 { (text) },
            Block::Subheading(text) => h3 { (printable(text)) },
            Block::Paragraph(text) => p { (printable(text)) },
            Block::Warning(text) => p.warning { strong { "Warning. " } (printable(text)) },
            Block::List(items) => ul { @for item in items { li { (printable(item)) } } },
            Block::Table(content) => (table(content)),
            Block::Charts(charts) => div.charts {
                @for chart in charts {
                    figure role="img" aria-label=(chart.title) { (PreEscaped(&chart.file.text)) }
                }
            },
            Block::Command(command) => pre { (printable(command)) },
        }
    }
}

fn table(table: &Table) -> Markup {
    html! {
        div.scrolls tabindex="0" { table {
            thead { tr {
                @for (at, name) in table.head.iter().enumerate() { th.figure[table.is_numeric(at)] { (name) } }
            } }
            tbody { @for row in &table.rows { tr {
                @for (at, cell) in row.iter().enumerate() { td.figure[table.is_numeric(at)] { (printable(cell)) } }
            } } }
        } }
    }
}
