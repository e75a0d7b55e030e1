//! Deciding which of a transcript's matches are moves, and whether a verdict on them can be trusted.

use std::io::Read;

use anyhow::{Result, bail, ensure};
use hanoi_core::Peg;
use hanoi_transcript::{Reader, Reading, WrittenMove};

use super::game::Game;
use super::record::{Moment, Record};
use super::{Given, Judgement};
use crate::fault::Terms;
use crate::text::listed;

/// How many remarks in the shape of a move may follow a finished solution.
const MOST_REMARKS: usize = 8;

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
