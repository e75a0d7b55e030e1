//! Whether version control could undo a change to some files.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

/// Enough to recognise the changes by.
const MAX_LISTED: usize = 10;

/// Fails unless `path` is in a Git working tree that has no changes, or with `may_lack_git` in none.
pub(super) fn ensure_clean(path: &Path, may_lack_git: bool) -> Result<()> {
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    if !folder.ancestors().any(|outer| outer.join(".git").exists()) {
        if may_lack_git {
            return Ok(());
        }
        bail!(
            "{} is not under Git, so nothing could undo `--write`; pass `--allow-no-vcs` to write all the same",
            path.display()
        );
    }
    let mut git = Command::new("git");
    git.args(["status", "--porcelain", "--untracked-files=normal"]);
    let status = git.current_dir(folder).output().context("cannot run git")?;
    if !status.status.success() {
        bail!("git status failed: {}", String::from_utf8_lossy(&status.stderr).trim());
    }
    let changes = String::from_utf8_lossy(&status.stdout);
    if !changes.is_empty() {
        let listed = changes.lines().take(MAX_LISTED).collect::<Vec<_>>().join("\n");
        bail!(
            "the working tree has uncommitted changes; commit them, or pass `--allow-dirty`\n{listed}"
        );
    }
    Ok(())
}

/// Fails if Git ignores `file`, which then is no part of a clean working tree.
pub(super) fn ensure_not_ignored(file: &Path) -> Result<()> {
    let mut git = Command::new("git");
    git.args(["check-ignore", "--quiet", "--"])
        .arg(file)
        .current_dir(file.parent().unwrap_or(file));
    if git.output().context("cannot run git")?.status.success() {
        bail!(
            "Git ignores {}, so nothing could undo `--write`; pass `--allow-no-vcs` to write all the same",
            file.display()
        );
    }
    Ok(())
}
