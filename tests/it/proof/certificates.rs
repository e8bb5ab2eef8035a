use super::{MULTIPLE, UNIQUE, UNSOLVABLE, assortment, blank, caged, with_each_verdict};
use crate::boards::{KINDS, board_with};
use crate::support::{data, puzzle, seeded};
use arbitrary::Unstructured;
use itertools::Itertools;
use ninefold::{Constraint, ProofError, Puzzle, Reader, Rules, Verdict, Verifier, check_proof, check_proof_in};
use proptest::prelude::{any, prop, prop_assert_eq, proptest};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::sync::LazyLock;

/// The manifest, the formula and the proof.
type Files = [String; 3];

fn files(puzzle: &Puzzle) -> Files {
    let certificate = Verifier::new().prove(puzzle).unwrap();
    [certificate.manifest(), certificate.formula(), certificate.proof()]
        .map(|text| str::from_utf8(text).unwrap().into())
}

fn check([manifest, formula, proof]: &Files) -> Result<(Puzzle, Verdict), ProofError> {
    check_proof(manifest.as_bytes(), formula.as_bytes(), proof.as_bytes())
}

/// Why the certificate is rejected once `old` has become `new` in one of its files.
#[track_caller]
fn flaw_after(files: &Files, file: usize, old: &str, new: &str) -> String {
    let mut files = files.clone();
    assert!(files[file].contains(old), "{old} is not in {}", files[file]);
    files[file] = files[file].replacen(old, new, 1);
    match check(&files) {
        Err(ProofError::Rejected(flaw)) => flaw,
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_verdict_is_proven_under_every_rule() {
    for (puzzle, verdict) in assortment() {
        let (proven, found) = check(&files(&puzzle)).unwrap_or_else(|error| panic!("{puzzle:?}: {error}"));
        assert_eq!((proven, found.name()), (puzzle, verdict));
    }
}

#[test]
fn every_kind_of_constraint_is_proven() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(13);
    let mut bytes = [0; 2048];
    for (kind, shape) in KINDS.into_iter().cartesian_product([(2, 2), (2, 2), (1, 5), (2, 3), (3, 2)]) {
        random.fill_bytes(&mut bytes);
        let kinds = [kind, KINDS[usize::from(bytes[0]) % KINDS.len()]];
        let mut puzzle = board_with(&mut Unstructured::new(&bytes[1..]), shape, &kinds).unwrap();
        let verifier = Verifier::new().engines([ninefold::Engine::Sat]);
        while let Verdict::Multiple(first, second) = verifier.verify(&puzzle).unwrap().into_verdict() {
            let cell = first.differing(&second)[0];
            puzzle = puzzle.with_given(cell, first.get(cell).unwrap()).unwrap();
        }
        let certificate = verifier.prove(&puzzle).unwrap_or_else(|error| panic!("{}: {error}", puzzle.to_json()));
        let (proven, _) = check_proof(certificate.manifest(), certificate.formula(), certificate.proof()).unwrap();
        assert_eq!(proven, puzzle);
    }
}

#[test]
fn certificates_of_version_1_still_check() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/proof/version-1");
    for name in ["classic", "killer", "jigsaw", "unsolvable", "multiple"] {
        let (puzzle, verdict) = check_proof_in(folder.join(name)).unwrap();
        assert_eq!(verdict.name(), ninefold::verify(&puzzle).unwrap().name(), "{name}");
    }
}

#[test]
fn a_formula_that_would_be_huge_is_given_up() {
    let cells = (0..25).cartesian_product(0..25).map(|(row, column)| ninefold::Cell::new(row, column)).collect();
    let sum = ninefold::Constraint::Sum { cells, sum: 5_000_000, coefficients: (376..=1000).collect() };
    let puzzle = blank(Rules::classic(25).unwrap().with_constraints([sum]).unwrap());
    assert_eq!(
        ninefold::try_to_dimacs(&puzzle).unwrap_err().to_string(),
        "the formula for these rules would be too large"
    );
    let outcome = Verifier::new().engines([ninefold::Engine::Sat]).verify(&puzzle).unwrap();
    assert_eq!(outcome.verdict().name(), "undecided");
}

#[test]
fn the_manifest_has_its_promised_form() {
    let expected = r#"{
  "format": "ninefold-certificate",
  "version": 1,
  "puzzle": "1..4..1..3..4..3",
  "rules": {"box":[2,2]},
  "claim": "unique",
  "witnesses": ["1234341223414123"]
}
"#;
    assert_eq!(files(&puzzle("1..4..1..3..4..3"))[0], expected);
}

#[test]
fn a_changed_given_solution_or_claim_is_rejected() {
    let unique = files(&puzzle(UNIQUE));
    assert!(flaw_after(&unique, 0, "4...3", "....3").contains("neither follows"));
    assert!(flaw_after(&unique, 0, "4...3", "6...3").contains("does not solve"));
    assert!(flaw_after(&unique, 0, "[\"46", "[\"64").contains("does not solve"));
    assert!(flaw_after(&unique, 0, "unique", "unsolvable").contains("the claim must be"));
    let mut denied = unique.clone();
    denied[0] = files(&puzzle(UNSOLVABLE))[0].replace(UNSOLVABLE, UNIQUE);
    assert!(check(&denied).unwrap_err().to_string().contains("neither follows"));
    assert!(flaw_after(&files(&puzzle(UNSOLVABLE)), 0, ".....5", ".....2").contains("neither follows"));
}

#[test]
fn an_added_clause_or_a_cut_proof_is_rejected() {
    let unique = files(&puzzle(UNIQUE));
    assert!(flaw_after(&unique, 1, "\n4 0\n", "\n4 0\n15 0\n").contains("neither follows"));
    assert!(flaw_after(&unique, 1, "\n4 0\n", "\n4 0\n4 0\n").contains("but its header says"));
    let proof = unique[2].trim_end();
    let last_line = proof.rfind('\n').unwrap();
    for kept in [0, proof.len() / 2, last_line, proof.len() - 1] {
        assert!(flaw_after(&unique, 2, proof, &proof[..kept]).contains("proof"), "{kept}");
    }
}

#[test]
fn a_dropped_or_changed_rule_is_rejected() {
    let rules = caged(Rules::classic(6).unwrap().with_constraints([Constraint::MainDiagonal {}]).unwrap(), 3);
    let Constraint::Cage(cage) = &rules.constraints()[1] else { panic!("the cages follow the diagonal") };
    let sum = cage.sum();
    let [_, _, (unsolvable, _)] = with_each_verdict(blank(rules));
    let files = files(&unsolvable);
    assert!(flaw_after(&files, 0, "\"main\"", "\"anti\"").contains("neither follows"));
    assert!(flaw_after(&files, 0, "[2,3]", "[3,2]").contains("neither follows"));
    assert!(
        flaw_after(&files, 0, &format!("\"sum\":{sum}"), &format!("\"sum\":{}", if sum == 7 { 8 } else { 7 }))
            .contains("neither follows")
    );
    assert!(flaw_after(&files, 1, "set 1 holds 1\n", "set 1 holds 2\n").contains("neither follows"));
    assert!(flaw_after(&files, 0, "\"diagonals\"", "\"antiknight\"").contains("the manifest"));
}

#[test]
fn witnesses_must_be_two_different_solutions() {
    let multiple = files(&puzzle(MULTIPLE));
    let Ok((_, Verdict::Multiple(first, second))) = check(&multiple) else { panic!() };
    let (first, second) = (first.to_string(), second.to_string());
    assert!(flaw_after(&multiple, 0, &second, &first).contains("the same grid"));
    assert!(flaw_after(&multiple, 0, &second, MULTIPLE).contains("second witness"));
    assert!(flaw_after(&multiple, 0, &first, "1234341223414123").contains("first witness"));
}

#[test]
fn a_manifest_is_read_strictly() {
    let mut files = files(&puzzle(MULTIPLE));
    assert!(flaw_after(&files, 0, "\"claim\"", "\"diagonals\": true, \"claim\"").contains("unknown field"));
    assert!(flaw_after(&files, 0, "\"claim\"", "\"puzzle\": \"\", \"claim\"").contains("duplicate field"));
    assert!(flaw_after(&files, 0, "\"box\"", "\"givens\": \"\", \"box\"").contains("unknown field"));
    files[0] = files[0].replace("\"version\": 1", "\"version\": 4, \"new\": true");
    assert!(matches!(check(&files), Err(ProofError::Version(4))));
}

#[test]
fn saving_replaces_the_earlier_certificate_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    for (line, verdict, files) in [(UNIQUE, "unique", 4), (MULTIPLE, "multiple", 2)] {
        Verifier::new().prove(&puzzle(line)).unwrap().save(&folder).unwrap();
        assert_eq!(check_proof_in(&folder).unwrap().1.name(), verdict);
        assert_eq!(folder.path().read_dir().unwrap().count(), files);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_certificate_is_rejected_or_still_true(
        edits in prop::collection::vec((0..3usize, any::<prop::sample::Index>(), "[-0-4 .d\n]{0,2}"), 1..3),
    ) {
        static INTACT: LazyLock<Files> =
            LazyLock::new(|| files(&with_each_verdict(blank(caged(Rules::classic(4).unwrap(), 2)))[1].0));
        let mut files = INTACT.clone();
        for (file, at, new) in edits {
            let at = at.index(files[file].len());
            files[file].replace_range(at..=at, &new);
        }
        if let Ok((puzzle, verdict)) = check(&files) {
            prop_assert_eq!(ninefold::verify(&puzzle).unwrap(), verdict);
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn hard_and_large_puzzles_are_proven_unique() {
    for (path, step) in [("bench/top1465.txt", 5), ("sets/16x16-100.txt", 20), ("sets/25x25-12.txt", 12)] {
        for record in Reader::open(data(path)).unwrap().step_by(step) {
            let (_, verdict) = check(&files(record.unwrap().puzzle().unwrap())).unwrap();
            assert_eq!(verdict.name(), "unique");
        }
    }
}
