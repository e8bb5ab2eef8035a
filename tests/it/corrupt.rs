//! Broken boards carry true labels, and `verify` reads them back record for record.

use crate::support::{ninefold, puzzle, run};
use ninefold::internal::Unit;
use ninefold::{Count, Defect, Generator, Puzzle, Verifier, clashes};
use serde_json::Value;
use snapbox::{assert_data_eq, str};
use std::collections::HashSet;

fn output(args: &str, input: &str) -> String {
    run(ninefold(args.split(' ')).stdin(input.to_owned())).1
}

fn verdicts(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["verdict"].clone()).collect()
}

#[test]
fn verify_gives_every_board_the_verdict_that_it_is_labelled_with() {
    for (options, formats) in [
        ("-n 20", &["text", "csv", "jsonl"][..]),
        ("-n 1", &["text", "csv", "jsonl"]),
        ("-n 3 --size 4", &["text", "csv", "jsonl"]),
        ("-n 3 --size 6", &["text", "csv", "jsonl"]),
        ("-n 1 --size 16 --clues 130", &["text", "csv", "jsonl"]),
        ("-n 2 --diagonals", &["jsonl"]),
        ("-n 2 --box 3x2", &["jsonl"]),
    ] {
        let good = output(&format!("generate --seed 1 --format jsonl {options}"), "");
        let labelled = verdicts(&output("corrupt --format jsonl", &good));
        assert_eq!(labelled.len(), good.lines().count() * Defect::ALL.len(), "{options}");
        for format in formats {
            let broken = output(&format!("corrupt --format {format}"), &good);
            assert_eq!(verdicts(&output("verify --format jsonl", &broken)), labelled, "{options} as {format}");
        }
    }
}

#[test]
fn each_board_has_its_own_defect_and_no_other() {
    for made in Generator::new(2).generate(20).unwrap() {
        for broken in Verifier::new().corrupt(made.puzzle(), Defect::ALL, 5).unwrap() {
            let line = broken.line();
            let units = || clashes(&puzzle(line)).iter().map(|clash| clash.unit()).collect::<Vec<_>>();
            let is_as_labelled = match broken.defect() {
                Defect::TooShort => line.len() == 80,
                Defect::TooLong => line.len() == 82,
                Defect::BadSymbol => line.len() == 81 && line.replace(|c| matches!(c, '.' | '1'..='9'), "").len() == 1,
                Defect::RowClash => matches!(units()[..], [Unit::Row(_)]),
                Defect::ColumnClash => matches!(units()[..], [Unit::Column(_)]),
                Defect::BoxClash => matches!(units()[..], [Unit::Box(_)]),
                _ => units().is_empty(),
            };
            assert!(is_as_labelled, "{broken:?}");
        }
    }
}

#[test]
fn a_seed_makes_the_same_boards_for_good() {
    let good = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8\n";
    let broken = output("corrupt --seed 3", good);
    assert_data_eq!(
        &broken,
        str![[r#"
.395........8...7.....1.9.41..4....3...........7...86...67.8...1..9...5.....1..8 # too-short: invalid
.395........8...7.....1.9.41..4.....3...........7...86...67.82...1..9...5.....1..8 # too-long: invalid
.395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....@..8 # bad-symbol: invalid
.395........8...7.....1.9.41..4....3...........7...86...67282...1..9...5.....1..8 # row-clash: unsolvable
.395........8...7.....1.9.41..4....3.....8.....7...86...67.82...1..9...5.....1..8 # column-clash: unsolvable
.395........8...7.3...1.9.41..4....3...........7...86...67.82...1..9...5.....1..8 # box-clash: unsolvable
.395........8...7.....1.9.41..4....3...........7...86...67.824..1..9...5.....1..8 # no-solution: unsolvable
.395........8...7.....1.9.41..4....3...........7...86...67..2...1..9...5.....1..8 # several-solutions: multiple

"#]]
    );
    assert_eq!(output("corrupt --seed 3 -j 3 --engines sat", &good.repeat(9)), broken.repeat(9));
    assert!(broken.contains(&output("corrupt --seed 3 --defects box-clash", good)));
    assert_ne!(output("corrupt --seed 4", good), broken);
}

#[test]
fn what_cannot_be_broken_is_reported() {
    let (status, out, err) = run(ninefold(["corrupt"]).stdin("1...............\n1234341221434321\n"));
    assert_eq!((status, out.lines().count()), (1, 7));
    assert!(err.contains(":1: skipped, because its verdict is multiple") && err.contains("1 more could not"), "{err}");
    let (status, out, err) = run(ninefold(["corrupt", "--diagonals", "1234341243212143"]));
    assert!(status == 1 && out.is_empty() && err.contains("--format jsonl"), "{err}");
}

#[test]
fn each_extra_defect_is_what_its_name_says() {
    let mut made = HashSet::new();
    for good in Generator::new(2).generate(4).unwrap() {
        for broken in Verifier::new().corrupt(good.puzzle(), Defect::EXTRA, 5).unwrap() {
            made.insert(broken.defect());
            let Ok(grid) = broken.line().parse() else {
                assert_eq!(broken.defect().verdict(), "invalid");
                continue;
            };
            let board = Puzzle::new(grid).unwrap();
            let verdict = ninefold::verify(&board).unwrap();
            let (cells, clues, clashes) = (board.givens().cells(), board.givens().clue_count(), clashes(&board));
            let only = |is_sort: fn(Unit) -> bool| !clashes.is_empty() && clashes.iter().all(|it| is_sort(it.unit()));
            let has_empty =
                |place: fn(usize) -> usize| (0..9).any(|n| (0..81).all(|at| place(at) != n || cells[at] == 0));
            let is_as_named = match broken.defect() {
                Defect::FullGrid | Defect::FullClash | Defect::OneDigit => clues == 81,
                Defect::OneBlank => clues == 80,
                Defect::NearlyFull | Defect::NearlyFullClash => (72..=81).contains(&clues),
                Defect::EmptyRow => has_empty(|at| at / 9),
                Defect::EmptyColumn => has_empty(|at| at % 9),
                Defect::EmptyBox => has_empty(|at| at / 27 * 3 + at % 9 / 3),
                Defect::MissingDigit => (1..=9).any(|digit| !cells.contains(&digit)),
                Defect::SlowBacktracking => verdict.solutions().all(|it| it.to_string().starts_with("987654321")),
                Defect::TwoSolutions => {
                    let pair = Vec::from_iter(verdict.solutions());
                    let count = Verifier::new().count(&board, 3).unwrap().count();
                    count == Count::Exactly(2) && pair[0].differing(pair[1]).len() == 4
                }
                Defect::FullRowClash | Defect::SparseRowClash => only(|unit| matches!(unit, Unit::Row(_))),
                Defect::FullColumnClash | Defect::SparseColumnClash => only(|unit| matches!(unit, Unit::Column(_))),
                Defect::LatinSquare | Defect::SparseBoxClash => only(|unit| matches!(unit, Unit::Box(_))),
                Defect::FirstCellClash => clues == 2 && cells[0] != 0,
                Defect::LastCellClash => clues == 2 && cells[80] != 0,
                Defect::ManySolutions => clues >= 54,
                _ => clues < 20 && clashes.is_empty(),
            };
            assert!(is_as_named && verdict.name() == broken.defect().verdict(), "{broken:?}");
        }
    }
    assert_eq!(made.len(), Defect::EXTRA.len());
    let named = output("corrupt --defects empty-board,one-blank", "1..4..1..3..4..3");
    assert!(named.starts_with("................ # empty-board: multiple\n") && named.lines().count() == 2, "{named}");
}
