//! The decoder must accept and read exactly what prost does.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::Unmetered;

static LIMITS: LazyLock<Limits> = LazyLock::new(Limits::defaults);

/// Compares the two decoders on `bytes`, read as `$request`.
macro_rules! assert_agrees {
    ($request:ident, $bytes:expr) => {{
        let ours = decode::<proto::$request>($bytes, &LIMITS, &mut Unmetered).ok();
        let ours = ours.map(|(mut request, scope)| {
            request.word_list = scope.word_list.iter().map(Into::into).collect();
            request.dictionary = scope.dictionary;
            request.rules = Some(proto::Rules {
                allow_unlisted_end: scope.rules.allow_unlisted_end,
                avoid: scope.rules.avoid.iter().map(Into::into).collect(),
                min_score: scope.rules.min_score,
                uphill: scope.rules.uphill,
            });
            // Encoded, so that NaN equals itself.
            request.encode_to_vec()
        });
        let theirs = proto::$request::decode($bytes).ok().map(|mut request| {
            request.rules.get_or_insert_default();
            request.encode_to_vec()
        });
        assert_eq!(ours, theirs, stringify!($request));
    }};
}

fn assert_all_agree(bytes: &[u8]) {
    assert_agrees!(LengthRequest, bytes);
    assert_agrees!(AllLaddersRequest, bytes);
    assert_agrees!(CountRequest, bytes);
    assert_agrees!(LadderGraphRequest, bytes);
    assert_agrees!(NeighborsRequest, bytes);
    assert_agrees!(DistancesRequest, bytes);
    assert_agrees!(CheckLadderRequest, bytes);
    assert_agrees!(GeneratePuzzlesRequest, bytes);
}

prop_compose! {
    fn encoded_request()(
        texts in prop::array::uniform4(".{0,4}"),
        word_list in vec(".{0,4}", 0..4),
        rules in prop::option::of((any::<[bool; 2]>(), vec(".{0,3}", 0..3), any::<Option<f64>>())),
        limit: Option<i64>,
    ) -> Vec<u8> {
        let [begin_word, end_word, dictionary, offset] = texts;
        let rules = rules.map(|([allow_unlisted_end, uphill], avoid, min_score)| {
            proto::Rules { allow_unlisted_end, avoid, min_score, uphill }
        });
        proto::AllLaddersRequest {
            begin_word, end_word, word_list, dictionary, rules, offset, limit, batch_size: 0,
        }
        .encode_to_vec()
    }
}

proptest! {
    // PROPTEST_CASES makes these a longer fuzzing run.
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: ProptestConfig::default().cases.max(4000),
        ..ProptestConfig::default()
    })]

    #[test]
    fn messages_and_their_concatenations_agree(parts in vec(encoded_request(), 1..3)) {
        let bytes = parts.concat();
        assert!(decode::<proto::AllLaddersRequest>(&bytes, &LIMITS, &mut Unmetered).is_ok());
        assert_all_agree(&bytes);
    }

    #[test]
    fn damaged_messages_agree(
        mut bytes in encoded_request(),
        edits in vec((0..4u8, any::<Index>(), any::<u8>()), 1..4),
    ) {
        for (kind, place, byte) in edits {
            let at = place.index(bytes.len() + 1);
            match kind {
                0 => bytes.truncate(at),
                1 if at < bytes.len() => bytes[at] ^= 1 << (byte % 8),
                2 if at < bytes.len() => drop(bytes.remove(at)),
                _ => bytes.insert(at, byte),
            }
        }
        assert_all_agree(&bytes);
    }

    #[test]
    fn noise_agrees(bytes in vec(prop_oneof![0..48u8, any::<u8>()], 0..24)) {
        assert_all_agree(&bytes);
    }
}
