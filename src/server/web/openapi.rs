//! `GET /openapi.json`: the JSON API in OpenAPI 3.1, made from the contract's descriptors when it is
//! first asked for.

use std::sync::LazyLock;

use axum::Router;
use axum::routing::get;
use http::header;
use prost_reflect::{DescriptorPool, MethodDescriptor};
use serde_json::{Map, Value, json};

use super::health;
use super::schemas::{Schemas, comment, reference};
use crate::proto::{DICTIONARY_HEADER, OUTCOME_HEADER, REVISION_HEADER};
use crate::server::codes::CODES;
use crate::service::{DESCRIPTORS, SERVICE_NAME};

const JSON: &str = "application/json";
const JSON_LINES: &str = "application/jsonl";

static DOCUMENT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", document()));

pub(super) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let answer = async || ([(header::CONTENT_TYPE, JSON)], DOCUMENT.as_str());
    Router::new().route("/openapi.json", get(answer))
}

fn document() -> Value {
    let contract = DescriptorPool::decode(DESCRIPTORS).expect("the build made them");
    let service = contract.get_service_by_name(SERVICE_NAME).expect("it is in the contract");
    let (mut paths, mut schemas) = (Map::new(), Schemas::default());
    define_errors(&mut schemas);
    let checks = health::METHODS.iter().filter(|method| !method.is_server_streaming());
    for method in service.methods().chain(checks.cloned()) {
        let path = format!("/{}/{}", method.parent_service().full_name(), method.name());
        paths.insert(path, json!({"post": operation(&method, &mut schemas)}));
    }
    let about = comment(&service.parent_file(), service.path())
        + "\n\nThe descriptions spell a field as the contract does: `word_list` is `wordList`. An \
           answer leaves out a field that is empty, 0 or false, unless it is said to be always set.";
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": env!("CARGO_PKG_NAME"),
            "version": env!("CARGO_PKG_VERSION"),
            "description": about,
        },
        // A token is needed only by a server that has `--token-file`.
        "security": [{}, {"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas.0,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    })
}

fn operation(method: &MethodDescriptor, schemas: &mut Schemas) -> Value {
    let (request, answer) = (schemas.message(&method.input()), schemas.message(&method.output()));
    let responses = match method.is_server_streaming() {
        true => stream_responses(schemas.define(&format!("{}Line", method.name()), line(answer))),
        false => json!({
            "200": response("The answer.", JSON, answer),
            "default": failure("The call failed.", "Error"),
        }),
    };
    json!({
        "operationId": method.name(),
        "tags": [method.parent_service().name()],
        "description": comment(&method.parent_file(), method.path()),
        "parameters": [{
            "name": "Connect-Timeout-Ms",
            "in": "header",
            "description": "The call's deadline, in milliseconds from now.",
            "schema": {"type": "integer", "minimum": 0},
        }],
        "requestBody": {"required": true, "content": {JSON: {"schema": request}}},
        "responses": responses,
    })
}

/// OpenAPI 3.1 cannot describe a sequence, and generators would read an array as one JSON value. So
/// the body is bytes, and an extension stands in for the `itemSchema` of 3.2.
fn stream_responses(line: Value) -> Value {
    let mut lines = response(
        "JSON Lines: a `result` for each message, and then one `end` or `error`. A stream with \
         neither was cut short.",
        JSON_LINES,
        json!({"type": "string", "format": "binary"}),
    );
    lines["content"][JSON_LINES]["x-itemSchema"] = line;
    lines["headers"][DICTIONARY_HEADER] =
        text_header("The dictionary used, as \"name@fingerprint\"; absent for a `word_list`.");
    lines["headers"][OUTCOME_HEADER] =
        text_header("The `Outcome`, from the calls that say that they send it.");
    json!({
        "200": lines,
        "403": failure("The page that calls is not of an allowed origin.", "Error"),
        "415": failure("The request's content type is not JSON.", "Error"),
        "default": failure("The call failed before its first message.", "ErrorLine"),
    })
}

fn line(message: Value) -> Value {
    json!({
        "type": "object",
        "description": "One line of a stream. It has exactly one of these fields.",
        "minProperties": 1,
        "maxProperties": 1,
        "properties": {"result": message, "end": reference("End"), "error": reference("Error")},
    })
}

fn text_header(description: &str) -> Value {
    json!({"description": description, "schema": {"type": "string"}})
}

fn response(description: &str, media_type: &str, schema: Value) -> Value {
    json!({
        "description": description,
        "headers": {REVISION_HEADER: text_header("The revision of the server's contract.")},
        "content": {media_type: {"schema": schema}},
    })
}

fn failure(description: &str, schema: &str) -> Value {
    let mut failure = response(description, JSON, reference(schema));
    failure["headers"]["Retry-After"] = text_header("Seconds to wait, if waiting helps.");
    failure
}

/// The forms that `errors.rs` writes, and the end of a stream that has none.
fn define_errors(schemas: &mut Schemas) {
    let failures = &CODES[1..];
    let statuses: String =
        failures.iter().map(|code| format!("\n- `{}`: {}", code.connect, code.http)).collect();
    let code = json!({
        "type": "string",
        "description": format!("A gRPC status code. Each has its HTTP status:\n{statuses}"),
        "enum": failures.iter().map(|code| code.connect).collect::<Vec<_>>(),
    });
    let detail = json!({
        "type": "object",
        "description": "One of gRPC's standard details of an error.",
        "required": ["type", "value"],
        "properties": {
            "type": {"type": "string", "description": "Such as `google.rpc.ErrorInfo`."},
            "value": {"type": "string", "description": "The detail in protobuf, as unpadded base64."},
            "debug": {
                "type": "object",
                "description": "The detail in JSON. An `ErrorInfo` has the `reason` and the \
                                `metadata` for programs to read.",
            },
        },
    });
    let error = json!({
        "type": "object",
        "description": "Why a call failed.",
        "required": ["code", "message", "details"],
        "properties": {
            "code": schemas.define("ErrorCode", code),
            "message": {"type": "string", "description": "For people. Its wording may change."},
            "details": {"type": "array", "items": schemas.define("ErrorDetail", detail)},
        },
    });
    let only_line = json!({
        "type": "object",
        "description": "The only line of a stream that failed at once.",
        "required": ["error"],
        "properties": {"error": schemas.define("Error", error)},
    });
    schemas.define("ErrorLine", only_line);
    schemas.define("End", json!({"type": "object", "description": "All has been sent."}));
}
