//! Finds the word files in a folder, and names them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::error::LoadError;
use super::name::is_allowed_key;
use crate::wordfile;

/// True for a file that an editor or a file manager leaves beside the user's own.
fn is_litter(file_name: &str) -> bool {
    const NAMES: [&str; 4] = ["thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r"];
    // Emacs's autosaves, and the lock files of Microsoft Office.
    const STARTS: [&str; 2] = ["#", "~$"];
    // The last is how Linux shows the mark that Windows puts on a download.
    const ENDS: [&str; 6] = ["~", ".bak", ".orig", ".swp", ".tmp", ":zone.identifier"];
    let name = file_name.to_ascii_lowercase();
    NAMES.contains(&&*name)
        || STARTS.iter().any(|start| name.starts_with(start))
        || ENDS.iter().any(|end| name.ends_with(end))
}

/// The word files of `folder`, by dictionary name, but for those that are `taken`, which are
/// canonical paths.
pub(super) fn list(
    folder: &Path,
    taken: &[PathBuf],
) -> Result<BTreeMap<String, PathBuf>, LoadError> {
    let unreadable = |path: &Path| {
        let path = path.to_owned();
        move |error| LoadError::Unreadable(path, error)
    };
    let entries = std::fs::read_dir(folder).map_err(unreadable(folder))?;
    let paths: io::Result<Vec<PathBuf>> = entries.map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths.map_err(unreadable(folder))?;
    paths.sort();

    let mut files = BTreeMap::new();
    for path in paths {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        if file_name.starts_with('.') {
            continue;
        }
        if is_litter(&file_name) {
            tracing::info!("{path:?} is a backup or a file of the system, and is skipped");
            continue;
        }
        let (name, extension) = wordfile::name_and_extension(&path);
        // This follows symbolic links, of which a Kubernetes ConfigMap mount is made.
        let kind = std::fs::metadata(&path).map_err(unreadable(&path))?;
        if kind.is_dir() || extension == "aff" {
            tracing::info!("{path:?} is not a word file, and is skipped");
        } else if path.canonicalize().is_ok_and(|path| taken.contains(&path)) {
            tracing::info!("{path:?} belongs to the catalog, and is not served by its own name");
        } else if !kind.is_file() {
            return Err(LoadError::NotAFile(path));
        } else if !is_allowed_key(&name) {
            return Err(LoadError::BadName(path));
        } else if let Some(first) = files.insert(name.clone(), path.clone()) {
            return Err(LoadError::SameName(first, path, name));
        }
    }
    Ok(files)
}
