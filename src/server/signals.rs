//! Runs a server as a process: SIGTERM and SIGINT drain it, and SIGHUP reloads.

use super::{Config, Failure, Server, ServerError};

#[cfg(unix)]
pub(crate) async fn serve_until_signalled(config: Config) -> Result<(), ServerError> {
    use tokio::signal::unix::{SignalKind, signal};

    // Watched from the start, since by default each of these would kill the process.
    let watch = |kind| signal(kind).map_err(Failure::Signals);
    let mut terminate = watch(SignalKind::terminate())?;
    let mut interrupt = watch(SignalKind::interrupt())?;
    let mut hangup = watch(SignalKind::hangup())?;
    let mut stop = std::pin::pin!(async {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    });

    let server = tokio::select! {
        server = Server::configure(config) => server?,
        () = &mut stop => return Ok(()),
    };
    let (service, folder) = (server.service.clone(), server.folder.clone());
    tokio::spawn(async move {
        while hangup.recv().await.is_some() {
            let Some(folder) = folder.clone() else {
                tracing::warn!("nothing to reload: --dictionaries is not set");
                continue;
            };
            match super::load(&service, folder).await {
                Ok(()) => tracing::info!("reloaded"),
                Err(error) => tracing::error!("reload failed, and nothing has changed: {error}"),
            }
        }
    });
    server.serve(stop).await;
    Ok(())
}

#[cfg(not(unix))]
pub(crate) async fn serve_until_signalled(config: Config) -> Result<(), ServerError> {
    let mut interrupt = tokio::signal::windows::ctrl_c().map_err(Failure::Signals)?;
    let stop = async {
        interrupt.recv().await;
    };
    Server::configure(config).await?.serve(stop).await;
    Ok(())
}
