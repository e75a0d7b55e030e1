//! The study page: recorded traces, and the files that replay them, in one HTML file.

mod recording;

use crate::subject::Subject;

/// In an order in which each comes after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("page/dom.js"),
    include_str!("page/timeline.js"),
    include_str!("page/towers.js"),
    include_str!("page/tree.js"),
    include_str!("page/source.js"),
    include_str!("page/side.js"),
    include_str!("page/map.js"),
    include_str!("page/main.js"),
];

/// The page on which any two of `solvers` run side by side.
pub fn study_page(solvers: &[Subject]) -> String {
    // Joined into one module, the files share a scope and need no imports.
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    // An escaped `<` cannot end the script element, whatever a solver's name or source holds.
    let recordings = recording::record_all(solvers).to_string().replace('<', "\\u003c");
    include_str!("page/page.html")
        .replacen("/* style */", include_str!("page/page.css"), 1)
        .replacen("/* script */", &script.join("\n"), 1)
        .replacen("/* recordings */", &recordings, 1)
}
