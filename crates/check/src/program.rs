//! Checking a program across numbers of disks.

use std::collections::BTreeMap;
use std::io::Seek;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hanoi_core::Disks;
use hanoi_transcript::{ReadError, Reader, Reading};

use super::process::{self, Ending, Limits};
use super::{Given, Judgement, Verdict, judge};
use hanoi_text::count;

/// Output for this many disks repeats enough to show its template, and is quick for any program.
const TEACHING_DISKS: u8 = 4;

type Lesson = Result<Reading, Option<anyhow::Error>>;

pub struct Program<'a> {
    should_stop: &'a dyn Fn() -> bool,
    words: Vec<String>,
    timeout: Duration,
    /// Runs that were made early, to learn the template, so that no size runs twice.
    endings: BTreeMap<Disks, Ending>,
}

impl<'a> Program<'a> {
    /// Splits `command` as a shell would, but gives nothing else in it any special meaning.
    pub fn new(
        command: &str,
        timeout: Duration,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Result<Self> {
        let words =
            shell_words::split(command).context("cannot split the --run command into words")?;
        ensure!(!words.is_empty(), "the --run command is empty");
        Ok(Self { should_stop, words, timeout, endings: BTreeMap::new() })
    }

    /// The judgement for the smallest size that `passes` rejects, or else for the last size.
    pub fn check(
        &mut self,
        sizes: &[Disks],
        mut given: Given,
        passes: impl Fn(Verdict) -> bool,
    ) -> Result<Judgement> {
        let taught = match self.learn(sizes, &given)? {
            Ok(reading) => Some(reading),
            // A crash explains more than the doubt that it causes, and needs no template.
            Err(Some(doubt)) if self.failure_in_hand(&given).is_none() => {
                return Err(doubt);
            }
            Err(_) => None,
        };
        let mut shown: Option<Judgement> = None;
        for &disks in sizes {
            given.disks = Some(disks);
            let ending = self.endings.remove(&disks).map_or_else(|| self.run(disks), Ok)?;
            let judged = judge_ending(ending, taught.as_ref(), &given).or_else(|error| {
                self.failure_in_hand(&given).filter(|_| taught.is_none()).ok_or(error)
            });
            let judgement = judged.with_context(|| at(disks))?;
            if !passes(judgement.verdict) {
                return Ok(judgement);
            }
            // The pegs of one size hold for the rest, which catches a target that follows parity.
            given.source = given.source.or(judgement.source.clone());
            given.target = given.target.or(judgement.target.clone());
            // An accepted `longer` at any size must not be reported as `optimal`.
            let is_longer = |judgement: &Judgement| judgement.verdict == Verdict::Longer;
            shown = shown
                .filter(|earlier| is_longer(earlier) && !is_longer(&judgement))
                .or(Some(judgement));
        }
        shown.context("there are no numbers of disks to try")
    }

    /// A reading from one of the few sizes nearest to [`TEACHING_DISKS`], or else the first reason
    /// why their output was unclear, if it was.
    fn learn(&mut self, sizes: &[Disks], given: &Given) -> Result<Lesson> {
        let mut nearest: Vec<Disks> =
            sizes.iter().copied().filter(|disks| disks.get() > 1).collect();
        nearest.sort_by_key(|disks| disks.get().abs_diff(TEACHING_DISKS));
        let mut doubt = None;
        for disks in nearest.into_iter().take(4) {
            let ending = self.run(disks)?;
            let Ending::Printed(output) = self.endings.entry(disks).or_insert(ending) else {
                continue;
            };
            let reading = Reader::new(&*output).and_then(|reader| given.reading(&reader));
            output.rewind()?;
            match reading {
                Ok(reading) if reading.peg_names().len() == 3 => return Ok(Ok(reading)),
                Err(error) => doubt = doubt.or(Some(anyhow::Error::from(error).context(at(disks)))),
                _ => {}
            }
        }
        Ok(Err(doubt))
    }

    fn failure_in_hand(&self, given: &Given) -> Option<Judgement> {
        self.endings.iter().find_map(|(&disks, ending)| match ending {
            Ending::Failed { reason, errors } => {
                Some(Judgement::failed(disks, given, reason.clone(), errors))
            }
            Ending::Printed(_) => None,
        })
    }

    fn run(&self, disks: Disks) -> Result<Ending> {
        let number = disks.to_string();
        let words: Vec<String> =
            self.words.iter().map(|word| word.replace("{n}", &number)).collect();
        let input = if words == self.words { number + "\n" } else { String::new() };
        // Room for a picture of the pegs after every move, or for a solution that is not the shortest.
        let bytes = ((16 << 20) + (disks.moves() << 10)).min(4 << 30);
        let mut ending =
            process::run(&words, &input, &Limits { time: self.timeout, bytes }, self.should_stop)?;
        if let Ending::Failed { reason, .. } = &mut ending {
            reason.push_str(match input.as_str() {
                "" => "; it had the number of disks in place of {n}, and no standard input",
                _ => "; the command has no {n}, so the number of disks was its standard input",
            });
        }
        Ok(ending)
    }
}

fn at(disks: Disks) -> String {
    format!("at {}", count(disks.get(), "disk"))
}

fn judge_ending(ending: Ending, taught: Option<&Reading>, given: &Given) -> Result<Judgement> {
    let disks = given.disks.unwrap_or(Disks::MAX);
    let output = match ending {
        Ending::Printed(output) => output,
        Ending::Failed { reason, errors } => {
            return Ok(Judgement::failed(disks, given, reason, &errors));
        }
    };
    let judged = Reader::new(output).map_err(anyhow::Error::from).and_then(|reader| {
        let reading = taught.cloned().map_or_else(|| given.reading(&reader), Ok)?;
        judge::judge(reader, &reading, given)
    });
    judged.or_else(|error| match error.downcast_ref() {
        Some(ReadError::Limit(reason)) => Ok(Judgement::failed(disks, given, reason.clone(), "")),
        _ => Err(error),
    })
}
