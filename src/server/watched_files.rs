//! Tells when files have changed, by polling their metadata.
//!
//! Polling follows symbolic links, so it sees Kubernetes update a mounted Secret, which it does by
//! swapping a link. It also works on mounts that send no notifications.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::error::Cause;

const LOOK_INTERVAL: Duration = Duration::from_secs(1);

/// The state of some files. It changes when one is written, touched, made, removed or replaced.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stamps(Vec<Option<Stamp>>);

#[derive(Clone, Debug, PartialEq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// The inode, and when it changed. A copy can keep its source's size and time, but not these.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

#[derive(Clone, Debug)]
pub(super) struct WatchedFiles(Arc<[PathBuf]>);

impl WatchedFiles {
    pub(super) fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().collect())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails if a path is not a regular file. A pipe can be read only once, and a second read may
    /// block for ever.
    pub(super) fn check_regular(&self) -> Result<(), Cause> {
        let other = self.0.iter().find(|path| path.metadata().is_ok_and(|kind| !kind.is_file()));
        other.map_or(Ok(()), |path| Err(Cause::Option(format!("{path:?} is not a regular file"))))
    }

    /// Reads the files' state now, which blocks the thread.
    pub(super) fn stamps(&self) -> Stamps {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let stamp = |file: std::fs::Metadata| Stamp {
            bytes: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: (file.ino(), file.ctime(), file.ctime_nsec()),
        };
        Stamps(self.0.iter().map(|path| path.metadata().ok().map(stamp)).collect())
    }

    pub(super) async fn look(&self) -> Stamps {
        let files = self.clone();
        tokio::task::spawn_blocking(move || files.stamps()).await.unwrap_or_default()
    }

    /// Completes once the files differ from `known` and are the same in two polls in a row, so that
    /// files which are still being written are not used.
    pub(super) async fn changed_from(&self, known: &Stamps) -> Stamps {
        let mut before = known.clone();
        loop {
            tokio::time::sleep(LOOK_INTERVAL).await;
            let now = self.look().await;
            if now == before && now != *known {
                return now;
            }
            before = now;
        }
    }
}
