//! Telling several solutions in a row from one solution with a fault in it.

use hanoi_transcript::WrittenMove;

use crate::game::Game;

/// How many moves are looked at to decide.
pub(crate) const MOVES_AHEAD: usize = 64;
/// One stray move is a solution for one disk, so a later solution needs those of two.
const FEWEST_MOVES: usize = 3;

/// The narrowest and the widest distance, in lines, between two moves of a game.
#[derive(Clone, Copy)]
pub(crate) struct Spacing {
    narrowest: u64,
    widest: u64,
}

impl Spacing {
    pub(crate) const UNKNOWN: Self = Self { narrowest: u64::MAX, widest: 0 };

    /// Takes in the next distance, and says whether it is the first to break an even spacing.
    #[inline]
    pub(crate) fn is_broken_by(&mut self, gap: u64) -> bool {
        let is_break = gap > self.widest && self.narrowest >= self.widest;
        *self = Self { narrowest: self.narrowest.min(gap), widest: self.widest.max(gap) };
        is_break
    }
}

/// Whether `upcoming` opens the game `fresh`, and is no part of `game`. It never does where the old
/// game can go on. After a heading it does even if it is wrong. With nothing to mark it, it must be
/// as large as the last solution and start from the same peg, or any broken solution would fall
/// into small right ones.
pub(crate) fn starts_anew(
    game: &Game,
    fresh: &Game,
    upcoming: &[WrittenMove],
    is_break: bool,
) -> bool {
    let going_on = game.reach(upcoming, |game| game.illegal.is_some());
    let anew = fresh.reach(upcoming, |game| game.departure.is_some());
    if upcoming.len() < FEWEST_MOVES || going_on == upcoming.len() || anew < going_on {
        return false;
    }
    if is_break && upcoming[0].line - game.lines.1 > upcoming[1].line - upcoming[0].line {
        let has_ended = game.could_be_over() || game.illegal.is_some();
        return anew >= FEWEST_MOVES || (has_ended && game.moves >= FEWEST_MOVES as u64);
    }
    let is_as_large = match game.moves {
        // A lone move counts only before 2 disks and more after them, as when each size comes in turn.
        1 => (FEWEST_MOVES..=FEWEST_MOVES + 1).contains(&anew) && upcoming.len() > 3 * FEWEST_MOVES,
        moves => anew as u64 >= moves.min(MOVES_AHEAD as u64),
    };
    let is_done = game.illegal.is_none() && game.could_be_over();
    is_done && is_as_large && game.terms.pegs[0] == fresh.terms.pegs[0]
}
