//! All that is remembered of moves that stream past: where they first go wrong, and what they imply.

use hanoi_core::{Disks, Move, Peg, Towers};
use hanoi_transcript::{ReadError, WrittenMove};

use super::game::{Attempt, Game};
use super::restarts::Restarts;
use hanoi_text::count;

const MOST_MOVES: u64 = 1 << 26;
/// n disks have 3^n positions. A game this much longer than that is going round in circles.
const MOST_REPEATS: u64 = 1 << 20;

/// A move, with the position before it.
#[derive(Clone)]
pub(crate) struct Moment {
    pub(crate) number: u64,
    pub(crate) line: u64,
    pub(crate) before: Towers,
    /// The move, or the name of the fourth peg that it uses.
    pub(crate) attempt: Result<Move, String>,
}

pub(crate) struct Record {
    pub(crate) game: Game,
    pub(crate) moves: u64,
    pub(crate) last_line: u64,
    pub(crate) first: Option<Moment>,
    /// The first move that no shortest solution starting with the same first move would make.
    pub(crate) stray: Option<Moment>,
    pub(crate) illegal: Option<Moment>,
    /// The largest numbered disk after the illegal move, and where it last went.
    largest_after: Option<(u8, Peg)>,
    /// Where moves 1, 2, 4, 8 and so on went. The last is the largest disk's, if the length is right.
    halfway_pegs: Vec<Option<Peg>>,
    /// An unread line that may be a move, and so be what makes the others look wrong.
    pub(crate) doubtful_line: Option<u64>,
    pub(crate) restarts: Restarts,
    /// The pegs of the last two moves, and how many moves in a row have repeated the one before last.
    recent: [Option<(Peg, Peg)>; 2],
    echoes: u64,
    smallest_disk: u8,
}

impl Record {
    pub(crate) fn new(game: Game, smallest_disk: u8) -> Self {
        Self {
            game,
            moves: 0,
            last_line: 0,
            first: None,
            stray: None,
            illegal: None,
            largest_after: None,
            halfway_pegs: Vec::new(),
            doubtful_line: None,
            restarts: Restarts::default(),
            recent: [None; 2],
            echoes: 0,
            smallest_disk,
        }
    }

    pub(crate) fn play(
        &mut self,
        written: &WrittenMove,
        after_text: bool,
    ) -> Result<(), ReadError> {
        self.moves += 1;
        self.last_line = written.line;
        let disk = written.disk.map(|number| {
            u8::try_from(number.saturating_add(u64::from(1 - self.smallest_disk)))
                .unwrap_or(u8::MAX)
        });
        let attempt = written.pegs.as_ref().map(|&(from, to)| Attempt {
            disk,
            from: Peg::ALL[from],
            to: Peg::ALL[to],
        });
        let pegs = attempt.ok().map(|attempt| (attempt.from, attempt.to));
        self.echoes = if pegs == self.recent[0] { self.echoes + 1 } else { 0 };
        self.recent = [self.recent[1], pegs];
        if let Ok(attempt) = attempt {
            self.restarts.follow(attempt, after_text);
        }
        if self.moves.is_power_of_two() {
            self.halfway_pegs
                .push(attempt.ok().map(|attempt| attempt.to).filter(|_| self.illegal.is_some()));
        }
        // A fault in the first few moves may mean a poor reading, so any unread line counts against it.
        if self.moves > 1 && self.illegal.as_ref().is_none_or(|illegal| illegal.number <= 7) {
            self.doubtful_line = self.doubtful_line.or(written.unread_line);
        }
        if self.illegal.is_none() {
            self.play_by_the_rules(attempt.map_err(String::clone));
        } else if let Ok(Attempt { disk: Some(disk @ 1..=64), to, .. }) = attempt
            && self.largest_after.is_none_or(|(largest, _)| disk >= largest)
        {
            self.largest_after = Some((disk, to));
        }
        self.check_limits()
    }

    fn play_by_the_rules(&mut self, attempt: Result<Attempt, String>) {
        let moment = Moment {
            number: self.moves,
            line: self.last_line,
            before: self.game.towers,
            attempt: attempt.clone().map(|attempt| self.game.complete(attempt)),
        };
        let is_legal = attempt.is_ok_and(|attempt| self.game.play(attempt).is_ok());
        let first = self.first.get_or_insert_with(|| moment.clone());
        // In a shortest solution disk 1 makes every odd move, always circling the same way, and
        // each even move is the only legal one that leaves disk 1 alone.
        let turn = |next: &Move| (3 + next.to as u8 - next.from as u8) % 3;
        let in_rhythm = match (&moment.attempt, &first.attempt) {
            (Ok(next), Ok(first)) if moment.number % 2 == 1 => {
                next.disk == 1 && turn(next) == turn(first)
            }
            (next, _) => next.as_ref().is_ok_and(|next| next.disk != 1),
        };
        if self.stray.is_none() && !(is_legal && in_rhythm) {
            self.stray = Some(moment.clone());
        }
        if !is_legal {
            self.illegal = Some(moment);
        }
    }

    fn check_limits(&self) -> Result<(), ReadError> {
        let positions = || 3u64.saturating_pow(self.game.largest.into());
        let wanders =
            self.stray.is_some() && self.game.moves > positions().saturating_add(MOST_REPEATS);
        let limit = if self.moves > MOST_MOVES {
            format!("has more than {} (26 disks)", count(MOST_MOVES, "move"))
        } else if wanders || self.echoes > MOST_REPEATS {
            format!("goes round in circles for more than {}", count(MOST_REPEATS, "move"))
        } else {
            return Ok(());
        };
        Err(ReadError::Limit(format!("the input {limit}, which is the limit")))
    }

    /// A line that names pegs before the first move, or after the last, casts doubt only on a fault
    /// at that end.
    pub(crate) fn doubt_the_ends(&mut self, leading: Option<u64>, trailing: Option<u64>) {
        let suspect = match &self.illegal {
            // A solution that has lost its first move starts with disk 2.
            Some(Moment { number: 1, .. }) => leading,
            Some(Moment { number: 2, .. }) if self.largest_after.is_none() => leading,
            None if !self.game.could_be_over() => trailing,
            _ => None,
        };
        self.doubtful_line = self.doubtful_line.or(suspect);
    }

    /// After a fault the disks are best judged by the length of the whole, or else by their numbers.
    pub(crate) fn likely_disks(&self) -> Disks {
        let by_length = (self.moves as f64 + 1.0).log2().round() as u8;
        let suggested = match self.largest_after {
            _ if self.illegal.is_none() => 0,
            Some((largest, _)) if !(self.moves + 1).is_power_of_two() => largest,
            _ => by_length,
        };
        Disks::new(suggested.max(self.game.largest)).unwrap_or(Disks::MAX)
    }

    /// Where the largest disk went, or failing that, where the first move was heading.
    pub(crate) fn likely_target(&self, disks: Disks) -> Peg {
        let source = self.game.source;
        let so_far = self.game.towers.peg_of(disks.get());
        let by_number =
            self.largest_after.filter(|&(disk, _)| disk == disks.get()).map(|(_, to)| to);
        let halfway =
            self.halfway_pegs.last().copied().flatten().filter(|_| self.moves == disks.moves());
        let start = Towers::from_fn(disks, |_| source);
        let first = self.first.as_ref().and_then(|first| first.attempt.clone().ok());
        let heading =
            Peg::ALL.into_iter().find(|&peg| first.is_some() && start.next_toward(peg) == first);
        let mut candidates =
            [so_far, by_number, halfway, heading].into_iter().flatten().chain(Peg::ALL);
        candidates.find(|&peg| peg != source).unwrap_or(Peg::Right)
    }
}
