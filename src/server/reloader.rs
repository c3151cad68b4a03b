//! Reads a server's files again: all of them when it is asked to, and its secrets when they change.
//!
//! The dictionaries, the TLS files and the tokens are three parts, each reloaded whole or not at
//! all. Each has a task of its own, so a bad certificate or a huge list does not hold up the
//! revoking of a token.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::watch;
use tokio::task::{JoinSet, spawn_blocking};

use super::daily;
use super::error::Cause;
use super::telemetry::Metrics;
use super::tls::{Tls, TlsFiles};
use super::tokens::Tokens;
use super::watched_files::{Stamps, WatchedFiles};
use crate::calendar::Date;
use crate::catalog::Sources;
use crate::service::Service;

/// Secrets that could not be read are tried again, since the cause may have been a passing one.
const RETRY_INTERVAL: Duration = Duration::from_secs(60);

/// Asks for a reload of every part.
#[derive(Clone, Debug, Default)]
pub(super) struct ReloadSignal(watch::Sender<()>);

impl ReloadSignal {
    pub(super) fn send(&self) {
        if self.0.send(()).is_err() {
            tracing::warn!("nothing to reload: --dictionaries is not set, nor is --catalog");
        }
    }
}

pub(super) struct Reloader {
    pub(super) signal: ReloadSignal,
    metrics: Option<Arc<Metrics>>,
    /// In a mutex only so that a `Server` can be shared between threads.
    tasks: std::sync::Mutex<Vec<BoxFuture<'static, ()>>>,
}

impl std::fmt::Debug for Reloader {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Reloader").finish_non_exhaustive()
    }
}

impl Reloader {
    pub(super) fn new(metrics: Option<Arc<Metrics>>) -> Self {
        Self { signal: ReloadSignal::default(), metrics, tasks: Default::default() }
    }

    pub(super) fn load_tokens(&mut self, path: PathBuf) -> Result<watch::Receiver<Tokens>, Cause> {
        let files = WatchedFiles::new([path.clone()]);
        let stamps = files.stamps();
        let (sender, current) = watch::channel(Tokens::read(&path)?);
        let serve = move |tokens| drop(sender.send_replace(tokens));
        self.keep_fresh("tokens", (files, stamps), move || Tokens::read(&path), serve);
        Ok(current)
    }

    pub(super) fn load_tls(&mut self, paths: TlsFiles) -> Result<watch::Receiver<Tls>, Cause> {
        let files = WatchedFiles::new(paths.all());
        let (stamps, first) = (files.stamps(), paths.read()?);
        if let Err(expired) = paths.check_expiry(&first) {
            tracing::warn!("{expired}");
        }
        let (sender, current) = watch::channel(first.clone());
        let metrics = self.metrics.clone();
        let serve = move |tls: Tls| {
            metrics.iter().for_each(|metrics| metrics.certificate_expires(tls.expiry));
            sender.send_replace(tls);
        };
        serve(first);
        let read = move || paths.read().and_then(|tls| paths.check_expiry(&tls).map(|()| tls));
        self.keep_fresh("tls", (files, stamps), read, serve);
        Ok(current)
    }

    /// A calendar names the exact version of its dictionary, so the two are replaced together or
    /// not at all.
    pub(super) async fn load_dictionaries(
        &mut self,
        service: Service,
        sources: Sources,
        calendar: Option<PathBuf>,
    ) -> Result<(), Cause> {
        let catalog = WatchedFiles::new(sources.file.clone());
        let load = move || {
            let next = service
                .catalog()
                .read(&sources, None, &mut |warning| tracing::warn!("{warning}"))?;
            let calendar = calendar.as_ref().map(|path| daily::read(path, &next)).transpose()?;
            service.catalog().serve(next);
            if let Some(calendar) = calendar {
                let last_day = calendar.dates(Date::MAX).next_back().map(|date| date.to_string());
                let days = calendar.dates(Date::MAX).count();
                service.schedule().serve(calendar, service.catalog().snapshot());
                tracing::info!(days, last_day, "serving the calendar");
            }
            for (key, entry) in service.catalog().snapshot().iter().filter(|(_, e)| e.is_sorted()) {
                let (words, scored) = (entry.dictionary().len(), entry.dictionary().is_scored());
                let standby = (key != entry.name()).then_some(key);
                tracing::info!(words, scored, standby, "serving {}", entry.pin());
            }
            Ok::<_, Cause>(())
        };
        spawn_blocking(load.clone()).await??;
        let reload = move || catalog.check_regular().and_then(|()| load());
        self.keep_fresh("dictionaries", (WatchedFiles::new([]), Stamps::default()), reload, drop);
        Ok(())
    }

    /// Reloads every part whenever `file` changes.
    pub(super) fn follow(&mut self, file: PathBuf) {
        let (file, signal) = (WatchedFiles::new([file]), self.signal.clone());
        let mut known = file.stamps();
        self.add_task(async move {
            loop {
                known = file.changed_from(&known).await;
                signal.send();
            }
        });
    }

    /// Starts the tasks that reload. They stop when the result is dropped.
    pub(super) fn start(self) -> JoinSet<()> {
        self.tasks.into_inner().into_iter().flatten().collect()
    }

    fn add_task(&mut self, task: impl Future<Output = ()> + Send + 'static) {
        if let Ok(tasks) = self.tasks.get_mut() {
            tasks.push(task.boxed());
        }
    }

    /// Adds a task that calls `read` whenever `files` change or a reload is asked for, and passes a
    /// good result to `serve`. `known` is the state of the files from before they were first read,
    /// so that a change during that read is not missed.
    fn keep_fresh<T: Send + 'static>(
        &mut self,
        part: &'static str,
        (files, mut known): (WatchedFiles, Stamps),
        read: impl Fn() -> Result<T, Cause> + Clone + Send + 'static,
        serve: impl Fn(T) + Send + 'static,
    ) {
        let metrics = self.metrics.clone();
        let record = move |has_worked| metrics.iter().for_each(|m| m.reloaded(part, has_worked));
        record(true);
        if files.check_regular().is_err() {
            return tracing::info!(part, "not a regular file, so it is read only once");
        }
        let (mut asked, checked) = (self.signal.0.subscribe(), files.clone());
        let read = move || checked.check_regular().and_then(|()| read());
        self.add_task(async move {
            let mut has_worked = true;
            loop {
                let is_watched = !files.is_empty();
                tokio::select! {
                    Ok(()) = asked.changed() => {}
                    _ = files.changed_from(&known), if is_watched => {}
                    () = tokio::time::sleep(RETRY_INTERVAL), if is_watched && !has_worked => {}
                    else => return,
                }
                known = files.look().await;
                let result = spawn_blocking(read.clone()).await.unwrap_or_else(|e| Err(e.into()));
                // Files that changed while they were read are read again once they have settled.
                if files.look().await == known {
                    has_worked = result.is_ok();
                    let result = result.map(&serve);
                    record(has_worked);
                    match result {
                        Ok(()) => tracing::info!(part, "reloaded"),
                        Err(error) => {
                            tracing::error!(
                                part,
                                "reload failed, and nothing has changed: {error}"
                            );
                        }
                    }
                }
            }
        });
    }
}
