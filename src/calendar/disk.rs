//! Changes a calendar's file so that nobody's work is lost.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::CalendarError;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Where `path` leads, even if no file is there yet.
fn through_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match path.read_link() {
            Ok(target) => path = path.with_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Replaces the file whole or not at all. A link stays a link, and the file keeps its permissions
/// and, as far as this user may give them, its owner and its group. A new one is for its owner's
/// eyes only, since it has the answers.
pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = through_links(path)?;
    let mut next = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    if let Ok(old) = path.metadata() {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _as_far_as_allowed = fchown(next.as_file(), Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(next.as_file(), None, Some(old.gid())));
        }
        // An empty file, as `touch` leaves one, is a new calendar too.
        if old.len() > 0 {
            next.as_file().set_permissions(old.permissions())?;
        }
    }
    next.write_all(text.as_bytes())?;
    next.as_file().sync_all()?;
    Ok(next.persist(&path).map(drop)?)
}

/// Keeps other runs away from a calendar's file, from before it is read until this is dropped.
#[derive(Debug)]
pub struct FileLock {
    path: PathBuf,
    content: Option<Vec<u8>>,
    _held: Option<File>,
}

impl FileLock {
    /// Blocks until it is this run's turn, and calls `on_wait` first if it must wait.
    pub fn wait_for(path: &Path, on_wait: impl FnOnce()) -> Self {
        // Where there are no locks, `check_unchanged` still keeps work from being lost.
        let _held = lock(path, on_wait).ok();
        Self { path: path.into(), content: std::fs::read(path).ok(), _held }
    }

    /// Fails if something that takes no lock, such as a text editor, has changed the file.
    pub fn check_unchanged(&self) -> Result<(), CalendarError> {
        if std::fs::read(&self.path).ok() == self.content {
            return Ok(());
        }
        let cause = "was changed during this run, so nothing was written; run again";
        Err(CalendarError::Invalid(format!("{}: {cause}", self.path.display())))
    }
}

/// Locks the file or, until there is one, its folder. So no file is made only to be locked.
#[cfg(unix)]
fn lock(path: &Path, on_wait: impl FnOnce()) -> io::Result<File> {
    use std::os::unix::fs::MetadataExt;

    use rustix::fs::{FlockOperation, flock};

    let (path, mut on_wait) = (through_links(path)?, Some(on_wait));
    let target = || if path.is_file() { &path } else { path.parent().unwrap_or(&path) };
    loop {
        let file = File::open(target())?;
        if flock(&file, FlockOperation::NonBlockingLockExclusive)
            == Err(rustix::io::Errno::WOULDBLOCK)
        {
            on_wait.take().into_iter().for_each(|tell| tell());
            flock(&file, FlockOperation::LockExclusive)?;
        }
        // The run before may have put another file in its place.
        if file.metadata()?.ino() == target().metadata()?.ino() {
            return Ok(file);
        }
    }
}

#[cfg(not(unix))]
fn lock(_: &Path, _: impl FnOnce()) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}
