//! What the pegs are called in text.

use std::str::FromStr;

use crate::format::{FormatError, LONGEST_TEXT};

/// Three different names, parsed from `SOURCE,SPARE,TARGET`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PegNames(pub(crate) [String; 3]);

impl FromStr for PegNames {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let refuse = |cause: String| Err(FormatError(cause));
        let names: Vec<&str> = text.split(',').map(str::trim).collect();
        let Ok(names) = <[&str; 3]>::try_from(names.as_slice()) else {
            return refuse(format!("give 3 names, as SOURCE,SPARE,TARGET, not {}", names.len()));
        };
        for (index, name) in names.iter().enumerate() {
            if name.is_empty() {
                return refuse(format!("peg name {} is empty", index + 1));
            } else if name.len() > LONGEST_TEXT {
                return refuse(format!("a peg name may be at most {LONGEST_TEXT} bytes long"));
            } else if name.contains(char::is_control) {
                return refuse(format!("peg name {name:?} contains a control character"));
            } else if names[..index].contains(name) {
                return refuse(format!("peg name {name:?} is repeated"));
            }
        }
        Ok(Self(names.map(str::to_owned)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_around_names_are_dropped() {
        assert_eq!("左, old oak ,C".parse::<PegNames>().unwrap().0, ["左", "old oak", "C"]);
    }

    #[test]
    fn unusable_names_are_refused_with_their_cause() {
        for (names, cause) in [
            ("A,B", "not 2"),
            ("A,B,C,D", "not 4"),
            ("A, ,C", "name 2 is empty"),
            ("A,B,A", "\"A\" is repeated"),
            ("A,B\nb,C", "control character"),
            (&format!("A,B,{}", "c".repeat(1025)), "at most 1024"),
        ] {
            let message = names.parse::<PegNames>().unwrap_err().to_string();
            assert!(message.contains(cause), "{names}: {message}");
        }
    }
}
