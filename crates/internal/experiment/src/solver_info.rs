//! What lists, saved runs and reports say about a solver.

use std::collections::BTreeSet;

use anyhow::anyhow;
use serde::{Deserialize, Serialize};

/// Every ratio of Hanoi's is a time divided by this solver's.
pub const BASELINE: &str = "from-to-other";
/// The baseline's name when it is entered a second time, to show the noise.
pub const CONTROL: &str = "control";
/// More would not fit in a report's time, or on its charts.
pub const MOST_SOLVERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SolverInfo {
    pub name: String,
    pub family: Family,
    pub parent: Option<String>,
    /// What changes from the parent.
    pub idea: String,
    /// What it is, for someone who has not met the parent.
    #[serde(default)]
    pub summary: String,
    pub kind: Option<Kind>,
    /// Whether it uses every core, and so is disturbed by work on any of them.
    #[serde(default)]
    pub threaded: bool,
    /// Whether it was given as a loop of the user's, and is none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub still_recurses: bool,
}

/// Solvers that share a chart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    Classic,
    Step,
    Shortcut,
    #[default]
    Other,
}

/// Where a solver keeps the work that is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Recursion,
    StackLoop,
    PlainLoop,
}

impl Kind {
    pub fn is_loop(self) -> bool {
        self != Self::Recursion
    }
}

/// A solver's name within a sentence. Pages set what is between backticks apart from plain words.
pub(crate) fn marked(name: &str) -> String {
    format!("`{}`", name.replace('`', "'"))
}

impl SolverInfo {
    /// A solver of which nothing is known but its name.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

/// The error for a name that is not among `known`, with the likeliest of those, or else all.
pub fn no_such_solver<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    /// A slip or two of the fingers leaves a name more alike than this.
    const ALIKE: f64 = 0.8;
    let known: BTreeSet<&str> = known.collect();
    let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), known);
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > ALIKE => {
            anyhow!("no solver is named {name:?}; did you mean {nearest:?}?")
        }
        _ => anyhow!("no solver is named {name:?}; there are {}", Vec::from_iter(known).join(", ")),
    }
}
