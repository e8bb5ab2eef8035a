//! Other people's files, with their right readings.

use super::drain;
use crate::support::{data, ninefold, run};
use ninefold::{Engine, ReadOptions, Reader, Verdict, Verifier, verify};
use std::{fs, path::PathBuf};

fn files(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(data(folder)).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
#[ignore = "needs the reference data"]
fn every_layout_is_read_right() {
    let expected: Vec<PathBuf> =
        files("layouts").filter(|path| path.extension().is_some_and(|end| end == "expected")).collect();
    assert!(expected.len() > 40);
    for path in expected {
        let (status, numbers, errors) = run(ninefold(["convert", "--to", "numbers"]).arg(path.with_extension("")));
        assert!(status == 0 && numbers == fs::read_to_string(&path).unwrap(), "{}: {errors}", path.display());
    }
}

#[test]
#[ignore = "needs the reference data"]
fn variants_are_read_as_what_they_are_or_refused() {
    let mut refused = Vec::new();
    for path in files("layouts/variants") {
        let reading = drain(Reader::open(&path).unwrap());
        let puzzles: Vec<_> =
            reading.records.iter().filter_map(|record| Some((record, record.puzzle().ok()?))).collect();
        for (record, puzzle) in &puzzles {
            assert!(!puzzle.rules().is_classic() || record.source().contains("pencilmarks"), "{record:?}");
            let Verdict::Unique(solution) = verify(puzzle).unwrap() else { panic!("{record:?} is not unique") };
            assert!(record.stated_solution().is_none_or(|stated| stated == Ok(solution)), "{record:?}");
        }
        if reading.error.is_some() || puzzles.len() < reading.records.len() {
            refused.push(path.file_name().unwrap().display().to_string());
        }
    }
    refused.sort();
    // One has a letter before its cells that may mean anything, and the other states its regions by a code.
    assert_eq!(refused, ["diagonal-x-prefix.sudoku", "jigsaw-xml-type-code.xml"]);
}

#[test]
#[ignore = "needs the reference data"]
fn published_puzzles_with_rules_in_prose_are_unique_or_get_no_verdict() {
    let (mut complete, mut withheld) = (0, Vec::new());
    for line in fs::read_to_string(data("prose/published.jsonl")).unwrap().lines() {
        let entry: serde_json::Value = serde_json::from_str(line).unwrap();
        let record = ReadOptions::new().parse(entry["text"].as_str().unwrap()).unwrap();
        complete += usize::from(entry["complete"] == true);
        match record.puzzle() {
            Ok(_) if entry["complete"] != true => panic!("{} was read without one of its rules", entry["name"]),
            Ok(puzzle) => {
                let outcome = Verifier::new().engines([Engine::Native]).verify(puzzle).unwrap();
                assert!(matches!(outcome.verdict(), Verdict::Unique(_)), "{}", entry["name"]);
            }
            Err(_) if entry["complete"] == true => withheld.push(entry["name"].as_str().unwrap().to_owned()),
            Err(_) => {}
        }
    }
    println!("{} of {complete} complete files get their verdict", complete - withheld.len());
    assert_eq!(withheld, Vec::from_iter(include_str!("../../data/excused/prose.txt").lines().skip(1)));
}
