//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::interrupt::Deferred;

/// A file that is yet to be written.
pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl File {
    pub(crate) fn new(name: &str, text: String) -> Self {
        Self { name: name.to_owned(), text }
    }
}

/// Gives `path` these contents. If that fails or is interrupted, it keeps those that it had.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> Result<()> {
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
    if let Some(existing) = existing {
        fs::set_permissions(&staged, existing.permissions())?;
    }
    fs::rename(staged, path)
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
