//! Each planted bug is found with the default boards, reported once or twice, and shrunk. Sound solvers pass.

use super::solver::{Bug, Solver};
use itertools::Itertools;
use ninefold::fuzz::{Claim, Failure, Fuzzer, Options, Reply, Totals, board_kinds};
use ninefold::{Engine, Puzzle, Rules, Verifier};

pub fn options(claim: Claim, boards: u64) -> Options {
    let mut options = Options::default();
    (options.claim, options.boards) = (claim, boards);
    // The vector kernels crawl in a build for tests. The command's tests keep the cross-check.
    options.verifier = Verifier::new().engines([Engine::Crook]);
    options
}

pub fn drive(mut fuzzer: Fuzzer, mut solve: impl FnMut(&str) -> Reply) -> (Vec<Failure>, Totals) {
    while let Some(trial) = fuzzer.next_trial().unwrap() {
        fuzzer.tell(solve(&trial.text));
    }
    (fuzzer.failures(), fuzzer.totals())
}

fn fuzz(bug: Option<Bug>, options: Options) -> (Vec<Failure>, Totals) {
    let solver = Solver::new(bug, options.claim);
    drive(Fuzzer::new(options).unwrap(), |text| solver.run(text))
}

fn clues(line: &str) -> usize {
    line.chars().filter(|&symbol| symbol != '.').count()
}

#[test]
fn every_planted_bug_is_found_grouped_and_shrunk() {
    use {Bug::*, Claim::*};
    let mut missed = Vec::new();
    // The last column is the most clues that the smallest board may keep.
    for (bug, claim, failure, most_clues) in [
        (IgnoresBoxes, Solve, "wrong-solution", 0),
        (IgnoresBoxes, Unique, "wrong-verdict", 2),
        (IgnoresLastColumn, Valid, "wrong-verdict", 2),
        (TrustsGivens, Solve, "wrong-solution", 81),
        (TrustsGivens, Valid, "wrong-verdict", 2),
        (ValidatesBySums, Valid, "wrong-verdict", 81),
        (NeverReadsLastCell, Solve, "wrong-solution", 1),
        (LeavesLastCellBlank, Solve, "wrong-solution", 0),
        (NeverTriesNine, Solve, "wrong-verdict", 35),
        (RejectsFullGrid, Unique, "wrong-verdict", 81),
        (StopsAtFirstSolution, Unique, "wrong-verdict", 0),
        (CapsCount, Count, "wrong-verdict", 35),
        (CallsGuessingUnsolvable, Solve, "wrong-verdict", 0),
        (OverflowsItsStack, Solve, "crash", 0),
        (CrashesOnEmptyRow, Solve, "crash", 0),
        (CrashesOnStraySymbol, Solve, "crash", 1),
        (HangsOnClash, Solve, "hang", 2),
        (IgnoresExtraCells, Solve, "accepted-malformed", 0),
        (TakesStraySymbolAsBlank, Solve, "accepted-malformed", 1),
    ] {
        // The first boards of a run are the same however many follow.
        let (failures, _) = fuzz(Some(bug), options(claim, if claim == Valid { 400 } else { 80 }));
        let smallest = failures.iter().filter(|it| it.failure == failure).map(|it| clues(&it.puzzle)).min();
        if failures.len() > 2 || smallest.is_none_or(|clues| clues > most_clues) {
            missed.push((bug, Vec::from_iter(failures.iter().map(|it| format!("{} {}", it.puzzle, it.reason)))));
        }
        for found in &failures {
            let mut replay = Fuzzer::new(options(claim, 0)).unwrap();
            replay.add_saved(&found.saved).unwrap();
            let trial = replay.next_trial().unwrap().unwrap();
            replay.tell(Solver::new(Some(bug), claim).run(&trial.text));
            assert_eq!((&trial.text, replay.totals().right, found.repeats), (&found.input, 0, Some(true)), "{bug:?}");
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn the_sound_solver_passes_under_every_claim() {
    for &claim in Claim::ALL {
        let boards = if claim == Claim::Count { 40 } else { Options::default().boards };
        let (failures, totals) = fuzz(None, options(claim, boards));
        assert!(failures.is_empty(), "{claim:?}: {failures:#?}");
        assert!(totals.boards == boards && totals.right > boards * 3 / 4, "{claim:?}: {totals:?}");
    }
}

#[test]
fn boards_of_other_sizes_have_their_true_verdicts() {
    for rules in [Rules::classic(4), Rules::classic(6), Rules::boxes(3, 2), Rules::classic(12)] {
        let (rules, mut options) = (rules.unwrap(), options(Claim::Unique, 42));
        options.rules = rules.clone();
        let (failures, totals) = drive(Fuzzer::new(options).unwrap(), |text| {
            match text.parse().and_then(|grid| Puzzle::with_rules(grid, rules.clone())) {
                Ok(puzzle) => Reply::answer(ninefold::verify(&puzzle).unwrap().name()),
                Err(error) => Reply::refusal(error.to_string()),
            }
        });
        assert_eq!((failures.len(), totals.right), (0, 42), "{rules:?}");
    }
}

fn boards(options: Options) -> Vec<String> {
    let (solver, mut seen) = (Solver::new(None, Claim::Valid), Vec::new());
    drive(Fuzzer::new(options).unwrap(), |text| {
        seen.push(text.to_owned());
        solver.run(text)
    });
    seen
}

#[test]
fn a_seed_settles_the_boards_and_kinds_can_be_skipped() {
    let with = |count: u64, seed: u64, skip: &[&str]| {
        let mut options = options(Claim::Valid, count);
        (options.seed, options.skip) = (seed, skip.iter().map(ToString::to_string).collect());
        boards(options)
    };
    let first = with(120, 1, &[]);
    assert!(with(Options::default().boards, 1, &[]).starts_with(&first));
    assert_ne!(with(120, 2, &[]), first);
    for known in [format!("11{}", ".".repeat(79)), "5".repeat(81), ".".repeat(81), String::new()] {
        assert!(first.contains(&known), "{known}");
    }
    assert!(with(120, 1, &["malformed"]).iter().all(|line| line.parse::<ninefold::Grid>().is_ok()));
    let all_but_one = board_kinds().into_iter().filter(|&kind| kind != "empty-board").collect_vec();
    assert_eq!(with(120, 1, &all_but_one), [".".repeat(81)]);
}

#[test]
fn two_bugs_are_two_failures() {
    let solvers = [Bug::RejectsFullGrid, Bug::StopsAtFirstSolution].map(|bug| Solver::new(Some(bug), Claim::Unique));
    let solve = |text: &str| solvers[usize::from(text.contains('.'))].run(text);
    let (failures, _) = drive(Fuzzer::new(options(Claim::Unique, 50)).unwrap(), solve);
    assert_eq!(failures.iter().map(|failure| failure.verdict).collect_vec(), ["unique", "multiple"]);
}

#[test]
fn a_hang_counts_only_if_it_comes_twice() {
    let (solver, mut runs) = (Solver::new(None, Claim::Valid), 0);
    let (failures, totals) = drive(Fuzzer::new(options(Claim::Valid, 20)).unwrap(), |text| {
        runs += 1;
        if runs % 2 == 1 { Reply::hang() } else { solver.run(text) }
    });
    assert_eq!((failures.len(), totals.right, runs), (0, 20, 40));
}

#[test]
fn a_failure_that_does_not_come_again_is_kept_and_marked() {
    let (solver, mut runs) = (Solver::new(None, Claim::Valid), 0);
    let (failures, _) = drive(Fuzzer::new(options(Claim::Valid, 20)).unwrap(), |text| {
        runs += 1;
        if runs == 5 { Reply::crash("out of handles") } else { solver.run(text) }
    });
    assert!(matches!(&failures[..], [only] if only.repeats == Some(false) && only.puzzle == only.original));
}
