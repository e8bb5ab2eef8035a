//! Every kind of constraint, against plain backtracking with the solution checker.

use super::super::board::Board;
use super::super::implied::Implier;
use super::super::layout::Layout;
use super::super::lower::lower;
use super::{assert_answer, empty, general, seeded, solve, up_to};
use crate::boards::{KINDS, board_with, variant_board};
use crate::check::is_solution;
use crate::native::backtrack;
use crate::puzzle::{Cell, Constraint, Puzzle, Rules};
use crate::search::{Answer, Deadline};
use arbitrary::Unstructured;
use itertools::Itertools;
use proptest::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const LIMIT: u64 = 60;
const MOST_BLANKS: usize = 24;
const MOST_BLANKS_IN_A_RULE: usize = 12;

pub(super) fn drawn(seed: u64, draw: impl Fn(&mut Unstructured<'_>) -> arbitrary::Result<Puzzle>) -> Puzzle {
    let mut bytes = vec![0; 1 << 14];
    Xoshiro256PlusPlus::seed_from_u64(seed).fill_bytes(&mut bytes);
    draw(&mut Unstructured::new(&bytes)).unwrap()
}

#[track_caller]
fn assert_counts_as_backtracking_does(puzzle: &Puzzle) {
    let (expected, answer) = (backtrack::solve(puzzle, &up_to(LIMIT)), solve(puzzle, &up_to(LIMIT)));
    assert!(!expected.gave_up);
    assert_answer(puzzle, &answer, expected.count);
    assert_answer(puzzle, &general(puzzle, LIMIT, 0), expected.count);
    assert!(answer.solutions.iter().flatten().all(|solution| is_solution(puzzle, solution)));
}

/// Backtracking cannot count a sparse board. There the first solution is checked, and then lends it more givens.
#[track_caller]
fn assert_counts_once_filled_in(puzzle: &Puzzle) {
    let blanks = puzzle.givens().cells().iter().positions(|&given| given == 0).collect_vec();
    let mut fuller = puzzle.clone();
    if blanks.len() > MOST_BLANKS {
        let Some(solution) = solve(puzzle, &up_to(1)).solutions[0].take() else { return };
        assert!(is_solution(puzzle, &solution), "{solution} for {puzzle:?}");
        for &index in &blanks[MOST_BLANKS..] {
            fuller = fuller.with_given(Cell::at(index, puzzle.size()), solution.cells()[index]).unwrap();
        }
    }
    assert_counts_as_backtracking_does(&fuller);
}

#[test]
fn counts_under_each_kind_alone() {
    for (kind, shape, seed) in itertools::iproduct!(KINDS, [(2, 2), (2, 3), (3, 3)], 0..12) {
        assert_counts_once_filled_in(&drawn(seed, |bytes| board_with(bytes, shape, &[kind, kind])));
    }
}

/// Digits above 9 take other paths than the tables. A full board with some blanks is one that backtracking can count.
#[test]
fn counts_under_each_kind_on_large_boards() {
    let mut seeds = 0..;
    for (kind, shape) in itertools::iproduct!(KINDS, [(2, 5), (3, 4), (4, 4), (5, 5)]) {
        let mut boards = seeds.by_ref().map(|seed| drawn(seed, |bytes| board_with(bytes, shape, &[kind])));
        let full = boards.find(|board| board.givens().clue_count() == board.size().pow(2)).unwrap();
        let named = full.rules().constraints().iter().flat_map(Constraint::cells).take(MOST_BLANKS_IN_A_RULE);
        let blanks = named.chain(full.givens().filled().filter(|&(_, digit)| digit < 3).map(|(cell, _)| cell));
        assert_counts_as_backtracking_does(
            &blanks.fold(full.clone(), |board, cell| board.with_given(cell, 0).unwrap()),
        );
    }
}

#[test]
fn implied_equations_hold_in_the_solutions() {
    let mut checked = 0;
    for seed in 0..60 {
        let kinds = ["cage", "cage", "cage", "arrow", "little-killer", "little-killer", "region-sum", "sum"];
        let puzzle = drawn(seed, |bytes| board_with(bytes, [(2, 3), (3, 3)][seed as usize % 2], &kinds));
        let model = lower(&puzzle, &Deadline::NEVER).unwrap();
        let layout = Layout::new(&model);
        let Some(mut implier) = Implier::new(&model.equations, &Board::new(&layout, &model.markups)) else { continue };
        let implied = [implier.first_lot(&Deadline::NEVER), implier.second_lot(&Deadline::NEVER)].concat();
        let solutions = solve(&puzzle, &up_to(2)).solutions;
        for (equation, solution) in itertools::iproduct!(&implied, solutions.iter().flatten()) {
            let terms = equation.terms.iter().map(|&(cell, times)| times * i64::from(solution.cells()[cell]));
            assert_eq!(terms.sum::<i64>(), equation.total, "{equation:?} in {puzzle:?}");
            checked += 1;
        }
    }
    assert!(checked > 100);
}

/// The three diagonals cross the same boxes, which do not have enough high digits for them all.
#[test]
fn sums_that_are_only_impossible_together_are_refuted_in_few_guesses() {
    let diagonal =
        |row, column, sum| Constraint::LittleKiller { cells: Cell::new(row, column).ray(1, 1, 9).collect(), sum };
    let puzzle =
        empty(Rules::NINE.with_constraints([diagonal(0, 0, 54), diagonal(0, 1, 51), diagonal(1, 0, 58)]).unwrap());
    assert!(matches!(solve(&puzzle, &up_to(2)), Answer { count: 0, gave_up: false, effort: 0..5000, .. }));
}

#[test]
fn a_row_of_counting_circles_needs_every_digit_as_often_as_it_says() {
    let circles = |count| Constraint::CountingCircles { cells: (0..count).map(|cell| Cell::at(cell, 9)).collect() };
    let puzzle = empty(Rules::NINE.with_constraints([circles(45)]).unwrap());
    assert_eq!(solve(&puzzle, &up_to(2)), Answer::default());
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn counts_under_any_mix_of_kinds(seed: u64) {
        assert_counts_once_filled_in(&drawn(seed, variant_board));
    }
}
