//! The one way that a user's text gets into an error or a log.

const MAX_CHARS: usize = 32;

/// The start of `text`, quoted, with control characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARS) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::excerpt;

    #[test]
    fn text_is_cut_and_escaped() {
        assert_eq!(excerpt("bär\n\x1b[31m"), r#""bär\n\u{1b}[31m""#);
        assert_eq!(excerpt(&"ä".repeat(99)), format!("\"{}\"...", "ä".repeat(32)));
    }
}
