//! Calls as curl and browsers make them: JSON, Connect and gRPC-Web, over HTTP/1.1 and HTTP/2.

use std::sync::LazyLock;

use bytes::Bytes;
use http::{Request, Response};
use http_body_util::{BodyExt, Full};
use hyper::body::Incoming;
use hyper::client::conn::{http1, http2};
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, MethodDescriptor};
use serde_json::Value;

use super::raw::{SERVICE, frame};

static POOL: LazyLock<DescriptorPool> = LazyLock::new(|| {
    DescriptorPool::decode(&include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"))[..])
        .unwrap()
});

pub fn methods() -> Vec<MethodDescriptor> {
    POOL.services().flat_map(|service| service.methods().collect::<Vec<_>>()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Grpc,
    /// Connect for a unary call, and JSON Lines for a stream.
    Json,
    GrpcWeb,
    GrpcWebJson,
    ConnectBinary,
    ConnectJson,
}

#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub form: Form,
    pub is_http2: bool,
}

pub const JSON: Way = Way { form: Form::Json, is_http2: false };
pub const GRPC: Way = Way { form: Form::Grpc, is_http2: true };
pub const WAYS: [Way; 6] = [
    JSON,
    Way { form: Form::Json, is_http2: true },
    Way { form: Form::GrpcWeb, is_http2: false },
    Way { form: Form::GrpcWebJson, is_http2: true },
    Way { form: Form::ConnectBinary, is_http2: false },
    Way { form: Form::ConnectJson, is_http2: true },
];

/// Sends one request on a connection of its own. `line` is a method and a path.
pub async fn send(
    address: &str,
    is_http2: bool,
    line: &str,
    headers: &[(&str, &str)],
    body: impl Into<Bytes>,
) -> Response<Incoming> {
    let socket = TokioIo::new(tokio::net::TcpStream::connect(address).await.unwrap());
    let (method, path) = line.split_once(' ').unwrap();
    let host = headers.iter().find(|header| header.0 == "host").map_or(address, |header| header.1);
    let request = match is_http2 {
        true => Request::builder().uri(format!("http://{host}{path}")),
        false => Request::builder().uri(path).header("host", host),
    };
    let others = headers.iter().filter(|header| header.0 != "host");
    let request =
        others.fold(request.method(method), |request, &(name, value)| request.header(name, value));
    let request = request.body(Full::new(body.into())).unwrap();
    if is_http2 {
        let (mut sender, connection) =
            http2::handshake(TokioExecutor::new(), socket).await.unwrap();
        tokio::spawn(connection);
        sender.send_request(request).await.unwrap()
    } else {
        let (mut sender, connection) = http1::handshake(socket).await.unwrap();
        tokio::spawn(connection);
        sender.send_request(request).await.unwrap()
    }
}

pub async fn text(response: Response<Incoming>) -> String {
    String::from_utf8(response.into_body().collect().await.unwrap().to_bytes().into()).unwrap()
}

pub struct Call {
    way: Way,
    method: MethodDescriptor,
    pub response: Response<Incoming>,
}

impl Way {
    pub async fn call(
        self,
        address: &str,
        name: &str,
        request: &impl Message,
        headers: &[(&str, &str)],
    ) -> Call {
        let method = methods().into_iter().find(|m| m.name() == name).unwrap();
        let encoded = request.encode_to_vec();
        let json = || {
            serde_json::to_vec(&DynamicMessage::decode(method.input(), &encoded[..]).unwrap())
                .unwrap()
        };
        let (content_type, body) = match (self.form, method.is_server_streaming()) {
            (Form::Json, _) | (Form::ConnectJson, false) => ("application/json", json()),
            (Form::Grpc, _) => ("application/grpc", frame(0, &encoded)),
            (Form::GrpcWeb, _) => ("application/grpc-web+proto", frame(0, &encoded)),
            (Form::GrpcWebJson, _) => ("application/grpc-web+json", frame(0, &json())),
            (Form::ConnectBinary, false) => ("application/proto", encoded),
            (Form::ConnectBinary, true) => ("application/connect+proto", frame(0, &encoded)),
            (Form::ConnectJson, true) => ("application/connect+json", frame(0, &json())),
        };
        let headers = [headers, &[("content-type", content_type)]].concat();
        let response =
            send(address, self.is_http2, &format!("POST {SERVICE}/{name}"), &headers, body).await;
        Call { way: self, method, response }
    }
}

/// A gRPC code's name as Connect spells it.
fn code_name(number: &str) -> String {
    let name = format!("{:?}", tonic::Code::from_bytes(number.trim().as_bytes()));
    let snake: String = name
        .chars()
        .flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain(c.to_lowercase()))
        .collect();
    snake[1..].into()
}

impl Call {
    /// The whole messages, and the code that the call ended with, or "cut" if it gave none.
    pub async fn finish<M: Message + Default>(self) -> (Vec<M>, String) {
        let (messages, end) = self.finish_as_bytes().await;
        (messages.iter().map(|bytes| M::decode(&bytes[..]).unwrap()).collect(), end)
    }

    pub async fn finish_as_bytes(self) -> (Vec<Vec<u8>>, String) {
        let (mut head, mut body) = self.response.into_parts();
        let mut bytes = Vec::new();
        while let Some(Ok(frame)) = body.frame().await {
            head.headers.extend(frame.trailers_ref().cloned().unwrap_or_default());
            bytes.extend(frame.into_data().unwrap_or_default());
        }
        let mut messages = Vec::new();
        let mut end = head
            .headers
            .get("grpc-status")
            .map_or("cut".into(), |code| code_name(code.to_str().unwrap()));
        let read = |value: &Value| {
            DynamicMessage::deserialize(self.method.output(), value).unwrap().encode_to_vec()
        };
        let content_type = head.headers["content-type"].to_str().unwrap();
        if content_type == "application/proto" {
            return (vec![bytes], "ok".into());
        }
        if content_type.starts_with("application/json") {
            for line in
                bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"))
            {
                let line: Value = serde_json::from_slice(line).unwrap();
                assert_eq!(end, "cut", "a line follows the last");
                match (self.method.is_server_streaming(), head.status.is_success()) {
                    (false, false) => end = line["code"].as_str().unwrap().into(),
                    (false, true) => (messages, end) = (vec![read(&line)], "ok".into()),
                    _ if line["result"].is_object() => messages.push(read(&line["result"])),
                    _ if line["end"].is_object() => end = "ok".into(),
                    _ => end = line["error"]["code"].as_str().unwrap().into(),
                }
            }
            return (messages, end);
        }
        let mut rest = &bytes[..];
        while let Some((&[flag, size @ ..], after)) = rest.split_first_chunk::<5>()
            && let Some((payload, after)) =
                after.split_at_checked(u32::from_be_bytes(size) as usize)
        {
            let json = || serde_json::from_slice::<Value>(payload).unwrap();
            match flag {
                0 if matches!(self.way.form, Form::ConnectJson | Form::GrpcWebJson) => {
                    messages.push(read(&json()))
                }
                2 => end = json()["error"]["code"].as_str().unwrap_or("ok").into(),
                0 => messages.push(payload.into()),
                _ => {
                    end = code_name(
                        str::from_utf8(payload)
                            .unwrap()
                            .lines()
                            .find_map(|line| line.strip_prefix("grpc-status:"))
                            .unwrap(),
                    )
                }
            }
            rest = after;
        }
        (messages, end)
    }
}
