//! What the targets of `fuzz/` call: the parsers that take users' bytes.

use crate::calendar::Calendar;
use crate::server::web_call;
use crate::wordfile::pairs::{PairReader, Wishes};
use crate::wordfile::{self, Options, Origin};

pub use crate::service::fuzz_request as request;

/// The first byte picks the file's extension and options.
pub fn word_file(bytes: &[u8]) {
    if let [pick, file @ ..] = bytes {
        let extension = ["txt", "csv", "tsv", "dic", "json"][usize::from(*pick) % 5];
        let path = std::path::Path::new("words").with_extension(extension);
        let is_set = |bit: u8| pick & (1 << bit) != 0;
        let options = Options {
            origin: if is_set(7) { Origin::Catalog } else { Origin::Flags },
            word_columns: Vec::from_iter(
                is_set(6).then(|| if is_set(4) { "1-2" } else { "word" }.into()),
            ),
            score_column: is_set(5).then(|| "2".into()),
            ..Options::default()
        };
        let _words_or_an_error = wordfile::read(file, Some(&path), &options);
    }
}

/// The first two bytes pick the method and the protocol.
pub fn web(bytes: &[u8]) {
    if let [method, form, body @ ..] = bytes {
        web_call(&method.to_string(), *form, body);
    }
}

/// The first byte picks the rules, and each line is a rung. The count and the listing must agree.
pub fn patterns(bytes: &[u8]) {
    let Some((&rules, text)) = bytes.split_first() else { return };
    let text = String::from_utf8_lossy(text);
    let request = serde_json::json!({
        "beginWord": "aa", "endWord": "é?",
        "wordList": ["a", "é", "aa", "aé", "éa", "éé", "a?", "?a", "é?", "aéa"],
        "rules": {"addOrDrop": rules & 1 != 0, "rearrange": rules & 2 != 0},
        "shape": {"rungs": text.split('\n').collect::<Vec<_>>()},
    });
    let ask = |method| web_call(method, 0, request.to_string().as_bytes());
    let (count, listing) =
        (serde_json::from_slice::<serde_json::Value>(&ask("Count")), ask("AllLadders"));
    if let (Some(count), true) =
        (count.expect("it is JSON")["count"].as_str(), listing.ends_with(b"{\"end\":{}}\n"))
    {
        assert_eq!(count, (listing.iter().filter(|&&byte| byte == b'\n').count() - 1).to_string());
    }
}

/// A calendar that is read is written with the same days.
pub fn calendar(bytes: &[u8]) {
    if let Ok(read) = Calendar::from_bytes(bytes) {
        let again = Calendar::from_bytes(&read.to_bytes()).expect("it reads its own");
        assert!(read.days().eq(again.days()));
    }
}

/// The first byte picks the flags.
pub fn pairs(bytes: &[u8]) {
    if let [pick, file @ ..] = bytes {
        let ends =
            (pick & 1 != 0).then(|| ["2".into(), ["1", "word"][usize::from(pick >> 2 & 1)].into()]);
        let header = (pick & 8 != 0).then_some(pick & 16 != 0);
        let wishes = Wishes { ends, header, keeps_columns: pick & 2 != 0, ..Wishes::default() };
        if let Ok(mut reader) = PairReader::new(std::io::Cursor::new(file.to_vec()), wishes) {
            while let Ok(Some(_)) = reader.next_pairs() {}
        }
    }
}
