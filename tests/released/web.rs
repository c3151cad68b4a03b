//! Plays an HTTP request, and describes its answer.

use serde_json::{Value, json};

use crate::support::server::Server;
use crate::support::web::{send, text};

pub async fn play(server: &Server, case: &Value) -> Value {
    let (line, headers) = (case["http"].as_str().unwrap(), [("content-type", "application/json")]);
    let body = case.get("request").map(Value::to_string).unwrap_or_default();
    let response = send(&server.address, false, line, &headers, body).await;
    let content_type = response.headers()["content-type"].to_str().unwrap();
    let mut answer = json!({"status": response.status().as_u16(), "type": content_type});
    if content_type.starts_with("application/json") {
        // Under this key, lines of JSON may gain fields.
        answer["stdout"] = text(response).await.lines().map(without_encoded_details).collect();
    }
    answer
}

/// An error's details come encoded too, with the keys of a map in any order.
fn without_encoded_details(line: &str) -> String {
    let mut value: Value = serde_json::from_str(line).unwrap();
    for place in ["/details", "/error/details"] {
        let details = value.pointer_mut(place).and_then(Value::as_array_mut);
        details.into_iter().flatten().for_each(|detail| detail["value"] = Value::Null);
    }
    value.to_string()
}
