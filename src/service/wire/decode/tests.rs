//! Whole, damaged and random messages, put to the oracle.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use prost::Message;

use super::oracle::assert_all_agree;
use crate::proto;

prop_compose! {
    fn encoded_request()(
        texts in prop::array::uniform4(".{0,4}"),
        word_list in vec(".{0,4}", 0..4),
        rules in prop::option::of((any::<[bool; 4]>(), vec(".{0,3}", 0..3), any::<Option<f64>>())),
        limit: Option<i64>,
        shape in prop::option::of((any::<[i32; 2]>(), vec(".{0,3}", 0..3))),
    ) -> Vec<u8> {
        let [begin_word, end_word, dictionary, offset] = texts;
        let rules = rules.map(|([allow_unlisted_end, uphill, add_or_drop, rearrange], avoid, min_score)| {
            proto::Rules { allow_unlisted_end, avoid, min_score, uphill, add_or_drop, rearrange, min_gain: min_score.unwrap_or(0.0) }
        });
        let shape = shape.map(|([extra_steps, length], rungs)| proto::Shape { extra_steps, length, rungs, no_shortcuts: length % 2 == 0 });
        proto::AllLaddersRequest {
            begin_word, end_word, word_list, dictionary, rules, offset, limit, shape,
            ..Default::default()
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
        assert!(proto::AllLaddersRequest::decode(&bytes[..]).is_ok());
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
