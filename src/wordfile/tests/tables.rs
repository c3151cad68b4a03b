//! Tables that can mean only one thing.

use super::*;

#[test]
fn a_word_and_a_number_a_line_are_scores() {
    for text in [
        "bat 1.5\nbet 0.001",
        "bat\t1.5\nbet\t1e-3",
        "bat,1.5\nbet,1E-3",
        "bat, 1.5\nbet, .001",
        "bat;1,5\nbet;0,001",
        "bat 1,5\nbet   1,0e-3",
        "bat,\"1,5\"\nbet,\"0,001\"",
        "bat\t+1,500\nbet\t0,001 # small",
        "bat: 1.5\nbet: 0.001",
        "bat=1.5\nbet=0.001",
        "word score\nbat 1.5\nbet 0.001",
    ] {
        assert_reads(text, "bat=1.5 bet=0.001", &[]);
    }
    assert_reads("bat,1", "bat=1", &[]);
    assert_reads("bat 1,5", "bat=1.5", &[]);
    assert_reads("the,9\nword,5\ncount,NA\nnan,−2", "count nan=-2 the=9 word=5", &[]);
    for text in ["00101 1\n00111 2\n", "00101: 1\n00111: 2\n"] {
        assert_reads(text, "00101=1 00111=2", &[]);
    }
    assert_reads("A-- 1\n--- 2\n", "---=2 a--=1", &[]);
    assert_reads("bat;1.234,5\nbet;2.000\nbit;1 000", "bat=1234.5 bet=2000 bit=1000", &[]);
    assert_reads("bat\t1,234,567\nbet\t2,000", "bat=1234567 bet=2000", &[]);
    for thousands in ["12.000", "12,000"] {
        assert_reads(format!("word\tcount\nthe\t{thousands}\ncat\t70"), "cat=70 the=12000", &[]);
    }
    assert_refused("the;12.345\ncot;999", "line 1: the score \"12.345\" could be 12.345 or 12345");
    for text in [
        "word,frequency\nthe,12.345\ncot,100",
        "[{word:'the',frequency:12.345},{word:'cot',frequency:100}]",
    ] {
        assert_reads(text, "cot=100 the=12.345", &[]);
    }
    assert_reads("the;1.234\ncot;2", "cot=2 the=1.234", &[]);
    assert_refused("bat\t12\nbet\t2,000", "line 2: the score \"2,000\" could be 2 or 2000");
}

#[test]
fn missing_scores_keep_the_word() {
    for missing in ["", "NA", "n/a", "NaN", "inf", "-Infinity", "1e999", "#N/A", "#DIV/0!"] {
        for separator in [",", "\t", ";", " "] {
            assert_reads(
                format!("bat{separator}1\nbet{separator}{missing}\nbit{separator}2"),
                "bat=1 bet bit=2",
                &[],
            );
            assert_reads(format!("bat{separator}{missing}\nbet{separator}2"), "bat bet=2", &[]);
        }
    }
    assert_reads("word,score\nbat,NA\nbet,", "bat bet", &[]);
    assert_reads("Aachen,NA\nabel,3", "aachen abel=3", &[]);
    assert_reads("name NA\nearth 3", "earth=3 name", &[]);
    assert_reads_with("header=false", "Aaron,\nabel,3", "aaron abel=3", &[]);
}

#[test]
fn tables_find_their_columns() {
    for text in [
        "word,score\nbat,1\nbet,2\n",
        "id,Count,WORDS,length\n7,1,bat,3\n8,2,bet,3\n",
        "note\tSequences\tvalue\n\"a, \"\"b\"\"\nc\"\tbat\t1\n\tbet\t2\n",
        "sep=;\r\nGenotype;Fitness\r\nbat;1\r\nbet;2\r\n",
        "variant,frequency,se\nbat,1,0.1\nbet,2,0.1\n",
        ",word,value\n0,bat,1\n1,bet,2\n",
        "\"word\", \"score\"\n\"bat\", \"1\"\n,,\n\"bet\", \"2\",\n",
        "word|score\nbat|1\n# a \"comment\nword|score\nbet|2\n",
        "```csv\nword,score\nbat,1\nbet,2\n```\n",
        "| word | score |\n|:--|--:|\n| bat | 1 |\n| bet | 2 |\n",
        " word | score\n------+------\n bat  | 1\n bet  | 2\n",
        "+------+---+\n| word | score |\n+------+-------+\n| bat | 1 |\n| bet | 2 |\n+------+---+\n",
        "genotype fitness se\nbat 1 0.1\nbet 2 0.1\n",
    ] {
        assert_reads(text, "bat=1 bet=2", &[]);
    }
    for title in ["My list", "Words,,", "Exported,2024", "Words, by score", "Word list\n"] {
        assert_reads(format!("{title}\nword,score\nbat,1\nbet,2"), "bat=1 bet=2", &["line 1"]);
    }
    assert_reads("genotype,fitness\n00101,1\n", "00101=1", &[]);
    assert_reads("word,note\nbat,flies\nbet,risks", "bat bet", &[]);
    assert_reads("thing,value\nbat,1\nbet,2", "bat=1 bet=2", &[]);
    assert_reads("term,meaning\nbat,flies\nbet,risks", "bat bet", &[]);
    assert_reads("English,Spanish\ncat,a pet\ndog,a pet", "cat dog", &[]);
    assert_reads("bat,noun\nword,noun\nbit,noun\n", "bat bit word", &[]);
    assert_reads("genotype,fitness\n=\"00101\",1\n", "00101=1", &[]);
    assert_reads("seq,fit,sd\nAA,1,2\n", "aa=1", &[]);
    assert_reads("word,count,zipf\nof,800,7.1\ncat,7,4.2", "cat=7 of=800", &[]);
}

#[test]
fn the_usual_names_of_assays_are_known() {
    for name in ["seq", "aa_seq", "nt_seq", "mutated_sequence", "AA Seq", "peptide"] {
        assert_reads(format!("id,{name},fitness\nv1,AAA,1\nv2,AAC,2.5"), "aaa=1 aac=2.5", &[]);
    }
    let gym = "mutant,mutated_sequence,DMS_score,DMS_score_bin\nA1C,CA,0.5,0\nA2C,AC,2,1";
    assert_reads(gym, "ac=2 ca=0.5", &[]);
    assert_reads("seq,word,score\n7,cat,5\n3,cot,9", "cat=5 cot=9", &[]);
}

#[test]
fn a_column_that_only_numbers_the_rows_is_no_score() {
    for text in [
        "id,word\n1,cat\n2,cot",
        "id,word\n7,cat\n3,cot",
        "n,word\n0,cat\n1,cot",
        "word,rank\ncat,1\ncot,2",
        "1,cat\n2,cot",
    ] {
        assert_reads(text, "cat cot", &[]);
    }
    assert_reads("word,n\ncat,1\ncot,2\ndot,3", "cat cot dot", &[]);
    for text in ["score,word\n1,cat\n2,cot", "points,word\n1,cat\n2,cot", "cat 1\ncot 2"] {
        assert_reads(text, "cat=1 cot=2", &[]);
    }
    for separator in ["\t", ",", " "] {
        assert_reads("1 the 900\n2 cat 7".replace(' ', separator), "cat=7 the=900", &[]);
    }
    assert_reads("rank,word,freq\n1,the,900\n1,of,900\n3,cat,7", "cat=7 of=900 the=900", &[]);
}

#[test]
fn what_a_database_keeps_beside_a_word_is_no_score() {
    for name in ["created_at", "is_active", "year", "num_letters", "n_mutations"] {
        assert_refused(format!("word,{name}\ncat,7\ncot,3"), &format!("--score-column {name}"));
        assert_reads(format!("word,{name},zipf\ncat,7,4\ncot,3,2"), "cat=4 cot=2", &[]);
    }
    assert_refused("1|cat\n2|cot\n4|dog\n5|dig\n6|dug", "--score-column none");
    for [one, other] in [
        ["2021-06-19", "2021-06-20"],
        ["6/19/21 10:30", "6/20/21 9:00"],
        ["19.06.2021", "20 Jun 2021"],
    ] {
        assert_reads(format!("word,added\ncat,{one}\ncot,{other}"), "cat cot", &[]);
    }
    assert_reads("2021-06-19 cat\n2021-06-20 cot", "cat cot", &[]);
}

#[test]
fn a_last_row_of_totals_is_left_out() {
    for total in ["Total,9", "total,9", "Sum:,9", "Grand Total,9", "Mean,4.5"] {
        assert_reads(format!("word,count\ncat,4\ncot,5\n{total}\n\n"), "cat=4 cot=5", &[]);
    }
    assert_reads("id,word,count\n1,cat,4\n2,cot,5\nTotal,,9", "cat=4 cot=5", &[]);
    assert_reads("cat 0.333\ncot 0.333\ndot 0.333\nTotal 1", "cat=0.333 cot=0.333 dot=0.333", &[]);
    assert_reads_with("score=none", "word,count\ncat,4\ncot,5\nTotal,9", "cat cot", &[]);
    assert_reads("word,count\ncat,4\ncot,5\ntotal,3", "cat=4 cot=5 total=3", &[]);
    assert_reads("4 cat\n5 cot\n9 total", "cat=4 cot=5", &[]);
    assert_reads("9 cat\n5 cot\n4 total", "cat=9 cot=5 total=4", &[]);
    assert_reads("name,count\nANNA,5\nEMMA,4\nMax,3", "anna=5 emma=4 max=3", &[]);
    assert_reads("word,score\nMEAD,5\nMEAL,5\nMEAN,5", "mead=5 meal=5 mean=5", &[]);
    assert_reads("word,count\ncat,4\nTotal,4\ncot,5", "cat=4 cot=5 total=4", &[]);
}

#[test]
fn counts_of_one_word_in_several_cases_keep_the_highest() {
    assert_reads("of 800\nOf 30\ncat 7", "cat=7 of=800", &[]);
    assert_reads("of 800\nOf 30\nOF 2", "of=800", &[]);
    assert_reads("word,zipf\niPhone,4.5\niphone,3.1\ncat,4.7", "cat=4.7 iphone=4.5", &[]);
    assert_reads("sequence,fitness\nAA,1\naa,1\nAA,NA", "aa=1", &[]);
    assert_reads_with("ignore-accents=true", "père 5\npere 3", "pere=5", &[]);
}

#[test]
fn a_title_or_a_row_that_says_word_is_no_header() {
    for title in ["English words", "Scrabble word scores", "Three letter words"] {
        for rows in ["bat 10\nbet 20", "bat\t10\nbet\t20", "bat,10\nbet,20"] {
            assert_reads(format!("{title}\n{rows}"), "bat=10 bet=20", &["line 1"]);
        }
    }
    assert_reads("bat, word, bit,\ncat, score\n", "bat bit cat score word", &[]);
    assert_reads("bat, bet,\nword, cot,\n", "bat bet cot word", &[]);
}

#[test]
fn an_index_column_is_words_or_row_numbers() {
    assert_reads("\"\",\"fitness\",\"sd\"\n\"AAA\",1,0.1\n\"AAC\",2,0.2\n", "aaa=1 aac=2", &[]);
    assert_reads(",pos,score\nbat,n,1\nbet,v,2\n", "bat=1 bet=2", &[]);
    assert_reads("0,1\ncat,5\ncot,3", "cat=5 cot=3", &[]);
    assert_reads("word\ncat    5\ncot    3", "cat=5 cot=3", &["line 1"]);
    assert_reads("          fitness\ngenotype\n00  1.5\n01  2.5", "00=1.5 01=2.5", &["2 entries"]);
    assert_reads(",0\n0,bat\n1,bet\n", "bat bet", &[]);
    assert_reads("#,genotype\n1,001\n2,011\n", "001 011", &[]);
    assert_reads("#\tword\tscore\n101\tbat\t1\n102\tbet\t2\n", "bat=1 bet=2", &[]);
    assert_reads("id,word,score\n#1,bat,1\n2,bet,2\n", "bet=2", &["comments, the first at line 2"]);
}

#[test]
fn a_count_may_come_first() {
    assert_reads("   9 cat\n   4 cot\n   2 dot", "cat=9 cot=4 dot=2", &[]);
    assert_reads("12\tword\n10\tnull\n10\tcat\n", "cat=10 null=10 word=12", &[]);
    assert_reads("101 9\n110 4", "101=9 110=4", &[]);
    assert_reads_with("word=2 score=1", "9 101\n4 110", "101=9 110=4", &[]);
    assert_refused("english,spanish\ncat,gato\nsun,sol", "is a header, give --header true");
    assert_refused("cat,dog,sun\nhorse,ox,mouse", "is a word, give --format commas");
    assert_refused("001 wild\n011 mutant", "the words could be in column");
}

#[test]
fn a_fault_in_a_row_names_its_line() {
    assert_refused("word,score\nbat,1\nbet,2,5\n", "line 3: has 3 cells");
    assert_refused("word,score\nbat,1,5\nbet,2,5\n", "line 2: has 3 cells");
    assert_refused("word,score\nbat,1\nbet,12%\n", "line 3: the score \"12%\" is not a number");
    assert_refused("word,score,note\nbat,1,\"oops\nbet,2,fine\n", "line 2: has a quotation mark");
    for text in [
        "sequence,fitness\nname,units\nAA,1\nAC,2",
        "sequence,fitness,fitness\n,mean,sd\nAA,1,0.1\nAC,2,0.1",
        "sequence\tfitness\n(aa)\t(1/h)\nAA\t1",
    ] {
        assert_refused(text, "line 2: ");
        assert_refused(text, "as a second header row has");
    }
}
