//! Certificates and exports for every kind of constraint on every sort of board.

use super::general::{boards, from_iss, rounds};
use crate::boards::{BOARDS, GENERAL_KINDS, KINDS};
use crate::check::proof::beyond_proof;
use crate::*;
use itertools::Itertools;
use varisat::Solver;

/// Backtracking is the second engine because it has the least to build.
fn verifier() -> Verifier {
    Verifier::new().engines([Engine::Backtrack, Engine::Sat])
}

fn checked(certificate: &Certificate) -> Result<(Puzzle, Verdict), ProofError> {
    check_proof(certificate.manifest(), certificate.formula(), certificate.proof())
}

fn manifest(certificate: &Certificate) -> String {
    String::from_utf8(certificate.manifest().to_vec()).unwrap()
}

/// With givens added until there is at most one solution, whose proof then needs every clause to be justified.
fn pinned(mut puzzle: Puzzle) -> Puzzle {
    while let Verdict::Multiple(first, second) = verifier().verify(&puzzle).unwrap().into_verdict() {
        let cell = first.differing(&second)[0];
        puzzle = puzzle.with_cell(cell, first.get(cell)).unwrap();
    }
    puzzle
}

#[track_caller]
fn assert_proven_or_refused_by_name(puzzle: &Puzzle) {
    match (verifier().prove(puzzle), beyond_proof(puzzle.rules().constraints())) {
        (Ok(certificate), _) => {
            assert_eq!(checked(&certificate).unwrap(), (puzzle.clone(), certificate.verdict().clone()))
        }
        (Err(error @ ProofError::Unsupported(_)), Some(kind)) => assert!(error.to_string().contains(kind.name())),
        (Err(error), _) => panic!("{error}\n{}", puzzle.to_json()),
    }
}

#[test]
fn every_kind_on_every_board_is_proven_or_refused_by_name() {
    let kinds = KINDS.into_iter().chain(GENERAL_KINDS).map(|kind| (kind, 1));
    for ((kind, draws), board) in kinds.chain([("or", 12), ("regex", 3), ("automaton", 3)]).cartesian_product(BOARDS) {
        for (puzzle, _) in boards(board, vec![kind], draws * rounds()) {
            assert_proven_or_refused_by_name(&pinned(puzzle));
        }
    }
}

#[test]
fn boards_of_one_digit_and_units_that_outnumber_the_digits_are_proven() {
    let sum = |sum| format!(r#"{{"type": "sum", "cells": ["r1c1", "r2c2"], "sum": {sum}}}"#);
    let rule = |name| format!(r#"{{"type": "{name}"}}"#);
    for (highest, rule, verdict) in [
        (1, sum(2), "unique"),
        (1, sum(3), "unsolvable"),
        (1, rule("anti-king"), "unsolvable"),
        (2, rule("main-diagonal"), "unsolvable"),
        (2, r#"{"type": "or", "of": []}"#.to_owned(), "unsolvable"),
    ] {
        let board = format!(r#""dimensions": [3, 3], "houses": "none", "digit_range": [1, {highest}]"#);
        let puzzle =
            Puzzle::from_json(&format!(r#"{{"givens": ".........", {board}, "constraints": [{rule}]}}"#)).unwrap();
        assert_eq!(verifier().encoding(Encoding::Full).verify(&puzzle).unwrap().verdict().name(), verdict);
        assert_eq!(checked(&verifier().prove(&puzzle).unwrap()).unwrap().1.name(), verdict);
    }
}

#[test]
fn an_export_has_a_model_just_if_there_is_a_solution_and_the_model_decodes() {
    for (kind, board) in GENERAL_KINDS.into_iter().cartesian_product(BOARDS) {
        for (puzzle, count) in boards(board, vec![kind], rounds()) {
            let mut solver = Solver::new();
            solver.add_dimacs_cnf(to_dimacs(&puzzle).as_bytes()).unwrap();
            assert_eq!(solver.solve().unwrap(), count > 0, "{}", puzzle.to_json());
            if let Some(model) = solver.model() {
                decode_model(&puzzle, &model.iter().join(" ")).unwrap();
            }
        }
    }
}

#[test]
fn a_manifest_keeps_extra_givens_and_tells_solutions_apart_as_the_puzzle_does() {
    let json = r#"{"givens": "1234341223414123", "extra_givens": "2.", "extra_cells": [{"name": "s", "count": 2}]}"#;
    let puzzle = Puzzle::from_json(json).unwrap();
    let several = verifier().prove(&puzzle).unwrap();
    assert_eq!(checked(&several).unwrap(), (puzzle.clone(), several.verdict().clone()));
    assert_eq!(several.verdict().name(), "multiple");
    let as_working = manifest(&several).replace(r#""count":2"#, r#""count":2,"working":true"#);
    let flaw = check_proof(as_working.as_bytes(), &b""[..], &b""[..]).unwrap_err();
    assert!(flaw.to_string().contains("the same grid"), "{flaw}");

    let one = verifier().prove(&puzzle.with_extra_as_working()).unwrap();
    assert_eq!(checked(&one).unwrap().1.name(), "unique");
    let as_counted = manifest(&one).replace(r#","working":true"#, "");
    let flaw = check_proof(as_counted.as_bytes(), one.formula(), one.proof()).unwrap_err();
    assert!(flaw.to_string().contains("neither follows"), "{flaw}");
}

#[test]
fn a_certificate_keeps_what_was_not_read_and_has_the_earliest_version_that_it_can() {
    let version = |certificate: &Certificate| {
        serde_json::from_slice::<serde_json::Value>(certificate.manifest()).unwrap()["version"].clone()
    };
    for (rules, expected) in [("", 1), (".AntiKing", 2), (".Or.~R1C1_1.~R1C2_1.End", 3)] {
        let certificate = verifier().prove(&from_iss(&format!(".Shape~4x4{rules}"))).unwrap().with_unread(Vec::new());
        assert!(version(&certificate) == expected && !manifest(&certificate).contains("unread"), "{rules}");

        let (unread, folder) = (vec!["a \"fog\" rule\n".to_owned()], tempfile::tempdir().unwrap());
        let noted = certificate.with_unread(unread.clone());
        noted.save(&folder).unwrap();
        assert!(version(&noted) == 3 && noted.unread() == unread);
        assert_eq!(Certificate::check_in(&folder).unwrap().2, unread);
    }
}
