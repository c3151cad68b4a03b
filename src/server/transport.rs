//! Accepts connections, up to their limit, until the server closes.

use std::sync::Arc;

use futures_util::FutureExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::connection::Connections;
use super::listener;

/// How many connections past the limit are still accepted, each for a second or two, so that health
/// probes get through.
const SPARE_CONNECTIONS: usize = 32;

/// Serves until `closing`, and then until every client has taken its answers and left.
/// Dropping the future closes every connection.
pub(super) async fn serve(
    listener: TcpListener,
    connections: Connections,
    closing: CancellationToken,
) {
    let regular = Arc::new(Semaphore::new(connections.limit));
    let all = connections.limit + SPARE_CONNECTIONS;
    let (connections, mut open) = (Arc::new(connections), JoinSet::new());
    let start = |socket: TcpStream, open: &mut JoinSet<()>| {
        let permit = Arc::clone(&regular).try_acquire_owned();
        let (connections, closing) = (Arc::clone(&connections), closing.clone());
        open.spawn(async move {
            if let Err(error) = connections.serve(socket, permit.is_err(), closing).await {
                tracing::debug!("connection failed: {error}");
            }
            drop(permit);
        });
    };
    loop {
        tokio::select! {
            biased;
            () = closing.cancelled() => break,
            Some(_) = open.join_next() => {}
            socket = listener::accept(&listener), if open.len() < all => start(socket, &mut open),
        }
    }
    // The kernel has already accepted these connections, so their clients may have sent a call.
    while open.len() < all
        && let Some(socket) = listener::accept(&listener).now_or_never()
    {
        start(socket, &mut open);
    }
    drop(listener);
    while open.join_next().await.is_some() {}
}
