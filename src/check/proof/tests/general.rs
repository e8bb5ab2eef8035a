//! Soundness on any board: branches, diagrams, extra cells and other digits.

use super::soundness::formula;
use super::{Axioms, FormulaCheck, define};
use crate::boards::{BOARDS, general_board_with};
use crate::check::proof::beyond_proof;
use crate::puzzle::Puzzle;
use arbitrary::Unstructured;
use itertools::Itertools;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use varisat::{ExtendFormula, Lit, Solver};

fn solver(clauses: &[Vec<i32>]) -> Solver<'static> {
    let mut solver = Solver::new();
    for clause in clauses {
        solver.add_clause(&clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)).collect_vec());
    }
    solver
}

/// Some of the ways in which models of the clauses set the first variables.
fn fillings(clauses: &[Vec<i32>], variables: usize) -> Vec<Vec<Lit>> {
    let mut solver = solver(clauses);
    let next = || {
        let filling = solver.solve().unwrap().then(|| solver.model().unwrap()[..variables].to_vec())?;
        solver.add_clause(&filling.iter().map(|&literal| !literal).collect_vec());
        Some(filling)
    };
    std::iter::from_fn(next).take(12).collect()
}

#[test]
fn the_altered_clauses_that_are_accepted_lose_no_solution() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(24);
    let (mut accepted, mut rejected) = (0, 0);
    let kinds = ["or", "or", "or", "table", "regex", "automaton", "contains", "count-distinct", "anti-taxicab", "cage"];
    for (board, kind) in BOARDS.into_iter().cartesian_product(kinds) {
        let mut bytes = [0; 4000];
        random.fill_bytes(&mut bytes);
        let rules = general_board_with(&mut Unstructured::new(&bytes), board, &[kind]).unwrap().rules().clone();
        let geometry = rules.geometry();
        let puzzle = Puzzle::with_rules(crate::Grid::blank(&geometry), rules).unwrap();
        if beyond_proof(puzzle.rules().constraints()).is_some() {
            continue;
        }
        let (definitions, mut clauses) = formula(&puzzle);
        let fillings = fillings(&clauses, geometry.cell_count() * geometry.digit_count());
        if fillings.is_empty() {
            continue;
        }
        let mut axioms = Axioms::new(&puzzle, None);
        definitions.iter().for_each(|line| define(&mut axioms, line).unwrap());
        let variables = axioms.variables() as i32;
        // The clauses of the constraint come last.
        for clause in clauses.iter().rev().take(150).filter(|clause| !clause.is_empty()).cloned().collect_vec() {
            let at = random.next_u32() as usize % clause.len();
            let (literal, stranger) = (clause[at], 1 + (random.next_u32() % variables as u32) as i32);
            for other in [0, -literal, literal - 1, literal + 1, stranger, -stranger] {
                let mut altered = clause.clone();
                altered[at] = other;
                let altered = altered.into_iter().filter(|literal| (1..=variables).contains(&literal.abs()));
                let altered = altered.sorted().dedup().collect_vec();
                let is_accepted = axioms.justify(&altered);
                *if is_accepted { &mut accepted } else { &mut rejected } += 1;
                clauses.extend(is_accepted.then_some(altered));
            }
        }
        let mut solver = solver(&clauses);
        for filling in fillings {
            solver.assume(&filling);
            assert!(solver.solve().unwrap(), "{}", puzzle.to_json());
        }
    }
    assert!(accepted > 2000 && rejected > 2000, "{accepted} {rejected}");
}

fn with_rule(constraint: &str) -> Puzzle {
    Puzzle::from_json(&format!(r#"{{"givens": "................", "constraints": [{constraint}]}}"#)).unwrap()
}

#[test]
fn a_diagram_must_have_a_walk_for_all_that_its_rule_allows() {
    let machine = r#"{"start": [0], "accept": [3], "moves": [[0, [1], 1], [2, [2, 3], 3]], "breaks": [[1, 2]]}"#;
    for rule in [
        r#"{"type": "table", "cells": ["r1c1", "r1c2"], "allowed": [[1, 2], [1, 3]]}"#.to_owned(),
        r#"{"type": "regex", "cells": ["r1c1", "r1c2"], "pattern": "1(2|3+)"}"#.to_owned(),
        format!(r#"{{"type": "automaton", "segments": [["r1c1"], ["r1c2"]], "machine": {machine}}}"#),
    ] {
        let puzzle = with_rule(&rule);
        let named = |layers: &str| define(&mut Axioms::new(&puzzle, None), &format!("walk 1 rule 1 {layers}"));
        assert_eq!(named("[[[0,[1],5]],[[5,[2,3,4],0]]]"), Ok(()));
        // In the last, the first move for the digit 1 leads nowhere.
        for layers in
            ["[[[0,[1],5]],[[5,[2],0]]]", "[[[0,[1],5]],[[4,[2,3],0]]]", "[[[0,[1],4],[0,[1],5]],[[5,[2,3],0]]]"]
        {
            assert!(named(layers).unwrap_err().contains("has no walk"), "{rule} {layers}");
        }
        assert!(named("[[[0,[1],5]]]").unwrap_err().contains("a layer for each cell"));
    }
}

#[test]
fn what_a_branch_says_holds_only_where_it_is_supposed() {
    let sum = |sum| format!(r#"{{"type": "sum", "cells": ["r1c1", "r1c2"], "sum": {sum}}}"#);
    let puzzle = with_rule(&format!(r#"{{"type": "or", "of": [{}, {}]}}"#, sum(3), sum(7)));
    let mut axioms = Axioms::new(&puzzle, None);
    for line in
        ["var 65 rule 1 branch 1", "var 66 rule 1 branch 2", "within 66", "sum 1 = 1 r1c1 1 r1c2", "var 67 sum 1 >= 7"]
    {
        define(&mut axioms, line).unwrap();
    }
    assert!(axioms.justify(&[65, 66]) && axioms.justify(&[-66, 67]));
    let false_ones: [&[i32]; 5] = [&[65], &[67], &[-65, 67], &[66, 67], &[-65, -1]];
    assert_eq!(false_ones.iter().find(|clause| axioms.justify(clause)), None);
    define(&mut axioms, "within 65").unwrap();
    assert!(define(&mut axioms, "sum 1 = 1 v67").unwrap_err().contains("another branch"));

    let twice = b"c var 65 rule 1 branch 1\nc var 66 rule 01 branch 1\n";
    assert!(FormulaCheck::new(&puzzle, None).unwrap().feed(twice).unwrap_err().contains("has a variable already"));
}
