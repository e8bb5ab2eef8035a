//! Rows of cells, and what each whole row and column of them holds.

use super::row::Row;
use crate::format::{
    board,
    cells::{counts_up, is_bar},
    options::ReadOptions,
};
use crate::puzzle::{MAX_SIZE, MIN_SIZE};
use itertools::Itertools;
use std::ops::Range;

/// What a whole row or column holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Used,
    /// Empty, but within the borders or the extent of the rows.
    Framed,
    Free,
    /// A title, a label or a note, which no grid can take in.
    Barred,
}

/// The rows or the columns of a sheet.
pub(super) struct Axis {
    pub slots: Vec<Slot>,
    /// Slots from here on are beyond what the file has written.
    pub written: usize,
}

impl Axis {
    /// Where a grid of that size can start so as to hold the first used slot from `from`.
    pub fn starts(&self, from: usize, size: usize) -> Vec<usize> {
        let slots = &self.slots;
        let used_from = |from: usize, to: usize| (from..to).find(|&at| slots[at] == Slot::Used);
        let Some(first) = used_from(from, slots.len()) else { return Vec::new() };
        let end = (first..self.written).find(|&at| slots[at] == Slot::Barred).unwrap_or(self.written);
        let grids_from =
            |from: usize| std::iter::successors(used_from(from, end), |&at| used_from(at + size, end)).count();
        let fits = |&start: &usize| {
            let is_closed = !self.is(start + size, Slot::Used) || end.saturating_sub(start).is_multiple_of(size);
            let is_clear = slots.get(start..start + size).is_some_and(|inside| !inside.contains(&Slot::Barred));
            let has_room = used_from(start + size, end).is_none() || start + 2 * size <= slots.len();
            is_clear && is_closed && has_room && grids_from(start + size) + 1 == grids_from(first)
        };
        let all = ((first + 1).saturating_sub(size).max(from)..=first).filter(fits).collect_vec();
        let framed =
            all.iter().copied().filter(|&start| !slots[start..start + size].contains(&Slot::Free)).collect_vec();
        if framed.is_empty() { all } else { framed }
    }

    pub fn is(&self, at: usize, slot: Slot) -> bool {
        self.slots.get(at) == Some(&slot)
    }

    /// Whether the first and the last slot of a grid are used.
    pub fn spans(&self, grid: &Range<usize>) -> bool {
        self.is(grid.start, Slot::Used) && self.is(grid.end - 1, Slot::Used)
    }

    /// Whether the frame ends just where a grid does.
    pub fn frames(&self, grid: &Range<usize>) -> bool {
        let is_framed = |at: usize| self.is(at, Slot::Used) || self.is(at, Slot::Framed);
        !is_framed(grid.start.wrapping_sub(1)) && !is_framed(grid.end) && grid.clone().all(is_framed)
    }

    /// The empty slots that part the boxes of a grid whose boxes are that long, if they can be in one place only.
    pub fn gaps(&self, size: usize, side: usize) -> Option<Vec<usize>> {
        let gaps = |start: usize| (1..size / side).map(move |boxes| start + boxes * (side + 1) - 1);
        let are_empty = |&start: &usize| gaps(start).all(|at| !self.is(at, Slot::Used));
        let start = self.starts(0, size + size / side - 1).into_iter().filter(are_empty).exactly_one().ok()?;
        Some(gaps(start).collect())
    }
}

#[derive(Clone)]
pub(super) struct Line<'a> {
    /// Its place among the lines that were searched.
    pub at: usize,
    pub text: &'a str,
    pub cells: Vec<&'a str>,
    /// The columns that are there even where they are empty.
    framed: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Sheet<'o, 'a> {
    pub lines: Vec<Line<'a>>,
    /// Whether there are cells to the right of those that are written, and whether there are any below.
    pub is_workbook: bool,
    pub is_endless: bool,
    /// Whether bars are drawn round the cells, which leave no margin.
    pub is_drawn: bool,
    /// The row that numbers the columns, and the column that numbers the rows.
    pub ruler: Option<usize>,
    pub labels: Option<usize>,
    pub options: &'o ReadOptions,
}

impl<'o, 'a> Sheet<'o, 'a> {
    pub fn new(rows: &[(usize, &Row<'a>)], is_last: bool, options: &'o ReadOptions) -> Option<Self> {
        let line = |&(at, Row { line, .. }): &(usize, &Row<'a>)| {
            let framed = line.framed.clone().unwrap_or(0..line.fields.len());
            Line { at, text: line.text, cells: line.fields.clone(), framed }
        };
        let (_, first) = rows.first()?;
        let is_workbook = first.line.framed.is_some();
        let is_drawn = !is_workbook && first.body.trim_start().starts_with(is_bar);
        let is_endless = is_last && is_workbook && options.range.is_none();
        Some(Self {
            lines: rows.iter().map(line).collect(),
            is_workbook,
            is_endless,
            is_drawn,
            ruler: None,
            labels: None,
            options,
        })
    }

    /// The same sheet without those rows and columns.
    pub fn without(&self, rows: &[usize], columns: &[usize]) -> Self {
        let moved = |column: usize| column - columns.iter().filter(|&&gap| gap < column).count();
        let narrowed = |(_, line): (usize, &Line<'a>)| {
            let cells = line.cells.iter().enumerate().filter(|(at, _)| !columns.contains(at)).map(|(_, cell)| *cell);
            Line { cells: cells.collect(), framed: moved(line.framed.start)..moved(line.framed.end), ..*line }
        };
        let lines = self.lines.iter().enumerate().filter(|(at, _)| !rows.contains(at)).map(narrowed).collect();
        Self { lines, ..*self }
    }

    pub fn cell(&self, row: usize, column: usize) -> &'a str {
        let line = &self.lines[row.min(self.lines.len() - 1)];
        line.cells.get(column).filter(|_| row < self.lines.len()).copied().unwrap_or(&line.text[line.text.len()..])
    }

    /// One character, a number, a sign for a blank, or a formula that has no value.
    pub fn is_mark(&self, cell: &str) -> bool {
        !cell.is_empty()
            && (board::suits(cell, MAX_SIZE, self.options) || cell.starts_with('=') || cell.chars().count() == 1)
    }

    pub fn is_text(&self, cell: &str) -> bool {
        !cell.is_empty() && !self.is_mark(cell)
    }

    /// The columns of a row's marks, but for its label and the number in a note such as `Clues, 24`.
    pub fn marks(&self, row: usize) -> impl Iterator<Item = usize> {
        let first = self.labels.map_or(0, |labels| labels + 1);
        let is_noted = move |column: usize| column > first && self.is_text(self.cell(row, column - 1));
        let columns = first..self.lines.get(row).map_or(0, |line| line.cells.len());
        columns.filter(move |&column| self.is_mark(self.cell(row, column)) && !is_noted(column))
    }

    /// The column that numbers the rows from that one on.
    pub fn labels_from(&self, top: usize) -> Option<usize> {
        let column = self.lines.get(top)?.cells.iter().position(|cell| !cell.is_empty())?;
        let labels = (top..top + MAX_SIZE).map(|row| self.cell(row, column)).take_while(|cell| !cell.is_empty());
        counts_up(labels.take(MIN_SIZE + 2)).then_some(column)
    }

    pub fn is_ruler(&self, row: usize) -> bool {
        let groups = self.lines[row].cells.split(|cell| cell.is_empty()).filter(|group| !group.is_empty());
        groups.map(|group| counts_up(group.iter().copied())).all_equal_value() == Ok(true)
    }

    fn is_framed(&self, row: usize, column: usize) -> bool {
        self.lines.get(row).is_some_and(|line| line.framed.contains(&column))
    }

    pub fn rows(&self) -> Axis {
        let (top, written) = (self.ruler.map_or(0, |ruler| ruler + 1), self.lines.len());
        let marked = (top..written).flat_map(|row| self.marks(row)).take(4 * MAX_SIZE);
        let (left, right) = marked.minmax().into_option().unwrap_or_default();
        let slot = |row: usize| match self.labels.map(|labels| self.cell(row, labels)) {
            _ if row < top => Slot::Barred,
            _ if self.marks(row).next().is_some() => Slot::Used,
            Some(label) if label.starts_with(char::is_alphanumeric) && row < top + MAX_SIZE => Slot::Used,
            _ if (0..=right).any(|column| self.is_text(self.cell(row, column))) => Slot::Barred,
            _ if self.is_framed(row, left) && self.is_framed(row, right) => Slot::Framed,
            _ => Slot::Free,
        };
        let beyond = vec![Slot::Free; if self.is_endless { MAX_SIZE } else { 0 }];
        Axis { slots: (0..written).map(slot).chain(beyond).collect(), written }
    }

    /// The columns of those rows. A lost or doubled delimiter shifts the cells after it, so the rows must be equally
    /// long, unless a note ends them.
    pub fn columns(&self, rows: Range<usize>) -> Option<Axis> {
        let lines = &self.lines[rows.start..rows.end.min(self.lines.len())];
        let written = lines.iter().map(|line| line.cells.len()).min()?;
        let is_even =
            |line: &Line| line.cells.len() == written || line.cells.last().is_some_and(|last| self.is_text(last));
        let marks = rows.clone().chain(self.ruler).flat_map(|row| self.marks(row)).counts();
        let slot = |column: usize| {
            let texts = rows.clone().filter(|&row| self.is_text(self.cell(row, column))).count();
            match marks.get(&column).copied().unwrap_or(0) {
                marks if marks > texts => Slot::Used,
                _ if texts > 0 || self.labels.is_some_and(|labels| column <= labels) => Slot::Barred,
                _ if rows.clone().all(|row| self.is_framed(row, column)) => Slot::Framed,
                _ => Slot::Free,
            }
        };
        let slots = (0..written + if self.is_workbook { MAX_SIZE } else { 0 }).map(slot);
        lines.iter().all(is_even).then(|| Axis { slots: slots.collect(), written })
    }
}
