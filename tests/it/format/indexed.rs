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

#[test]
fn every_file_that_once_got_a_wrong_answer_gives_what_is_wanted() {
    assert_eq!(failing_rows("tests/data/wrong-answers"), [""; 0]);
}

#[cfg(unix)]
#[test]
fn what_takes_several_commands_holds_too() {
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
    let path = format!("{}:{}", binary.display(), std::env::var("PATH").unwrap());
    let fails = |row: &&str| {
        let (copy, line) = (tempfile::tempdir().unwrap(), row.split_once('\t').unwrap().1);
        let script = format!("cp -R tests/data/wrong-answers/. \"$0\" && cd \"$0\" || exit 1; {line}");
        run(snapbox::cmd::Command::new("sh").args(["-c", &script]).arg(copy.path()).env("PATH", &path)).0 != 0
    };
    let checks = fs::read_to_string("tests/data/wrong-answers/CHECKS.tsv").unwrap();
    assert!(checks.lines().count() > 1);
    assert_eq!(checks.lines().skip(1).filter(fails).collect_vec(), [""; 0]);
}

#[test]
fn a_link_draws_an_outside_clue_that_its_receiver_would_not() {
    let link =
        run(ninefold(["convert", "--to", "fpuzzles", "tests/data/wrong-answers/fpuzzles-write-undrawn-clue.json"])).1;
    let packed =
        percent_encoding::percent_decode_str(link.trim().split_once("load=").unwrap().1).decode_utf8().unwrap();
    let file = String::from_utf16(&lz_str::decompress_from_base64(&packed).unwrap()).unwrap();
    let file: serde_json::Value = serde_json::from_str(&file).unwrap();
    assert!(file["text"][0]["cells"][0].as_str().unwrap().contains('0'), "{file}");
}
