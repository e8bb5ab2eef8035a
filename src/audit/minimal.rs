//! Whether a unique puzzle needs each of its givens.

use super::problem::Problem;
use crate::diagnose::Budget;
use crate::puzzle::{Cell, Puzzle};
use crate::verify::{Disagreement, Engine, Verdict, Verifier};

/// At first no given gets more than one part in this many of the time left, so that a hard one cannot starve the rest.
const FIRST_TRY_SHARE: usize = 16;

/// Two checked solutions prove that a given is needed, so one engine's word is enough for that; any other answer goes
/// to all the engines. One timeout covers it all.
pub(super) fn check_minimal(puzzle: &Puzzle, verifier: &Verifier) -> Result<Option<Problem>, Disagreement> {
    let whole = Budget::new(verifier);
    let givens = puzzle.givens().filled().map(|(cell, _)| cell).collect();
    let first = remove_each(puzzle, givens, &whole.share(2), |budget| budget.quick(Engine::Native, FIRST_TRY_SHARE))?;
    let Removals { mut needless, unsettled } =
        remove_each(puzzle, [first.needless, first.unsettled].concat(), &whole, Budget::thorough)?;
    needless.sort_unstable();
    let is_minimal = needless.is_empty() && unsettled.is_empty();
    Ok((!is_minimal).then(|| Problem::NotMinimal { needless: needless.into_iter().collect() }))
}

/// The givens that were not shown to be needed.
#[derive(Default)]
struct Removals {
    needless: Vec<Cell>,
    unsettled: Vec<Cell>,
}

fn remove_each<'a>(
    puzzle: &Puzzle,
    givens: Vec<Cell>,
    budget: &Budget<'a>,
    verifier: impl Fn(&Budget<'a>) -> Verifier,
) -> Result<Removals, Disagreement> {
    let mut removals = Removals::default();
    for batch in givens.chunks(Budget::batch_size(puzzle)) {
        if budget.is_spent() {
            removals.unsettled.extend(batch);
            continue;
        }
        let without = |&cell: &Cell| puzzle.with_cell(cell, None).expect("a given is on the board");
        let thinned: Vec<Puzzle> = batch.iter().map(without).collect();
        for (&cell, outcome) in batch.iter().zip(verifier(budget).verify_batch(&thinned)) {
            match outcome?.verdict() {
                Verdict::Multiple(..) => {}
                Verdict::Unique(_) => removals.needless.push(cell),
                Verdict::Unsolvable | Verdict::Undecided(_) => removals.unsettled.push(cell),
            }
        }
    }
    Ok(removals)
}
