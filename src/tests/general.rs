//! Every kind of constraint on every sort of board. `NINEFOLD_ROUNDS=20` draws twenty times as many.

use super::misread::misread;
use crate::boards::{BOARDS, GENERAL_KINDS, KINDS, general_board_with};
use crate::check::{constraint::obeys, is_solution, units::units};
use crate::verify::tests::count_misreading;
use crate::*;
use arbitrary::Unstructured;
use itertools::Itertools;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64;

/// Boards whose houses can be filled in more ways than this are passed over, to keep brute force quick.
const MOST_FILLINGS: usize = 130;
const LIMIT: u64 = 1000;

pub(super) fn rounds() -> usize {
    std::env::var("NINEFOLD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// Seeded boards of that sort that have all the kinds, out of so many draws, each with its count by brute force.
pub(super) fn boards(
    board: &'static str,
    kinds: Vec<&'static str>,
    draws: usize,
) -> impl Iterator<Item = (Puzzle, u64)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(xxh3_64(format!("{board} {kinds:?}").as_bytes()));
    (0..draws).filter_map(move |_| {
        let mut bytes = [0; 4000];
        random.fill_bytes(&mut bytes);
        let puzzle = general_board_with(&mut Unstructured::new(&bytes), board, &kinds).unwrap();
        let count = (puzzle.rules().constraints().len() >= kinds.len()).then(|| brute_force(&puzzle))??;
        Some((puzzle, count))
    })
}

/// Tries every filling of the houses on the checker; `None` if there are too many.
fn brute_force(puzzle: &Puzzle) -> Option<u64> {
    let (rules, geometry) = (puzzle.rules(), puzzle.geometry());
    let houses = units(&rules.retaining(|_| false));
    let mut fillings = vec![puzzle.givens().clone()];
    for cell in geometry.cells() {
        let peers = houses.iter().filter(|(_, cells)| cells.contains(&cell)).flat_map(|(_, cells)| cells);
        let peers = peers.filter(|&&peer| peer != cell).collect_vec();
        let mut longer = Vec::new();
        for mut grid in fillings {
            let taken = Digits::from_iter(peers.iter().filter_map(|&&peer| grid.get(peer)));
            for digit in (grid.get(cell).map_or(geometry.digit_set(), Digits::only) - taken).iter() {
                grid.put(cell, Some(digit)).unwrap();
                longer.push(grid.clone());
            }
        }
        fillings = Some(longer).filter(|longer| longer.len() <= MOST_FILLINGS)?;
    }
    fillings.retain(|grid| rules.constraints().iter().all(|constraint| obeys(constraint, rules, grid)));
    assert!(fillings.first().is_none_or(|grid| is_solution(puzzle, grid)));
    let counted = geometry.cells().filter(|&cell| !geometry.is_working(cell)).collect_vec();
    Some(fillings.iter().map(|grid| counted.iter().map(|&cell| grid.get(cell)).collect_vec()).unique().count() as u64)
}

fn only(engine: Engine) -> Verifier {
    Verifier::new().engines([engine])
}

fn count(verifier: &Verifier, puzzle: &Puzzle) -> Count {
    verifier.count(puzzle, LIMIT).unwrap_or_else(|fault| panic!("{fault}\n{}", puzzle.to_json())).count()
}

fn counts_as_brute_force_does(verifier: Verifier) {
    let alone = KINDS.into_iter().map(|kind| (vec![kind], 1)).chain(GENERAL_KINDS.map(|kind| (vec![kind], 3)));
    let with_chaos = ["chaos-count", "chaos-arrow", "or"].map(|kind| (vec!["chaos", kind], 1));
    for (kinds, times) in alone.chain(with_chaos).chain([(vec![], 3), (vec!["or"], 8), (vec!["regex"], 4)]) {
        let mut drawn = 0;
        for board in BOARDS {
            for (puzzle, expected) in boards(board, kinds.clone(), 3 * times * rounds()).take(times * rounds()) {
                assert_eq!(count(&verifier, &puzzle), Count::Exactly(expected), "{}", puzzle.to_json());
                drawn += 1;
            }
        }
        assert!(drawn > 0, "no board had {kinds:?}");
    }
}

/// For each kind, a puzzle and a misreading of it that has another count.
fn misreadings() -> impl Iterator<Item = (Puzzle, Puzzle)> {
    GENERAL_KINDS.into_iter().map(|kind| {
        let mut candidates =
            ["raw", "plain", "extra", "wide"].into_iter().flat_map(|board| boards(board, vec![kind], 60));
        let telling = candidates.find_map(|(puzzle, right)| {
            let stated = puzzle.rules().constraints().to_vec();
            // The rules hold the parts of an `And`, and not the `And` itself.
            let stated =
                if kind == "and" { Constraint::And { of: stated } } else { stated.into_iter().exactly_one().ok()? };
            let rules = puzzle.rules().retaining(|_| false).with_constraints([misread(stated)]).ok()?;
            let wrong = Puzzle::with_rules(puzzle.givens().clone(), rules).unwrap();
            (right > 0 && brute_force(&wrong)? != right).then_some((puzzle, wrong))
        });
        telling.unwrap_or_else(|| panic!("misreading {kind} never changed a count"))
    })
}

#[test]
fn backtracking_counts_as_brute_force_does() {
    counts_as_brute_force_does(only(Engine::Backtrack));
}

#[test]
fn the_native_engine_counts_as_brute_force_does() {
    counts_as_brute_force_does(only(Engine::Native));
}

#[test]
fn sat_counts_as_brute_force_does() {
    counts_as_brute_force_does(only(Engine::Sat));
    counts_as_brute_force_does(only(Engine::Sat).encoding(Encoding::Full));
}

#[test]
fn each_misreading_changes_a_count() {
    for (puzzle, wrong) in misreadings() {
        assert_ne!(count(&only(Engine::Backtrack), &puzzle), count(&only(Engine::Backtrack), &wrong));
    }
}

#[test]
fn a_rule_that_one_engine_misreads_is_caught() {
    for ((puzzle, wrong), engine) in misreadings().cartesian_product([Engine::Native, Engine::Sat]) {
        assert!(count_misreading(engine, &puzzle, &puzzle, LIMIT).unwrap().is_cross_checked());
        assert!(count_misreading(engine, &puzzle, &wrong, LIMIT).is_err(), "{engine} on {}", puzzle.to_json());
    }
}

#[test]
fn every_board_and_kind_reads_back_from_json() {
    for (board, kind) in BOARDS.into_iter().cartesian_product(GENERAL_KINDS.into_iter().chain(["marks", "cage"])) {
        for (puzzle, _) in boards(board, vec![kind], rounds()) {
            assert_eq!(Puzzle::from_json(&puzzle.to_json()).as_ref(), Ok(&puzzle), "{}", puzzle.to_json());
        }
    }
}

/// The engines that the counts below are held to.
const ENGINES: [Engine; 3] = [Engine::Backtrack, Engine::Crook, Engine::Sat];

pub(super) fn from_iss(text: &str) -> Puzzle {
    exchange::read(text, false).unwrap().unwrap().puzzle
}

#[track_caller]
fn assert_count(puzzle: &Puzzle, expected: u64) {
    ENGINES
        .into_iter()
        .for_each(|engine| assert_eq!(count(&only(engine), puzzle), Count::Exactly(expected), "{engine}"));
}

#[test]
fn all_that_one_item_inside_an_or_lists_holds_together() {
    let puzzle = |text: &str| from_iss(&format!(".Shape~4x4{text}"));
    // Each pair of digits in two cells of a row leaves 24 of the 288 grids, and each digit in one cell 72.
    assert_count(&puzzle(".Or.~R1C1_1~R1C2_1.End"), 0);
    assert_count(&puzzle(".Or.~R1C1_1.~R1C2_1.End"), 144);
    assert_count(&puzzle(".Or.~R1C1_1~R1C2_2.~R1C1_3~R1C2_4.End"), 48);
    assert_count(&puzzle(".Or.GreaterThan~R1C1~R1C2~R2C1.~R1C1_1.End"), 96 + 72);
    assert_count(&puzzle(".Or.End"), 0);
    assert_count(&puzzle(".Or.And.End.~R1C1_1.End"), 288);
}

#[test]
fn extra_cells_count_unless_they_are_mere_working() {
    let puzzle = from_iss(".Shape~4x4.Var~S.~R1C1_1~R1C2_2~R2C1_3~R2C2_4");
    assert_count(&puzzle, 48);
    assert_count(&puzzle.with_extra_as_working(), 12);
    let solved =
        Puzzle::from_json(r#"{"givens": "1234341223414123", "extra_cells": [{"name": "s", "count": 1}]}"#).unwrap();
    let verdict = |puzzle: &Puzzle| Verifier::new().engines(ENGINES).verify(puzzle).unwrap().into_verdict();
    assert!(
        verdict(&solved).differs_in_extra_cells_alone()
            && !verdict(&Puzzle::new(".".repeat(16).parse().unwrap()).unwrap()).differs_in_extra_cells_alone()
    );
    assert_eq!(verdict(&solved.with_extra_as_working()).name(), "unique");
}

#[test]
fn each_division_into_regions_counts_once() {
    // Sixteen different digits let any four cells be a region, and a 4x4 has 117 tilings by tetrominoes.
    let json = r#"{"givens": "123456789ABCDEFG", "digit_range": [1, 16], "box": "none",
        "extra_cells": [{"name": "region", "count": 16}], "constraints": [{"type": "chaos", "group": "region", "size": 4}]}"#;
    let puzzle = Puzzle::from_json(json).unwrap();
    assert_count(&puzzle, 117);
    assert_count(&puzzle.with_extra_as_working(), 1);
}
