//! Crook's algorithm, move by move.

use super::PAPER;
use super::boards::{Dice, minimal};
use super::position::position;
use crate::support::puzzle;
use ninefold::internal::{Ending, crook_suffices};
use ninefold::{Explanation, Reasoner, Technique, Verdict};

fn moves(explanation: &Explanation, name: &str) -> usize {
    explanation.steps().iter().filter(|step| step.name() == name).count()
}

#[test]
fn the_puzzles_of_the_paper() {
    let [sets, guess, several] = PAPER.map(|line| Reasoner::new().crook(&puzzle(line)));
    assert!([&sets, &guess, &several].iter().all(|explanation| explanation.ending() == Ending::Solved));
    assert!(moves(&sets, "preemptive-set") > 0 && moves(&sets, "guess") == 0);
    assert!(moves(&guess, "guess") > 0 && moves(&guess, "backtrack") > 0);
    assert_eq!(PAPER.map(|line| crook_suffices(&puzzle(line))), [true, false, false]);
}

#[test]
fn the_smallest_set_comes_first_and_is_written_as_in_the_paper() {
    let explanation = Reasoner::new().max_steps(3).crook(&position("r1c1=12 r1c4=23 r1c7=13 r3c3=34 r3c6=34"));
    let words: Vec<String> = explanation.steps().iter().map(ToString::to_string).collect();
    assert!(words[0].contains("C(1,1) [1, 2]  C(1,2) [1, 2, 3, 4, 5, 6, 7, 8, 9]"), "{}", words[0]);
    assert!(words[1].starts_with("Preemptive set: {[3, 4], [C(3,3), C(3,6)]} in row 3. Remove"), "{}", words[1]);
    assert!(words[2].starts_with("Preemptive set: {[1, 2, 3], [C(1,1), C(1,4), C(1,7)]} in row 1."), "{}", words[2]);
}

#[test]
fn a_hidden_single_is_a_set_of_all_the_other_cells() {
    let explanation = Reasoner::new().max_steps(2).crook(&position("5:r1=1"));
    assert_eq!((explanation.steps()[1].cells().len(), explanation.steps()[1].eliminations().len()), (8, 8));
}

#[test]
fn it_ends_in_a_contradiction_when_there_is_no_solution() {
    let wrong_clue = format!("4{}", &PAPER[1][1..]);
    for broken in [puzzle(&wrong_clue), position("r1c1=12 r1c4=12 r1c7=12"), position("r1c1!1 r1c9!1")] {
        assert_eq!(Reasoner::new().crook(&broken).ending(), Ending::Contradiction);
    }
}

#[test]
fn it_solves_every_variant_and_guesses_only_when_subsets_run_out() {
    let subsets = Reasoner::new().techniques(Technique::parse_list("singles,subsets,cage-sum").unwrap());
    for seed in 0..25 {
        let puzzle = minimal(&mut Dice::new(seed));
        let explanation = Reasoner::new().crook(&puzzle);
        assert_eq!(ninefold::verify(&puzzle).unwrap(), Verdict::Unique(explanation.grid().clone()));
        let suffices = subsets.explain(&puzzle).ending() == Ending::Solved;
        assert_eq!((moves(&explanation, "guess") == 0, crook_suffices(&puzzle)), (suffices, suffices), "{puzzle:?}");
    }
}
