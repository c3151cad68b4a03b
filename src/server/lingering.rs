//! Keeps a socket open until its client has read the last answer. This is for a connection that is
//! *retired*: the server has told its client to make no more calls on it.
//!
//! Megabytes of an answer may still be in the kernel when hyper closes. An HTTP/2 client sends
//! window updates as it reads them, and the kernel meets any byte for a closed socket with a
//! reset, which discards the rest. So the socket stays open until the client closes its end.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// An idle connection is sent less than this after it is retired: only GOAWAY frames, a ping and
/// TLS's closing alert. So a connection that was sent more was sent an answer.
const FAREWELL_BYTES: usize = 1024;

pub(super) struct LingeringSocket {
    socket: TcpStream,
    is_retired: Arc<AtomicBool>,
    /// The bytes read and written since retirement. Anything written before it has arrived, since
    /// hyper then sends a ping and waits for the reply.
    late_bytes_read: usize,
    late_bytes_written: usize,
    stall_timeout: Duration,
    /// While the socket waits for the client to close, the stall timeout since its last byte.
    silence: Option<Pin<Box<Sleep>>>,
}

impl LingeringSocket {
    pub(super) fn new(
        socket: TcpStream,
        is_retired: Arc<AtomicBool>,
        stall_timeout: Duration,
    ) -> Self {
        Self {
            socket,
            is_retired,
            late_bytes_read: 0,
            late_bytes_written: 0,
            stall_timeout,
            silence: None,
        }
    }

    fn late(&self, bytes: usize) -> usize {
        if self.is_retired.load(Ordering::Relaxed) { bytes } else { 0 }
    }

    /// True if an HTTP/2 client may still be reading an answer. An idle client has nothing to lose,
    /// and an HTTP/1 client sends nothing as it reads, so it causes no reset. Waiting for either
    /// would only hold up a shutdown.
    fn must_linger(&self) -> bool {
        self.late_bytes_read > 0 && self.late_bytes_written > FAREWELL_BYTES
    }
}

impl AsyncRead for LingeringSocket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.socket).poll_read(cx, buffer))?;
        self.late_bytes_read += self.late(buffer.filled().len() - before);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for LingeringSocket {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = ready!(Pin::new(&mut self.socket).poll_write_vectored(cx, slices))?;
        self.late_bytes_written += self.late(written);
        Poll::Ready(Ok(written))
    }

    fn is_write_vectored(&self) -> bool {
        self.socket.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(cx)
    }

    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        if this.silence.is_none() {
            ready!(Pin::new(&mut this.socket).poll_shutdown(cx))?;
            if !this.must_linger() {
                return Poll::Ready(Ok(()));
            }
        }
        let silence = this.silence.get_or_insert_with(|| Box::pin(sleep(this.stall_timeout)));
        let mut discarded = [0; 1024];
        while silence.as_mut().poll(cx).is_pending() {
            let mut buffer = ReadBuf::new(&mut discarded);
            ready!(Pin::new(&mut this.socket).poll_read(cx, &mut buffer))?;
            if buffer.filled().is_empty() {
                break;
            }
            silence.set(sleep(this.stall_timeout));
        }
        Poll::Ready(Ok(()))
    }
}
