//! Whether version control could undo a change to some files.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Result, bail, ensure};
use hanoi_experiment::interrupt::Deferred;

/// Enough to recognise the changes by.
const MAX_LISTED: usize = 10;

/// Fails unless `path` is in a Git working tree that has no changes, or with `may_lack_git` in none.
pub(super) fn ensure_clean(path: &Path, may_lack_git: bool) -> Result<()> {
    let Some(top) = working_tree_of(path) else {
        ensure!(
            may_lack_git,
            "{} is not under Git, so nothing could undo `--write`; pass `--allow-no-vcs` to write all the same",
            path.display()
        );
        return Ok(());
    };
    let status = git(top, &["status", "--porcelain", "--untracked-files=normal"], None)?;
    if !status.status.success() {
        bail!("git status failed: {}", String::from_utf8_lossy(&status.stderr).trim());
    }
    let changes = String::from_utf8_lossy(&status.stdout);
    let listed = changes.lines().take(MAX_LISTED).collect::<Vec<_>>().join("\n");
    ensure!(
        listed.is_empty(),
        "the working tree has uncommitted changes; commit them, or pass `--allow-dirty`\n{listed}"
    );
    Ok(())
}

/// Fails unless the last commit has each file as it is now, or with `may_lack_git` lacks the file.
///
/// A clean status does not show that. Git can be told to overlook a file or a submodule.
pub(super) fn ensure_committed(files: &[&Path], may_lack_git: bool) -> Result<()> {
    let tops: BTreeSet<&Path> = files.iter().filter_map(|file| working_tree_of(file)).collect();
    tops.into_iter().try_for_each(|top| ensure_clean(top, may_lack_git))?;
    for file in files.iter().filter(|file| working_tree_of(file).is_some()) {
        let folder = file.parent().unwrap_or(file);
        let listing = git(folder, &["ls-tree", "HEAD"], Some(file))?.stdout;
        // A line has the mode, the kind, the hash and the name.
        let Some(committed) = listing.split(u8::is_ascii_whitespace).nth(2) else {
            ensure!(
                may_lack_git,
                "Git ignores {}, so nothing could undo `--write`; pass `--allow-no-vcs` to write all the same",
                file.display()
            );
            continue;
        };
        let has_hash = |arguments| -> Result<bool> {
            Ok(git(folder, arguments, Some(file))?.stdout.trim_ascii() == committed)
        };
        // It may have been committed with its line ends converted, or before they were.
        ensure!(
            has_hash(&["hash-object"])? || has_hash(&["hash-object", "--no-filters"])?,
            "{} has uncommitted changes, which Git was told to overlook; commit them, or pass `--allow-dirty`",
            file.display()
        );
    }
    Ok(())
}

/// The top of the innermost one, which may be a submodule's.
fn working_tree_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|outer| outer.join(".git").exists())
}

/// `file`, which lies in `folder`, is the last argument.
fn git(folder: &Path, arguments: &[&str], file: Option<&Path>) -> Result<Output> {
    let mut git = Command::new("git");
    git.args(["--no-optional-locks", "--literal-pathspecs"]).args(arguments).current_dir(folder);
    if let Some(name) = file.and_then(Path::file_name) {
        git.arg("--").arg(name);
    }
    // Under a hook, these name one repository whatever the folder.
    git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
    let interruptions = Deferred::start();
    Ok(hanoi_process::run(git, None, None, &|| interruptions.is_pending())?)
}
