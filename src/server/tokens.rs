//! Bearer tokens.

use std::path::Path;

use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

use super::error::Cause;

/// A shorter token could be guessed, since the server answers wrong ones as fast as they come.
const SHORTEST: usize = 16;

/// Only digests are kept: they are all one length, and harmless in a log or a core dump.
#[derive(Debug)]
pub(crate) struct Tokens(Vec<[u8; 32]>);

/// Reads one token from each line, and fails if there is none. Errors never quote the file.
pub(crate) fn read_tokens(path: &Path) -> Result<Vec<String>, Cause> {
    let fail = |cause: String| Cause::file("--token-file", path, cause);
    let text = std::fs::read_to_string(path).map_err(|error| fail(error.to_string()))?;
    let mut tokens = Vec::new();
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let token = line.trim();
        if token.is_empty() || token.starts_with('#') {
            continue;
        }
        if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(fail(format!("line {number}: a token is ASCII, with no spaces")));
        }
        if token.len() < SHORTEST {
            let advice = "make one with `openssl rand -hex 32`";
            return Err(fail(format!(
                "line {number}: a token needs {SHORTEST} characters or more; {advice}"
            )));
        }
        tokens.push(token.to_owned());
    }
    if tokens.is_empty() {
        return Err(fail("holds no token; put one on each line".into()));
    }
    Ok(tokens)
}

impl Tokens {
    pub(crate) fn read(path: &Path) -> Result<Self, Cause> {
        let digest = |token: &String| Sha256::digest(token).into();
        Ok(Self(read_tokens(path)?.iter().map(digest).collect()))
    }

    /// Takes the same time whichever token is offered, and however nearly it matches.
    pub(super) fn admit(&self, headers: &http::HeaderMap) -> bool {
        let value = headers.get(http::header::AUTHORIZATION);
        let Some((scheme, token)) = value.and_then(|value| value.to_str().ok()?.split_once(' '))
        else {
            return false;
        };
        let offered = Sha256::digest(token.trim());
        let matches = self.0.iter().map(|known| known[..].ct_eq(&offered[..]));
        let is_known = matches.fold(Choice::from(0), |any, matches| any | matches);
        bool::from(is_known) && scheme.eq_ignore_ascii_case("bearer")
    }
}
