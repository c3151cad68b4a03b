//! The services that a server offers.

use tonic::codec::CompressionEncoding::Gzip;
use tonic::service::Routes;
use tonic_health::pb::health_server::HealthServer;

use super::error::Cause;
use super::health::Health;
use crate::grpc::{DESCRIPTORS, METHODS, SERVICE_NAME, Service};

pub(super) const HEALTH: &str = "grpc.health.v1.Health";
const REFLECTION: [&str; 2] =
    ["grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection"];
/// Health and reflection requests are a few names.
pub(super) const STANDARD_REQUEST_BYTES: usize = 16 << 10;

pub(super) fn all(service: Service, health: Health) -> Result<Routes, Cause> {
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
    Ok(Routes::new(service)
        .add_service(limited!(HealthServer::new(health)))
        .add_service(limited!(reflection().build_v1()?))
        .add_service(limited!(reflection().build_v1alpha()?)))
}

/// Every method that is served: its service, its name, and its `grpc_type`.
pub(super) fn methods() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let kind = |streams| if streams { "server_stream" } else { "unary" };
    (METHODS.iter().map(move |method| (SERVICE_NAME, method.name, kind(method.streams))))
        .chain([(HEALTH, "Check", kind(false)), (HEALTH, "Watch", kind(true))])
        .chain(REFLECTION.map(|service| (service, "ServerReflectionInfo", "bidi_stream")))
}

/// The service and method of a request's path.
pub(super) fn split_path(path: &str) -> (&str, &str) {
    let names = path.strip_prefix('/').and_then(|path| path.split_once('/'));
    names.unwrap_or_default()
}
