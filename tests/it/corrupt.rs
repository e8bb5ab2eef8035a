//! Broken boards carry true labels, and `verify` reads them back record for record.

use crate::support::{ninefold, puzzle, run};
use ninefold::internal::Unit;
use ninefold::{Defect, Generator, Verifier, clashes};
use serde_json::Value;
use snapbox::{assert_data_eq, str};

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
