//! Every kind of constraint through the engines, the checker and certificates.
//!
//! Unit tests compile all that they reach a second time. So none reads through `format`, which reaches nearly everything.

mod certificates;
mod corpus;
mod general;
mod misread;

use crate::boards::{GENERAL_KINDS, KINDS, board_with};
use crate::verify::tests::count_misreading;
use crate::{check::is_solution, *};
use arbitrary::Unstructured;
use misread::misread;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::Value;

/// Boards with more completions than this are passed over, to keep brute force quick.
const MOST_COMPLETIONS: usize = 600;

/// Seeded boards that have the kind and few enough completions, each with its solutions by brute force.
fn boards(kind: &'static str, shape: (usize, usize)) -> impl Iterator<Item = (Puzzle, Vec<Grid>)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(KINDS.iter().position(|&known| known == kind).unwrap() as u64);
    (0..2000).filter_map(move |round| {
        let mut bytes = [0; 2000];
        random.fill_bytes(&mut bytes);
        let puzzle = board_with(&mut Unstructured::new(&bytes), shape, &[kind]).unwrap();
        puzzle.rules().constraints().first()?;
        let puzzle = if round % 2 == 0 { puzzle } else { with_fitting_givens(puzzle) };
        let mut grids = Vec::new();
        complete(&puzzle, &mut puzzle.givens().cells().to_vec(), &mut grids)?;
        grids.retain(|grid| is_solution(&puzzle, grid));
        Some((puzzle, grids))
    })
}

/// The same cells given from a grid that obeys the rules, if there is one. A random grid rarely obeys anti-king.
fn with_fitting_givens(puzzle: Puzzle) -> Puzzle {
    let empty = Puzzle::with_rules(Grid::blank(&puzzle.geometry()), puzzle.rules().clone()).unwrap();
    let verdict = Verifier::new().engines([Engine::Native]).verify(&empty).unwrap().into_verdict();
    let Some(solution) = verdict.solutions().next() else { return puzzle };
    let give = |fitted: Puzzle, (cell, _)| fitted.with_given(cell, solution.get(cell).unwrap()).unwrap();
    puzzle.givens().filled().fold(empty, give)
}

/// Every way to fill the rows, columns and boxes or regions; `None` if there are too many.
fn complete(puzzle: &Puzzle, cells: &mut [u8], grids: &mut Vec<Grid>) -> Option<()> {
    let (rules, size) = (puzzle.rules(), puzzle.size());
    let Some(at) = cells.iter().position(|&digit| digit == 0) else {
        grids.push(Grid::from_cells(cells).unwrap());
        return (grids.len() <= MOST_COMPLETIONS).then_some(());
    };
    let part = |index: usize| check::units::box_or_region(rules, Cell::at(index, size));
    let sees = |other: usize| {
        other / size == at / size || other % size == at % size || part(at).is_some() && part(other) == part(at)
    };
    let seen = Digits::from_iter((0..cells.len()).filter(|&other| sees(other)).map(|other| cells[other]));
    for digit in (Digits::all(size) - seen).iter() {
        cells[at] = digit;
        complete(puzzle, cells, grids)?;
    }
    cells[at] = 0;
    Some(())
}

#[test]
fn every_engine_counts_as_brute_force_does() {
    let all = Verifier::new().engines([Engine::Native, Engine::Sat, Engine::Backtrack]);
    let verifiers = [all.clone(), all.encoding(Encoding::Full)];
    for kind in KINDS {
        let mut solvable = 0;
        for shape in [(2, 2), (2, 3)] {
            for (verifier, (puzzle, solutions)) in verifiers.iter().cycle().zip(boards(kind, shape).take(12)) {
                let outcome = verifier.count(&puzzle, 1000).unwrap_or_else(|disagreement| panic!("{disagreement}"));
                assert_eq!(outcome.count(), Count::Exactly(solutions.len() as u64), "{}", puzzle.to_json());
                assert_eq!(outcome.engines().len(), 3, "{}", puzzle.to_json());
                solvable += usize::from(!solutions.is_empty());
            }
        }
        assert!(solvable > 0, "no board with {kind} had a solution");
    }
}

#[test]
fn a_rule_that_one_engine_misreads_is_caught() {
    for kind in KINDS {
        let mut candidates = boards(kind, (2, 2)).take(100).chain(boards(kind, (2, 3)));
        let telling = candidates.find_map(|(puzzle, solutions)| {
            let [constraint] = puzzle.rules().constraints() else { unreachable!() };
            let rules = puzzle.rules().retaining(|_| false).with_constraints([misread(constraint.clone())]).ok()?;
            let wrong = Puzzle::with_rules(puzzle.givens().clone(), rules).unwrap();
            let count = Verifier::new().engines([Engine::Native]).count(&wrong, 1000).unwrap();
            (count.count() != Count::Exactly(solutions.len() as u64)).then_some((puzzle, wrong))
        });
        let (puzzle, wrong) = telling.unwrap_or_else(|| panic!("misreading {kind} never changed a count"));
        for engine in [Engine::Native, Engine::Sat] {
            assert!(count_misreading(engine, &puzzle, &puzzle, 1000).is_ok());
            assert!(count_misreading(engine, &puzzle, &wrong, 1000).is_err(), "{engine} on {}", puzzle.to_json());
        }
    }
}

/// A new kind does not compile until [`misread`] has it, and then fails here until it is in [`KINDS`] and the schema.
#[test]
fn every_kind_goes_through_every_part() {
    let unknown = serde_json::from_str::<Constraint>(r#"{"type": "?"}"#).unwrap_err().to_string();
    let all_kinds = [&KINDS[..], &GENERAL_KINDS].concat();
    assert_eq!(Vec::from_iter(unknown.split('`').skip(3).step_by(2)), all_kinds);
    let schema: Value = serde_json::from_str(include_str!("../../docs/puzzle.schema.json")).unwrap();
    let stated_kinds = schema["$defs"]["constraint"]["oneOf"].as_array().unwrap();
    assert_eq!(Vec::from_iter(stated_kinds.iter().map(|kind| &kind["properties"]["type"]["const"])), all_kinds);

    for (kind, stated) in KINDS.into_iter().zip(stated_kinds) {
        let mut candidates = boards(kind, (2, 2)).take(100).chain(boards(kind, (2, 3)));
        let (puzzle, solutions) = candidates.find(|(_, solutions)| !solutions.is_empty()).expect(kind);
        let puzzle = pinned_to(puzzle, solutions);
        let constraint = &puzzle.rules().constraints()[0];

        let outcome = Verifier::new().engines(Engine::SOLVERS.iter().copied()).verify(&puzzle).unwrap();
        assert!(matches!(outcome.verdict(), Verdict::Unique(_)) && outcome.is_cross_checked(), "{kind}");

        let json = serde_json::to_value(constraint).unwrap();
        assert_eq!(
            (constraint.name(), &json["type"], &stated["properties"]["type"]["const"]),
            (kind, &kind.into(), &kind.into())
        );
        assert!(json.as_object().unwrap().keys().all(|key| stated["properties"].get(key).is_some()), "{kind}");
        assert!(
            stated["required"].as_array().unwrap().iter().all(|key| json.get(key.as_str().unwrap()).is_some()),
            "{kind}"
        );
        assert_eq!(Puzzle::from_json(&puzzle.to_json()).as_ref(), Ok(&puzzle));

        let certificate = Verifier::new().prove(&puzzle).unwrap();
        let checked = check_proof(certificate.manifest(), certificate.formula(), certificate.proof()).unwrap();
        assert_eq!(checked, (puzzle, outcome.into_verdict()));
    }
}

/// The puzzle with givens added until the first of its solutions is the only one.
fn pinned_to(mut puzzle: Puzzle, mut solutions: Vec<Grid>) -> Puzzle {
    while let [first, second, ..] = &solutions[..] {
        let cell = first.differing(second)[0];
        puzzle = puzzle.with_given(cell, first.get(cell).unwrap()).unwrap();
        solutions.retain(|solution| is_solution(&puzzle, solution));
    }
    puzzle
}
