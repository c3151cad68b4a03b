//! Loads a server's dictionaries from its files, at the start and again when asked.

use std::path::PathBuf;

use super::error::Cause;
use crate::grpc::Service;

#[derive(Clone, Debug)]
pub(super) struct Reloader {
    pub(super) service: Service,
    pub(super) folder: Option<PathBuf>,
}

impl Reloader {
    /// Reads the files off the I/O threads, and logs what is served from then on.
    pub(super) async fn load(&self) -> Result<(), Cause> {
        let Self { service, folder: Some(folder) } = self.clone() else {
            return Ok(());
        };
        let load = move || {
            service.catalog().load(&folder)?;
            for entry in service.catalog().snapshot().values() {
                let (words, scored) = (entry.dictionary().len(), entry.dictionary().is_scored());
                tracing::info!(words, scored, "serving {}", entry.pin());
            }
            Ok(())
        };
        tokio::task::spawn_blocking(load).await?
    }

    pub(super) async fn reload(&self) {
        if self.folder.is_none() {
            return tracing::warn!("nothing to reload: --dictionaries is not set");
        }
        match self.load().await {
            Ok(()) => tracing::info!("reloaded"),
            Err(error) => tracing::error!("reload failed, and nothing has changed: {error}"),
        }
    }
}
