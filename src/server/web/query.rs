//! A unary Connect call by GET, which has its message in the query.

use axum::body::Body;
use axum::extract::Request;
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use http::{HeaderValue, Method, header};
use percent_encoding::percent_decode_str;

use crate::service::Error;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

fn parameter(request: &Request, name: &str) -> Option<Vec<u8>> {
    let mut pairs = request.uri().query()?.split('&').filter_map(|pair| pair.split_once('='));
    let (_, value) = pairs.find(|&(key, _)| key == name)?;
    Some(percent_decode_str(&value.replace('+', " ")).collect())
}

pub(super) fn is_call(request: &Request) -> bool {
    ["message", "encoding"].iter().any(|name| parameter(request, name).is_some())
}

/// The type that `encoding` names, if it is one that is served. With no `encoding` it is JSON.
pub(super) fn content_type(request: &Request) -> Option<&'static str> {
    match parameter(request, "encoding").as_deref() {
        None | Some(b"json") => Some("application/json"),
        Some(b"proto") => Some("application/proto"),
        Some(_) => None,
    }
}

/// Turns a GET into the equivalent POST.
pub(super) fn make_post(request: &mut Request, content_type: &'static str) -> Result<(), Error> {
    let mut message = parameter(request, "message").unwrap_or_default();
    if parameter(request, "base64").is_some_and(|value| value == b"1") {
        let not_base64 = |_| Error::malformed("message", "is not in URL-safe base64");
        message = BASE64.decode(&message).map_err(not_base64)?;
    }
    let compression = parameter(request, "compression").filter(|name| !name.is_empty());
    let compression = HeaderValue::from_bytes(compression.as_deref().unwrap_or(b"identity"))
        .map_err(|_| Error::malformed("compression", "must be gzip or identity"))?;
    request.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    request.headers_mut().insert(header::CONTENT_ENCODING, compression);
    *request.method_mut() = Method::POST;
    *request.body_mut() = Body::from(message);
    Ok(())
}
