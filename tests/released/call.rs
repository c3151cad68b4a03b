//! Plays a gRPC call, and describes its answer.

use std::collections::BTreeMap;
use std::io::Read;

use futures_util::future::select_all;
use prost::Message;
use prost_reflect::MethodDescriptor;
use serde_json::{Value, json};
use tonic::{Code, Status};
use tonic_types::StatusExt;
use word_ladder::proto::AllLaddersResponse;

use crate::abridge::{abridge, hex};
use crate::contract;
use crate::support::calls::ladders_of;
use crate::support::raw::{finish, frame, gzip};
use crate::support::server::{Server, Signal};
use crate::transcript::{bytes, pairs};

const RELEASED_HEADERS: [&str; 5] = [
    "content-type",
    "grpc-accept-encoding",
    "grpc-encoding",
    "wordladder-dictionary",
    "wordladder-outcome",
];

pub async fn play(server: &Server, method: Option<MethodDescriptor>, case: &Value) -> Value {
    let name = case["call"].as_str().unwrap();
    let body = request_body(method.as_ref(), case);
    let raw = server.raw().await;
    let (mut uploads, mut answers) = (Vec::new(), Vec::new());
    for _ in 0..case["copies"].as_u64().unwrap_or(1) {
        let (response, mut upload) = raw.open(name, &pairs(&case["headers"])).await;
        upload.send_data(body.clone().into(), case["unfinished"] != true).unwrap();
        uploads.push(upload);
        answers.push(Box::pin(async {
            let response = response.await.unwrap();
            (released_headers(response.headers()), finish(response).await)
        }));
    }
    if case["terminate"] == true {
        // Once a later call on the connection is answered, the server has the earlier one.
        raw.status("/grpc.health.v1.Health/Check", &[], frame(0, &[])).await;
        server.signal(Signal::TERM);
    }
    let ((headers, (body, status)), ..) = select_all(answers).await;

    let messages = unframe(&body);
    let mut answer = match &method {
        _ if messages.is_empty() => json!({}),
        Some(method) => describe_messages(method, &messages, &case["request"]),
        None => json!({"hex": messages.iter().map(|message| hex(message)).collect::<Vec<_>>()}),
    };
    if !headers.is_empty() {
        answer["headers"] = json!(headers);
    }
    if status.code() != Code::Ok {
        answer["error"] = describe_error(&status);
    }
    answer
}

fn request_body(method: Option<&MethodDescriptor>, case: &Value) -> Vec<u8> {
    if let Some(body) = case.get("body") {
        return bytes(body);
    }
    let message = contract::encode_request(method.unwrap(), &case["request"]);
    match case["headers"]["grpc-encoding"] == "gzip" {
        true => frame(1, &gzip(&message)),
        false => frame(0, &message),
    }
}

/// Leaves out the usual content type, which every case would repeat.
fn released_headers(headers: &http::HeaderMap) -> BTreeMap<&'static str, String> {
    assert!(headers.contains_key("content-type"), "the answer has no content type");
    let value = |name| Some((name, headers.get(name)?.to_str().unwrap().to_owned()));
    let present = RELEASED_HEADERS.into_iter().filter_map(value);
    present.filter(|(_, value)| value != "application/grpc").collect()
}

fn unframe(mut body: &[u8]) -> Vec<Vec<u8>> {
    let mut messages = Vec::new();
    while let Some((&[is_compressed, size @ ..], rest)) = body.split_first_chunk::<5>() {
        let (mut sent, rest) = rest.split_at(u32::from_be_bytes(size) as usize);
        let mut message = Vec::new();
        match is_compressed {
            0 => sent.read_to_end(&mut message).unwrap(),
            _ => flate2::read::GzDecoder::new(sent).read_to_end(&mut message).unwrap(),
        };
        messages.push(message);
        body = rest;
    }
    assert!(body.is_empty(), "the answer ends inside a frame");
    messages
}

fn describe_messages(method: &MethodDescriptor, messages: &[Vec<u8>], request: &Value) -> Value {
    let encoded = messages;
    let mut messages: Vec<_> =
        encoded.iter().map(|message| contract::decode_response(method, message)).collect();
    if request["withSummary"] == true || request["packed"] == true {
        // The order in which words enter a packed table is not fixed, so ladders are spelt out.
        let decoded = encoded.iter().map(|bytes| AllLaddersResponse::decode(&bytes[..]).unwrap());
        let ladders = ladders_of(decoded.collect()).into_iter().map(Value::from).collect();
        return json!({"summary": messages[0]["summary"], "items": abridge(ladders)});
    }
    let (field, most) = match method.name() {
        "AllLadders" => ("ladders", request["batchSize"].as_u64().unwrap_or(0).max(1) as usize),
        "LadderGraph" => ("nodes", usize::MAX),
        "Distances" => ("words", usize::MAX),
        "BatchLength" => {
            let column = |name| {
                let cells = messages.iter().filter_map(|message| message[name].as_array());
                abridge(cells.flatten().cloned().collect())
            };
            return json!({"columns": (["lengths", "outcomes", "counts"].map(column))});
        }
        "GeneratePuzzles" => return json!({"items": abridge(messages)}),
        _ => {
            assert_eq!(messages.len(), 1, "a unary call has one answer");
            if let Some(Value::Array(neighbors)) = messages[0].get("neighbors") {
                messages[0]["neighbors"] = abridge(neighbors.clone());
            }
            return json!({"response": messages[0]});
        }
    };
    let batches = messages.iter().flat_map(|message| {
        let batch = message[field].as_array().expect("a streamed message is never empty");
        assert!(batch.len() <= most, "a message has {} items, and may have {most}", batch.len());
        batch.iter().cloned()
    });
    json!({"items": abridge(batches.collect())})
}

fn describe_error(status: &Status) -> Value {
    let mut error = json!({"code": format!("{:?}", status.code()), "message": status.message()});
    let details = status.get_error_details();
    if let Some(info) = details.error_info() {
        error["reason"] = format!("{}/{}", info.domain, info.reason).into();
        error["metadata"] = json!(info.metadata.iter().collect::<BTreeMap<_, _>>());
        if info.reason == "MALFORMED_REQUEST" {
            // The wording is the decoder's.
            error.as_object_mut().unwrap().remove("message");
        }
    }
    if let Some(bad_request) = details.bad_request() {
        let fields = bad_request.field_violations.iter().map(|violation| {
            assert_eq!(status.message(), format!("{}: {}", violation.field, violation.description));
            violation.field.as_str()
        });
        error["badRequest"] = fields.collect();
    }
    if details.retry_info().is_some() {
        error["retryInfo"] = true.into();
    }
    error
}
