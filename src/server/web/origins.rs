//! Which pages may call: the server's own, and those of `--allow-origin`.
//!
//! A hostile site can point its own host name at this server (DNS rebinding), and a browser then
//! takes its pages for the server's own. TLS prevents that. Without TLS, a page counts as the
//! server's own only if its host is an IP address or `localhost`.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use http::uri::Authority;
use http::{HeaderName, Method, StatusCode};
use tonic::Status;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::errors;
use crate::engine::excerpt;
use crate::options::Origin;
use crate::proto::{DICTIONARY_HEADER, OUTCOME_HEADER, REVISION_HEADER};
use crate::server::middleware::Middleware;

const EXPOSED: [&str; 12] = [
    DICTIONARY_HEADER,
    OUTCOME_HEADER,
    REVISION_HEADER,
    "grpc-status",
    "grpc-message",
    "grpc-status-details-bin",
    "grpc-encoding",
    "grpc-accept-encoding",
    "connect-content-encoding",
    "connect-accept-encoding",
    "accept-encoding",
    "retry-after",
];
const PREFLIGHT_LIFE: Duration = Duration::from_secs(600);

#[derive(Debug)]
pub(crate) struct Origins {
    allowed: Vec<Origin>,
    is_loopback: bool,
    is_tls: bool,
}

fn host_of(origin: &str) -> &str {
    origin.split_once("://").map_or("", |(_, host)| host)
}

impl Origins {
    pub(crate) fn new(allowed: Vec<Origin>, address: SocketAddr, is_tls: bool) -> Self {
        Self { allowed, is_loopback: address.ip().to_canonical().is_loopback(), is_tls }
    }

    fn allows(&self, origin: &str) -> bool {
        self.allowed.iter().any(|Origin(allowed)| allowed == origin || allowed == Origin::ANY)
    }

    fn is_own_name(&self, host: &str) -> bool {
        let name = host.parse::<Authority>().map(|host| host.host().to_ascii_lowercase());
        let name = name.unwrap_or_default();
        self.is_tls
            || name.rsplit('.').next() == Some("localhost")
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    }

    /// Why the request is not allowed, if it is not.
    fn objection(&self, request: &Request) -> Option<String> {
        let text =
            |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
        let host = request.uri().authority().map(Authority::as_str).or(text("host"))?;
        match text("origin") {
            Some(origin) => {
                let is_own = host_of(origin).eq_ignore_ascii_case(host) && self.is_own_name(host);
                (!is_own && !self.allows(origin))
                    .then(|| format!("pages of {} may not call this server", excerpt(origin)))
            }
            // A GET from an <img> or a <script> has no `Origin` header, so `Sec-Fetch-Site` tells
            // that it is from another site. A link that someone follows is allowed.
            None if request.uri().query().is_some()
                && matches!(text("sec-fetch-site"), Some("cross-site" | "same-site"))
                && text("sec-fetch-dest") != Some("document") =>
            {
                Some("a page of another site must call with CORS".into())
            }
            None => {
                let is_listed = self
                    .allowed
                    .iter()
                    .any(|Origin(origin)| origin == Origin::ANY || host_of(origin) == host);
                (self.is_loopback && !self.is_own_name(host) && !is_listed)
                    .then(|| format!("Host {} is not a name of this server", excerpt(host)))
            }
        }
    }

    pub(super) fn guard(self, mut router: Router, middleware: Middleware) -> Router {
        let origins = Arc::new(self);
        if !origins.allowed.is_empty() {
            let origins = Arc::clone(&origins);
            let allowed = AllowOrigin::predicate(move |origin, _| {
                origin.to_str().is_ok_and(|origin| origins.allows(origin))
            });
            let cors = CorsLayer::new()
                .allow_origin(allowed)
                .allow_methods([Method::GET, Method::POST])
                .allow_headers(AllowHeaders::mirror_request())
                .expose_headers(EXPOSED.map(HeaderName::from_static))
                .max_age(PREFLIGHT_LIFE);
            router = router.layer(cors);
        }
        router.layer(from_fn_with_state((origins, middleware), refuse_strangers))
    }
}

async fn refuse_strangers(
    State((origins, middleware)): State<(Arc<Origins>, Middleware)>,
    request: Request,
    next: Next,
) -> Response {
    let Some(objection) = origins.objection(&request) else {
        return next.run(request).await;
    };
    let cause = format!("{objection}; see --allow-origin");
    let refusal = (StatusCode::FORBIDDEN, "ORIGIN_NOT_ALLOWED");
    errors::turn_away(&middleware, request, refusal, Status::permission_denied(cause))
}
