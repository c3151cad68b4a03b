//! Keeps long answers out of the transcripts.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const LONGEST_SHOWN: usize = 240;

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The items themselves if they are short, and otherwise their count and SHA-256.
pub fn abridge(items: Vec<Value>) -> Value {
    let count = items.len();
    let mut items = Value::from(items);
    items.sort_all_objects();
    match items.to_string() {
        text if text.len() <= LONGEST_SHOWN => items,
        text => json!({"count": count, "sha256": hex(&Sha256::digest(text))}),
    }
}
