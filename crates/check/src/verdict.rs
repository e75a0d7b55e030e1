//! How one game came out.

use hanoi_core::{Disks, Peg, Towers};
use hanoi_referee::Terms;
use hanoi_text::{count, grouped, listed};

use crate::game::{Game, Moment};
use crate::judgement::{Fault, Judgement, Verdict};

/// Judges a game that is over. The size and the target are worked out unless they are given.
pub(crate) fn of(game: &Game, disks: Option<Disks>, target: Option<&String>) -> Judgement {
    let disks = disks.unwrap_or_else(|| likely_disks(game));
    let named = [Peg::Mid, Peg::Right]
        .into_iter()
        .find(|&peg| Some(&game.terms.pegs[peg as usize]) == target);
    let target = named.unwrap_or_else(|| likely_target(game, disks));
    let terms =
        Terms { order: [Peg::Left, Peg::ALL[3 - target as usize], target], ..game.terms.clone() };
    let shown =
        |towers: &Towers| Towers::from_fn(disks, |disk| towers.peg_of(disk).unwrap_or(Peg::Left));
    let due = |towers: &Towers| shown(towers).next_toward(target);
    let at = |moment: &Moment, reason| Fault {
        number: Some(moment.number),
        line: Some(moment.line),
        reason,
    };

    let differs = |moment: &&Moment| moment.attempt.clone().ok() != due(&moment.before);
    let first_difference =
        game.first.iter().chain(&game.departure).find(differs).and_then(|moment| {
            Some(at(
                moment,
                terms.difference(due(&moment.before), Some(moment.attempt.clone().ok()?)),
            ))
        });
    let at_difference = |reason| {
        let place = first_difference.as_ref();
        Fault {
            number: place.and_then(|place| place.number),
            line: place.and_then(|place| place.line),
            reason,
        }
    };
    let (towers, made) = (shown(game.towers()), count(game.moves, "move"));
    let (verdict, fault) = match (&game.illegal, towers.gathered_on()) {
        (Some(moment), _) => {
            (Verdict::Illegal, Some(at(moment, why_illegal(game, moment, towers))))
        }
        _ if due(&towers).is_none() && game.moves == disks.moves() => (Verdict::Optimal, None),
        _ if due(&towers).is_none() => {
            let reason = format!("it takes {made}, where {} will do", grouped(disks.moves()));
            (Verdict::Longer, Some(at_difference(reason)))
        }
        (_, Some(peg)) if peg != Peg::Left => {
            let reason = format!(
                "it ends with the tower on {}, not on {}",
                terms.peg(peg),
                terms.peg(target)
            );
            (Verdict::WrongPeg, Some(at_difference(reason)))
        }
        _ => {
            let reason = format!("it stops after {made}, with the tower unfinished");
            let line = Some(game.lines.1).filter(|&line| line > 0);
            (Verdict::Incomplete, Some(Fault { number: Some(game.moves + 1), line, reason }))
        }
    };

    let mut findings: Vec<String> =
        first_difference.iter().map(|fault| fault.finding("differs")).collect();
    findings.extend(fault.iter().map(|fault| match (verdict, fault.line) {
        (Verdict::Illegal, _) => fault.finding("is illegal"),
        (Verdict::Incomplete, Some(line)) => format!("{} (line {line})", fault.reason),
        _ => fault.reason.clone(),
    }));
    if matches!(verdict, Verdict::Illegal | Verdict::Incomplete) {
        findings.push(format!("due from this position: {}", terms.spell(due(&towers))));
    }
    let account = match (&fault, game.moves) {
        (None, _) => String::new(),
        (_, 0) => "\n  there are no moves at all".to_owned(),
        _ => format!("\n{}", terms.account(&findings, &towers)),
    };
    let name = |peg| {
        Some(terms.peg(peg).to_owned()).filter(|name| name != Terms::UNNAMED && game.moves > 0)
    };
    let (disks, moves, source, target) = (disks.get(), game.moves, name(Peg::Left), name(target));
    Judgement {
        verdict,
        disks,
        source,
        target,
        moves,
        fault,
        first_difference,
        account,
        ..Judgement::default()
    }
}

/// The broken rule, and then whatever is wrong with the moves as a whole.
fn why_illegal(game: &Game, moment: &Moment, mut towers: Towers) -> String {
    let (terms, wreck) = (&game.terms, &game.wreck);
    let rule = match &moment.attempt {
        Ok(attempt) => {
            towers.apply(*attempt).err().map(|rule| terms.broken_rule(&rule)).unwrap_or_default()
        }
        Err(name) => format!("{name} is a fourth peg"),
    };
    let opening = game.first.as_ref().and_then(|first| first.attempt.clone().ok());
    let is_one_move = wreck.recent == [opening.map(|first| (first.from, first.to)); 2]
        && wreck.repeats + 3 >= game.moves;
    let mut pegs: Vec<String> =
        terms.pegs.iter().filter(|name| *name != Terms::UNNAMED).cloned().collect();
    pegs.extend(wreck.extra_pegs.iter().cloned());
    match pegs.len() {
        _ if is_one_move && opening.is_some() => {
            format!("{rule}; the same move is repeated {} times", grouped(game.moves))
        }
        2 if game.moves > 1 => format!("{rule}; the moves use only two pegs, {}", listed(&pegs)),
        3 => rule,
        4 if moment.attempt.is_err() => rule,
        4.. => format!("{rule}; the moves use more than three pegs: {}", listed(&pegs)),
        _ => rule,
    }
}

/// After a fault, the size is best told by a length that is just a solution's: 2^n - 1 moves, or
/// 3^n - 1 between neighbouring pegs. Failing that, by the disks' numbers. Other extra moves say nothing.
fn likely_disks(game: &Game) -> Disks {
    let size_for = |moves: u64, base: u64| {
        Some((moves + 1).ilog(base) as u8).filter(|&n| base.pow(n.into()) == moves + 1)
    };
    let by_number = game.wreck.largest.map(|(disk, _)| disk);
    // One move lost or doubled is a slip within a solution, unless the tower was already complete.
    let by_near_length = size_for(game.moves + 1, 2).or(size_for(game.moves.max(1) - 1, 2));
    let by_near_length = by_near_length.filter(|_| game.largest < 3 || !game.could_be_over());
    let suggested = by_number
        .filter(|&disk| disk > 1)
        .or(size_for(game.moves, 2))
        .or(size_for(game.moves, 3))
        .or(by_near_length);
    let suggested = suggested.filter(|_| game.illegal.is_some()).unwrap_or(0);
    Disks::new(suggested.max(game.largest).max(1)).unwrap_or(Disks::MAX)
}

/// Where the largest disk went, or else where the last move went, or the first was heading.
fn likely_target(game: &Game, disks: Disks) -> Peg {
    let wreck = &game.wreck;
    let by_number = wreck.largest.filter(|&(disk, _)| disk == disks.get()).map(|(_, to)| to);
    let halfway = wreck.halfway.filter(|_| game.moves == disks.moves());
    let first = game.first.as_ref().and_then(|first| first.attempt.clone().ok());
    let heading = Peg::ALL.into_iter().find(|&peg| Towers::new(disks).next_toward(peg) == first);
    let guesses = [
        game.towers().peg_of(disks.get()),
        by_number,
        halfway,
        wreck.recent[1].map(|(_, to)| to),
        heading,
    ];
    guesses.into_iter().flatten().find(|&peg| peg != Peg::Left).unwrap_or(Peg::Right)
}
