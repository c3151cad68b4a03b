//! The contract's messages as JSON Schema, by protobuf's JSON mapping and with their comments.

use prost_reflect::{EnumDescriptor, FieldDescriptor, FileDescriptor, Kind, MessageDescriptor};
use serde_json::{Map, Value, json};

/// The comment above the item of `file` that `path` leads to, or nothing.
pub(super) fn comment(file: &FileDescriptor, path: &[i32]) -> String {
    let info = file.file_descriptor_proto().source_code_info.as_ref();
    let place = info.and_then(|info| info.location.iter().find(|place| place.path == path));
    let lines = place.into_iter().flat_map(|place| place.leading_comments().lines());
    lines.map(str::trim).collect::<Vec<_>>().join("\n")
}

pub(super) fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// Schemas by name. A type's name leaves its package out: "AllLaddersResponse.Summary".
#[derive(Default)]
pub(super) struct Schemas(pub(super) Map<String, Value>);

impl Schemas {
    /// Adds `schema`, and returns a reference to it.
    pub(super) fn define(&mut self, name: &str, schema: Value) -> Value {
        self.0.insert(name.into(), schema);
        reference(name)
    }

    /// Adds `message` and every type in it. No message of the contract holds its own type.
    pub(super) fn message(&mut self, message: &MessageDescriptor) -> Value {
        let fields = message.fields().map(|field| (field.json_name().into(), self.field(&field)));
        let properties: Map<String, Value> = fields.collect();
        let description = comment(&message.parent_file(), message.path());
        self.define(
            &message.full_name()[message.package_name().len() + 1..],
            json!({"type": "object", "description": description, "properties": properties}),
        )
    }

    fn enumeration(&mut self, kind: &EnumDescriptor) -> Value {
        let file = kind.parent_file();
        let mut description = comment(&file, kind.path()) + "\n";
        for value in kind.values() {
            description += &format!("\n- `{}`: {}", value.name(), comment(&file, value.path()));
        }
        let names: Vec<_> = kind.values().map(|value| value.name().to_owned()).collect();
        self.define(
            &kind.full_name()[kind.package_name().len() + 1..],
            json!({"type": "string", "description": description, "enum": names}),
        )
    }

    fn field(&mut self, field: &FieldDescriptor) -> Value {
        let mut schema = match field.kind() {
            Kind::Message(entry) if field.is_map() => {
                let values = self.value(entry.map_entry_value_field().kind());
                json!({"type": "object", "additionalProperties": values})
            }
            kind if field.is_list() => json!({"type": "array", "items": self.value(kind)}),
            kind => self.value(kind),
        };
        schema["description"] = comment(&field.parent_file(), field.path()).into();
        schema
    }

    fn value(&mut self, kind: Kind) -> Value {
        match kind {
            Kind::Message(message) => self.message(&message),
            Kind::Enum(kind) => self.enumeration(&kind),
            Kind::Bool => json!({"type": "boolean"}),
            Kind::String => json!({"type": "string"}),
            Kind::Bytes => json!({"type": "string", "format": "byte", "contentEncoding": "base64"}),
            Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => {
                json!({"type": "integer", "format": "int32"})
            }
            Kind::Uint32 | Kind::Fixed32 => json!({"type": "integer", "format": "int64"}),
            // An answer has these as strings, and a request may.
            Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 | Kind::Uint64 | Kind::Fixed64 => {
                json!({"type": ["string", "integer"], "format": "int64", "pattern": "^-?[0-9]+$"})
            }
            // JSON has no number for these three values.
            Kind::Double | Kind::Float => json!({
                "type": ["number", "string"], "format": "double", "pattern": "^(NaN|-?Infinity)$",
            }),
        }
    }
}
