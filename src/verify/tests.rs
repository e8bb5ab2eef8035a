//! Faults injected into one engine at a time. The cross-check must catch each.

use super::panel::{Solver, Solvers};
use super::verifier::Installed;
use super::*;
use crate::puzzle::{Cage, Cell, Constraint, Grid, Rules};
use crate::sat::batch::tests::{solve_losing_second_branches, solve_with_groups_dropped};
use crate::search::{Answer, Query};
use crate::{canon::disguise, native::SimdLevel};
use itertools::Itertools;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

const UNIQUE: &str = ".395........8...7.....1.9.41..4....3...........7...86...67.82...1..9...5.....1..8";
const ALSO_UNIQUE: &str = ".9.7..86..31..5.2.8.6........7.5...6...3.7...5...1.7........1.9.2.6..35..54..8.7.";
const MULTIPLE: &str = ".5..2..3.2....17.84.76..........5...52.....47...7..........35.43.65....1.9..7..6.";
const UNSOLVABLE: &str = ".876543212........3........4........5........6........7........8........9........";

type Honest<'a> = &'a dyn Fn(&[&Puzzle]) -> Vec<Answer>;
type Fault<'a> = &'a (dyn Fn(Honest<'_>, &[&Puzzle]) -> Vec<Answer> + Sync);

struct Faulty<'a> {
    verifier: &'a Verifier,
    faults: &'a [(Engine, Fault<'a>)],
}

impl Solvers for Faulty<'_> {
    fn solve(&self, solver: Solver, puzzles: &[&Puzzle], query: &Query) -> Vec<Answer> {
        let installed = Installed { verifier: self.verifier, alone: false };
        let honest = |puzzles: &[&Puzzle]| installed.solve(solver, puzzles, query);
        match self.faults.iter().find(|&&(faulty, _)| faulty == solver.engine()) {
            Some((_, fault)) => fault(&honest, puzzles),
            None => honest(puzzles),
        }
    }
}

fn puzzle(line: &str) -> Puzzle {
    Puzzle::new(line.parse().unwrap()).unwrap()
}

fn ruled(line: &str, rules: Rules) -> Puzzle {
    Puzzle::with_rules(line.parse().unwrap(), rules).unwrap()
}

fn run(verifier: &Verifier, faults: &[(Engine, Fault<'_>)], puzzles: &[Puzzle]) -> Vec<Result<Outcome, Disagreement>> {
    verifier.verify_with(Faulty { verifier, faults }, &Vec::from_iter(puzzles))
}

fn altering(alter: impl Fn(&mut Answer)) -> impl Fn(Honest<'_>, &[&Puzzle]) -> Vec<Answer> {
    move |honest, puzzles| {
        let mut answers = honest(puzzles);
        answers.iter_mut().for_each(&alter);
        answers
    }
}

fn misreading(misread: impl Fn(&Puzzle) -> Puzzle) -> impl Fn(Honest<'_>, &[&Puzzle]) -> Vec<Answer> {
    move |honest, puzzles| honest(&Vec::from_iter(&Vec::from_iter(puzzles.iter().map(|puzzle| misread(puzzle)))))
}

/// The default verifier's count, when `engine` is given `misread` in place of `puzzle`.
pub(crate) fn count_misreading(
    engine: Engine,
    puzzle: &Puzzle,
    misread: &Puzzle,
    limit: u64,
) -> Result<Outcome<Count>, Disagreement> {
    let (verifier, fault) = (Verifier::new(), misreading(|_| misread.clone()));
    verifier.count_with(Faulty { verifier: &verifier, faults: &[(engine, &fault)] }, &[puzzle], limit).remove(0)
}

fn claim_unique(answer: &mut Answer) {
    (answer.count, answer.solutions[1], answer.gave_up) = (1, None, false);
}

fn give_up(answer: &mut Answer) {
    *answer = Answer::UNFINISHED;
}

#[track_caller]
fn assert_caught(puzzles: &[Puzzle], fault: Fault<'_>, reason: &str) {
    assert!(run(&Verifier::new(), &[], puzzles).iter().all(Result::is_ok));
    for engine in [Engine::Native, Engine::Sat] {
        for (puzzle, result) in puzzles.iter().zip(run(&Verifier::new(), &[(engine, fault)], puzzles)) {
            let disagreement = result.expect_err("the fault went unnoticed");
            assert_eq!(disagreement.puzzle(), puzzle);
            assert!(disagreement.to_string().contains(reason), "{disagreement}");
        }
    }
}

#[test]
fn stopping_after_one_solution() {
    assert_caught(&[puzzle(MULTIPLE)], &altering(claim_unique), "different answers");
}

#[test]
fn returning_the_same_solution_twice() {
    let twice = altering(|answer| (answer.count, answer.solutions[1]) = (2, answer.solutions[0].clone()));
    assert_caught(&[puzzle(UNIQUE), puzzle(MULTIPLE)], &twice, "the same solution twice");
}

#[test]
fn claiming_unsolvable() {
    assert_caught(
        &[puzzle(UNIQUE), puzzle(MULTIPLE)],
        &altering(|answer| *answer = Answer::default()),
        "different answers",
    );
}

#[test]
fn ignoring_a_given() {
    let blind = misreading(|puzzle| puzzle.with_given(Cell::new(0, 1), 0).unwrap());
    let mistyped = puzzle(UNIQUE).with_given(Cell::new(0, 1), 9).unwrap();
    assert_caught(&[puzzle(UNIQUE), mistyped], &blind, "not a solution");
}

#[test]
fn ignoring_boxes() {
    let latin = misreading(|puzzle| Puzzle::with_rules(puzzle.givens().clone(), Rules::boxes(1, 9).unwrap()).unwrap());
    assert_caught(&[puzzle(UNIQUE)], &latin, "not a solution");
}

#[test]
fn ignoring_a_diagonal_a_cage_regions_or_marks() {
    let classic = || Rules::classic(4).unwrap();
    let cage = Cage::new(4, [Cell::new(0, 0), Cell::new(0, 1)]);
    let variants = [
        classic().with_constraints([Constraint::MainDiagonal {}]).unwrap(),
        classic().with_constraints([Constraint::AntiDiagonal {}]).unwrap(),
        classic().with_constraints([Constraint::Cage(cage)]).unwrap(),
        classic().with_constraints([Constraint::Marks { digits: vec![crate::puzzle::Digits::all(3); 16] }]).unwrap(),
        Rules::jigsaw(&Vec::from_iter("aaababbbccddccdd".chars())).unwrap(),
    ];
    let plain = misreading(|puzzle| Puzzle::new(puzzle.givens().clone()).unwrap());
    assert_caught(&variants.map(|rules| ruled("1.343.1221434321", rules)), &plain, "not a solution");
}

#[test]
fn swapping_two_puzzles_of_a_batch() {
    let swap: Fault<'_> = &|honest, puzzles| honest(puzzles).into_iter().rev().collect();
    assert_caught(&[puzzle(UNIQUE), puzzle(ALSO_UNIQUE)], swap, "not a solution");
    assert_caught(&[puzzle(UNIQUE), puzzle(UNSOLVABLE)], swap, "disagree");
}

#[test]
fn losing_a_partial_batch() {
    let lose: Fault<'_> = &|honest, puzzles| honest(&puzzles[..2]);
    assert_caught(&[UNIQUE, MULTIPLE, UNSOLVABLE].map(puzzle), lose, "gave 2 answers to 3 puzzles");
}

/// More puzzles than lanes, all different, and none of them varisat's.
fn crowd() -> Vec<Puzzle> {
    let (unique, multiple) = (puzzle(UNIQUE), puzzle(MULTIPLE));
    Vec::from_iter((0..300).map(|seed| disguise(if seed % 3 == 0 { &multiple } else { &unique }, seed)))
}

/// The places at which a fault in SAT's batch solver is caught.
fn caught_in_sat(puzzles: &[Puzzle], fault: Fault<'_>) -> Vec<usize> {
    for outcome in run(&Verifier::new(), &[], puzzles).into_iter().map(Result::unwrap) {
        assert!(outcome.is_cross_checked() && !outcome.is_by_varisat());
    }
    run(&Verifier::new(), &[(Engine::Sat, fault)], puzzles).iter().positions(Result::is_err).collect()
}

#[test]
fn giving_a_lanes_result_to_its_neighbour() {
    let slip: Fault<'_> = &|honest, puzzles| {
        let mut answers = honest(puzzles);
        answers[64] = answers[63].clone();
        answers.swap(256, 257);
        answers
    };
    assert_eq!(caught_in_sat(&crowd(), slip), [64, 256, 257]);
}

#[test]
fn losing_a_branch_in_the_batch_solver() {
    // Every puzzle here needs a decision. A lost branch shows wherever a solution that matters lay in it.
    let lose: Fault<'_> = &|_, puzzles| solve_losing_second_branches(puzzles);
    let caught = caught_in_sat(&crowd(), lose);
    assert!((0..300).step_by(3).all(|multiple| caught.contains(&multiple)), "{caught:?}");
    let answers = solve_losing_second_branches(&Vec::from_iter(&crowd()));
    assert!((0..300).filter(|at| !caught.contains(at)).all(|at| at % 3 != 0 && answers[at].count == 1));
}

#[test]
fn dropping_groups_from_the_batch_solvers_formula() {
    let drop: Fault<'_> = &|_, puzzles| solve_with_groups_dropped(puzzles);
    assert_eq!(caught_in_sat(&[UNIQUE, ALSO_UNIQUE].map(puzzle), drop), [0, 1]);
}

#[test]
fn losing_the_last_lanes_of_a_batch() {
    let cut_short: Fault<'_> = &|honest, puzzles| honest(&puzzles[..256]);
    assert_eq!(caught_in_sat(&crowd(), cut_short).len(), 300);
    let left_blank: Fault<'_> = &|honest, puzzles| [honest(&puzzles[..256]), vec![Answer::default(); 44]].concat();
    assert_eq!(caught_in_sat(&crowd(), left_blank), Vec::from_iter(256..300));
}

#[test]
fn a_fault_in_varisats_share() {
    let puzzles = [puzzle(MULTIPLE)];
    let verifier = Verifier::new().run().next_batch(&puzzles);
    assert!(run(&verifier, &[], &puzzles).remove(0).unwrap().is_by_varisat());
    assert!(run(&verifier, &[(Engine::Sat, &altering(claim_unique))], &puzzles)[0].is_err());
}

#[test]
fn the_native_engine_gets_its_whole_timeout_when_nothing_stands_in() {
    let tries = AtomicUsize::new(0);
    let slow: Fault<'_> = &|honest, puzzles| {
        if tries.fetch_add(1, Ordering::Relaxed) == 0 { vec![Answer::UNFINISHED] } else { honest(puzzles) }
    };
    let faults: [(Engine, Fault<'_>); 2] = [(Engine::Native, slow), (Engine::Sat, &altering(give_up))];
    let outcome = run(&Verifier::new(), &faults, &[puzzle("1..4..1..3..4..3")]).remove(0).unwrap();
    assert_eq!((outcome.verdict().name(), outcome.engines(), tries.into_inner()), ("unique", &[Engine::Native][..], 2));
}

#[test]
fn every_simd_level_gives_the_same_outcomes() {
    let (puzzles, levels) = (crowd(), SimdLevel::available());
    assert!(levels.iter().any(|level| level.name() == "fallback") || !cfg!(feature = "fallback"));
    for engines in [[Engine::Native, Engine::Sat], [Engine::Sat, Engine::Crook]] {
        let outcomes = |simd| Verifier::new().engines(engines).simd(simd).verify_batch(&puzzles);
        let expected = outcomes(SimdLevel::best());
        assert!(expected.iter().all(|outcome| outcome.as_ref().is_ok_and(Outcome::is_cross_checked)));
        levels[1..].iter().for_each(|&simd| assert_eq!(outcomes(simd), expected, "{simd}"));
    }
}

#[test]
fn reporting_giving_up_as_unique() {
    let bluff = altering(|answer| *answer = Answer { count: 1, ..Answer::default() });
    assert_caught(&[UNIQUE, MULTIPLE, UNSOLVABLE].map(puzzle), &bluff, "does not fit its solutions");
}

#[test]
fn what_an_engine_found_before_giving_up_still_counts_against_another() {
    let (hasty, slow) = (altering(claim_unique), altering(|answer| answer.gave_up = true));
    assert!(run(&Verifier::new(), &[(Engine::Native, &hasty), (Engine::Sat, &slow)], &[puzzle(MULTIPLE)])[0].is_err());
}

#[test]
fn a_majority_does_not_win() {
    let verifier = Verifier::new().engines([Engine::Native, Engine::Sat, Engine::Crook]);
    let report =
        run(&verifier, &[(Engine::Crook, &altering(claim_unique))], &[puzzle(MULTIPLE)]).remove(0).unwrap_err();
    let report = report.to_string();
    assert!([MULTIPLE, "native: found 2", "sat: found 2", "crook: found 1"].iter().all(|part| report.contains(part)));
}

#[test]
fn the_proof_stands_in_when_the_native_engine_gives_up() {
    let puzzles = [UNIQUE, MULTIPLE, UNSOLVABLE].map(puzzle);
    for outcome in run(&Verifier::new(), &[(Engine::Native, &altering(give_up))], &puzzles) {
        let outcome = outcome.unwrap();
        assert_eq!((outcome.engines(), outcome.is_cross_checked()), (&[Engine::Sat, Engine::Proof][..], true));
    }
    let faults: [(Engine, Fault<'_>); 2] =
        [(Engine::Native, &altering(give_up)), (Engine::Sat, &altering(claim_unique))];
    assert!(run(&Verifier::new(), &faults, &[puzzle(MULTIPLE)])[0].is_err(), "the proof must catch a wrong sat");
}

#[test]
fn one_finished_engine_is_not_a_cross_check_and_none_is_undecided() {
    let (verifier, quit) = (Verifier::new().timeout(Duration::from_secs(7)), altering(give_up));
    let alone = run(&verifier, &[(Engine::Sat, &quit)], &[puzzle(UNIQUE)]).remove(0).unwrap();
    assert_eq!(
        (alone.verdict().name(), alone.engines(), alone.is_cross_checked()),
        ("unique", &[Engine::Native][..], false)
    );
    let neither =
        run(&verifier, &[(Engine::Sat, &quit), (Engine::Native, &quit)], &[puzzle(UNSOLVABLE)]).remove(0).unwrap();
    assert_eq!(*neither.verdict(), Verdict::Undecided(Limit::Timeout(Duration::from_secs(7))));
    assert!(neither.engines().is_empty());
}

#[test]
fn crook_does_not_cross_check_itself() {
    let verifier = Verifier::new().engines([Engine::Native, Engine::Crook]);
    assert!(verifier.verify(&puzzle(UNIQUE)).unwrap().is_cross_checked());
    assert!(!verifier.verify(&puzzle("1..4..1..3..4..3")).unwrap().is_cross_checked());
}

#[test]
fn a_sample_spares_only_unique_puzzles() {
    let solved = verify(&puzzle(UNIQUE)).unwrap().solutions().next().unwrap().clone();
    let blank = |index| Puzzle::new(solved.clone()).unwrap().with_given(Cell::at(index, 9), 0).unwrap();
    let puzzles = Vec::from_iter([MULTIPLE, UNSOLVABLE].map(puzzle).into_iter().chain((0..81).map(blank)));
    let checked = |fraction, seed| {
        let outcomes = Verifier::new().sample(fraction, seed).verify_batch(&puzzles);
        Vec::from_iter(outcomes.iter().map(|outcome| outcome.as_ref().unwrap().is_cross_checked()))
    };
    let count = |checked: Vec<bool>| checked.iter().filter(|&&checked| checked).count();
    assert_eq!((count(checked(0.0, 1)), count(checked(1.0, 1))), (2, 83));
    assert_eq!(checked(0.0, 1)[..2], [true, true]);
    assert!((25..60).contains(&count(checked(0.5, 1))));
    assert_ne!(checked(0.5, 1), checked(0.5, 2));
}

#[test]
fn cancelling_ends_a_count_that_would_never_end() {
    let empty = Puzzle::new(Grid::from_cells(&[0; 81]).unwrap()).unwrap();
    for &engine in Engine::SOLVERS {
        let verifier = Verifier::new().engines([engine]).cancel(Arc::new(true.into()));
        assert_eq!(verifier.count(&empty, u64::MAX).unwrap().count(), Count::Undecided(Limit::Cancelled), "{engine}");
        let timeout = Duration::from_millis(5);
        let verifier = Verifier::new().engines([engine]).timeout(timeout);
        assert_eq!(verifier.count(&empty, u64::MAX).unwrap().count(), Count::Undecided(Limit::Timeout(timeout)));
    }
}
