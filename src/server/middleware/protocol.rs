//! Refuses a request that is not gRPC, with an HTTP status that any client understands.

use http::{HeaderValue, Method, Request, Response, StatusCode, header};
use tonic::Status;
use tonic::body::Body;

pub(crate) fn is_grpc(request: &Request<Body>) -> bool {
    let content_type = request.headers().get(header::CONTENT_TYPE).map(HeaderValue::as_bytes);
    let subtype = content_type.and_then(|text| text.split_at_checked("application/grpc".len()));
    subtype.is_some_and(|(start, rest)| {
        let format = rest.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii();
        start.eq_ignore_ascii_case(b"application/grpc") && matches!(format, b"" | b"+proto")
    })
}

pub(super) fn refusal(request: &Request<Body>) -> Option<Response<Body>> {
    let (status, message) = match *request.method() {
        Method::POST if is_grpc(request) => return None,
        Method::POST => (StatusCode::UNSUPPORTED_MEDIA_TYPE, "send content-type: application/grpc"),
        _ => (StatusCode::METHOD_NOT_ALLOWED, "a gRPC call is a POST"),
    };
    let mut response: Response<Body> = Status::invalid_argument(message).into_http();
    *response.status_mut() = status;
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static("POST"));
    Some(response)
}
