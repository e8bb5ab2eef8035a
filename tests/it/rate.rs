//! `ninefold rate`

use crate::logic::{BEYOND, PAPER};
use crate::support::{ninefold, run};
use serde_json::{Value, json};

const SMALL: &str = "1..4..1..3..4..3";

fn objects(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn one_line_a_puzzle() {
    let (status, out, totals) = run(ninefold(["rate", PAPER[0], PAPER[1], SMALL]));
    let lines: Vec<String> = out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "ER 3.0 EP 1.2 ED 1.2 hard naked-pair Crook: no guess 23 clues (survey: evil; SudokuBox: out of range)",
        "ER 4.4 EP 1.2 ED 1.2 hard xyz-wing Crook: guesses 28 clues (survey: difficult; SudokuBox: diabolical)",
        "easy hidden-single Crook: no guess 6 clues",
    ];
    assert_eq!(lines, expected);
    assert_eq!((status, totals.trim()), (0, "3 puzzles: 1 easy, 2 hard"));
}

#[test]
fn what_has_no_rating_gets_the_reason() {
    let (status, out, _) = run(ninefold(["rate", PAPER[2], "1..1............", "1234341221434321", PAPER[0]]));
    let reasons =
        ["the puzzle has more than one solution", "the puzzle has no solution", "the grid is already complete"];
    assert!(out.starts_with(&(reasons.map(|reason| format!("no rating: {reason}\n")).concat() + "ER 3.0")), "{out}");
    assert_eq!(status, 1);
}

#[test]
fn past_the_ladder_there_is_only_a_bound() {
    let (status, out, _) = run(ninefold(["rate", BEYOND]));
    assert!(status == 0 && out.starts_with("ER 9.5 or more"), "{out}");
    let rows = objects(&run(ninefold(["rate", "--format", "jsonl", BEYOND, SMALL])).1);
    assert_eq!((&rows[0]["er"], &rows[0]["at_least"]), (&Value::Null, &json!(9.5)));
    assert_eq!(
        (&rows[1]["er"], rows[1].get("at_least"), &rows[1]["hardest"]),
        (&Value::Null, None, &json!("hidden-single"))
    );
}

#[test]
fn rows_have_numbers() {
    let row = &objects(&run(ninefold(["rate", "--format", "jsonl", PAPER[1]])).1)[0];
    let fields = ["er", "ep", "ed", "level", "hardest", "crook_suffices", "survey_level", "sudokubox_level"];
    assert_eq!(
        json!(fields.map(|name| &row[name])),
        json!([4.4, 1.2, 1.2, "hard", "xyz-wing", false, 4, "diabolical"])
    );

    let out = run(ninefold(["rate", "--format", "csv", PAPER[0], PAPER[2]])).1;
    let rows: Vec<csv::StringRecord> = csv::Reader::from_reader(out.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][5], &rows[1][4], &rows[1][5]], ["3.0", "multiple", ""]);
}

#[test]
fn threads_do_not_change_the_output() {
    let input = format!("{}\n", PAPER.join("\n")).repeat(40);
    let with = |threads| run(ninefold(["rate", "-j", threads]).stdin(input.clone())).1;
    assert_eq!((with("1").lines().count(), with("1")), (120, with("3")));
    let summary = run(ninefold(["rate", "--summary", "--format", "jsonl"]).stdin(input)).1;
    let expected =
        json!({"total": 120, "easy": 0, "medium": 0, "hard": 80, "extreme": 0, "diabolical": 0, "unrated": 40});
    assert_eq!(objects(&summary), [expected]);
}
