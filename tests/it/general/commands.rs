//! Each command gives the right result, or a refusal that names the cause.

use crate::boards::{GENERAL_KINDS, general_board_with};
use crate::support::{ninefold, run};
use arbitrary::Unstructured;
use ninefold::{Engine, Grid, Puzzle, Verifier};
use serde_json::{Value, json};

/// A 4x6 with the digits 0 to 5, and two extra cells that copy r1c1 and r2c2.
const OBLONG: &str = ".Shape~4x6~0-5.Var~S~copies~2.SameValues~2~VS1~R1C1.SameValues~2~VS2~R2C2\
    .~R1C2_1~R1C3_2~R1C4_3~R1C5_4~R1C6_5~R2C1_3~R2C3_5~R2C4_0~R2C5_1~R2C6_2\
    .~R3C1_1~R3C2_2~R3C3_0~R3C4_4~R3C5_5~R3C6_3~R4C1_4~R4C2_5~R4C3_3~R4C4_1~R4C5_2";
const OBLONG_SOLVED: &str = "012345345012120453453120";

fn command(words: &str, input: &str) -> (i32, String, String) {
    run(ninefold(words.split(' ')).stdin(format!("{input}\n")))
}

fn rows(words: &str, input: &str) -> Vec<Value> {
    let (status, out, errors) = command(&format!("{words} --format jsonl"), input);
    assert!(status < 2, "{words} on {input}: {errors}");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn row(words: &str, input: &str) -> Value {
    rows(words, input).remove(0)
}

/// For a unique puzzle with a given that could go.
fn passes_every_command(text: &str, solution: &str) {
    let puzzle: Puzzle = text.parse().unwrap();
    let verified = row("verify", text);
    assert_eq!(json!([verified["solutions"], verified["cross_checked"]]), json!([[solution], true]), "{text}");
    assert_eq!(command("solve", text).1, format!("{solution}\n"));
    assert_eq!(row("count", text)["count"], 1);
    let candidates = command("candidates", text).1;
    let grid = candidates.lines().skip(1).take(puzzle.geometry().rows()).flat_map(str::split_whitespace);
    assert_eq!(String::from_iter(grid), solution);
    assert_ne!(row("needless", text)["givens"], json!([]));
    let minimized = row("minimize", text);
    assert!(minimized["finished"] == true && minimized["removed"] != json!([]), "{minimized}");
    assert!(rows("corrupt", text).iter().any(|row| row["defect"] == "bad-symbol"));
    assert_eq!(row("canon", text)["canonical"], ninefold::canonical(&puzzle).to_json());

    let findings = rows("audit --require minimal", &format!("{text}\n{text}"));
    let kinds = Vec::from_iter(findings.iter().map(|row| row["finding"].as_str().unwrap()));
    assert_eq!(kinds, ["not_minimal", "duplicate", "not_minimal"]);
    let wrong = String::from_iter(solution.chars().rev().take(1).chain(solution.chars().skip(1)));
    let answers = [solution, &wrong].map(|reply| json!({"puzzle": text, "reply": reply}).to_string()).join("\n");
    let marks = rows("score --answers reply", &answers);
    assert!(marks[0]["mark"] == "correct" && (marks[1]["mark"] == "correct") == (wrong == solution), "{marks:?}");

    assert_eq!(command("convert --to svg", text).1.matches("<svg").count(), 1);
    assert_eq!(command("convert --to html", text).1.matches("<svg").count(), 2);
    assert!(command("convert --to cnf", text).1.contains("p cnf"));
    let (status, _, refusal) = command("convert --to fpuzzles", text);
    assert!(status == 2 && refusal.contains("f-puzzles cannot state"), "{refusal}");

    let (explained, rated) = (rows("explain", text).pop().unwrap(), row("rate", text));
    if puzzle.geometry().plain_size().is_some() || puzzle.geometry().corners().len() > 1 {
        assert_eq!(json!([explained["grid"], rated["level"]]), json!([solution, "easy"]), "{text}");
    } else {
        assert_eq!(explained["ending"], "other-board");
        assert!(rated["error"].as_str().unwrap().starts_with("the techniques cover only"));
        assert!(command("explain --html -", text).2.contains("the techniques cover only"));
        assert!(run(ninefold(["fuzz", text, "-n", "0", "--", "cat"])).2.contains("only a square Sudoku"));
    }
}

#[test]
fn an_oblong_with_zeros_and_extra_cells() {
    passes_every_command(OBLONG, OBLONG_SOLVED);
    assert_eq!(row("verify", OBLONG)["extra"], json!([{"VS": "04"}]));
    assert!(command("verify", OBLONG).1.contains(&format!("{OBLONG_SOLVED}\n  VS: 04\n")));
    assert!(command("verify --format csv", OBLONG).1.trim_end().ends_with(",VS=04"));
}

#[test]
fn overlapping_grids() {
    let text = json!({"givens": ".23434122143124321431234342.", "dimensions": [4, 4], "corners": ["r1c1", "r3c3"]});
    passes_every_command(&text.to_string(), "1234341221431243214312343421");
}

#[test]
fn each_general_kind() {
    let backtrack = Verifier::new().engines([Engine::Backtrack]);
    let solved = |kind: &str, seed: u32| {
        let bytes = Vec::from_iter(
            (0..1500_u32).map(|at| ((at + 1).wrapping_mul(seed).wrapping_mul(2_654_435_761) >> 24) as u8),
        );
        let rules = general_board_with(&mut Unstructured::new(&bytes), "plain", &[kind]).unwrap().rules().clone();
        let blank = Puzzle::with_rules(Grid::blank(&rules.geometry()), rules.clone()).unwrap();
        let solution = backtrack.verify(&blank).unwrap().verdict().solutions().next()?.clone();
        Some(Puzzle::with_rules(solution, rules).unwrap()).filter(|puzzle| !puzzle.is_plain())
    };
    // Chaos needs extra cells, and no 4x4 is anti-taxicab.
    for kind in GENERAL_KINDS.into_iter().filter(|&kind| !kind.starts_with("chaos") && kind != "anti-taxicab") {
        let full = (1..100).find_map(|seed| solved(kind, seed)).unwrap();
        let text = full.with_cell("r1c1".parse().unwrap(), None).unwrap().to_json();
        // As a person would type it, with each machine in its constraint.
        let mut typed: serde_json::Map<String, Value> = serde_json::from_str(&text).unwrap();
        typed.remove("machines");
        typed.insert("constraints".into(), json!(full.rules().constraints()));
        passes_every_command(&Value::from(typed).to_string(), &full.to_string());
    }
    let taxicab =
        json!({"givens": ".254335124234154135254231", "box": "none", "constraints": [{"type": "anti-taxicab"}]});
    passes_every_command(&taxicab.to_string(), "1254335124234154135254231");
    // Each 4 makes its row a region.
    let chaos = ".Shape~4x4.NoBoxes.ChaosConstruction.ChaosArrow~R4C1~0\
        .ChaosCount~R1C4~0~CC1~CC2~CC3~CC4.ChaosCount~R2C2~0~CC5~CC6~CC7~CC8.ChaosCount~R3C3~0~CC9~CC10~CC11~CC12";
    let cells = itertools::iproduct!(1..=4, 1..=4).zip("1234341221434321".chars()).skip(1);
    let givens = String::from_iter(cells.map(|((row, column), digit)| format!("~R{row}C{column}_{digit}")));
    passes_every_command(&format!("{chaos}.{givens}"), "1234341221434321");
}

#[test]
fn solutions_that_differ_in_extra_cells_alone_are_called_so() {
    let text = format!("{OBLONG}.Var~T");
    let verified = row("verify --suggest", &text);
    assert_eq!(verified["reason"], "two solutions differ in extra cells alone: x3");
    assert_eq!(verified["suggestions"][0]["text"], "add 0 at x3");
    assert_eq!(row("count", &text)["count"], 6);
    assert!(row("audit", &text)["message"].as_str().unwrap().contains("extra cells alone: x3"));
}

#[test]
fn a_stated_solution_need_not_give_the_extra_cells() {
    let unique = ".Shape~4x4.Var~S.SameValues~2~VS~R1C2.~R1C1_1~R1C4_4~R2C3_1~R3C2_3~R4C1_4~R4C4_3";
    let open = ".Shape~4x4.Var~S.SameValues~2~VS~R1C2.~VS_2_3";
    let cases = [
        (unique, "1234341223414123", None),
        (unique, "1334341223414123", Some("the stated solution is wrong in r1c2")),
        (open, "4321214334121234", None),
        (open, "1432321423414123", Some("the stated solution does not solve the puzzle")),
    ];
    for (puzzle, solution, warning) in cases {
        let record = json!({"puzzle": puzzle, "solution": solution}).to_string();
        assert_eq!(row("verify", &record)["warning"].as_str(), warning);
        let is_found = rows("audit", &record).iter().any(|row| row["finding"] == "wrong_solution");
        assert_eq!(is_found, warning.is_some(), "{record}");
    }
}
