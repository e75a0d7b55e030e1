//! Deciding which of a transcript's matches are moves, and whether a verdict on them can be trusted.

use std::io::Read;

use anyhow::{Result, bail, ensure};
use hanoi_core::Peg;
use hanoi_transcript::{Reader, Reading, WrittenMove};

use super::game::Game;
use super::record::Record;
use super::{Given, Judgement};
use hanoi_referee::Terms;
use hanoi_text::listed;

/// How many remarks in the shape of a move may follow the last move.
const MOST_REMARKS: usize = 8;

pub(crate) fn judge(
    mut reader: Reader<impl Read>,
    reading: &Reading,
    given: &Given,
) -> Result<Judgement> {
    let names = peg_names(reading, given)?;
    let peg_named = |name: &Option<String>| {
        Peg::ALL.into_iter().find(|&peg| name.as_ref() == Some(&names[peg as usize]))
    };
    let likely_source = reader.likely_source(reading).map(|index| Peg::ALL[index]);
    let heading = reader.opens_with_heading(reading);
    if heading {
        reader.next_move(reading)?;
    }
    let target = peg_named(&given.target);
    let mut sources = peg_named(&given.source).into_iter().chain(likely_source).chain(Peg::ALL);
    let source = sources.find(|&peg| Some(peg) != target).unwrap_or(Peg::Left);
    let mut record = Record::new(Game::new(source, given.disks), reading.smallest_disk());
    let remarks = play_all(&mut reader, reading, &mut record)?;

    if let (Some(solutions), Some(illegal)) = (record.restarts.several(), &record.illegal) {
        bail!(
            "the input holds several solutions (at least {solutions}; the second has begun by \
             line {}); check one at a time",
            illegal.line
        );
    }
    let expects_none = reader.is_blank() || given.disks.is_some_and(|disks| disks.get() == 0);
    ensure!(
        record.moves > 0 || expects_none,
        "nothing in the input matches {}",
        reading.as_flags()
    );

    let terms = Terms { pegs: names, smallest_disk: reading.smallest_disk(), order: Peg::ALL };
    let ignored = reader.skipped().lines + u64::from(heading) + remarks;
    let judgement = Judgement::of(&record, given, target, terms, reading.templates(), ignored);
    if let Some(line) = judgement.doubtful_line.filter(|_| given.formats.is_empty()) {
        bail!(
            "the moves that fit one shape are not a shortest solution, but line {line} has another \
             shape and may be a move too; pass {} to ignore that line, and add a second --format \
             to read it",
            reading.as_flags()
        );
    }
    Ok(judgement)
}

/// Plays every move, and returns how many matches at the end were remarks.
fn play_all(reader: &mut Reader<impl Read>, reading: &Reading, record: &mut Record) -> Result<u64> {
    let mut next = reader.next_move(reading)?;
    let leading = reader.skipped();
    let mut lines_skipped = leading.lines;
    let mut held: Vec<WrittenMove> = Vec::new();
    while let Some(written) = next {
        let after_text =
            std::mem::replace(&mut lines_skipped, reader.skipped().lines) < lines_skipped;
        // `Moved the tower from A to C` is a remark, unless more moves follow.
        let stands_out = (written.shares_line && reading.is_line_by_line())
            || (written.pegs.is_err() && written.disk.is_none());
        let may_be_last =
            record.moves > 0 && (written.follows_words || record.game.could_be_over());
        if stands_out && may_be_last && held.len() < MOST_REMARKS {
            held.push(written);
        } else {
            held.drain(..).try_for_each(|earlier| record.play(&earlier, false))?;
            record.play(&written, after_text)?;
        }
        next = reader.next_move(reading)?;
    }
    let trailing = reader.skipped().lookalike_line.filter(|&line| line >= record.last_line);
    record.doubt_the_ends(
        leading.lookalike_line,
        held.first().map(|remark| remark.line).or(trailing),
    );
    Ok(held.len() as u64)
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
