//! The largest legal rules. A table for each pair of cells would take gigabytes here.

use ninefold::{Cell, Constraint, Grid, Puzzle, Reasoner, Rules, internal::Ending};
use std::time::Duration;

fn blank(size: usize, constraints: impl IntoIterator<Item = Constraint>) -> Puzzle {
    let rules = Rules::classic(size).unwrap().with_constraints(constraints).unwrap();
    Puzzle::with_rules(Grid::from_cells(&vec![0; size * size]).unwrap(), rules).unwrap()
}

fn ending_with_no_time(puzzle: &Puzzle) -> Ending {
    Reasoner::new().timeout(Duration::ZERO).explain(puzzle).ending()
}

#[test]
fn any_number_of_negative_rules_fit() {
    let rules = (1..20_000).map(|difference| Constraint::NoDifference { difference, except: Vec::new() });
    assert_eq!(ending_with_no_time(&blank(25, rules)), Ending::TimedOut);
}

#[test]
fn the_most_all_pairs_lines_fit() {
    let allowed = Vec::from_iter((1..=25).flat_map(|a| (1..=25).map(move |b| [a, b])));
    let line = |index: usize| Constraint::AllPairs {
        cells: (0..25).map(|place| Cell::new(place as u8, ((index + place * (index / 25)) % 25) as u8)).collect(),
        allowed: allowed.clone(),
    };
    assert_eq!(ending_with_no_time(&blank(25, (0..625).map(line))), Ending::TimedOut);
}

#[test]
fn an_edge_that_one_negative_rule_spares_is_still_banned_by_another() {
    let edge = |row| [Cell::new(row, 0), Cell::new(row, 1)];
    let rules = [0, 1].map(|row| Constraint::NoDifference { difference: 1, except: vec![edge(row)] });
    let [left, right] = edge(0);
    let puzzle = blank(9, rules).with_given(left, 1).unwrap().with_given(right, 2).unwrap();
    assert_eq!(Reasoner::new().explain(&puzzle).ending(), Ending::Contradiction);
}
