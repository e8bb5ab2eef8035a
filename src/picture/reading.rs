//! One grid's reading, from all the checks in turn.

use super::{
    borders, boxes, cages, digits,
    find::{self, Lattice},
    findings::{Doubt, Findings},
    ink::{self, Contents, Print},
    network::Alphabet,
    notes, outside,
    pyramid::Pyramid,
    shading::Shading,
    sheet::Sheet,
    stains, style,
};
use crate::puzzle::Cell;
use itertools::iproduct;

/// The network knows no more symbols.
const LARGEST: usize = 16;

#[derive(Debug)]
pub(crate) struct Reading {
    /// The left, top, right and bottom of the grid, in the picture's pixels.
    pub bounds: [f32; 4],
    /// Whether the grid runs off the picture, as a neighbour of the one that was aimed at does.
    pub is_cut_off: bool,
    /// Whether nearly every cell holds a digit, legible or not, as in an answer.
    pub is_full: bool,
    /// What it holds, or why it is no board that can be read.
    pub grid: Result<Seen, String>,
}

impl Reading {
    pub fn area(&self) -> f32 {
        let [left, top, right, bottom] = self.bounds;
        (right - left) * (bottom - top)
    }
}

#[derive(Debug)]
pub(crate) struct Seen {
    pub size: usize,
    /// The givens in row order, upright: `0` to `9` and `A` to `G`.
    pub symbols: Vec<Option<char>>,
    /// The rows and columns of a box, if thick lines show them.
    pub boxes: Option<(usize, usize)>,
    /// Why the givens may be other than `symbols`, and the cells to look at.
    pub doubt: Option<String>,
    pub doubtful: Vec<Cell>,
    /// Ink that is not explained, such as "shading in or beside r5c4 r5c5".
    pub unread: Vec<String>,
}

/// `None` if the lattice holds too few digits to be a puzzle.
pub(super) fn read(pyramid: &Pyramid, found: &Lattice) -> Option<Reading> {
    let mut lattice = found.clone();
    let mut sheet = Sheet::new(pyramid, &lattice);
    let (mut print, mut cells) = ink::sort(&sheet)?;
    let (turns, is_turn_unsure) = digits::turns(&cells, &print);
    if turns > 0 {
        lattice = (0..turns).fold(lattice, |lattice, _| lattice.turned());
        sheet = Sheet::new(pyramid, &lattice);
        (print, cells) = ink::sort(&sheet)?;
    }
    let mut findings = Findings::default();
    let is_whole = |cell: Cell| {
        let at = |(down, across): (f32, f32)| lattice.at(cell.row() as f32 + down, cell.column() as f32 + across);
        iproduct!([0.2, 0.8], [0.2, 0.8]).all(|place| pyramid.contains(at(place)))
    };
    findings.doubt(Doubt::Hidden, sheet.cells().filter(|&cell| !is_whole(cell)));
    if is_turn_unsure {
        findings.doubt(Doubt::Turn, cells.iter().filter(|it| it.solid_figure(&print).is_some()).map(|it| it.cell));
    }
    let alphabet = if sheet.rows.max(sheet.columns) > 9 { Alphabet::All } else { Alphabet::Digits };
    let digits = digits::read(&cells, &print, alphabet, &mut findings);
    let legible = digits.iter().filter(|it| it.guess.is_likely() && it.guess.symbol.is_some_and(|it| it.is_numeric()));
    if legible.count() < (digits.len() / 4).max(2) {
        return None;
    }

    let (rows, columns) = lattice.shape();
    let is_full = 20 * digits.len() >= 19 * rows * columns;
    let grid = if rows != columns {
        Err(format!("the grid shows {rows} rows and {columns} columns; is part of it cut off or hidden?"))
    } else if find::runs_on(pyramid, &lattice) {
        Err(format!("a grid of {rows} rows runs on into more cells; overlapping grids are not read from pictures"))
    } else if rows > LARGEST {
        Err(format!("the grid has {rows} rows, and pictures are read up to {LARGEST}"))
    } else {
        Ok(square(&sheet, &print, &cells, digits, alphabet, findings))
    };
    let is_piece = rows != columns || grid.as_ref().is_ok_and(|seen| rows != 9 && seen.boxes.is_none());
    let is_cut_off = is_piece && is_at_edge(pyramid, &lattice);
    Some(Reading { bounds: bounds(&lattice), is_cut_off, is_full, grid })
}

/// Whether the picture ends before one more row or column would.
fn is_at_edge(pyramid: &Pyramid, lattice: &Lattice) -> bool {
    let beyond = |cells: usize| [-0.9, cells as f32 + 0.9];
    let middles = |cells: usize| (0..cells).map(|cell| cell as f32 + 0.5);
    let (rows, columns) = lattice.shape();
    let mut ring = iproduct!(beyond(rows), middles(columns)).chain(iproduct!(middles(rows), beyond(columns)));
    ring.any(|(down, across)| !pyramid.contains(lattice.at(down, across)))
}

fn square(
    sheet: &Sheet,
    print: &Print,
    cells: &[Contents],
    digits: Vec<digits::Digit>,
    alphabet: Alphabet,
    mut findings: Findings,
) -> Seen {
    let size = sheet.rows;
    let givens = style::givens(digits, sheet, print, &mut findings);
    digits::check(&givens, alphabet, &mut findings);
    let boxes = check_other_ink(sheet, print, cells, &givens, &mut findings);
    if boxes.is_none() && size != 9 {
        findings.doubt(Doubt::Boxes, givens.iter().map(|digit| digit.contents.cell));
    }

    let mut symbols = vec![None; size * size];
    for digit in &givens {
        // The best reading must be a board, so what is no digit of one stays blank. It has been doubted.
        let is_in_range = |symbol: char| symbol.to_digit(36).is_some_and(|digit| digit as usize <= size);
        let fits = |&symbol: &char| alphabet.has(symbol) && (is_in_range(symbol) || !findings.is_doubtful());
        symbols[sheet.index(digit.contents.cell)] = digit.guess.symbol.filter(fits);
    }
    let (doubt, doubtful, unread) = (findings.why_doubtful(), findings.doubtful(), findings.unread_ink());
    Seen { size, symbols, boxes, doubt, doubtful, unread }
}

/// Accounts for all the ink that is no digit. Returns the rows and columns of a box, if thick lines show them.
fn check_other_ink(
    sheet: &Sheet,
    print: &Print,
    cells: &[Contents],
    givens: &[digits::Digit],
    findings: &mut Findings,
) -> Option<(usize, usize)> {
    let mut with_notes = notes::check(cells, print, findings);
    // The numbers of a larger grid have two digits, and may look like a row of pencil marks.
    if sheet.rows > 9 {
        findings.doubt(Doubt::Stray, with_notes.drain(..));
    }
    stains::check(sheet, cells, &with_notes, print, findings);
    cages::check(sheet, cells, &with_notes, print, findings);
    outside::check(sheet, print, findings);

    let rules = Vec::from_iter(sheet.sides().into_iter().map(|side| boxes::weigh(sheet, side)));
    let boxes = boxes::read(sheet, &rules, findings);
    let assumed = boxes.unwrap_or((3, 3));
    Shading::new(sheet, cells, print).check(assumed, givens, findings);
    borders::check_sides(sheet, &with_notes, print, findings);
    borders::check_crossings(sheet, assumed, print, findings);
    borders::check_diagonals(sheet, &with_notes, print, findings);
    borders::check_hidden(&rules, print, findings);
    boxes
}

fn bounds(lattice: &Lattice) -> [f32; 4] {
    lattice.corners().iter().fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], |[left, top, right, bottom], corner| {
        [left.min(corner.x), top.min(corner.y), right.max(corner.x), bottom.max(corner.y)]
    })
}

/// Row by row: a grid that starts above the middle of the highest is in its row.
pub(super) fn in_order(mut readings: Vec<Reading>) -> Vec<Reading> {
    readings.sort_by(|a, b| a.bounds[1].total_cmp(&b.bounds[1]));
    let mut rest = &mut readings[..];
    while let [Reading { bounds: [_, top, _, bottom], .. }, below @ ..] = &*rest {
        let beside = below.iter().take_while(|reading| reading.bounds[1] < (top + bottom) / 2.0).count();
        let (row, later) = rest.split_at_mut(1 + beside);
        row.sort_by(|a, b| a.bounds[0].total_cmp(&b.bounds[0]));
        rest = later;
    }
    readings
}
