//! Serves the page's files, which `build.rs` puts in the binary.

use std::net::{Ipv4Addr, SocketAddr};

use axum::Router;
use axum::routing::get;
use http::header;

/// The path of each file inside `page/`, such as "explore/graph.js", and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/page.rs"));
/// The page may load only its own files and call only this server, and no other page may frame it.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(name, text)| {
        let content_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => return router,
        };
        let headers = [
            (header::CONTENT_TYPE, content_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let path = format!("/{}", name.strip_prefix("index.html").unwrap_or(name));
        router.route(&path, get((headers, text)))
    })
}

/// The page's address for a browser on this machine. A server on 0.0.0.0 or :: gives 127.0.0.1.
pub(crate) fn page_url(mut address: SocketAddr, is_tls: bool) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("{}://{address}/", if is_tls { "https" } else { "http" })
}
