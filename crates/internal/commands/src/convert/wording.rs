//! The converter's findings, in words and in JSON.

use std::path::Path;

use hanoi_convert::{Recursion, RecursiveType, Refusal, Suggestion, Unread};
use serde_json::json;

/// The name of the text that has no path.
pub(super) const STDIN: &str = "<stdin>";

const MAX_NAMES: usize = 6;

/// A canonical path, from the current folder if it lies within that.
pub(super) fn shown(path: &Path) -> String {
    if path == Path::new("") {
        return STDIN.to_owned();
    }
    let here = Path::new(".").canonicalize().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// A possible circle may take in a whole trait, and its path says more than all the names.
fn names(recursion: &Recursion, quote: &str) -> String {
    let count = if recursion.is_certain { usize::MAX } else { MAX_NAMES };
    let quoted = recursion.functions.iter().take(count).map(|name| format!("{quote}{name}{quote}"));
    let names = quoted.collect::<Vec<_>>().join(", ");
    match recursion.functions.len().saturating_sub(count) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

pub(super) fn listed(recursion: &Recursion) -> String {
    let Recursion { file, line, functions, other_files, .. } = recursion;
    let mut kind = format!("{} recursion", if functions.len() > 1 { "mutual" } else { "direct" });
    if !recursion.is_certain {
        kind.insert_str(0, "possible ");
    }
    if !other_files.is_empty() {
        let names: Vec<String> = other_files.iter().map(|path| shown(path)).collect();
        kind += &format!(" with {}", names.join(" and "));
    }
    match &recursion.refusal {
        Some(Refusal { reason, way_out, .. }) if !recursion.is_certain => {
            kind += &format!(", refused: {reason}; {way_out}");
        }
        Some(refusal) => kind += &format!(", refused: {}", refusal.reason),
        None if recursion.is_tail => kind += ", tail calls only",
        None => {}
    }
    format!("{}:{line}: {}: {kind}", shown(file), names(recursion, ""))
}

pub(super) fn as_json(recursion: &Recursion) -> serde_json::Value {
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
        "certain": recursion.is_certain,
        "status": if recursion.refusal.is_some() { "refused" } else { "converted" },
        "reason": recursion.refusal.as_ref().map(reason),
        "recursive_types": recursion.recursive_types.iter().map(type_object).collect::<Vec<_>>(),
        "notes": recursion.notes,
    })
}

fn type_object(
    RecursiveType { name, file, line, traits, .. }: &RecursiveType,
) -> serde_json::Value {
    json!({ "name": name, "file": shown(file), "line": line, "traits": traits })
}

/// With the keys of a recursion, so that a script can read every line alike.
pub(super) fn type_as_json(found: &RecursiveType) -> serde_json::Value {
    json!({
        "file": shown(&found.file),
        "line": found.line,
        "functions": [],
        "other_files": [],
        "certain": found.is_certain,
        "status": "type",
        "reason": null,
        "recursive_types": [type_object(found)],
        "notes": [],
    })
}

pub(super) fn listed_type(
    RecursiveType { name, file, line, traits, is_certain, .. }: &RecursiveType,
) -> String {
    let recursing = match &traits[..] {
        [] => "which can recurse only in impls that are written by hand".to_owned(),
        traits => format!("which recurses in {}", traits.join(", ")),
    };
    let possible = if *is_certain { "" } else { "possible " };
    format!("{}:{line}: {name}: {possible}recursive type, {recursing}", shown(file))
}

pub(super) fn type_warning(
    RecursiveType { name, file, line, traits, .. }: &RecursiveType,
) -> String {
    let lines = [
        format!("warning: a deep `{name}` still overflows the stack in `{}`", traits.join("`, `")),
        format!(" --> {}:{line}", shown(file)),
        format!("  = help: write these as loops with `--type {name}`, or link the nodes by index"),
        "  = note: the manual shows how, in docs/overflow.md#the-data-recurses-too\n".to_owned(),
    ];
    lines.join("\n")
}

pub(super) fn notes(recursion: &Recursion) -> impl Iterator<Item = String> {
    let Recursion { file, line, notes, .. } = recursion;
    notes.iter().map(move |note| format!("note: {}:{line}: {note}", shown(file)))
}

pub(super) fn unread(Unread { path, why, may_hide_recursion, .. }: &Unread) -> String {
    let (level, outcome) = match may_hide_recursion {
        true => ("error", "its crate was not converted, and may have recursions"),
        false => ("note", "its crate was skipped, and has no recursion to convert"),
    };
    format!("{level}: cannot read {}: {why}; {outcome}", shown(path))
}

/// Why it was refused, if it was, in the form of a compiler's error.
pub(super) fn refusal(recursion: &Recursion, verb: &str) -> Option<String> {
    let Refusal { file, line, column, width, code, reason, way_out, suggestion, .. } =
        recursion.refusal.as_ref()?;
    let margin = " ".repeat(line.to_string().len());
    let mut lines = vec![
        format!("error: cannot {verb} {}: {reason}", names(recursion, "`")),
        format!("{margin}--> {}:{line}:{column}", shown(file)),
        format!("{margin} |"),
        format!("{line} | {}", code.replace('\t', " ")),
        format!("{margin} | {}{}", " ".repeat(column - 1), "^".repeat(*width)),
        format!("{margin} = help: {way_out}"),
    ];
    if let Some(Suggestion { line, old, new, .. }) = suggestion {
        lines.push(format!("{margin} = help: this edit, from line {line}, does that"));
        for (sign, code) in [('-', old), ('+', new)] {
            lines.extend(
                code.lines().map(|code| format!("{margin} {sign} {}", code.replace('\t', " "))),
            );
        }
    }
    Some(lines.join("\n") + "\n")
}
