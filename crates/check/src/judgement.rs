//! The verdict on a transcript, with what was assumed to reach it.

use std::fmt;

use hanoi_core::{Disks, Peg, Towers};
use serde::Serialize;

use super::Given;
use super::record::{Moment, Record};
use hanoi_referee::Terms;
use hanoi_text::{count, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Optimal,
    Longer,
    Incomplete,
    WrongPeg,
    Illegal,
    /// The program crashed or passed a limit. Only `--run` gives this.
    Failed,
}

/// Serialises as the output of `check --json`.
#[derive(Debug, Serialize)]
pub struct Judgement {
    pub verdict: Verdict,
    pub disks: u8,
    pub source: Option<String>,
    pub target: Option<String>,
    pub moves: u64,
    /// The commonest of `formats`.
    pub format: Option<String>,
    pub fault: Option<Fault>,
    pub first_difference: Option<Fault>,
    pub formats: Vec<String>,
    pub ignored_lines: u64,
    #[serde(skip)]
    pub(crate) doubtful_line: Option<u64>,
    /// What went wrong, for people.
    #[serde(skip)]
    pub(crate) account: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fault {
    #[serde(rename = "move")]
    pub number: Option<u64>,
    pub line: Option<u64>,
    pub reason: String,
}

impl Fault {
    fn at(moment: &Moment, reason: String) -> Self {
        Self { number: Some(moment.number), line: Some(moment.line), reason }
    }

    fn finding(&self, verb: &str) -> String {
        let (number, line) = (self.number.unwrap_or(0), self.line.unwrap_or(0));
        format!("move {number} (line {line}) {verb}: {}", self.reason)
    }
}

impl Judgement {
    pub(crate) fn of(
        record: &Record,
        given: &Given,
        target: Option<Peg>,
        mut terms: Terms,
        formats: Vec<String>,
        ignored_lines: u64,
    ) -> Self {
        let disks = given.disks.unwrap_or_else(|| record.likely_disks());
        let source = record.game.source;
        let target = target.unwrap_or_else(|| record.likely_target(disks));
        terms.order = [source, Peg::ALL[3 - source as usize - target as usize], target];
        let shown =
            |towers: &Towers| Towers::from_fn(disks, |disk| towers.peg_of(disk).unwrap_or(source));
        let due = |towers: &Towers| shown(towers).next_toward(target);

        let differs =
            |moment: &&Moment| moment.attempt.as_ref().ok() != due(&moment.before).as_ref();
        let first_difference =
            record.first.iter().chain(&record.stray).find(differs).and_then(|moment| {
                let got = moment.attempt.as_ref().ok()?;
                Some(Fault::at(moment, terms.difference(due(&moment.before), Some(*got))))
            });
        let mut findings: Vec<_> =
            first_difference.iter().map(|fault| fault.finding("differs")).collect();
        let ended = |reason: String| {
            let place = first_difference.clone().unwrap_or(Fault {
                number: None,
                line: None,
                reason: String::new(),
            });
            (Fault { reason: reason.clone(), ..place }, reason)
        };

        let towers = shown(&record.game.towers);
        let (verdict, fault) = match (&record.illegal, towers.gathered_on()) {
            (Some(moment), _) => {
                let reason = match &moment.attempt {
                    Ok(attempt) => {
                        towers.clone().apply(*attempt).err().map(|rule| terms.broken_rule(&rule))
                    }
                    Err(name) => Some(format!("{name} is a fourth peg")),
                };
                let fault = Fault::at(moment, reason.unwrap_or_default());
                (Verdict::Illegal, Some((fault.clone(), fault.finding("is illegal"))))
            }
            (None, _) if due(&towers).is_none() && record.moves == disks.moves() => {
                (Verdict::Optimal, None)
            }
            (None, _) if due(&towers).is_none() => {
                let (made, shortest) = (count(record.moves, "move"), grouped(disks.moves()));
                (Verdict::Longer, Some(ended(format!("it takes {made}, where {shortest} will do"))))
            }
            (None, Some(peg)) if record.game.largest == disks.get() => {
                let (reached, wanted) = (terms.peg(peg), terms.peg(target));
                (
                    Verdict::WrongPeg,
                    Some(ended(format!("it ends with the tower on {reached}, not on {wanted}"))),
                )
            }
            (None, _) => {
                let reason = format!(
                    "it stops after {}, with the tower unfinished",
                    count(record.moves, "move")
                );
                let line = Some(record.last_line).filter(|&line| line > 0);
                let finding = line.map_or(reason.clone(), |line| format!("{reason} (line {line})"));
                (
                    Verdict::Incomplete,
                    Some((Fault { number: Some(record.moves + 1), line, reason }, finding)),
                )
            }
        };
        let (fault, finding) = fault.unzip();
        findings.extend(finding);
        if matches!(verdict, Verdict::Illegal | Verdict::Incomplete) {
            findings.push(format!("due from this position: {}", terms.spell(due(&towers))));
        }
        let name = |peg: Peg| Some(terms.peg(peg).to_owned()).filter(|name| name != Terms::UNNAMED);
        Self {
            verdict,
            disks: disks.get(),
            source: name(source),
            target: name(target),
            moves: record.moves,
            format: formats.first().cloned(),
            account: fault.is_some().then(|| match record.moves {
                0 => "  there are no moves at all".to_owned(),
                _ => terms.account(&findings, &towers),
            }),
            doubtful_line: record.doubtful_line.filter(|_| fault.is_some()),
            fault,
            first_difference,
            formats,
            ignored_lines,
        }
    }

    /// The verdict on a program that gave nothing to judge.
    pub(crate) fn failed(disks: Disks, given: &Given, reason: String, errors: &str) -> Self {
        let errors = errors.lines().map(|line| format!("\n      {line}"));
        Self {
            verdict: Verdict::Failed,
            disks: disks.get(),
            source: given.source.clone(),
            target: given.target.clone(),
            moves: 0,
            format: None,
            account: Some(format!("  {reason}{}", errors.collect::<String>())),
            fault: Some(Fault { number: None, line: None, reason }),
            first_difference: None,
            formats: Vec::new(),
            ignored_lines: 0,
            doubtful_line: None,
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = serde_json::to_value(self.verdict).map_err(|_| fmt::Error)?;
        write!(f, "{}: {}", verdict.as_str().unwrap_or_default(), count(self.disks, "disk"))?;
        if let (Some(source), Some(target)) = (&self.source, &self.target) {
            write!(f, " from {source} to {target}")?;
        }
        if self.verdict != Verdict::Failed {
            write!(f, ", {}", count(self.moves, "move"))?;
        }
        if let Some(account) = &self.account {
            write!(f, "\n{account}")?;
        }
        if !self.formats.is_empty() {
            let formats: Vec<_> = self.formats.iter().map(|format| format!("'{format}'")).collect();
            write!(
                f,
                "\nRead as {}, ignoring {}.",
                formats.join(" and "),
                count(self.ignored_lines, "line")
            )?;
        }
        if let Some(line) = self.doubtful_line {
            write!(
                f,
                "\nLine {line} has text that does not fit; if it is a move, add a --format for it."
            )?;
        }
        Ok(())
    }
}
