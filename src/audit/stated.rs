//! Checks the solution that a file states, and works out which of the two grids is at fault.

use super::cause::Cause;
use super::facts::Fault;
use super::packed::Packed;
use super::problem::Problem;
use super::solution_class::solution_hash;
use crate::canon::Symmetry;
use crate::check::{clashes, constraint::obeys, is_solution};
use crate::diagnose::{LineSwap, mistyped_givens, without_givens, wrong_cells};
use crate::format::Invalid;
use crate::puzzle::{Cell, Grid, Puzzle, Rules};
use crate::verify::{Disagreement, Verdict};
use std::collections::BTreeSet;

/// One slip of the hand changes at most this many givens.
const GIVENS_OF_A_SLIP: usize = 2;

/// `None` when the stated solution is one, whether or not there are others.
pub(super) fn check_solution(
    puzzle: &Puzzle,
    verdict: &Verdict,
    stated: &Result<Grid, Invalid>,
) -> Result<Option<Fault>, Disagreement> {
    let right = if let Verdict::Unique(solution) = verdict { Some(solution) } else { None };
    let stated = match stated {
        Ok(stated) if Some(stated) == right => return Ok(None),
        Ok(stated) if is_solution(puzzle, stated) => {
            let reason = || format!("the verdict is {}, but the stated {stated} is a further solution", verdict.name());
            let is_refuted = right.map_or(*verdict == Verdict::Unsolvable, |right| !right.is_same_solution(stated));
            return if is_refuted { Err(Disagreement::new(puzzle, reason(), Vec::new())) } else { Ok(None) };
        }
        Ok(stated) => Puzzle::with_rules(stated.clone(), puzzle.rules().clone()).map_err(|misfit| misfit.to_string()),
        Err(invalid) => Err(invalid.to_string()),
    };
    let stated = match stated {
        Ok(stated) => stated,
        Err(error) => return Ok(Some(Problem::UnreadableSolution { error }.into())),
    };
    let problem = Problem::WrongSolution {
        cells: match right {
            Some(right) => wrong_cells(right, stated.givens()).into_iter().collect(),
            None => cells_at_fault(puzzle, &stated).into_iter().collect(),
        },
        stated: Box::new(Packed::new(&stated)),
        right: right.map(|right| Box::new(Packed::grid_of(puzzle, right))),
    };
    Ok(Some(Fault { problem, cause: cause(puzzle, stated.givens(), right).map(Box::new), repairs: None }))
}

/// `None` for a plain typo in the stated solution. `right` is the puzzle's one solution, if it has one.
fn cause(puzzle: &Puzzle, stated: &Grid, right: Option<&Grid>) -> Option<Cause> {
    let givens = puzzle.givens();
    let is_full = |grid: &Grid| grid.blank_count() == 0;
    if !is_full(stated) {
        return is_full(givens).then_some(Cause::SwappedFields);
    }
    let mistyped = mistyped_givens(puzzle, stated);
    let typo = |cells: Vec<Cell>, swap: Option<LineSwap>| Cause::PuzzleTypo {
        stated: Packed::grid_of(puzzle, stated),
        cells: cells.into_iter().collect(),
        swapped_lines: swap.map(|swap| swap.to_string()),
    };
    let (right, grids) = (right.map(Grid::without_extra), &stated.without_extra());
    let right = right.as_ref();
    if right == Some(grids) {
        return None;
    }
    if let Some(swap) = right.and_then(|right| LineSwap::that_fits(right, grids)) {
        // If both grids are sound, only the pattern of the clues can tell which of them was changed.
        let symmetries =
            [givens, &swap.apply(givens)].map(|grid| Symmetry::ALL.iter().filter(|it| it.holds_for(grid)).count());
        return Some(match mistyped {
            Some(cells) if symmetries[0] < symmetries[1] => typo(cells, Some(swap)),
            _ => Cause::SwappedLines {
                lines: swap.to_string(),
                may_be_in_puzzle: mistyped.is_some() && symmetries[0] == symmetries[1],
            },
        });
    }
    let mirrored =
        |(cell, digit): (Cell, u8)| stated.get(Cell::new(cell.column() as u8, cell.row() as u8)) == Some(digit);
    if right.is_some_and(|right| right.filled().all(mirrored)) {
        return Some(Cause::Transposed);
    }
    match mistyped {
        Some(cells) if cells.len() <= GIVENS_OF_A_SLIP => return Some(typo(cells, None)),
        // Many typos hardly ever leave a puzzle unique.
        Some(cells) if right.is_none() => return Some(typo(cells, LineSwap::that_fits(givens, stated))),
        Some(_) => return None,
        None => {}
    }
    // The other puzzle may have other regions and constraints, but its rows and columns are sound.
    let is_finished = Rules::latin_on(grids.geometry()).is_ok_and(|latin| is_solution(&without_givens(latin), grids));
    // A grid that has nothing to do with this puzzle agrees with few of its digits.
    let known = right.unwrap_or(givens);
    let agreeing = known.filled().filter(|&(cell, digit)| stated.get(cell) == Some(digit)).count();
    let is_foreign = agreeing * 2 < known.clue_count();
    (is_finished && is_foreign).then(|| Cause::OtherPuzzle { hash: solution_hash(stated), owner: None })
}

/// With no one solution to compare with: the cells that are blank, change a given or break a rule.
fn cells_at_fault(puzzle: &Puzzle, stated: &Puzzle) -> BTreeSet<Cell> {
    let (geometry, rules) = (puzzle.geometry(), puzzle.rules());
    let is_wrong = |&(at, cell): &(usize, Cell)| match stated.givens().get(cell) {
        None => cell.extra_number().is_none(),
        Some(digit) => {
            puzzle.givens().get(cell).is_some_and(|given| given != digit)
                || rules.marks().is_some_and(|marks| !marks[at].contains(digit))
        }
    };
    let mut cells: BTreeSet<Cell> = geometry.cells().enumerate().filter(is_wrong).map(|(_, cell)| cell).collect();
    cells.extend(clashes(stated).iter().flat_map(|clash| clash.cells()));
    if stated.givens().clue_count() == geometry.cell_count() {
        let is_broken = |constraint: &&_| !obeys(constraint, rules, stated.givens());
        cells.extend(rules.constraints().iter().filter(is_broken).flat_map(|constraint| constraint.cells()));
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stated_solution_that_the_engines_missed_is_a_disagreement() {
        let puzzle = Puzzle::new("................".parse().unwrap()).unwrap();
        let [found, stated] = ["1234341221434321", "2134342112434312"].map(|line| line.parse::<Grid>().unwrap());
        for verdict in [Verdict::Unique(found), Verdict::Unsolvable] {
            let disagreement = check_solution(&puzzle, &verdict, &Ok(stated.clone())).err().unwrap();
            assert!(disagreement.to_string().contains("2134342112434312 is a further solution"));
        }
    }
}
