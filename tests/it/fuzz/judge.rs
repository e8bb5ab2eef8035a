//! How single replies are read and judged.

use super::planted::{drive, options};
use itertools::Itertools;
use ninefold::fuzz::{Claim, Error, Fuzzer, Reply, Spelling};
use ninefold::{ReadOptions, Record};

const PUZZLE: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const SOLUTION: &str = "987654321246173985351928746128537694634892157795461832519286473472319568863745219";
const TWO: &str = "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

/// `right`, `gave-up`, or the name of the failure.
fn ruling(claim: Claim, board: &str, reply: Reply) -> &'static str {
    let mut fuzzer = Fuzzer::new(options(claim, 0)).unwrap();
    match board.parse() {
        Ok(grid) => fuzzer.add(&Record::new(Ok(ninefold::Puzzle::new(grid).unwrap()))).unwrap(),
        Err(_) => fuzzer.add_saved(&serde_json::json!({"fuzz": 1, "malformed": board}).to_string()).unwrap(),
    }
    fuzzer.next_trial().unwrap();
    fuzzer.tell(reply);
    let passed = if fuzzer.totals().right == 1 { "right" } else { "gave-up" };
    fuzzer.failures().first().map_or(passed, |failure| failure.failure)
}

#[test]
fn a_grid_is_read_in_any_usual_layout_among_chatter() {
    let layouts = |line: &str| {
        let rows =
            line.as_bytes().chunks(9).map(|row| row.iter().map(|digit| digit - b'0').collect_vec()).collect_vec();
        let drawn = |row: &Vec<u8>| row.chunks(3).map(|three| three.iter().join(" ")).join(" | ");
        let labelled = (1..).zip(&rows).map(|(number, row)| format!("{number} | {}", drawn(row))).join("\n");
        [
            format!("Solving {PUZZLE}...\nSolution 1: {line}.\nSolved in 0.25 s, 12 guesses"),
            format!("{PUZZLE},{line}"),
            format!("{rows:?}"),
            format!("{{\"steps\": 3, \"error\": null, \"grid\": {rows:#?}}}").replace(",\n]", "\n]"),
            format!("Solution 1:\r\n{}\r\n51", rows.iter().map(drawn).join("\r\n------+-------+------\r\n")),
            format!("    1 2 3 4 5 6 7 8 9\n{labelled}"),
            line.chars().map(|digit| format!("\x1b[32m{digit}\x1b[0m")).collect(),
            rows.iter().map(|row| format!("[{}.]", row.iter().join(". "))).join("\n"),
        ]
    };
    for (right, wrong) in layouts(SOLUTION).into_iter().zip(layouts(&SOLUTION.replacen("98", "89", 1))) {
        assert_eq!(ruling(Claim::Unique, PUZZLE, Reply::answer(&right)), "right", "{right}");
        assert_eq!(ruling(Claim::Unique, PUZZLE, Reply::answer(&wrong)), "wrong-solution", "{wrong}");
    }
}

#[test]
fn an_answer_is_held_to_its_claim_and_no_more() {
    use Claim::*;
    let (fives, short) = (&"5".repeat(81)[..], &PUZZLE[1..]);
    let verdict = ninefold::verify(&crate::support::puzzle(TWO)).unwrap();
    let [one, other] = verdict.solutions().map(ToString::to_string).collect_array().unwrap();
    for (claim, board, answer, expected) in [
        (Solve, TWO, &one[..], "right"),
        (Solve, TWO, &other, "right"),
        (Solve, TWO, &format!("unique: {other}"), "right"),
        (Unique, TWO, &one, "wrong-verdict"),
        (Unique, TWO, &format!("{one}\n{other}"), "right"),
        (Unique, TWO, r#"{"unique": false}"#, "right"),
        (Unique, PUZZLE, r#"{"unique": false}"#, "wrong-verdict"),
        (Unique, PUZZLE, r#"{"verdict":"unique"}"#, "right"),
        (Unique, PUZZLE, "is it unique", "unreadable-answer"),
        (Unique, fives, "unique", "wrong-verdict"),
        (Unique, fives, "Error: 5 twice", "right"),
        (Solve, fives, fives, "wrong-solution"),
        (Solve, fives, &format!("{fives}\nNo solution"), "right"),
        (Solve, SOLUTION, &format!("{SOLUTION}\nNo solution"), "wrong-verdict"),
        (Solve, PUZZLE, "None", "wrong-verdict"),
        (Solve, PUZZLE, "gave-up", "gave-up"),
        (Solve, PUZZLE, PUZZLE, "gave-up"),
        (Solve, PUZZLE, &format!("{}.", &SOLUTION[..80]), "wrong-solution"),
        (Solve, PUZZLE, "", "unreadable-answer"),
        (Solve, short, SOLUTION, "accepted-malformed"),
        (Solve, short, "what?", "right"),
        (Count, TWO, "There are 2 solutions, found in 7 ms.", "right"),
        (Count, TWO, "2+", "right"),
        (Count, TWO, "3", "wrong-verdict"),
        (Count, SOLUTION, "0", "wrong-verdict"),
        (Count, fives, "0", "right"),
        (Valid, TWO, "True", "right"),
        (Valid, fives, "valid", "wrong-verdict"),
        (Valid, short, "valid", "accepted-malformed"),
    ] {
        assert_eq!(ruling(claim, board, Reply::answer(answer)), expected, "{claim:?} {board} {answer}");
    }
}

#[test]
fn a_clean_error_is_no_crash_and_a_traceback_is() {
    for (status, errors, expected) in [
        (1, "the board needs 81 cells", "right"),
        (255, "bad board\n  at row 3", "right"),
        (1, "Traceback (most recent call last):\n  File \"s.py\", line 3, in f\nIndexError: no", "crash"),
        (101, "thread 'main' panicked at src/main.rs:2:5:\nindex out of bounds", "crash"),
        (0, "TypeError: no\n    at solve (/s.js:3:9)", "crash"),
        (139, "", "crash"),
    ] {
        let reply = Reply::exited(status, String::new(), errors.into());
        assert_eq!(ruling(Claim::Solve, &PUZZLE[1..], reply), expected, "{errors}");
    }
    assert_eq!(ruling(Claim::Solve, PUZZLE, Reply::refusal("no")), "wrong-verdict");
}

#[test]
fn crashes_are_grouped_by_their_place() {
    let (failures, _) = drive(Fuzzer::new(options(Claim::Valid, 80)).unwrap(), |text| match text.chars().count() {
        81 => Reply::answer("gave-up"),
        cells => {
            let line = if cells < 81 { 7 } else { 9 };
            Reply::crash(format!("Traceback:\n  File \"s.py\", line {line}, in read\n    x()\nValueError: {text}"))
        }
    });
    assert_eq!(failures.len(), 2, "{failures:#?}");
}

#[test]
fn a_solver_that_is_never_understood_ends_the_run_early() {
    let (mut fuzzer, mut runs) = (Fuzzer::new(options(Claim::Solve, 1000)).unwrap(), 0);
    let error = loop {
        match fuzzer.next_trial() {
            Ok(trial) => runs += usize::from(trial.is_some()),
            Err(error) => break error,
        }
        fuzzer.tell(Reply::refusal("error: unknown option"));
        assert!(runs <= 10);
    };
    assert!(matches!(error, Error::NoAnswer { .. }), "{error}");
}

#[test]
fn a_board_is_spelled_as_asked_or_refused() {
    let spelled = |spelling: &str, board: &str| {
        let mut options = options(Claim::Solve, 0);
        options.spelling = spelling.parse::<Spelling>().unwrap();
        let mut fuzzer = Fuzzer::new(options).unwrap();
        fuzzer.add(&ReadOptions::new().parse(board).unwrap()).map(|()| fuzzer.next_trial().unwrap().unwrap().text)
    };
    for (spelling, expected) in [
        ("zeros", "1004001003004003"),
        ("numbers", "1 0 0 4 0 0 1 0 0 3 0 0 4 0 0 3"),
        ("grid", "1..4\n..1.\n.3..\n4..3"),
        ("json", "[[1,0,0,4],[0,0,1,0],[0,3,0,0],[4,0,0,3]]"),
        ("json-flat", "[1,0,0,4,0,0,1,0,0,3,0,0,4,0,0,3]"),
    ] {
        assert_eq!(spelled(spelling, "1..4..1..3..4..3").unwrap(), expected);
    }
    let variant = r#"{"givens":"1..4..1..3..4..3","diagonals":true}"#;
    assert_eq!(spelled("json-object", variant).unwrap(), variant);
    assert!(spelled("json", variant).unwrap_err().to_string().contains("cannot state its diagonals"));
}
