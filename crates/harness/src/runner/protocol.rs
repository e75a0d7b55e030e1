//! The words that a harness and a runner exchange.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use hanoi_core::{Move, Peg};
use hanoi_experiment::figures::Build;
use hanoi_experiment::sizes::Size;

pub(super) const VERSION: u32 = 1;
/// Starts each line of a reply, which sets it apart from whatever else the process prints.
pub(super) const MARK: char = '@';
const UNMEASURED: &str = "-";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Request {
    Hello { version: u32 },
    Run { task: Task, size: Size, solver: String },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Task {
    /// Send the moves.
    Moves,
    /// Judge them on the spot, which is many times quicker. Only this program is asked to.
    Verify,
    Time {
        workload: String,
        iterations: u64,
    },
    Memory,
    /// The rise in resident memory. Only a benchmark's runner is asked for it.
    Resident,
    Operations,
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (task, size, solver) = match self {
            Self::Hello { version } => return write!(f, "hello {version}"),
            Self::Run { task, size, solver } => (task, size, solver),
        };
        match task {
            Task::Moves => write!(f, "moves"),
            Task::Verify => write!(f, "verify"),
            Task::Time { workload, iterations } => write!(f, "time {workload} {iterations}"),
            Task::Memory => write!(f, "memory"),
            Task::Resident => write!(f, "resident"),
            Task::Operations => write!(f, "operations"),
        }?;
        write!(f, " {size} {solver}")
    }
}

impl FromStr for Request {
    type Err = anyhow::Error;

    fn from_str(mut line: &str) -> Result<Self> {
        let rest = &mut line;
        let task = match take_word(rest) {
            "hello" => return Ok(Self::Hello { version: take_number(rest)? }),
            "moves" => Task::Moves,
            "verify" => Task::Verify,
            "memory" => Task::Memory,
            "operations" => Task::Operations,
            "time" => {
                let workload = take_word(rest).to_owned();
                Task::Time { workload, iterations: take_number(rest)? }
            }
            unknown => bail!("{unknown:?} is not a request"),
        };
        let size = take_number(rest)?;
        Ok(Self::Run { task, size, solver: rest.to_string() })
    }
}

/// Removes the first word, and the space after it.
pub(super) fn take_word<'a>(text: &mut &'a str) -> &'a str {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    *text = rest;
    word
}

pub(super) fn take_number<T: FromStr>(text: &mut &str) -> Result<T> {
    let word = take_word(text);
    word.parse().ok().with_context(|| format!("{word:?} is not a whole number in range"))
}

/// A number that is all that is left of a line. After it, a unit would change its meaning.
pub(super) fn read_number<T: FromStr>(mut text: &str) -> Result<T> {
    let number = take_number(&mut text)?;
    ensure!(text.is_empty(), "the line should end before {text:?}");
    Ok(number)
}

pub(super) fn write_figures<const N: usize>(figures: [Option<u64>; N]) -> String {
    figures
        .map(|figure| figure.map_or(UNMEASURED.to_owned(), |figure| figure.to_string()))
        .join(" ")
}

pub(super) fn read_figures<const N: usize>(mut text: &str) -> Result<[Option<u64>; N]> {
    ensure!(text.split(' ').count() == N, "there should be {N} figures");
    let mut figures = [None; N];
    for figure in &mut figures {
        let mut word = take_word(&mut text);
        if word != UNMEASURED {
            *figure = Some(take_number(&mut word)?);
        }
    }
    Ok(figures)
}

pub(super) fn write_move(Move { disk, from, to }: Move) -> String {
    format!("{disk} {} {}", from as u8, to as u8)
}

pub(super) fn take_move(text: &mut &str) -> Result<Move> {
    let disk = take_number(text)?;
    let mut take_peg = || {
        let number: usize = take_number(text)?;
        Peg::ALL.get(number).copied().with_context(|| format!("there is no peg {number}"))
    };
    Ok(Move::new(disk, take_peg()?, take_peg()?))
}

pub(super) fn write_facts(build: Build) -> Vec<String> {
    let facts = [
        ("compiler", Some(build.compiler)),
        ("profile", Some(build.profile)),
        ("opt_level", Some(build.opt_level)),
        ("flags", Some(build.flags)),
        ("target", Some(build.target)),
        ("lto", build.lto),
        ("codegen_units", build.codegen_units),
        ("threads", build.threads.map(|threads| threads.to_string())),
    ];
    facts.into_iter().filter_map(|(key, value)| Some(format!("{key} {}", value?))).collect()
}

/// An unknown key is passed over, so that a later runner may say more.
pub(super) fn read_fact(mut text: &str, build: &mut Build) -> Result<()> {
    let (key, value) = (take_word(&mut text), text.to_owned());
    match key {
        "compiler" => build.compiler = value,
        "profile" => build.profile = value,
        "opt_level" => build.opt_level = value,
        "flags" => build.flags = value,
        "target" => build.target = value,
        "lto" => build.lto = Some(value),
        "codegen_units" => build.codegen_units = Some(value),
        "threads" => build.threads = Some(take_number(&mut text)?),
        _ => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_read_back_as_written() {
        for line in [
            "hello 1",
            "moves 3 a",
            "verify 0 a",
            "time print 20 14 my  solver",
            "memory 64 左",
            "operations 1 a",
        ] {
            assert_eq!(line.parse::<Request>().unwrap().to_string(), line);
        }
    }

    #[test]
    fn figures_and_facts_read_back_as_written() {
        assert_eq!(write_figures([Some(0), None]), "0 -");
        assert_eq!(read_figures("0 -").unwrap(), [Some(0), None]);
        assert!(read_figures::<3>("0 -").is_err() && read_figures::<1>("0 -").is_err());

        let (build, mut read) = (crate::probe::this_build(), Build::default());
        write_facts(build.clone()).iter().for_each(|fact| read_fact(fact, &mut read).unwrap());
        assert_eq!(read, build);
    }
}
