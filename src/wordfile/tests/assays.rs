//! Tables of genotypes, as R, pandas and spreadsheets save them.

use super::*;

#[test]
fn a_measure_is_not_passed_over_for_the_end_of_its_name() {
    for name in ["fitness_index", "selection_index", "cell_length", "fitness_error"] {
        let table = format!("genotype,{name},reads\nAA,2.1,500\nAC,3.4,90");
        assert_refused(&table, &format!("--score-column {name}"));
    }
    assert_reads("genotype,mic,mic_sd\nAA,2,0.1\nAC,7,0.3", "aa=2 ac=7", &[]);
    assert_reads("genotype,clone_id,mic\nAA,904,2.5\nAC,17,7", "aa=2.5 ac=7", &[]);
}

#[test]
fn labels_do_not_pass_for_the_genotypes_beside_them() {
    let rows = "WT,00,1.1\nM69L,01,2.2\nE104K,10,3.1";
    assert_refused(format!("name,binary,fitness\n{rows}"), "--word-column binary");
    assert_reads(format!("strain,haplotype,fitness\n{rows}"), "00=1.1 01=2.2 10=3.1", &[]);
}

#[test]
fn barcodes_do_not_pass_for_the_variants_that_they_stand_for() {
    let rows = "ACGA,AC,1\nACGC,AC,2\nTTGA,CA,2\nTTGC,CA,1";
    for names in ["barcode,protein", "tag_a,variant"] {
        assert_refused(format!("{names},fitness\n{rows}"), "the words could be in column");
    }
}

#[test]
fn the_counts_of_alleles_above_a_landscape_are_left_out() {
    let text = "2 2\n0 0 1.5\n0 1 2\n1 0 0.5\n1 1 3";
    assert_refused(text, "give --word-column 1-2");
    assert_reads_with("word=1-2", text, "00=1.5 01=2 10=0.5 11=3", &["line 1"]);
}

#[test]
fn only_loci_are_joined() {
    assert_refused(
        "a,b,n_mut,fitness\n0,0,0,1.5\n0,1,1,2\n1,0,1,4\n1,1,2,3",
        "--word-column 1-2, or",
    );
    for rows in ["FALSE,FALSE,1.5\nFALSE,TRUE,2", "-1,-1,1.5\n-1,+1,2", "no,no,1.5\nNo,Yes,2"] {
        let table = format!("a,b,fitness\n{rows}");
        assert_refused(&table, "give --word-column 1-2");
        assert_reads_with("word-column=1-2", &table, "00=1.5 01=2", &[]);
    }
    assert_refused_with("word-column=1-2", "a,b,fitness\n0,WT,1\n1,M69L,2", "column 2 has cells");
    assert_refused_with("word-column=1-2", "a,b,fitness\n0,1,1\n1,NA,2", "line 3: lacks a part");
}

#[test]
fn a_value_that_is_also_a_name_makes_no_header() {
    assert_reads("cat,yes,no\ncot,no,no\ndog,yes,yes\ndot,no,yes", "cat cot dog dot", &[]);
}

#[test]
fn a_vector_from_r_is_a_list() {
    assert_reads("\"x\"\n\"cat\"\n\"cot\"\n", "cat cot", &[]);
    assert_reads("\"x\"\n\"y\"\n", "x y", &[]);
    assert_reads("\"x\"\n\"1\" \"cat\"\n\"2\" \"cot\"\n", "cat cot", &[]);
    assert_reads("x\n1 cat\n2 cot\n3 dot\n", "cat cot dot", &[]);
    assert_reads("\"x\"\n\"AA\" 0.5\n\"AC\" 2\n", "aa=0.5 ac=2", &[]);
}

#[test]
fn genotypes_that_were_saved_as_numbers_are_refused() {
    for genotype in ["1e+05", "10.0", "1.00000E+11"] {
        let table = format!("genotype,fitness\n0,1.5\n{genotype},2\n11,3");
        assert_refused(&table, "saved as numbers");
        assert_refused_with("pad-zeros=true", &table, "saved as numbers");
    }
    assert_reads("genotype,fitness\n\"00\",1.5\nNA,7\n\"01\",2", "00=1.5 01=2", &["NA"]);
}

#[test]
fn a_footer_of_several_rows_is_left_out_if_it_adds_up() {
    let table = |footer: &str| format!("genotype,fitness\nAA,1\nAC,2\nCC,6\n{footer}");
    for footer in ["Total,9\nMean,3", "SD,2.6\nMean,3\nn,3"] {
        assert_reads(table(footer), "aa=1 ac=2 cc=6", &[]);
    }
    for footer in ["Median,2", "mean,3\nsd,2.6"] {
        assert_reads(table(footer), "aa=1 ac=2 cc=6", &["line 5"]);
    }
    assert_reads(table("MEAN,4\nSD,5"), "aa=1 ac=2 cc=6 mean=4 sd=5", &[]);
}

#[test]
fn a_column_of_scores_may_be_named_in_json() {
    assert_reads(r#"{"fitness":{"AA":1.0,"AC":2.5}}"#, "aa=1 ac=2.5", &[]);
}
