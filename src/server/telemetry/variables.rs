//! The `OTEL_*` variables that the SDK does not read, or reads otherwise than OpenTelemetry's
//! specification says. All others are left to it.

use std::env;
use std::error::Error;
use std::path::Path;
use std::time::Duration;

use http::{HeaderMap, HeaderName, HeaderValue};
use opentelemetry::KeyValue;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::resource::TelemetryResourceDetector;
use opentelemetry_sdk::trace::Sampler;
use percent_encoding::percent_decode_str;
use tonic::transport::ClientTlsConfig;

use crate::server::pem::{PemFile, client_tls};

/// What a timeout of 0 stands for: 24 days.
const NO_TIMEOUT: Duration = Duration::from_millis(i32::MAX as u64);

/// A variable that is set, and is not empty.
struct Variable {
    name: String,
    value: String,
}

fn variable(name: &str) -> Option<Variable> {
    let value = env::var(name).ok()?.trim().to_owned();
    (!value.is_empty()).then(|| Variable { name: name.into(), value })
}

/// Reads `OTEL_EXPORTER_OTLP_TRACES_{name}`, or else the general `OTEL_EXPORTER_OTLP_{name}`.
fn setting(name: &str) -> Option<Variable> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}"))
        .or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
}

impl Variable {
    fn is(&self, word: &str) -> bool {
        self.value.eq_ignore_ascii_case(word)
    }

    /// Warns that the value is ignored if it could not be read. The value may be a secret.
    fn or_warn<T>(&self, read: Option<T>, form: &str) -> Option<T> {
        if read.is_none() {
            tracing::warn!("{} is ignored, since it is not {form}", self.name);
        }
        read
    }

    fn timeout(self) -> Option<Duration> {
        let millis = self.or_warn(self.value.parse().ok(), "a whole number of milliseconds")?;
        Some(if millis == 0 { NO_TIMEOUT } else { Duration::from_millis(millis).min(NO_TIMEOUT) })
    }

    /// Reads "key=value,key=value", with percent-encoding. One bad entry spoils the whole list.
    fn pairs(self) -> Option<Vec<(String, String)>> {
        let decode = |text: &str| Some(percent_decode_str(text.trim()).decode_utf8().ok()?.into());
        let entries = self.value.split(',').filter(|entry| !entry.trim().is_empty());
        let pairs = entries.map(|entry| {
            let (key, value) = entry.split_once('=')?;
            decode(key).zip(decode(value))
        });
        self.or_warn(pairs.collect(), "a list of key=value")
    }
}

pub(super) fn turn_traces_off() -> bool {
    variable("OTEL_SDK_DISABLED").is_some_and(|disabled| disabled.is("true"))
        || variable("OTEL_TRACES_EXPORTER")
            .is_some_and(|names| !names.value.to_ascii_lowercase().contains("otlp"))
}

/// The collector that the variables name, if they name one.
pub(super) fn endpoint() -> Result<Option<String>, String> {
    match (setting("ENDPOINT"), setting("PROTOCOL")) {
        (Some(_), Some(other)) if !other.is("grpc") => Err(format!(
            "OTLP is sent only over gRPC, not {:?}; set {}=grpc and name the collector's gRPC port",
            other.value, other.name
        )),
        (endpoint, _) => Ok(endpoint.map(|endpoint| endpoint.value)),
    }
}

/// Whether an endpoint with no scheme is plain text. The SDK lets an empty variable for traces hide
/// the general one.
pub(super) fn is_insecure() -> bool {
    setting("INSECURE").is_some_and(|insecure| insecure.is("true"))
}

/// The general headers, if an empty variable for traces hides them from the SDK.
pub(super) fn hidden_headers() -> HeaderMap {
    let is_hidden =
        env::var("OTEL_EXPORTER_OTLP_TRACES_HEADERS").is_ok_and(|value| value.trim().is_empty());
    let pairs = setting("HEADERS").filter(|_| is_hidden).and_then(Variable::pairs);
    let header =
        |(key, value)| HeaderName::try_from(key).ok().zip(HeaderValue::try_from(value).ok());
    pairs.into_iter().flatten().filter_map(header).collect()
}

/// The shorter of the two limits on an export. The SDK obeys only the first, and takes 0 literally.
pub(super) fn timeout() -> Duration {
    let exporter = setting("TIMEOUT").and_then(Variable::timeout);
    let batch = variable("OTEL_BSP_EXPORT_TIMEOUT").and_then(Variable::timeout);
    (exporter.unwrap_or(opentelemetry_otlp::OTEL_EXPORTER_OTLP_TIMEOUT_DEFAULT))
        .min(batch.unwrap_or(Duration::from_secs(30)))
}

pub(super) fn tls() -> Result<ClientTlsConfig, Box<dyn Error>> {
    let read = |name| {
        setting(name).map(|file| PemFile::read(&file.name, Path::new(&file.value))).transpose()
    };
    let (chain, key) = (read("CLIENT_CERTIFICATE")?, read("CLIENT_KEY")?);
    if chain.is_some() != key.is_some() {
        return Err("OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE and _CLIENT_KEY go together".into());
    }
    Ok(client_tls(read("CERTIFICATE")?, chain.zip(key))?)
}

/// The sampler, if its name is empty or has capitals, which the SDK takes for an unknown name.
pub(super) fn misread_sampler() -> Option<Sampler> {
    let given = env::var("OTEL_TRACES_SAMPLER").ok()?;
    let name = match given.trim().to_ascii_lowercase() {
        name if name.is_empty() => "parentbased_always_on".into(),
        name if name == given => return None,
        name => name,
    };
    let ratio = || {
        let ratio = variable("OTEL_TRACES_SAMPLER_ARG")?;
        ratio.or_warn(ratio.value.parse().ok(), "a number")
    };
    let root = name.strip_prefix("parentbased_");
    let sampler = match root.unwrap_or(&name) {
        "always_on" => Sampler::AlwaysOn,
        "always_off" => Sampler::AlwaysOff,
        "traceidratio" => Sampler::TraceIdRatioBased(ratio().unwrap_or(1.0)),
        _ => return None,
    };
    Some(if root.is_some() { Sampler::ParentBased(Box::new(sampler)) } else { sampler })
}

/// Later attributes replace earlier ones. The SDK's own reader does not decode them.
pub(super) fn resource() -> Resource {
    let stated = variable("OTEL_RESOURCE_ATTRIBUTES").and_then(Variable::pairs);
    let name = variable("OTEL_SERVICE_NAME").map(|name| KeyValue::new("service.name", name.value));
    Resource::builder_empty()
        .with_detector(Box::new(TelemetryResourceDetector))
        .with_service_name(env!("CARGO_PKG_NAME"))
        .with_attribute(KeyValue::new("service.version", env!("CARGO_PKG_VERSION")))
        .with_attributes(stated.into_iter().flatten().map(|(key, value)| KeyValue::new(key, value)))
        .with_attributes(name)
        .build()
}
