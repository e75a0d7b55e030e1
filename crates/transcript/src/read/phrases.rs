//! Finding pegs whose names are not one word each: `start peg`, `左边`, or the letters of `AC`.

use super::column::commonest;

use super::token::{Class, Token, tokens};

/// The most units between the start of one peg and the end of the other. The search is cubic in it.
const LONGEST_CORE: usize = 40;

/// The three names, longest first, if the lines in the middle of the text differ in nothing else
/// but numbers. Whole words are tried before characters.
pub(super) fn peg_names(sample: &str) -> Option<Vec<String>> {
    let lines: Vec<&str> = sample.lines().map(str::trim).collect();
    // The second stretch leaves more room for a banner.
    let stretches =
        [2, 3].map(|eighths| &lines[eighths * lines.len() / 8..lines.len() - lines.len() / 4]);
    let unit = |token: Token| {
        let text = if token.class == Class::Number { "0" } else { token.text };
        format!("{}{text}", if token.after_space { " " } else { "" })
    };
    let words = |line: &str| tokens(line, &[]).into_iter().map(unit).collect::<Vec<_>>();
    let characters = |line: &str| line.chars().map(String::from).collect::<Vec<_>>();
    let masked = |line: &str| characters(&words(line).concat());
    let grains: [&dyn Fn(&str) -> _; 3] = [&words, &masked, &characters];
    let mut tries = grains.iter().flat_map(|cut| stretches.map(|lines| (cut, lines)));
    tries.find_map(|(cut, lines)| names_in(&lines.iter().map(|it| cut(it)).collect::<Vec<_>>()))
}

/// Takes off what all lines start and end with, and splits the rest at the longest text that they share.
fn names_in(lines: &[Vec<String>]) -> Option<Vec<String>> {
    let first = lines.first()?;
    let agree = |at, from_end| {
        let unit = |line: &Vec<String>| {
            line.get(if from_end { line.len().wrapping_sub(at + 1) } else { at }).cloned()
        };
        unit(first).is_some() && lines.iter().all(|line| unit(line) == unit(first))
    };
    let [start, end] = [false, true].map(|side| (0..).take_while(|&at| agree(at, side)).count());
    let cores =
        commonest(lines.iter().map(|line| line.get(start..line.len() - end).unwrap_or(&[])));
    let core = Some(cores[0].0).filter(|core| core.len() <= LONGEST_CORE && cores.len() <= 6)?;
    let split_at = |middle: &[String]| {
        let mut names = Vec::new();
        for (core, _) in &cores {
            let at = match middle {
                [] => core.len() / 2,
                _ => core.get(1..)?.windows(middle.len()).position(|units| units == middle)? + 1,
            };
            names.extend([&core[..at], &core[at + middle.len()..]].map(<[_]>::concat));
        }
        names = names.iter().map(|name| name.trim().to_owned()).collect();
        names.sort_by_key(|name| (std::cmp::Reverse(name.len()), name.clone()));
        names.dedup();
        let is_name = |name: &String| name.contains(|c| !Class::of(c).is_symbol());
        (names.len() == 3 && names.iter().all(is_name)).then_some(names)
    };
    let mut middles = (1..core.len()).rev().flat_map(|length| core[1..].windows(length));
    middles.find_map(split_at).or_else(|| split_at(&[]))
}
