//! Health checks over Connect, and in JSON over gRPC-Web. tonic's health service reads and writes
//! only gRPC, so its messages are translated here.

use std::sync::LazyLock;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use bytes::Bytes;
use http_body_util::{BodyExt, Full, LengthLimitError};
use prost_reflect::{DescriptorPool, MethodDescriptor};
use tonic::Status;

use crate::engine::Unmetered;
use crate::server::middleware::Middleware;
use crate::server::routes::{HEALTH, STANDARD_REQUEST_BYTES};
use crate::service::{
    CallMemory, Encoding, Error, Framer, Limits, PREFIX_BYTES, Prefix, Protocol, from_json,
    inflate, messages_in,
};

const UPLOAD_TIME: Duration = Duration::from_secs(5);

static LIMITS: LazyLock<Limits> = LazyLock::new(Limits::defaults);
pub(super) static METHODS: LazyLock<Vec<MethodDescriptor>> = LazyLock::new(|| {
    let pool = DescriptorPool::decode(tonic_health::pb::FILE_DESCRIPTOR_SET).ok();
    let service = pool.and_then(|pool| pool.get_service_by_name(HEALTH));
    service.expect("the descriptors are its own").methods().collect()
});

/// The response has its messages in the form of `protocol`. Its status is still in gRPC's form, for
/// the caller to translate.
pub(super) async fn call(
    middleware: Middleware,
    mut request: Request,
    method: &str,
    protocol: Protocol,
) -> Result<Response, Status> {
    let json = METHODS.iter().find(|known| known.name() == method && protocol.is_json());
    let encoding = Encoding { protocol, json, gzip: false };
    let memory = CallMemory::overdrawn(middleware.service().budget());
    let message = read(&mut request, encoding).await?;
    drop(memory);
    let framed = [&[0], &(message.len() as u32).to_be_bytes()[..], &message].concat();
    let request = request.map(|_| tonic::body::Body::new(Full::new(Bytes::from(framed))));
    let recode = move |data: Bytes| {
        let mut framer = Framer::new(encoding);
        for message in messages_in(&data) {
            framer.encoded(|out| out.extend(message), &Unmetered).expect("only a meter fails it");
        }
        Bytes::from(framer.take())
    };
    let response = middleware.handle(request).await;
    Ok(response.map(|body| Body::new(body.map_frame(move |frame| frame.map_data(recode)))))
}

/// The request's message, in binary.
async fn read(request: &mut Request, encoding: Encoding) -> Result<Vec<u8>, Error> {
    let mut is_gzip = encoding.declares_gzip(request.headers())?;
    let body = axum::body::to_bytes(std::mem::take(request.body_mut()), STANDARD_REQUEST_BYTES);
    let body =
        tokio::time::timeout(UPLOAD_TIME, body).await.map_err(|_| Error::DeadlineExceeded)?;
    let body = body.map_err(|error| match error.into_inner() {
        cause if cause.is::<LengthLimitError>() => too_large(),
        cause => Error::malformed("request", cause),
    })?;
    let mut message = &body[..];
    if encoding.protocol.has_prefixes() {
        let whole = body.first_chunk::<PREFIX_BYTES>().zip(messages_in(&body).next());
        let (&prefix, first) =
            whole.ok_or_else(|| Error::malformed("request", "ends before its message does"))?;
        (is_gzip, message) = (Prefix::read(prefix, is_gzip)?.is_gzip, first);
    }
    let message = match is_gzip {
        true => match inflate(message, STANDARD_REQUEST_BYTES, &Unmetered) {
            Err(Error::PastLimit { .. }) => return Err(too_large()),
            inflated => inflated?,
        },
        false => message.into(),
    };
    match encoding.json {
        Some(method) => from_json(&message, &method.input(), &LIMITS, &Unmetered),
        None => Ok(message),
    }
}

/// Unlike other errors about size, this names no flag, since no flag raises this limit.
fn too_large() -> Error {
    Error::malformed("request", format!("a health check may have {STANDARD_REQUEST_BYTES} bytes"))
}
