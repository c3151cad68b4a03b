//! Messages as a client of a released contract sees them: later fields fall away.

use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, MethodDescriptor};
use serde_json::Value;

use crate::{fixtures, transcript};

pub struct Contract(DescriptorPool);

impl Contract {
    pub fn of(release: &str) -> Self {
        let mut compiler = protox::Compiler::new([transcript::folder().join(release)]).unwrap();
        Self(compiler.open_file("contract.proto").unwrap().descriptor_pool())
    }

    pub fn method(&self, name: &str) -> Option<MethodDescriptor> {
        self.0.services().next().unwrap().methods().find(|method| method.name() == name)
    }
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
