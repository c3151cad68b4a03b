//! Runs a server as a whole process: SIGTERM and SIGINT drain it, and SIGHUP reloads.

use super::error::{Cause, ServerError};
use super::running::{Server, Shutdown, end_of_input};
use super::telemetry::Logger;
use crate::options::Options;

/// How many tasks Tokio runs between two polls of the sockets. With its default of 61, a new call
/// could wait while that many busy streams each take a turn.
const EVENT_INTERVAL: u32 = 4;

pub(crate) fn serve_as_process(options: Options) -> Result<(), ServerError> {
    options.check().map_err(Cause::Option)?;
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    super::allocator::fit_to(options.limits.max_memory_bytes);
    let _logger = Logger::install(&options);
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    let runtime = builder.event_interval(EVENT_INTERVAL).enable_all().build();
    let runtime = runtime.map_err(Cause::Process)?;
    let result = runtime.block_on(serve_until_signalled(options));
    // Waiting for the blocking pool would let an index being built delay the exit.
    runtime.shutdown_background();
    result
}

/// Raises the limit on open files, which is often 1,024 and so less than `--max-connections`.
#[cfg(unix)]
fn raise_descriptor_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    // macOS has no hard limit, and refuses a soft one past this.
    let current = maximum.or(Some(10_240));
    if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current, maximum }) {
        tracing::warn!("cannot raise the limit on open files: {error}");
    }
}

#[cfg(unix)]
async fn serve_until_signalled(options: Options) -> Result<(), ServerError> {
    use tokio::signal::unix::{SignalKind, signal};

    raise_descriptor_limit();
    // Watched from the start, since by default each of these would kill the process.
    let watch = |kind| signal(kind).map_err(Cause::Process);
    let mut terminate = watch(SignalKind::terminate())?;
    let mut interrupt = watch(SignalKind::interrupt())?;
    let mut hangup = watch(SignalKind::hangup())?;
    let orphaned = end_of_input(options.stop_at_eof);
    let mut stop = std::pin::pin!(async {
        tokio::select! {
            _ = terminate.recv() => Shutdown::BySupervisor,
            _ = interrupt.recv() => Shutdown::ByOwner,
            () = orphaned => Shutdown::ByOwner,
        }
    });

    let server = tokio::select! {
        server = Server::configure(options, Vec::new()) => server?,
        _ = &mut stop => return Ok(()),
    };
    let reload = server.reload_signal();
    tokio::spawn(async move {
        while hangup.recv().await.is_some() {
            reload.send();
        }
    });
    server.serve_until(stop).await;
    Ok(())
}

#[cfg(not(unix))]
async fn serve_until_signalled(options: Options) -> Result<(), ServerError> {
    let mut interrupt = tokio::signal::windows::ctrl_c().map_err(Cause::Process)?;
    let orphaned = end_of_input(options.stop_at_eof);
    let stop = async {
        tokio::select! {
            _ = interrupt.recv() => {}
            () = orphaned => {}
        }
        Shutdown::ByOwner
    };
    Server::configure(options, Vec::new()).await?.serve_until(stop).await;
    Ok(())
}
