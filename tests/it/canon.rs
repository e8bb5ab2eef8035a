//! `ninefold canon`

use crate::support::{data, ninefold, puzzle, run};
use ninefold::internal::disguise;

const PUZZLE: &str = ".8.......9......4.4....35.7..82....31..9.8.......4.6..5.9.......724.........6.78.";
const MINLEX: &str = "........1.....2.3...456..2.......35..2....7.68..6.1....31....9..7..4.1..2..8.....";

#[test]
fn every_disguise_prints_the_minlex_form() {
    let set: String = (0..50).map(|seed| format!("{}\n", disguise(&puzzle(PUZZLE), seed))).collect();
    let (status, out, _) = run(ninefold(["canon", "-j2"]).stdin(set));
    assert_eq!((status, out), (0, format!("{MINLEX}\n").repeat(50)));
}

#[test]
fn a_bad_record_keeps_its_line_and_fails_the_run() {
    let (status, out, _) = run(ninefold(["canon"]).stdin(format!("{PUZZLE}\n{}\n{PUZZLE}\n", &PUZZLE[1..])));
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!((status, lines.len(), lines[0], lines[2]), (1, 3, MINLEX, MINLEX));
    assert!(lines[1].starts_with("invalid: line 2"), "{out}");
}

#[test]
fn other_sizes_are_relabelled_with_a_warning() {
    let (status, out, err) = run(ninefold(["canon", "--format", "jsonl", "4..1..4..3..1..3"]));
    assert_eq!(status, 0);
    assert!(out.contains(r#""canonical":"1..2..1..3..2..3","up_to":"relabelling""#), "{out}");
    assert!(err.contains("only a classic 9x9 has a minlex form"), "{err}");
}

#[test]
fn a_variant_does_not_print_as_the_classic_puzzle() {
    let (_, out, _) = run(ninefold(["canon", "--diagonals", "4..1..4..3..1..3"]));
    assert_eq!(out, "{\"givens\":\"1..2..1..3..2..3\",\"diagonals\":true}\n");
}

#[test]
#[ignore = "needs the reference data"]
fn the_reference_forms_match() {
    let table = std::fs::read_to_string(data("canonical.tsv")).unwrap();
    let (puzzles, forms): (Vec<&str>, Vec<&str>) = table.lines().skip(1).filter_map(|row| row.split_once('\t')).unzip();
    let (_, out, _) = run(ninefold(["canon"]).stdin(puzzles.join("\n")));
    assert_eq!((out.lines().collect::<Vec<_>>(), forms.len()), (forms, 30));
}

#[test]
fn box_shapes_do_not_print_alike() {
    let form = |shape| run(ninefold(["canon", "--box", shape, &format!("{:.<36}", "1")])).1;
    assert_ne!(form("2x3"), form("3x2"));
}
