//! The services that a server offers.

use std::sync::LazyLock;

use tonic::codec::CompressionEncoding::Gzip;
use tonic::service::Routes;
use tonic_health::pb::health_server::HealthServer;

use super::error::Cause;
use super::health::Health;
use crate::service::{DESCRIPTORS, METHODS, SERVICE_NAME};

pub(super) const HEALTH: &str = "grpc.health.v1.Health";
const REFLECTION: [&str; 2] =
    ["grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection"];
/// The largest health or reflection request. Those hold only a few names.
pub(super) const STANDARD_REQUEST_BYTES: usize = 16 << 10;

/// The services that any gRPC server has: health and reflection.
pub(super) fn standard(health: Health) -> Result<Routes, Cause> {
    let descriptors = [
        DESCRIPTORS,
        tonic_health::pb::FILE_DESCRIPTOR_SET,
        // With these, grpcurl can show an error's details.
        tonic_types::pb::FILE_DESCRIPTOR_SET,
        tonic_reflection::pb::v1::FILE_DESCRIPTOR_SET,
        tonic_reflection::pb::v1alpha::FILE_DESCRIPTOR_SET,
    ];
    let reflection = || {
        let builder =
            tonic_reflection::server::Builder::configure().include_reflection_service(false);
        let builder = (descriptors.into_iter())
            .fold(builder, |builder, set| builder.register_encoded_file_descriptor_set(set));
        let names = [SERVICE_NAME, HEALTH].into_iter().chain(REFLECTION);
        names.fold(builder, |builder, name| builder.with_service_name(name))
    };
    macro_rules! limited {
        ($server:expr) => {
            $server.accept_compressed(Gzip).max_decoding_message_size(STANDARD_REQUEST_BYTES)
        };
    }
    Ok(Routes::new(limited!(HealthServer::new(health)))
        .add_service(limited!(reflection().build_v1()?))
        .add_service(limited!(reflection().build_v1alpha()?)))
}

/// A method, as logs, traces and metrics name it.
#[derive(Debug)]
pub(super) struct Route {
    /// Its place in `ROUTES`.
    pub(super) index: usize,
    pub(super) service: &'static str,
    pub(super) method: &'static str,
    /// Its path, without the first slash.
    pub(super) full_name: String,
    /// The `grpc_type` label of its metrics, such as "unary".
    pub(super) kind: &'static str,
}

const UNARY: &str = "unary";
const UNKNOWN: &str = "unknown";

/// Every method that is served. The last entry stands for all other paths, so that a client cannot
/// add labels to the metrics by making names up.
pub(super) static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let kind = |streams| if streams { "server_stream" } else { UNARY };
    (METHODS.iter().map(move |method| (SERVICE_NAME, method.name, kind(method.streams))))
        .chain([(HEALTH, "Check", kind(false)), (HEALTH, "Watch", kind(true))])
        .chain(REFLECTION.map(|service| (service, "ServerReflectionInfo", "bidi_stream")))
        .chain([(UNKNOWN, UNKNOWN, UNKNOWN)])
        .enumerate()
        .map(|(index, (service, method, kind))| {
            // OpenTelemetry's name for a method that is not known.
            let full_name =
                if kind == UNKNOWN { "_OTHER".into() } else { format!("{service}/{method}") };
            Route { index, service, method, full_name, kind }
        })
        .collect()
});

impl Route {
    pub(super) fn of(path: &str) -> &'static Self {
        let known = ROUTES.iter().find(|route| path.get(1..) == Some(&route.full_name));
        known.unwrap_or(&ROUTES[ROUTES.len() - 1])
    }

    pub(super) fn is_known(&self) -> bool {
        self.kind != UNKNOWN
    }

    pub(super) fn is_reflection(&self) -> bool {
        REFLECTION.contains(&self.service)
    }

    pub(super) fn is_unary(&self) -> bool {
        self.kind == UNARY
    }
}

/// The service and method of a request's path.
pub(super) fn split_path(path: &str) -> (&str, &str) {
    let names = path.strip_prefix('/').and_then(|path| path.split_once('/'));
    names.unwrap_or_default()
}
