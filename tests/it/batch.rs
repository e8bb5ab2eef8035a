//! varisat's share of a run, and the sample.

use crate::support::{ninefold, puzzle, run};
use itertools::Itertools;
use ninefold::internal::disguise;
use ninefold::{Cage, Cell, Constraint, Disagreement, Encoding, Engine, Outcome, Puzzle, Rules, Verifier};

const EASY: &str = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
const MULTIPLE: &str = ".5..2..3.2....17.84.76..........5...52.....47...7..........35.43.65....1.9..7..6.";

fn disguises(line: &str, count: u64) -> Vec<Puzzle> {
    let original = puzzle(line);
    Vec::from_iter((0..count).map(|seed| disguise(&original, seed)))
}

fn by_varisat(outcomes: &[Result<Outcome, Disagreement>]) -> Vec<usize> {
    outcomes.iter().positions(|outcome| outcome.as_ref().unwrap().is_by_varisat()).collect()
}

#[test]
fn varisat_decides_the_first_hundred_and_one_in_ten_thousand_on_any_threads() {
    let mut puzzles = vec![puzzle(EASY); 10_200];
    // Another size does not count towards the hundred. Propagation settles this one.
    puzzles[7] = puzzle("1.343.1221434321");
    let expected = Vec::from_iter((0..102).filter(|&at| at != 7).chain([10_101]));
    for threads in [1, 3] {
        assert_eq!(by_varisat(&Verifier::new().threads(threads).verify_all(&puzzles)), expected);
    }
}

#[test]
fn outside_a_run_a_puzzles_hash_chooses_it() {
    let (puzzles, sat) = (disguises(EASY, 30_000), Verifier::new().engines([Engine::Sat]));
    let chosen = by_varisat(&sat.verify_batch(&puzzles));
    assert!((1..10).contains(&chosen.len()), "{chosen:?}");
    for at in chosen.iter().copied().chain(0..20) {
        assert_eq!(sat.verify(&puzzles[at]).unwrap().is_by_varisat(), chosen.contains(&at));
    }
}

#[test]
fn trials_made_from_a_batch_do_not_take_its_share() {
    let (batch, trials) = ([puzzle(EASY)], disguises(EASY, 5));
    let verifier = Verifier::new().run().next_batch(&batch);
    assert!(verifier.verify(&batch[0]).unwrap().is_by_varisat());
    assert!(by_varisat(&verifier.verify_batch(&trials)).is_empty());
}

#[test]
fn the_full_encoding_gives_varisat_every_puzzle() {
    assert_eq!(by_varisat(&Verifier::new().encoding(Encoding::Full).verify_batch(&disguises(EASY, 3))), [0, 1, 2]);
}

#[test]
fn sat_alone_reports_the_same_solutions_on_any_threads() {
    let (puzzles, sat) = (disguises(MULTIPLE, 600), Verifier::new().engines([Engine::Sat]));
    assert_eq!(sat.clone().threads(1).verify_all(&puzzles), sat.threads(3).verify_all(&puzzles));
}

#[test]
fn a_sampled_run_gives_varisat_the_first_hundred_of_the_sample() {
    let outcomes = Verifier::new().sample(0.25, 1).verify_all(&disguises(EASY, 600));
    let sampled = outcomes.iter().positions(|outcome| outcome.as_ref().unwrap().is_cross_checked());
    assert_eq!(by_varisat(&outcomes), Vec::from_iter(sampled.take(101)));
}

#[test]
fn a_sample_tells_variants_with_the_same_givens_apart() {
    let (givens, solution) = (puzzle("1.343.1221434321"), [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]);
    let killers = Vec::from_iter((0..16).map(|cell| {
        let rules = Rules::classic(4)
            .unwrap()
            .with_constraints([Constraint::Cage(Cage::new(
                solution[cell],
                [Cell::new(cell as u8 / 4, cell as u8 % 4)],
            ))])
            .unwrap();
        Puzzle::with_rules(givens.givens().clone(), rules).unwrap()
    }));
    let outcomes = Verifier::new().sample(0.5, 1).verify_batch(&killers);
    let sampled = Vec::from_iter(outcomes.iter().positions(|outcome| outcome.as_ref().unwrap().is_cross_checked()));
    // The same on every machine.
    assert_eq!(sampled, [1, 2, 7, 9, 10, 12, 13, 14, 15]);
}

#[test]
fn a_command_is_one_run() {
    let set = disguises(EASY, 150).iter().join("\n");
    for (command, words) in [("verify", "varisat decided 101"), ("audit", "101 by varisat")] {
        let (_, out, _) = run(ninefold([command, "--summary", "-"]).stdin(set.as_str()));
        assert!(out.contains(words), "{command}: {out}");
    }
}
