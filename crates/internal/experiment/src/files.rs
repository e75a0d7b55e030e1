//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::interrupt::Deferred;

/// A file that is yet to be written.
pub struct File {
    pub name: String,
    pub text: String,
}

impl File {
    pub fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text }
    }
}

/// Gives `path` these contents. If that fails or is interrupted, it keeps those that it had.
/// Its owner, permissions and hard links stay.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    try_replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn try_replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A pipe or a device has nothing to lose, and must not be renamed over.
        return fs::write(path, contents);
    }
    // A link stays a link: it is the file behind it that is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let _interruptions = Deferred::start();
    let staging = staging_in(path.parent().unwrap_or(&path))?;
    let staged = staging.path().join("new");
    write_to_disk(&staged, contents)?;
    match existing {
        Some(existing) if !make_stand_in(&staged, &existing) => overwrite(&path, contents, staging),
        _ => fs::rename(staged, path),
    }
}

/// Gives `staged` the owner and permissions of a file. False if it cannot take that file's place.
#[cfg(unix)]
fn make_stand_in(staged: &Path, existing: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, chown};
    existing.nlink() == 1
        && chown(staged, Some(existing.uid()), Some(existing.gid())).is_ok()
        && fs::set_permissions(staged, existing.permissions()).is_ok()
}

/// The standard library can tell neither a file's owner nor its links here.
#[cfg(not(unix))]
fn make_stand_in(_: &Path, _: &fs::Metadata) -> bool {
    false
}

/// Writes into the file itself. Until that has succeeded, `staging` has a copy of the old contents.
fn overwrite(path: &Path, contents: &[u8], staging: TempDir) -> io::Result<()> {
    let mut file = fs::File::options().write(true).open(path)?;
    let old = fs::read(path)?;
    write_to_disk(&staging.path().join("old"), &old)?;
    // The room that the new contents were seen to fit in is now free for them.
    fs::remove_file(staging.path().join("new"))?;
    let Err(error) = fill(&mut file, contents) else { return Ok(()) };
    if fill(&mut file, &old).is_ok() {
        return Err(error);
    }
    let kept = staging.keep().join("old");
    Err(io::Error::new(
        error.kind(),
        format!("{error}; its old contents are in {}", kept.display()),
    ))
}

/// It does not empty the file first, which would give up the room that the old contents need.
fn fill(file: &mut fs::File, contents: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(contents)?;
    file.set_len(contents.len() as u64)?;
    file.sync_all()
}

/// Whether two paths are known to be hard links to one file.
#[cfg(unix)]
pub fn is_same(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

#[cfg(not(unix))]
pub fn is_same(_: &Path, _: &Path) -> bool {
    false
}

/// A temporary folder from which a rename can reach `folder`, which is created if need be.
pub(crate) fn staging_in(folder: &Path) -> io::Result<TempDir> {
    fs::create_dir_all(folder)?;
    TempDir::with_prefix_in("hanoi-unfinished-", folder)
}

/// Some file systems report a full disk only once they are asked to finish the write.
pub(crate) fn write_to_disk(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = fs::File::create(path)?;
    file.write_all(contents)?;
    file.sync_all()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_with_two_names_grows_and_shrinks_under_both() {
        let folder = TempDir::new().unwrap();
        let [one, other] = ["one", "other"].map(|name| folder.path().join(name));
        fs::write(&one, "middle").unwrap();
        fs::hard_link(&one, &other).unwrap();
        for text in ["a longer text", "short", ""] {
            replace(&one, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&other).unwrap(), text);
        }
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
