//! No step ever removes a candidate that SAT finds in some solution.

use super::boards::{Dice, minimal};
use super::ratings::{RATED, rows};
use super::variants::FOR_VARIANTS;
use ninefold::internal::Ending;
use ninefold::{
    Cell, Constraint, Digits, Engine, Grid, Puzzle, Reasoner, Rules, Step, Technique, Technique::*, Verdict, Verifier,
};
use std::collections::BTreeSet;

fn sat(puzzle: &Puzzle) -> Verdict {
    Verifier::new().engines([Engine::Sat]).verify(puzzle).unwrap().into_verdict()
}

fn assert_agrees(step: &Step, solution: &Grid, puzzle: &Puzzle) {
    let holds = |&(cell, digit): &(Cell, u8)| solution.get(cell) == Some(digit);
    assert!(step.placements().iter().all(holds) && !step.eliminations().iter().any(holds), "{step}\n{puzzle:?}");
    assert!(step.placements().len() + step.eliminations().len() > 0, "{step}");
}

/// Singles and a few others, so that the rarer techniques are not hidden behind the common ones.
fn some_techniques(dice: &mut Dice) -> Reasoner {
    let others = Technique::ALL.iter().copied().filter(|_| dice.below(5) == 0);
    Reasoner::new().techniques(others.chain([HiddenSingle, NakedSingle]))
}

/// Set `CASES` for a longer run.
pub fn cases(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("CASES").map_or(usual, |cases| cases.parse().unwrap())
}

#[test]
fn steps_agree_with_the_only_solution() {
    let mut seen = BTreeSet::new();
    let mut dice = Dice::new(0);
    let random = cases(60).map(|seed| minimal(&mut Dice::new(seed)));
    for puzzle in random.chain(rows(RATED).map(|(puzzle, _)| puzzle).step_by(2)) {
        let Verdict::Unique(solution) = sat(&puzzle) else { panic!("{puzzle:?}") };
        let survey = Reasoner::new().techniques(Technique::parse_list("survey,uniqueness,xy-cycle").unwrap());
        for reasoner in [Reasoner::new(), survey, some_techniques(&mut dice), some_techniques(&mut dice)] {
            let explanation = reasoner.verified_unique(true).explain(&puzzle);
            explanation.steps().iter().for_each(|step| assert_agrees(step, &solution, &puzzle));
            seen.extend(explanation.steps().iter().filter_map(Step::technique));
            assert_eq!(
                explanation.ending(),
                if *explanation.grid() == solution { Ending::Solved } else { Ending::Stuck }
            );
        }
    }
    // The techniques for variants have a test of their own.
    let unseen = Vec::from_iter(Technique::ALL.iter().filter(|&it| !seen.contains(it) && !FOR_VARIANTS.contains(it)));
    assert!(unseen.is_empty(), "never tried: {unseen:?}");
}

#[test]
fn steps_keep_every_solution_of_several() {
    // Among the first four is a wide open variant, on which the techniques take seconds to run out.
    for seed in cases(24).skip(4) {
        let mut dice = Dice::new(!seed);
        let unique = minimal(&mut dice);
        let Some((spared, _)) = unique.givens().filled().next() else { continue };
        let puzzle = unique.with_given(spared, 0).unwrap();
        for reasoner in [Reasoner::new(), some_techniques(&mut dice)] {
            let explanation = reasoner.explain(&puzzle);
            assert_eq!(explanation.ending(), Ending::Stuck, "{puzzle:?}");
            for step in explanation.steps() {
                let removed = step.eliminations().iter().map(|&(cell, digit)| (cell, Digits::only(digit)));
                let others = |&(cell, digit): &(Cell, u8)| (cell, Digits::all(puzzle.size()) - Digits::only(digit));
                for (cell, denied) in removed.chain(step.placements().iter().map(others)) {
                    assert!(matches!(sat(&confined(&puzzle, cell, denied)), Verdict::Unsolvable), "{step}\n{puzzle:?}");
                }
            }
        }
    }
}

fn confined(puzzle: &Puzzle, cell: Cell, digits: Digits) -> Puzzle {
    let size = puzzle.size();
    let mut marks = vec![Digits::all(size); size * size];
    let mark = &mut marks[cell.row() * size + cell.column()];
    *mark = *mark & digits;
    Puzzle::with_rules(
        puzzle.givens().clone(),
        puzzle.rules().clone().with_constraints([Constraint::Marks { digits: marks }]).unwrap(),
    )
    .unwrap()
}

#[test]
fn a_puzzle_with_no_solution_is_never_solved() {
    for seed in cases(20) {
        let mut dice = Dice::new(seed + (1 << 32));
        let unique = minimal(&mut dice);
        let Verdict::Unique(solution) = sat(&unique) else { panic!("{unique:?}") };
        let (cell, digit) = solution.filled().find(|&(cell, _)| unique.givens().get(cell).is_none()).unwrap();
        let broken = confined(&unique, cell, Digits::all(unique.size()) - Digits::only(digit));
        let ending = some_techniques(&mut dice).verified_unique(true).explain(&broken).ending();
        assert!(matches!(ending, Ending::Contradiction | Ending::Stuck), "{broken:?}");
        assert!(!ninefold::rate(&broken).is_ok_and(|rating| !rating.is_beyond()), "{broken:?}");
        assert!(!ninefold::internal::crook_suffices(&broken), "{broken:?}");
    }
}

#[test]
fn the_surveys_techniques_work_on_large_boards() {
    let survey = Reasoner::new().techniques(Technique::parse_list("survey").unwrap());
    for (rows, columns) in [(2, 5), (3, 4), (4, 4), (5, 5)] {
        let (size, mut dice) = (rows * columns, Dice::new(1));
        let digit = |at: usize| (at / size % rows * columns + at / size / rows + at % size) % size + 1;
        let solution = Grid::from_cells(&(0..size * size).map(|at| digit(at) as u8).collect::<Vec<_>>()).unwrap();
        let givens: Vec<u8> =
            solution.cells().iter().map(|&digit| digit * u8::from(dice.below(100) < 35 + size / 2)).collect();
        let puzzle =
            Puzzle::with_rules(Grid::from_cells(&givens).unwrap(), Rules::boxes(rows, columns).unwrap()).unwrap();
        let explanation = survey.explain(&puzzle);
        explanation.steps().iter().for_each(|step| assert_agrees(step, &solution, &puzzle));
        assert!(explanation.steps().iter().any(|step| !step.eliminations().is_empty()), "{size}x{size}");
    }
}
