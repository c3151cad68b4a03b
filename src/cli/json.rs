//! An answer as `--json` prints it, made from the contract so that it never lacks a field.
//!
//! The keys are those of protobuf's JSON mapping. Unlike there, every key is always present, with
//! `null` for a field that is unset, and 64-bit numbers are plain numbers.

use prost::{Message, Name};
use prost_reflect::{DynamicMessage, Kind, ReflectMessage, Value as Field};
use serde_json::{Map, Value};

use crate::service::descriptor;

pub(super) fn of<M: Message + Name>(message: &M) -> Value {
    let mut reflected = DynamicMessage::new(descriptor(&M::full_name()));
    reflected.transcode_from(message).expect("it is of that type");
    object(&reflected)
}

/// Leaves `key` out unless the user has asked for it.
pub(super) fn with_key_if<M: Message + Name>(is_wanted: bool, key: &str, message: &M) -> Value {
    let mut all = of(message);
    if let Some(object) = all.as_object_mut().filter(|_| !is_wanted) {
        object.remove(key);
    }
    all
}

/// One row of an answer whose fields are columns. The key `lengths` gives the key `length`.
pub(super) fn row(columns: &Value, at: usize) -> Value {
    let cell = |(key, column): (&String, &Value)| {
        (key.strip_suffix('s').unwrap_or(key).to_owned(), column[at].clone())
    };
    columns.as_object().into_iter().flatten().map(cell).collect::<Map<_, _>>().into()
}

fn object(message: &DynamicMessage) -> Value {
    let entry = |field: prost_reflect::FieldDescriptor| {
        let is_unset = field.supports_presence() && !message.has_field(&field);
        let json =
            if is_unset { Value::Null } else { value(&message.get_field(&field), &field.kind()) };
        (field.json_name().to_owned(), json)
    };
    message.descriptor().fields().map(entry).collect::<Map<_, _>>().into()
}

fn value(field: &Field, kind: &Kind) -> Value {
    match field {
        Field::Bool(is_true) => (*is_true).into(),
        Field::I32(number) => (*number).into(),
        Field::I64(number) => (*number).into(),
        Field::F64(number) => (*number).into(),
        Field::String(text) => text.as_str().into(),
        Field::EnumNumber(number) => {
            let known = kind.as_enum().and_then(|all| all.get_value(*number));
            known.map_or_else(|| (*number).into(), |known| known.name().into())
        }
        Field::Message(message) => object(message),
        Field::List(items) => items.iter().map(|item| value(item, kind)).collect(),
        Field::U32(number) => (*number).into(),
        Field::U64(number) => (*number).into(),
        Field::F32(number) => (*number).into(),
        Field::Bytes(_) | Field::Map(_) => {
            unreachable!("no answer that is printed has such a field")
        }
    }
}
