//! Certificates and tokens change under a running server.

use std::fs;

use tempfile::TempDir;
use tonic::Code;
use tonic::transport::{Certificate, ClientTlsConfig, Endpoint, Identity};

use crate::ladders::classic;
use crate::security::{certificates, refs, with_paths};
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{finish, framed};
use crate::support::server::{BINARY, Server, Signal, clean_command, folder, path};

const WORKED: &str = "word_ladder_last_reload_successful";
const EXPIRY: &str = "word_ladder_certificate_expiry_timestamp_seconds";

fn read(files: &TempDir, name: &str) -> String {
    fs::read_to_string(path(files, name)).unwrap()
}

/// Updates a folder as Kubernetes does a mounted Secret: its files are links through one link.
fn mount(folder: &TempDir, files: &[(&str, &str)]) {
    let version = TempDir::new_in(folder).unwrap().keep();
    for (name, content) in files {
        fs::write(version.join(name), content).unwrap();
        let _is_new = std::os::unix::fs::symlink(format!("..data/{name}"), path(folder, name));
    }
    std::os::unix::fs::symlink(version, path(folder, "..next")).unwrap();
    fs::rename(path(folder, "..next"), path(folder, "..data")).unwrap();
}

/// A client that trusts the authority of `trusted`, and shows the certificate of `own`.
async fn connect(server: &Server, trusted: &TempDir, own: &TempDir) -> Option<Client> {
    let tls = ClientTlsConfig::new()
        .ca_certificate(Certificate::from_pem(read(trusted, "ca.pem")))
        .identity(Identity::from_pem(read(own, "client.pem"), read(own, "client.key")));
    let endpoint = Endpoint::from_shared(format!("https://{}", server.address)).unwrap();
    let mut client = Client::new(endpoint.tls_config(tls).unwrap().connect().await.ok()?);
    client.length(classic().length()).await.is_ok().then_some(client)
}

#[tokio::test]
async fn a_swapped_link_renews_tls_and_open_streams_go_on() {
    let (old, new, secret) = (certificates(), certificates(), TempDir::new().unwrap());
    let put = |cert: &str, key: &TempDir, authority: &TempDir| {
        let (key, authority) = (read(key, "server.key"), read(authority, "ca.pem"));
        mount(&secret, &[("cert", cert), ("key", &key), ("ca", &authority)]);
    };
    put(&read(&old, "server.pem"), &old, &old);
    let flags = with_paths(&secret, "--tls-cert cert --tls-key key --tls-client-ca ca");
    let server = Server::start(&refs(&flags)).await;
    let mut client = connect(&server, &old, &old).await.unwrap();
    let stream = client.all_ladders(lists::hypercube(9).page(0, i64::MAX)).await;

    let renewed = read(&new, "server.pem");
    for (cert, key, cause) in
        [(&*renewed, &old, "is not the key of"), (&renewed[..300], &new, "damaged")]
    {
        put(cert, key, &new);
        server.logged(cause, 1).await;
        assert_eq!(server.metric(WORKED, &["tls"]), 0);
        assert!(connect(&server, &old, &old).await.is_some());
    }

    put(&renewed, &new, &new);
    server.logged("reloaded", 1).await;
    assert_eq!(server.metric(WORKED, &["tls"]), 1);
    assert!(connect(&server, &new, &new).await.is_some());
    assert!(
        connect(&server, &old, &new).await.is_none()
            && connect(&server, &new, &old).await.is_none()
    );
    assert_eq!(ladders_of(collect(stream).await.unwrap()).len(), 362_880);
    // Its authority is withdrawn, so its connection took no further call.
    assert!(client.length(classic().length()).await.is_err());
}

#[tokio::test]
async fn the_expiry_is_shown_and_an_expired_certificate_replaces_none() {
    let secret = TempDir::new().unwrap();
    let expiring_in = |year| {
        let (mut params, key) =
            (rcgen::CertificateParams::default(), rcgen::KeyPair::generate().unwrap());
        params.not_after = rcgen::date_time_ymd(year, 1, 1);
        let cert = params.self_signed(&key).unwrap().pem();
        mount(&secret, &[("cert", &cert), ("key", &key.serialize_pem())]);
    };
    expiring_in(2000);
    let server = Server::start(&refs(&with_paths(&secret, "--tls-cert cert --tls-key key"))).await;
    assert!(server.log().contains("expired at 2000-01-01"));
    assert_eq!(server.metric(EXPIRY, &[]), 946_684_800);
    for (year, logged) in [(2200, "reloaded"), (2001, "expired at 2001-01-01")] {
        expiring_in(year);
        server.signal(Signal::HUP);
        server.logged(logged, 1).await;
        assert_eq!(server.metric(EXPIRY, &[]), 7_258_118_400);
    }
}

#[tokio::test]
async fn a_revoked_token_fails_its_next_call_on_an_open_connection() {
    let files = folder(&[("tokens", "leaked-secret-0123456\nkept-secret-0123456\n")]);
    let tokens = path(&files, "tokens");
    let server = Server::holding(&[("words.txt", "cat")], &["--token-file", &tokens]).await;
    let raw = server.raw().await;
    let admitted = async || {
        let mut admitted = Vec::new();
        for token in ["leaked", "kept", "new"] {
            let header = [("authorization", &*format!("Bearer {token}-secret-0123456"))];
            let status = raw.status("Length", &header, framed(&classic().length())).await;
            admitted.extend((status.code() != Code::Unauthenticated).then_some(token));
        }
        admitted
    };
    let leaked = [("authorization", "Bearer leaked-secret-0123456")];
    let stream = raw.send("AllLadders", &leaked, framed(&lists::hypercube(8).all())).await.await;

    fs::write(&tokens, "new-secret-0123456\nsecret with spaces").unwrap();
    server.logged("line 2", 1).await;
    assert_eq!((admitted().await, server.metric(WORKED, &["tokens"])), (vec!["leaked", "kept"], 0));

    // A fault in another part holds nothing up.
    fs::write(server.file("Bad Name.txt"), "cat").unwrap();
    fs::write(&tokens, "kept-secret-0123456\nnew-secret-0123456\n").unwrap();
    server.signal(Signal::HUP);
    server.logged("reloaded", 1).await;
    server.logged("cannot name a dictionary", 1).await;
    assert_eq!(admitted().await, ["kept", "new"]);
    assert_eq!(["tokens", "dictionaries"].map(|part| server.metric(WORKED, &[part])), [1, 0]);
    assert_eq!(finish(stream.unwrap()).await.1.code(), Code::Ok);
    assert!(!server.log().contains("secret"));
}

#[tokio::test]
async fn tokens_from_a_pipe_are_read_once() {
    let mut command = clean_command("bash");
    command.args([
        "-c",
        "exec \"$0\" serve --listen 127.0.0.1:0 --token-file <(echo a-secret-of-length)",
        BINARY,
    ]);
    let server = Server::spawn(command).await;
    server.signal(Signal::HUP);
    server.logged("nothing to reload", 1).await;
    let (raw, token) = (server.raw().await, [("authorization", "Bearer a-secret-of-length")]);
    assert_eq!(raw.status("Length", &token, framed(&classic().length())).await.code(), Code::Ok);
}
