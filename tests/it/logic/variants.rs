//! The techniques for variants: sound under every kind of rule, graded, and enough for most published puzzles.

use super::boards::{Dice, minimal};
use super::position::position;
use super::soundness::cases;
use crate::boards::{GENERAL_KINDS, KINDS, board_with, general_board_with};
use crate::support::data;
use arbitrary::Unstructured;
use ninefold::internal::{Ending, Unrated, is_solution};
use ninefold::{
    Cell, Digits, Engine, Generator, Level, NamedRule, Puzzle, ReadOptions, Reasoner, Rules, Step, Technique,
};
use ninefold::{Technique::*, Variant, Verdict, Verifier};
use std::{collections::BTreeSet, time::Duration};

#[rustfmt::skip]
pub const FOR_VARIANTS: [Technique; 11] = [
    CageSum, VariantRule, WidePointing, CageLock, HouseTotal, Leftovers, ClueLock, ClueClaim, TwoClues, WhatIf, LongWhatIf,
];

fn native() -> Verifier {
    Verifier::new().engines([Engine::Native])
}

/// Each technique by itself with the singles, so that none hides behind another, is held to the true candidates.
fn check_alone(puzzle: &Puzzle, seen: &mut BTreeSet<Technique>) {
    let truth = native().candidates(puzzle).unwrap();
    let possible = |cell: Cell| truth.possible()[puzzle.geometry().index(cell).unwrap()];
    for technique in FOR_VARIANTS {
        let reasoner = Reasoner::new().techniques([HiddenSingle, NakedSingle, technique]).max_steps(40);
        let explanation = reasoner.explain(puzzle);
        for step in explanation.steps() {
            let places_wrongly =
                step.placements().iter().any(|&(cell, digit)| !(possible(cell) - Digits::only(digit)).is_empty());
            let removes_wrongly = step.eliminations().iter().any(|&(cell, digit)| possible(cell).contains(digit));
            assert!(!places_wrongly && !removes_wrongly, "{step}\n{}", puzzle.to_json());
        }
        seen.extend(explanation.steps().iter().filter_map(Step::technique));
        let (ending, json) = (explanation.ending(), puzzle.to_json());
        assert!(ending != Ending::Solved || is_solution(puzzle, explanation.grid()), "{technique} on {json}");
        assert!(ending != Ending::Contradiction || *truth.verdict() == Verdict::Unsolvable, "{technique} on {json}");
    }
}

#[test]
fn no_step_removes_a_true_candidate_under_any_kind() {
    let mut seen = BTreeSet::new();
    for seed in cases(2) {
        let mut dice = Dice::new(seed);
        let bytes = |dice: &mut Dice| Vec::from_iter((0..3000).map(|_| dice.below(256) as u8));
        for _ in 0..8 {
            check_alone(&minimal(&mut dice), &mut seen);
        }
        for kind in KINDS {
            let (shape, kinds) = ((2, 2 + dice.below(2)), [kind, KINDS[dice.below(KINDS.len())], "cage"]);
            check_alone(&board_with(&mut Unstructured::new(&bytes(&mut dice)), shape, &kinds).unwrap(), &mut seen);
        }
        for kind in GENERAL_KINDS.into_iter().filter(|kind| !kind.starts_with("chaos")) {
            let (board, kinds) = (["plain", "overlapping"][dice.below(2)], [kind, KINDS[dice.below(KINDS.len())]]);
            check_alone(
                &general_board_with(&mut Unstructured::new(&bytes(&mut dice)), board, &kinds).unwrap(),
                &mut seen,
            );
        }
    }
    assert!(FOR_VARIANTS.iter().all(|technique| seen.contains(technique)), "{seen:?}");
}

fn first_step(techniques: &[Technique], terms: &str) -> String {
    Reasoner::new().techniques(techniques.iter().copied()).max_steps(1).explain(&position(terms)).steps()[0].to_string()
}

#[test]
fn a_what_if_tells_each_move_through_houses_and_clues() {
    let told = "What if:
Suppose r1c1 is 1.
  r1c5 sees the 1 in r1c1, so r1c5 can only be 2.
  But r1c2 sees the 2 in r1c5, so there is no way to obey the white dot on r1c1 r1c2.
So r1c1 is not 1. Remove 1 from r1c1.";
    assert_eq!(first_step(&[WhatIf], "r1c1~r1c2 r1c1=14 r1c2=25 r1c5=12"), told);
}

#[test]
fn a_total_takes_in_arrows_and_several_houses() {
    let arrow = first_step(&[HouseTotal], "r2c1^r1c1,r1c2 34@r1c3,r1c4,r1c5,r1c6,r1c7,r1c8");
    assert!(arrow.contains("the arrow on r2c1 r1c1 r1c2: that leaves r1c9 + r2c1 = 11."), "{arrow}");
    let rows = "45@r1c1,r1c2,r1c3,r1c4,r2c5,r2c6,r2c7,r2c8,r2c9 40@r2c1,r2c2,r2c3,r2c4,r1c5,r1c6,r1c7,r1c8";
    let rows = first_step(&[HouseTotal], rows);
    assert!(rows.contains("The digits of rows 1 and 2 add up to 90.") && rows.contains("leaves r1c9 = 5."), "{rows}");
}

#[test]
fn a_variant_that_the_techniques_do_not_finish_has_no_level() {
    assert_eq!(ninefold::rate(&position("3@r1c1,r1c2")), Err(Unrated::NoLevel));
}

#[test]
fn overlapping_grids_are_explained_by_the_houses_of_each_grid() {
    let made = Generator::new(1).variant(Variant::Samurai).rules(Variant::Samurai.board(9).unwrap());
    let made = made.level(Level::Easy).verifier(native()).generate(1).unwrap().remove(0);
    let explanation = Reasoner::new().explain(made.puzzle());
    assert_eq!(explanation.grid(), made.solution());
    assert!(explanation.steps().iter().any(|step| step.to_string().contains("In the box at r7c7")));
    assert_eq!(Reasoner::new().crook(made.puzzle()).grid(), made.solution());
}

/// The level is what it was before there were techniques for variants, so that a seed still makes the same puzzle.
#[test]
fn under_a_named_rule_the_steps_are_a_persons_and_the_level_is_explainers() {
    let rules = NamedRule::AntiKnight.add_to(Rules::classic(6).unwrap()).unwrap();
    let made = Generator::new(1).rules(rules).level(Level::Extreme).verifier(native()).generate(3).unwrap();
    let is_wide = |step: &Step| step.technique() == Some(WidePointing);
    assert!(
        made.iter().all(|made| ninefold::rate(made.puzzle()).unwrap().techniques().all(|used| used != WidePointing))
    );
    assert!(made.iter().any(|made| Reasoner::new().explain(made.puzzle()).steps().iter().any(is_wide)));
}

#[test]
#[ignore = "needs the reference data"]
fn most_published_variants_are_finished_and_every_step_is_sound() {
    let (mut published, mut finished) = (0, 0);
    for line in std::fs::read_to_string(data("variants/corpus.jsonl")).unwrap().lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        if row["verdict"] != "unique" {
            continue;
        }
        let record = ReadOptions::new().ignore_unread(true).parse(row["text"].as_str().unwrap()).unwrap();
        let puzzle = record.puzzle().unwrap();
        let Verdict::Unique(solution) = native().verify(puzzle).unwrap().into_verdict() else { panic!("{line}") };
        let explanation = Reasoner::new().verified_unique(true).timeout(Duration::MAX).explain(puzzle);
        for step in explanation.steps() {
            let holds = |&(cell, digit): &(Cell, u8)| solution.get(cell) == Some(digit);
            assert!(step.placements().iter().all(holds) && !step.eliminations().iter().any(holds), "{step}\n{line}");
        }
        if row["origin"] == "published" && row["beyond_the_list"] != true {
            published += 1;
            finished += usize::from(explanation.ending() == Ending::Solved);
        }
    }
    println!("{finished} of {published} are finished");
    assert!(published == 348 && finished >= 260, "{finished} of {published}");
}
