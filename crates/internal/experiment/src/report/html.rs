//! A document as one page that needs no other file.

use hanoi_text::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::charts::Chart;
use super::document::{Block, Document, Inline, Prose, anchor, pieces};
use crate::table::Table;

pub(crate) fn render(document: &Document<'_>) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" data-generator="hanoi" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (printable(&document.title)) }
                style { (PreEscaped(include_str!("page/report.css"))) }
            }
            body {
                main {
                    h1 { (printable(&document.title)) }
                    @for each in &document.blocks { (block(document, each)) "\n" }
                }
                script type="module" { (PreEscaped(include_str!("page/charts.js"))) }
                script type="module" { (PreEscaped(include_str!("page/sideways.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

fn block(document: &Document<'_>, block: &Block<'_>) -> Markup {
    html! {
        @match block {
            Block::Contents => nav aria-label="Contents" { ul {
                @for heading in document.headings() { li { a href={ "#" (anchor(heading)) } { (heading) } } }
            } },
            Block::Heading(heading) => h2 id=(anchor(heading)) { (heading) },
            Block::Paragraph(text) => p { (prose(text)) },
            Block::Warning(text) => p.warning { strong { "Warning. " } (sentence(text)) },
            Block::Findings(items) => ul.findings { @for item in items { li { (prose(item)) } } },
            Block::List(items) => ul { @for item in items { li { (prose(item)) } } },
            Block::Table(caption, content) => (table(caption, content)),
            Block::Chart(chart) => (figure(chart)),
            Block::FurtherChart(chart) => details.further { summary { (printable(&chart.title)) } (figure(chart)) },
            Block::Command(command) => pre { (printable(command)) },
        }
    }
}

fn prose(Prose(inlines): &Prose) -> Markup {
    html! {
        @for inline in inlines {
            @match inline {
                Inline::Text(text) => (sentence(text)),
                Inline::Strong(text) => strong { (sentence(text)) },
                Inline::Term(term) => dfn { (printable(term)) },
                Inline::File(name) => a href=(name) { (name) },
            }
        }
    }
}

fn sentence(text: &str) -> Markup {
    html! {
        @for (text, is_name) in pieces(text) {
            @if is_name { code { (printable(text)) } } @else { (printable(text)) }
        }
    }
}

/// Both shapes of the chart are in the page, and the style sheet shows the one that fits.
fn figure(chart: &Chart) -> Markup {
    html! {
        figure {
            div.chart role="img" aria-label=(printable(&chart.title)) tabindex="0" {
                div.wide { (PreEscaped(&chart.wide)) }
                div.narrow { (PreEscaped(&chart.narrow)) }
            }
            div.readout role="status" {}
            details.figures {
                summary { "Figures for this chart" }
                @for (caption, content) in &chart.tables { (table(caption, content)) }
            }
            figcaption {
                "Point at the chart for its figures, or focus it and use the arrow keys. "
                @if !chart.file_name.is_empty() { "On its own: " a href=(chart.file_name) { (chart.file_name) } }
            }
        }
    }
}

fn table(caption: &str, table: &Table) -> Markup {
    /// Anything shorter is a name or a figure, which stays on one line.
    const LONG: usize = 24;
    let numeric: Vec<bool> = (0..table.head.len()).map(|column| table.is_numeric(column)).collect();
    // This column says what a row is about, so it stays in view while the others scroll.
    let pinned = table.head.iter().position(|name| name == "Solver").unwrap_or(0);
    let cell = |column: usize, text: &str| {
        let class = match (column == pinned, numeric[column]) {
            (true, true) => Some("pinned number"),
            (true, false) => Some("pinned"),
            (false, true) => Some("number"),
            (false, false) => (text.chars().count() >= LONG).then_some("long"),
        };
        let is_name = matches!(table.head[column].as_str(), "Solver" | "Parent");
        html! { td class=[class] { @if is_name { code { (printable(text)) } } @else { (printable(text)) } } }
    };
    html! {
        div.scrolls tabindex="0" role="group" aria-label=(printable(caption)) { table {
            caption { span { (printable(caption)) } }
            thead { tr {
                @for (column, name) in table.head.iter().enumerate() {
                    th.pinned[column == pinned].number[numeric[column]] scope="col" { (printable(name)) }
                }
            } }
            tbody { @for row in &table.rows { tr {
                @for (column, text) in row.iter().enumerate() { (cell(column, text)) }
            } "\n" } }
        } }
    }
}
