//! Where cases are played: a binary, the fixtures, and a server for each set of flags.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::contract::Contract;
use crate::support::server::{Server, clean_command};
use crate::transcript::strings;
use crate::{call, command, fixtures, web};

pub struct Stage {
    binary: String,
    contract: Contract,
    common_flags: &'static [&'static str],
    servers: HashMap<String, Server>,
    folder: TempDir,
}

impl Stage {
    /// Every server gets `common_flags` besides those of its case.
    pub fn new(binary: &str, release: &str, common_flags: &'static [&'static str]) -> Self {
        let (folder, contract) = (fixtures::folder(), Contract::of(release));
        Self { binary: binary.into(), contract, common_flags, servers: HashMap::new(), folder }
    }

    pub async fn play(&mut self, case: &Value) -> Value {
        if let Some(name) = case["call"].as_str() {
            let method = self.contract.method(name);
            call::play(self.server(case).await, method, case).await
        } else if case.get("http").is_some() {
            web::play(self.server(case).await, case).await
        } else {
            command::play(self, case).await
        }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn command(&self) -> Command {
        let mut command = clean_command(&self.binary);
        command.current_dir(self.folder()).env("WORD_LADDER_LISTEN", "127.0.0.1:0");
        command.env("NO_COLOR", "1");
        command
    }

    /// Cases with the same `serve` flags share a server.
    pub async fn server(&mut self, case: &Value) -> &Server {
        let flags = strings(&case["serve"]);
        let key = flags.join(" ");
        if !self.servers.contains_key(&key) {
            let mut command = self.command();
            command.args(["serve", "--dictionaries", "lists"]).args(self.common_flags).args(flags);
            self.servers.insert(key.clone(), Server::spawn(command).await);
        }
        &self.servers[&key]
    }
}
