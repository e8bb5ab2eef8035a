//! What the bars drawn between the cells of a grid say about its boxes.

use super::row::Row;
use crate::format::{
    cells::{is_bar, offset_in},
    draft::{Draft, Kind, Leftover},
};
use crate::puzzle::{Puzzle, Rules};
use itertools::Itertools;

/// The bars between each two cells of a row of the grid.
fn bars(rows: &[Row], cells: &[&str]) -> Vec<String> {
    let between = |two: &[&str]| {
        let line = rows.iter().map(|row| row.line.text).find(|line| offset_in(line, two[0]) <= line.len())?;
        line.get(offset_in(line, two[0]) + two[0].len()..offset_in(line, two[1]))
    };
    cells.windows(2).map(|two| between(two).unwrap_or_default().chars().filter(|&c| is_bar(c)).collect()).collect()
}

/// Turns oblong boxes the way that they are drawn. Walls that differ from row to row are regions, which are not read.
pub(super) fn follow(draft: &mut Draft, rows: &[Row], cells: &[&str]) {
    let Some(puzzle) = draft.board.as_ref().ok().filter(|puzzle| puzzle.givens().cells().len() == cells.len()) else {
        return;
    };
    let Some((tall, wide)) = puzzle.rules().box_shape().filter(|_| rows.iter().any(|row| row.body.contains(is_bar)))
    else {
        return;
    };
    let drawn = cells.chunks(puzzle.size()).map(|row| bars(rows, row)).counts();
    let Some((usual, &count)) = drawn.iter().max_by_key(|&(bars, &count)| (count, bars)) else { return };
    // Moving one cell to another region changes two rows, so one odd row is a slip of the pen.
    if count + 1 < puzzle.size() {
        let walls = Kind::Unknown("the walls between the cells, which are not those of boxes".into());
        return draft.leftovers.push(Leftover::new(walls, rows[0].line.text));
    }
    let stands_every = |width: usize| {
        let (within, between): (Vec<_>, Vec<_>) = (1..).zip(usual).partition(|(column, _)| column % width != 0);
        within.iter().map(|(_, bars)| bars).all_equal() && between.iter().all(|(_, bars)| *bars != within[0].1)
    };
    if tall != wide
        && !draft.is_shape_stated
        && puzzle.rules().is_classic()
        && (stands_every(tall) || stands_every(wide))
    {
        let shape = if stands_every(wide) { Rules::boxes(tall, wide) } else { Rules::boxes(wide, tall) };
        let turned = shape.and_then(|rules| Puzzle::with_rules(puzzle.givens().clone(), rules));
        // A butterfly's 3x3 boxes would pass for the turned ones of a 12x12.
        draft.is_shape_stated = puzzle.size() < 12 || puzzle.givens().cells().iter().any(|&digit| digit > 9);
        draft.board = Ok(turned.unwrap_or_else(|_| puzzle.clone()));
    }
}
