//! Ratings, levels and limits.

use super::{BEYOND, PAPER};
use crate::support::{data, puzzle};
use ninefold::internal::{ClueLevels, Ending, Unrated};
use ninefold::{Constraint, Level, Puzzle, Reasoner, Score, Step, rate};
use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;

/// Our own puzzles, with the ER, EP and ED that Sudoku Explainer 1.2.1 gives them.
pub const RATED: &str = include_str!("rated.txt");

pub fn rows(table: &str) -> impl Iterator<Item = (Puzzle, String)> {
    table
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .map(|row| (puzzle(row[0]), row[1..].join("/")))
}

fn assert_matches(table: &str, count: usize) {
    assert_eq!(rows(table).count(), count);
    let misses = rows(table).filter(|(puzzle, expected)| rate(puzzle).unwrap().to_string() != *expected);
    assert_eq!(misses.collect::<Vec<_>>(), []);
}

#[test]
fn they_equal_explainers() {
    assert_matches(RATED, 54);
}

#[test]
#[ignore = "needs the reference data"]
fn they_equal_explainers_on_the_reference_set() {
    assert_matches(std::fs::read_to_string(data("rated.tsv")).unwrap().split_once('\n').unwrap().1, 2000);
}

#[test]
fn an_explanation_takes_the_path_that_was_rated() {
    for (puzzle, _) in rows(RATED).step_by(3) {
        let (rating, explanation) = (rate(&puzzle).unwrap(), Reasoner::new().verified_unique(true).explain(&puzzle));
        assert_eq!(explanation.steps().iter().filter_map(Step::score).max(), rating.er());
        assert_eq!(explanation.steps()[0].score(), rating.ed());
    }
}

#[test]
fn no_number_is_invented() {
    let beyond = rate(&puzzle(BEYOND)).unwrap();
    assert_eq!((beyond.er(), beyond.hardest(), beyond.level()), (None, None, Level::Diabolical));
    assert_eq!(beyond.to_string(), "9.5 or more");

    let small = puzzle("1..4..1..3..4..3");
    let solved = Reasoner::new().explain(&puzzle(PAPER[0])).grid().clone();
    let marks = puzzle(PAPER[0])
        .rules()
        .clone()
        .with_constraints([Constraint::Marks { digits: vec![ninefold::Digits::all(9); 81] }])
        .unwrap();
    for variant in [small, Puzzle::with_rules(PAPER[0].parse().unwrap(), marks).unwrap()] {
        let rating = rate(&variant).unwrap();
        assert_eq!((rating.er(), rating.ep(), rating.ed(), rating.is_on_scale()), (None, None, None, false));
        assert!(rating.hardest().is_some());
        assert!(Reasoner::new().explain(&variant).steps().iter().all(|step| step.score().is_none()));
    }
    assert_eq!(rate(&Puzzle::new(solved).unwrap()), Err(Unrated::Complete));
    assert_eq!(rate(&puzzle("1..1............")), Err(Unrated::NotUnique));
}

#[test]
fn limits_end_the_work() {
    for reasoner in [Reasoner::new().timeout(Duration::ZERO), Reasoner::new().cancel(Arc::new(AtomicBool::new(true)))] {
        assert_eq!(reasoner.rate(&puzzle(BEYOND)), Err(Unrated::TimedOut));
        assert_eq!(reasoner.explain(&puzzle(BEYOND)).ending(), Ending::TimedOut);
        assert_eq!(reasoner.crook(&puzzle(BEYOND)).ending(), Ending::TimedOut);
    }
    assert_eq!(
        Reasoner::new().timeout(Duration::MAX).max_steps(2).explain(&puzzle(PAPER[0])).ending(),
        Ending::StepLimit
    );
}

#[test]
fn levels_are_bands_of_ratings() {
    let level = |text: &str| Level::of(text.parse().unwrap()).name();
    assert_eq!(["1", "1.5", "1.7", "2.5", "2.6"].map(level), ["easy", "easy", "medium", "medium", "hard"]);
    assert_eq!(
        ["4.4", "4.5", "6.9", "7", "11.9"].map(level),
        ["hard", "extreme", "extreme", "diabolical", "diabolical"]
    );
    for text in ["", ".5", "7.", "7.25", "-1", "+7", "26", "1e1", "٧"] {
        assert!(text.parse::<Score>().is_err(), "{text}");
    }
}

#[test]
fn clue_levels_follow_their_tables() {
    let first = |clues: usize| ClueLevels::of(&puzzle(&format!("{:.<81}", "1".repeat(clues)))).unwrap();
    assert_eq!([47, 46, 36, 35, 32, 31, 28, 27].map(|clues| first(clues).survey()), [1, 2, 2, 3, 3, 4, 4, 5]);
    let sudokubox = |clues| first(clues).sudokubox().map_or("", Level::name);
    assert_eq!([51, 50, 46, 45, 41, 40].map(sudokubox), ["", "easy", "easy", "medium", "medium", "hard"]);
    assert_eq!([36, 35, 31, 30, 26, 25].map(sudokubox), ["hard", "extreme", "extreme", "diabolical", "diabolical", ""]);
    assert_eq!([81, 72, 27].map(|clues| first(clues).is_evenly_spread()), [true, false, true]);
    let classic = puzzle(PAPER[0]);
    let diagonal = Puzzle::with_rules(
        classic.givens().clone(),
        classic.rules().clone().with_constraints([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}]).unwrap(),
    );
    assert_eq!(ClueLevels::of(&diagonal.unwrap()), None);
}
