//! Other people's files, with their right readings.

use super::drain;
use crate::support::{data, ninefold, run};
use ninefold::{Reader, Verdict, verify};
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
    let mut read = 0;
    for path in files("layouts/variants") {
        let reading = drain(Reader::open(&path).unwrap());
        let puzzles: Vec<_> =
            reading.records.iter().filter_map(|record| Some((record, record.puzzle().ok()?))).collect();
        for (record, puzzle) in &puzzles {
            assert!(!puzzle.rules().is_classic() || record.source().contains("pencilmarks"), "{record:?}");
            let Verdict::Unique(solution) = verify(puzzle).unwrap() else { panic!("{record:?} is not unique") };
            assert!(record.stated_solution().is_none_or(|stated| stated == Ok(solution)), "{record:?}");
        }
        read += usize::from(reading.error.is_none() && puzzles.len() == reading.records.len());
    }
    assert!(read >= 12, "{read}");
}
