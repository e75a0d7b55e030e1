//! Finding pegs whose names are not one word each: `start peg`, `左边`, or the letters of `AC`.
//!
//! The words of a template come equally often in every move. What does not, numbers aside, is names.

use super::token::{Class, Token, longest_first, tokens};

/// How many moves are compared, and how many lines apart they are. A board or a remark may part them.
const STRETCHES: [(usize, usize); 5] = [(7, 1), (7, 2), (7, 3), (5, 1), (3, 1)];
/// Room for a banner.
const STARTS_TRIED: usize = 24;

/// The three names, longest first, or none if each is a word or they are not to be found.
pub(super) fn peg_names(lines: &[&str]) -> Vec<String> {
    for varying in [varying_words, varying_letters] {
        for (moves, gap) in STRETCHES {
            for stretch in lines.windows((moves - 1) * gap + 1).take(STARTS_TRIED) {
                let moves: Vec<_> = stretch.iter().copied().step_by(gap).collect();
                let pairs = varying(&moves);
                let names = longest_first(pairs.concat());
                let is_plain = |line: &&str| tokens(line, &names).len() == tokens(line, &[]).len();
                if names.len() == 3 && pairs.iter().all(|it| matches!(&it[..], [a, b] if a != b)) {
                    return if moves.iter().all(is_plain) { Vec::new() } else { names };
                }
            }
        }
    }
    Vec::new()
}

fn varying_words(moves: &[&str]) -> Vec<Vec<String>> {
    let moves: Vec<_> = moves.iter().map(|line| tokens(line, &[])).collect();
    let is_fixed = |token: &Token| {
        let count = |line: &Vec<Token>| line.iter().filter(|it| it.text == token.text).count();
        let is_steady = moves.iter().all(|line| count(line) == count(&moves[0]));
        is_steady || token.class == Class::Number || !token.is_word()
    };
    let spaced = |it: &Token| format!("{}{}", if it.after_space { " " } else { "" }, it.text);
    let name = |run: &[Token]| run.iter().map(spaced).collect::<String>().trim().to_owned();
    let names =
        |line: &Vec<_>| line.split(is_fixed).filter(|it| !it.is_empty()).map(name).collect();
    moves.iter().map(names).collect()
}

/// Digits count only in a line of two, such as `13`.
fn varying_letters(moves: &[&str]) -> Vec<Vec<String>> {
    let varies = |&letter: &char| {
        let count = |line: &str| line.matches(letter).count();
        let is_name = letter.is_alphabetic() || moves[0].len() == 2;
        is_name && moves.iter().any(|line| count(line) != count(moves[0]))
    };
    moves.iter().map(|line| line.chars().filter(varies).map(String::from).collect()).collect()
}
