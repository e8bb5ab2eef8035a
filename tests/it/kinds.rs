//! What is built on the engines, under constraints of any kinds.

use crate::boards::{KINDS, board_with, variant_board};
use crate::support::seeded;
use arbitrary::Unstructured;
use ninefold::internal::{Ending, Equivalence, disguise, is_solution};
use ninefold::*;
use proptest::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::time::Duration;

fn small_boards() -> impl Strategy<Value = Puzzle> {
    let board = |bytes: Vec<u8>| variant_board(&mut Unstructured::new(&bytes)).unwrap();
    proptest::collection::vec(any::<u8>(), 3000).prop_map(board).prop_filter("too large", |puzzle| puzzle.size() <= 6)
}

fn native() -> Verifier {
    Verifier::new().engines([Engine::Native])
}

fn verdict(puzzle: &Puzzle) -> Verdict {
    native().verify(puzzle).unwrap().into_verdict()
}

/// By way of JSON Lines and a stored shard.
fn audited_duplicates(puzzles: [&Puzzle; 3]) -> u64 {
    let lines = puzzles.map(Puzzle::to_json).join("\n");
    let reader = ReadOptions::new().read("set", std::io::Cursor::new(lines)).unwrap();
    let records = reader.collect::<Result<Vec<Record>, _>>().unwrap();
    let shard = Auditor::new().examine(Position::default(), &records).unwrap().to_bytes();
    let mut audit = Audit::new();
    audit.add(PartialAudit::from_bytes(&shard).unwrap());
    audit.total("duplicates").unwrap()
}

#[test]
fn every_kind_is_read_audited_and_drawn() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for kind in KINDS {
        let mut boards = (0..100).map(|_| {
            let bytes = Vec::from_iter((0..3000).map(|_| random.next_u32() as u8));
            board_with(&mut Unstructured::new(&bytes), (2, 3), &[kind]).unwrap()
        });
        let has_kind = |puzzle: &Puzzle| puzzle.rules().constraints().iter().any(|it| it.name() == kind);
        let puzzle = boards.find(has_kind).expect(kind);
        let without = Puzzle::with_rules(puzzle.givens().clone(), Rules::classic(6).unwrap()).unwrap();
        assert_eq!(puzzle.to_json().parse::<Puzzle>().unwrap(), puzzle);
        assert_eq!(audited_duplicates([&puzzle, &without, &puzzle]), 1, "{kind}");

        let [with, without] = [puzzle, without].map(|puzzle| {
            Picture::new(&Puzzle::with_rules(Grid::blank(&puzzle.geometry()), puzzle.rules().clone()).unwrap())
        });
        assert_ne!(with.svg(), without.svg(), "{kind}");
        assert_ne!(with.text(false), without.text(false), "{kind}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn steps_keep_every_witness(puzzle in small_boards()) {
        let verdict = verdict(&puzzle);
        let reasoner = Reasoner::new().verified_unique(matches!(verdict, Verdict::Unique(_))).max_steps(150);
        let explanation = reasoner.explain(&puzzle);
        for (step, solution) in itertools::iproduct!(explanation.steps(), Vec::from_iter(verdict.solutions())) {
            let holds = |&(cell, digit): &_| solution.get(cell) == Some(digit);
            prop_assert!(step.placements().iter().all(holds) && !step.eliminations().iter().any(holds), "{}", step);
        }
        for explanation in [explanation, reasoner.crook(&puzzle)] {
            prop_assert!(explanation.ending() != Ending::Solved || is_solution(&puzzle, explanation.grid()));
            prop_assert!(explanation.ending() != Ending::Contradiction || verdict == Verdict::Unsolvable);
        }
    }

    #[test]
    fn a_disguise_has_the_same_count_and_canonical_form(puzzle in small_boards(), seed: u64) {
        let count = |puzzle: &Puzzle| native().count(puzzle, 50).unwrap().count();
        let (copy, form) = (disguise(&puzzle, seed), canonical(&puzzle));
        prop_assert_eq!([count(&copy), count(&form)], [count(&puzzle); 2]);
        prop_assert_eq!(canonical(&copy), form.clone());
        prop_assert!(Equivalence::of(&puzzle) != Equivalence::Identity || form == puzzle);
    }

    #[test]
    fn minimising_and_corrupting_keep_the_rules(puzzle in small_boards(), seed: u64) {
        let Some(solution) = verdict(&puzzle).solutions().next().cloned() else { return Ok(()) };
        let full = Puzzle::with_rules(solution, puzzle.rules().clone()).unwrap();
        let minimal = native().minimize([&full], Symmetry::None, seed).remove(0).unwrap().puzzle().clone();
        prop_assert_eq!((minimal.rules(), verdict(&minimal).name()), (puzzle.rules(), "unique"));
        for (cell, _) in minimal.givens().filled() {
            prop_assert_eq!(verdict(&minimal.with_given(cell, 0).unwrap()).name(), "multiple");
        }
        for broken in native().corrupt(&minimal, &Defect::ALL[3..], seed).unwrap() {
            let board = Puzzle::with_rules(broken.line().parse().unwrap(), puzzle.rules().clone()).unwrap();
            prop_assert_eq!(verdict(&board).name(), broken.defect().verdict());
            prop_assert!(broken.defect() != Defect::NoSolution || ninefold::clashes(&board).is_empty());
        }
    }
}

#[test]
fn an_explanation_uses_a_clue_and_says_when_clues_are_not_enough() {
    let explain = |text: &str| Reasoner::new().timeout(Duration::from_secs(600)).explain(&text.parse().unwrap());
    let thermo = explain(".Shape~4x4.Thermo~R1C1~R1C2~R1C3");
    let step = "On the thermometer at r1c1 r1c2 r1c3, the digits rise from the bulb. That works only if r1c1 is 1 or 2, \
                r1c2 is 2 or 3 and r1c3 is 3 or 4.";
    assert!(thermo.steps()[0].to_string().contains(step), "{}", thermo.steps()[0]);
    assert!(thermo.summary().ends_with("none of the techniques applies."), "{}", thermo.summary());
}

#[test]
fn rules_compare_equal_however_they_are_listed() {
    let parse = |text: &str| text.parse::<Puzzle>().unwrap();
    let puzzle = parse(".Renban~R1C1~R1C2~R1C3.WhiteDot~R2C1~R2C2.Thermo~R5C5~R5C6");
    assert_eq!(puzzle, parse(".Thermo~R5C5~R5C6.WhiteDot~R2C2~R2C1.Renban~R1C3~R1C2~R1C1.WhiteDot~R2C1~R2C2"));
    assert_ne!(puzzle, parse(".Renban~R1C1~R1C2~R1C3.WhiteDot~R2C1~R2C2.Thermo~R5C6~R5C5"));
}

#[test]
fn puzzles_are_not_generated_around_clues_of_ones_own() {
    let rules = ".Thermo~R1C1~R1C2".parse::<Puzzle>().unwrap().rules().clone();
    assert!(Generator::new(1).rules(rules).generate(1).unwrap_err().to_string().contains("cannot be generated"));
}
