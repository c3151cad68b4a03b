//! TLS, mutual TLS and tokens, from the server's flags to the CLI's.

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};
use tempfile::TempDir;
use tonic::Code;

use crate::cli::{refused_start, run};
use crate::ladders::classic;
use crate::support::raw::{frame, framed};
use crate::support::server::{Server, folder, path};

/// `ca.pem`, which signed `server` and `client`, and `other-ca.pem`, which signed `stranger`.
pub fn certificates() -> TempDir {
    let mut files = Vec::new();
    for (authority, holders) in [("ca", &["server", "client"][..]), ("other-ca", &["stranger"])] {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.distinguished_name.push(rcgen::DnType::CommonName, authority);
        let issuer = CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
        files.push((format!("{authority}.pem"), issuer.pem()));
        for holder in holders {
            let key = KeyPair::generate().unwrap();
            let certificate =
                CertificateParams::new(["127.0.0.1".into()]).unwrap().signed_by(&key, &issuer);
            files.push((format!("{holder}.pem"), certificate.unwrap().pem()));
            files.push((format!("{holder}.key"), key.serialize_pem()));
        }
    }
    folder(&files.iter().map(|(name, pem)| (&**name, pem)).collect::<Vec<_>>())
}

/// The flags, with each file name made a path in `folder`.
pub fn with_paths(folder: &TempDir, flags: &str) -> Vec<String> {
    let resolve =
        |flag: &str| if flag.starts_with("--") { flag.into() } else { path(folder, flag) };
    flags.split_whitespace().map(resolve).collect()
}

pub fn refs(flags: &[String]) -> Vec<&str> {
    flags.iter().map(String::as_str).collect()
}

#[tokio::test]
async fn tls_and_mutual_tls_admit_only_the_right_peers() {
    let files = certificates();
    let tls = "--tls-cert server.pem --tls-key server.key";
    let plain_tls = Server::start(&refs(&with_paths(&files, tls))).await;
    let mutual =
        Server::start(&refs(&with_paths(&files, &format!("{tls} --tls-client-ca ca.pem")))).await;
    for (server, scheme, flags, code) in [
        (&plain_tls, "https", "--tls-ca ca.pem", 0),
        (&plain_tls, "https", "--tls-ca other-ca.pem", 2),
        (&plain_tls, "http", "", 2),
        (&mutual, "https", "--tls-ca ca.pem --tls-cert client.pem --tls-key client.key", 0),
        (&mutual, "https", "--tls-ca ca.pem --tls-cert stranger.pem --tls-key stranger.key", 2),
        (&mutual, "https", "--tls-ca ca.pem", 2),
    ] {
        let (url, flags) = (format!("{scheme}://{}", server.address), with_paths(&files, flags));
        let ran =
            run(&[&["length", "cold", "warm", "--server", &url], &refs(&flags)[..]].concat(), "");
        assert_eq!(
            (ran.code, &*ran.stdout),
            (code, if code == 0 { "5\n" } else { "" }),
            "{flags:?} {ran:?}"
        );
    }
}

#[tokio::test]
async fn pem_files_as_windows_saves_them_work_and_the_metrics_port_needs_no_tls() {
    let files = certificates();
    let marked = |name| {
        let text = std::fs::read_to_string(path(&files, name)).unwrap();
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
    };
    let utf16 = |name| marked(name).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let saved = folder(&[
        ("chain", (marked("server.pem") + &marked("ca.pem")).into_bytes()),
        ("key", marked("server.key").into_bytes()),
        ("authorities", (marked("other-ca.pem") + &marked("ca.pem")).into_bytes()),
        ("own", utf16("client.pem")),
        ("own-key", utf16("client.key")),
    ]);
    let flags = with_paths(&saved, "--tls-cert chain --tls-key key --tls-client-ca authorities");
    let server = Server::start(&refs(&flags)).await;
    let flags = with_paths(&saved, "--tls-ca authorities --tls-cert own --tls-key own-key");
    let ran = run(&[&["health", "--server", &server.address], &refs(&flags)[..]].concat(), "");
    assert_eq!(ran.stdout, "SERVING\n", "{ran:?}");
    assert_eq!(run(&["health", "--server", &server.metrics_address()], "").stdout, "SERVING\n");
}

#[tokio::test]
async fn a_bad_pem_file_is_named_with_its_fault_by_the_server_and_by_the_client() {
    let files = certificates();
    let read = |name| std::fs::read_to_string(path(&files, name)).unwrap();
    let without_line = |name, lost: usize| -> String {
        let text = read(name);
        let kept = text.split_inclusive('\n').enumerate().filter(|&(number, _)| number != lost);
        kept.map(|(_, line)| line).collect()
    };
    let old_header = "KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00\n\n";
    for (name, text) in [
        ("gap", without_line("server.pem", 2)),
        ("later-gap", read("server.pem") + &without_line("ca.pem", 2)),
        ("headless", read("server.pem") + &without_line("ca.pem", 0)),
        ("reversed", read("ca.pem") + &read("server.pem")),
        ("key-gap", without_line("server.key", 2)),
        ("locked", read("server.key").replace("PRIVATE", "ENCRYPTED PRIVATE")),
        ("old-locked", read("server.key").replacen("KEY-----\n", old_header, 1)),
    ] {
        std::fs::write(path(&files, name), text).unwrap();
    }
    let server = Server::start(&[]).await;
    let client_error = |flags: &[String]| {
        run(&[&["health", "--server", &server.address], &refs(flags)[..]].concat(), "").stderr
    };
    for (flag, name, cause) in [
        ("--tls-cert", "gap", "certificate 1 is damaged"),
        ("--tls-cert", "later-gap", "certificate 2 is damaged"),
        ("--tls-cert", "headless", "a certificate is damaged"),
        ("--tls-cert", "reversed", "the chain is out of order"),
        ("--tls-key", "key-gap", "the private key is damaged"),
        ("--tls-key", "locked", "the private key has a passphrase"),
        ("--tls-key", "old-locked", "the private key has a passphrase"),
        ("--tls-key", "client.key", "is not the key of --tls-cert"),
    ] {
        let other =
            if flag == "--tls-key" { "--tls-cert server.pem" } else { "--tls-key server.key" };
        let flags = with_paths(&files, &format!("{flag} {name} {other}"));
        let expected = format!("error: {flag} {:?}: {cause}", path(&files, name));
        refused_start(&refs(&flags), &[&expected]);
        let error = client_error(&flags);
        assert!(error.starts_with(&expected), "{error}");
    }
    let error = client_error(&with_paths(&files, "--tls-ca gap"));
    assert!(error.starts_with("error: --tls-ca ") && error.contains("damaged"), "{error}");
}

#[tokio::test]
async fn with_tokens_everything_but_health_needs_one() {
    let files = folder(&[
        ("tokens", "\u{feff}# team one\r\nthe-very-first-secret\r\n\r\n the-second-secret \n"),
        ("mine", "the-second-secret"),
    ]);
    let server =
        Server::start(&["--token-file", &path(&files, "tokens"), "--log-level", "trace"]).await;
    let raw = server.raw().await;
    for (authorization, code) in [
        ("Bearer the-very-first-secret", Code::Ok),
        ("bearer the-second-secret", Code::Ok),
        ("Bearer the-very-first-secre", Code::Unauthenticated),
        ("Bearer the-very-first-secrets", Code::Unauthenticated),
        ("Bearer # team one", Code::Unauthenticated),
        ("Bearer ", Code::Unauthenticated),
        ("Basic the-very-first-secret", Code::Unauthenticated),
        ("the-very-first-secret", Code::Unauthenticated),
    ] {
        let status = raw
            .status("Length", &[("authorization", authorization)], framed(&classic().length()))
            .await;
        assert_eq!(status.code(), code, "{authorization}");
    }
    for (method, code) in [
        ("ListDictionaries", Code::Unauthenticated),
        ("AllLadders", Code::Unauthenticated),
        ("/grpc.reflection.v1.ServerReflection/ServerReflectionInfo", Code::Unauthenticated),
        ("/grpc.health.v1.Health/Check", Code::Ok),
    ] {
        assert_eq!(raw.status(method, &[], frame(0, &[])).await.code(), code, "{method}");
    }
    let ask = ["length", "cold", "warm", "--server", &server.url()];
    assert_eq!(run(&ask, "").code, 2);
    assert_eq!(
        run(&[&ask[..], &["--token-file", &path(&files, "mine")]].concat(), "").stdout,
        "5\n"
    );
    server.logged("call failed", 10).await;
    assert!(!server.log().contains("secre"));
}

#[test]
fn a_bad_configuration_is_refused_before_anything_is_served() {
    let files = certificates();
    std::fs::write(path(&files, "blank"), "\n# none\n").unwrap();
    std::fs::write(path(&files, "spaced"), "two words\n").unwrap();
    std::fs::write(path(&files, "short"), "0123456789abcdef\n0123456789abcde\n").unwrap();
    for (flags, expected) in [
        ("--tls-cert server.pem", "--tls-key"),
        ("--tls-key server.key", "--tls-cert"),
        ("--tls-client-ca ca.pem", "--tls-cert"),
        ("--tls-cert absent.pem --tls-key server.key", "absent.pem"),
        ("--tls-cert server.key --tls-key server.pem", "holds no certificate"),
        (
            "--tls-cert server.pem --tls-key client.key",
            "client.key\": is not the key of --tls-cert",
        ),
        ("--tls-cert server.pem --tls-key server.key --tls-client-ca blank", "--tls-client-ca"),
        ("--token-file absent", "No such file"),
        ("--token-file blank", "holds no token"),
        ("--token-file spaced", "line 1"),
        (
            "--token-file short",
            "line 2: a token needs 16 characters or more; make one with `openssl",
        ),
        ("--token-file=", "--token-file must name a file"),
        ("--log-level=", "expected off, error"),
        ("--max-streams=0", "--max-streams"),
        ("--max-request-bytes=lots", "32MiB"),
        ("--stall-timeout=5", "unit"),
        ("--listen=50051", "cannot listen on 50051"),
    ] {
        refused_start(&refs(&with_paths(&files, flags)), &[expected]);
    }
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    for flag in ["--listen", "--metrics-listen"] {
        refused_start(&[flag, &taken.local_addr().unwrap().to_string()], &[flag, "in use"]);
    }
}

#[tokio::test]
async fn plain_text_beyond_loopback_is_warned_of() {
    assert!(!Server::start(&[]).await.log().contains("plain text"));
    assert!(Server::start(&["--listen", "0.0.0.0:0"]).await.log().contains("plain text"));
}
