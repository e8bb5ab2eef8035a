//! The units, and the strength of each deduction. Counts alone would not show a rule that had gone weak.

use super::super::bits::bits;
use super::super::equation::Equation;
use super::super::layout::Layout;
use super::super::lower::lower;
use super::super::preemptive;
use super::super::propagators::Scratch;
use super::super::search::Search;
use super::{empty, seeded};
use crate::puzzle::{Cage, Cell, Constraint, Digits, Rules};
use crate::search::Deadline;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

fn units(rules: &Rules) -> Vec<Vec<u16>> {
    let layout = Layout::new(&lower(&empty(rules.clone()), &Deadline::NEVER).unwrap());
    (0..layout.house_count).map(|unit| layout.cells(unit).to_vec()).collect()
}

#[test]
fn units_are_rows_columns_boxes_and_diagonals() {
    let rules = Rules::classic(4).unwrap();
    let rows = [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]];
    let columns = [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]];
    let boxes = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];
    assert_eq!(units(&rules), [rows, columns, boxes].concat());
    let diagonals =
        |diagonals: Vec<Constraint>| units(&rules.clone().with_constraints(diagonals).unwrap()).split_off(12);
    assert_eq!(diagonals(vec![Constraint::MainDiagonal {}]), [[0, 5, 10, 15]]);
    assert_eq!(diagonals(vec![Constraint::AntiDiagonal {}]), [[3, 6, 9, 12]]);
    assert_eq!(
        diagonals(vec![Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}]),
        [[0, 5, 10, 15], [3, 6, 9, 12]]
    );
}

#[test]
fn boxes_follow_their_shape_and_regions_replace_them() {
    let wide = [0, 3, 12, 15, 24, 27].map(|corner| [0, 1, 2, 6, 7, 8].map(|offset| corner + offset));
    assert_eq!(units(&Rules::boxes(2, 3).unwrap())[12..], wide);
    let tall = [0, 2, 4, 18, 20, 22].map(|corner| [0, 1, 6, 7, 12, 13].map(|offset| corner + offset));
    assert_eq!(units(&Rules::boxes(3, 2).unwrap())[12..], tall);
    let regions = [[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 10, 12], [11, 13, 14, 15]];
    assert_eq!(units(&Rules::jigsaw(b"aaababbbcccdcddd").unwrap())[8..], regions);
}

/// The digits that each cell takes in some way of giving all of them different digits that pass `test`.
fn supported(markups: &[u32], test: impl Fn(&[usize]) -> bool) -> Option<Vec<u32>> {
    let ways = markups.iter().map(|&markup| bits(markup).collect_vec()).multi_cartesian_product();
    ways.filter(|way| way.iter().all_unique() && test(way))
        .map(|way| way.iter().map(|digit| 1 << digit).collect_vec())
        .reduce(|a, b| a.iter().zip(b).map(|(a, b)| a | b).collect())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn preemptive_sets_strike_exactly_the_impossible(mut markups in vec(1..64u32, 6)) {
        let expected = supported(&markups, |_| true);
        prop_assert_eq!(preemptive::narrow(&mut markups).then_some(markups), expected);
    }

    #[test]
    fn a_sum_of_three_open_cells_strikes_exactly_the_impossible(
        mut markups in vec(1..512u32, 3),
        times in vec(prop_oneof![Just(1i64), Just(-1), 2..4i64], 3),
        total in -10..25i64,
    ) {
        let layout = Layout::new(&lower(&empty(Rules::NINE.with_constraints([Constraint::MainDiagonal {}]).unwrap()), &Deadline::NEVER).unwrap());
        // The filled cells of a board have had their digits taken from the cells that they see.
        prop_assume!(markups.iter().all(|markup| markup.count_ones() > 1));
        let sum = layout.sum(&Equation::new(times.iter().copied().enumerate(), total));
        let terms = |way: &[usize]| way.iter().zip(&sum.cells).map(|(&digit, &cell)| (digit as i64 + 1) * times[cell]).sum::<i64>();
        let expected = supported(&markups, |way| terms(way) == total);
        prop_assert_eq!(sum.narrow(&mut markups, &layout.sight, &mut Scratch::default()).map(|()| markups), expected);
    }
}

/// What is left to a cell of an empty board before the first guess.
fn deduced(rules: Rules, cell: usize) -> Vec<u8> {
    let puzzle = empty(rules);
    let model = lower(&puzzle, &Deadline::NEVER).unwrap();
    let layout = Layout::new(&model);
    let mut search = Search::new(&puzzle, model, &layout, &Deadline::NEVER).unwrap();
    search.deduce(&Deadline::NEVER).unwrap();
    Digits::from_bits(search.board.markup(cell)).iter().collect()
}

fn killer(cages: &[(u32, &[usize])]) -> Rules {
    let cage = |&(sum, cells): &(u32, &[usize])| Cage::new(sum, cells.iter().map(|&cell| Cell::at(cell, 9)));
    Rules::NINE.with_constraints(cages.iter().map(cage).map(Constraint::Cage)).unwrap()
}

#[test]
fn a_digit_confined_to_a_box_leaves_the_rest_of_it() {
    let marks = (0..81).map(|cell| if (3..9).contains(&cell) { (2..=9).collect() } else { Digits::all(9) });
    assert_eq!(
        deduced(Rules::NINE.with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }]).unwrap(), 10),
        [2, 3, 4, 5, 6, 7, 8, 9]
    );
}

#[test]
fn a_digit_that_a_cage_needs_leaves_the_rest_of_its_unit() {
    // 8 is 1 + 2 + 5 or 1 + 3 + 4.
    assert_eq!(deduced(killer(&[(8, &[0, 1, 2])]), 10), [2, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn innies_and_outies_are_found() {
    assert_eq!(deduced(killer(&[(20, &[0, 1, 2, 3]), (18, &[4, 5, 6, 7])]), 8), [7]);
    assert_eq!(deduced(killer(&[(20, &[0, 1, 2, 3]), (29, &[4, 5, 6, 7, 8, 17])]), 17), [4]);
}
