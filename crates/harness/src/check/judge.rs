//! Playing a transcript's moves as they stream past, and noting where they first go wrong.

use std::io::Read;

use anyhow::{Result, bail, ensure};
use hanoi_core::{Move, Peg, Towers};
use hanoi_transcript::{ReadError, Reader, Reading, Skipped, WrittenMove};

use super::game::{Attempt, Game};
use super::restarts::Restarts;
use super::{Given, Judgement};
use crate::fault::Terms;
use crate::text::{count, listed};

const MOST_MOVES: u64 = 1 << 26;
/// n disks have 3^n positions. A game this much longer than that is going round in circles.
const MOST_REPEATS: u64 = 1 << 20;
/// How many remarks in the shape of a move may follow a finished solution.
const MOST_REMARKS: usize = 8;

/// A move, with the position before it.
#[derive(Clone)]
pub(super) struct Moment {
    pub(super) number: u64,
    pub(super) line: u64,
    pub(super) before: Towers,
    /// The move, or the name of the fourth peg that it uses.
    pub(super) attempt: Result<Move, String>,
}

/// All that is remembered of the moves.
pub(super) struct Record {
    pub(super) game: Game,
    pub(super) moves: u64,
    pub(super) last_line: u64,
    pub(super) first: Option<Moment>,
    /// The first move that no shortest solution starting with the same first move would make.
    pub(super) stray: Option<Moment>,
    pub(super) illegal: Option<Moment>,
    /// The largest numbered disk after the illegal move, and where it last went.
    pub(super) largest_after: Option<(u8, Peg)>,
    /// Where moves 1, 2, 4, 8 and so on went. The last is the largest disk's, if the length is right.
    pub(super) halfway_pegs: Vec<Option<Peg>>,
    /// An unread line that looks like a move, and may be what makes the others look wrong.
    pub(super) lookalike_line: Option<u64>,
    restarts: Restarts,
    smallest_disk: u8,
}

pub(super) fn judge(
    mut reader: Reader<impl Read>,
    reading: &Reading,
    given: &Given,
) -> Result<Judgement> {
    let names = peg_names(reading, given)?;
    let peg_named = |name: &Option<String>| {
        Peg::ALL.into_iter().find(|&peg| name.as_ref() == Some(&names[peg as usize]))
    };
    let mut remarks = u64::from(reader.opens_with_heading(reading));
    if remarks > 0 {
        reader.next_move(reading)?;
    }
    let mut next = reader.next_move(reading)?;
    let first_from =
        next.as_ref().and_then(|first| first.pegs.as_ref().ok()).map(|&(from, _)| Peg::ALL[from]);
    let target = peg_named(&given.target);
    let mut sources = peg_named(&given.source).into_iter().chain(first_from).chain(Peg::ALL);
    let source = sources.find(|&peg| Some(peg) != target).unwrap_or(Peg::Left);
    let mut record = Record::new(Game::new(source, given.disks), reading.smallest_disk());

    let leading = reader.skipped();
    let mut skipped = leading;
    let mut held: Vec<WrittenMove> = Vec::new();
    while let Some(written) = next {
        let before = std::mem::replace(&mut skipped, reader.skipped());
        if record.illegal.is_none() && skipped.lookalike_line != before.lookalike_line {
            record.lookalike_line = skipped.lookalike_line;
        }
        // `Moved the tower from A to C` after the last move is a remark, unless more moves follow.
        let is_loose = (written.shares_line && reading.is_line_by_line())
            || (written.pegs.is_err() && written.disk.is_none());
        if is_loose
            && held.len() < MOST_REMARKS
            && record.illegal.is_none()
            && record.game.could_be_over()
        {
            held.push(written);
        } else {
            held.drain(..).try_for_each(|earlier| record.play(&earlier, false))?;
            record.play(&written, skipped.lines > before.lines)?;
        }
        next = reader.next_move(reading)?;
    }
    remarks += held.len() as u64;

    if let (Some(solutions), Some(Moment { line, .. })) =
        (record.restarts.several(), &record.illegal)
    {
        bail!(
            "the input holds several solutions (at least {solutions}; the first is over before line {line}); check one at a time"
        );
    }
    let ending = reader.skipped();
    ensure!(
        record.moves > 0 || reader.is_blank() || given.disks.is_some_and(|disks| disks.get() == 0),
        "nothing in the input matches {}; say how one move is written with --format",
        listed(
            &reading.templates().iter().map(|template| format!("'{template}'")).collect::<Vec<_>>()
        )
    );
    record.weigh_lookalikes(leading, ending);
    let terms =
        Terms { pegs: names.clone(), smallest_disk: reading.smallest_disk(), order: Peg::ALL };
    let judgement =
        Judgement::of(&record, given, target, terms, reading.templates(), ending.lines + remarks);
    if let Some(line) = judgement.lookalike_line.filter(|_| given.formats.is_empty()) {
        bail!(
            "the moves that fit one shape are not a shortest solution, but line {line} names pegs in \
             another shape and may be a move too; pass {} to ignore that line, and add a second \
             --format to read it",
            reading.as_flags()
        );
    }
    Ok(judgement)
}

/// The three names: those in the text, then those on the command line, then a stand-in.
fn peg_names(reading: &Reading, given: &Given) -> Result<[String; 3]> {
    let mut names = reading.peg_names();
    for name in [&given.source, &given.target].into_iter().flatten() {
        if !names.contains(name) {
            ensure!(names.len() < 3, "no peg is named {name:?}; the pegs are {}", listed(&names));
            names.push(name.clone());
        }
    }
    Ok(std::array::from_fn(|at| {
        names.get(at).cloned().unwrap_or_else(|| Terms::UNNAMED.to_owned())
    }))
}

impl Record {
    fn new(game: Game, smallest_disk: u8) -> Self {
        Self {
            game,
            moves: 0,
            last_line: 0,
            first: None,
            stray: None,
            illegal: None,
            largest_after: None,
            halfway_pegs: Vec::new(),
            lookalike_line: None,
            restarts: Restarts::default(),
            smallest_disk,
        }
    }

    fn play(&mut self, written: &WrittenMove, after_text: bool) -> Result<(), ReadError> {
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
        if let Ok(attempt) = attempt {
            self.restarts.follow(attempt, after_text);
        }
        if self.moves.is_power_of_two() {
            self.halfway_pegs
                .push(attempt.ok().map(|attempt| attempt.to).filter(|_| self.illegal.is_some()));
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
        let circling = || {
            self.game.moves
                > 3u64.saturating_pow(self.game.largest.into()).saturating_add(MOST_REPEATS)
        };
        let limit = if self.moves > MOST_MOVES {
            format!(
                "the input has more than {} (26 disks), which is the limit",
                count(MOST_MOVES, "move")
            )
        } else if self.stray.is_some() && circling() {
            let (repeats, disks) = (count(MOST_REPEATS, "move"), count(self.game.largest, "disk"));
            format!(
                "the input goes round in circles: it has {repeats} more than there are positions of {disks}, which is the limit"
            )
        } else {
            return Ok(());
        };
        Err(ReadError::Limit(limit))
    }

    /// Lines before the first move or after the last cast doubt only on faults at that end.
    fn weigh_lookalikes(&mut self, leading: Skipped, ending: Skipped) {
        let suspect = match &self.illegal {
            // A solution that has lost its first move starts with disk 2.
            Some(Moment { number: 1, .. }) => leading.lookalike_line,
            Some(Moment { number: 2, .. }) if self.largest_after.is_none() => {
                leading.lookalike_line
            }
            None if !self.game.could_be_over() => {
                ending.lookalike_line.filter(|&line| line >= self.last_line)
            }
            _ => None,
        };
        self.lookalike_line = self.lookalike_line.or(suspect);
    }
}
