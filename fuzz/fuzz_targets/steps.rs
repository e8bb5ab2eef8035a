//! No step removes a candidate that SAT finds in some solution, and no board makes a technique panic.

#![no_main]

use arbitrary::Unstructured;
use libfuzzer_sys::fuzz_target;
use ninefold::internal::Ending;
use ninefold::{Cell, Constraint, Digits, Engine, Game, Puzzle, Reasoner, Technique, Verdict, Verifier};
use ninefold_fuzz::{TIMEOUT, steps_board};

fuzz_target!(|data: &[u8]| {
    let mut input = Unstructured::new(data);
    let Ok(left_out) = input.arbitrary::<u64>() else { return };
    let Ok(puzzle) = steps_board(&mut input) else { return };
    let verdict = sat(&puzzle);
    let chosen = Technique::ALL.iter().enumerate().filter(|&(bit, _)| left_out >> bit & 1 == 0);
    let reasoner = Reasoner::new().timeout(TIMEOUT).max_steps(300);
    let reasoner = reasoner.verified_unique(matches!(verdict, Verdict::Unique(_)));
    // A chosen list brings out the rarer techniques. Without one, a variant has an order of its own.
    let explanation = match left_out >> 62 {
        0 => reasoner.explain(&puzzle),
        _ => reasoner.clone().techniques(chosen.map(|(_, &technique)| technique)).explain(&puzzle),
    };

    for step in explanation.steps() {
        let removed = step.eliminations().iter().map(|&(cell, digit)| (cell, Digits::only(digit)));
        let others = |&(cell, digit): &(Cell, u8)| (cell, all_digits(&puzzle) - Digits::only(digit));
        for (cell, denied) in removed.chain(step.placements().iter().map(others)) {
            let is_possible = match &verdict {
                Verdict::Unique(solution) => solution.get(cell).is_some_and(|digit| denied.contains(digit)),
                Verdict::Multiple(..) => is_solvable(&sat(&confined(&puzzle, cell, denied))),
                _ => false,
            };
            assert!(!is_possible, "{cell} can be one of {denied:?}, against this step:\n{step}");
        }
    }

    for explanation in [explanation, reasoner.crook(&puzzle)] {
        match (explanation.ending(), &verdict) {
            (Ending::Solved, Verdict::Unique(solution)) => assert_eq!(explanation.grid(), solution),
            (Ending::Solved, Verdict::Unsolvable) => panic!("solved a puzzle that has no solution"),
            (Ending::Contradiction, _) => assert!(!is_solvable(&verdict), "refuted a puzzle that has a solution"),
            _ => {}
        }
    }
    if let Verdict::Unique(solution) = &verdict {
        let hint = Verifier::new().engines([Engine::Native]).timeout(TIMEOUT).hint(&Game::new(puzzle.clone())).unwrap();
        assert!(
            hint.mistakes().is_empty() && hint.placement().is_none_or(|(at, digit)| solution.get(at) == Some(digit))
        );
    }
    let rating = reasoner.rate(&puzzle);
    assert!(rating != Err(ninefold::internal::Unrated::NotUnique) || !matches!(verdict, Verdict::Unique(_)));
});

fn sat(puzzle: &Puzzle) -> Verdict {
    Verifier::new().engines([Engine::Sat]).timeout(TIMEOUT).verify(puzzle).unwrap().into_verdict()
}

fn all_digits(puzzle: &Puzzle) -> Digits {
    puzzle.geometry().digits().collect()
}

fn is_solvable(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Unique(_) | Verdict::Multiple(..))
}

/// The same puzzle, with the cell held to those digits.
fn confined(puzzle: &Puzzle, cell: Cell, digits: Digits) -> Puzzle {
    let geometry = puzzle.geometry();
    let mut marks = vec![all_digits(puzzle); geometry.cell_count()];
    let mark = &mut marks[geometry.index(cell).unwrap()];
    *mark = *mark & digits;
    Puzzle::with_rules(
        puzzle.givens().clone(),
        puzzle.rules().clone().with_constraints([Constraint::Marks { digits: marks }]).unwrap(),
    )
    .unwrap()
}
