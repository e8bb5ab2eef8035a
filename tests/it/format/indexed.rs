//! The small files under `tests/data` that were once misread, each with what its `INDEX.tsv` wants of it.

use crate::support::{ninefold, run};
use itertools::Itertools;
use std::fs;

/// Whether the command gives one of the outcomes that an index names.
fn gives(command: &str, path: &str, wanted: &str) -> bool {
    let (status, output, _) = run(ninefold(command.split(' ')).arg(path));
    let verdicts = || {
        let (_, lines, _) = run(ninefold(command.split(' ')).args(["--format", "jsonl", path]));
        let rows = lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        rows.map(|row| row["verdict"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    match wanted {
        "expected" => status == 0 && output == fs::read_to_string(format!("{path}.expected")).unwrap(),
        "no verdict" => status != 0 && verdicts().iter().all(|verdict| verdict == "invalid"),
        "status 1" => status == 1,
        "not status 0" => status != 0,
        _ => verdicts().join(" ") == wanted,
    }
}

/// The rows of the folder's index that do not hold.
fn failing_rows(folder: &str) -> Vec<String> {
    let index = fs::read_to_string(format!("{folder}/INDEX.tsv")).unwrap();
    assert!(index.lines().count() > 1, "{folder} has an empty index");
    let holds = |row: &&str| {
        let (file, command, wanted) = row.split('\t').collect_tuple().unwrap();
        wanted.split(" | ").any(|wanted| gives(command, &format!("{folder}/{file}"), wanted))
    };
    index.lines().skip(1).filter(|row| !holds(row)).map(String::from).collect()
}

#[test]
fn every_file_that_was_once_misread_gives_what_is_wanted() {
    assert_eq!(failing_rows("tests/data/faults"), [""; 0]);
}
