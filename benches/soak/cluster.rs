//! Two replicas behind the shipped `nginx.conf`, and what can befall them.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, kill_process};
use tempfile::TempDir;

use crate::support::server::{Server, Signal, Usage, eventually, folder, path};

#[derive(Clone, Copy)]
pub enum Mishap {
    Kill,
    Drain,
    Reload,
    Rotate,
}

pub struct Cluster {
    pub address: String,
    replicas: Vec<Server>,
    dictionaries: TempDir,
    tokens: TempDir,
    rotations: usize,
    nginx: Child,
    _settings: TempDir,
}

/// nginx sends this one, which outlasts every rotation.
const STEADY_TOKEN: &str = "the-token-that-stays";

fn token_file(tokens: &TempDir, number: usize) -> String {
    path(tokens, &number.to_string())
}

async fn replica(dictionaries: &TempDir, tokens: &str, address: &str) -> Server {
    Server::start(&[
        "--token-file",
        tokens,
        "--listen",
        address,
        "--dictionaries",
        &path(dictionaries, ""),
        "--stall-timeout",
        "2s",
    ])
    .await
}

impl Cluster {
    pub async fn start(files: &[(&str, String)]) -> Self {
        let dictionaries = folder(files);
        let tokens = folder(&[("0", STEADY_TOKEN), ("1", STEADY_TOKEN)]);
        let replicas = vec![
            replica(&dictionaries, &token_file(&tokens, 0), "127.0.0.1:0").await,
            replica(&dictionaries, &token_file(&tokens, 1), "127.0.0.1:0").await,
        ];
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        let servers = replicas.iter().map(|replica| {
            include_str!("../../deploy/nginx/replicas.conf")
                .replace("replica:50051", &replica.address)
        });
        let host = "grpc_set_header Host $http_host;";
        let with_token = format!("{host} grpc_set_header Authorization \"Bearer {STEADY_TOKEN}\";");
        let settings = folder(&[
            (
                "nginx.conf",
                include_str!("../../deploy/nginx/nginx.conf").replace(host, &with_token),
            ),
            (
                "listen.conf",
                include_str!("../../deploy/nginx/listen.conf").replace("50051", &address),
            ),
            ("replicas.conf", servers.collect::<String>()),
        ]);
        let flags =
            ["-e", "stderr", "-p", &path(&settings, ""), "-c", &path(&settings, "nginx.conf")];
        let log =
            std::fs::File::create(concat!(env!("CARGO_TARGET_TMPDIR"), "/soak-nginx.log")).unwrap();
        // Some builds default to a group that Debian lacks.
        let flags = flags.into_iter().chain(["-g", "user daemon;"]);
        let nginx = Command::new("nginx").args(flags).stdin(Stdio::null()).stderr(log).spawn();
        let cluster = Self {
            nginx: nginx.expect("nginx is on the path"),
            address,
            replicas,
            dictionaries,
            tokens,
            rotations: 0,
            _settings: settings,
        };
        eventually("nginx listens", || TcpStream::connect(&cluster.address).is_ok()).await;
        cluster
    }

    /// Returns when the replica serves again.
    pub async fn suffer(&mut self, mishap: Mishap, number: usize) {
        let (server, tokens) = (&mut self.replicas[number], token_file(&self.tokens, number));
        let reloads = server.log().matches("reloaded").count();
        match mishap {
            Mishap::Kill => server.signal(Signal::KILL),
            Mishap::Drain => server.signal(Signal::TERM),
            Mishap::Reload => {
                server.signal(Signal::HUP);
                // Both the dictionaries and the tokens.
                return server.logged("reloaded", reloads + 2).await;
            }
            Mishap::Rotate => {
                self.rotations += 1;
                let next = path(&self.tokens, "next");
                std::fs::write(
                    &next,
                    format!("{STEADY_TOKEN}\nthe-token-that-rotates-{}", self.rotations),
                )
                .unwrap();
                std::fs::rename(next, tokens).unwrap();
                return server.logged("reloaded", reloads + 1).await;
            }
        }
        assert_eq!(server.exit().await.success(), matches!(mishap, Mishap::Drain));
        *server = replica(&self.dictionaries, &tokens, &server.address).await;
    }

    /// What the replicas use once nginx has dropped its connections, with the bytes of the budget
    /// that are still reserved. Those are for the cached graph of `add_or_drop`.
    pub async fn at_rest(&self) -> [(Usage, u64); 2] {
        kill_process(Pid::from_child(&self.nginx), Signal::HUP).unwrap();
        for replica in &self.replicas {
            let is_idle = || replica.open_streams() + replica.transport_bytes() == 0;
            eventually("no call is open", is_idle).await;
        }
        tokio::time::sleep(Duration::from_secs(2)).await;
        let replicas = [0, 1].map(|number| &self.replicas[number]);
        replicas.map(|replica| (replica.usage().expect("this is Linux"), replica.reserved_bytes()))
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.nginx), Signal::TERM);
        let _ = self.nginx.wait();
    }
}
