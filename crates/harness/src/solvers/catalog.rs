//! Finding solvers by the names that users type.

use anyhow::{Result, ensure};
use hanoi_experiment::solver_info::{CONTROL, no_such_solver};

use super::entry::Entry;
use super::list::specimen;

/// The solvers that a command can use.
pub(crate) struct Catalog {
    pub(crate) listed: Vec<Entry>,
    pub(crate) specimen: Entry,
}

impl Catalog {
    pub(crate) fn new(listed: Vec<Entry>) -> Result<Self> {
        let catalog = Self { listed, specimen: specimen() };
        for (index, name) in catalog.all().map(Entry::name).enumerate() {
            ensure!(name != CONTROL, "the solver name {name:?} is reserved");
            ensure!(
                !name.is_empty() && name == name.trim() && !name.contains(','),
                "the solver name {name:?} is empty, has a comma, or starts or ends with a space"
            );
            let is_new = catalog.all().take(index).all(|earlier| earlier.name() != name);
            ensure!(is_new, "two solvers are named {name:?}");
        }
        Ok(catalog)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Entry> {
        self.listed.iter().chain([&self.specimen])
    }

    pub(crate) fn find(&self, name: &str) -> Result<&Entry> {
        let found = self.all().find(|entry| entry.name() == name);
        found.ok_or_else(|| no_such_solver(name, self.all().map(Entry::name)))
    }

    /// The named solvers, once each and in the list's order; or every listed one if none is named.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<Entry>> {
        if names.is_empty() {
            return Ok(self.listed.clone());
        }
        let named = names.iter().map(|name| self.find(name.trim()).map(Entry::name));
        let named = named.collect::<Result<Vec<_>>>()?;
        Ok(self.all().filter(|entry| named.contains(&entry.name())).cloned().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers;

    #[test]
    fn every_parent_is_in_the_list() {
        let catalog = Catalog::new(solvers()).unwrap();
        let parents: Vec<_> = catalog.all().filter_map(|entry| entry.info.parent.clone()).collect();
        assert!(parents.iter().all(|parent| catalog.find(parent).is_ok()));
    }

    #[test]
    fn names_that_would_confuse_a_report_are_refused() {
        for name in ["control", "counting", "", "a,b", " a"] {
            let mut listed = solvers();
            listed.push(Entry::new(name, hanoi_memoized::Memoized));
            let message = Catalog::new(listed).err().unwrap().to_string();
            assert!(message.contains(&format!("{name:?}")), "{message}");
        }
    }
}
