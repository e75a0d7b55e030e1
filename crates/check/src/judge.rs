//! Judging a whole transcript, and deciding whether the verdict can be trusted.

use std::io::Read;

use anyhow::{Result, ensure};
use hanoi_text::{count, listed};
use hanoi_transcript::{ReadError, Reader, Reading, WrittenMove};

use crate::game::{Game, MOST_REPEATS};
use crate::given::Given;
use crate::judgement::{Judgement, Verdict};
use crate::moves::Moves;
use crate::restart::{MOVES_AHEAD, Spacing, starts_anew};
use crate::verdict;

const MOST_SOLUTIONS: usize = 1000;

/// A line that may be a move, and that would change the verdict if it were.
#[derive(Debug, thiserror::Error)]
#[error("line {line} names two pegs as a move would, but is not worded like the others")]
pub struct Doubt {
    /// The line, counted from 1.
    pub line: u64,
    /// The reading of the other lines, if they are a right solution without it.
    pub sound_reading: Option<Reading>,
}

/// Judges one transcript. An error means that no verdict can be trusted.
pub fn check(input: impl Read, given: &Given) -> Result<Judgement> {
    let reader = Reader::new(input)?;
    let is_blank = reader.is_blank();
    ensure!(
        !is_blank || given.disks.is_some(),
        "the input is empty, so there are no moves to judge"
    );
    // No moves are due for no disks, so there is nothing to be unclear about.
    let expects_none = given.disks.is_some_and(|disks| disks.get() == 0);
    let reading = match given.reading(&reader) {
        Err(_) if expects_none && given.formats.is_empty() => reader.learn(&[])?,
        reading => reading?,
    };
    let judgement = judge(reader, &reading, given)?;
    let templates = reading.templates().join("' or '");
    ensure!(
        judgement.moves > 0 || is_blank || expects_none,
        "nothing in the input matches '{templates}'"
    );
    Ok(judgement)
}

pub(crate) fn judge(
    reader: Reader<impl Read>,
    reading: &Reading,
    given: &Given,
) -> Result<Judgement> {
    let names = reading.peg_names();
    for name in [&given.source, &given.target].into_iter().flatten() {
        ensure!(
            names.len() < 3 || names.contains(name),
            "no peg is named {name:?}; the pegs are {}",
            listed(&names)
        );
    }
    let (source, has_heading) = (reader.likely_source(reading), reader.opens_with_heading(reading));
    let alternative = reader.sound_alternative(reading);
    let mut moves = Moves::new(reader, reading);
    let heading = if has_heading { moves.next()? } else { None };
    let games = play_all(&mut moves, reading, given, source)?;

    let mut solutions: Vec<Judgement> = (1..)
        .zip(&games)
        .map(|(number, game)| {
            // A program may work up to the size that it was given, through each smaller one.
            let is_in_turn = number < games.len() && number == usize::from(game.largest);
            verdict::of(game, given.disks.filter(|_| !is_in_turn), given.target.as_ref())
        })
        .collect();
    let failing = solutions.iter().find(|each| !given.passes(each.verdict));
    let longer = solutions.iter().find(|each| each.verdict == Verdict::Longer);
    let mut judgement = failing.or(longer).or(solutions.last()).cloned().unwrap_or_default();
    if let Some(limit) = moves.limit.take() {
        ensure!(judgement.verdict == Verdict::Illegal, ReadError::Limit(limit));
        judgement.notes.push(format!("the rest was not read: {limit}"));
    }

    for &(line, (from, to)) in &moves.lookalikes {
        let restates = |each: &Judgement| {
            (each.source.as_ref(), each.target.as_ref()) == (names.get(from), names.get(to))
        };
        let is_inside = games.iter().any(|game| (game.lines.0..game.lines.1).contains(&line));
        // Before or after a right solution, `from A to C` is its title or its summary. In a wrong
        // one, a line before the fault may be the move that is missing.
        let matters = match (judgement.verdict, &judgement.fault) {
            (Verdict::Illegal, Some(fault)) => is_inside && Some(line) < fault.line,
            (verdict, _) => is_inside || (given.passes(verdict) && !solutions.iter().any(restates)),
        };
        let sound_reading = given.passes(judgement.verdict).then(|| reading.clone());
        ensure!(
            !matters || !given.formats.is_empty() || reading.has_commentary,
            Doubt { line, sound_reading }
        );
    }
    judgement.notes.extend(heading.iter().map(|heading| {
        format!(
            "line {} was taken for a heading, since the moves are legal only without it",
            heading.line
        )
    }));
    let skipped = moves.reader.skipped();
    judgement.notes.extend(moves.lookalikes.first().map(|(line, _)| match skipped.lookalikes {
        1 => format!("line {line} names two pegs, but was not read as a move"),
        many => format!(
            "{} name two pegs, but were not read as moves; one is line {line}",
            count(many, "line")
        ),
    }));
    if reading.by_legality {
        judgement.notes.push(
            "the text can be read in more than one way, and this one is the most legal".into(),
        );
    }

    let mut used: Vec<_> = reading.templates().into_iter().zip(&moves.counts).collect();
    used.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    judgement.formats = used.into_iter().map(|(template, _)| template).collect();
    judgement.format = judgement.formats.first().cloned();
    judgement.ignored_lines = skipped.lines + u64::from(has_heading);
    judgement.alternative = alternative.filter(|_| judgement.verdict == Verdict::Illegal);
    solutions.truncate(if games.len() > 1 { games.len() } else { 0 });
    Ok(Judgement { solutions, ..judgement })
}

/// Plays every move, in one game for each solution.
fn play_all(
    moves: &mut Moves<'_, impl Read>,
    reading: &Reading,
    given: &Given,
    source: Option<usize>,
) -> Result<Vec<Game>> {
    let names: Vec<_> = (0..moves.counts.len().max(1)).map(|at| reading.peg_names_in(at)).collect();
    let new_game = |first: Option<&WrittenMove>, source| {
        let names = &names[first.map_or(0, |first| first.template)];
        Game::new(names.clone(), reading.smallest_disk(), given, source, first)
    };
    let Some(first) = moves.next()? else { return Ok(vec![new_game(None, source)]) };
    let (mut games, mut game) = (Vec::new(), new_game(Some(&first), source));
    let (mut template, mut spacing) = (first.template, Spacing::UNKNOWN);
    game.play(&first);
    while let Some(next) = moves.next()? {
        let is_break = spacing.is_broken_by(next.line - game.lines.1) && !reading.has_commentary;
        let is_renamed = next.template != template && names[next.template] != names[template];
        if is_break || is_renamed || (game.moves + 1).is_power_of_two() {
            let fresh = new_game(Some(&next), None);
            if is_renamed || starts_anew(&game, &fresh, &moves.peek(&next, MOVES_AHEAD)?, is_break)
            {
                games.push(std::mem::replace(&mut game, fresh));
                spacing = Spacing::UNKNOWN;
            }
        }
        template = next.template;
        game.play(&next);
        if game.goes_in_circles() || games.len() >= MOST_SOLUTIONS {
            let what = match games.len() {
                MOST_SOLUTIONS => {
                    format!("holds more than {}", count(MOST_SOLUTIONS as u64, "solution"))
                }
                _ => format!("goes round in circles for more than {}", count(MOST_REPEATS, "move")),
            };
            moves.limit = Some(format!("the input {what}, which is the limit"));
            break;
        }
    }
    games.push(game);
    Ok(games)
}
