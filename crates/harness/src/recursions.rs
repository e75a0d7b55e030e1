//! The converter's findings, in words and in JSON.

use std::path::Path;

use hanoi_convert::{Recursion, Refusal};
use serde_json::json;

/// The name of the text that has no path.
pub(crate) const STDIN: &str = "<stdin>";

/// A canonical path, from the current folder if it lies within that.
pub(crate) fn shown(path: &Path) -> String {
    if path == Path::new("") {
        return STDIN.to_owned();
    }
    let here = Path::new(".").canonicalize().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

pub(crate) fn listed(recursion: &Recursion) -> String {
    let Recursion { file, line, functions, other_files, .. } = recursion;
    let mut kind = format!("{} recursion", if functions.len() > 1 { "mutual" } else { "direct" });
    if !other_files.is_empty() {
        let names: Vec<String> = other_files.iter().map(|path| shown(path)).collect();
        kind += &format!(" with {}", names.join(" and "));
    }
    match &recursion.refusal {
        Some(refusal) => kind += &format!(", refused: {}", refusal.reason),
        None if recursion.is_tail => kind += ", tail calls only",
        None => {}
    }
    format!("{}:{line}: {}: {kind}", shown(file), functions.join(", "))
}

pub(crate) fn as_json(recursion: &Recursion) -> serde_json::Value {
    let reason = |Refusal { file, line, reason, way_out, .. }: &Refusal| {
        let of_file =
            if *file == recursion.file { String::new() } else { format!(" of {}", shown(file)) };
        format!("line {line}{of_file}: {reason}; {way_out}")
    };
    json!({
        "file": shown(&recursion.file),
        "line": recursion.line,
        "functions": recursion.functions,
        "other_files": recursion.other_files.iter().map(|path| shown(path)).collect::<Vec<_>>(),
        "status": if recursion.refusal.is_some() { "refused" } else { "converted" },
        "reason": recursion.refusal.as_ref().map(reason),
    })
}

/// Why it was refused, if it was, in the form of a compiler's error.
pub(crate) fn refusal(recursion: &Recursion) -> Option<String> {
    let Refusal { file, line, column, width, code, reason, way_out, .. } =
        recursion.refusal.as_ref()?;
    let margin = " ".repeat(line.to_string().len());
    let lines = [
        format!("error: cannot convert `{}`: {reason}", recursion.functions.join("`, `")),
        format!("{margin}--> {}:{line}:{column}", shown(file)),
        format!("{margin} |"),
        format!("{line} | {}", code.replace('\t', " ")),
        format!("{margin} | {}{}", " ".repeat(column - 1), "^".repeat(*width)),
        format!("{margin} = help: {way_out}\n"),
    ];
    Some(lines.join("\n"))
}
