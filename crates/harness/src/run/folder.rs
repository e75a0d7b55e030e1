//! Replacing a report's files, and no others, without ever leaving one half written.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::load::holds_run;
use super::{MANIFEST, MEMORY, OPERATIONS, SAMPLES};
use crate::chart;
use crate::interrupt::Deferred;

pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// A folder that is known to be writable, and in which the report's names are the report's own.
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// Checks everything that can be checked before there is a report. `derived` names every file
    /// that a report might derive from the raw ones.
    pub(crate) fn claim(path: &Path, derived: &[String]) -> Result<Self> {
        let folder = Self(path.to_owned());
        folder.staging()?;
        let holds_run = holds_run(path);
        let raw = [MANIFEST, SAMPLES, MEMORY, OPERATIONS].into_iter();
        for file in raw.chain(derived.iter().map(String::as_str)).map(|name| path.join(name)) {
            let is_ours = holds_run && file.is_file() && (!is_svg(&file) || is_our_chart(&file));
            ensure!(
                is_ours || file.symlink_metadata().is_err(),
                "{} is not from a report that this release can replace; move it, or use another folder",
                file.display()
            );
        }
        Ok(folder)
    }

    /// Writes every file beside the old ones first, and only then renames them into place. Charts
    /// among `derived` that the new report does not have are removed.
    pub(crate) fn replace(&self, files: &[File], derived: &[String]) -> Result<()> {
        // An interruption between two renames would mix two reports, so it has to wait.
        let _interruptions = Deferred::start();
        let staging = self.staging()?;
        let swap = || {
            for file in files {
                let mut staged = fs::File::create(staging.path().join(&file.name))?;
                staged.write_all(file.text.as_bytes())?;
                // Some file systems report a full disk only now.
                staged.sync_all()?;
            }
            for file in files {
                fs::rename(staging.path().join(&file.name), self.0.join(&file.name))?;
            }
            let stale = derived.iter().filter(|name| files.iter().all(|file| file.name != **name));
            stale
                .map(|name| self.0.join(name))
                .filter(|path| is_our_chart(path))
                .try_for_each(fs::remove_file)
        };
        swap().with_context(|| self.cannot_write())
    }

    fn staging(&self) -> Result<TempDir> {
        let create = || -> io::Result<TempDir> {
            fs::create_dir_all(&self.0)?;
            TempDir::with_prefix_in(".hanoi-", &self.0)
        };
        create().with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write to the folder {}", self.0.display())
    }
}

fn is_svg(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "svg")
}

fn is_our_chart(path: &Path) -> bool {
    fs::read_to_string(path).is_ok_and(|text| text.contains(chart::SIGNATURE))
}
