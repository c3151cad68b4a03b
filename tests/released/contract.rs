//! Messages as a client of the released contract sees them: later fields fall away.

use std::sync::LazyLock;

use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, MethodDescriptor};
use serde_json::Value;

use crate::fixtures;

static RELEASED: LazyLock<DescriptorPool> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");
    let mut compiler = protox::Compiler::new([folder]).unwrap();
    compiler.open_file("released.proto").unwrap().descriptor_pool()
});

pub fn method(name: &str) -> Option<MethodDescriptor> {
    RELEASED.services().next().unwrap().methods().find(|method| method.name() == name)
}

/// A `wordList` that is a string stands for the words of that fixture.
pub fn encode_request(method: &MethodDescriptor, request: &Value) -> Vec<u8> {
    let mut request = request.clone();
    if let Some(list) = request["wordList"].as_str() {
        request["wordList"] = fixtures::words(list).into();
    }
    DynamicMessage::deserialize(method.input(), request).unwrap().encode_to_vec()
}

pub fn decode_response(method: &MethodDescriptor, message: &[u8]) -> Value {
    serde_json::to_value(DynamicMessage::decode(method.output(), message).unwrap()).unwrap()
}
