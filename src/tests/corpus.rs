//! The strings of Interactive Sudoku Solver in the reference data, whose verdicts are known.

use crate::check::is_solution;
use crate::*;
use serde_json::Value;
use std::time::Duration;

/// It has a constraint that its own index calls unknown.
const UNREADABLE: &str = ".What?";

/// The data calls it unique. It has a second solution, which ISS's search misses and ISS accepts when it is given.
const NOT_UNIQUE: &str = "0-indexed: Sums and indexing";
const SECOND_SOLUTION: &str = "521746803078351426364280571453108267607423185182675034215037648830564712746812350";

fn records(file: &str) -> Vec<Value> {
    let folder = std::env::var("NINEFOLD_DATA").expect("set NINEFOLD_DATA to the folder of reference data");
    let text = std::fs::read_to_string(format!("{folder}/rules/{file}")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn puzzle(record: &Value) -> Result<Puzzle, String> {
    Ok(exchange::read(record["text"].as_str().unwrap(), false).ok_or("it is not recognised")??.puzzle)
}

#[test]
#[ignore = "needs the reference data"]
fn every_string_reads_and_reads_the_same_from_json() {
    let mut faults = Vec::new();
    for record in [records("corpus.jsonl"), records("slow.jsonl")].concat() {
        match puzzle(&record) {
            Ok(puzzle) => assert!(Puzzle::from_json(&puzzle.to_json()) == Ok(puzzle), "{}", record["name"]),
            Err(why) if why.contains(UNREADABLE) => {}
            Err(why) => faults.push(format!("{}: {why}", record["name"])),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The data has no digits for extra cells, so an engine must find them.
#[test]
#[ignore = "needs the reference data"]
fn every_stated_solution_passes_the_checker() {
    let verifier = Verifier::new().engines([Engine::Native]).timeout(Duration::from_secs(20));
    let mut faults = Vec::new();
    for record in records("corpus.jsonl") {
        let (Some(line), Ok(puzzle)) = (record["solution"].as_str(), puzzle(&record)) else { continue };
        let mut filled = puzzle.clone();
        for (cell, digit) in Grid::from_line(&puzzle.geometry(), line).unwrap().filled() {
            filled = filled.with_cell(cell, Some(digit)).unwrap();
        }
        let verdict = verifier.verify(&filled).unwrap().into_verdict();
        if record["verdict"] != verdict.name() || !verdict.solutions().all(|grid| is_solution(&puzzle, grid)) {
            faults.push(format!("{}: {}", record["name"], verdict.name()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs the reference data"]
fn the_native_engine_gives_every_verdict_and_solution() {
    let verifier = Verifier::new().engines([Engine::Native]).timeout(Duration::from_secs(60));
    let mut faults = Vec::new();
    for record in records("corpus.jsonl") {
        let verdict = verifier.verify(&puzzle(&record).unwrap()).unwrap().into_verdict();
        let is_stated = |grid: &Grid| record["solution"].as_str().is_none_or(|line| line == grid.to_string());
        let is_right = match record["name"] == NOT_UNIQUE {
            true => verdict.name() == "multiple",
            false => record["verdict"] == verdict.name() && verdict.solutions().all(is_stated),
        };
        if !is_right {
            faults.push(format!("{}: {}", record["name"], verdict.name()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Whatever backtracking decides in a moment. It tells a reading that allows too much.
#[test]
#[ignore = "needs the reference data"]
fn backtracking_gives_no_other_verdict() {
    let verifier = Verifier::new().engines([Engine::Backtrack]).timeout(Duration::from_millis(100));
    let (mut faults, mut decided) = (Vec::new(), 0);
    for record in records("corpus.jsonl") {
        let verdict = verifier.verify(&puzzle(&record).unwrap()).unwrap().into_verdict().name();
        decided += usize::from(verdict != "undecided");
        if verdict != "undecided" && record["verdict"] != verdict && record["name"] != NOT_UNIQUE {
            faults.push(format!("{}: {verdict}", record["name"]));
        }
    }
    println!("{decided} were decided");
    assert!(decided > 0 && faults.is_empty(), "{faults:#?}");
}

/// Whatever varisat decides in a second.
#[test]
#[ignore = "needs the reference data"]
fn sat_gives_the_stated_verdicts() {
    let verifier = Verifier::new().engines([Engine::Sat]).timeout(Duration::from_secs(1));
    let (records, mut faults, mut decided) = (records("corpus.jsonl"), Vec::new(), 0);
    for record in &records {
        let verdict = verifier.verify(&puzzle(record).unwrap()).unwrap().into_verdict();
        let has_other_solution = matches!(&verdict, Verdict::Unique(grid) if record["solution"] != grid.to_string());
        decided += usize::from(verdict.name() != "undecided");
        if record["name"] == NOT_UNIQUE {
            let puzzle = puzzle(record).unwrap();
            assert!(is_solution(&puzzle, &Grid::from_line(&puzzle.geometry(), SECOND_SOLUTION).unwrap()));
            assert_eq!(verdict.name(), "multiple");
        } else if has_other_solution || verdict.name() != "undecided" && record["verdict"] != verdict.name() {
            faults.push(format!("{}: {verdict:?}", record["name"]));
        }
    }
    println!("{decided} were decided");
    assert!(decided > 0 && faults.is_empty(), "{faults:#?}");
}
