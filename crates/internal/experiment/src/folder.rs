//! Replacing a set of files in a folder: all of them or none, and no one else's.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempPath;

use crate::files::{File, staging_in, write_to_disk};
use crate::interrupt::Deferred;

/// Moves a file, without replacing another.
type Rename<'a> = &'a mut dyn FnMut(&Path, &Path) -> io::Result<()>;

/// A folder that is known to be writable, and in which some names are ours to replace.
pub struct Folder {
    path: PathBuf,
    /// Those of the names that were in use when it was claimed, with a hash of each file.
    old_files: BTreeMap<String, u64>,
}

impl Folder {
    /// Checks what can be checked before there is anything to write. Each of `names` must be free,
    /// or a file that `is_ours`.
    pub fn claim(path: &Path, names: &[String], is_ours: impl Fn(&Path) -> bool) -> Result<Self> {
        staging_in(path).with_context(|| cannot_write(path))?;
        let mut old_files = BTreeMap::new();
        for name in names {
            let file = path.join(name);
            if file.symlink_metadata().is_ok() {
                ensure!(
                    file.is_file() && is_ours(&file),
                    "{} is not from a report that this release can replace; move it, or use another folder",
                    file.display()
                );
                let hash =
                    hash_of(&file).with_context(|| format!("cannot read {}", file.display()))?;
                old_files.insert(name.clone(), hash);
            }
        }
        Ok(Self { path: path.to_owned(), old_files })
    }

    /// Puts `files` in place of all the claimed ones. If that fails, the old files are as they were
    /// and the error says where the new ones are. The last file is the first to go and the last to
    /// come, so not even a power cut leaves it with a mixed set.
    pub fn replace(&self, files: &[File]) -> Result<()> {
        self.replace_by(files, &mut rename_to_free_name)
    }

    fn replace_by(&self, files: &[File], rename: Rename<'_>) -> Result<()> {
        let _interruptions = Deferred::start();
        let new = staging_in(&self.path).with_context(|| cannot_write(&self.path))?;
        let old = staging_in(&self.path).with_context(|| cannot_write(&self.path))?;
        for file in files {
            write_to_disk(&new.path().join(&file.name), file.text.as_bytes()).with_context(
                || format!("cannot write {}", self.path.join(&file.name).display()),
            )?;
        }

        let mut done = Vec::new();
        let Err(error) = self.swap(files, new.path(), old.path(), rename, &mut done) else {
            return Ok(());
        };
        let mut is_restored = true;
        for (from, to) in done.iter().rev() {
            is_restored &= rename(to, from).is_ok();
        }
        let fate_of_old = match is_restored {
            true => "The earlier files are as they were".to_owned(),
            false => format!("Some of the earlier files are now in {}", old.keep().display()),
        };
        Err(anyhow!("{error:#}\n{fate_of_old}, and the new ones are in {}", new.keep().display()))
    }

    /// Moves the old files out and the new ones in, and lists each move in `done`.
    fn swap(
        &self,
        files: &[File],
        new: &Path,
        old: &Path,
        rename: Rename<'_>,
        done: &mut Vec<(PathBuf, PathBuf)>,
    ) -> Result<()> {
        let mut leaving: Vec<_> = self.old_files.iter().collect();
        leaving.sort_by_key(|&(name, _)| files.last().is_none_or(|last| last.name != *name));
        for (name, &hash) in leaving {
            let (from, to) = (self.path.join(name), old.join(name));
            if from.symlink_metadata().is_ok() {
                ensure!(
                    hash_of(&from).ok() == Some(hash),
                    "{} has been changed in the meantime",
                    from.display()
                );
                rename(&from, &to).with_context(|| format!("cannot replace {}", from.display()))?;
                done.push((from, to));
            }
        }
        for File { name, .. } in files {
            let (from, to) = (new.join(name), self.path.join(name));
            ensure!(
                to.symlink_metadata().is_err(),
                "{} has appeared in the meantime",
                to.display()
            );
            rename(&from, &to).with_context(|| format!("cannot write {}", to.display()))?;
            done.push((from, to));
        }
        Ok(())
    }
}

fn cannot_write(folder: &Path) -> String {
    format!("cannot write to the folder {}", folder.display())
}

fn hash_of(file: &Path) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&fs::read(file)?);
    Ok(hasher.finish())
}

fn rename_to_free_name(from: &Path, to: &Path) -> io::Result<()> {
    let mut from = TempPath::try_from_path(from)?;
    from.disable_cleanup(true);
    from.persist_noclobber(to).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn files(names: &[&str], text: &str) -> Vec<File> {
        names.iter().map(|name| File::new(name, text.to_owned())).collect()
    }

    fn contents(folder: &Path) -> Vec<String> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let describe = |path: PathBuf| {
            Some(format!("{}={}", path.file_name()?.display(), fs::read_to_string(&path).ok()?))
        };
        let mut contents: Vec<String> = paths.filter_map(describe).collect();
        contents.sort();
        contents
    }

    /// Holds the old files `a`, `b` and `stale`, and has room for `c`.
    fn claimed() -> (TempDir, Folder) {
        let place = TempDir::new().unwrap();
        ["a", "b", "stale"]
            .iter()
            .for_each(|name| fs::write(place.path().join(name), "old").unwrap());
        let folder =
            Folder::claim(place.path(), &["a", "b", "c", "stale"].map(String::from), |_| true)
                .unwrap();
        (place, folder)
    }

    fn new_files_named_by(error: &str) -> Vec<String> {
        contents(Path::new(error.split_once("the new ones are in ").unwrap().1))
    }

    #[test]
    fn the_whole_set_is_replaced_and_nothing_else_is_left() {
        let (place, folder) = claimed();
        folder.replace(&files(&["a", "c", "b"], "new")).unwrap();
        assert_eq!(contents(place.path()), ["a=new", "b=new", "c=new"]);
        assert_eq!(fs::read_dir(place.path()).unwrap().count(), 3);
    }

    #[test]
    fn whichever_rename_fails_both_sets_stay_whole() {
        for (failing, name) in ["b", "a", "stale", "a", "c", "b"].into_iter().enumerate() {
            let (place, folder) = claimed();
            let mut renames = 0..;
            let mut rename = |from: &Path, to: &Path| match renames.next() == Some(failing) {
                true => Err(io::Error::other("it is open in a spreadsheet")),
                false => rename_to_free_name(from, to),
            };
            let error = folder
                .replace_by(&files(&["a", "c", "b"], "new"), &mut rename)
                .unwrap_err()
                .to_string();
            assert!(
                error.contains(&format!("{}: it is open", place.path().join(name).display())),
                "{error}"
            );
            assert_eq!(contents(place.path()), ["a=old", "b=old", "stale=old"]);
            assert_eq!(new_files_named_by(&error), ["a=new", "b=new", "c=new"]);
        }
    }

    #[test]
    fn a_file_that_appears_or_changes_meanwhile_is_kept() {
        for name in ["a", "c"] {
            let (place, folder) = claimed();
            fs::write(place.path().join(name), "mine").unwrap();
            let before = contents(place.path());
            let error = folder.replace(&files(&["a", "c", "b"], "new")).unwrap_err().to_string();
            assert!(error.contains("in the meantime"), "{error}");
            assert_eq!(contents(place.path()), before);
            assert_eq!(new_files_named_by(&error).len(), 3);
        }
    }
}
