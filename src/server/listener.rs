//! Binds addresses and accepts connections.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};

use super::error::Cause;

/// The pause after a failed `accept`. With no file descriptors left it fails at once, so trying
/// again without a pause would keep a core busy.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

pub(super) async fn bind(
    flag: &'static str,
    address: &str,
) -> Result<(TcpListener, SocketAddr), Cause> {
    let bound = TcpListener::bind(address).await;
    let bound = bound.and_then(|listener| Ok((listener.local_addr()?, listener)));
    let (address, listener) =
        bound.map_err(|cause| Cause::Listen { flag, address: address.into(), cause })?;
    Ok((listener, address))
}

pub(super) async fn accept(listener: &TcpListener) -> TcpStream {
    let mut has_warned = false;
    loop {
        match listener.accept().await {
            Ok((connection, _)) => {
                // Nagle's algorithm would hold a stream's last bytes for 40 ms. This fails
                // only on a connection that is closed already.
                let _ = connection.set_nodelay(true);
                return connection;
            }
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
            Err(error) => {
                if !std::mem::replace(&mut has_warned, true) {
                    tracing::warn!("cannot accept connections for now: {error}");
                }
                tokio::time::sleep(ACCEPT_BACKOFF).await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn connections_send_without_delay() {
        let (listener, address) = bind("--listen", "127.0.0.1:0").await.unwrap();
        let _client = TcpStream::connect(address).await.unwrap();
        assert!(accept(&listener).await.nodelay().unwrap());
    }
}
