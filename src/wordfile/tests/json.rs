//! JSON, JSON Lines, and lists in source code.

use super::*;

#[test]
fn json_gives_words_without_scores() {
    for text in [
        r#"["bat","bet"]"#,
        "\u{feff}[\r\n  \"Bat\",\r\n  \"b\\u0065t\"\r\n]\r\n",
        r#"{"bat":1,"bet":1}"#,
        r#"wordList = ["bat","bet"];"#,
        r#"Input: beginWord = "cat", endWord = "bet", wordList = ["bat","bet"]"#,
        r#"{"beginWord":"cat","wordList":["bat","bet"]}"#,
        r#"{"valid":["bat","bet"],"tags":[]}"#,
        r#"{"data":{"all":["bat","bet"]}}"#,
        r#"{"wordList":["bat","bet"],"rules":{"avoid":["bit"]}}"#,
        r#"{"bat":"a club","bet":"a wager"}"#,
        r#"{"bat":true,"bet":true}"#,
        r#"{"0":"bat","1":"bet"}"#,
        "{\"word\":\"bat\"}\n{\"word\":\"bet\"}",
        "{\"id\":\"v1\",\"w\":\"bat\"}\n{\"id\":\"v2\",\"w\":\"bet\"}",
        "# pasted\n['bat', 'bet']",
        "// pasted\n['bat', 'bet']",
        "```json\n['bat', 'bet']\n```\n",
    ] {
        assert_reads(text, "bat bet", &[]);
    }
    assert_reads("[Some animals]\nbat", "bat", &["line 1"]);
    assert_refused("\n[\"bat\",\n\"bet\" \"bit\"]", "line 3: starts as JSON");
    assert_refused("[101, 110]", "not a string");
    assert_refused(r#"{"a":{"bat":1}}"#, "give --within a");
    assert_reads(r#"["a:b"]"#, "a:b", &[]);
}

#[test]
fn lists_in_source_code_are_read() {
    for text in [
        "export const WORDS = [\n \"cat\",\n \"cot\",\n]",
        "export const WORDS: readonly string[] = [\n 'cat', // a pet\n /* 'dog', */ \"cot\",\n] as const;\n",
        "/**\n * The [words].\n */\nimport { x } from 'y';\n\nexport default [ // all\n 'cat', 'cot'];",
        "'use strict';\nconst words =\n  new Set(['cat', 'cot']);\nmodule.exports = { words };\n",
        "\"\"\"Words.\"\"\"\nWORDS: list[str] = [  # it's all\n    'cat',  # a \"pet\"\n    'cot',\n]\n",
        "WORDS = {'cat', 'cot'}",
        "WORDS = (\n    'cat',\n    'cot',\n)\n",
        "words <- c('cat', 'cot')",
        "<?php\n$words = array(\n  'cat',\n  'cot',\n);",
        "const fs = require('fs');\nconst WORDS = ['cat', 'cot'];",
        "[game]\nname = 'mine'\nwords = ['cat', 'cot']",
        "pub const WORDS: [&str; 2] = [\"cat\", \"cot\"];",
        "const WORDS: &[&str] = &[\"cat\", \"cot\"];",
        "package words\n\nvar All = []string{\n\t\"cat\",\n\t\"cot\",\n}\n",
        "public class W {\n  static String[] ALL = new String[] {\"cat\", \"cot\"};\n}\n",
        "export default { words: ['cat', 'cot'], }",
    ] {
        assert_reads(text, "cat cot", &[]);
    }
    assert_reads(r#"["c#", 'it\'s', "a//b"]"#, "a//b c# it's", &[]);
    assert_refused("A = ['cat']\nB = [ // more\n'cot']", "line 2: starts a second list");
    assert_refused("W = (('cat', 'n'), ('cot', 'n'))", "line 1: starts a second list");
    assert_refused("W = open('words.txt').read().split()", "could be a word with more");
    assert_refused("['cat']\ncot\n", "line 2: starts as JSON, but there are trailing");
    assert_refused("W = [\n'cat',\n'cot'", "starts as JSON");
    assert_refused("[".repeat(100_000), "nested too deep");
    assert_reads("word,note\ncat,x=['a']\n", "cat", &[]);
}

#[test]
fn json_has_the_scores_that_a_table_would() {
    for text in [
        r#"{"aa":1.5,"ac":null}"#,
        r#"[{"sequence":"aa","fitness":1.5},{"fitness":NaN,"sequence":"ac"}]"#,
        r#"[{"w":"aa","more":{"a":[1,{}]},"y":1.5},{"w":"ac"}]"#,
        r#"[["aa",1.5],["ac",null]]"#,
        "[('aa', 1.5), ('ac', None)]",
        "Counter({'aa': 1.5, 'ac': None})",
        r#"{"sequence":["aa","ac"],"fitness":[1.5,null]}"#,
        r#"{"sequence":{"0":"aa","1":"ac"},"fitness":{"0":1.5,"1":null}}"#,
        r#"{"w":{"7":"aa","2":"ac"},"y":{"7":1.5,"2":null}}"#,
        r#"{"0":{"sequence":"aa","fitness":1.5},"1":{"sequence":"ac","fitness":null}}"#,
        r#"{"fitness":{"aa":1.5,"ac":null},"sd":{"aa":0.1,"ac":0.2}}"#,
        r#"{"aa":{"fitness":1.5},"ac":{"fitness":null}}"#,
        r#"{"wordList":["aa","ac"],"wordScores":[1.5,"NaN"]}"#,
        "{\"sequence\":\"aa\",\"fitness\":1.5}\n\n{\"sequence\":\"ac\"}\n",
    ] {
        assert_reads(text, "aa=1.5 ac", &[]);
        assert_reads_with("score=none", text, "aa ac", &[]);
    }
    assert_reads(r#"{"cat": 0.4, "cot": 0.1}"#, "cat=0.4 cot=0.1", &[]);
    assert_reads(r#"{"cat": 1, "cot": 2}"#, "cat=1 cot=2", &[]);
    assert_reads(r#"{"cat": 1, "cot": 1.0}"#, "cat cot", &[]);
    assert_reads_with("score=value", r#"{"cat": 1, "cot": 1}"#, "cat=1 cot=1", &[]);
    assert_reads(r#"{"word":"bat","count":5}"#, "bat=5", &[]);
    assert_reads(r#"{"word":3,"count":5}"#, "count=5 word=3", &[]);
    assert_reads(r#"{"genotypes":["01"],"phenotypes":[2]}"#, "01=2", &[]);
}

#[test]
fn json_keys_are_columns() {
    let text = "[{'w':'cat','n':1,'set':1},\n{'w':'cot','set':2},\n{'w':'dot','n':'2','set':1}]";
    assert_reads_with("word=w score=n", text, "cat=1 cot dot=2", &[]);
    assert_reads_with("word=w where=set=1", text, "cat dot", &["\"n\" are left out"]);
    assert_reads_with("word=b", r#"{"a":["cat"],"b":["cot"]}"#, "cot", &[]);
    assert_reads_with("word=w", "[{'w':'cat'},\n{'n':'x'}]", "cat", &["line 2"]);
    assert_refused_with("word=w score=m", text, "has no \"m\"; there are");
    assert_refused_with("word=w where=set=3", text, "has no row that meets");
    assert_refused_with("score=n", "{'words':['cat'],'n':[]}", "differ in length");
    assert_refused_with("score=n", "{'cat':1}", "there are \"key\", \"value\"");
    assert_refused_with("word=w", "['cat']", "only objects have keys");
}

#[test]
fn a_word_that_is_also_a_name_does_not_turn_a_table_round() {
    assert_reads(r#"{"words":{"cat":1,"cot":2}}"#, "cat=1 cot=2", &[]);
    assert_reads(r#"{"word":{"0":"cat","1":"cot"}}"#, "cat cot", &[]);
    assert_reads("{cat:{count:1},word:{count:2},dog:{count:7}}", "cat=1 dog=7 word=2", &[]);
    assert_refused(
        "{cat:{def:'pet'},word:{def:'unit'},dog:{def:'hound'}}",
        "give --word-column key",
    );
    assert_reads_with("word=key", "{cat:{count:5,a:'x'},cot:{count:3,a:'y'}}", "cat=5 cot=3", &[]);
    assert_refused("{zipf:{cat:3.0,word:4.5,count:1.0}}", "give --within zipf");
    assert_refused("{columns:['seq','y'],data:[['AA',1.5],['AC',2]]}", "give --within data");
}

#[test]
fn a_fault_inside_one_object_has_its_own_line() {
    assert_refused("{\n\"bat\": 1,\n\"bet\": 2,\n\"bit\": \"x\"}", "line 4: the score");
    let rows = "\n{'data':\n[{'word':'bat','score':1},\n{'word':'bet','score':'x'}]}";
    assert_refused(rows, "line 4: the score");
}

#[test]
fn a_part_of_the_value_may_be_asked_for() {
    let text = r#"{"all":{"x":1},"data":{"all":0,"all.v1":["bat"],"more":["bet"]},"z":[[]]}"#;
    assert_reads_with("within=data.all.v1", text, "bat", &[]);
    assert_refused_with("within=data.all.v1", &text[..text.len() - 1], "ends too soon");
    assert_refused_with("within=dta", r#"{"data":[]}"#, r#"has no key "dta"; there are "data""#);
    assert_refused_with("within=data", "bat\n", "is not JSON");
}
