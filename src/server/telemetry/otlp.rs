//! Sends spans to an OpenTelemetry collector. The standard `OTEL_*` variables tune how.
//!
//! A call only puts its spans in a bounded queue, which drops them when it is full. The rest
//! happens on threads of the exporter's own, so a collector that is down or slow holds no call up.

use std::error::Error;
use std::time::Duration;

use opentelemetry_otlp::{SpanExporter, WithExportConfig, WithTonicConfig};
use opentelemetry_sdk::trace::{SdkTracerProvider, TracerProviderBuilder};
use tokio::runtime::{Builder, Runtime};
use tonic::metadata::MetadataMap;
use tracing::dispatcher::{Dispatch, with_default};

use super::variables;
use crate::options::Options;

/// How long the last spans may delay the exit.
const FLUSH_TIME: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub(super) struct Exporter {
    pub(super) provider: SdkTracerProvider,
    runtime: Option<Runtime>,
}

fn provider() -> TracerProviderBuilder {
    let builder = match variables::misread_sampler() {
        // The SDK would warn that it samples everything.
        Some(sampler) => {
            with_default(&Dispatch::none(), SdkTracerProvider::builder).with_sampler(sampler)
        }
        None => SdkTracerProvider::builder(),
    };
    builder.with_resource(variables::resource())
}

impl Exporter {
    /// None if no collector is named, or a variable turns traces off.
    pub(super) fn new(options: &Options) -> Result<Option<Self>, Box<dyn Error>> {
        let is_off = variables::turn_traces_off();
        let mut builder = SpanExporter::builder().with_tonic();
        let endpoint = match &options.otlp_endpoint {
            Some(_) if is_off => {
                return Err("OTEL_SDK_DISABLED or OTEL_TRACES_EXPORTER says so".into());
            }
            Some(url) => {
                builder = builder.with_endpoint(url);
                Some(url.clone())
            }
            None if options.reads_otel_endpoint && !is_off => variables::endpoint()?,
            None => None,
        };
        let Some(endpoint) = endpoint else { return Ok(None) };
        let timeout = variables::timeout();
        if !endpoint.contains("://") && variables::is_insecure() {
            builder = builder.with_endpoint(format!("http://{endpoint}"));
        } else if !endpoint.to_ascii_lowercase().starts_with("http://") {
            builder = builder.with_tls_config(variables::tls()?.timeout(timeout));
        }
        let headers = MetadataMap::from_headers(variables::hidden_headers());
        let builder = builder.with_metadata(headers).with_timeout(timeout);
        let mut threads = Builder::new_multi_thread();
        let runtime = threads.worker_threads(1).thread_name("otlp").enable_all().build()?;
        let exporter = {
            let _inside = runtime.enter();
            builder.build()
        };
        match exporter {
            Ok(exporter) => {
                let provider = provider().with_batch_exporter(exporter).build();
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
