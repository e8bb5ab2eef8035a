//! Rows of cells on a board of any geometry, whose gaps may be marked, left blank or left out.

use crate::format::{
    cells::{Symbol, X, characters, is_cell, symbol, words},
    error::{Invalid, quoted},
};
use crate::puzzle::{Cell, Geometry, Grid};
use itertools::Itertools;

/// How many rows or cells may be mistyped while the rest still shows the board.
pub(super) const SLIPS: usize = 2;

/// What is written in the places of a board.
#[derive(Default)]
pub(super) struct Laid<'a> {
    /// In board order.
    pub cells: Vec<&'a str>,
    pub gaps: Vec<(Cell, &'a str)>,
    /// A row that is too long or too short.
    pub fault: Option<Invalid>,
}

/// Which gaps of a row have something written in them.
#[derive(Clone, Copy)]
enum Gaps {
    All,
    None,
    BeforeLastCell,
    BetweenCells,
}

/// The cells of a row, whether they stand together or apart.
pub(in crate::format) fn cut(text: &str) -> Vec<&str> {
    let all = words(text).collect_vec();
    if all.len() >= 9 && all.iter().all(|word| is_cell(word)) {
        all
    } else {
        all.into_iter().flat_map(characters).collect()
    }
}

/// The rows on the board, if they have its outline. One row may be all of it.
pub(super) fn lay<'a>(rows: &[Vec<&'a str>], geometry: &Geometry) -> Option<Laid<'a>> {
    let (height, width) = (geometry.rows(), geometry.columns());
    match rows {
        [line] if [geometry.grid_cell_count(), geometry.cell_count()].contains(&line.len()) => {
            return Some(Laid { cells: line.clone(), ..Laid::default() });
        }
        [line] if line.len() == height * width => {
            return lay(&line.chunks(width).map(<[_]>::to_vec).collect_vec(), geometry);
        }
        _ if rows.len() != height => return None,
        _ => {}
    }
    let exists = |cell: &Cell| geometry.index(*cell).is_some();
    let written = |row: usize, gaps: Gaps| {
        let all = (0..width).map(|column| Cell::new(row as u8, column as u8)).collect_vec();
        let (first, last) = all.iter().positions(exists).minmax().into_option().unwrap_or_default();
        match gaps {
            Gaps::All => all,
            Gaps::None => all.into_iter().filter(exists).collect(),
            Gaps::BeforeLastCell => all[..=last].to_vec(),
            Gaps::BetweenCells => all[first..=last].to_vec(),
        }
    };
    let misfits = |gaps: Gaps| (0..height).filter(move |&row| rows[row].len() != written(row, gaps).len());
    let ways = [Gaps::All, Gaps::None, Gaps::BeforeLastCell, Gaps::BetweenCells].into_iter();
    let gaps = ways.min_by_key(|&gaps| misfits(gaps).count()).filter(|&gaps| misfits(gaps).count() <= SLIPS)?;
    let fault = misfits(gaps).next().map(|row| {
        let reason = format!("row {} has {} cells, expected {}", row + 1, rows[row].len(), written(row, gaps).len());
        Invalid::at(rows[row].first().unwrap_or(&""), reason)
    });
    let placed = (0..height).flat_map(|row| written(row, gaps).into_iter().zip(rows[row].iter().copied()));
    let (cells, gaps): (Vec<_>, Vec<_>) = placed.partition(|(cell, _)| exists(cell));
    Some(Laid { cells: cells.into_iter().map(|(_, text)| text).collect(), gaps, fault })
}

impl<'a> Laid<'a> {
    /// The gaps that hold a digit.
    pub fn strays(&self) -> impl Iterator<Item = &(Cell, &'a str)> {
        self.gaps.iter().filter(|(_, text)| matches!(symbol(text), Symbol::Number(1..)))
    }

    /// Whether the gaps have a sign that no cell has.
    pub fn is_marked(&self) -> bool {
        self.gaps.iter().map(|(_, text)| text).all_equal_value().is_ok_and(|sign| !self.cells.contains(sign))
    }

    pub fn grid(&self, geometry: &Geometry) -> Result<Grid, Invalid> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        } else if let Some((cell, text)) = self.strays().next() {
            return Err(Invalid::at(text, format!("{cell} holds {text}, but lies in a gap between the grids")));
        }
        let mut grid = Grid::blank(geometry);
        for (cell, text) in geometry.cells().zip(&self.cells) {
            let digit = match symbol(text) {
                Symbol::Blank | Symbol::Spare | Symbol::Letter(X) => None,
                Symbol::Number(0) if geometry.lowest() > 0 => None,
                Symbol::Number(number) => Some(number),
                Symbol::Letter(letter) if geometry.highest() > 9 => Some(letter + 10),
                _ => {
                    return Err(Invalid::at(
                        text,
                        format!("{cell} holds {}, expected a digit or a blank", quoted(text)),
                    ));
                }
            };
            grid.put(cell, digit).map_err(|error| Invalid::at(text, error))?;
        }
        Ok(grid)
    }
}

/// The digits of rows whose board is known. `whole` is the text that they come from.
pub(in crate::format) fn grid(rows: &[Vec<&str>], geometry: &Geometry, whole: &str) -> Result<Grid, Invalid> {
    let misfit = || {
        let (count, needed) = (rows.iter().map(Vec::len).sum::<usize>(), geometry.grid_cell_count());
        let written = if rows.len() > 1 { format!(" in {} rows", rows.len()) } else { String::new() };
        let height = geometry.rows();
        Invalid::at(whole, format!("{count} cells{written}, but the board ({geometry}) has {needed} in {height} rows"))
    };
    lay(rows, geometry).ok_or_else(misfit)?.grid(geometry)
}
