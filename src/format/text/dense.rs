//! Grids in which every cell is written: `n` rows of `n` cells, ending where a grid can end.

use super::row::{Band, Kind, Row, is_periodic};
use crate::format::{
    board,
    cells::{self, Symbol, characters, counts_up, is_bar, is_blank, is_date, is_separator, symbol, words},
    error::{Invalid, Setting},
    maps, marks,
    options::ReadOptions,
};
use crate::puzzle::{MAX_SIZE, MIN_SIZE, Rules};
use itertools::{Itertools, iproduct};
use std::cmp::Reverse;

/// How strongly a border and an empty line set rows apart.
const BORDER: u8 = 1;
const EMPTY_LINE: u8 = 4;
/// A 12x12 may be drawn with one bar down its middle. Wider rows with one bar are two grids.
const WIDEST_WITH_TWO_BOXES: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Words,
    Characters,
    /// At each delimiter. A sound grid of this kind is for `sparse` to find.
    Fields,
}

/// A line that is taken as a row.
#[derive(Clone, Copy)]
struct Item {
    at: usize,
    width: usize,
    /// How strongly it is set off from the item before.
    gap: u8,
}

/// A run of lines under one way of cutting them into rows of `width` cells.
struct Reading<'r, 'a> {
    run: &'r [Row<'a>],
    cut: Cut,
    /// Whether each row starts with its number or letter.
    labelled: bool,
    width: usize,
    items: Vec<Item>,
}

impl Cut {
    fn width(self, row: &Row, labelled: bool) -> usize {
        let label = words(row.body).next().filter(|_| labelled);
        match self {
            Self::Words => row.words - usize::from(label.is_some()),
            Self::Characters => row.characters - label.map_or(0, |label| characters(label).count()),
            Self::Fields => row.line.fields.len(),
        }
    }

    fn cells<'a>(self, row: &Row<'a>, labelled: bool) -> Vec<&'a str> {
        let words = words(row.body).skip(labelled.into());
        match self {
            Self::Words => words.collect(),
            Self::Characters => words.flat_map(characters).collect(),
            Self::Fields => row.line.fields.clone(),
        }
    }
}

impl<'r, 'a> Reading<'r, 'a> {
    /// A line such as `* * * *` is a row if the other rows use its sign for a blank. One that could be a border, such
    /// as `---------`, is one only with `hollow`.
    fn new(run: &'r [Row<'a>], cut: Cut, labelled: bool, width: usize, hollow: bool) -> Self {
        let is_row = |row: &Row| {
            let is_used = |sign: &str| {
                let mut others = run.iter().filter(|other| other.kind == Kind::Cells).take(width).peekable();
                is_blank(sign)
                    && (others.peek().is_none() || others.any(|other| cut.cells(other, labelled).contains(&sign)))
            };
            let is_hashed = row.kind == Kind::Comment && cells::is_hashed(row.body);
            let is_wanted = hollow || row.words > 1 && !row.body.contains('-');
            let may_be = is_wanted && (row.kind == Kind::Border || is_hashed) && cut.width(row, labelled) == width;
            row.kind == Kind::Cells
                || may_be && cut.cells(row, labelled).iter().all(|cell| is_hashed && *cell != "#" || is_used(cell))
        };
        let (mut items, mut gap) = (Vec::new(), 0u8);
        for (at, row) in run.iter().enumerate() {
            if is_row(row) {
                items.push(Item { at, width: cut.width(row, labelled), gap: std::mem::take(&mut gap) });
            } else {
                gap =
                    gap.saturating_add(if row.kind == Kind::Border && !row.is_spacer() { BORDER } else { EMPTY_LINE });
            }
        }
        Self { run, cut, labelled, width, items }
    }

    fn rows(&self, start: usize, count: usize) -> Vec<Vec<&'a str>> {
        self.items
            .iter()
            .skip(start)
            .take(count)
            .map(|item| self.cut.cells(&self.run[item.at], self.labelled))
            .collect()
    }

    fn is_tiny(&self, item: &Item) -> bool {
        item.width * 2 < self.width || item.width < 3
    }

    /// Whether `size` items from `start` are all as wide as they should be, and end where a grid can end.
    fn is_grid(&self, start: usize, size: usize, open: bool) -> bool {
        let rows = self.items.get(start..start + size);
        rows.is_some_and(|rows| rows.iter().all(|row| row.width == self.width)) && self.is_closed(start, size, open)
    }

    /// With `open`, more items follow that are out of sight.
    fn is_closed(&self, start: usize, size: usize, open: bool) -> bool {
        let Some((rows, rest)) = self.items.get(start..).and_then(|it| it.split_at_checked(size)) else { return false };
        let Some(next) = rest.first() else { return true };
        let inner = rows[1..].iter().map(|row| row.gap).max().unwrap_or(0);
        let is_exact = rows.iter().all(|row| row.width == self.width);
        // A row of nearly the right width is one row too many, and not the start of something else.
        let is_other = next.width.abs_diff(self.width) > 1 && inner == 0 || next.width != self.width && next.gap > 0;
        let is_heading = |text| next.width != self.width && (counts_up(words(text)) || is_date(text));
        if next.gap > inner || is_exact && (is_other || self.is_tiny(next) || is_heading(self.run[next.at].body)) {
            return true;
        }
        let breaks: Vec<usize> = (1..size).filter(|&row| rows[row].gap == inner).collect();
        let is_banded = breaks.iter().copied().chain([size]).eq((breaks[0]..=size).step_by(breaks[0]));
        let following = rest.iter().take_while(|item| item.gap <= inner && !self.is_tiny(item)).count();
        // Where nothing parts the grids and their end is out of sight, a lost row shows as a clash.
        let is_endless = open && following == rest.len();
        let are_whole = if is_endless { repeats(&self.rows(start, size)) == 0 } else { following % size == 0 };
        match next.gap {
            gap if gap == inner && breaks.len() == size - 1 => are_whole,
            0 => is_banded && are_whole,
            gap => is_banded || gap == inner && breaks.len() == 1,
        }
    }

    /// The grids of that size in the first rows, if they are sound in shape and mostly in their symbols.
    fn band(&self, size: usize, open: bool, options: &ReadOptions) -> Option<Band<'a>> {
        let rows = self.is_grid(0, size, open).then(|| self.rows(0, size))?;
        let label = |item: &Item| words(self.run[item.at].body).next().unwrap_or_default();
        let has_labels = counts_up(self.items[..size].iter().map(label));
        // A grid whose first row and first column both count up is a smaller one with its rulers.
        let is_ruled = counts_up(rows[0].iter().copied()) && counts_up(rows.iter().map(|row| row[0]));
        let grid = |left: usize| rows.iter().flat_map(|row| &row[left..left + size]).copied().collect_vec();
        let grids = (0..self.width).step_by(size).map(grid).collect_vec();
        let is_sum = |cell: &&str| matches!(symbol(cell), Symbol::Blank | Symbol::Number(_));
        let is_sound = |cells: &Vec<&str>| {
            is_likely(&cells.chunks(size).collect_vec(), size, options)
                || board::look(cells, options).is_some_and(board::Look::is_sound)
                || maps::has_arrows(cells)
                || self.cut == Cut::Words && size == self.width && cells.iter().all(is_sum)
        };
        let is_sound = (has_labels || !self.labelled)
            && !(is_ruled && size > MIN_SIZE)
            && self.stand_in_columns(size)
            && grids.iter().all(is_sound);
        is_sound.then(|| Band { rows: self.items[..size].iter().map(|item| item.at).collect(), grids, fault: None })
    }

    /// The one grid as wide as the rows, or the smaller ones side by side. `first` is the first row.
    fn grids(&self, first: &Row, open: bool, options: &ReadOptions) -> Option<Band<'a>> {
        let width = self.width;
        // Sixteen cells are a 4x4 puzzle, and not the rows of four.
        let sizes = || {
            [9, 6, 4, 12].into_iter().filter(move |size| width > *size && width.is_multiple_of(*size) && width != 16)
        };
        let is_within = |band: &Band, size: usize| band.grids.concat().iter().all(|cell| cells::suits(cell, size));
        let apart = |least| {
            let band =
                sizes().filter(|&size| self.is_parted(size, least)).find_map(|size| self.band(size, open, options));
            band.filter(|band| is_within(band, band.rows.len()))
        };
        let whole = self.band(width, open, options).filter(|_| width <= MAX_SIZE);
        // What looks like small grids is the top of a large one, if that has higher digits or bars between its boxes.
        let is_boxed = width <= WIDEST_WITH_TWO_BOXES && first.body.trim_matches(is_separator).contains(is_bar);
        let is_top = |band: &Band| whole.as_ref().is_some_and(|it| is_boxed || !is_within(it, band.rows.len()));
        apart(2).filter(|band| !is_top(band)).or(whole).or_else(|| apart(1))
    }

    /// Whether cells that have a field each stand under one another. If not, the empty fields among them are blanks.
    fn stand_in_columns(&self, size: usize) -> bool {
        let is_filled = |field: &&'a str| !field.is_empty() && cells::is_cell(field);
        let places = |item: &Item| self.run[item.at].line.fields.iter().positions(is_filled).collect_vec();
        self.items[..size].iter().map(places).filter(|places| places.len() == self.width).all_equal()
    }

    /// Whether the first row has a wider gap after `size` cells than anywhere among them.
    fn is_parted(&self, size: usize, least: usize) -> bool {
        let (Some(item), Some(cells)) = (self.items.first(), self.rows(0, 1).pop()) else { return false };
        let between = |two: &[&str]| {
            cells::stretch(self.run[item.at].body, two[0], two[1]).len().saturating_sub(two[0].len() + two[1].len())
        };
        let gaps = cells.windows(2).map(between).collect_vec();
        gaps.get(size - 1)
            .is_some_and(|&gap| gap >= least && gaps[..size - 1].iter().all(|&inner| inner < gap + 2 - least.min(2)))
    }

    /// How many items belong to a grid that does not end where it should, so that those after it do not shift.
    fn broken_length(&self, open: bool) -> usize {
        let (size, items) = (self.width, &self.items);
        let gap = |length: usize| items.get(length).filter(|next| !self.is_tiny(next)).map_or(u8::MAX, |next| next.gap);
        let cuts = (1..=items.len().min(size + size / 2)).filter(|&length| gap(length) > 0);
        let best = |&length: &usize| (gap(length), Reverse(length.abs_diff(size)));
        let before_grid = cuts.clone().filter(|&length| self.is_grid(length, size, open)).max_by_key(best);
        let at_gap = || cuts.max_by_key(best).filter(|&length| gap(length) > BORDER);
        // Nothing parts these grids, so only the clashes that a wrong cut would cause can show where the fault is.
        let is_clean = |start: usize| repeats(&self.rows(start, size)) == 0;
        let mends = |&length: &usize| {
            !is_clean(size) && items.len() >= length + size && is_clean(length) && is_clean(length + size)
        };
        let mended = || [size - 1, size + 1].into_iter().find(mends);
        before_grid.or_else(at_gap).or_else(mended).unwrap_or(size).min(items.len())
    }
}

/// Whether most rows have only symbols that suit the size, or are rows of pencil marks.
fn is_likely(rows: &[&[&str]], size: usize, options: &ReadOptions) -> bool {
    let misfits = |row: &[&str]| row.iter().filter(|cell| !board::suits(cell, size, options)).count();
    rows.iter().filter(|row| misfits(row) <= usize::from(size > 7) || marks::is_row(row)).count() * 2 > rows.len()
}

/// How many symbols stand twice in a row, a column or a usual box.
pub(super) fn repeats(rows: &[Vec<&str>]) -> usize {
    let size = rows.first().map_or(0, Vec::len).clamp(1, MAX_SIZE);
    let (tall, wide) = Rules::classic(size).ok().and_then(|rules| rules.box_shape()).unwrap_or((1, size));
    let (mut seen, mut count) = ([[0u64; MAX_SIZE]; 3], 0);
    for (row, column) in iproduct!(0..rows.len().min(size), 0..size) {
        let bit = match rows[row].get(column).filter(|cell| !is_blank(cell)).map(|cell| symbol(cell)) {
            Some(Symbol::Number(number)) if usize::from(number) <= size => 1 << number,
            Some(Symbol::Letter(letter)) => 1 << (32 + letter),
            _ => continue,
        };
        for (units, unit) in seen.iter_mut().zip([row, column, row / tall * tall + column / wide]) {
            count += usize::from(units[unit] & bit != 0);
            units[unit] |= bit;
        }
    }
    count
}

/// The sound grids that start at the run's first row.
pub(super) fn find<'a>(run: &[Row<'a>], open: bool, options: &ReadOptions) -> Option<Band<'a>> {
    let first = run.iter().find(|row| row.kind == Kind::Cells).or(run.first())?;
    let may_be_labelled =
        counts_up(run.iter().filter(|row| row.kind == Kind::Cells).take(4).filter_map(|row| words(row.body).next()));
    let cuts = if first.words == first.characters { &[Cut::Words][..] } else { &[Cut::Words, Cut::Characters] };
    iproduct!([true, false], cuts).filter(|(labelled, _)| may_be_labelled || !labelled).find_map(|(labelled, &cut)| {
        let width = Some(cut.width(first, labelled)).filter(|&width| width >= MIN_SIZE)?;
        readings(run, cut, labelled, width, open).iter().find_map(|reading| reading.grids(first, open, options))
    })
}

/// The ways to take the lines of dashes and the like, the likelier first: as borders, or as rows of blanks.
fn readings<'r, 'a>(run: &'r [Row<'a>], cut: Cut, labelled: bool, width: usize, open: bool) -> Vec<Reading<'r, 'a>> {
    let [bordered, hollow] = [false, true].map(|hollow| Reading::new(run, cut, labelled, width, hollow));
    let places = bordered.items.iter().take(width).map(|item| item.at).collect_vec();
    let is_hollow = |at: usize| hollow.items.iter().any(|item| item.at == at) && !places.contains(&at);
    let (top, bottom) = (places.first().copied().unwrap_or(1), places.last().map_or(0, |last| last + 1));
    // Borders stand at regular places, and only dashes are drawn on one side alone.
    let are_regular = is_periodic(&places) || !(top..=bottom).any(is_hollow);
    let has_dashes = run.iter().take(bottom + 1).any(|row| row.kind == Kind::Border && row.body.contains('-'));
    let leaves_rows_over = bordered.items.iter().filter(|item| item.width == width).count() % width != 0;
    if !are_regular || is_hollow(top.wrapping_sub(1)) != is_hollow(bottom) && !has_dashes {
        vec![hollow]
    } else if hollow.items.len() > bordered.items.len() && (open || leaves_rows_over) {
        vec![hollow, bordered]
    } else {
        vec![bordered, hollow]
    }
}

/// The faulty grid that starts at the run's first row; `None` if the lines are nothing like one.
pub(super) fn faulty<'a>(run: &[Row<'a>], open: bool, options: &ReadOptions) -> Option<Band<'a>> {
    let sample = run.iter().filter(|row| row.kind == Kind::Cells).take(5).collect_vec();
    let is_sparse = |row: &&&Row| row.line.fields.len() >= MIN_SIZE && !words(row.body).any(is_blank);
    let has_fields = sample.iter().filter(is_sparse).count() * 2 > sample.len()
        && sample.iter().any(|row| row.line.fields.contains(&""));
    let cuts = if has_fields { &[Cut::Fields][..] } else { &[Cut::Words, Cut::Characters] };
    cuts.iter().find_map(|&cut| {
        let widths = sample.iter().map(|row| cut.width(row, false)).collect_vec();
        let commonest = widths.iter().rev().max_by_key(|&width| widths.iter().filter(|other| *other == width).count());
        let size = commonest.copied().filter(|&size| size >= MIN_SIZE)?;
        let reading = Reading::new(run, cut, false, size, true);
        let length = if reading.is_closed(0, size, open) { size } else { reading.broken_length(open) };
        let (items, rows) = (&reading.items[..length], reading.rows(0, length));
        let fitting = items.iter().filter(|item| item.width.abs_diff(size) <= 1).count();
        let is_foreign = size >= 9 && fitting + 2 >= size;
        let is_grid =
            fitting > 1 && (is_foreign || is_likely(&rows.iter().map(Vec::as_slice).collect_vec(), size, options));
        let lengths = items.iter().map(|item| (run[item.at].line.text, item.width)).collect_vec();
        // `sparse` has found no evidence for a grid here, so rows that happen to make a square are not one.
        let is_unproven = cut == Cut::Fields && rows.iter().flatten().all(|cell| board::suits(cell, size, options));
        let unproven = || {
            let reason = format!("these {length} rows of {size} cells do not show the size and the place of a grid");
            Some(Invalid::at(lengths.first()?.0, reason).advising("mend its rows, or name its cells", Setting::Range))
        };
        // A margin looks like cells of the grid, and a workbook leaves out an empty row, so none need be missing.
        let has_margin = run[0].line.framed.is_some() || rows.iter().all(|row| row.first() == Some(&""));
        let may_be_whole = is_unproven && has_margin && length < size && items.iter().all(|item| item.width == size);
        let ragged = board::ragged(&lengths, size).filter(|_| !may_be_whole);
        let fault = ragged.or_else(|| is_unproven.then(unproven)?);
        is_grid.then(|| Band { rows: items.iter().map(|item| item.at).collect(), grids: vec![rows.concat()], fault })
    })
}
