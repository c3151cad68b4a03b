//! The decoder must accept and read exactly what prost does, but for unknown fields.

use std::sync::LazyLock;

use prost::{Message, Name};
use prost_reflect::{DynamicMessage, Value};

use super::{decode, decode_for_trial};
use crate::engine::{StringList, Unmetered};
use crate::options::Limits;
use crate::proto;
use crate::service::wire::fields::engine_rules;
use crate::service::wire::{Error, descriptor};

pub(crate) static LIMITS: LazyLock<Limits> =
    LazyLock::new(|| Limits { max_word_bytes: usize::MAX, ..Limits::defaults() });

fn strings(list: StringList) -> Vec<String> {
    list.iter().map(Into::into).collect()
}

fn has_unknown_field(message: &DynamicMessage) -> bool {
    let mut inner = message.fields().map(|(_, value)| value).filter_map(Value::as_message);
    message.unknown_fields().next().is_some() || inner.any(has_unknown_field)
}

/// Compares the two decoders on `bytes`, read as `$request`, which has these other lists,
/// and perhaps a shape.
macro_rules! assert_agrees {
    ($bytes:expr, $request:ident $(, $list:ident)* $(; $shape:ident)?) => {{
        let ours = decode::<proto::$request>($bytes, &LIMITS, &Unmetered);
        let whole = DynamicMessage::decode(descriptor(&proto::$request::full_name()), $bytes);
        let is_newer = whole.is_ok_and(|message| has_unknown_field(&message));
        assert_eq!(matches!(ours, Err(Error::UnknownField { .. })), is_newer);
        let trial = decode_for_trial::<proto::$request>($bytes, &LIMITS, &Unmetered);
        let counted = trial.map_or(None, |trial| trial.map(|(_, census)| census.memory));
        let kept = ours.as_ref().ok().map(|decoded| decoded.word_list.memory());
        assert_eq!(counted, kept.filter(|&memory| memory > 0));
        // Encoded and printed, so that NaN equals itself.
        let ours = ours.ok().map(|mut decoded| {
            decoded.message.word_list = strings(decoded.word_list);
            $(decoded.message.$list = strings(decoded.lists.take(stringify!($list)));)*
            $(let rungs = strings(decoded.lists.take("shape.rungs"));
            decoded.message.$shape = Some(proto::Shape { rungs, ..decoded.shape });)?
            (decoded.message.encode_to_vec(), format!("{:?}", decoded.rules))
        });
        let theirs = proto::$request::decode($bytes).ok().filter(|_| !is_newer).map(|mut request| {
            let rules = request.rules.take().unwrap_or_default();
            let rules = engine_rules(&rules, |_| rules.avoid.iter().collect());
            $(request.$shape.get_or_insert_default();)?
            (request.encode_to_vec(), format!("{rules:?}"))
        });
        assert_eq!(ours, theirs, stringify!($request));
    }};
}

/// Panics if the decoders differ on `bytes`, read as any request.
pub fn assert_all_agree(bytes: &[u8]) {
    assert_agrees!(bytes, LengthRequest);
    assert_agrees!(bytes, AllLaddersRequest, after; shape);
    assert_agrees!(bytes, SampleRequest; shape);
    assert_agrees!(bytes, CountRequest; shape);
    assert_agrees!(bytes, LadderGraphRequest; shape);
    assert_agrees!(bytes, NeighborsRequest);
    assert_agrees!(bytes, DistancesRequest);
    assert_agrees!(bytes, SurveyRequest);
    assert_agrees!(bytes, CheckLadderRequest, words);
    assert_agrees!(bytes, GeneratePuzzlesRequest, avoid_ends);
    assert_agrees!(bytes, SolveRequest; shape);
    assert_agrees!(bytes, BatchLengthRequest, begin_words, end_words);
}
