//! Other people's PDFs, whose puzzles are known.

use super::records;
use crate::support::data;

#[test]
#[ignore = "needs the reference data"]
fn each_pdf_is_read_exactly_and_none_that_must_be_refused_gives_a_puzzle() {
    /// These hold full grids alone, each of which is reported.
    const ANSWERS_ALONE: [&str; 2] = ["alicommit-malp-sudoku-puzzles-answers.pdf", "thijsray-sudoku.pdf"];
    let mut count = 0;
    for folder in ["pictures/pdf", "pictures/refuse"] {
        let paths = std::fs::read_dir(data(folder)).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "pdf")) {
            let (records, expected) = (
                records(std::fs::read(&path).unwrap()),
                std::fs::read_to_string(path.with_extension("expected")).unwrap(),
            );
            let puzzles = Vec::from_iter(records.iter().flat_map(|record| record.puzzle()).map(ToString::to_string));
            assert_eq!(puzzles, Vec::from_iter(expected.lines()), "{}", path.display());
            let is_refused = folder.ends_with("refuse") || ANSWERS_ALONE.iter().any(|name| path.ends_with(name));
            assert_eq!(records.len() > puzzles.len(), is_refused, "{}: {records:?}", path.display());
            count += 1;
        }
    }
    assert_eq!(count, 24);
}
