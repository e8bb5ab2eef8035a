//! The lines that draw overlapping grids on one canvas.

use super::row::{Kind, Row};
use crate::format::{
    cells::{self, is_bar, split_comment},
    options::ReadOptions,
    overlap::{canvas::cut, shape},
};
use itertools::Itertools;

/// The heights of the arrangements.
const HEIGHTS: [usize; 4] = [33, 21, 15, 12];

/// The widest, with a cell too many.
pub(super) const WIDEST: usize = 46;

/// Whether the line is as wide as some row near the top of every arrangement, and as no usual grid's row or line.
pub(super) fn is_telling(line: &Row) -> bool {
    let is_wide = |width: usize| [12, 15, 18, 21, 27, 33, 45].contains(&width);
    (is_wide(line.characters) && line.kind != Kind::Border || line.line.fields.len() >= 12) && row(line).is_some()
}

/// The cells of a line that can be a row of a canvas.
pub(super) fn row<'a>(row: &Row<'a>) -> Option<Vec<&'a str>> {
    let fields = &row.line.fields;
    let is_delimited = fields.contains(&"") && fields.iter().all(|field| field.len() == 1 || cells::is_cell(field));
    let mut all = match row.kind {
        _ if row.characters > WIDEST && !is_delimited => return None,
        Kind::Link | Kind::Empty | Kind::Letters => return None,
        _ if is_delimited && fields.len() >= 9 || row.line.framed.is_some() => fields.clone(),
        Kind::Comment if row.body.starts_with("###") => cut(row.body),
        Kind::Comment => return None,
        _ => cut(split_comment(row.body).0),
    };
    let width = all.len();
    all.pop_if(|last| last.is_empty() && width % 3 == 1);
    // Any one sign may mark the gaps.
    let strangers = all.iter().filter(|cell| !cells::suits(cell, 9));
    let is_row = strangers.clone().count() <= 2 || strangers.clone().all_equal();
    (is_row && ((8..=WIDEST).contains(&all.len()) || row.line.framed.is_some())).then_some(all)
}

/// The rows of the canvas that the run starts with, and how many lines they take.
pub(super) fn find<'a>(run: &[Row<'a>], options: &ReadOptions) -> Option<(Vec<Vec<&'a str>>, usize)> {
    let mut rows = run.iter().enumerate().filter_map(|(at, line)| Some((at, row(line)?))).collect_vec();
    // A line of dashes is a border, unless the rows with digits have its signs too.
    let is_drawn = |cells: &[&str]| cells.iter().all(|cell| ["-", "--", "+", "_", "*", "~"].contains(cell));
    let signs =
        rows.iter().filter(|(_, cells)| !is_drawn(cells)).flat_map(|(_, cells)| cells.clone()).unique().collect_vec();
    rows.retain(|(_, cells)| !is_drawn(cells) || signs.is_empty() || cells.iter().all(|cell| signs.contains(cell)));
    let (lines, mut rows): (Vec<usize>, Vec<Vec<&str>>) = rows.into_iter().unzip();
    lines.first().filter(|&&first| first == 0)?;
    if run[0].line.framed.is_some() {
        // A workbook stores no empty cell.
        let width = rows.iter().map(Vec::len).max()?.next_multiple_of(3);
        rows.iter_mut().zip(&lines).for_each(|(row, &at)| row.resize(width, &run[at].line.text[..0]));
    }
    let is_closed = |&height: &usize| {
        let is_parted = || lines.get(height).is_some_and(|next| next - lines[height - 1] > 1);
        rows.len() >= height && (rows.len() % height == 0 || rows.len() > 2 * HEIGHTS[0] || is_parted())
    };
    let read = |height: usize| Some((height, shape::read(&rows[..height], "", options)?.board.is_ok()));
    let (height, _) =
        HEIGHTS.into_iter().filter(is_closed).filter_map(read).find_or_first(|&(_, is_sound)| is_sound)?;
    rows.truncate(height);
    Some((rows, lines[height - 1] + 1))
}

/// Whether the run starts with nine 9x9s in one block, with nothing to say that they are apart.
pub(super) fn is_block(run: &[Row]) -> bool {
    let is_even =
        |row: &Row| !row.body.contains(is_bar) && !row.body.trim().contains("  ") && [1, 27].contains(&row.words);
    run.iter().take_while(|row| row.characters == 27 && is_even(row)).count() == 27
}
