//! The services that a server offers.

use tonic::codec::CompressionEncoding::Gzip;
use tonic::service::Routes;
use tonic_health::pb::health_server::HealthServer;
use tonic_health::server::{HealthReporter, HealthService};

use super::Failure;
use crate::grpc::{DESCRIPTORS, SERVICE_NAME, Service, WordLadderServiceServer};

pub(super) const HEALTH: &str = "grpc.health.v1.Health";
const REFLECTION: [&str; 2] =
    ["grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection"];
/// Health and reflection requests are a few names.
const STANDARD_REQUEST_BYTES: usize = 16 << 10;

/// The word-ladder service alone.
pub(super) fn word_ladder(service: &Service) -> Routes {
    // `Upload` enforces the size limit.
    let server = WordLadderServiceServer::new(service.clone())
        .accept_compressed(Gzip)
        .max_decoding_message_size(usize::MAX);
    Routes::new(if service.compress { server.send_compressed(Gzip) } else { server })
}

pub(super) fn with_standard_services(
    service: &Service,
    health: HealthReporter,
) -> Result<Routes, Failure> {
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
    Ok(word_ladder(service)
        .add_service(limited!(HealthServer::new(HealthService::from_health_reporter(health))))
        .add_service(limited!(reflection().build_v1()?))
        .add_service(limited!(reflection().build_v1alpha()?)))
}

/// Every method that is served: its service, its name, and its `grpc_type`.
pub(super) const METHODS: [(&str, &str, &str); 13] = [
    (SERVICE_NAME, "Length", "unary"),
    (SERVICE_NAME, "AllLadders", "server_stream"),
    (SERVICE_NAME, "Count", "unary"),
    (SERVICE_NAME, "LadderGraph", "server_stream"),
    (SERVICE_NAME, "Neighbors", "unary"),
    (SERVICE_NAME, "Distances", "server_stream"),
    (SERVICE_NAME, "CheckLadder", "unary"),
    (SERVICE_NAME, "GeneratePuzzles", "server_stream"),
    (SERVICE_NAME, "ListDictionaries", "unary"),
    (HEALTH, "Check", "unary"),
    (HEALTH, "Watch", "server_stream"),
    (REFLECTION[0], "ServerReflectionInfo", "bidi_stream"),
    (REFLECTION[1], "ServerReflectionInfo", "bidi_stream"),
];

/// The service and method of a request's path.
pub(super) fn split_path(path: &str) -> (&str, &str) {
    let names = path.strip_prefix('/').and_then(|path| path.split_once('/'));
    names.unwrap_or_default()
}
