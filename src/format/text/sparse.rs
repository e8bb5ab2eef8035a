//! Grids in rows of cells where a blank is an empty cell: anywhere on a sheet, side by side, with notes beside them.
//!
//! An empty margin looks like an empty row of the grid, so a size needs evidence and a grid must fit in one place only.

use super::{
    row::{Band, Kind, Row},
    sheet::{Axis, Sheet, Slot},
};
use crate::format::{
    board,
    cells::{Symbol, X, is_blank, symbol},
    coordinates::USUAL_SIZES,
    error::{Invalid, Setting},
    options::ReadOptions,
};
use crate::puzzle::{MAX_SIZE, MIN_SIZE};
use itertools::{Itertools, iproduct};
use std::ops::Range;

/// How many cells of a grid may be typos while it still counts as a grid of its size.
const TYPOS: usize = 2;

/// A square of a sheet, where a grid may lie.
struct Site<'s, 'a> {
    sheet: &'s Sheet<'s, 'a>,
    row_axis: &'s Axis,
    column_axis: &'s Axis,
    rows: Range<usize>,
    columns: Range<usize>,
}

/// What the digits in some grids say about their size.
struct Digits {
    highest: usize,
    typos: usize,
    /// How many cells the emptiest grid has filled.
    filled: usize,
}

/// How much speaks for a size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// The digits or the frame end where the grid does.
    Outline,
    /// Its digits go up to its size, or nearly.
    Digits,
    /// It fills its frame at a usual size, with its highest digit and no typo.
    Exact,
}

struct Placement<'a> {
    band: Band<'a>,
    evidence: Evidence,
    /// Whether it fills the range that the user named.
    is_named: bool,
    is_certain: bool,
}

impl<'a> Site<'_, 'a> {
    fn cells(&self) -> Vec<&'a str> {
        iproduct!(self.rows.clone(), self.columns.clone()).map(|(row, column)| self.sheet.cell(row, column)).collect()
    }

    fn is_framed(&self) -> bool {
        self.row_axis.frames(&self.rows) && self.column_axis.frames(&self.columns)
    }

    fn has_margin(&self) -> bool {
        (0..self.column_axis.written).any(|at| self.column_axis.is(at, Slot::Framed) && !self.columns.contains(&at))
            || around(&self.rows).iter().any(|&at| self.row_axis.is(at, Slot::Framed))
    }

    fn evidence(&self, &Digits { highest, typos, filled }: &Digits) -> Option<Evidence> {
        let (size, is_usual) = (self.rows.len(), USUAL_SIZES.contains(&self.rows.len()));
        let is_spanned = self.row_axis.spans(&self.rows) && self.column_axis.spans(&self.columns) && filled >= MIN_SIZE;
        let is_outlined = is_spanned || self.is_framed() && (is_usual || highest == size);
        if typos > TYPOS {
            None
        } else if self.is_framed() && highest == size && typos == 0 && is_usual {
            Some(Evidence::Exact)
        } else if highest == size && filled >= size || highest + 1 >= size && is_outlined {
            Some(Evidence::Digits)
        } else {
            is_outlined.then_some(Evidence::Outline)
        }
    }

    /// Whether the grid may be a smaller one with a margin, or a larger one that lacks its highest digit.
    fn may_have_other_size(&self, highest: usize) -> bool {
        let (size, columns) = (self.rows.len(), self.column_axis);
        let starts_empty =
            !self.row_axis.is(self.rows.start, Slot::Used) && !columns.is(self.columns.start, Slot::Used);
        let has_spare_column = self.columns.start == 1 && !columns.is(0, Slot::Barred)
            || columns.written == size + 1 && columns.is(size, Slot::Framed);
        highest + 1 < size && starts_empty && !self.sheet.is_drawn
            || USUAL_SIZES.contains(&(size + 1)) && !self.is_framed() && has_spare_column
    }

    /// Whether something that touches the grid may be one of its cells, and has then pushed it aside. A digit there is
    /// never a note. Where an edge of the grid is empty, nor is a word beside it, or a short one above or below.
    fn is_touched(&self) -> bool {
        let sheet = self.sheet;
        let may_be_cell = |axis: &Axis, grid: &Range<usize>, at: usize, cell: &str, longest: usize| {
            let is_digit = matches!(symbol(cell), Symbol::Number(_)) && axis.is(at, Slot::Barred);
            let is_typo = sheet.is_text(cell)
                && (cell.chars().count() <= longest || cell.starts_with(char::is_numeric) && !cell.contains(' '));
            is_digit || is_typo && !axis.spans(grid) && !axis.frames(grid)
        };
        let beside =
            iproduct!(self.rows.clone(), around(&self.columns)).filter(|&(_, column)| sheet.labels != Some(column));
        let over = iproduct!(around(&self.rows), self.columns.clone()).filter(|&(row, _)| sheet.ruler != Some(row));
        let is_note_number = |row: usize, column: usize| sheet.marks(row).next().is_none() && column > 0;
        beside
            .into_iter()
            .any(|(row, at)| may_be_cell(self.column_axis, &self.columns, at, sheet.cell(row, at), usize::MAX))
            || over.into_iter().any(|(at, column)| {
                let cell = sheet.cell(at, column);
                may_be_cell(self.row_axis, &self.rows, at, cell, 4)
                    && !(is_note_number(at, column) && self.row_axis.spans(&self.rows))
            })
    }
}

fn around(range: &Range<usize>) -> [usize; 2] {
    [range.start.wrapping_sub(1), range.end]
}

impl Digits {
    fn of(grids: &[Vec<&str>], size: usize, options: &ReadOptions) -> Self {
        let all = grids.concat();
        let has_numbers = all.iter().any(|cell| matches!(symbol(cell), Symbol::Number(1..)));
        let from_zero = usize::from(size > 9 && (1..=size).contains(&all.iter().filter(|cell| **cell == "0").count()));
        let value = |cell: &&str| match (symbol(cell), &options.symbols) {
            (_, Some(symbols)) if !is_blank(cell) => symbols.contains(cell).then(|| symbols.chars().count()),
            (Symbol::Number(number), _) => Some(usize::from(number) + from_zero),
            (Symbol::Letter(letter), _) if letter != X => {
                Some(usize::from(letter) + if has_numbers { 10 + from_zero } else { 1 })
            }
            _ => (is_blank(cell) || cell.starts_with('=')).then_some(0),
        };
        let fitting = all.iter().filter_map(value).filter(|&value| value <= size).collect_vec();
        let filled = grids.iter().map(|cells| cells.iter().filter(|cell| !cell.is_empty()).count()).min();
        Self {
            typos: all.len() - fitting.len(),
            highest: fitting.into_iter().max().unwrap_or(0),
            filled: filled.unwrap_or(0),
        }
    }
}

/// The first grids of that size, if they fit and something speaks for the size.
fn place<'a>(sheet: &Sheet<'_, 'a>, row_axis: &Axis, size: usize) -> Option<Placement<'a>> {
    let mut tops = row_axis.starts(0, size);
    tops.retain(|&top| sheet.ruler.is_none_or(|ruler| ruler + 1 == top));
    let rows = tops.first().map(|&top| top..top + size)?;
    let column_axis = &sheet.columns(rows.clone())?;
    let (mut sites, mut has_one_place, mut from) = (Vec::new(), tops.len() == 1, 0);
    while column_axis.slots[from..].contains(&Slot::Used) {
        let lefts = column_axis.starts(from, size);
        has_one_place &= lefts.len() == 1 || sheet.labels.is_some() && from == 0;
        from = lefts.first()? + size;
        sites.push(Site { sheet, row_axis, column_axis, rows: rows.clone(), columns: lefts[0]..from });
    }
    let first = sites.first().filter(|first| !(sheet.is_drawn && sites.len() == 1 && first.has_margin()))?;
    let grids = sites.iter().map(Site::cells).collect_vec();
    let digits = Digits::of(&grids, size, sheet.options);
    let (evidence, has_range) = (first.evidence(&digits)?, sheet.options.range.is_some());
    let is_certain = has_one_place
        && (has_range || !first.may_have_other_size(digits.highest))
        && !sites.iter().any(Site::is_touched);
    let lines = &sheet.lines[rows.start..rows.end.min(sheet.lines.len())];
    // Where a sign marks the blanks, an empty cell is one that is missing.
    let is_signed = |cells: &&Vec<&str>| cells.iter().filter(|cell| !cell.is_empty() && is_blank(cell)).count() > size;
    let fault = grids.iter().filter(is_signed).find_map(|cells| {
        let filled = cells.chunks(size).map(|row| row.iter().filter(|cell| !cell.is_empty()).count());
        board::ragged(&lines.iter().map(|line| line.text).zip(filled).collect_vec(), size)
    });
    let band = Band { rows: lines.iter().map(|line| line.at).collect(), grids, fault };
    Some(Placement { band, evidence, is_named: has_range && first.is_framed(), is_certain })
}

/// The sizes that the evidence leaves.
fn placements<'a>(sheet: &Sheet<'_, 'a>) -> Vec<Placement<'a>> {
    let rows = sheet.rows();
    (MIN_SIZE..=MAX_SIZE).filter_map(|size| place(sheet, &rows, size)).max_set_by_key(|it| (it.is_named, it.evidence))
}

/// The grid, if empty rows or columns or both part its boxes.
fn with_gaps<'a>(sheet: &Sheet<'_, 'a>) -> Option<Placement<'a>> {
    let rows = sheet.rows();
    let shapes = iproduct!([(3, 3), (2, 3), (3, 4), (4, 4), (2, 2)], [(true, true), (false, true), (true, false)]);
    shapes.into_iter().find_map(|((tall, wide), (has_row_gaps, has_column_gaps))| {
        let size = tall * wide;
        let row_gaps = if has_row_gaps { rows.gaps(size, tall)? } else { Vec::new() };
        let top = *rows.starts(0, size + row_gaps.len()).first()?;
        let columns = sheet.columns(top..top + size + row_gaps.len())?;
        let closed = sheet.without(&row_gaps, &if has_column_gaps { columns.gaps(size, wide)? } else { Vec::new() });
        place(&closed, &closed.rows(), size).filter(|it| it.evidence >= Evidence::Digits && it.band.grids.len() == 1)
    })
}

/// The first grids in a run of lines that have fields. With `is_last`, the run ends the file.
pub(super) fn find<'a>(run: &[Row<'a>], is_last: bool, options: &ReadOptions) -> Option<Band<'a>> {
    let is_rule = |row: &Row| {
        let is_dashed = row.words > 0 && row.body.contains("--") || row.body.contains(":-");
        row.kind == Kind::Border && (is_dashed || row.body.contains(['─', '═', '━', '=']))
    };
    let is_row = |row: &Row| row.line.framed.is_some() || row.line.fields.len() > 1 && !is_rule(row);
    let mut rows = run.iter().enumerate().filter(|(_, row)| is_row(row)).collect_vec();
    // The empty header of a Markdown table is no row of the grid, unless the grid lacks one.
    let is_markdown =
        run.get(1).is_some_and(|rule| is_rule(rule) && rule.body.starts_with('|')) && !run[2..].iter().any(is_rule);
    if is_markdown
        && rows.first().is_some_and(|(at, row)| *at == 0 && row.words == 0 && row.line.fields.len() < rows.len())
    {
        rows.remove(0);
    }
    let plain = Sheet::new(&rows, is_last, options)?;
    let first = (0..plain.lines.len().min(MAX_SIZE)).find(|&row| plain.marks(row).next().is_some())?;
    let ruler = Some(first).filter(|&row| plain.is_ruler(row));
    let with = |ruler, labels| placements(&Sheet { ruler, labels, ..plain.clone() });
    // A row or a column that counts up may be a ruler or part of the grid, unless the grid is full or has both rulers.
    let mut found = ruler.and(plain.labels_from(first + 1)).map_or(Vec::new(), |labels| with(ruler, Some(labels)));
    if found.is_empty() {
        found = placements(&plain);
        if !matches!(&found[..], [only] if !only.band.grids[0].contains(&"") || only.is_named) {
            found.extend(ruler.into_iter().flat_map(|ruler| with(Some(ruler), None)));
            found.extend(plain.labels_from(first).into_iter().flat_map(|labels| with(None, Some(labels))));
        }
    }
    if found.iter().all(|it| it.evidence == Evidence::Outline) {
        found = with_gaps(&plain).map_or(found, |gapped| vec![gapped]);
    }
    let is_certain = matches!(&found[..], [only] if only.is_certain);
    let mut band = found.into_iter().max_set_by_key(|it| it.band.rows.last().copied()).pop()?.band;
    if !is_certain {
        let culprit = band.grids[0].iter().find(|cell| !cell.is_empty())?;
        let reason = "this grid could lie in more than one place, since an edge of it is empty or something touches it";
        band.fault = Some(Invalid::at(culprit, reason).advising("give it borders, or name its cells", Setting::Range));
    }
    Some(band)
}
