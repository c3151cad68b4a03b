//! The types of the options' values, and the checks on them.
//!
//! A check's error is the rest of a sentence that starts with the option's flag.

use std::ffi::OsStr;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::{Arg, Command, ValueEnum};
use http::Uri;
use tracing::level_filters::LevelFilter;

use crate::engine::excerpt;

/// A number of bytes.
pub(super) type Size = usize;

/// A host and a port. A host name is looked up when the address is bound.
pub(super) type Address = String;

/// A file of tokens or for TLS. An empty name is an error, since a script that failed to fill one in
/// must not start a server that is open to all.
pub(super) type Safeguard = PathBuf;

#[derive(Clone)]
pub(super) struct SafeguardParser;

impl TypedValueParser for SafeguardParser {
    type Value = Safeguard;

    fn parse_ref(
        &self,
        _: &Command,
        arg: Option<&Arg>,
        path: &OsStr,
    ) -> Result<Safeguard, clap::Error> {
        let Some(arg) = arg.filter(|_| path.is_empty()) else { return Ok(path.into()) };
        let cause = match arg.get_env().filter(|name| is_empty(name)) {
            Some(variable) => {
                format!("{} is empty; name a file, or unset it\n", variable.display())
            }
            None => format!("--{} must name a file\n", arg.get_long().unwrap_or_default()),
        };
        Err(clap::Error::raw(ErrorKind::InvalidValue, cause))
    }
}

fn is_empty(variable: impl AsRef<OsStr>) -> bool {
    std::env::var_os(variable).is_some_and(|value| value.is_empty())
}

/// Hides an empty variable from clap, which would take it for a value. Compose and Helm pass on an
/// option that is left blank in that way.
pub(crate) fn unless_empty(variable: &'static str) -> Option<&'static str> {
    (!is_empty(variable)).then_some(variable)
}

/// An address to listen on: anything that converts to a [`SocketAddr`], or text such as
/// `"localhost:50051"`.
///
/// `Form` is always inferred. Without it, Rust would not allow both kinds.
pub trait IntoAddress<Form> {
    /// The address as "host:port".
    fn into_address(self) -> String;
}

impl<T: Into<SocketAddr>> IntoAddress<SocketAddr> for T {
    fn into_address(self) -> String {
        self.into().to_string()
    }
}

impl<T: AsRef<str>> IntoAddress<String> for T {
    fn into_address(self) -> String {
        self.as_ref().into()
    }
}

/// How logs are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum LogFormat {
    /// A line of text for each event.
    #[default]
    Text,
    /// A line of JSON for each event.
    Json,
}

/// A site as a browser's `Origin` header spells it: in lower case, with no default port and no
/// final slash.
#[derive(Clone, Debug)]
pub(crate) struct Origin(pub(crate) String);

impl Origin {
    /// Stands for every site.
    pub(crate) const ANY: &str = "*";
}

impl From<&str> for Origin {
    fn from(text: &str) -> Self {
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let default_port = if text.starts_with("https://") { ":443" } else { ":80" };
        let without_port = text.strip_suffix(default_port).filter(|rest| rest.contains("://"));
        Self(without_port.unwrap_or(&text).into())
    }
}

/// Reads bytes, plain ("4096") or with a unit ("32MiB").
pub(super) fn parse_size(text: &str) -> Result<Size, String> {
    let size: ByteSize = (text.parse()).map_err(|_| "expected a size such as 4096 or 32MiB")?;
    Ok(size.as_u64().try_into().unwrap_or(Size::MAX))
}

/// `LevelFilter` itself reads an empty text as "error".
pub(super) fn parse_level(text: &str) -> Result<LevelFilter, &'static str> {
    let level = text.parse().ok().filter(|_| !text.is_empty());
    level.ok_or("expected off, error, warn, info or debug")
}

/// Reads and checks a size in one step, for a flag of a command other than `serve`.
pub(crate) fn parse_positive_size(text: &str) -> Result<Size, String> {
    let size = parse_size(text)?;
    is_positive_size(&size).map(|()| size)
}

type Checked = Result<(), String>;

fn require(holds: bool, rule: &str) -> Checked {
    if holds { Ok(()) } else { Err(rule.into()) }
}

pub(super) fn is_positive<N: Default + PartialEq>(number: &N) -> Checked {
    require(*number != N::default(), "must be at least 1")
}

/// The upper bound lets a count, with some added to it, fit the 32 bits of an HTTP/2 setting.
pub(super) fn is_count(count: &usize) -> Checked {
    is_positive(count).and(require(*count <= 1 << 28, "must be at most 268435456"))
}

/// The upper bound lets two sizes be added without overflow.
pub(super) fn is_size(size: &Size) -> Checked {
    require(isize::try_from(*size).is_ok(), "is too large")
}

pub(super) fn is_positive_size(size: &Size) -> Checked {
    is_positive(size).and(is_size(size))
}

/// The engine's ids and offsets are 32 bits wide, which bounds the words of one request.
pub(super) fn is_request_size(size: &Size) -> Checked {
    is_positive(size).and(require(*size <= 1 << 30, "must be at most 1GiB"))
}

pub(super) fn is_positive_time(time: &Duration) -> Checked {
    require(!time.is_zero(), "must be more than 0")
}

/// For a file that need not exist yet, so that opening it cannot be the check.
pub(super) fn is_path(path: &impl AsRef<Path>) -> Checked {
    require(!path.as_ref().as_os_str().is_empty(), "must name a file")
}

pub(super) fn is_origin(Origin(text): &Origin) -> Checked {
    let uri = text.parse::<Uri>().unwrap_or_default();
    let is_site = uri.scheme().zip(uri.authority()).is_some_and(|(scheme, host)| {
        *text == format!("{scheme}://{host}") && !text.contains(['*', '@'])
    });
    let rule = "must be a scheme and a host with no path, such as https://games.example";
    require(is_site || text == Origin::ANY, &format!("{rule}, not {}", excerpt(text)))
}

pub(super) fn is_collector(url: &impl AsRef<str>) -> Checked {
    require(cfg!(feature = "traces"), "needs a build with the Cargo feature \"traces\"")?;
    let uri = url.as_ref().parse::<Uri>().unwrap_or_default();
    let has_host = uri.host().is_some_and(|host| !host.is_empty());
    require(
        has_host && matches!(uri.scheme_str(), Some("http" | "https")),
        "must be an http or https URL, such as http://localhost:4317",
    )
}
