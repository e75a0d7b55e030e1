//! The changes as a unified diff, for `git apply -p0`.

use std::path::{Path, PathBuf};

use hanoi_convert::ChangedFile;
use similar::TextDiff;

use super::wording::STDIN;

/// The folder that the diff's names start from, if that cannot be the current one: neither `git
/// apply` nor `patch` takes a name that leads outside. `named` are the paths that the user gave.
pub(super) fn other_base(named: &[PathBuf]) -> Option<PathBuf> {
    let here = Path::new(".").canonicalize().ok()?;
    let named: Vec<PathBuf> = named.iter().filter_map(|path| path.canonicalize().ok()).collect();
    if named.iter().all(|path| path.starts_with(&here)) {
        return None;
    }
    let has_all = |folder: &&Path| named.iter().all(|path| path.starts_with(folder));
    let common = named[0].ancestors().filter(|path| path.is_dir()).find(has_all)?;
    let package = common.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
    Some(package.unwrap_or(common).to_owned())
}

/// Names the file from `base`, or else from the current folder.
pub(super) fn diff(file: &ChangedFile, base: Option<&Path>) -> String {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let name = match file.path.strip_prefix(base.unwrap_or(&here)).unwrap_or(&file.path) {
        path if path == Path::new("") => STDIN.to_owned(),
        path => header_name(path),
    };
    // Only `\n` ends a line of a patch.
    let [old, new] =
        [&file.old, &file.new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::configure().newline_terminated(true).diff_slices(&old, &new);
    diff.unified_diff().header(&name, &name).to_string()
}

/// With `/` between the folders, and quoted as Git does if it would otherwise be misread.
fn header_name(path: &Path) -> String {
    let steps: Vec<&[u8]> = path.iter().map(|step| step.as_encoded_bytes()).collect();
    let bytes = steps.join(&b'/');
    let is_plain = |byte: &u8| !byte.is_ascii_control() && !b"\"\\".contains(byte);
    match str::from_utf8(&bytes).ok().filter(|_| bytes.iter().all(is_plain)) {
        // A tab shows where a name with spaces ends.
        Some(name) if name.contains(' ') => format!("{name}\t"),
        Some(name) => name.to_owned(),
        None => {
            let escaped = |byte: &u8| match is_plain(byte) && byte.is_ascii() {
                true => char::from(*byte).to_string(),
                false => format!("\\{byte:03o}"),
            };
            format!("\"{}\"", bytes.iter().map(escaped).collect::<String>())
        }
    }
}
