//! Whatever clause the checker accepts is true of every solution. Here the solutions come from brute force, and the
//! helpers' truths from a plain reading of their definitions.

use super::{Axioms, FormulaCheck, define, four, latin_squares, puzzle};
use crate::boards::{KINDS, board_with};
use crate::check::is_solution;
use crate::puzzle::{Cage, Cell, Constraint, Grid, Puzzle, Rules};
use arbitrary::Unstructured;
use itertools::Itertools;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

const BLANK: &str = "................";

/// The lines of a formula that define something, without their `c`, and its clauses.
pub(super) fn formula(puzzle: &Puzzle) -> (Vec<String>, Vec<Vec<i32>>) {
    let text = crate::to_dimacs(puzzle);
    let is_definition = |line: &&str| {
        ["c var ", "c sum ", "c set ", "c walk ", "c within "].iter().any(|start| line.starts_with(start))
    };
    let clause = |line: &str| line.split(' ').flat_map(str::parse).filter(|&literal| literal != 0).collect();
    let clauses = text.lines().filter(|line| !line.starts_with(['c', 'p'])).map(clause).collect();
    (text.lines().filter(is_definition).map(|line| line[2..].to_owned()).collect(), clauses)
}

/// For each cell of the constraint, its digit if it counts.
fn counted(constraint: &Constraint, grid: &Grid) -> Vec<Option<i64>> {
    let line = constraint.cells().iter().map(|&cell| i64::from(grid.get(cell).unwrap())).collect_vec();
    let has_crust = |part: &[i64]| part.contains(&1) || part.contains(&(grid.size() as i64));
    let counts = |at: usize| match constraint {
        Constraint::Sandwich { .. } => has_crust(&line[..at]) && has_crust(&line[at + 1..]),
        Constraint::XSum { .. } => (at as i64) < line[0],
        Constraint::Skyscraper { .. } => line[..at].iter().all(|&before| before < line[at]),
        _ => true,
    };
    (0..line.len()).map(|at| counts(at).then_some(line[at])).collect()
}

/// The truth of every variable in that grid.
fn truths(definitions: &[String], grid: &Grid) -> Vec<bool> {
    let mut truths = grid.cells().iter().flat_map(|&held| (1..=4).map(move |digit| digit == held)).collect_vec();
    let (mut sums, mut sets) = (Vec::<i64>::new(), Vec::new());
    let number = |word: &str| word.parse::<i64>().unwrap();
    let index = |word: &str| number(word) as usize - 1;
    let digit_in = |cell: &str| i64::from(grid.get(cell.parse().unwrap()).unwrap());
    for line in definitions {
        match line.split(' ').collect_vec()[..] {
            ["set", _, json] => sets.push(counted(&serde_json::from_str(json).unwrap(), grid)),
            ["sum", _, "=", ref terms @ ..] => {
                let value = |operand: &str| match operand.split_at(1) {
                    ("s", sum) => sums[index(sum)],
                    ("v", variable) => truths[index(variable)].into(),
                    _ => digit_in(operand),
                };
                sums.push(terms.chunks(2).map(|term| number(term[0]) * value(term[1])).sum());
            }
            ["var", _, "digit", cell, ">=", least] => truths.push(digit_in(cell) >= number(least)),
            ["var", _, "sum", sum, ">=", least] => truths.push(sums[index(sum)] >= number(least)),
            ["var", _, "set", set, "counts", place] => truths.push(sets[index(set)][index(place)].is_some()),
            ["var", _, "set", set, verb, stated, ref tally @ ..] => {
                let (digits, stated) =
                    (sets[index(set)].iter().flatten().copied().unique().collect_vec(), number(stated));
                let below = digits.iter().filter(|&&digit| digit < stated);
                let makes_tally = match tally {
                    [_, count, _, sum] => [below.clone().count() as i64, below.sum()] == [number(count), number(sum)],
                    _ => true,
                };
                truths.push(match verb {
                    "size" => digits.len() as i64 == stated,
                    _ => digits.contains(&stated) == (verb == "holds") && makes_tally,
                });
            }
            _ => panic!("{line}"),
        }
    }
    truths
}

fn blank_board(random: &mut Xoshiro256PlusPlus, kinds: &[&str]) -> Puzzle {
    let mut bytes = [0; 1024];
    random.fill_bytes(&mut bytes);
    puzzle(BLANK, board_with(&mut Unstructured::new(&bytes), (2, 2), kinds).unwrap().rules().clone())
}

#[test]
fn an_altered_clause_is_accepted_only_if_it_is_still_true() {
    let (mut random, grids) = (Xoshiro256PlusPlus::seed_from_u64(13), latin_squares());
    let (mut accepted, mut rejected) = (0, 0);
    for kind in KINDS.into_iter().flat_map(|kind| [kind; 6]) {
        let puzzle = blank_board(&mut random, &[kind]);
        let (definitions, clauses) = formula(&puzzle);
        let mut axioms = Axioms::new(&puzzle, None);
        definitions.iter().for_each(|line| define(&mut axioms, line).unwrap());
        let solutions = grids.iter().filter(|grid| is_solution(&puzzle, grid));
        let models = solutions.map(|grid| truths(&definitions, grid)).collect_vec();
        let variables = axioms.variables() as i32;
        // The clauses of the rows and columns come first, and are the same every time.
        for clause in clauses.iter().skip(300) {
            assert!(axioms.justify(&clause.iter().copied().sorted().collect_vec()), "{clause:?} {}", puzzle.to_json());
            let at = random.next_u32() as usize % clause.len();
            let (literal, stranger) = (clause[at], 1 + (random.next_u32() % variables as u32) as i32);
            for other in [0, -literal, literal - 1, literal + 1, literal - 4, literal + 4, stranger, -stranger] {
                let mut altered = clause.clone();
                altered[at] = other;
                altered.retain(|literal| (1..=variables).contains(&literal.abs()));
                altered.sort_unstable();
                altered.dedup();
                if !axioms.justify(&altered) {
                    rejected += 1;
                    continue;
                }
                accepted += 1;
                let satisfies =
                    |model: &Vec<bool>| altered.iter().any(|&it| model[it.unsigned_abs() as usize - 1] == (it > 0));
                assert!(models.iter().all(satisfies), "{altered:?} {}", puzzle.to_json());
            }
        }
    }
    assert!(accepted > 10_000 && rejected > 10_000, "{accepted} {rejected}");
}

#[test]
fn the_formula_of_another_constraint_is_accepted_only_if_it_loses_no_solution() {
    let (mut random, grids) = (Xoshiro256PlusPlus::seed_from_u64(14), latin_squares());
    let mut rejected = 0;
    for kind in KINDS.into_iter().flat_map(|kind| [kind; 4]) {
        let stated = blank_board(&mut random, &[kind]);
        let json = stated.to_json();
        // Any number in the rules: a cell's row or column, a total, a digit.
        let places = json.match_indices(|each: char| each.is_ascii_digit()).map(|(at, _)| at).collect_vec();
        for &at in places.iter().rev().step_by(places.len() / 4 + 1) {
            let digit = char::from_digit(1 + random.next_u32() % 4, 10).unwrap();
            let Ok(changed) = Puzzle::from_json(&format!("{}{digit}{}", &json[..at], &json[at + 1..])) else {
                continue;
            };
            let mut check = FormulaCheck::new(&stated, None).unwrap();
            if check.feed(crate::to_dimacs(&changed).as_bytes()).is_ok() {
                assert!(grids.iter().all(|grid| !is_solution(&stated, grid) || is_solution(&changed, grid)), "{json}");
            } else {
                rejected += 1;
            }
        }
    }
    assert!(rejected > 100, "{rejected}");
}

#[test]
fn a_cage_may_be_named_once_its_sum_is_derived_and_its_cells_differ() {
    let cage = |cells: [(u8, u8); 2], sum| Cage::new(sum, cells.map(|(row, column)| Cell::new(row, column)));
    let set = |cage: Cage| format!("set 1 {}", serde_json::json!(Constraint::Cage(cage)));
    let caged = puzzle(BLANK, four().with_constraints([Constraint::Cage(cage([(0, 0), (0, 1)], 3))]).unwrap());
    let mut axioms = Axioms::new(&caged, None);
    assert!(define(&mut axioms, &set(cage([(0, 2), (0, 3)], 7))).is_err());
    for line in ["sum 1 = 1 r1c1 1 r1c2 1 r1c3 1 r1c4", "sum 2 = 1 r1c1 1 r1c2", "sum 3 = 1 s1 -1 s2"] {
        define(&mut axioms, line).unwrap();
    }
    assert!(define(&mut axioms, &set(cage([(0, 2), (0, 3)], 6))).is_err());
    assert_eq!(define(&mut axioms, &set(cage([(0, 2), (0, 3)], 7))), Ok(()));

    let apart = [(0, 0), (3, 3)];
    let sum = Constraint::Sum { cells: cage(apart, 4).cells().to_vec(), sum: 4, coefficients: Vec::new() };
    let summed = puzzle(BLANK, four().with_constraints([sum]).unwrap());
    assert!(define(&mut Axioms::new(&summed, None), &set(cage(apart, 4))).is_err());
}

#[test]
fn sums_cannot_overflow_or_fill_the_memory() {
    let plain = puzzle(BLANK, Rules::latin(4).unwrap());
    for terms in ["32767 sN", "1 sN 100 sN"] {
        let mut axioms = Axioms::new(&plain, None);
        define(&mut axioms, "sum 1 = 1 r1c1 7 r2c2").unwrap();
        let line = |last: usize| format!("sum {} = {}", last + 1, terms.replace('N', &last.to_string()));
        let flaw = (1..10).find_map(|last| define(&mut axioms, &line(last)).err());
        assert_eq!(flaw.as_deref(), Some("the sums are too large"));
    }
}
