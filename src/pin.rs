//! How a request, an answer or a calendar names a dictionary.

use std::fmt::{self, Display};

/// "en", or "en@6b8e005d181e3fc0" for exactly the words that have that fingerprint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pin<'a> {
    pub(crate) name: &'a str,
    pub(crate) fingerprint: Option<&'a str>,
}

impl<'a> Pin<'a> {
    pub(crate) fn new(name: &'a str, fingerprint: &'a str) -> Self {
        Self { name, fingerprint: Some(fingerprint) }
    }

    /// Any text is a pin, though it may name no dictionary.
    pub(crate) fn parse(text: &'a str) -> Self {
        let bare = Self { name: text, fingerprint: None };
        text.split_once('@').map_or(bare, |(name, fingerprint)| Self::new(name, fingerprint))
    }

    /// True if the dictionary with this name and fingerprint is the one that is meant.
    pub(crate) fn accepts(self, name: &str, fingerprint: &str) -> bool {
        self.name == name && self.fingerprint.is_none_or(|pinned| pinned == fingerprint)
    }
}

impl Display for Pin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.fingerprint.iter().try_for_each(|fingerprint| write!(f, "@{fingerprint}"))
    }
}
