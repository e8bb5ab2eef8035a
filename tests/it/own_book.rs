//! Our HTML book reads back, and what was changed in it is found.

use crate::boards::{BOARDS, GENERAL_KINDS, KINDS, general_board_with};
use crate::support::{ninefold, puzzle, run, seeded};
use arbitrary::Unstructured;
use itertools::Itertools;
use ninefold::{Arrangement, Booklet, Cage, Cell, Constraint, Grid, Puzzle, ReadOptions, Record, Rules};
use proptest::prelude::*;
use serde_json::Value;

const SOLVED: &str = "1234341221434321";

fn read(html: &str) -> Vec<Record> {
    ReadOptions::new().read("book.html", std::io::Cursor::new(html.to_owned())).unwrap().map(Result::unwrap).collect()
}

/// A pattern that solves every classic grid of the board, and the puzzle that has all its digits but each seventh.
fn patterned(rules: Rules, (rows, columns): (usize, usize)) -> (Puzzle, Grid) {
    let geometry = rules.geometry();
    let (mut givens, mut solution) = (Grid::blank(&geometry), Grid::blank(&geometry));
    for (at, cell) in geometry.grid_cells().enumerate() {
        let digit = ((cell.row() * columns + cell.row() / rows + cell.column()) % (rows * columns)) as u8 + 1;
        solution.set(cell, digit).unwrap();
        givens.put(cell, Some(digit).filter(|_| at % 7 > 0)).unwrap();
    }
    (Puzzle::with_rules(givens, rules).unwrap(), solution)
}

fn mixed() -> Vec<(Puzzle, Grid)> {
    let cage = Constraint::Cage(Cage::new(3, [Cell::new(0, 0), Cell::new(0, 1)]));
    let jigsaw = Rules::jigsaw(&"1112132233244344".chars().collect_vec()).unwrap();
    vec![
        patterned(Rules::classic(9).unwrap(), (3, 3)),
        patterned(Rules::classic(6).unwrap(), (2, 3)),
        patterned(jigsaw, (1, 4)),
        patterned(Rules::classic(9).unwrap().with_constraints([cage]).unwrap(), (3, 3)),
        patterned(Arrangement::Samurai.rules(), (3, 3)),
        patterned(Rules::classic(16).unwrap(), (4, 4)),
    ]
}

fn book(puzzles: &[(Puzzle, Grid)]) -> String {
    let mut booklet = Booklet::new("Killer & <Samurai>").trim("6x9in".parse().unwrap());
    for (at, (puzzle, solution)) in puzzles.iter().enumerate() {
        booklet.add(
            if at == 1 { "A \"very\" long <name> that no caption has room for" } else { "" },
            puzzle,
            Ok(solution),
        );
    }
    booklet.html()
}

#[test]
fn a_mixed_book_reads_back_to_the_same_puzzles_and_answers() {
    let (puzzles, records) = (mixed(), read(&book(&mixed())));
    let back = records.iter().map(|it| (it.puzzle().unwrap().clone(), it.stated_solution().unwrap().unwrap()));
    assert_eq!(back.collect_vec(), puzzles);
    assert_eq!(records.iter().map(|record| record.page().unwrap()).collect_vec(), [1, 2, 3, 4, 5, 6]);
    assert_eq!(records[0].id().unwrap(), "1");
    assert_eq!(records[1].id().unwrap(), "A \"very\" long <name> that no caption has room for");
}

#[test]
fn a_changed_drawing_is_refused_and_hides_no_other_puzzle() {
    let html = book(&mixed());
    let sum = html.find("text-anchor=\"start\"><text").unwrap();
    let changed = format!("{}{}", &html[..sum], html[sum..].replacen(">3<", ">4<", 1));
    let faults =
        |html: &str| read(html).iter().map(|it| it.puzzle().err().map(|why| why.reason().to_owned())).collect_vec();
    let found = faults(&changed);
    assert_eq!(found.iter().positions(Option::is_some).collect_vec(), [3]);
    assert!(found[3].as_ref().unwrap().starts_with("the drawing is not that of the rules"));
    assert_eq!(faults(&html[..sum]).iter().map(Option::is_some).collect_vec(), [false, false, false, true]);
}

#[test]
fn an_audit_finds_a_wrong_answer_and_two_that_are_swapped() {
    let solved = [SOLVED, "4321214334121234", "2143432112343412", "1234432121433412"];
    let puzzles = solved.map(|line| (puzzle(&format!("..{}", &line[2..])), line.parse().unwrap()));
    let wrong_answers = |html: &str| {
        let (_, out, _) = run(ninefold(["audit", "--format", "jsonl"]).stdin(html.to_owned()));
        let rows = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        rows.filter(|row| row["finding"] == "wrong_solution")
            .map(|row| row["id"].as_str().unwrap().to_owned())
            .collect_vec()
    };
    let mut booklet = Booklet::new("");
    puzzles.iter().for_each(|(puzzle, solution)| booklet.add("", puzzle, Ok(solution)));
    let html = booklet.html();
    assert_eq!(wrong_answers(&html), [""; 0]);

    let (front, back) = html.split_at(html.find(">Solutions<").unwrap());
    let planted = back.replacen(">1</text>", ">2</text>", 1);
    assert_eq!(wrong_answers(&format!("{front}{planted}")), ["1"]);
    let swapped = back.replacen(">3</p>", ">x</p>", 1).replacen(">4</p>", ">3</p>", 1).replacen(">x</p>", ">4</p>", 1);
    assert_eq!(wrong_answers(&format!("{front}{swapped}")), ["3", "4"]);
    let records = read(&format!("{front}{}", back.replacen(">4</p>", ">40</p>", 1)));
    assert!(records[3].stated_solution().is_none() && records[4].puzzle().unwrap_err().reason().contains("\"40\""));
}

/// The lines under "How to play".
fn rules_in(html: &str) -> String {
    let lines = html.split_once("How to play</p>").unwrap().1.split_once("<p class=\"number\"").unwrap().0;
    lines.split("</p>").filter_map(|line| Some(line.split_once('>')?.1)).join("\n")
}

proptest! {
    #![proptest_config(seeded(1))]

    #[test]
    fn every_kind_reads_back_and_the_gate_accepts_its_words(bytes in proptest::collection::vec(any::<u8>(), 1500)) {
        let kinds = KINDS.iter().chain(&GENERAL_KINDS).copied().collect_vec();
        let alone = kinds.iter().map(|&kind| (BOARDS[0], vec![kind]));
        let together = BOARDS.iter().cycle().zip(kinds.chunks(3)).map(|(&board, kinds)| (board, kinds.to_vec()));
        for (board, kinds) in alone.chain(together) {
            let puzzle = general_board_with(&mut Unstructured::new(&bytes), board, &kinds).unwrap();
            let mut booklet = Booklet::new("");
            booklet.add("", &puzzle, Err("?"));
            let html = booklet.html();
            let records = read(&html);
            prop_assert_eq!(records[0].puzzle(), Ok(&puzzle), "{:?} on {}", kinds, board);

            // As a place for rules, and as text that merely stands near the grid.
            // With no givens, since the gate forgives a unique puzzle some words.
            let blank = Puzzle::with_rules(Grid::blank(&puzzle.geometry()), puzzle.rules().clone()).unwrap();
            for key in ["instructions", "comment"] {
                let mut record: Value = serde_json::from_str(&blank.to_json()).unwrap();
                record[key] = rules_in(&html).into();
                let records = read(&record.to_string());
                prop_assert_eq!(records[0].unread(), [""; 0], "{} of {:?} on {}", key, kinds, board);
                prop_assert!(records[0].puzzle().is_ok(), "{:?}", records[0]);
            }
        }
    }
}

#[test]
fn our_words_for_another_puzzle_do_not_pass_the_gate() {
    let mut booklet = Booklet::new("");
    let rules = Rules::classic(4).unwrap().with_constraints([Constraint::AntiKing {}]).unwrap();
    booklet.add("", &Puzzle::with_rules(SOLVED.parse().unwrap(), rules).unwrap(), Err("?"));
    let record = serde_json::json!({"givens": SOLVED, "instructions": rules_in(&booklet.html())});
    assert_eq!(
        read(&record.to_string())[0].unread(),
        ["\"Cells that touch, even at a corner, cannot hold the same digit.\""]
    );
}
