//! What is being solved, and the words in which its sizes and its work are spoken of.

use hanoi_core::Disks;
use hanoi_problem::RECURSION;
use hanoi_text::{count, grouped, listed, span};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::sizes::Size;
use crate::solver_info::{BASELINE, marked};

/// An even number, since a recursion that is inlined into itself can be a quarter quicker on every
/// other size, and the median should favour neither kind.
const HEADLINE_TOWERS: usize = 6;
/// More sizes than this are not spelled out.
const MOST_LISTED: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ProblemInfo {
    Function(FunctionInfo),
    #[default]
    Hanoi,
}

/// A function of the user's, and how it is called.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FunctionInfo {
    pub function: String,
    pub file: String,
    pub call: String,
    pub input: Option<String>,
}

impl ProblemInfo {
    pub fn of(problem: &hanoi_problem::Problem<'_>) -> Self {
        Self::Function(FunctionInfo {
            function: problem.name().to_owned(),
            file: problem.path().display().to_string(),
            call: problem.call().text().to_owned(),
            input: problem.call().input().map(str::to_owned),
        })
    }

    pub fn is_hanoi(&self) -> bool {
        *self == Self::Hanoi
    }

    pub fn function(&self) -> Option<&FunctionInfo> {
        match self {
            Self::Function(function) => Some(function),
            Self::Hanoi => None,
        }
    }

    /// What two problems are, if their times cannot be compared, as the end of a sentence.
    pub(crate) fn mismatch(&self, other: &Self) -> Option<String> {
        match (self.function(), other.function()) {
            (None, None) => None,
            (Some(ours), Some(theirs)) => (ours.function != theirs.function).then(|| {
                format!(
                    "of {}, and the other of {}",
                    marked(&ours.function),
                    marked(&theirs.function)
                )
            }),
            _ => Some("of the Tower of Hanoi, and the other of a function of your own".to_owned()),
        }
    }

    /// One thing for Hanoi, and another for a function.
    pub fn either<T>(&self, for_hanoi: T, for_a_function: T) -> T {
        if self.is_hanoi() { for_hanoi } else { for_a_function }
    }

    /// Starts the title of a page or a chart.
    pub fn title(&self) -> &str {
        self.function().map_or("Tower of Hanoi", |it| &it.function)
    }

    /// Every ratio is a time divided by this solver's.
    pub fn baseline(&self) -> &'static str {
        self.either(BASELINE, RECURSION)
    }

    /// What times are given for: a `move`, or a whole `call`.
    pub fn unit(&self) -> &'static str {
        self.either("move", "call")
    }

    /// How many of those there are at a size.
    pub fn units(&self, size: Size) -> u64 {
        let disks = u8::try_from(size).ok().and_then(|size| Disks::new(size).ok());
        self.either(disks.map_or(u64::MAX, Disks::moves), 1)
    }

    /// `5 disks`, `size 1,000`.
    pub fn at(&self, size: Size) -> String {
        self.over(&[size])
    }

    /// `1-20 disks`, `sizes 1-10`, `sizes 10, 1,000 and 100,000`. There is at least one.
    pub fn over(&self, sizes: &[Size]) -> String {
        match (self, sizes) {
            (Self::Hanoi, [only]) => count(*only, "disk"),
            (Self::Hanoi, _) => format!("{} disks", span(sizes[0], sizes[sizes.len() - 1])),
            (Self::Function(function), _) if !function.has_size() => marked(&function.call),
            (Self::Function(_), [only]) => format!("size {}", grouped(*only)),
            (Self::Function(_), _) => format!("sizes {}", spelled(sizes)),
        }
    }

    /// The largest of `sizes` that are short, since set-up costs matter least there. If none is
    /// short, the smallest. A size of 0 counts only if there is no other.
    ///
    /// A move costs the same in any large tower, so several are taken together. A function's sizes
    /// may be far apart, with a ratio each, so only one is taken.
    pub fn headline<'a>(&self, sizes: &'a [Size], short_size: Size) -> &'a [Size] {
        let sizes = sizes.strip_prefix(&[0]).filter(|rest| !rest.is_empty()).unwrap_or(sizes);
        let end = sizes.partition_point(|&size| size <= short_size).max(1);
        &sizes[end.saturating_sub(self.either(HEADLINE_TOWERS, 1))..end]
    }

    /// What this problem's files call a column or a key of Hanoi's, if they have it at all.
    pub fn key(&self, hanois: &str) -> Option<String> {
        if self.is_hanoi() {
            return Some(hanois.to_owned());
        }
        let key = hanois.replace("disks", "size").replace("disk", "size");
        (!key.starts_with("moves")).then(|| key.replace("per_move", "per_call"))
    }

    /// Plain data as JSON, with this problem's keys.
    pub fn json(&self, data: &impl Serialize) -> Value {
        self.rekeyed(serde_json::to_value(data).expect("it is plain data"))
    }

    fn rekeyed(&self, value: Value) -> Value {
        let entry = |(key, value): (String, Value)| {
            let key = self.key(&key)?;
            Some((
                if key == "size" && value.is_array() { key + "s" } else { key },
                self.rekeyed(value),
            ))
        };
        match value {
            Value::Object(entries) => entries.into_iter().filter_map(entry).collect(),
            Value::Array(items) => items.into_iter().map(|item| self.rekeyed(item)).collect(),
            plain => plain,
        }
    }
}

impl FunctionInfo {
    fn has_size(&self) -> bool {
        [&self.call].into_iter().chain(&self.input).any(|text| text.contains("{n}"))
    }
}

/// `1-10`, or `10, 1,000 and 100,000`.
pub fn spelled(sizes: &[Size]) -> String {
    let (first, last) = (sizes[0], sizes[sizes.len() - 1]);
    if last - first == sizes.len() as u64 - 1 {
        span(grouped(first), grouped(last))
    } else if sizes.len() <= MOST_LISTED {
        listed(&sizes.iter().copied().map(grouped).collect::<Vec<_>>())
    } else {
        format!("{}, {} and so on to {}", grouped(first), grouped(sizes[1]), grouped(last))
    }
}

#[cfg(test)]
pub(crate) fn made_up_function() -> ProblemInfo {
    let [function, file, call] = ["sum", "sum.rs", "sum({n})"].map(String::from);
    ProblemInfo::Function(FunctionInfo { function, file, call, input: None })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sizes::SHORT_DISKS;

    #[test]
    fn the_headline_stops_where_samples_grow_long() {
        let headline = |sizes: std::ops::RangeInclusive<Size>| {
            ProblemInfo::Hanoi.headline(&Vec::from_iter(sizes), SHORT_DISKS).to_vec()
        };
        assert_eq!(headline(1..=20), [11, 12, 13, 14, 15, 16]);
        assert_eq!(headline(0..=1), [1]);
        assert_eq!(headline(0..=0), [0]);
        assert_eq!(headline(15..=24), [15, 16]);
        assert_eq!(headline(20..=24), [20]);
        assert_eq!(made_up_function().headline(&[10, 1000, 100_000], 1000), [1000]);
    }

    #[test]
    fn sizes_are_spoken_of_as_they_are() {
        let over = |sizes: &[Size]| made_up_function().over(sizes);
        assert_eq!([over(&[7]), over(&[1, 2, 3])], ["size 7", "sizes 1-3"]);
        assert_eq!(over(&[10, 1000]), "sizes 10 and 1,000");
    }
}
