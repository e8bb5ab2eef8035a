//! What the small boards of `crate::tests::general` do not reach: restarts, large automata, large boards and probes.

use super::super::{Probe, Prober};
use super::variants::drawn;
use super::{general, solve, up_to};
use crate::boards::{BOARDS, GENERAL_KINDS, general_board_with};
use crate::check::is_solution;
use crate::native::backtrack;
use crate::puzzle::{Arrangement, Cell, Constraint, Digits, ExtraCells, Geometry, Grid, Machine, Puzzle, Rules};
use crate::search::{Answer, Deadline, Query};
use itertools::{Itertools, iproduct};
use std::time::Duration;

const LIMIT: u64 = 40;

fn blank(rules: Rules, constraints: impl IntoIterator<Item = Constraint>) -> Puzzle {
    Puzzle::with_rules(Grid::blank(&rules.geometry()), rules.with_constraints(constraints).unwrap()).unwrap()
}

/// Also with a restart at every turn, which brings in the diagrams and the trials of each candidate.
#[track_caller]
fn assert_count(puzzle: &Puzzle, limit: u64, expected: u64) {
    for answer in [solve(puzzle, &up_to(limit)), general(puzzle, limit, 0)] {
        assert_eq!((answer.count, answer.gave_up), (expected, false), "{}", puzzle.to_json());
        assert!(answer.solutions.iter().flatten().all(|solution| is_solution(puzzle, solution)));
    }
}

#[test]
fn restarts_change_no_count() {
    let rounds = std::env::var("NINEFOLD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for (seed, (_, board, kind)) in (0..).zip(iproduct!(0..rounds, BOARDS, GENERAL_KINDS)) {
        let puzzle = drawn(seed, |bytes| general_board_with(bytes, board, &[kind]));
        for puzzle in [puzzle.clone(), puzzle.with_extra_as_working()] {
            assert_count(&puzzle, LIMIT, solve(&puzzle, &up_to(LIMIT)).count);
        }
    }
}

#[test]
fn fills_every_arrangement() {
    Arrangement::ALL.into_iter().for_each(|arrangement| assert_count(&blank(arrangement.rules(), []), 1, 1));
}

#[test]
fn digits_that_only_extra_cells_may_hold_leave_the_houses_whole() {
    let geometry = Geometry::new(4, 4).unwrap().with_digits(0..=6).unwrap();
    let narrowed = geometry.grid_cells().map(|cell| Constraint::Candidates { cell, digits: (2..=5).collect() });
    let puzzle = blank(Rules::classic_on(geometry.clone()).unwrap(), narrowed);
    assert_eq!(super::super::lower::lower(&puzzle, &Deadline::NEVER).unwrap().partitions, 3);
    assert_count(&puzzle, 1000, 288);
}

#[test]
fn automata_of_many_states_count_as_backtracking_does() {
    let row = Geometry::new(1, 5).unwrap();
    let cells = row.cells().collect_vec();
    let regex = Constraint::Regex { cells: cells.clone(), pattern: "(1|2[^3]?|4*5|(13)+){0,30}3?".parse().unwrap() };
    // It accepts a number in base 6 whose remainder from 101 is below 30.
    let moves =
        iproduct!(0..101, 1..=5).map(|(rest, digit)| (rest, Digits::only(digit as u8), (rest * 6 + digit) % 101));
    let machine = Machine::new(vec![0], (0..30).collect(), moves.collect(), Vec::new()).unwrap();
    let automaton = Constraint::Automaton { segments: vec![cells], machine, name: String::new() };
    for (rules, rule) in iproduct!([Rules::raw_on(row.clone()), Rules::latin_on(row).unwrap()], [regex, automaton]) {
        let puzzle = blank(rules, [rule]);
        let expected = backtrack::solve(&puzzle, &up_to(5000)).count;
        assert!(expected > 0);
        assert_count(&puzzle, 5000, expected);
    }
}

#[test]
fn a_chaos_construction_has_as_many_solutions_with_working_labels_as_it_has_grids() {
    let geometry = Geometry::new(4, 4).unwrap().with_extra(ExtraCells::new("region", 16)).unwrap();
    let puzzle = blank(Rules::latin_on(geometry).unwrap(), [Constraint::Chaos { group: "region".into(), size: 4 }]);
    // The rows of any of the 576 Latin squares will do as its regions.
    assert_count(&puzzle.with_extra_as_working(), 1000, 576);
}

#[test]
fn two_areas_in_one_plane_count_as_backtracking_does() {
    for (rows, columns, highest) in [(3, 4, 2), (2, 3, 3)] {
        let rules = Rules::raw_on(Geometry::new(rows, columns).unwrap().with_digits(1..=highest).unwrap());
        let area = |digit| Constraint::Connected { group: None, digits: Digits::only(digit), size: None };
        let puzzle = blank(rules, [1, 2].map(area));
        assert_count(&puzzle, 5000, backtrack::solve(&puzzle, &up_to(5000)).count);
    }
}

#[test]
fn the_prober_speaks_of_face_values() {
    let cells = vec![Cell::new(0, 0), Cell::new(0, 1)];
    let geometry = Geometry::new(1, 2).unwrap().with_digits(0..=2).unwrap();
    let puzzle = blank(Rules::latin_on(geometry).unwrap(), [Constraint::Thermo { cells }]);
    let probed = Prober::with(&puzzle, &Deadline::NEVER, |prober| {
        let count = prober.probe(Probe { assuming: Some((0, 0)), limit: 9, guesses: 9 }, drop).count;
        (count, prober.open_digits(0).iter().collect_vec())
    });
    assert_eq!(probed, Some((2, vec![0, 1])));
}

#[test]
fn the_largest_board_is_filled_or_given_up_at_once() {
    let geometry = Geometry::new(45, 45).unwrap().with_extra(ExtraCells::new("more", 2000)).unwrap();
    let last = geometry.cells().last().unwrap();
    let copy = Constraint::Clone { cells: vec![Cell::new(0, 0)], copy: vec![last] };
    let puzzle = blank(Rules::raw_on(geometry), [copy, Constraint::AntiKing {}]);
    assert_eq!(solve(&puzzle, &Query { timeout: Some(Duration::ZERO), ..Query::up_to(1) }), Answer::UNFINISHED);
    assert!(is_solution(&puzzle, solve(&puzzle, &Query::up_to(1)).solutions[0].as_ref().unwrap()));
}
