//! Sends spans to an OpenTelemetry collector. The standard `OTEL_*` variables tune how.
//!
//! A call only puts its spans in a bounded queue, which drops them when it is full. The rest
//! happens on threads of the exporter's own, so a collector that is down or slow holds no call up.

use std::error::Error;
use std::time::Duration;

use opentelemetry::{Key, KeyValue};
use opentelemetry_otlp::{SpanExporter, WithExportConfig, WithTonicConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::resource::EnvResourceDetector;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tokio::runtime::{Builder, Runtime};
use tonic::transport::ClientTlsConfig;

use crate::options::Options;

/// How long the last spans may delay the exit.
const FLUSH_TIME: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(super) struct Exporter {
    pub(super) provider: SdkTracerProvider,
    runtime: Option<Runtime>,
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_lowercase()).filter(|v| !v.is_empty())
}

/// Reads `OTEL_EXPORTER_OTLP_TRACES_{name}`, or else the general `OTEL_EXPORTER_OTLP_{name}`.
fn setting(name: &str) -> Option<String> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}"))
        .or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
}

fn resource() -> Resource {
    let stated = Resource::builder_empty().with_detector(Box::new(EnvResourceDetector::new()));
    let is_named = variable("OTEL_SERVICE_NAME").is_some()
        || stated.build().get(&Key::new("service.name")).is_some();
    let version = KeyValue::new("service.version", env!("CARGO_PKG_VERSION"));
    let name = (!is_named).then(|| KeyValue::new("service.name", env!("CARGO_PKG_NAME")));
    Resource::builder().with_attribute(version).with_attributes(name).build()
}

/// The collector that the standard variables name, if they name one.
fn endpoint_in_variables() -> Result<Option<String>, String> {
    match (setting("ENDPOINT"), setting("PROTOCOL")) {
        (Some(_), Some(other)) if other != "grpc" => {
            let advice = "set OTEL_EXPORTER_OTLP_PROTOCOL=grpc and name the collector's gRPC port";
            Err(format!("OTLP is sent only over gRPC, not {other:?}; {advice}"))
        }
        (endpoint, _) => Ok(endpoint),
    }
}

impl Exporter {
    /// None if no collector is named, or a variable turns traces off.
    pub(super) fn new(options: &Options) -> Result<Option<Self>, Box<dyn Error>> {
        let is_off = variable("OTEL_SDK_DISABLED").is_some_and(|value| value == "true")
            || variable("OTEL_TRACES_EXPORTER").is_some_and(|names| !names.contains("otlp"));
        let mut builder = SpanExporter::builder().with_tonic();
        let endpoint = match &options.otlp_endpoint {
            Some(_) if is_off => {
                return Err("OTEL_SDK_DISABLED or OTEL_TRACES_EXPORTER says so".into());
            }
            Some(url) => {
                builder = builder.with_endpoint(url);
                Some(url.to_lowercase())
            }
            None if options.reads_otel_endpoint && !is_off => endpoint_in_variables()?,
            None => None,
        };
        let Some(endpoint) = endpoint else { return Ok(None) };
        let is_plain = endpoint.starts_with("http://")
            || !endpoint.contains("://") && setting("INSECURE").is_some_and(|is| is == "true");
        if !is_plain {
            builder = builder.with_tls_config(ClientTlsConfig::new().with_native_roots());
        }
        let mut threads = Builder::new_multi_thread();
        let runtime = threads.worker_threads(1).thread_name("otlp").enable_all().build()?;
        let exporter = {
            let _inside = runtime.enter();
            builder.build()
        };
        match exporter {
            Ok(exporter) => {
                let provider = SdkTracerProvider::builder().with_resource(resource());
                let provider = provider.with_batch_exporter(exporter).build();
                Ok(Some(Self { provider, runtime: Some(runtime) }))
            }
            Err(error) => {
                runtime.shutdown_background();
                Err(error.into())
            }
        }
    }

    /// Sends the waiting spans and stops the exporter. It blocks for up to `FLUSH_TIME`.
    pub(super) fn flush(&self) {
        let _sent_or_lost = self.provider.shutdown_with_timeout(FLUSH_TIME);
    }
}

impl Drop for Exporter {
    fn drop(&mut self) {
        self.flush();
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
