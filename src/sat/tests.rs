use super::backend::Backend;
use super::encode::{self, Help};
use super::geometry::Geometry;
use super::groups::Groups;
use super::probe::Probes;
use super::propagate::Board;
use super::tight::tight_sums;
use super::{Abandoned, Encoding, implied};
use crate::boards::{BOARDS, KINDS, board_with, general_board_with};
use crate::check::is_solution;
use crate::check::proof::tests::latin_squares;
use crate::puzzle::{Cage, Cell, Constraint, Digits, Grid, Puzzle, Rules};
use crate::search::{Answer, Deadline, Query};
use arbitrary::Unstructured;
use fearless_simd::Level;
use itertools::Itertools;
use proptest::prelude::{ProptestConfig, Strategy, any, prop, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::json;
use std::time::Duration;

const ENCODINGS: [Encoding; 2] = [Encoding::Residual, Encoding::Full];

fn solve(puzzle: &Puzzle, query: &Query, encoding: Encoding) -> Answer {
    super::solve(puzzle, query, encoding, Level::new())
}

fn geometry(rules: &Rules) -> std::rc::Rc<Geometry> {
    Geometry::of(rules, &Deadline::NEVER).unwrap()
}

fn units(rules: &Rules) -> Vec<Vec<u16>> {
    geometry(rules).units().iter().map(|unit| unit.cells.clone()).collect()
}

fn empty(rules: Rules) -> Puzzle {
    Puzzle::with_rules(Grid::from_cells(&vec![0; rules.size().pow(2)]).unwrap(), rules).unwrap()
}

fn counts(puzzle: &Puzzle, limit: u64) -> [u64; 2] {
    ENCODINGS.map(|encoding| {
        let answer = solve(puzzle, &Query::up_to(limit), encoding);
        assert!(!answer.gave_up);
        assert!(answer.solutions.iter().flatten().all(|grid| is_solution(puzzle, grid)));
        assert_eq!(answer.solutions.iter().flatten().count() as u64, answer.count.min(2));
        assert!(answer.count == 0 || answer.solutions[0] != answer.solutions[1]);
        answer.count
    })
}

#[test]
fn the_units_of_a_diagonal_killer_are_exactly_these() {
    let cage = Cage::new(3, [Cell::new(1, 1), Cell::new(1, 2)]);
    let rules = Rules::classic(4)
        .unwrap()
        .with_constraints([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}])
        .unwrap()
        .with_constraints([Constraint::Cage(cage)])
        .unwrap();
    let geometry = geometry(&rules);
    let rows = [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]];
    let columns = [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]];
    let boxes = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];
    let diagonals = [[0, 5, 10, 15], [3, 6, 9, 12]];
    assert_eq!(units(&rules)[..14], [&rows[..], &columns, &boxes, &diagonals].concat());
    assert_eq!(units(&rules)[14..], [[5, 6]]);
    assert!(geometry.units()[13].is_house && !geometry.units()[14].is_house);
}

#[test]
fn boxes_follow_their_shape_and_regions_their_map() {
    let wide = units(&Rules::boxes(2, 3).unwrap());
    assert_eq!(wide[12..15], [[0, 1, 2, 6, 7, 8], [3, 4, 5, 9, 10, 11], [12, 13, 14, 18, 19, 20]]);
    let tall = units(&Rules::boxes(3, 2).unwrap());
    assert_eq!(tall[14..16], [[4, 5, 10, 11, 16, 17], [18, 19, 24, 25, 30, 31]]);
    let jigsaw = units(&Rules::jigsaw(b"aaabacbbdccbdddc").unwrap());
    assert_eq!(jigsaw[8..], [[0, 1, 2, 4], [3, 6, 7, 11], [5, 9, 10, 15], [8, 12, 13, 14]]);
}

#[test]
fn there_are_288_small_grids_and_48_with_diagonals() {
    let rules = Rules::classic(4).unwrap();
    assert_eq!(counts(&empty(rules.clone()), 1000), [288; 2]);
    assert_eq!(counts(&empty(rules.clone()), 100), [100; 2]);
    assert_eq!(
        counts(
            &empty(rules.with_constraints([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}]).unwrap()),
            1000
        ),
        [48; 2]
    );
}

#[test]
fn a_sum_out_of_reach_is_unsolvable() {
    for sum in [0, 2, 8, u32::MAX] {
        let cage = Cage::new(sum, [Cell::new(0, 0), Cell::new(3, 3)]);
        assert_eq!(
            counts(&empty(Rules::classic(4).unwrap().with_constraints([Constraint::Cage(cage)]).unwrap()), 2),
            [0; 2]
        );
    }
}

#[test]
fn a_hopeless_search_stops_at_the_deadline() {
    // Thirteen cells of a row share twelve digits, which takes resolution an age to see.
    let marks = (0..625).map(|cell| Digits::all(if cell < 13 { 12 } else { 25 }));
    let puzzle = empty(
        Rules::classic(25).unwrap().with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }]).unwrap(),
    );
    let query = Query { timeout: Some(Duration::from_millis(600)), ..Query::up_to(2) };
    for encoding in ENCODINGS {
        let answer = solve(&puzzle, &query, encoding);
        assert!(answer.gave_up && answer.count == 0);
    }
}

#[test]
fn lowering_stops_at_the_deadline_and_at_the_limit_on_size() {
    let every_cell = Vec::from_iter((0..625).map(|index| Cell::at(index, 25)));
    let all_pairs = |allowed| Constraint::AllPairs { cells: every_cell.clone(), allowed };
    let rules = Rules::classic(25).unwrap().with_constraints([all_pairs(vec![[1, 2]])]).unwrap();
    assert_eq!(Geometry::of(&rules, &Deadline::new(Some(Duration::ZERO), None)).err(), Some(Abandoned::OutOfTime));

    let canvas = crate::Geometry::new(45, 45).unwrap();
    let all_pairs = |digit| Constraint::AllPairs { cells: canvas.cells().collect(), allowed: vec![[digit, digit]] };
    let rules = Rules::raw_on(canvas.clone()).with_constraints((1..=25).map(all_pairs)).unwrap();
    assert_eq!(Geometry::of(&rules, &Deadline::NEVER).err(), Some(Abandoned::TooLarge));
}

#[test]
fn a_negative_rule_that_forbids_nothing_lowers_to_nothing() {
    let rules = |sum| Rules::NINE.with_constraints([Constraint::NoXv { sum, except: Vec::new() }]).unwrap();
    assert_eq!([18, 19].map(|sum| geometry(&rules(sum)).primitives.relations.len()), [1, 0]);
}

#[test]
fn cuts_and_the_whole_formula_count_the_connected_areas_of_a_small_board() {
    // Of the 511 ways to shade some of a 3x3, 218 are joined by sides, and 36 of those have four cells.
    for (size, expected) in [(None, 218), (Some(4), 36)] {
        let board = crate::Geometry::new(3, 3).unwrap().with_digits(0..=1).unwrap();
        let area = Constraint::Connected { group: None, digits: Digits::only(1), size };
        let rules = Rules::raw_on(board.clone()).with_constraints([area]).unwrap();
        assert_eq!(counts(&Puzzle::with_rules(Grid::blank(&board), rules).unwrap(), 1000), [expected; 2]);
    }
}

/// Beyond single-level probing, so that look-ahead has work to do.
const HARD: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn classic(line: &str) -> Puzzle {
    Puzzle::new(line.parse().unwrap()).unwrap()
}

#[test]
fn the_answer_says_whether_varisat_ran_and_how_hard() {
    let query = Query { measure: true, ..Query::up_to(2) };
    let [residual, full] = ENCODINGS.map(|encoding| solve(&classic(HARD), &query, encoding));
    assert_eq!((residual.count, &residual.solutions), (1, &full.solutions));
    assert!(!full.propagated && full.effort > 10);
    let easy = solve(&classic("1..4..1..3..4..3"), &query, Encoding::Residual);
    assert_eq!((easy.count, easy.propagated, easy.effort), (1, true, 0));
    assert!(!solve(&empty(Rules::NINE), &query, Encoding::Residual).propagated);
}

#[test]
fn probing_finds_the_same_at_every_vector_level() {
    let puzzle = classic("4...3.......6..8..........1....5..9..8....6...7.2........1.27..5.3....4.9........");
    let geometry = geometry(puzzle.rules());
    let groups = Groups::of(&geometry, Board::new(&puzzle, &geometry).unwrap().candidates());
    let [best, baseline] = [Level::new(), Level::baseline()].map(|level| {
        let mut probes = Probes::new(&groups, 0);
        probes.propagate(&groups, level);
        probes
    });
    assert!(best.failed().count() > 0);
    assert_eq!(best, baseline);
}

#[test]
fn every_size_and_shape_has_several_empty_grid_solutions() {
    for (rows, columns) in [(2, 3), (3, 2), (2, 4), (1, 5), (2, 5), (4, 3), (4, 4), (5, 5)] {
        let puzzle = empty(Rules::boxes(rows, columns).unwrap());
        let answer = solve(&puzzle, &Query::up_to(2), Encoding::Residual);
        assert_eq!(answer.solutions.iter().flatten().filter(|grid| is_solution(&puzzle, grid)).count(), 2);
    }
}

#[test]
fn a_cage_of_millions_of_combinations_takes_thousands_of_clauses() {
    let cage = Cage::new(156, (0..12).map(|column| Cell::new(0, column)));
    let clauses = |rules: Rules| super::to_dimacs(&empty(rules)).lines().filter(|line| line.ends_with(" 0")).count();
    let plain = Rules::latin(25).unwrap();
    let added = clauses(plain.clone().with_constraints([Constraint::Cage(cage)]).unwrap()) - clauses(plain);
    assert!((1_000..50_000).contains(&added), "{added}");
}

#[test]
fn every_kind_has_the_solutions_that_the_checker_accepts() {
    let latin_squares = latin_squares();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(13);
    let mut bytes = [0; 2048];
    for (kind, shape) in KINDS.into_iter().cartesian_product([(2, 2), (2, 2), (2, 2), (2, 2), (1, 5), (2, 3), (3, 2)]) {
        for others in [0, 0, 2] {
            random.fill_bytes(&mut bytes);
            let kinds = bytes[..others].iter().map(|&byte| KINDS[usize::from(byte) % KINDS.len()]).chain([kind]);
            let puzzle = board_with(&mut Unstructured::new(&bytes[others..]), shape, &kinds.collect_vec()).unwrap();
            let limit = if puzzle.size() == 4 { 600 } else { 20 };
            let [residual, full] = counts(&puzzle, limit);
            assert_eq!(residual, full, "{}", puzzle.to_json());
            if puzzle.size() == 4 {
                let expected = latin_squares.iter().filter(|grid| is_solution(&puzzle, grid)).count();
                assert_eq!(full, expected as u64, "{}", puzzle.to_json());
            }
        }
    }
}

#[test]
fn the_clauses_for_hard_puzzles_lose_no_solution() {
    let sums = ["cage", "arrow", "sum", "little-killer", "region-sum", "double-arrow"];
    let (mut random, mut bytes) = (Xoshiro256PlusPlus::seed_from_u64(29), [0; 4000]);
    let mut with_tight_sums = 0;
    for round in 0..60 {
        random.fill_bytes(&mut bytes);
        let kinds = bytes[..4].iter().map(|&byte| sums[usize::from(byte) % sums.len()]).collect_vec();
        let source = &mut Unstructured::new(&bytes[4..]);
        let puzzle = match round % 3 {
            0 => general_board_with(source, BOARDS[round / 3 % BOARDS.len()], &kinds),
            columns => board_with(source, (2, columns + 1), &kinds),
        };
        let (puzzle, never) = (puzzle.unwrap(), &Deadline::NEVER);
        let geometry = geometry(puzzle.rules());
        let Ok(board) = Board::new(&puzzle, &geometry) else { continue };
        let [usual, thorough] = [Help::Usual, Help::Thorough].map(|help| {
            let mut backend = Backend::new(never, None);
            let encoded = encode::residual(&board, help, never, |clause| backend.add_clause(clause));
            backend.count(&geometry, &board.digits(), encoded, 100).count
        });
        assert_eq!(usual, thorough, "{}", puzzle.to_json());
        with_tight_sums += usize::from(usual > 0 && !tight_sums(&geometry, &implied::stated(&geometry)).is_empty());
    }
    assert!(with_tight_sums > 4, "{with_tight_sums}");
}

#[test]
fn diagonals_that_need_too_many_high_digits_are_refuted_in_few_conflicts() {
    let diagonal = |(row, column): (u8, u8)| {
        let cells = (0..9 - row - column).map(|step| Cell::new(row + step, column + step));
        json!({"type": "little-killer", "sum": 7 * cells.len() + 1, "cells": cells.collect_vec()})
    };
    let diagonals: [Constraint; 4] =
        [(1, 0), (2, 0), (0, 1), (0, 2)].map(|start| serde_json::from_value(diagonal(start)).unwrap());
    let puzzle = empty(Rules::NINE.with_constraints(diagonals).unwrap());
    let answer = solve(&puzzle, &Query { most_effort: 5000, ..Query::up_to(2) }, Encoding::Residual);
    assert_eq!((answer.gave_up, answer.count), (false, 0));
}

/// A hard 9x9 with a cell or two changed: mostly unsolvable or ambiguous, and still hard.
fn altered_hard_puzzle() -> impl Strategy<Value = Puzzle> {
    (0..21usize, any::<bool>(), 0..81usize, 0..=9u8).prop_map(|(clue, drops, index, digit)| {
        let puzzle = classic(HARD);
        let (cell, given) = puzzle.givens().filled().nth(clue).unwrap();
        let puzzle = puzzle.with_given(cell, if drops { 0 } else { given }).unwrap();
        puzzle.with_given(Cell::at(index, 9), digit).unwrap()
    })
}

/// A 6x6 cut from one solution, with cages, marks and now and then a lie.
fn small_puzzle() -> impl Strategy<Value = Puzzle> {
    let cells = prop::collection::vec((0..100u32, 0..24u32, any::<u32>()), 36);
    (cells, 15..60u32, any::<[bool; 2]>(), 0..108usize).prop_map(|(cells, share, [caged, marked], lie)| {
        let mut solution = "123456456123231564564231312645645312".parse::<Grid>().unwrap().cells().to_vec();
        solution.get_mut(lie).into_iter().for_each(|digit| *digit = *digit % 6 + 1);
        let givens: Vec<u8> = (0..36).map(|at| if cells[at].0 < share { solution[at] } else { 0 }).collect();
        let cage = |label| {
            let mut members: Vec<usize> = (0..36).filter(|&at| caged && cells[at].1 == label).collect();
            members.sort_by_key(|&at| solution[at]);
            members.dedup_by_key(|at| solution[*at]);
            let sum = members.iter().map(|&at| u32::from(solution[at])).sum();
            (sum > 0).then(|| Cage::new(sum, members.iter().map(|&at| Cell::at(at, 6))))
        };
        let mut rules =
            Rules::classic(6).unwrap().with_constraints((0..8).filter_map(cage).map(Constraint::Cage)).unwrap();
        if marked {
            let marks =
                |at: usize| Digits::from_bits((cells[at].2 | cells[at].2 >> 6) & 63) | Digits::only(solution[at]);
            rules = rules.with_constraints([Constraint::Marks { digits: (0..36).map(marks).collect() }]).unwrap();
        }
        Puzzle::with_rules(Grid::from_cells(&givens).unwrap(), rules).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_encodings_count_alike(puzzle in small_puzzle()) {
        let [residual, full] = counts(&puzzle, 30);
        prop_assert_eq!(residual, full);
        prop_assert_eq!(counts(&puzzle, 2), [full.min(2); 2]);
    }

    #[test]
    fn simplifying_a_hard_puzzle_loses_no_solution(puzzle in altered_hard_puzzle()) {
        let [residual, full] = counts(&puzzle, 25);
        prop_assert_eq!(residual, full);
        prop_assert_eq!(solve(&puzzle, &Query::up_to(2), Encoding::Residual).count, full.min(2));
    }
}
