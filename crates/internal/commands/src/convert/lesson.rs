//! `--explain`: each recursion at each stage that changes it, with the reasons.

use hanoi_convert::{Recursion, Stage, Survey};

/// Where a sentence is wrapped.
const WIDTH: usize = 96;

/// `surveys` has one for each of [`Stage::ALL`]. A stage that is refused is left out.
pub(super) fn lessons(surveys: &[Survey]) -> Vec<String> {
    let Some(last) = surveys.last() else { return Vec::new() };
    let converted = last.recursions.iter().filter(|recursion| recursion.refusal.is_none());
    converted.map(|recursion| lesson(recursion, surveys)).collect()
}

fn lesson(recursion: &Recursion, surveys: &[Survey]) -> String {
    let is_same = |other: &&Recursion| {
        (&other.file, other.line, &other.functions)
            == (&recursion.file, recursion.line, &recursion.functions)
    };
    let name = recursion.functions.join(", ");
    let mut text = format!("// ==== {name}, as written\n\n{}\n", recursion.original);
    let mut before = &recursion.original;
    for (stage, survey) in Stage::ALL.iter().zip(surveys) {
        let found = survey.recursions.iter().find(is_same).filter(|it| it.refusal.is_none());
        let Some(found) = found.filter(|found| gist(&found.code) != gist(before)) else { continue };
        let reasons = commented(&found.explanation.join(" "));
        text += &format!("\n// ==== {name}, at the stage {stage}\n{reasons}\n{}\n", found.code);
        before = &found.code;
    }
    text
}

/// Code without what differs between two layouts of it, or two ways to give a last result.
fn gist(code: &str) -> String {
    code.replace("return", "").replace(|c: char| c.is_whitespace() || ",;{}".contains(c), "")
}

fn commented(prose: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in prose.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("// {word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
