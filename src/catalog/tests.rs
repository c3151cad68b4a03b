//! Catalog files, and the dictionaries or the errors that they give.

use tempfile::TempDir;

use super::*;

const ASSAY: &str = "id,drug,aa_seq,fitness\nv1,x,AA,1\nv2,x,CC,3\nv3,y,AC,2\nv4,y,CC,9\n";
const FILES: [(&str, &str); 7] = [
    ("pets.txt", "cat\ndog\nrat\n"),
    ("extra.txt", "Cot\ndot\n"),
    ("banned.txt", "RAT\ndot\nabsent\n"),
    ("empty.txt", "# none yet\n"),
    ("assay.csv", ASSAY),
    ("palabras.txt", "Año\nano\nPère\nStraße\nΟΔΟΣ\n"),
    ("accents.txt", "PÉRE\n"),
];

struct Site {
    folder: TempDir,
    catalog: Catalog,
}

impl Site {
    fn new() -> Self {
        let site = Self { folder: TempDir::new().unwrap(), catalog: Catalog::new(None, 0) };
        FILES.iter().for_each(|(name, text)| site.write(name, text));
        site
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn load_from(
        &self,
        file: &str,
        folder: Option<&str>,
        wanted: Option<&[&str]>,
    ) -> Result<(), String> {
        let path = |name| self.folder.path().join(name);
        let sources = Sources { folder: folder.map(path), file: Some(path(file)) };
        self.catalog.load(&sources, wanted, &mut |_| {}).map_err(|error| error.to_string())
    }

    /// `tables` starts on line 2.
    fn load(&self, tables: &str) -> Result<(), String> {
        self.write("catalog.toml", format!("version = 1\n{tables}"));
        self.load_from("catalog.toml", None, None)
    }

    fn entry(&self, name: &str) -> Arc<Entry> {
        Arc::clone(&self.catalog.snapshot()[name])
    }

    fn words(&self, name: &str) -> String {
        let mut words = Vec::new();
        self.entry(name).dictionary().to_builder().each_sorted(|word, score| {
            words.push(score.map_or(word.into(), |score| format!("{word}={score}")));
        });
        words.join(" ")
    }
}

#[test]
fn a_catalog_says_how_each_dictionary_is_made() {
    let site = Site::new();
    let tables = r#"
        [dictionaries.my-game]
        base = "pets"
        add = ["extra.txt", { file = "assay.csv", word-column = "aa_seq", score-column = "none" }]
        remove = ["banned.txt", "empty.txt"]
        [dictionaries.pets]
        file = "pets.txt"
        [dictionaries.drug-x]
        file = "assay.csv"
        word-column = "aa_seq"
        score-column = "fitness"
        where = { drug = "x" }
        [dictionaries.drugs]
        file = "assay.csv"
        word-column = 3
        where.drug = ["x", "y"]
        repeats = "Highest"
        [dictionaries.en-common]
        base = "en-common"
        remove = "banned.txt"
    "#;
    site.load(tables).unwrap();
    assert_eq!(site.words("my-game"), "aa ac cat cc cot dog");
    assert_eq!(site.words("drug-x"), "aa=1 cc=3");
    assert_eq!(site.words("drugs"), "aa=1 ac=2 cc=9");
    assert_eq!(site.entry("en-common").dictionary().len(), 39_095 - 3);
}

const SPANISH: &str = r#"
    [dictionaries.es]
    file = "palabras.txt"
    language = "es"
    ignore-accents = true
    keep-letters = "ñ"
    replace = { "ς" = "σ", "ß" = "ss" }
"#;

#[test]
fn a_folding_holds_for_every_file_and_passes_to_what_is_based_on_it() {
    let site = Site::new();
    site.load(&format!("{SPANISH}[dictionaries.less]\nbase = 'es'\nremove = 'accents.txt'"))
        .unwrap();
    assert_eq!(site.words("es"), "ano año pere strasse οδοσ");
    assert_eq!(site.words("less"), "ano año strasse οδοσ");
    assert_eq!(site.entry("less").dictionary().folding(), site.entry("es").dictionary().folding());
}

#[test]
fn a_fingerprint_covers_the_folding_in_a_form_that_never_changes() {
    let site = Site::new();
    let plain = "[dictionaries.a]\nfile = 'b.txt'\nignore-accents = false\nreplace = {}";
    site.write("b.txt", "bat\nbet\n");
    site.load(&format!("{SPANISH}{plain}\n[dictionaries.b]\nbase = 'a'\nlanguage = 'tr-TR'"))
        .unwrap();
    assert_eq!(site.entry("a").fingerprint(), "b760a726d0da2a9d");
    // printf '\tlanguage\ttr\nbat\nbet\n' | sha256sum
    assert_eq!(site.entry("b").fingerprint(), "09d18f35ef316479");
    assert_eq!(
        site.entry("es").dictionary().folding().describe(),
        "\tlanguage\tes\n\tignore-accents\n\tkeep-letters\tñ\n\treplace\tß\tss\n\treplace\tς\tσ\n"
    );
    assert_eq!(site.entry("es").fingerprint(), "0b829cd10be5b0dd");
}

#[test]
fn the_keys_that_an_error_names_can_be_pasted_into_the_catalog() {
    let site = Site::new();
    for (text, words) in [
        ("genotype,fitness\nab,1\nAb,2\naB,3\nAB,4", "AB=4 Ab=2 aB=3 ab=1"),
        ("sequence,my \"drug\",fitness\nAA,a\\b=c,1\nAA,y,2", "aa=1"),
        ("sequence,drug,day,fitness\nAA,x,a,1\nAA,x,b,2\nAA,y,a,3\nAA,y,b,4", "aa=1"),
        ("genotype,fitness\n0,1\n10,2", "00=1 10=2"),
        (r#"{"words": ["cat"], "valid": ["cot"]}"#, "cat cot"),
        ("L1,L2,fitness\n0,0,1\n0,1,1.2\n1,1,2", "00=1 01=1.2 11=2"),
        ("kız\nKIZ", "kız"),
    ] {
        site.write("table", text);
        let mut key = String::new();
        while let Err(error) = site.load(&format!("[dictionaries.a]\nfile = 'table'\n{key}")) {
            let named = error.split("; set ").nth(1).and_then(|rest| rest.split([';']).next());
            let named = named.and_then(|keys| keys.split(", or ").next()).expect(&error);
            assert!(named.len() > key.len(), "{error}");
            key = named.into();
        }
        assert_eq!(site.words("a"), words);
    }
}

#[test]
fn a_column_or_a_replaced_text_may_have_an_equals_sign() {
    let site = Site::new();
    site.write("odd.csv", "word,a=b\nc=t,x\ndog,y\n");
    let keys =
        "file = 'odd.csv'\nword-column = 1\nwhere = { 'a=b' = 'x' }\nreplace = { '=' = 'a' }";
    site.load(&format!("[dictionaries.a]\n{keys}")).unwrap();
    assert_eq!(site.words("a"), "cat");
}

#[test]
fn a_fault_names_its_file_and_line() {
    let site = Site::new();
    site.write("latin.txt", b"bar\nb\xe4r\n");
    for (keys, cause) in [
        (
            "file = 'pets.txt'\nword_column = 'a'",
            "line 4: \"word_column\" is an unknown key; use file,",
        ),
        ("file = pets.txt", "line 3: is not TOML"),
        ("file = ['pets.txt']", "line 3: \"file\" must be text"),
        ("file = 'pets.txt'\nwithin = ['a', 'b']", "line 4: within: takes one value"),
        ("add = 'pets.txt'", "line 2: \"a\" has no words"),
        ("base = 'en'\nfile = 'pets.txt'", "line 4: \"file\" cannot go with base"),
        (
            "base = 'en'\nadd = { file = 'pets.txt', language = 'tr' }",
            "line 4: \"language\" is an unknown",
        ),
        ("base = 'english'", "line 2: the base \"english\" is no dictionary"),
        ("base = 'a'", "line 2: the base \"a\" is no dictionary"),
        ("base = 'b'\n[dictionaries.b]\nbase = 'a'", "line 2: \"a\" is a base of its own base"),
        ("base = 'en'\n[dictionaries.B]\nbase = 'a'", "line 4: \"B\" cannot name a dictionary"),
        ("file = 'pets.txt'\nformat = 'xlsx'", "line 4: format: must be one of lines,"),
        ("file = 'pets.txt'\nencoding = 'ansi'", "line 4: encoding: \"ansi\" is no encoding"),
        ("file = 'pets.txt'\nlanguage = 'Turkish'", "line 4: language: \"Turkish\" is no language"),
        ("file = 'pets.txt'\nignore-accents = 'yes'", "line 4: ignore-accents: must be true or"),
        ("file = 'pets.txt'\nwhere = 'a=b'", "line 4: \"where\" must be a table"),
        ("file = 'pets.txt'\nremove = 'pets.txt'", "line 2: leaves the dictionary no words"),
        ("base = 'en'\nends-dictionary = 'b'", "line 4: ends-dictionary \"b\" is no dictionary"),
        ("base = 'en'\npolite-score = 1", "line 4: polite-score needs a dictionary with scores"),
        ("base = 'en-game'\npolite-score = nan", "line 4: polite-score: must be a number"),
        ("file = 'empty.txt'", "empty.txt\": has no words"),
        ("file = 'absent.txt'", "absent.txt\": cannot be read"),
        ("file = '.'", "is not a regular file"),
        ("file = 'latin.txt'", "latin.txt\": line 2: is not UTF-8; set encoding = "),
        ("file = 'assay.csv'", "set where = { \"drug\" = \"x\" }, or where ="),
    ] {
        let error = site.load(&format!("[dictionaries.a]\n{keys}")).unwrap_err();
        assert!(
            error.contains("catalog.toml\": line ") && error.contains(cause),
            "{keys}: {error}"
        );
    }
    for (text, cause) in [
        (&b"[dictionaries]"[..], "line 1: the catalog has no version"),
        (b"\nversion = 2\nnew = 1", "line 2: \"version\" must be 1"),
        (b"version = 1\n[dictionary.a]", "line 2: \"dictionary\" is an unknown key"),
        (b"version = 1\n# \xe4", "line 2: is not UTF-8"),
        (&vec![b'#'; 2 << 20], "limit of 1 MiB"),
    ] {
        site.write("catalog.toml", text);
        let error = site.load_from("catalog.toml", None, None).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    site.write("catalog.toml", "\u{feff}version = 1\r\n[dictionaries.a]\r\nfile = 'pets.txt'\r\n");
    site.load_from("catalog.toml", None, None).unwrap();
}

#[test]
fn a_reload_is_all_or_nothing_and_keeps_what_has_not_changed() {
    let site = Site::new();
    let tables = "[dictionaries.a]\nfile = 'pets.txt'\n[dictionaries.b]\nfile = 'extra.txt'\n";
    site.load(tables).unwrap();
    let (a, b) = (site.entry("a"), site.entry("b"));
    site.write("pets.txt", "cow\n");
    site.load(&format!("{tables}[dictionaries.c]\nfile = 'absent'")).unwrap_err();
    assert!(Arc::ptr_eq(&a, &site.entry("a")));
    site.load(tables).unwrap();
    assert_eq!(site.words("a"), "cow");
    assert!(Arc::ptr_eq(&b, &site.entry("b")));
    site.load(&format!("{tables}ignore-accents = true")).unwrap();
    assert_ne!(b.pin(), site.entry("b").pin());
}

#[test]
fn a_folder_leaves_the_catalog_its_own_files() {
    let site = Site::new();
    let tables = "version = 1\n[dictionaries.a]\nbase = 'one'\nadd = 'two.txt'\n";
    for (name, text) in [("one.txt", "cat"), ("two.txt", "cot"), ("c.toml", tables)] {
        site.write(&format!("served/{name}"), text);
    }
    let load = || site.load_from("served/c.toml", Some("served"), None);
    load().unwrap();
    assert_eq!(site.words("a"), "cat cot");
    assert!(site.catalog.snapshot().keys().filter(|name| !name.starts_with("en")).eq(["a", "one"]));
    site.write("served/a.txt", "dog");
    assert!(load().unwrap_err().contains("would both be the dictionary \"a\""));
}

#[test]
fn only_what_is_wanted_is_read() {
    let site = Site::new();
    let tables = "dictionaries = { a.base = 'b', b.file = 'pets.txt', c.file = 'absent' }";
    site.load(tables).unwrap_err();
    site.load_from("catalog.toml", None, Some(&["a", "en"])).unwrap();
    assert_eq!(site.words("a"), "cat dog rat");
}

#[test]
fn only_set_scores_lowers_a_score() {
    let site = Site::new();
    site.write("scored.csv", "word,score\ncat,3\ndog,3\nrat,3\n");
    site.write("mine.csv", "word,score\nCAT,0\ndog,\ncot,1\n");
    let tables = "version = 1\n[dictionaries]\nall.file = 'scored.csv'\n\
        added = { base = 'all', add = 'mine.csv' }\nset = { base = 'all', set-scores = 'mine.csv' }";
    site.write("catalog.toml", tables);
    let (file, mut warnings) = (Some(site.folder.path().join("catalog.toml")), Vec::new());
    site.catalog
        .load(&Sources { folder: None, file }, None, &mut |text| warnings.push(text))
        .unwrap();
    assert_eq!(
        [site.words("added"), site.words("set")],
        ["cat=3 cot=1 dog=3 rat=3", "cat=0 dog rat=3"]
    );
    let ends = ["set-scores can lower: 1, such as \"cat\"", "are not added: 1, such as \"cot\""];
    assert!(
        warnings.len() == 2 && warnings.iter().zip(ends).all(|(a, b)| a.ends_with(b)),
        "{warnings:?}"
    );
    let unscored = site.load("[dictionaries.set]\nbase = 'en-game'\nset-scores = 'pets.txt'");
    assert!(unscored.unwrap_err().contains("has no scores to set"));
}
