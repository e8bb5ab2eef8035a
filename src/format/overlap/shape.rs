//! The arrangement that some rows of cells show by themselves.

use super::{
    canvas::{self, Laid, SLIPS},
    separate::{self, ARRANGEMENTS},
};
use crate::check::clashes;
use crate::format::{
    cells::{size_of, suits},
    draft::{Draft, Kind, Leftover},
    error::{Invalid, Setting},
    maps::with_rules,
    options::ReadOptions,
};
use crate::puzzle::{Arrangement, Cell, Geometry, Grid, Puzzle, Rules};
use itertools::Itertools;

/// A mistyped given clashes in a few houses, and givens on the wrong board in many.
const MOST_CLASHES: usize = 4;

/// The cells on one arrangement whose outline they have.
struct Fit<'a> {
    arrangement: Arrangement,
    laid: Laid<'a>,
    puzzle: Result<Puzzle, Invalid>,
}

impl Fit<'_> {
    /// How many clashes the givens have, if something speaks for this arrangement and against one that has no name.
    fn doubts(&self, is_outlined: bool) -> Option<usize> {
        let puzzle = self.puzzle.as_ref().ok()?;
        let holds = |corner: &Cell, cell: Cell| {
            cell.row().wrapping_sub(corner.row()) < 9 && cell.column().wrapping_sub(corner.column()) < 9
        };
        let geometry = puzzle.geometry();
        let owner = |cell: Cell| geometry.corners().iter().filter(|corner| holds(corner, cell)).exactly_one().ok();
        // A grid with no given of its own may be a gap, unless no more than one box is at stake.
        let filled = puzzle.givens().filled().filter_map(|(cell, _)| owner(cell)).unique().collect_vec();
        let is_filled = geometry.cells().filter_map(owner).filter(|grid| !filled.contains(grid)).count() <= 9;
        let has_one_sign = self.laid.gaps.iter().map(|(_, text)| text).all_equal();
        let count = clashes(puzzle).len();
        (is_outlined || self.laid.is_marked() || is_filled && has_one_sign && count <= MOST_CLASHES).then_some(count)
    }
}

/// The draft, if the rows are overlapping grids and cannot be one large grid.
pub(in crate::format) fn read(rows: &[Vec<&str>], whole: &str, options: &ReadOptions) -> Option<Draft> {
    let count: usize = rows.iter().map(Vec::len).sum();
    if count < 144 || options.symbols.is_some() {
        return None;
    }
    // The finder of grids also reports a square that has a slip.
    let is_square = size_of(count).is_some() && rows.len() == 1
        || size_of(rows.len().pow(2)).is_some() && rows.iter().filter(|row| row.len() != rows.len()).count() <= SLIPS;
    let is_marked =
        || ARRANGEMENTS.iter().filter_map(|(_, rules)| canvas::lay(rows, &rules.geometry())).any(|it| it.is_marked());
    (!is_square || options.arrangement.is_some() || is_marked()).then(|| any(rows, whole, options.arrangement))?
}

/// The draft, if the rows have the outline of an arrangement, or of the one that is `told`. Each reading that is
/// possible is a leftover, for a name to choose from.
pub(super) fn any(rows: &[Vec<&str>], whole: &str, told: Option<Arrangement>) -> Option<Draft> {
    let fit = |(arrangement, rules): &(Arrangement, Rules)| {
        let laid = canvas::lay(rows, &rules.geometry())?;
        let puzzle = laid.grid(&rules.geometry()).and_then(|givens| with_rules(givens, rules.clone(), whole));
        let has_nine_digits = laid.cells.iter().filter(|cell| !suits(cell, 9)).count() <= SLIPS;
        has_nine_digits.then_some(Fit { arrangement: *arrangement, laid, puzzle })
    };
    let fits = ARRANGEMENTS.iter().filter_map(fit).collect_vec();
    if let Some(fit) = fits.iter().find(|fit| Some(fit.arrangement) == told) {
        return Some(fit.puzzle.clone().into());
    }
    let Some(nearest) = fits.iter().min_by_key(|fit| (fit.puzzle.is_err(), fit.laid.strays().count())) else {
        return stacked(rows, whole, told);
    };
    let is_outlined = !rows.iter().map(Vec::len).all_equal();
    let likely = fits.iter().filter_map(|fit| Some((fit, fit.doubts(is_outlined)?))).collect_vec();
    let possible = fits.iter().filter(|fit| fit.puzzle.is_ok());
    let board = match likely.into_iter().min_set_by_key(|(fit, clashes)| (!fit.laid.is_marked(), *clashes > 0))[..] {
        [(only, _)] => only.puzzle.clone(),
        _ => nearest.puzzle.clone().and_then(|_| Err(unnamed(possible.clone().map(|fit| fit.arrangement), whole))),
    };
    let readings = possible.flat_map(|fit| fit.puzzle.clone());
    Some(Draft::from(board).beside(readings.map(|puzzle| Leftover::new(Kind::Reading(puzzle), whole))))
}

fn unnamed(mut possible: impl Iterator<Item = Arrangement>, whole: &str) -> Invalid {
    let reason = format!("these cells seem to be overlapping grids, as in {}", possible.join(" or "));
    Invalid::at(whole, reason).advising("if they are, name the arrangement", Setting::Arrangement)
}

/// Whole 9x9s, one after another.
fn stacked(rows: &[Vec<&str>], whole: &str, told: Option<Arrangement>) -> Option<Draft> {
    let (cells, nine) = (rows.concat(), Geometry::square(9));
    let possible = || Arrangement::ALL.into_iter().filter(|it| it.corners().count() * 81 == cells.len());
    possible().next().filter(|_| rows.iter().all(|row| [9, 81, cells.len()].contains(&row.len())))?;
    let grids = cells.chunks(81).map(|cells| canvas::grid(&[cells.to_vec()], &nine, whole).ok());
    let part = |grid| Draft::from(with_rules(grid, Rules::NINE, whole));
    let parts = grids.map(|grid| grid.map(part)).collect::<Option<Vec<Draft>>>()?;
    // On one line, two puzzles have more likely run together.
    let is_run_together = rows.len() == 1 && parts.len() == 2;
    let parts = parts.iter().collect_vec();
    let readings =
        || separate::exact_joins(&parts).into_iter().map(|puzzle| Leftover::new(Kind::Reading(puzzle), whole));
    let unnamed = || Draft::from(unnamed(possible(), whole)).beside(readings());
    separate::join(&parts, told).or_else(|| (!is_run_together).then(unnamed))
}

/// The digits of rows whose board is known, in any of the ways in which overlapping grids are written.
pub(in crate::format) fn on(geometry: &Geometry, rows: &[Vec<&str>], whole: &str) -> Result<Grid, Invalid> {
    canvas::grid(rows, geometry, whole).or_else(|misfit| {
        let told = Arrangement::of(geometry).filter(|it| it.geometry() == *geometry);
        let joined = told.and_then(|told| stacked(rows, whole, Some(told)));
        joined.map_or(Err(misfit), Draft::into_grid)
    })
}
