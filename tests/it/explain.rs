//! `ninefold explain`

use crate::logic::PAPER;
use crate::support::{ninefold, run};
use serde_json::{Value, json};

#[test]
fn steps_are_numbered_and_end_in_the_solution() {
    let (status, out, _) = run(ninefold(["explain", PAPER[1]]));
    assert!(out.contains("\n  1. Hidden single (1.2): In box 1, 5 can go only in r1c3. Place 5 in r1c3.\n"), "{out}");
    assert!(out.contains("│ 2  9  5 │ 7  4  3 │ 8  6  1 │"), "{out}");
    assert_eq!(
        (status, out.trim_end().lines().last()),
        (0, Some("Solved in 59 steps; the hardest is xyz-wing (4.4)."))
    );
}

#[test]
fn a_hint_is_one_step_and_gives_nothing_else_away() {
    let (status, out, _) = run(ninefold(["explain", "--hint", PAPER[1]]));
    assert_eq!((status, out.trim_end().lines().count()), (0, 2));
    let out = run(ninefold(["explain", "--hint", "--grid", PAPER[1]])).1;
    assert!(out.contains("+5") && out.matches('┌').count() == 1, "{out}");
}

#[test]
fn a_hint_takes_up_a_saved_game_where_the_player_left_it() {
    // The givens are 1..4..1..3..4..3, and the player has filled in the first row.
    let cell = |(at, digit): (usize, char)| json!({"value": digit.to_digit(10), "given": at != 1 && at != 2});
    let cells = Value::from_iter("1234..1..3..4..3".chars().enumerate().map(cell)).to_string();
    let games = [
        "1 +2 +3 4\n. . 1 .\n. 3 . .\n4 . . 3\n",
        "1 u2 u3 4\n23 24 1 23\n12 3 24 12\n4 12 12 3\n",
        "1..4\n..1.\n.3..\n4..3\n\n*--*\n1234\n..1.\n.3..\n4..3\n",
        &cells,
    ];
    for game in games {
        let read = |args: &[&str]| run(ninefold(args.iter().copied()).args(["--format", "jsonl"]).stdin(game)).1;
        assert!(read(&["verify"]).contains(r#""puzzle":"1..4..1..3..4..3""#), "{game}");
        for args in [["verify", "--resume"], ["explain", "--hint"]] {
            assert!(read(&args).contains(r#""puzzle":"1234..1..3..4..3""#), "{game}");
        }
    }
}

#[test]
fn a_hint_starts_from_the_pencil_marks() {
    let hint = |first_marks: &[u8]| {
        let mut marks = vec![json!([1, 2, 3, 4, 5, 6, 7, 8, 9]); 81];
        marks[1] = json!(first_marks);
        let position = json!({"givens": PAPER[1].replacen('9', ".", 1), "marks": marks});
        run(ninefold(["explain", "--hint", "--techniques", "naked-single"]).stdin(position.to_string()))
    };
    let (status, out, _) = hint(&[9]);
    assert!(status == 0 && out.contains("Place 9 in r1c2."), "{out}");
    let (status, out, _) = hint(&[8]);
    assert!(status == 1 && out.contains("a digit or a pencil mark is wrong") && !out.contains("Place"), "{out}");
}

#[test]
fn it_says_whether_techniques_suffice() {
    let (status, out, _) = run(ninefold(["explain", "--techniques", "singles,subsets", PAPER[0]]));
    assert!(status == 0 && out.contains("These techniques suffice."), "{out}");
    let (status, out, _) = run(ninefold(["explain", "--techniques", "singles,subsets", PAPER[1]]));
    assert!(status == 1 && out.contains("These techniques do not suffice."), "{out}");
    let (status, _, error) = run(ninefold(["explain", "--techniques", "x-wong", PAPER[1]]));
    assert!(status == 2 && error.contains("x-wing"), "{error}");
    assert_eq!(run(ninefold(["explain", "--techniques", "singles", "--method", "crook", PAPER[1]])).0, 2);
}

#[test]
fn several_solutions_are_said_to_be_several() {
    let (status, out, _) = run(ninefold(["explain", PAPER[2]]));
    assert!(status == 1 && out.contains("has 30 solutions") && out.contains("Stuck after"), "{out}");
    assert!(!out.contains("Unique") && !out.contains("grave"), "{out}");
    let (status, out, _) = run(ninefold(["explain", "--method", "crook", PAPER[2]]));
    assert!(status == 1 && out.contains("Guess: ") && out.contains("one solution of several"), "{out}");
}

#[test]
fn json_steps_replay_to_the_solution() {
    let out = run(ninefold(["explain", "--format", "jsonl", PAPER[1]])).1;
    let rows: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (last, steps) = rows.split_last().unwrap();
    let mut grid: ninefold::Grid = PAPER[1].parse().unwrap();
    for placed in steps.iter().flat_map(|step| step["placements"].as_array().unwrap()) {
        grid.set(placed["cell"].as_str().unwrap().parse().unwrap(), placed["digit"].as_u64().unwrap() as u8).unwrap();
    }
    assert_eq!((grid.clue_count(), &last["grid"], &last["ending"]), (81, &json!(grid.to_string()), &json!("solved")));
    let fields = ["step", "technique", "rating", "cells", "digits", "units"].map(|name| &steps[10][name]);
    assert_eq!(json!(fields), json!([11, "pointing", 2.6, ["r8c1", "r9c1"], [1], ["box 7", "column 1"]]));
    assert_eq!(steps[10]["eliminations"], json!([{"cell": "r4c1", "digit": 1}, {"cell": "r5c1", "digit": 1}]));
}

#[test]
fn the_page_has_a_picture_for_each_step() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("steps.html");
    let page = |puzzle| run(ninefold(["explain", "--html", path.to_str().unwrap(), puzzle])).0;
    assert_eq!((page("1..1............"), path.exists()), (1, false));
    assert_eq!(page(PAPER[1]), 0);
    assert_eq!(std::fs::read_to_string(&path).unwrap().matches("<svg").count(), 59 + 2);
}

#[test]
fn a_title_stays_text() {
    let explanation = ninefold::Reasoner::new().explain(&crate::support::puzzle("1..4..1..3..4..3"));
    let page = explanation.html("<script>", "<b>");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
}

#[test]
fn the_summary_counts_the_puzzles_that_the_techniques_solve() {
    let arguments = ["explain", "--techniques", "singles,subsets", "--summary", PAPER[0], PAPER[1], PAPER[2]];
    let (status, out, _) = run(ninefold(arguments));
    assert_eq!((status, out.as_str()), (1, "3 puzzles: 1 solved, 1 unfinished, 1 not unique\n"));
    let out = run(ninefold(arguments).args(["--format", "jsonl"])).1;
    assert_eq!(out, "{\"total\":3,\"solved\":1,\"unfinished\":1,\"not_unique\":1}\n");
}

#[test]
fn a_cage_step_names_only_what_its_sums_do_not_show() {
    let hint = |first_marks: &[u8]| {
        let mut marks = vec![json!([1, 2, 3, 4]); 16];
        marks[0] = json!(first_marks);
        let cages = json!([{"sum": 3, "cells": ["r1c1", "r1c2"]}]);
        let position = json!({"givens": ".".repeat(16), "cages": cages, "marks": marks});
        run(ninefold(["explain", "--hint", "--techniques", "cage-sum"]).stdin(position.to_string())).1
    };
    assert!(hint(&[1, 2, 3, 4]).contains("r1c1 and r1c2 can make 3 only as 1+2. Remove 3 and 4 from r1c1 and r1c2."));
    assert!(hint(&[1, 3]).contains("r1c1 {1,3} and r1c2 can make 3 only as 1+2, and only if r1c2 is 2."));
}
