mod general;
mod soundness;

use super::axioms::Axioms;
use super::lrat::Clauses;
use super::{Flaw, FormulaCheck};
use crate::puzzle::{Cage, Cell, Constraint, Digits, Grid, Puzzle, Rules};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Two 1s in the first row: variables 1 and 13.
const CLASH: &str = "1..1............";
const FORMULA: &str = "c three clauses\np cnf 64 3\n1 0\n13 0\n-1 -13 0\n";

fn puzzle(line: &str, rules: Rules) -> Puzzle {
    Puzzle::with_rules(line.parse().unwrap(), rules).unwrap()
}

fn four() -> Rules {
    Rules::classic(4).unwrap()
}

/// All 576 Latin squares of size 4.
pub(crate) fn latin_squares() -> Vec<Grid> {
    let rows = (1..=4u8).permutations(4).collect_vec();
    let columns_differ = |rows: &Vec<&Vec<u8>>| (0..4).all(|column| rows.iter().map(|row| row[column]).all_unique());
    let grid = |rows: Vec<&Vec<u8>>| Grid::from_rows(&rows).unwrap();
    rows.iter().permutations(4).filter(columns_differ).map(grid).collect()
}

fn define(axioms: &mut Axioms, line: &str) -> Result<(), Flaw> {
    axioms.definitions.read(&line.split(' ').collect_vec())
}

fn check(formula: &str, proof: &str) -> Result<(), Flaw> {
    let puzzle = puzzle(CLASH, four());
    let mut formula_check = FormulaCheck::new(&puzzle, None)?;
    formula.as_bytes().chunks(3).try_for_each(|piece| formula_check.feed(piece))?;
    let mut proof_check = formula_check.finish()?;
    proof.as_bytes().chunks(3).try_for_each(|piece| proof_check.feed(piece))?;
    proof_check.finish()
}

#[test]
fn a_true_proof_passes_in_any_pieces() {
    assert_eq!(check(FORMULA, "4 0 1 2 3 0\n"), Ok(()));
    assert_eq!(check(&FORMULA.replace('\n', "\r\n"), "4 -13 0 1 3 0\n4 d 1 3 0\n\n99999999999 0 4 2 0"), Ok(()));
}

#[test]
fn each_flaw_of_a_proof_is_named() {
    for (proof, flaw) in [
        ("", "ends before the empty clause"),
        ("4 -13 0 1 3 0\n", "ends before the empty clause"),
        ("4 0 1 2 0\n", "do not lead to a contradiction"),
        ("4 0 0\n", "do not lead to a contradiction"),
        ("4 0 3 1 2 0\n", "clause 3 forces nothing"),
        ("4 0 1 2 3", "cut short"),
        ("4 0\n", "cut short"),
        ("3 0 1 2 3 0\n", "does not come after"),
        ("4 0 4 0\n", "there is no clause 4"),
        ("3 d 2 0\n4 0 1 2 3 0\n", "line 2 of the proof: there is no clause 2"),
        ("4 5 0 -3 0\n", "\"-3\" is not a number"),
        ("4 65 0 1 2 3 0\n", "there is no variable 65"),
        ("4 -2147483648 0 1 0\n", "there is no variable 2147483648"),
        ("4 \u{1b}[2J 0 1 0\n", "\"\\u{1b}[2J\" is not a number"),
    ] {
        let found = check(FORMULA, proof).unwrap_err();
        assert!(found.contains(flaw), "{proof:?}: {found}");
    }
}

#[test]
fn each_flaw_of_a_formula_is_named() {
    for (formula, flaw) in [
        ("", "no \"p cnf\" line"),
        ("1 0\n", "expected a comment"),
        ("p cnf 2000000000 1\n", "must count the 64 variables"),
        ("p cnf 64 18446744073709551615\n1 0\n", "has 1 clauses"),
        ("p cnf 64 1\n1\n", "does not end in 0"),
        ("p cnf 64 1\n1 0 13 0\n", "there is no variable 0"),
        ("p cnf 64 1\n0\n", "neither follows"),
        ("p cnf 64 2\n1 0\n-1 0\n", "line 3 of the formula: the clause neither follows"),
        ("c var 65 cage r1c1 holds 1\n", "no cage starts in r1c1"),
        ("c var 1 cage r1c1 holds 1\n", "definition of variable 65"),
    ] {
        let found = check(formula, "4 0 1 2 3 0\n").unwrap_err();
        assert!(found.contains(flaw), "{formula:?}: {found}");
    }
}

#[test]
fn a_line_without_end_is_refused() {
    assert!(check(&"c".repeat(1 << 10), "").unwrap_err().contains("expected a comment"));
    let puzzle = puzzle(CLASH, four());
    assert!(FormulaCheck::new(&puzzle, None).unwrap().feed(&vec![b'c'; 1 << 26]).unwrap_err().contains("too long"));
}

#[test]
fn only_the_true_solution_may_be_blocked() {
    let puzzle = puzzle("1..4..1..3..4..3", four());
    let solution: Grid = "1234341223414123".parse().unwrap();
    let blocking: Vec<i32> =
        (0..).zip(solution.cells()).map(|(at, &digit)| -4 * at - i32::from(digit)).sorted().collect();
    assert!(Axioms::new(&puzzle, Some(&solution)).justify(&blocking));
    assert!(!Axioms::new(&puzzle, Some(&solution)).justify(&blocking[1..]));
    assert!(!Axioms::new(&puzzle, None).justify(&blocking));
    assert!(FormulaCheck::new(&puzzle, Some(&"1324241331424231".parse().unwrap())).is_err());
}

#[test]
fn a_rule_justifies_clauses_only_where_the_puzzle_has_it() {
    let cage = Cage::new(5, [Cell::new(0, 1), Cell::new(1, 2)]);
    let marks = (0..16).map(|cell| if cell == 0 { Digits::only(1) } else { Digits::all(4) });
    let cases: [(Rules, &[i32]); 6] = [
        (four().with_constraints([Constraint::MainDiagonal {}]).unwrap(), &[-61, -1]),
        (four().with_constraints([Constraint::AntiDiagonal {}]).unwrap(), &[13, 25, 37, 49]),
        (Rules::jigsaw(b"aaabacbbdccbdddc").unwrap(), &[-17, -9]),
        (four().with_constraints([Constraint::Cage(cage)]).unwrap(), &[-25, -5]),
        (four().with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }]).unwrap(), &[-2]),
        (Rules::jigsaw(b"aaabacbbdccbdddc").unwrap(), &[1, 5, 9, 17]),
    ];
    let blank = ".".repeat(16);
    for (rules, clause) in cases {
        assert!(Axioms::new(&puzzle(&blank, rules), None).justify(clause), "{clause:?}");
        assert!(!Axioms::new(&puzzle(&blank, four()), None).justify(clause), "{clause:?}");
    }
}

#[test]
fn a_cage_holds_a_digit_exactly_when_one_of_its_cells_does() {
    let cage = Cage::new(5, [Cell::new(0, 0), Cell::new(0, 1)]);
    let other = Cage::new(5, [Cell::new(3, 0), Cell::new(3, 1)]);
    let puzzle = puzzle(&".".repeat(16), four().with_constraints([cage, other].map(Constraint::Cage)).unwrap());
    let mut axioms = Axioms::new(&puzzle, None);
    for definition in [
        "65 cage r1c1 holds 1",
        "66 cage r1c1 lacks 1",
        "67 cage r1c1 holds 4 count 1 sum 2",
        "68 cage r1c1 holds 4",
        "69 cage r4c1 holds 4",
    ] {
        define(&mut axioms, &format!("var {definition}")).unwrap();
    }
    let justified: [&[i32]; 4] = [&[-1, 65], &[-65, 1, 5], &[-65, 68], &[-67]];
    let false_ones: [&[i32]; 8] =
        [&[-9, 65], &[-2, 65], &[1, 65], &[-65, 1], &[-1, 66], &[-4, 67], &[1, 5, 65], &[-65, 69]];
    assert!(justified.iter().all(|clause| axioms.justify(clause)));
    assert_eq!(false_ones.iter().find(|clause| axioms.justify(clause)), None);
}

/// A helper variable's digit, whether it is held, the tally below it if any, and the literal's sign.
type Statement = (u32, bool, Option<(usize, u32)>, bool);

fn statement() -> impl Strategy<Value = Statement> {
    (1..=6u32, any::<bool>(), prop::option::of((0..3usize, 0..6u32)), any::<bool>())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_sum_justifies_just_the_clauses_that_every_combination_satisfies(
        cells in 1..=4usize,
        sum in 0..16u32,
        statements in prop::collection::vec(statement(), 1..4),
    ) {
        let cage = Cage::new(sum, (0..cells).map(|column| Cell::new(0, column as u8)));
        let puzzle = puzzle(&".".repeat(36), Rules::classic(6).unwrap().with_constraints([Constraint::Cage(cage)]).unwrap());
        let (mut axioms, mut clause) = (Axioms::new(&puzzle, None), Vec::new());
        for (number, &(digit, held, below, sign)) in (217..).zip(&statements) {
            let tally = below.map_or(String::new(), |(count, sum)| format!(" count {count} sum {sum}"));
            let definition = format!("{number} cage r1c1 {} {digit}{tally}", if held { "holds" } else { "lacks" });
            define(&mut axioms, &format!("var {definition}")).unwrap();
            clause.push(if sign { number } else { -number });
        }
        clause.sort_unstable();
        let is_true = |set: &[u32], &(digit, held, below, sign): &Statement| {
            let smaller = || set.iter().filter(|&&other| other < digit);
            (set.contains(&digit) == held && below.is_none_or(|tally| tally == (smaller().count(), smaller().sum()))) == sign
        };
        let mut sets = (1..=6).combinations(cells).filter(|set| set.iter().sum::<u32>() == sum);
        prop_assert_eq!(axioms.justify(&clause), sets.all(|set| statements.iter().any(|each| is_true(&set, each))));
    }

    #[test]
    fn no_steps_refute_a_formula_that_has_a_model(
        steps in prop::collection::vec((prop::collection::vec(-3..=3i32, 0..3), prop::collection::vec(1..8u64, 0..5)), 1..30),
    ) {
        let formula: [&[i32]; 4] = [&[1, 2], &[-1, 2], &[-2, 3], &[-3, -2, 1]];
        let mut clauses = Clauses::new(3, formula.map(Box::from).into());
        let mut next = 5;
        for (literals, hints) in steps {
            let line = format!("{next} {} 0 {} 0", literals.iter().join(" "), hints.iter().join(" "));
            if clauses.step(&line.split_whitespace().collect_vec()).is_ok() {
                prop_assert!(literals.iter().any(|&literal| literal > 0), "the only model falsifies {}", line);
                next += 1;
            }
        }
    }
}
