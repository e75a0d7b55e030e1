use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hanoi_convert::{BadInput, Edition, MAX_BYTES, Options, Recursion, Refusal};
use serde_json::json;
use similar::TextDiff;

use super::status::Status;
use crate::terminal::{note, show, written};

/// Rewrite the recursive functions of a Rust file as loops
///
/// Prints the whole file, with all else unchanged. The output is checked with rustc if the file
/// compiles alone, and nothing in it is run.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hanoi convert src/lib.rs
  hanoi convert src/lib.rs --function gcd --diff

Limits: 4 MiB, brackets 128 deep, and 2000 tokens in one expression.

Exit status: 0 if every recursion was converted; 1 if any was refused; 2 for bad input.")]
pub(super) struct Args {
    /// A Rust source file, or - for standard input
    file: PathBuf,
    /// Convert only these functions and their groups, each as NAME or TYPE::NAME
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    function: Vec<String>,
    /// 2015, 2018, 2021 or 2024; needed only where editions drop a temporary differently
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,
    /// Print a unified diff
    #[arg(long, conflicts_with_all = ["list", "json"])]
    diff: bool,
    /// Only name the recursions and their kind
    #[arg(long)]
    list: bool,
    /// Print a JSON object on a line for each recursion, in place of the source
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Args { file, function, edition, diff, list, json }: Args) -> Result<Status> {
    let is_stdin = file == Path::new("-");
    let name = if is_stdin { "<stdin>".to_owned() } else { file.display().to_string() };
    let source = read(&file, is_stdin).with_context(|| format!("cannot read {name}"))?;
    let folder = file.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let rustfmt_folder = (!list && !json).then(|| folder.to_owned());
    let options = Options { edition, functions: function, use_compiler: true, rustfmt_folder };
    let conversion = hanoi_convert::convert(&source, &options).with_context(|| name.clone())?;
    let recursions = &conversion.recursions;

    if json {
        recursions.iter().try_for_each(|recursion| show(as_json(&name, recursion)))?;
    } else if list {
        for recursion in recursions {
            let functions = recursion.functions.join(", ");
            show(format_args!("{name}:{}: {functions}: {}", recursion.line, kind(recursion)))?;
        }
        return Ok(Status::Fine);
    } else {
        let mut text = conversion.text.clone();
        if diff {
            let lines = TextDiff::from_lines(&source, &conversion.text);
            text = lines.unified_diff().header(&name, &name).to_string();
        }
        // Source goes out byte for byte, and not through `show`.
        let mut stdout = io::stdout();
        written(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))?;
        for recursion in recursions {
            if let Some(refusal) = &recursion.refusal {
                note(describe(&name, &source, recursion, refusal));
            }
        }
    }
    let refused = recursions.iter().filter(|recursion| recursion.refusal.is_some()).count();
    match &conversion.unchecked {
        _ if recursions.is_empty() => note(format_args!("note: {name} has no recursion")),
        Some(why) if refused < recursions.len() => {
            note(format_args!("warning: the output is unchecked, because {why}"));
        }
        _ => {}
    }
    Ok(Status::fine_if(refused == 0))
}

fn read(file: &Path, is_stdin: bool) -> Result<String> {
    let input: Box<dyn Read> =
        if is_stdin { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        bail!(BadInput::TooLarge);
    }
    String::from_utf8(bytes).context("Rust source must be UTF-8")
}

fn kind(recursion: &Recursion) -> String {
    let calls = if recursion.functions.len() > 1 { "mutual" } else { "direct" };
    match &recursion.refusal {
        Some(refusal) => format!("{calls} recursion, refused: {}", refusal.reason),
        None if recursion.is_tail => format!("{calls} recursion, tail calls only"),
        None => format!("{calls} recursion"),
    }
}

fn as_json(name: &str, recursion: &Recursion) -> serde_json::Value {
    let reason = |refusal: &Refusal| {
        format!("line {}: {}; {}", refusal.line, refusal.reason, refusal.way_out)
    };
    json!({
        "file": name,
        "line": recursion.line,
        "functions": recursion.functions,
        "status": if recursion.refusal.is_some() { "refused" } else { "converted" },
        "reason": recursion.refusal.as_ref().map(reason),
    })
}

/// A refusal, in the form of a compiler's error.
fn describe(name: &str, source: &str, recursion: &Recursion, refusal: &Refusal) -> String {
    let Refusal { line, column, width, reason, way_out, .. } = refusal;
    let code = source.trim_start_matches('\u{feff}').lines().nth(line - 1).unwrap_or("");
    let margin = " ".repeat(line.to_string().len());
    [
        format!("error: cannot convert `{}`: {reason}", recursion.functions.join("`, `")),
        format!("{margin}--> {name}:{line}:{column}"),
        format!("{margin} |"),
        format!("{line} | {}", code.replace('\t', " ")),
        format!("{margin} | {}{}", " ".repeat(column - 1), "^".repeat(*width)),
        format!("{margin} = help: {way_out}\n"),
    ]
    .join("\n")
}
