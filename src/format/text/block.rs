//! Finding a grid among lines: `n` rows of `n` cells, under one way of cutting the rows.

use super::{
    columns,
    entry::{Entry, Kind},
    extent::{BORDER, EMPTY_LINE, Item, Rows},
};
use crate::format::{
    Invalid,
    buffer::Line,
    cells::{self, Symbol, characters, is_blank, symbol, words},
    decoder::Decoder,
    maps, marks,
};
use crate::puzzle::{MAX_SIZE, MIN_SIZE, Rules};
use itertools::Itertools;
use std::{cmp::Reverse, ops::Range};

/// The rows of one grid, cut into cells.
pub(super) struct Block {
    pub size: usize,
    /// Its lines, among those that were searched. Those before are its heading.
    pub entries: Range<usize>,
    lines: Vec<Line>,
    rows: Vec<Vec<Range<usize>>>,
}

impl Block {
    pub fn new<'a>(size: usize, entries: Range<usize>, rows: impl Iterator<Item = (&'a Line, Vec<&'a str>)>) -> Self {
        let spans = |(line, cells): (&Line, Vec<&str>)| {
            let span = |cell: &&str| (cells::offset_in(line.text(), cell), cell.len());
            (line.clone(), cells.iter().map(span).map(|(start, length)| start..start + length).collect())
        };
        let (lines, rows) = rows.map(spans).unzip();
        Self { size, entries, lines, rows }
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = &str> + Clone> + Clone {
        self.lines.iter().zip(&self.rows).map(|(line, row)| row.iter().map(|span| &line.text()[span.clone()]))
    }

    pub fn cells(&self) -> Vec<&str> {
        let mut cells = Vec::with_capacity(self.size * self.size);
        self.rows().for_each(|row| cells.extend(row));
        cells
    }

    /// The text to point at for a fault of the whole grid.
    pub fn top(&self) -> &str {
        self.lines[0].text().trim()
    }

    pub fn is_square(&self) -> bool {
        let whole_line = self.rows.len() == 1 && self.rows[0].len() == self.size * self.size;
        whole_line || self.rows.len() == self.size && self.rows.iter().all(|row| row.len() == self.size)
    }

    /// What keeps the block from being square.
    pub fn fault(&self) -> Option<Invalid> {
        let (size, count) = (self.size, self.rows.len());
        if self.is_square() {
            return None;
        }
        if let Some((index, row)) = self.rows.iter().find_position(|row| row.len() != size) {
            let text = self.lines[index].text();
            let culprit = row.get(size).map_or(text.trim(), |surplus| &text[surplus.clone()]);
            let hint =
                if row.len() < size { "a cell is missing from this row" } else { "this row has a cell too many" };
            let invalid = Invalid::at(culprit, format!("row {} has {} cells, expected {size}", index + 1, row.len()));
            return Some(if row.len().abs_diff(size) == 1 { invalid.hinting(hint) } else { invalid });
        }
        let plural = if count == 1 { "" } else { "s" };
        let reason = format!("{count} row{plural} of {size} cells, expected {size} rows");
        let hint = match count {
            _ if count + 1 == size => "a row is missing",
            _ if count == size + 1 => "there is a row too many, or a heading that looks like one",
            _ if count >= 6 && count * 2 == size => "if two grids stand side by side, put one below the other",
            _ => "the grid is cut short, or every row has lost or gained a cell",
        };
        Some(Invalid::at(self.lines[size.min(count - 1)].text().trim(), reason).hinting(hint))
    }

    /// How many digits stand twice in a row, a column or a usual box.
    pub fn repeats(&self) -> usize {
        repeats(self.rows(), self.size)
    }
}

fn repeats<'a>(rows: impl Iterator<Item = impl Iterator<Item = &'a str>>, size: usize) -> usize {
    let (tall, wide) = Rules::classic(size).ok().and_then(|rules| rules.box_shape()).unwrap_or((1, size));
    let mut seen = [[0u64; MAX_SIZE]; 3];
    let mut count = 0;
    for (row, cells) in rows.take(size).enumerate() {
        for (column, cell) in cells.take(size).enumerate().filter(|(_, cell)| !is_blank(cell)) {
            let bit = match symbol(cell) {
                Symbol::Number(number) if usize::from(number) <= size => 1 << number,
                Symbol::Letter(letter) => 1 << (32 + letter),
                _ => continue,
            };
            for (units, unit) in seen.iter_mut().zip([row, column, row / tall * tall + column / wide]) {
                count += usize::from(units[unit] & bit != 0);
                units[unit] |= bit;
            }
        }
    }
    count
}

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Words,
    Characters,
    /// At each delimiter, so that an empty field is a blank; after so many columns of margin.
    Fields(usize),
}

/// What to make of a line that could be a border or a row of blanks, such as `---------` or `,,,,,,,,`.
#[derive(Clone, Copy, PartialEq)]
enum Hollow {
    Gap,
    Row,
    /// A row within a grid, and a gap before and after.
    Inner,
}

#[derive(Clone, Copy, PartialEq)]
struct Reading {
    cut: Cut,
    /// Whether each row starts with its number or letter.
    labelled: bool,
    size: usize,
}

impl Reading {
    fn width(self, entry: &Entry) -> usize {
        let (widths, label) = (entry.widths, usize::from(self.labelled));
        match self.cut {
            Cut::Words => widths.words.saturating_sub(label),
            Cut::Characters => widths.characters - label * widths.first_word,
            Cut::Fields(margin) => widths.fields.min(widths.used.max(margin + self.size)).saturating_sub(margin),
        }
    }

    fn cells(self, entry: &Entry) -> Vec<&str> {
        let words = words(entry.body()).skip(self.labelled.into());
        match self.cut {
            Cut::Words => words.collect(),
            Cut::Characters => words.flat_map(characters).collect(),
            Cut::Fields(margin) => {
                cells::fields(entry.body()).into_iter().skip(margin).take(self.width(entry)).collect()
            }
        }
    }

    /// Whether the line is all one sign, which the rows use for a blank.
    fn is_hollow(self, entry: &Entry, rows: &[&Entry]) -> bool {
        if entry.kind == Kind::Comment || self.width(entry) != self.size {
            return false;
        }
        let cells = self.cells(entry);
        let in_use = || rows.is_empty() || rows.iter().any(|row| self.cells(row).contains(&cells[0]));
        cells.iter().all_equal() && is_blank(cells[0]) && in_use()
    }

    /// The lines as items, and whether any line is hollow.
    fn items(self, run: &[Entry], rows: &[&Entry], hollow: Hollow) -> (Vec<Item>, bool) {
        let (mut items, mut gap, mut any, mut margin) = (Vec::<Item>::with_capacity(run.len()), 0u8, false, false);
        let mut full = 0;
        for (index, entry) in run.iter().enumerate() {
            // Far from the first grid, only the outline matters.
            let is_hollow =
                entry.kind != Kind::Row && (hollow != Hollow::Gap || full <= self.size) && self.is_hollow(entry, rows);
            any |= is_hollow;
            margin |= is_hollow && full == 0;
            // With empty rows above and below, nothing says which of them belong to the grid.
            let inner = (1..self.size - usize::from(margin)).contains(&full);
            if entry.kind == Kind::Row || is_hollow && (hollow == Hollow::Row || hollow == Hollow::Inner && inner) {
                items.push(Item { entry: index, width: self.width(entry), gap });
                (gap, full) = (0, full + usize::from(self.width(entry) == self.size));
            } else {
                let spacer = entry.kind != Kind::Border || entry.is_spacer();
                gap = gap.saturating_add(if spacer { EMPTY_LINE } else { BORDER });
            }
        }
        (items, any)
    }
}

/// The place of a row or column label in its sequence: 0 for `0`, and 1 for `1`, `A` or `r1`.
fn ordinal(label: &str) -> Option<u8> {
    let number = label.strip_prefix(['r', 'R', 'c', 'C']).filter(|number| !number.is_empty()).unwrap_or(label);
    match symbol(number) {
        Symbol::Number(number) => Some(number),
        Symbol::Letter(letter) => Some(letter + 1),
        _ => None,
    }
}

fn counts_up<'a>(labels: impl Iterator<Item = &'a str>, first: u8) -> bool {
    let ordinals: Option<Vec<u8>> = labels.map(ordinal).collect();
    ordinals.is_some_and(|all| all.len() >= 3 && all[0] <= first && all.windows(2).all(|pair| pair[0] + 1 == pair[1]))
}

/// The readings worth trying, the likeliest first. `rows` are the first few lines that have a digit or a letter.
fn readings(run: &[Entry], rows: &[&Entry]) -> Vec<Reading> {
    let sample: Vec<&Entry> = if rows.is_empty() { run.iter().take(2).collect() } else { rows.to_vec() };
    let labels =
        sample.iter().filter(|row| row.widths.words > 1).skip(1).take(3).filter_map(|row| words(row.body()).next());
    let labellings = if counts_up(labels, 2) { &[true, false][..] } else { &[false] };
    let mut readings = Vec::new();
    for &labelled in labellings {
        for cut in [Cut::Words, Cut::Characters] {
            let reading = Reading { cut, labelled, size: 0 };
            let widths = sample.iter().map(|row| reading.width(row)).filter(|&width| width >= MIN_SIZE).take(4);
            readings.extend(widths.map(|size| Reading { size, ..reading }));
        }
        // Where a sign marks the blanks, an empty field is a missing cell.
        let delimited: Vec<&&Entry> =
            sample.iter().filter(|row| row.widths.fields >= MIN_SIZE).take(MIN_SIZE).collect();
        let signed = |row: &&&&Entry| words(row.body()).skip(labelled.into()).any(is_blank);
        if delimited.iter().skip(labelled.into()).filter(signed).count() * 2 > delimited.len() {
            continue;
        }
        let margin = sample.iter().filter(|row| row.widths.fields >= MIN_SIZE).map(|row| row.widths.margin).min();
        let margins = if labelled { 1..=1 } else { 0..=margin.unwrap_or(0).min(MAX_SIZE) };
        for (margin, row) in margins.cartesian_product(&delimited) {
            let sizes = row.widths.used.saturating_sub(margin)..=row.widths.fields.saturating_sub(margin).min(MAX_SIZE);
            readings.extend(sizes.rev().map(|size| Reading { cut: Cut::Fields(margin), labelled, size }));
        }
    }
    let mut distinct = Vec::new();
    for reading in readings.into_iter().filter(|reading| (MIN_SIZE..=MAX_SIZE).contains(&reading.size)) {
        if !distinct.contains(&reading) {
            distinct.push(reading);
        }
    }
    distinct
}

/// How good a reading is; the greater the better, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// Square, and made of symbols that make sense.
    sound: bool,
    /// Proven a grid by its outline.
    sure: bool,
    /// Its first row counts up, as a line of column numbers does.
    ruled: Reverse<bool>,
    heading: Reverse<usize>,
    /// Most of its rows have only symbols that suit its size.
    likely: bool,
    /// In hundredths of the size: the rows of the right width, less the rows that are missing or surplus.
    fit: isize,
    repeats: Reverse<usize>,
    /// A hollow line taken as a row, where the outline does not say.
    filled: bool,
}

fn merit(block: &Block, sure: bool, filled: bool, decoder: &Decoder) -> Merit {
    let size = block.size;
    let suited = |row: &[&str]| {
        row.iter().filter(|cell| !decoder.suits(cell, size)).count() <= usize::from(size > 7) || marks::is_row(row)
    };
    let rows: Vec<Vec<&str>> = block.rows().map(Iterator::collect).collect();
    let likely = rows.iter().filter(|row| suited(row)).count() * 2 > rows.len();
    let cells = || block.cells();
    let is_sum = |cell: &&str| matches!(symbol(cell), Symbol::Blank | Symbol::Number(_));
    let is_other = || cells().iter().all(is_sum) || cells().iter().all(|cell| cells::is_lettered(cell, size));
    let is_variant = || maps::kind(&cells()).is_some() || maps::has_arrows(&cells()) || sure && is_other();
    let right = rows.iter().filter(|row| row.len() == size).count() as isize;
    Merit {
        sound: block.is_square() && (likely || is_variant()),
        sure,
        ruled: Reverse(counts_up(rows[0].iter().copied(), 1)),
        likely,
        heading: Reverse(if block.is_square() { block.entries.start } else { 0 }),
        fit: (right - rows.len().abs_diff(size) as isize) * 100 / size as isize,
        repeats: Reverse(block.repeats()),
        filled: filled && !sure,
    }
}

/// The first grid in a run of lines, however faulty; `None` if they are nothing like one.
pub(super) fn find(run: &[Entry], open: bool, decoder: &Decoder) -> Option<Block> {
    let rows = first_rows(run);
    let mut best: Option<(Merit, Block)> = None;
    for reading in readings(run, &rows) {
        for hollow in [Hollow::Gap, Hollow::Row, Hollow::Inner] {
            let (items, any_hollow) = reading.items(run, &rows, hollow);
            if let Some((block, sure)) = cut(run, reading, Rows { items: &items, size: reading.size, open }) {
                let merit = merit(&block, sure, hollow != Hollow::Gap, decoder);
                let is_settled = sure && !(any_hollow && merit.ruled.0) || open && !any_hollow && block.size >= 9;
                if is_settled && merit.sound && merit.likely && merit.repeats.0 == 0 && merit.heading.0 <= 1 {
                    return Some(block);
                }
                best = best.filter(|(best, _)| *best >= merit).or(Some((merit, block)));
            }
            if !any_hollow {
                break;
            }
        }
    }
    let aligned = || columns::find(run);
    match best {
        Some((merit, block)) if merit.sound && merit.sure => Some(block),
        Some((merit, block)) => {
            let foreign = block.size >= 9 && block.rows().len() >= block.size - 1 && merit.fit >= 75;
            aligned().or((merit.sound || foreign || merit.likely && !rows.is_empty()).then_some(block))
        }
        None => aligned(),
    }
}

/// The rows at the start of the run, up to an empty line that follows enough of them to judge by.
fn first_rows(run: &[Entry]) -> Vec<&Entry> {
    let mut rows = Vec::new();
    for entry in run {
        match entry.kind {
            Kind::Row if rows.len() < MAX_SIZE => rows.push(entry),
            Kind::Row => break,
            Kind::Empty
                if rows.iter().filter(|row| row.widths.characters.max(row.widths.fields) >= MIN_SIZE).count()
                    >= MIN_SIZE =>
            {
                break;
            }
            _ => {}
        }
    }
    rows
}

fn cut(run: &[Entry], reading: Reading, rows: Rows) -> Option<(Block, bool)> {
    let cells = |item: &Item| reading.cells(&run[item.entry]);
    let is_ruler = |item: &Item| counts_up(cells(item).into_iter(), 1);
    let clashes = |items: &[Item]| repeats(items.iter().map(|item| cells(item).into_iter()), reading.size);
    let (extent, sure) = rows.first_grid(is_ruler, clashes);
    let items = &rows.items[extent];
    let labels = items.iter().map(|item| words(run[item.entry].body()).next().unwrap_or_default());
    if reading.labelled && !counts_up(labels, 1) {
        return None;
    }
    let entries = items.first()?.entry..items.last()?.entry + 1;
    Some((Block::new(reading.size, entries, items.iter().map(|item| (&run[item.entry].line, cells(item)))), sure))
}
