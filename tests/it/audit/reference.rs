//! Real sets, with their known faults.

use super::*;
use crate::support::data;
use itertools::Itertools;

#[test]
#[ignore = "needs the reference data"]
fn the_reference_sets_give_their_figures() {
    let keys = ["total", "unique", "multiple", "duplicates", "wrong_solutions", "wrong_clue_counts", "one_of_several"];
    let repeats = "36=24 3487=3441 3535=3526 4833=4772 4900=4791 5041=4914 5580=5485";
    for (name, figures, repeats) in [
        ("multi-solution-6000.csv", [6000, 2551, 3449, 7, 0, 0, 3449], repeats),
        ("kaggle-style-5000.csv", [5000, 5000, 0, 0, 0, 0, 0], ""),
        ("16x16-100.txt", [100, 100, 0, 1, 0, 0, 0], "78=22"),
        ("25x25-12.txt", [12, 12, 0, 0, 0, 0, 0], ""),
    ] {
        let (folder, path) = (Folder::with(&[]), data(&format!("sets/{name}")));
        let totals = folder.totals(&path);
        assert_eq!(keys.map(|key| totals[key].clone()), figures, "{name}");
        let duplicates = folder.findings(&path).into_iter().filter(|finding| finding["finding"] == "duplicate");
        assert_eq!(duplicates.map(|one| format!("{}={}", one["line"], one["same_as"]["line"])).join(" "), repeats);
    }
}

#[test]
#[ignore = "needs the reference data"]
fn exactly_the_copies_planted_in_the_17_clue_set_are_found() {
    let path = data("bench/17-clue.txt");
    let set = ninefold::Reader::open(&path).unwrap().map(Result::unwrap).step_by(100).collect_vec();
    let planted = set.iter().map(|record| disguise(record.puzzle().unwrap(), record.line())).join("\n");
    let findings = Folder::with(&[("planted.txt", &planted)]).findings(&format!("{path} planted.txt --engines native"));
    assert_eq!(outline(&findings), (1..=set.len()).map(|line| format!("{line} isomorph")).collect_vec());
    assert!(findings.iter().zip(&set).all(|(found, original)| found["same_as"]["line"] == original.line()));
}
