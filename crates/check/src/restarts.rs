//! Telling several solutions in a row from one solution with a fault in it.

use super::game::{Attempt, Game};

/// Follows the moves as a series of games. Whenever one could be over, a fresh game is tried
/// alongside it, and takes over if the old one becomes illegal.
#[derive(Default)]
pub(crate) struct Restarts {
    current: Option<Game>,
    /// The fresh game, with the solution that would have ended before it.
    fresh: Option<(Game, Finished)>,
    finished: Vec<Finished>,
    broken: bool,
    interruptions: usize,
}

#[derive(Clone, Copy)]
struct Finished {
    moves: u64,
    followed_by_text: bool,
}

/// Enough to say that there are several, without keeping count of endless ones.
const MOST_SOLUTIONS: usize = 1000;

impl Restarts {
    #[inline]
    pub(crate) fn follow(&mut self, attempt: Attempt, after_text: bool) {
        if self.broken {
            return;
        }
        let current = self.current.get_or_insert_with(|| Game::new(attempt.from, None));
        self.interruptions += usize::from(after_text && current.moves > 0);
        // The rest of a faulty solution also falls into small towers, but they start from any peg.
        if self.fresh.is_none()
            && (attempt.from == current.source || after_text)
            && current.could_be_over()
        {
            let finished = Finished { moves: current.moves, followed_by_text: after_text };
            self.fresh = Some((Game::new(attempt.from, None), finished));
        }
        self.fresh.take_if(|(fresh, _)| fresh.play(attempt).is_err());
        if current.play(attempt).is_err() {
            match self.fresh.take() {
                Some((fresh, finished)) if self.finished.len() < MOST_SOLUTIONS => {
                    *current = fresh;
                    self.finished.push(finished);
                }
                _ => self.broken = true,
            }
        }
    }

    /// How many solutions there are at least, if there is clearly more than one. One stray move
    /// is a solution for one disk, so it takes two longer ones, or headings between them.
    pub(crate) fn several(&self) -> Option<usize> {
        let last = self.current.filter(|last| !self.broken && last.could_be_over());
        let lengths =
            self.finished.iter().map(|game| game.moves).chain(last.map(|last| last.moves));
        let longer = lengths.filter(|&moves| moves >= 3).count();
        let headed = self.finished.iter().all(|game| game.followed_by_text)
            && self.interruptions == self.finished.len();
        let clear = (longer >= 2 && last.is_some()) || (headed && (longer == 1 || last.is_some()));
        (clear && !self.finished.is_empty()).then_some(self.finished.len() + 1)
    }
}
