//! Checks the solution that a file states.

use super::finding::Problem;
use super::packed::Packed;
use crate::check::{clashes, is_solution};
use crate::format::Invalid;
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::verify::{Disagreement, Verdict};
use std::collections::BTreeSet;

/// `None` when the stated solution is one, whether or not there are others.
pub(super) fn check_solution(
    puzzle: &Puzzle,
    verdict: &Verdict,
    stated: Result<Grid, Invalid>,
) -> Result<Option<Problem>, Disagreement> {
    let right = if let Verdict::Unique(solution) = verdict { Some(solution) } else { None };
    let stated = match stated {
        Ok(stated) if Some(&stated) == right => return Ok(None),
        Ok(stated) if is_solution(puzzle, &stated) => {
            let reason = || format!("the verdict is {}, but the stated {stated} is a further solution", verdict.name());
            let is_refuted = matches!(verdict, Verdict::Unique(_) | Verdict::Unsolvable);
            return if is_refuted { Err(Disagreement::new(puzzle, reason(), Vec::new())) } else { Ok(None) };
        }
        Ok(stated) => Puzzle::with_rules(stated, puzzle.rules().clone()).map_err(|misfit| misfit.to_string()),
        Err(invalid) => Err(invalid.to_string()),
    };
    Ok(Some(match stated {
        Err(error) => Problem::UnreadableSolution { error },
        Ok(stated) => Problem::WrongSolution {
            cells: match right {
                Some(right) => right.differing(stated.givens()).into_iter().collect(),
                None => cells_at_fault(puzzle, &stated).into_iter().collect(),
            },
            stated: Box::new(Packed::new(&stated)),
            right: right.map(|right| Box::new(pack_solution(puzzle, right))),
        },
    }))
}

pub(super) fn pack_solution(puzzle: &Puzzle, solution: &Grid) -> Packed {
    Packed::new(&Puzzle::with_rules(solution.clone(), puzzle.rules().clone()).expect("a solution fits its puzzle"))
}

/// With no one solution to compare with: the cells that are blank, change a given or break a rule.
fn cells_at_fault(puzzle: &Puzzle, stated: &Puzzle) -> BTreeSet<Cell> {
    let (size, rules, digits) = (puzzle.size(), puzzle.rules(), stated.givens().cells());
    let is_wrong = |&at: &usize| {
        let (given, digit) = (puzzle.givens().cells()[at], digits[at]);
        digit == 0 || (given != 0 && given != digit) || rules.marks().is_some_and(|marks| !marks[at].contains(digit))
    };
    let sum = |cells: &[Cell]| cells.iter().map(|cell| u32::from(digits[cell.index(size)])).sum::<u32>();
    let mut cells: BTreeSet<Cell> = (0..size * size).filter(is_wrong).map(|at| Cell::at(at, size)).collect();
    cells.extend(clashes(stated).iter().flat_map(|clash| clash.cells()));
    cells.extend(rules.cages().iter().filter(|cage| sum(cage.cells()) != cage.sum()).flat_map(|cage| cage.cells()));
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
            let disagreement = check_solution(&puzzle, &verdict, Ok(stated.clone())).unwrap_err();
            assert!(disagreement.to_string().contains("2134342112434312 is a further solution"));
        }
    }
}
