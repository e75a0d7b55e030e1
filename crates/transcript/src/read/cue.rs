//! The words and signs by which a text says what a field is.

use super::token::{Class, Token, tokens};

/// What the text before a field calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cue {
    From,
    To,
    Disk,
}

/// Japanese and Korean put "from" after the origin, so its last character comes before the target.
const FROM_WORDS: &str =
    "from off source src origin de desde da dal von vom van od ze с из 从 從 由";
const TO_WORDS: &str = "to onto into on target destination dest dst a à al para vers nach zu auf \
                        naar na ku do till на в 到 至 向 ら 서";
const DISK_WORDS: &str = "disk disc ring plate disco disque scheibe диск 盘 盤";
const RIGHT_ARROWS: &str = ">→⇒⟶➔➜➡⇨↦»＞";
const LEFT_ARROWS: &str = "<←⇐⟵⬅";
/// How many words a cue reaches over, itself included: `from the left peg A`.
const REACH: usize = 4;

pub(super) fn of_word(word: &str) -> Option<Cue> {
    // A capital `A` is a peg, and not Spanish.
    let word = if word == "A" { word.to_owned() } else { word.to_lowercase() };
    let all = [(Cue::From, FROM_WORDS), (Cue::To, TO_WORDS), (Cue::Disk, DISK_WORDS)];
    all.into_iter().find(|(_, words)| words.split(' ').any(|it| it == word)).map(|(cue, _)| cue)
}

/// The way that the arrow among `tokens` points. `<->` and `<br>` point nowhere, and `1 -> [3]`
/// shows what is on a peg.
pub(super) fn of_arrow(tokens: &[Token<'_>]) -> Option<Cue> {
    let has = |arrows: &str| tokens.iter().any(|token| arrows.contains(token.text));
    match (has(LEFT_ARROWS), has(RIGHT_ARROWS)) {
        (true, false) => Some(Cue::From),
        (false, true) if has("[") == has("]") => Some(Cue::To),
        _ => None,
    }
}

/// The cue for the field that follows the fixed text `before`. A direction reaches over a few
/// words, as in `from rod A`, but a disk's number comes straight after its word.
pub(super) fn before_field(before: &[Token<'_>]) -> Option<Cue> {
    let words = before.iter().rev().filter(|token| token.is_word()).take(REACH);
    let cues: Vec<_> = words.map(|token| of_word(token.text)).collect();
    let direction = cues.iter().flatten().copied().find(|&cue| cue != Cue::Disk);
    let disk = cues.first().copied().flatten().filter(|&cue| cue == Cue::Disk);
    of_arrow(before).or(direction).or(disk)
}

/// The two pegs, in the order of the text, if `text` names them as a move would: with a direction
/// between them, or at its start with nothing else to count. Three pegs make a board or a legend.
pub(super) fn lookalike(text: &str, names: &[String]) -> Option<(usize, usize)> {
    if names.iter().filter(|name| text.contains(*name)).count() < 2 {
        return None;
    }
    let phrases = names.iter().filter(|name| tokens(name, &[]).len() > 1);
    let tokens = tokens(text, &phrases.cloned().collect::<Vec<_>>());
    let peg_at = |at: usize| Some((at, names.iter().position(|name| name == tokens[at].text)?));
    let pegs: Vec<(usize, usize)> = (0..tokens.len()).filter_map(peg_at).collect();
    let is_lettered = |&(at, _): &(usize, usize)| tokens[at].class != Class::Number;
    if (0..3).all(|peg| pegs.iter().any(|named| named.1 == peg && is_lettered(named))) {
        return None;
    }
    let is_number = |token: &Token| token.class == Class::Number;
    pegs.windows(2).rev().find_map(|pair| {
        let [(first, from), (second, to)] = [pair[0], pair[1]];
        let between = &tokens[first + 1..second];
        let is_directed = matches!(before_field(between), Some(Cue::From | Cue::To));
        let is_bare =
            (first, second, pegs.len()) == (0, 1, 2) && !tokens[2..].iter().any(is_number);
        (from != to && (is_directed || is_bare)).then_some((from, to))
    })
}
