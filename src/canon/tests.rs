use super::*;
use crate::check::is_solution;
use crate::puzzle::{Cage, Cell, Constraint, Digits, Grid, Rules};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

const SOLVED: &str = "468931527751624839392578461134756298289413675675289314846192753513867942927345186";

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

fn nine(digit: impl Fn(usize, usize) -> usize) -> Puzzle {
    Puzzle::nine(std::array::from_fn(|index| digit(index / 9, index % 9) as u8))
}

/// Tries every rearrangement, leaving each at its first cell that is worse than the least so far.
fn brute_force(puzzle: &Puzzle) -> Puzzle {
    let cells = puzzle.givens().cells();
    let threes: Vec<Vec<usize>> = (0..3).permutations(3).collect();
    let orders: Vec<[usize; 9]> = iproduct!(&threes, &threes, &threes, &threes)
        .map(|(bands, a, b, c)| std::array::from_fn(|at| bands[at / 3] * 3 + [a, b, c][at / 3][at % 3]))
        .collect();
    let mut least = [9; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for rows in &orders {
            'arrangement: for columns in &orders {
                let (mut labels, mut used, mut better) = ([0; 10], 0, false);
                for (at, least) in least.iter_mut().enumerate() {
                    let digit = usize::from(cells[rows[at / 9] * row_step + columns[at % 9] * column_step]);
                    if digit != 0 && labels[digit] == 0 {
                        used += 1;
                        labels[digit] = used;
                    }
                    better |= labels[digit] < *least;
                    if better {
                        *least = labels[digit];
                    } else if labels[digit] > *least {
                        continue 'arrangement;
                    }
                }
            }
        }
    }
    Puzzle::nine(least)
}

/// From empty to full, cut from a solved grid, from a highly regular one, or from noise with few or many digits.
fn boards() -> impl Strategy<Value = Puzzle> {
    let regular = nine(|row, column| (row * 3 + row / 3 + column) % 9 + 1).givens().cells().to_vec();
    let solved = SOLVED.bytes().map(|digit| digit - b'0').collect::<Vec<u8>>();
    let noise = (1..=9u8).prop_flat_map(|most| prop::collection::vec(1..=most, 81));
    let clues = prop_oneof![1 => 0..=6usize, 4 => 7..=45usize, 1 => 46..=81usize, 1 => 79..=81usize];
    let places = Just((0..81).collect::<Vec<usize>>()).prop_shuffle();
    (prop_oneof![3 => Just(solved), 1 => Just(regular), 2 => noise], clues, places).prop_map(|(full, clues, places)| {
        Puzzle::nine(std::array::from_fn(|index| if places[index] < clues { full[index] } else { 0 }))
    })
}

fn regular_boards() -> [Puzzle; 10] {
    [
        nine(|_, _| 0),
        nine(|_, _| 1),
        nine(|row, _| row + 1),
        nine(|row, column| if row == 8 { column + 1 } else { row + 1 }),
        nine(|row, column| row / 3 * 3 + column / 3 + 1),
        nine(|row, column| row % 3 * 3 + column % 3 + 1),
        nine(|row, column| 1 + usize::from(row == column)),
        nine(|row, column| if row == column { row + 1 } else { 0 }),
        nine(|row, column| if row == 0 { column + 1 } else { 0 }),
        nine(|row, column| (row * 3 + row / 3 + column) % 9 + 1),
    ]
}

#[test]
fn the_form_is_the_least_of_all_rearrangements() {
    let mut runner = TestRunner::new(seeded(0));
    for _ in 0..16 {
        let puzzle = boards().new_tree(&mut runner).unwrap().current();
        assert_eq!(canonical(&puzzle), brute_force(&puzzle), "{puzzle}");
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn the_form_is_the_least_on_many_boards_and_on_regular_ones() {
    let mut runner = TestRunner::new(seeded(0));
    let random = (0..100).map(|_| boards().new_tree(&mut runner).unwrap().current());
    for puzzle in regular_boards().into_iter().chain(random) {
        assert_eq!(canonical(&puzzle), brute_force(&puzzle), "{puzzle}");
    }
}

#[test]
fn boards_with_vast_numbers_of_ties_have_one_form() {
    for puzzle in regular_boards() {
        assert_eq!(canonical(&disguise(&puzzle, 1)), canonical(&puzzle), "{puzzle}");
    }
    assert_eq!(canonical(&nine(|_, _| 7)), nine(|_, _| 1));
    assert_eq!(canonical(&nine(|row, _| 9 - row)), nine(|row, _| row + 1));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_disguise_has_the_same_form(puzzle in boards(), seed: u64) {
        let form = canonical(&puzzle);
        prop_assert_eq!(&canonical(&disguise(&puzzle, seed)), &form);
        prop_assert_eq!(&canonical(&form), &form);
        prop_assert_eq!(form.givens().clue_count(), puzzle.givens().clue_count());
    }

    #[test]
    fn marks_are_relabelled_with_the_givens(marks in prop::collection::vec(0..16u32, 16), given in 0..=4u8, seed: u64) {
        let rules = Rules::classic(4).unwrap().with_constraints([Constraint::Marks { digits: marks.into_iter().map(Digits::from_bits).collect() }]).unwrap();
        let blank = Puzzle::with_rules(Grid::from_cells(&[0; 16]).unwrap(), rules).unwrap();
        let puzzle = blank.with_given(Cell::new(1, 2), given).unwrap();
        prop_assert_eq!(canonical(&disguise(&puzzle, seed)), canonical(&puzzle));
    }
}

#[test]
fn a_disguised_solution_is_a_solution_at_any_box_shape() {
    for (height, width) in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (5, 5)] {
        let size = height * width;
        let digit = |at: usize| ((at / size % height * width + at / size / height + at % size) % size + 1) as u8;
        let grid = Grid::from_cells(&(0..size * size).map(digit).collect::<Vec<u8>>()).unwrap();
        let solved = Puzzle::with_rules(grid, Rules::boxes(height, width).unwrap()).unwrap();
        let copies: Vec<Puzzle> = (0..8).map(|seed| disguise(&solved, seed)).collect();
        assert!(copies.iter().all(|copy| is_solution(copy, copy.givens())));
        assert!(copies.iter().unique().count() > 4);
    }
}

#[test]
fn variants_keep_their_cells_in_place_and_cages_keep_their_digits() {
    let grid: Grid = "3..2.4..........".parse().unwrap();
    let rules = Rules::classic(4)
        .unwrap()
        .with_constraints([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}])
        .unwrap();
    let diagonal = Puzzle::with_rules(grid.clone(), rules.clone()).unwrap();
    assert_eq!(canonical(&diagonal).to_string(), "1..2.3..........");
    assert_eq!(canonical(&diagonal).rules(), &rules);
    let killer =
        Puzzle::with_rules(grid, rules.with_constraints([Constraint::Cage(Cage::new(3, [Cell::new(0, 0)]))]).unwrap())
            .unwrap();
    assert_eq!((canonical(&killer), disguise(&killer, 3)), (killer.clone(), killer.clone()));
    assert_eq!([&diagonal, &killer].map(Equivalence::of), [Equivalence::Relabelling, Equivalence::Identity]);
}

#[test]
fn each_symmetry_has_its_orbit_and_holds_for_that_orbit_alone() {
    let expected = ["r1c2", "r1c2 r9c8", "r1c2 r2c9 r8c1 r9c8", "r1c2 r1c8", "r1c2 r9c2", "r1c2 r2c1", "r1c2 r8c9"];
    for (&symmetry, expected) in Symmetry::ALL.iter().zip_eq(expected) {
        let orbit = symmetry.orbit(Cell::new(0, 1), 9);
        assert_eq!(orbit.iter().join(" "), expected);
        assert_eq!(symmetry.orbit(Cell::new(4, 4), 9), [Cell::new(4, 4)]);
        assert_eq!(symmetry.name().parse(), Ok(symmetry));
        let puzzle = nine(|row, column| usize::from(orbit.contains(&Cell::new(row as u8, column as u8))));
        for &other in Symmetry::ALL {
            let implied = other == Symmetry::None || (symmetry, other) == (Symmetry::Rotate90, Symmetry::Rotate180);
            assert_eq!(other.holds_for(puzzle.givens()), other == symmetry || implied, "{symmetry} {other}");
        }
    }
    assert!(Symmetry::Mirror.orbit(Cell::new(0, 9), 9).is_empty());
    assert!("spiral".parse::<Symmetry>().unwrap_err().to_string().contains("rotate180, rotate90"));
}
