use super::solution::obeys_every_rule;
use super::units::units;
use super::*;
use crate::puzzle::{Cage, Cell, Constraint, Digits, Grid, Puzzle, Rules};
use itertools::Itertools;

const SOLVED: &str = "123456789457189236689237145214573698376918452598624371731892564842365917965741823";

fn listed(rules: &Rules) -> Vec<String> {
    let name = |cell: &Cell| format!("{}{}", cell.row() + 1, cell.column() + 1);
    units(rules).iter().map(|(unit, cells)| format!("{unit}: {}", cells.iter().map(name).join(" "))).collect()
}

#[test]
fn the_units_are_exactly_these() {
    let cage = Cage::new(3, [Cell::new(1, 1), Cell::new(0, 1)]);
    let rules = Rules::boxes(2, 2)
        .unwrap()
        .with_constraints([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}])
        .unwrap()
        .with_constraints([Constraint::Cage(cage)])
        .unwrap();
    let expected = "row 1: 11 12 13 14|row 2: 21 22 23 24|row 3: 31 32 33 34|row 4: 41 42 43 44|\
        column 1: 11 21 31 41|column 2: 12 22 32 42|column 3: 13 23 33 43|column 4: 14 24 34 44|\
        box 1: 11 12 21 22|box 2: 13 14 23 24|box 3: 31 32 41 42|box 4: 33 34 43 44|\
        the main diagonal: 11 22 33 44|the anti-diagonal: 14 23 32 41|the cage at r1c2: 12 22";
    assert_eq!(listed(&rules).join("|"), expected);
    assert_eq!(listed(&Rules::boxes(2, 3).unwrap())[15], "box 4: 34 35 36 44 45 46");
    assert_eq!(listed(&Rules::boxes(3, 2).unwrap())[15], "box 4: 41 42 51 52 61 62");
    let jigsaw = Rules::jigsaw(&Vec::from_iter("aaababbbccddccdd".chars())).unwrap();
    assert_eq!(listed(&jigsaw)[8..10], ["region 1: 11 12 13 21", "region 2: 14 22 23 24"]);
}

#[test]
fn the_quick_check_agrees_with_the_plain_one_on_every_near_miss() {
    let solved: Grid = SOLVED.parse().unwrap();
    let empty = Puzzle::nine([0; 81]);
    let cells = *solved.as_nine().unwrap();
    let swapped = |pairs: &mut dyn Iterator<Item = (usize, usize)>| {
        let mut cells = cells;
        pairs.for_each(|(a, b)| cells.swap(a, b));
        Grid::nine(cells)
    };
    let mut grids = vec![solved.clone()];
    for (a, b) in (0..81).cartesian_product(0..81) {
        grids.push(swapped(&mut [(a, b)].into_iter()));
    }
    for (a, b) in (0..9).cartesian_product(0..9) {
        grids.push(swapped(&mut (0..9).map(|at| (a * 9 + at, b * 9 + at))));
        grids.push(swapped(&mut (0..9).map(|at| (at * 9 + a, at * 9 + b))));
    }
    for (index, digit) in (0..81).cartesian_product(0..=9) {
        let changed = Puzzle::nine(cells).with_given(Cell::at(index, 9), digit).unwrap();
        assert_eq!(is_solution(&changed, &solved), digit == 0 || digit == cells[index]);
        grids.push(changed.givens().clone());
    }
    let verdicts = grids.iter().map(|grid| (is_solution(&empty, grid), obeys_every_rule(&empty, grid))).counts();
    assert_eq!(verdicts.keys().copied().sorted().collect_vec(), [(false, false), (true, true)]);
}

#[test]
fn each_added_rule_can_reject_a_grid() {
    let grid: Grid = "1234341221434321".parse().unwrap();
    let accepts = |rules| is_solution(&Puzzle::with_rules(Grid::from_cells(&[0; 16]).unwrap(), rules).unwrap(), &grid);
    let classic = || Rules::boxes(2, 2).unwrap();
    let caged = |sum, second| {
        classic().with_constraints([Constraint::Cage(Cage::new(sum, [Cell::new(0, 2), second]))]).unwrap()
    };
    assert!(accepts(classic()) && accepts(caged(7, Cell::new(0, 3))));
    assert!(!accepts(caged(6, Cell::new(0, 3))), "wrong sum");
    assert!(!accepts(caged(6, Cell::new(1, 0))), "a repeat in a cage");
    assert!(
        !accepts(classic().with_constraints([Constraint::MainDiagonal {}]).unwrap())
            && !accepts(classic().with_constraints([Constraint::AntiDiagonal {}]).unwrap())
    );
    assert!(!accepts(classic().with_constraints([Constraint::Marks { digits: vec![Digits::all(3); 16] }]).unwrap()));
    assert!(!accepts(Rules::jigsaw(&Vec::from_iter("aaababbbccddccdd".chars())).unwrap()));
    assert!(!is_solution(&Puzzle::nine([0; 81]), &grid), "another size");
}
