//! How bytes become text.

use super::*;

#[test]
fn text_is_utf8_unless_a_mark_or_an_option_says_otherwise() {
    assert_reads("ba\u{308}r", "bär", &[]);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_reads(utf16("\u{feff}bär\r\n", to_bytes), "bär", &[]);
        assert_reads_with("encoding=koi8-r", utf16("\u{feff}кот", to_bytes), "кот", &[]);
        assert_refused(utf16("bär\r\nкот\r\n", to_bytes), "if it is UTF-16, give --encoding");
    }
    assert_reads_with("encoding=windows-1251", b"\xea\xee\xf2", "кот", &[]);
    assert_reads_with("encoding=utf-16le", utf16("кот", u16::to_le_bytes), "кот", &[]);
    assert_refused(b"bar\rb\xe4r", "line 2: is not UTF-8; give --encoding windows-1252");
    assert_refused(["bär\nbör\n".as_bytes(), b"b\xFCr\n"].concat(), "line 3: is not UTF-8");
    assert_refused(b"bar\nb\xc3", "line 2: is not UTF-8");
    assert_refused(b"\xff\xfeb\0\n\0\0\xd8", "line 2: is not UTF-16LE");
    assert_refused(b"\xff\xfeb\0\n\0bet\r\nbit\r\n", "line 2: changes encoding");
}

#[test]
fn other_programs_files_are_named() {
    assert_refused(b"\x7fELF\x02\x01\x01\0\0\0\0\0", "binary data");
    assert_refused(b"PK\x03\x04\x14\0", "save the sheet as CSV");
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1", "save the sheet as CSV");
    assert_refused("<!DOCTYPE html>\n<p>\nbat", "HTML");
    assert_refused(">seq1\nACGT\nACGA\n", "FASTA");
    let android =
        "dictionary=main:en,locale=en\n word=the,f=222\n  bigram=of,f=1\n word=to,f=215\n";
    assert_refused(android, "line 1: \"dictionary=main:en,locale=en\" has a name and \"=\"");
    assert_refused(" word=the,f=222", "as Android's word lists have");
    let knuth = "* File \"words.dat\"\naargh\nabaca 2\nabaci+1\naback*2,2,3,1\nabaft*,,1\n";
    assert_refused(knuth, "line 4: \"abaci+1\" has a mark and counts joined to its word");
}

#[test]
fn invisible_characters_are_dropped_but_joiners_stay() {
    assert_reads("cat\nco\u{ad}t\ndot", "cat cot dot", &[]);
    assert_reads("wo\u{200b}rd,score\nc\u{2060}a\u{feff}t,1\u{200b}", "cat=1", &[]);
    assert_reads(r#"["co\u00adt"]"#, "cot", &[]);
    assert_reads("a\u{200c}b\na\u{200d}b", "a\u{200c}b a\u{200d}b", &[]);
}

#[test]
fn gzip_is_read_as_the_file_inside() {
    assert_reads([gzip(b"bat 1\n"), gzip(b"bet 2\n")].concat(), "bat=1 bet=2", &[]);
    assert_refused(&gzip(b"bat\nbet\n")[..15], "damaged gzip");
    assert_eq!(name_and_extension(Path::new("a/Words.TXT.gz")), ("words".into(), "txt".into()));
}

#[test]
fn gzip_may_be_padded_with_zeros() {
    assert_reads([gzip(b"cat\n"), gzip(b"cot\n"), vec![0; 512]].concat(), "cat cot", &[]);
    assert_refused([gzip(b"cat\n"), b"\0more than padding".into()].concat(), "damaged gzip");
}

#[test]
fn the_size_limit_holds_before_and_after_decompression() {
    assert_refused(gzip(&[b'a'; 1 << 20]).repeat(2000), "limit of 512 MiB");
    let mut packed = tempfile::NamedTempFile::new().unwrap();
    packed.write_all(&gzip(&b"a\n".repeat(1 << 19)).repeat(2000)).unwrap();
    let error = read_path(packed.path(), &Options::default()).unwrap_err();
    assert!(error.to_string().contains("limit of 512 MiB"));
    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len(1 << 30).unwrap();
    assert!(
        read_path(sparse.path(), &Options::default())
            .unwrap_err()
            .to_string()
            .contains("limit of 512 MiB")
    );
}
