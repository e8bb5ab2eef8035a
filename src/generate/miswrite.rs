//! One wrong digit on any board.

use super::defect::Defect;
use super::houses::{MOST_PER_CELL, is_house};
use super::random::Random;
use crate::check::{Unit, units::units};
use crate::puzzle::{Digits, Grid, Puzzle};

/// The units of one cell, each with the digits that are given in it.
#[derive(Clone, Default)]
struct Surroundings {
    houses: Vec<(Unit, Digits)>,
    /// Those of its cages and other units that are not houses.
    others: Digits,
}

impl Surroundings {
    fn of_each_cell(puzzle: &Puzzle) -> Vec<Self> {
        let geometry = puzzle.geometry();
        let mut all = vec![Self::default(); geometry.cell_count()];
        for (unit, cells) in units(puzzle.rules()) {
            let given = Digits::from_iter(cells.iter().filter_map(|&cell| puzzle.givens().get(cell)));
            for index in cells.into_iter().filter_map(|cell| geometry.index(cell)) {
                if is_house(unit) {
                    all[index].houses.push((unit, given));
                } else {
                    all[index].others = all[index].others | given;
                }
            }
        }
        all
    }

    fn has_clash(&self, digit: u8, defect: Defect) -> bool {
        self.houses.iter().any(|&(unit, given)| given.contains(digit) && clash_in(unit) == Some(defect))
    }

    /// How much the digit clashes in other ways than the defect names.
    fn stray_clashes(&self, digit: u8, defect: Defect) -> usize {
        // A row counts once more for each house that the cell lacks. What a seed makes depends on this.
        let weight =
            |unit| if let Unit::Row(_) = unit { 1 + MOST_PER_CELL.saturating_sub(self.houses.len()) } else { 1 };
        let strays =
            self.houses.iter().filter(|&&(unit, given)| given.contains(digit) && clash_in(unit) != Some(defect));
        strays.map(|&(unit, _)| weight(unit)).sum::<usize>() + usize::from(self.others.contains(digit))
    }
}

fn clash_in(unit: Unit) -> Option<Defect> {
    match unit {
        Unit::Row(_) => Some(Defect::RowClash),
        Unit::Column(_) => Some(Defect::ColumnClash),
        Unit::Box(_) | Unit::Region(_) => Some(Defect::BoxClash),
        _ => None,
    }
}

/// Writes one wrong digit. A clash is in the named unit alone wherever that can be, so that each board tests one
/// check of the software that reads it.
pub(super) fn miswrite(puzzle: &Puzzle, solution: &Grid, defect: Defect, random: &mut Random) -> Option<Puzzle> {
    let (geometry, givens, around) = (puzzle.geometry(), puzzle.givens(), Surroundings::of_each_cell(puzzle));
    let mut edits = Vec::from_iter(itertools::iproduct!(geometry.grid_cells().zip(&around), geometry.digits()));
    edits.retain(|&((cell, around), digit)| match defect {
        Defect::NoSolution => {
            givens.get(cell).is_none() && solution.get(cell) != Some(digit) && around.stray_clashes(digit, defect) == 0
        }
        _ => givens.get(cell) != Some(digit) && around.has_clash(digit, defect),
    });
    random.shuffle(&mut edits);
    let ((cell, _), digit) = edits
        .into_iter()
        .min_by_key(|&((cell, around), digit)| (around.stray_clashes(digit, defect), givens.get(cell).is_some()))?;
    puzzle.with_cell(cell, Some(digit)).ok()
}
