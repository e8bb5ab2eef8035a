//! Every engine, encoding and SIMD level against every other.

use crate::boards::{board, classic_board};
use crate::support::{puzzle, seeded};
use arbitrary::Unstructured;
use ninefold::internal::{SimdLevel, disguise};
use ninefold::{Count, Encoding, Engine, Outcome, Puzzle, Verdict, Verifier, clashes};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::collections::BTreeSet;

fn boards(make: fn(&mut Unstructured<'_>) -> arbitrary::Result<Puzzle>) -> impl Strategy<Value = Puzzle> {
    prop::collection::vec(any::<u8>(), 512).prop_map(move |bytes| make(&mut Unstructured::new(&bytes)).unwrap())
}

fn sample(strategy: impl Strategy<Value = Puzzle>, count: usize) -> Vec<Puzzle> {
    let mut runner = TestRunner::new(seeded(1));
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

fn only(engine: Engine) -> Verifier {
    Verifier::new().engines([engine])
}

fn verdicts(outcomes: Vec<Result<Outcome, ninefold::Disagreement>>) -> Vec<Verdict> {
    outcomes.into_iter().map(|outcome| outcome.unwrap().into_verdict()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_engines_agree_on_any_board(puzzle in boards(board)) {
        // Plain backtracking can take minutes on a sparse grid.
        let is_dense = puzzle.size() <= 6 || puzzle.givens().clue_count() * 3 > puzzle.size().pow(2);
        let engines = &Engine::SOLVERS[..if is_dense { 4 } else { 3 }];
        let verifier = Verifier::new().engines(engines.iter().copied());
        let outcome = verifier.verify(&puzzle).unwrap();
        prop_assert_eq!(outcome.engines(), engines);
        prop_assert!(clashes(&puzzle).is_empty() || *outcome.verdict() == Verdict::Unsolvable);
        let counted = verifier.count(&puzzle, 20).unwrap();
        prop_assert_eq!(counted.engines(), engines);
    }

    #[test]
    fn symmetries_keep_the_verdict_and_the_count(puzzle in boards(classic_board), seed: u64) {
        let (native, other) = (only(Engine::Native), disguise(&puzzle, seed));
        prop_assert_eq!(ninefold::verify(&puzzle).unwrap().name(), ninefold::verify(&other).unwrap().name());
        prop_assert_eq!(native.count(&puzzle, 50).unwrap().count(), native.count(&other, 50).unwrap().count());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_whole_formula_agrees_with_the_native_engine(puzzle in boards(board)) {
        prop_assert!(Verifier::new().encoding(Encoding::Full).count(&puzzle, 5).unwrap().is_cross_checked());
    }
}

#[test]
fn the_boards_show_every_verdict_and_every_extreme() {
    for puzzles in [sample(boards(board), 300), sample(boards(classic_board), 300)] {
        let kinds =
            puzzles.iter().zip(verdicts(only(Engine::Native).verify_batch(&puzzles))).map(|(puzzle, verdict)| {
                match puzzle.givens().clue_count() {
                    0 => "empty",
                    _ if !clashes(puzzle).is_empty() => "clashing",
                    clues if clues == puzzle.size().pow(2) => "full",
                    _ => verdict.name(),
                }
            });
        assert_eq!(
            Vec::from_iter(BTreeSet::from_iter(kinds)),
            ["clashing", "empty", "full", "multiple", "unique", "unsolvable"]
        );
    }
}

#[test]
fn every_simd_level_gives_the_same_results_and_agrees_with_sat() {
    let puzzles = sample(boards(classic_board), 700);
    let expected = verdicts(Verifier::new().verify_batch(&puzzles));
    for simd in SimdLevel::available() {
        let verifier = Verifier::new().engines([Engine::Native, Engine::Crook]).simd(simd);
        assert_eq!(verdicts(verifier.verify_batch(&puzzles)), expected, "{simd}");
    }
}

#[test]
fn a_batch_gives_what_its_puzzles_give_one_at_a_time() {
    let (puzzles, native) = (sample(boards(board), 900), only(Engine::Native));
    let together = verdicts(native.verify_batch(&puzzles));
    assert_eq!(verdicts(native.clone().threads(3).verify_all(&puzzles)), together);
    for (puzzle, expected) in puzzles.iter().zip(&together) {
        assert_eq!(verdicts(native.verify_batch([puzzle]))[0], *expected);
        match native.verify(puzzle).unwrap().into_verdict() {
            Verdict::Multiple(..) => assert_eq!(expected.name(), "multiple"),
            verdict => assert_eq!(verdict, *expected),
        }
    }
    assert!(native.verify_all(&[]).is_empty());
}

#[test]
fn every_engine_counts_all_288_grids_of_size_four() {
    let empty = puzzle(&".".repeat(16));
    let full = only(Engine::Sat).encoding(Encoding::Full);
    for verifier in Engine::SOLVERS.iter().map(|&engine| only(engine)).chain([full]) {
        let count = |limit| verifier.count(&empty, limit).unwrap().count();
        assert_eq!([count(289), count(288), count(1)], [Count::Exactly(288), Count::AtLeast(288), Count::AtLeast(1)]);
    }
}
