//! The real binary, serving on a port of its own.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub use rustix::process::Signal;
use tempfile::TempDir;
use tonic::transport::{Channel, Endpoint};

use super::calls::Client;
use super::raw::Raw;

pub const BINARY: &str = env!("CARGO_BIN_EXE_word-ladder");
/// Only keeps a broken test from hanging.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// `program`, with none of this shell's `WORD_LADDER_*` and `OTEL_*` variables.
pub fn clean_command(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        if ["WORD_LADDER_", "OTEL_"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
            command.env_remove(name);
        }
    }
    command
}

pub fn serve_command(flags: &[&str]) -> Command {
    serve_with(BINARY, flags)
}

pub fn serve_with(binary: &str, flags: &[&str]) -> Command {
    let mut command = clean_command(binary);
    command.arg("serve").args(flags);
    command
        .env("WORD_LADDER_LISTEN", "127.0.0.1:0")
        .env("WORD_LADDER_METRICS_LISTEN", "127.0.0.1:0");
    command
}

/// A folder that holds the given files.
pub fn folder<C: AsRef<[u8]>>(files: &[(&str, C)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

pub fn path(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().into()
}

pub async fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    retry_until(what, async || holds().then_some(())).await;
}

/// Repeats `attempt` until it gives a value.
pub async fn retry_until<T>(what: &str, mut attempt: impl AsyncFnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = attempt().await {
            return value;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

/// Timeouts in milliseconds that double from `first`, for a test that must get something done
/// before the server's timer fires. If the timer wins, as it may on a busy machine, the test starts
/// again with the next. It panics when none is left.
pub fn ever_longer(first: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(first), |millis| Some(2 * millis)).inspect(|&millis| {
        assert!(Duration::from_millis(millis) < PATIENCE / 2, "no timeout was long enough");
    })
}

pub struct Server {
    child: Child,
    log: Arc<Mutex<String>>,
    pub address: String,
    folder: Option<TempDir>,
}

impl Server {
    pub async fn start(flags: &[&str]) -> Self {
        Self::spawn(serve_command(flags)).await
    }

    /// A server with these files as its dictionaries.
    pub async fn holding<C: AsRef<[u8]>>(files: &[(&str, C)], flags: &[&str]) -> Self {
        let folder = folder(files);
        let mut server =
            Self::start(&[&["--dictionaries", &path(&folder, "")], flags].concat()).await;
        server.folder = Some(folder);
        server
    }

    pub async fn spawn(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let log = Arc::new(Mutex::new(String::new()));
        let sink = Arc::clone(&log);
        std::thread::spawn(move || lines.for_each(|line| *sink.lock().unwrap() += &(line + "\n")));
        let mut server = Self { child, log, address: String::new(), folder: None };
        eventually("the server listens", || {
            assert!(server.child.try_wait().unwrap().is_none(), "exited: {}", server.log());
            server.log().contains("listening on ")
        })
        .await;
        server.address = server.address_after("listening on ");
        server
    }

    fn address_after(&self, words: &str) -> String {
        let log = self.log();
        let rest = log.split_once(words).unwrap().1;
        rest.split(['\n', '"', '/']).next().unwrap().into()
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub async fn logged(&self, text: &str, times: usize) {
        eventually(&format!("{text:?} is logged"), || self.log().matches(text).count() >= times)
            .await;
    }

    /// The path of a file in the folder of dictionaries.
    pub fn file(&self, name: &str) -> String {
        path(self.folder.as_ref().unwrap(), name)
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// A connection of its own.
    pub async fn channel(&self) -> Channel {
        Endpoint::new(self.url()).unwrap().connect().await.unwrap()
    }

    pub async fn client(&self) -> Client {
        Client::new(self.channel().await).max_decoding_message_size(usize::MAX)
    }

    pub async fn raw(&self) -> Raw {
        Raw::connect(&self.address).await
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
    }

    pub async fn exit(&mut self) -> ExitStatus {
        eventually("the server exits", || self.child.try_wait().unwrap().is_some()).await;
        self.child.wait().unwrap()
    }

    pub fn metrics_address(&self) -> String {
        self.address_after("metrics at http://")
    }

    pub fn metrics(&self) -> String {
        let mut socket = std::net::TcpStream::connect(self.metrics_address()).unwrap();
        socket.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        socket.read_to_string(&mut response).unwrap();
        response.split_once("\r\n\r\n").unwrap().1.into()
    }

    /// The sum of the series of `name` that have all of these label values.
    pub fn metric(&self, name: &str, labels: &[&str]) -> u64 {
        let metrics = self.metrics();
        let series = metrics.lines().filter(|line| {
            line.split(['{', ' ']).next() == Some(name)
                && labels.iter().all(|value| line.contains(&format!("=\"{value}\"")))
        });
        let values = series.map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap());
        values.reduce(|a, b| a + b).unwrap_or_else(|| panic!("no series {name} {labels:?}"))
    }

    /// How many calls it has refused or ended for `reason`.
    pub fn refusals(&self, reason: &str) -> u64 {
        // A reason has no series until its first refusal.
        match self.metrics().contains(&format!("reason=\"{reason}\"")) {
            true => self.metric("word_ladder_refusals_total", &[reason]),
            false => 0,
        }
    }

    pub fn open_streams(&self) -> u64 {
        self.metric("word_ladder_open_streams", &[])
    }

    pub fn reserved_bytes(&self) -> u64 {
        self.metric("word_ladder_reserved_bytes", &[])
    }

    pub fn transport_bytes(&self) -> u64 {
        self.metric("word_ladder_transport_bytes", &[])
    }

    /// Waits until no stream is open and no job holds memory.
    pub async fn idle(&self) {
        eventually("the server is idle", || self.open_streams() + self.reserved_bytes() == 0).await;
    }

    /// What Linux says of the process. Elsewhere there is nothing to check.
    pub fn usage(&self) -> Option<Usage> {
        let process = format!("/proc/{}", self.child.id());
        let status = std::fs::read_to_string(format!("{process}/status")).ok()?;
        let field = |name: &str| -> Option<u64> {
            status.split_once(name)?.1.split_whitespace().next()?.parse().ok()
        };
        let stat = std::fs::read_to_string(format!("{process}/stat")).ok()?;
        let ticks = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        let ticks: u64 = ticks.map(|ticks| ticks.parse::<u64>().unwrap()).sum();
        Some(Usage {
            resident_mib: field("VmRSS:")? >> 10,
            peak_mib: field("VmHWM:")? >> 10,
            threads: field("Threads:")?,
            descriptors: std::fs::read_dir(format!("{process}/fd")).ok()?.count(),
            cpu: Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32,
        })
    }

    /// Waits until the process has used this much more CPU time, where that can be known.
    pub async fn works_for(&self, cpu: Duration) {
        let Some(before) = self.usage() else { return };
        eventually("the server has worked", || self.usage().unwrap().cpu >= before.cpu + cpu).await;
    }

    pub fn assert_peak_below(&self, mib: u64) {
        let usage = self.usage();
        assert!(usage.is_none_or(|usage| usage.peak_mib < mib), "{usage:?}");
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub resident_mib: u64,
    pub peak_mib: u64,
    pub threads: u64,
    pub descriptors: usize,
    pub cpu: Duration,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
