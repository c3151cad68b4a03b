//! Loads a server's dictionaries from its files, at the start and again when asked.

use super::error::Cause;
use crate::catalog::Sources;
use crate::grpc::Service;

#[derive(Clone, Debug)]
pub(super) struct Reloader {
    pub(super) service: Service,
    pub(super) sources: Sources,
}

impl Reloader {
    /// Reads the files off the I/O threads, and logs what is served from then on.
    pub(super) async fn load(&self) -> Result<(), Cause> {
        if self.sources.is_empty() {
            return Ok(());
        }
        let Self { service, sources } = self.clone();
        let load = move || {
            service.catalog().load(&sources, None, &mut |warning| tracing::warn!("{warning}"))?;
            for entry in service.catalog().snapshot().values().filter(|entry| entry.is_sorted()) {
                let (words, scored) = (entry.dictionary().len(), entry.dictionary().is_scored());
                tracing::info!(words, scored, "serving {}", entry.pin());
            }
            Ok(())
        };
        tokio::task::spawn_blocking(load).await?
    }

    pub(super) async fn reload(&self) {
        if self.sources.is_empty() {
            return tracing::warn!(
                "nothing to reload: --dictionaries is not set, nor is --catalog"
            );
        }
        match self.load().await {
            Ok(()) => tracing::info!("reloaded"),
            Err(error) => tracing::error!("reload failed, and nothing has changed: {error}"),
        }
    }
}
