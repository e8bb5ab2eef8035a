//! Solutions from outside, which seldom say what the extra cells hold.

use crate::puzzle::{Cell, Geometry, Grid, Puzzle};
use crate::verify::{Disagreement, Engine, Verdict, Verifier};

impl Verifier {
    /// A stated solution on the puzzle's own board. If its grids are full, the extra cells that it leaves blank are
    /// filled in a way that obeys the rules, where there is one. `None` if time ran out on whether it is a solution.
    pub(crate) fn with_extra_filled(
        &self,
        puzzle: &Puzzle,
        verdict: &Verdict,
        stated: Grid,
    ) -> Result<Option<Grid>, Disagreement> {
        let geometry = puzzle.geometry();
        if geometry.plain_size().is_some() || !fits_on(&stated, &geometry) {
            return Ok(Some(stated));
        }
        let held = |cell: Cell| stated.get(cell).or_else(|| cell.extra_number().and(puzzle.givens().get(cell)));
        let ordinals = geometry.cells().map(|cell| held(cell).map_or(0, |digit| geometry.ordinal(digit)));
        let stated = Grid::from_ordinals(&geometry, &Vec::from_iter(ordinals));
        if stated.blank_count() > 0 || stated.clue_count() == geometry.cell_count() {
            return Ok(Some(stated));
        }
        let fits = |solution: &&Grid| stated.filled().all(|(cell, digit)| solution.get(cell) == Some(digit));
        if let Some(solution) = verdict.solutions().find(fits) {
            return Ok(Some(solution.clone()));
        }
        let rest = Puzzle::with_rules(stated.clone(), puzzle.rules().clone()).expect("the board is the puzzle's");
        let found = self.clone().engines([Engine::Native]).verify(&rest)?.into_verdict();
        let is_open =
            matches!((&found, verdict), (Verdict::Undecided(_), Verdict::Multiple(..) | Verdict::Undecided(_)));
        Ok((!is_open).then(|| found.solutions().next().cloned().unwrap_or(stated)))
    }
}

/// A reader may have taken it for a plain square, which has fewer digits and no extra cells.
fn fits_on(stated: &Grid, geometry: &Geometry) -> bool {
    let own = stated.geometry();
    (own.grid_shape(), own.corners(), own.lowest()) == (geometry.grid_shape(), geometry.corners(), geometry.lowest())
        && stated.filled().all(|(_, digit)| geometry.digits().contains(&digit))
}

/// The cells in which a stated solution differs from the right one. Extra cells count only where it has a digit, and
/// mere working never does.
pub(crate) fn wrong_cells(right: &Grid, stated: &Grid) -> Vec<Cell> {
    let geometry = right.geometry();
    let counts =
        |&cell: &Cell| cell.extra_number().is_none() || stated.get(cell).is_some() && !geometry.is_working(cell);
    right.differing(stated).into_iter().filter(counts).collect()
}
