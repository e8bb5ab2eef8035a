//! Candidates and needless clues, against one check at a time.

use crate::boards::variant_board;
use crate::support::{puzzle, seeded};
use arbitrary::Unstructured;
use itertools::{Itertools, iproduct};
use ninefold::internal::is_solution;
use ninefold::{Cell, Constraint, Count, Digits, Engine, Grid, Limit, Puzzle, Rules, Verdict, Verifier};
use proptest::collection::vec;
use proptest::prelude::*;
use std::sync::Arc;
use std::time::Duration;

fn native() -> Verifier {
    Verifier::new().engines([Engine::Native])
}

fn cells(size: usize) -> impl Iterator<Item = Cell> + Clone {
    iproduct!(0..size as u8, 0..size as u8).map(|(row, column)| Cell::new(row, column))
}

fn empty(size: usize) -> Puzzle {
    Puzzle::new(Grid::from_cells(&vec![0; size * size]).unwrap()).unwrap()
}

fn is_unique(puzzle: &Puzzle) -> bool {
    matches!(native().verify(puzzle).unwrap().verdict(), Verdict::Unique(_))
}

fn count_with(puzzle: &Puzzle, cell: Cell, digit: u8, limit: u64) -> Count {
    match puzzle.givens().get(cell) {
        Some(given) if given != digit => Count::Exactly(0),
        _ => native().count(&puzzle.with_given(cell, digit).unwrap(), limit).unwrap().count(),
    }
}

fn without(puzzle: &Puzzle, gone: &Constraint) -> Puzzle {
    let rules = puzzle.rules();
    let shape = match (rules.box_shape(), rules.regions()) {
        (Some((rows, columns)), _) => Rules::boxes(rows, columns),
        (None, Some(regions)) => Rules::jigsaw(regions),
        (None, None) => Rules::latin(rules.size()),
    };
    let mut kept = rules.constraints().iter().filter(|&constraint| constraint != gone).cloned().collect_vec();
    // A mark that is rubbed out leaves its edge to the negative constraints.
    let is_mark = ["difference", "ratio", "xv", "greater-than"].contains(&gone.name());
    for rule in kept.iter_mut().filter(|_| is_mark) {
        use Constraint::*;
        if let NoDifference { except, .. } | NoRatio { except, .. } | NoXv { except, .. } = rule {
            except.retain(|edge| !edge.iter().all(|cell| gone.cells().contains(cell)));
        }
    }
    Puzzle::with_rules(puzzle.givens().clone(), shape.unwrap().with_constraints(kept).unwrap()).unwrap()
}

/// The puzzle with further givens until it has one solution; `None` if it has none.
fn made_unique(mut puzzle: Puzzle) -> Option<Puzzle> {
    while let Verdict::Multiple(first, second) = native().verify(&puzzle).unwrap().into_verdict() {
        let cell = first.differing(&second)[0];
        puzzle = puzzle.with_given(cell, first.get(cell)?).unwrap();
    }
    is_unique(&puzzle).then_some(puzzle)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn candidates_and_counts_are_those_of_one_check_each(bytes in vec(any::<u8>(), 3000), limit in 2..7u64) {
        let puzzle = variant_board(&mut Unstructured::new(&bytes)).unwrap();
        let (plain, counted) = (native().candidates(&puzzle).unwrap(), native().count_candidates(&puzzle, limit).unwrap());
        prop_assert_eq!(plain.possible(), counted.possible());
        prop_assert_eq!((plain.limit(), counted.limit(), plain.making_unique()), (None, None, None));
        prop_assert_eq!(plain.verdict().name(), native().verify(&puzzle).unwrap().verdict().name());
        for ((index, cell), digit) in iproduct!(cells(puzzle.size()).enumerate(), 1..=puzzle.size() as u8) {
            let expected = count_with(&puzzle, cell, digit, limit);
            prop_assert_eq!(counted.count(cell, digit), Some(expected), "{} in {}", digit, cell);
            prop_assert_eq!(counted.making_unique().unwrap()[index].contains(digit), expected == Count::Exactly(1));
            prop_assert_eq!(plain.possible()[index].contains(digit), expected != Count::Exactly(0));
            let witness = plain.witness(cell, digit);
            prop_assert_eq!(witness.is_some_and(|grid| is_solution(&puzzle, grid)), expected != Count::Exactly(0));
        }
    }

    #[test]
    fn needless_clues_are_those_of_one_check_each(bytes in vec(any::<u8>(), 3000)) {
        let drawn = variant_board(&mut Unstructured::new(&bytes)).unwrap();
        let Some(puzzle) = made_unique(drawn) else { return Ok(()) };
        let found = native().needless(&puzzle).unwrap();
        let givens = puzzle.givens().filled().map(|(cell, _)| cell);
        let givens = givens.filter(|&cell| is_unique(&puzzle.with_given(cell, 0).unwrap())).collect_vec();
        let verdict = |puzzle: &Puzzle| native().verify(puzzle).unwrap().into_verdict();
        let constraints = puzzle.rules().constraints().iter().filter(|gone| verdict(&without(&puzzle, gone)) == verdict(&puzzle));
        prop_assert_eq!(found.givens(), givens);
        prop_assert_eq!(found.constraints(), constraints.cloned().collect_vec());
        prop_assert_eq!(found.limit(), None);
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn sat_confirms_what_is_absent_and_what_is_needless(bytes in vec(any::<u8>(), 3000)) {
        let puzzle = variant_board(&mut Unstructured::new(&bytes)).unwrap();
        prop_assert!(Verifier::new().count_candidates(&puzzle, 2).unwrap().is_cross_checked());
        prop_assert!(!native().candidates(&puzzle).unwrap().is_cross_checked());
        prop_assert!(Verifier::new().needless(&made_unique(puzzle.clone()).unwrap_or(puzzle)).unwrap().is_cross_checked());
    }
}

#[test]
fn every_digit_is_possible_on_an_empty_board() {
    for size in [4, 9, 12] {
        let candidates = native().candidates(&empty(size)).unwrap();
        assert_eq!(candidates.possible(), vec![Digits::all(size); size * size]);
    }
    let counted = native().count_candidates(&empty(4), 1000).unwrap();
    assert_eq!(counted.count(Cell::new(2, 1), 3), Some(Count::Exactly(72)));
    assert_eq!([counted.count(Cell::new(4, 0), 1), counted.count(Cell::new(0, 0), 0)], [None, None]);
}

#[test]
fn a_puzzle_that_is_not_unique_has_no_needless_clue() {
    for (line, verdict) in [("12343412........", "multiple"), ("11..............", "unsolvable")] {
        let found = native().needless(&puzzle(line)).unwrap();
        assert_eq!((found.verdict().name(), found.givens(), found.limit()), (verdict, &[][..], None));
    }
}

#[test]
fn what_time_ran_out_on_is_unsettled_and_never_absent() {
    let timeout = Duration::from_millis(20);
    let stopped = [
        (Verifier::new().timeout(timeout), Limit::Timeout(timeout)),
        (native().cancel(Arc::new(true.into())), Limit::Cancelled),
    ];
    for (verifier, limit) in stopped {
        let candidates = verifier.count_candidates(&empty(25), 1000).unwrap();
        assert_eq!((candidates.limit(), candidates.is_cross_checked()), (Some(limit), false));
        assert_eq!(candidates.count(Cell::new(24, 24), 13), Some(Count::Undecided(limit)));
        for (&possible, &unsettled) in candidates.possible().iter().zip(candidates.unsettled()) {
            assert_eq!((possible | unsettled, possible & unsettled), (Digits::all(25), Digits::NONE));
        }
    }
}

#[test]
fn clues_that_time_ran_out_on_are_listed() {
    let full = puzzle("1234341221434321");
    let found = native().cancel(Arc::new(true.into())).needless(&full).unwrap();
    assert_eq!((found.givens().len(), found.unsettled_givens().len(), found.limit()), (0, 16, Some(Limit::Cancelled)));
}
