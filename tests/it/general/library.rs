//! What is built on the engines, held to plain backtracking on boards of every sort.

use crate::boards::{GENERAL_KINDS, general_board, general_board_with};
use crate::support::seeded;
use arbitrary::Unstructured;
use ninefold::internal::{Ending, Equivalence, Unrated, disguise, is_solution};
use ninefold::{Arrangement, Count, Defect, Digits, Engine, Generator, Geometry, Grid, Puzzle, Reasoner, Rules};
use ninefold::{Symmetry, Verdict, Verifier, canonical};
use proptest::prelude::*;

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    proptest::collection::vec(any::<u8>(), 1500)
}

fn boards() -> impl Strategy<Value = Puzzle> {
    bytes().prop_map(|bytes| general_board(&mut Unstructured::new(&bytes)).unwrap())
}

fn native() -> Verifier {
    Verifier::new().engines([Engine::Native])
}

fn verdict(puzzle: &Puzzle) -> Verdict {
    Verifier::new().engines([Engine::Backtrack]).verify(puzzle).unwrap().into_verdict()
}

fn count(puzzle: &Puzzle, limit: u64) -> Count {
    Verifier::new().engines([Engine::Backtrack]).count(puzzle, limit).unwrap().count()
}

/// The same rules with some solution as the givens, but for its working cells.
fn solved(puzzle: &Puzzle) -> Option<Puzzle> {
    let (geometry, mut givens) = (puzzle.geometry(), verdict(puzzle).solutions().next()?.clone());
    for cell in geometry.cells().filter(|&cell| geometry.is_working(cell)) {
        givens.put(cell, puzzle.givens().get(cell)).unwrap();
    }
    Some(Puzzle::with_rules(givens, puzzle.rules().clone()).unwrap())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn candidates_and_their_counts_are_those_of_brute_force(puzzle in boards()) {
        let (geometry, found) = (puzzle.geometry(), Verifier::new().count_candidates(&puzzle, 3).unwrap());
        prop_assert_eq!((found.verdict().name(), found.is_cross_checked()), (verdict(&puzzle).name(), true));
        for (cell, &possible) in geometry.cells().zip(found.possible()) {
            if geometry.is_working(cell) {
                prop_assert_eq!(possible, Digits::NONE);
                continue;
            }
            for digit in geometry.digits().filter(|_| puzzle.givens().get(cell).is_none()) {
                let expected = count(&puzzle.with_cell(cell, Some(digit)).unwrap(), 3);
                prop_assert_eq!(found.count(cell, digit), Some(expected), "{} at {}", digit, cell);
                prop_assert_eq!(possible.contains(digit), expected != Count::Exactly(0));
            }
        }
    }

    #[test]
    fn a_conflict_has_no_solution_and_each_repair_has_one(puzzle in boards()) {
        let conflict = native().conflict(&puzzle).unwrap();
        prop_assert_eq!(conflict.is_some(), verdict(&puzzle) == Verdict::Unsolvable);
        if let Some(conflict) = conflict {
            let others = puzzle.givens().filled().filter(|(cell, _)| !conflict.cells().contains(cell));
            let core = others.fold(puzzle.clone(), |core, (cell, _)| core.with_cell(cell, None).unwrap());
            prop_assert_eq!(native().verify(&core).unwrap().into_verdict(), Verdict::Unsolvable, "{}", conflict);
        }
        for repair in native().suggest(&puzzle).unwrap().repairs().iter().take(8) {
            prop_assert_eq!(verdict(repair.puzzle()).name(), "unique", "{}", repair);
            let changed = Vec::from_iter(repair.changes().iter().map(|&(cell, _)| cell));
            prop_assert_eq!(puzzle.givens().differing(repair.puzzle().givens()), changed);
        }
    }

    #[test]
    fn minimising_and_corrupting_keep_the_rules(puzzle in boards(), seed: u64) {
        let Some(full) = solved(&puzzle) else { return Ok(()) };
        let name = |puzzle: &Puzzle| native().verify(puzzle).unwrap().verdict().name();
        let minimal = native().minimize([&full], Symmetry::None, seed).remove(0).unwrap().puzzle().clone();
        prop_assert_eq!((minimal.rules(), name(&minimal)), (puzzle.rules(), "unique"));
        prop_assert_eq!(native().needless(&minimal).unwrap().givens().to_vec(), []);
        let extra = String::from_iter(minimal.givens().extra_lines().into_iter().map(|(_, line)| line));
        for broken in native().corrupt(&minimal, Defect::ALL, seed).unwrap() {
            let givens = Grid::from_line(&puzzle.geometry(), broken.line());
            let givens = givens.and_then(|_| Grid::from_line(&puzzle.geometry(), &[broken.line(), &extra].concat()));
            let found = givens.map_or("invalid", |grid| name(&Puzzle::with_rules(grid, puzzle.rules().clone()).unwrap()));
            prop_assert_eq!(found, broken.defect().verdict(), "{}", broken.defect());
        }
    }

    #[test]
    fn a_disguise_has_the_same_count_and_canonical_form(puzzle in boards(), seed: u64) {
        // A classic square is disguised in more ways than its form sees through.
        prop_assume!(!puzzle.rules().is_classic());
        let (copy, form) = (disguise(&puzzle, seed), canonical(&puzzle));
        prop_assert_eq!([count(&copy, 20), count(&form, 20)], [count(&puzzle, 20); 2]);
        prop_assert_eq!((canonical(&copy), form.geometry()), (form.clone(), puzzle.geometry()));
        prop_assert!(Equivalence::of(&puzzle) != Equivalence::Identity || form == puzzle);
    }

    #[test]
    fn steps_under_each_general_kind_keep_every_witness(bytes in bytes()) {
        for kind in GENERAL_KINDS.into_iter().filter(|kind| !kind.starts_with("chaos")) {
            let puzzle = general_board_with(&mut Unstructured::new(&bytes), "plain", &[kind]).unwrap();
            let verdict = verdict(&puzzle);
            let reasoner = Reasoner::new().verified_unique(matches!(verdict, Verdict::Unique(_))).max_steps(12);
            let explanation = reasoner.explain(&puzzle);
            for (step, solution) in itertools::iproduct!(explanation.steps(), Vec::from_iter(verdict.solutions())) {
                let holds = |&(cell, digit): &_| solution.get(cell) == Some(digit);
                prop_assert!(step.placements().iter().all(holds) && !step.eliminations().iter().any(holds), "{}", step);
            }
            prop_assert!(explanation.ending() != Ending::Solved || is_solution(&puzzle, explanation.grid()));
            prop_assert!(explanation.ending() != Ending::Contradiction || verdict == Verdict::Unsolvable);
        }
    }
}

#[test]
fn what_does_not_cover_a_board_says_so() {
    let oblong = ninefold::Rules::classic_on(ninefold::Geometry::new(4, 6).unwrap()).unwrap();
    let puzzle = Puzzle::with_rules(Grid::blank(&oblong.geometry()), oblong).unwrap();
    assert_eq!(ninefold::rate(&puzzle), Err(Unrated::OtherBoard));
    for explanation in [Reasoner::new().explain(&puzzle), Reasoner::new().crook(&puzzle)] {
        assert!(explanation.summary().starts_with("No steps for this board (4x6)"));
    }
    let rules = Arrangement::Samurai.rules();
    let refusal = Generator::new(1).rules(rules).generate(1).unwrap_err().to_string();
    assert!(refusal.ends_with("can be generated, not 5 overlapping 9x9 grids"), "{refusal}");
}

#[test]
fn a_symmetry_holds_only_if_every_clue_has_its_image_on_the_board() {
    let symmetries = |geometry: Geometry, cells: &[&str]| {
        let mut grid = Grid::blank(&geometry);
        cells.iter().for_each(|cell| grid.put(cell.parse().unwrap(), Some(1)).unwrap());
        Vec::from_iter(Symmetry::ALL[1..].iter().filter(|it| it.holds_for(&grid)).map(|it| it.name()))
    };
    assert_eq!(
        symmetries(Arrangement::Twodoku.geometry(), &["r1c1", "r15c15"]),
        ["rotate180", "diagonal", "antidiagonal"]
    );
    assert_eq!(symmetries(Geometry::new(4, 6).unwrap(), &["r1c1", "r1c6"]), ["mirror"]);
}

#[test]
fn a_repair_tells_the_digit_zero_from_a_blank() {
    let geometry = Geometry::new(4, 4).unwrap().with_digits(0..=3).unwrap();
    let givens = Grid::from_line(&geometry, "0123230110323200").unwrap();
    let puzzle = Puzzle::with_rules(givens, Rules::classic_on(geometry).unwrap()).unwrap();
    let repairs = native().suggest(&puzzle).unwrap();
    let words = Vec::from_iter(repairs.repairs().iter().map(ToString::to_string));
    assert_eq!(words, ["remove 0 at r4c3", "change r4c3 from 0 to 1"]);
}
