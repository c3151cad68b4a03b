//! A client of a service that runs in the same process, with no socket between them.

use std::time::Duration;

use tower::ServiceExt;

use super::middleware::Middleware;
use crate::catalog::{Catalog, Entry};
use crate::client::{Client, Transport};
use crate::engine::Dictionary;
use crate::service::{Limits, Service};

impl Client {
    /// A client that needs no server. It knows the built-in lists, and a copy of each of `more`.
    pub fn in_process<'a>(more: impl IntoIterator<Item = (&'a str, &'a Dictionary)>) -> Self {
        let entries = more.into_iter().map(|(name, words)| Entry::new(name, words.to_builder()));
        Self::of_catalog(Catalog::new(entries, 0), Limits::defaults())
    }

    /// Most limits protect a server from its clients. Here one user is both, so those are lifted.
    pub(crate) fn of_catalog(catalog: Catalog, limits: Limits) -> Self {
        let limits = Limits {
            max_word_bytes: usize::MAX,
            memory_for_shapes: Some(limits.max_memory_bytes),
            max_memory_bytes: usize::MAX / 2,
            max_count_digits: usize::MAX,
            stall_timeout: Duration::from_secs(99_999_999),
            ..limits
        };
        let service = Middleware::in_process(Service::new(catalog, limits, false));
        Self::over(Transport::new(service.map_err(|never| match never {})))
    }
}
