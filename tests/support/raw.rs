//! A bare HTTP/2 client, which enforces no deadline and sends any bytes.

use bytes::Bytes;
use h2::client::{ResponseFuture, SendRequest};
use prost::Message;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tonic::Status;

pub const SERVICE: &str = "/wordladder.v1.WordLadderService";

pub struct Raw(SendRequest<Bytes>);

/// A gRPC frame: the flag for compression, the size, the bytes.
pub fn frame(flag: u8, message: &[u8]) -> Vec<u8> {
    [&[flag], &(message.len() as u32).to_be_bytes()[..], message].concat()
}

pub fn framed(message: &impl Message) -> Vec<u8> {
    frame(0, &message.encode_to_vec())
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

impl Raw {
    /// Each stream has the usual 64 KiB window, and the connection has no limit.
    pub async fn connect(address: &str) -> Self {
        let socket = tokio::net::TcpStream::connect(address).await.unwrap();
        socket.set_nodelay(true).unwrap();
        let mut builder = h2::client::Builder::new();
        let handshake = builder.initial_connection_window_size(1 << 30).handshake(socket);
        let (sender, connection) = handshake.await.unwrap();
        tokio::spawn(connection);
        Self(sender)
    }

    /// Has a 1 MiB window and reads 16 KiB every 4 ms, so answers queue in the server's kernel.
    pub async fn connect_slowly(address: &str) -> Self {
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(64 << 10).unwrap();
        let (mut incoming, outgoing) =
            socket.connect(address.parse().unwrap()).await.unwrap().into_split();
        let (delayed, mut relay) = tokio::io::duplex(16 << 10);
        tokio::spawn(async move {
            let mut chunk = vec![0; 16 << 10];
            while let Ok(size @ 1..) = incoming.read(&mut chunk).await
                && relay.write_all(&chunk[..size]).await.is_ok()
            {
                tokio::time::sleep(std::time::Duration::from_millis(4)).await;
            }
        });
        let mut builder = h2::client::Builder::new();
        builder.initial_window_size(1 << 20).initial_connection_window_size(1 << 20);
        let handshake = builder.handshake(tokio::io::join(delayed, outgoing));
        let (sender, connection) = handshake.await.unwrap();
        tokio::spawn(connection);
        Self(sender)
    }

    /// False once the server has sent GOAWAY.
    pub fn takes_calls(&self) -> bool {
        let mut cx = std::task::Context::from_waker(std::task::Waker::noop());
        !matches!(self.0.clone().poll_ready(&mut cx), std::task::Poll::Ready(Err(_)))
    }

    /// `method` is a whole path, or a method of the word-ladder service.
    pub async fn open(
        &self,
        method: &str,
        headers: &[(&str, &str)],
    ) -> (ResponseFuture, h2::SendStream<Bytes>) {
        let path =
            if method.starts_with('/') { method.into() } else { format!("{SERVICE}/{method}") };
        let request = http::Request::post(format!("http://localhost{path}"));
        let request = [("content-type", "application/grpc"), ("te", "trailers")]
            .iter()
            .filter(|usual| headers.iter().all(|given| given.0 != usual.0))
            .chain(headers)
            .fold(request, |request, &(name, value)| request.header(name, value));
        let mut sender = self.0.clone().ready().await.unwrap();
        sender.send_request(request.body(()).unwrap(), false).unwrap()
    }

    pub async fn send(
        &self,
        method: &str,
        headers: &[(&str, &str)],
        body: Vec<u8>,
    ) -> ResponseFuture {
        let (response, mut upload) = self.open(method, headers).await;
        upload.send_data(body.into(), true).unwrap();
        response
    }

    pub async fn status(&self, method: &str, headers: &[(&str, &str)], body: Vec<u8>) -> Status {
        finish(self.send(method, headers, body).await.await.unwrap()).await.1
    }
}

/// Reads a response out: its body, and its status.
pub async fn finish(response: http::Response<h2::RecvStream>) -> (Vec<u8>, Status) {
    let (head, mut stream) = response.into_parts();
    let mut body = Vec::new();
    if let Some(status) = Status::from_header_map(&head.headers) {
        return (body, status);
    }
    while let Some(data) = stream.data().await {
        let data = data.unwrap();
        stream.flow_control().release_capacity(data.len()).unwrap();
        body.extend_from_slice(&data);
    }
    (body, Status::from_header_map(&stream.trailers().await.unwrap().unwrap()).unwrap())
}

/// Opens and cancels `streams` calls in one write, `rounds` times over on one connection.
/// Returns after how many rounds the server still answered a ping.
pub fn open_and_cancel(address: &str, streams: u32, rounds: u32) -> u32 {
    use std::io::{Read, Write};

    const HEADERS: u8 = 1;
    const RESET: u8 = 3;
    const SETTINGS: u8 = 4;
    const PING: u8 = 6;
    let frame = |kind: u8, flags: u8, stream: u32, payload: &[u8]| {
        let size = (payload.len() as u32).to_be_bytes();
        [&size[1..], &[kind, flags], &stream.to_be_bytes(), payload].concat()
    };
    // In HPACK: POST, http, and then the path and the content type as literals.
    let path = format!("{SERVICE}/Length");
    let block =
        [&[0x83, 0x86, 0x04, path.len() as u8], path.as_bytes(), b"\x0f\x10\x10application/grpc"]
            .concat();
    let mut socket = std::net::TcpStream::connect(address).unwrap();
    socket
        .write_all(
            &[&b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"[..], &frame(SETTINGS, 0, 0, &[])].concat(),
        )
        .unwrap();
    let mut round = |round: u32| -> std::io::Result<()> {
        let ids = (round * streams..(round + 1) * streams).map(|number| 2 * number + 1);
        let calls =
            ids.flat_map(|id| [frame(HEADERS, 4, id, &block), frame(RESET, 0, id, &[0, 0, 0, 8])]);
        socket
            .write_all(&calls.chain([frame(PING, 0, 0, &[0; 8])]).flatten().collect::<Vec<_>>())?;
        let mut head = [0; 9];
        while head[3] != PING {
            socket.read_exact(&mut head)?;
            socket.read_exact(&mut vec![
                0;
                u32::from_be_bytes([0, head[0], head[1], head[2]])
                    as usize
            ])?;
        }
        Ok(())
    };
    (0..rounds).take_while(|&number| round(number).is_ok()).count() as u32
}
