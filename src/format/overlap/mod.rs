//! Overlapping grids, which have no standard layout.
//!
//! `canvas` lays rows of cells on a board, and `separate` joins grids that are written one after another. `shape` finds
//! the arrangement that some cells show by themselves. What that leaves open is settled here, by the names near them.

pub(super) mod canvas;
pub(super) mod separate;
pub(super) mod shape;

use super::{
    cells::characters,
    draft::{Draft, Kind},
    gate::doubt_about_shape,
    options::ReadOptions,
};
use crate::puzzle::{Arrangement, Puzzle};
use itertools::Itertools;

/// Gives the draft the one reading that its names leave, and tells whether they chose it.
pub(super) fn settle(draft: &mut Draft, options: &ReadOptions) -> bool {
    reread_square(draft, options);
    let readings =
        draft.leftovers.iter().filter_map(|it| if let Kind::Reading(it) = &it.kind { Some(it) } else { None });
    if readings.clone().next().is_none() {
        return false;
    }
    let named = separate::named(&draft.leftovers);
    let is_named = |puzzle: &&Puzzle| Arrangement::of(&puzzle.geometry()).is_some_and(|it| named.contains(&it));
    let chosen = readings.filter(is_named).exactly_one().ok().filter(|&it| draft.board.as_ref() != Ok(it)).cloned();
    chosen.map(|puzzle| draft.board = Ok(puzzle)).is_some()
}

/// A square canvas whose gaps look like blanks has been read as one large grid, since a header may say that it is one.
fn reread_square(draft: &mut Draft, options: &ReadOptions) {
    let Some(square) = draft.board.as_ref().ok().filter(|it| it.rules().is_classic() && it.size() > 9) else { return };
    let is_told = draft.leftovers.iter().any(|it| matches!(it.kind, Kind::Arranged(_)));
    let is_one_grid = draft.is_shape_stated || options.box_shape.is_some() || doubt_about_shape(square).is_none();
    if is_one_grid && !is_told {
        return;
    }
    let line = square.to_string();
    let reread = shape::any(&[characters(&line).collect()], "", options.arrangement);
    let Some(reread) = reread.filter(|it| it.board.is_ok() || !it.leftovers.is_empty()) else { return };
    draft.board = reread.board;
    draft.leftovers.extend(reread.leftovers);
    if let (Ok(puzzle), Some(Ok(solution))) = (&draft.board, &draft.details.solution) {
        let line = solution.to_string();
        let solution = canvas::grid(&[characters(&line).collect()], &puzzle.geometry(), "");
        draft.details.solution = Some(solution.map_err(|invalid| invalid.written_as(&line)));
    }
}
