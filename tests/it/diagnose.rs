//! Conflicts and repairs, held to their definitions by brute force.

use crate::support::{data, puzzle, seeded};
use ninefold::{Cage, Cell, Diagonals, Digits, Engine, Grid, Puzzle, Rules, Verdict, Verifier};
use proptest::prelude::*;
use std::time::Duration;

const HARD: &str = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

/// Diagnosis gets a share of the timeout, which must not run out on a slow machine.
fn patient() -> Verifier {
    Verifier::new().timeout(Duration::from_secs(3600))
}

fn verdict(puzzle: &Puzzle) -> &'static str {
    Verifier::new().engines([Engine::Sat]).verify(puzzle).unwrap().verdict().name()
}

fn all_cells(size: usize) -> impl Iterator<Item = Cell> + Clone {
    (0..size * size).map(move |index| Cell::new((index / size) as u8, (index % size) as u8))
}

/// The words for a puzzle's conflict, once that has been found to be a conflict and minimal.
fn checked_conflict(puzzle: &Puzzle) -> String {
    let conflict = patient().conflict(puzzle).unwrap().unwrap();
    let others = all_cells(puzzle.size()).filter(|cell| !conflict.cells().contains(cell));
    let core = others.fold(puzzle.clone(), |rest, cell| rest.with_given(cell, 0).unwrap());
    assert!(conflict.is_minimal());
    assert_eq!((verdict(&core), core.givens().clue_count()), ("unsolvable", conflict.cells().len()), "{puzzle}");
    for &cell in conflict.cells() {
        assert_ne!(verdict(&core.with_given(cell, 0).unwrap()), "unsolvable", "{puzzle} can spare {cell}");
    }
    conflict.to_string()
}

fn suggestions(puzzle: &Puzzle) -> Vec<String> {
    let suggestions = patient().suggest(puzzle).unwrap();
    assert!(suggestions.is_complete());
    suggestions.repairs().iter().map(ToString::to_string).collect()
}

fn small(line: &str, rules: Rules) -> Puzzle {
    Puzzle::with_rules(format!("{line:.<16}").parse().unwrap(), rules).unwrap()
}

fn caged(line: &str, sum: u32) -> Puzzle {
    small(line, Rules::classic(4).unwrap().with_cages([Cage::new(sum, all_cells(4).take(2))]).unwrap())
}

#[test]
fn simple_conflicts_are_put_in_plain_words() {
    let nine = |start: &str| puzzle(&format!("{start:.<81}"));
    let marks = (0..16).map(|index| if index == 0 { Digits::only(2) } else { Digits::all(4) });
    let marked = Rules::classic(4).unwrap().with_marks(marks).unwrap();
    for (puzzle, words) in [
        (nine("123.............55"), "5 twice in row 2: r2c8 and r2c9"),
        (
            nine(".2345678..9................1"),
            "r1c1 has no candidate, because of r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r2c2 r4c1",
        ),
        (nine("......234..1...........1..."), "1 has no place in row 1, because of r1c7 r1c8 r1c9 r2c3 r3c6"),
        (caged("1..2", 7), "the cage at r1c1 cannot add up to 7, because of r1c1"),
        (caged("1..2", 8), "the cage at r1c1 cannot add up to 8"),
        (caged("11", u32::MAX), "the cage at r1c1 cannot add up to 4294967295"),
        (small("1..3", marked), "1 at r1c1 is not among that cell's pencil marks"),
        (
            small("1.........1", Rules::classic(4).unwrap().with_diagonals(Diagonals::Main)),
            "1 twice in the main diagonal: r1c1 and r3c3",
        ),
    ] {
        assert_eq!(checked_conflict(&puzzle), words);
    }
}

#[test]
fn rules_that_contradict_themselves_blame_no_given() {
    let cages = [0, 2].map(|column| Cage::new(3, [Cell::new(0, column), Cell::new(0, column + 1)]));
    let puzzle = small("....3", Rules::classic(4).unwrap().with_cages(cages).unwrap());
    assert_eq!(checked_conflict(&puzzle), "the rules have no solution, whatever is given");
    assert!(suggestions(&puzzle).is_empty());
}

#[test]
fn a_solvable_puzzle_has_no_conflict_and_a_unique_one_needs_no_repair() {
    assert_eq!(Verifier::new().conflict(&puzzle(HARD)).unwrap(), None);
    assert_eq!(Verifier::new().conflict(&puzzle(&".".repeat(81))).unwrap(), None);
    assert!(suggestions(&puzzle(HARD)).is_empty());
}

/// A cell, its right digit, and the puzzle with a digit there that clashes with nothing but leaves no solution.
fn hidden_typo() -> (Cell, u8, Puzzle) {
    let good = puzzle(HARD);
    let typos = itertools::iproduct!(good.givens().filled(), 1..=9);
    let mut typos = typos.map(|((cell, right), wrong)| (cell, right, good.with_given(cell, wrong).unwrap()));
    typos.find(|(_, _, typo)| ninefold::clashes(typo).is_empty() && verdict(typo) == "unsolvable").unwrap()
}

#[test]
fn a_hidden_typo_is_found_and_mended() {
    let (cell, right, typo) = hidden_typo();
    assert!(checked_conflict(&typo).contains(&cell.to_string()));
    let wrong = typo.givens().get(cell).unwrap();
    assert!(suggestions(&typo).contains(&format!("change {cell} from {wrong} to {right}")));
    checked_conflict(&puzzle(".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."));
}

#[test]
fn a_dropped_clue_is_among_the_suggestions() {
    let dropped = puzzle("........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58");
    assert!(suggestions(&dropped).contains(&"add 5 at r6c3".to_owned()));
}

#[test]
fn large_boards_are_diagnosed_too() {
    let digit = |cell: Cell| ((cell.row() % 4 * 4 + cell.row() / 4 + cell.column()) % 16 + 1) as u8;
    let givens: Vec<u8> =
        all_cells(16).map(|cell| if (cell.row() * 3 + cell.column()) % 5 == 1 { 0 } else { digit(cell) }).collect();
    let good = Puzzle::new(Grid::from_cells(&givens).unwrap()).unwrap();
    let typo = good.with_given(Cell::new(0, 0), 2).unwrap();
    checked_conflict(&typo);
    assert!(suggestions(&typo).contains(&"change r1c1 from 2 to 1".to_owned()));
}

#[test]
fn running_out_of_time_is_admitted() {
    let hurried = Verifier::new().timeout(Duration::ZERO);
    let conflict = hurried.conflict(&puzzle(&format!("{:.<81}", ".2345678..9................1"))).unwrap().unwrap();
    assert!(!conflict.is_minimal() && conflict.to_string().contains("time ran out"));
    assert!(!hurried.suggest(&puzzle(&".".repeat(81))).unwrap().is_complete());
}

fn any_small_board() -> impl Strategy<Value = Puzzle> {
    let digits = prop::collection::vec(prop_oneof![3 => Just(0), 1 => 1..=4_u8], 16);
    (digits, 0..4, 2..9_u32).prop_map(|(digits, variant, sum)| {
        let classic = Rules::classic(4).unwrap();
        let rules = match variant {
            0 => classic,
            1 => classic.with_diagonals(Diagonals::Both),
            2 => classic.with_cages([Cage::new(sum, all_cells(4).skip(5).take(2))]).unwrap(),
            _ => Rules::jigsaw("aaabcabbccdbcddd".as_bytes()).unwrap(),
        };
        Puzzle::with_rules(Grid::from_cells(&digits).unwrap(), rules).unwrap()
    })
}

fn assert_repairs_are_all_there_are(puzzle: &Puzzle) {
    let (size, before) = (puzzle.size(), verdict(puzzle));
    let changes = all_cells(size).flat_map(|cell| (0..=size as u8).map(move |digit| (cell, digit)));
    let expected: Vec<(Cell, u8)> = changes
        .filter(|&(cell, _)| before == if puzzle.givens().get(cell).is_some() { "unsolvable" } else { "multiple" })
        .filter(|&(cell, digit)| verdict(&puzzle.with_given(cell, digit).unwrap()) == "unique")
        .collect();
    let suggestions = Verifier::new().suggest(puzzle).unwrap();
    match suggestions.repairs() {
        [set] if expected.is_empty() && before == "multiple" => {
            assert_eq!(ninefold::verify(set.puzzle()).unwrap(), Verdict::Unique(set.solution().clone()));
            set.changes().iter().for_each(|&(cell, _)| {
                assert_eq!(verdict(&set.puzzle().with_given(cell, 0).unwrap()), "multiple");
            });
        }
        repairs => {
            assert_eq!(repairs.iter().flat_map(|repair| repair.changes().to_vec()).collect::<Vec<_>>(), expected);
            assert!(before != "multiple" || !repairs.is_empty());
        }
    }
}

#[test]
fn no_repair_of_a_nine_by_nine_is_missed() {
    for line in [hidden_typo().2.to_string(), HARD.replace("4...9", "4...."), HARD.replace("73", "..")] {
        assert_repairs_are_all_there_are(&puzzle(&line));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn diagnoses_match_brute_force(puzzle in any_small_board()) {
        if verdict(&puzzle) == "unsolvable" {
            checked_conflict(&puzzle);
        } else {
            prop_assert_eq!(Verifier::new().conflict(&puzzle).unwrap(), None);
        }
        assert_repairs_are_all_there_are(&puzzle);
    }
}

#[test]
#[ignore = "needs the reference data"]
fn every_awkward_grid_is_diagnosed() {
    let table = std::fs::read_to_string(data("awkward.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let board = puzzle(&row[..81].replace('0', "."));
        match verdict(&board) {
            "unsolvable" => _ = checked_conflict(&board),
            "multiple" => assert!(!suggestions(&board).is_empty(), "{row}"),
            _ => {}
        }
    }
}
