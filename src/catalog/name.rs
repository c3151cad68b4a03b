//! What a dictionary may be called.

use crate::pin::Pin;

const MAX_NAME_BYTES: usize = 64;
pub(crate) const NAME_RULE: &str =
    "a name is up to 64 of a-z, 0-9, \".\", \"_\" and \"-\", and starts with a letter or digit";

pub(crate) fn is_allowed_name(name: &str) -> bool {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    name.len() <= MAX_NAME_BYTES
        && name.starts_with(plain)
        && name.chars().all(|c| plain(c) || "._-".contains(c))
}

/// The name of a dictionary whose file or table is called `key`: "words" or "words@next".
pub(super) fn name_in(key: &str) -> &str {
    Pin::parse(key).name
}

pub(super) fn is_allowed_key(key: &str) -> bool {
    // A standby's label stands where a pin has its fingerprint.
    let Pin { name, fingerprint: label } = Pin::parse(key);
    is_allowed_name(name) && label.is_none_or(is_allowed_name)
}
