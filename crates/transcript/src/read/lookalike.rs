//! Telling whether text that fits no template may be a move all the same.

use super::column::mostly;
use super::cue::{self, Cue};
use super::pattern::Pattern;
use super::token::{Class, Token, tokens};
use crate::format::Piece;

/// Unread text that looks like a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lookalike {
    /// Its line, counted from 1.
    pub line: u64,
    /// Its origin and destination if both are known, as in [`WrittenMove::pegs`](crate::WrittenMove::pegs).
    pub pegs: Option<(usize, usize)>,
}

/// Text looks like a move if it has two pegs with a direction between them, if it is little but two
/// pegs or an arrow between two like names, or if it has the words of a move. Three pegs make a board.
pub(super) fn find(text: &str, line: u64, pattern: &Pattern) -> Option<Lookalike> {
    let mut phrases = pattern.names.clone();
    phrases.retain(|name| text.contains(name) && tokens(name, &[]).len() > 1);
    let tokens = tokens(text, &phrases);
    let peg_at = |at: usize| {
        let Token { text, class, .. } = tokens[at];
        // The word `a` is not the peg `A`.
        let is_it = |name: &String| {
            name == text || (class == Class::Word && name.eq_ignore_ascii_case(text))
        };
        Some((at, pattern.names.iter().position(is_it)?))
    };
    let pegs: Vec<(usize, usize)> = (0..tokens.len()).filter_map(peg_at).collect();
    let is_number = |token: &Token| token.class == Class::Number;
    if (0..3).all(|peg| pegs.iter().any(|&(at, it)| it == peg && !is_number(&tokens[at]))) {
        return None;
    }
    let known = pegs.windows(2).rev().find_map(|pair| {
        let [(first, one), (second, other)] = [pair[0], pair[1]];
        let is_bare =
            (first, second, pegs.len()) == (0, 1, 2) && !tokens[2..].iter().any(is_number);
        match cue::before_field(&tokens[first + 1..second]) {
            _ if one == other => None,
            Some(Cue::From) => Some((other, one)),
            cue => (cue == Some(Cue::To) || is_bare).then_some((one, other)),
        }
    });
    let words: Vec<&Token> = tokens.iter().filter(|token| token.is_word()).collect();
    let is_arrow =
        matches!(words[..], [a, b] if a.class == b.class) && cue::of_arrow(&tokens).is_some();
    let fixed = fixed_words(pattern);
    let is_in = |words: &[&Token], it: &str| words.iter().any(|w| w.text.eq_ignore_ascii_case(it));
    let shared = fixed.iter().filter(|word| is_in(&words, word)).count();
    let has_its_words = shared > 1 && is_in(&words[..1], fixed[0]) && mostly(shared, fixed.len());
    // With a word for each field too, as in `move -1 from A to C`, it is no title or summary.
    let fields = pattern.format.pieces.iter().filter(|it| matches!(it, Piece::Field(_))).count();
    let is_broken_move = has_its_words && shared == fixed.len() && words.len() == shared + fields;
    let pegs = known.filter(|_| !is_broken_move);
    (known.is_some() || is_arrow || has_its_words).then_some(Lookalike { line, pegs })
}

fn fixed_words(pattern: &Pattern) -> Vec<&str> {
    let mut words = Vec::new();
    for piece in &pattern.format.pieces {
        if let Piece::Text(text) = piece {
            words.extend(tokens(text, &[]).into_iter().filter(Token::is_word).map(|it| it.text));
        }
    }
    words
}
