//! Lines grouped into grids, puzzles on a line, and the rest, as far ahead as anyone looks.

use super::{
    aligned, canvas, dense,
    row::{Band, Kind, Row, is_periodic},
    sparse,
};
use crate::format::{
    board::{self, Board},
    buffer::Line,
    cells::{self, characters, counts_up, is_cell, is_date, size_of, words},
    coordinates,
    error::{Invalid, Setting},
    foreign,
    options::{Layout, ReadOptions},
    vocabulary,
};
use crate::puzzle::{MAX_SIZE, MIN_SIZE};
use itertools::Itertools;
use std::ops::Range;

/// How many lines a search for a grid looks at: two of the largest, drawn with a border after every row.
const REACH: usize = 120;

#[derive(Clone)]
pub(super) struct Piece<'a> {
    /// Its lines. Grids side by side share them.
    pub rows: Range<usize>,
    pub content: Content<'a>,
}

#[derive(Clone)]
pub(super) enum Content<'a> {
    Grid(Board<'a>),
    /// The rows of overlapping grids.
    Canvas(Vec<Vec<&'a str>>),
    /// A line with whole puzzles.
    Line,
    Link(&'a str),
    /// Something that could be read in two ways.
    Unclear(Invalid),
    Other,
}

pub(super) struct Pieces<'a> {
    lines: Box<dyn Iterator<Item = Line<'a>> + 'a>,
    /// The text that the lines are cut from, and whether it ends the file.
    text: &'a str,
    pub is_last: bool,
    pub rows: Vec<Row<'a>>,
    pieces: Vec<Piece<'a>>,
    pub options: &'a ReadOptions,
    /// Whether a puzzle on a line stood just before the first of these lines.
    pub follows_line: bool,
}

impl<'a> Pieces<'a> {
    pub fn new(
        lines: Box<dyn Iterator<Item = Line<'a>> + 'a>,
        text: &'a str,
        is_last: bool,
        options: &'a ReadOptions,
    ) -> Self {
        Self { lines, text, is_last, rows: Vec::new(), pieces: Vec::new(), options, follows_line: false }
    }

    pub fn row(&mut self, index: usize) -> Option<&Row<'a>> {
        // Whether letters are a row depends on the lines after them.
        while self.rows.get(index).is_none_or(|row| row.kind == Kind::Letters && self.rows.len() < index + 3) {
            let Some(line) = self.lines.next() else { break };
            let mut row = Row::new(line, self.options);
            let before = self.rows.iter_mut().rev().take(2).find(|it| !matches!(it.kind, Kind::Border | Kind::Empty));
            if let Some(before) = before.filter(|before| before.is_lettered_like(&row)) {
                (before.kind, row.kind) = (Kind::Cells, Kind::Cells);
            }
            self.rows.push(row);
        }
        self.rows.get(index)
    }

    pub fn get(&mut self, index: usize) -> Option<&Piece<'a>> {
        while self.pieces.len() <= index {
            let start = self.pieces.last().map_or(0, |last| last.rows.end);
            self.row(start)?;
            self.add(start);
        }
        self.pieces.get(index)
    }

    /// The first line of a piece.
    pub fn first_row(&mut self, index: usize) -> Option<&Row<'a>> {
        let start = self.get(index)?.rows.start;
        self.rows.get(start)
    }

    /// Where the lines from `start` that pass the test end.
    fn run_end(&mut self, start: usize, test: impl Fn(&Row) -> bool) -> usize {
        (start..start + REACH).find(|&at| !self.row(at).is_some_and(&test)).unwrap_or(start + REACH)
    }

    fn add(&mut self, start: usize) {
        let (row, layout) = (&self.rows[start], self.options.layout);
        let (kind, is_small) = (row.kind, row.is_small);
        if kind == Kind::Link {
            return self.add_links(start);
        }
        if let Some(piece) = self.listed_givens(start) {
            return self.pieces.push(piece);
        }
        if layout != Some(Layout::Line) && self.add_canvas(start) {
            return;
        }
        let is_wanted = layout != Some(Layout::Line) && !(is_small && self.are_small_puzzles(start));
        let Some(band) = is_wanted.then(|| self.wrapped(start).or_else(|| self.band(start))).flatten() else {
            let is_line = kind == Kind::Whole || is_small;
            return self
                .pieces
                .push(Piece { rows: start..start + 1, content: if is_line { Content::Line } else { Content::Other } });
        };
        let rows = start + band.rows[0]..start + band.rows[band.rows.len() - 1] + 1;
        self.pieces.extend((start..rows.start).map(|at| Piece { rows: at..at + 1, content: Content::Other }));
        let top = self.rows[rows.start].line.text;
        let may_be_small =
            self.rows[rows.clone()].iter().all(|row| row.is_small && row.characters == 16) && !self.is_told_large();
        for cells in band.grids {
            let content = if may_be_small && band.fault.is_none() {
                let fault = Invalid::at(top, "these 16 lines are one 16x16 grid or sixteen 4x4 puzzles");
                Content::Unclear(fault.advising("say grid or line", Setting::Layout))
            } else {
                Content::Grid(Board { fault: band.fault.clone(), ..Board::new(top, cells, self.options) })
            };
            self.pieces.push(Piece { rows: rows.clone(), content });
        }
    }

    /// Adds the overlapping grids that start at this line, or at the next under a header, and tells whether there are any.
    fn add_canvas(&mut self, start: usize) -> bool {
        const NEAR: usize = 20;
        if self.rows[start].characters > canvas::WIDEST || self.rows[start].kind == Kind::Empty {
            return false;
        }
        let near = (start..start + NEAR).find(|&at| self.row(at).is_none_or(|row| row.characters > canvas::WIDEST));
        if !self.rows[start..near.unwrap_or(start + NEAR)].iter().any(canvas::is_telling) {
            return false;
        }
        for top in [start, start + 1] {
            let end =
                self.run_end(top, |row| matches!(row.kind, Kind::Border | Kind::Empty) || canvas::row(row).is_some());
            let run = &self.rows[top..end];
            let (content, length) = match canvas::find(run, self.options) {
                Some((rows, length)) => (Content::Canvas(rows), length),
                None if canvas::is_block(run) && self.options.layout.is_none() => {
                    let fault =
                        Invalid::at(run[0].line.text, "these 27 rows of 27 cells may be nine grids that a rule links");
                    (Content::Unclear(fault.advising("if they are nine puzzles, say grid", Setting::Layout)), 27)
                }
                None => continue,
            };
            self.pieces.extend((start..top).map(|at| Piece { rows: at..top, content: Content::Other }));
            self.pieces.push(Piece { rows: top..top + length, content });
            return true;
        }
        false
    }

    fn is_told_large(&self) -> bool {
        let symbols = self.options.symbols.as_ref().map(|symbols| symbols.chars().count());
        let size = self.options.box_shape.map(|(rows, columns)| rows * columns).or(symbols);
        self.options.layout == Some(Layout::Grid) || size.is_some_and(|size| size > MIN_SIZE)
    }

    /// Whether a line of sixteen low digits is a puzzle: the lines from it on are too few, or clash, for a 16x16.
    fn are_small_puzzles(&mut self, start: usize) -> bool {
        let follows_one = self.pieces.last().map_or(self.follows_line, |last| matches!(last.content, Content::Line));
        let is_clashing =
            !words(self.rows[start].body).flat_map(characters).filter(|cell| !cells::is_blank(cell)).all_unique();
        if self.is_told_large()
            || follows_one
            || is_clashing
                && !self.rows[start].body.contains(cells::is_bar)
                && self.row(start + 1).is_none_or(|next| next.is_small)
        {
            return !self.is_told_large();
        }
        let end = self.run_end(start, |row| matches!(row.kind, Kind::Cells | Kind::Border | Kind::Empty));
        let rows = self.rows[start..end].iter().filter(|row| row.kind == Kind::Cells).take(16).collect_vec();
        let cells = rows.iter().map(|row| words(row.body).flat_map(characters).collect_vec()).collect_vec();
        let is_wide = |row: &Row| row.characters.abs_diff(16) <= 1 || row.words == 16;
        let large = rows.iter().filter(|row| is_wide(row) && !row.is_small).count();
        let is_drawn = self.rows[start].body.contains(cells::is_bar)
            && self.rows[start..end].iter().any(|row| row.kind == Kind::Border);
        !(is_drawn
            || large * 2 > rows.len() && rows.len() >= 8
            || rows.len() == 16 && rows[0].characters == 16 && dense::repeats(&cells) == 0)
    }

    /// The band that starts at this line, or after borders and titles that do.
    fn band(&mut self, start: usize) -> Option<Band<'a>> {
        if let Some(band) = self.sound_band(start) {
            return Some(band);
        }
        let first = &self.rows[start];
        let is_hollow = first.words > 0
            && !first.body.contains('-')
            && (first.kind == Kind::Border || first.kind == Kind::Comment && cells::is_hashed(first.body));
        let end = (first.kind == Kind::Cells || is_hollow).then(|| self.dense_end(start))?;
        if is_hollow {
            return dense::faulty(&self.rows[start..end], end == start + REACH, self.options)
                .filter(|band| band.rows[0] == 0);
        }
        let (row, next) = (&self.rows[start], self.rows[start + 1..end].iter().find(|row| row.kind != Kind::Border));
        // Where blanks are not written, rows differ in how many digits they have.
        let is_sparse = |next: &Row| {
            next.line.fields.len() > 1 && next.words < next.line.fields.len() || next.body.trim().contains("  ")
        };
        let is_like = |next: &Row| {
            row.characters.abs_diff(next.characters) <= 1 && row.characters >= MIN_SIZE
                || is_sparse(next)
                    && row.line.fields.len() == next.line.fields.len()
                    && (row.line.fields.len() > 1 || row.body.contains(' '))
        };
        let is_alike = next.is_some_and(is_like) && !counts_up(words(row.body)) && !is_date(row.body);
        // A date, a number or a ruler above a sound grid is its heading.
        if !is_alike
            && (row.header().is_some() && row.line.fields.len() < 2
                || next.is_some() && self.sound_band(start + 1).is_some())
        {
            return None;
        }
        dense::faulty(&self.rows[start..end], end == start + REACH, self.options).or_else(|| {
            let rest = is_alike.then(|| self.sound_band(start + 1))??;
            let fault = Invalid::at(self.rows[start].line.text, "there is a row too many above this grid");
            let rows = [0].into_iter().chain(rest.rows.iter().map(|row| row + 1)).collect();
            Some(Band { rows, fault: Some(fault), ..rest })
        })
    }

    fn sound_band(&mut self, start: usize) -> Option<Band<'a>> {
        let (options, row) = (self.options, self.row(start)?);
        let (kind, has_fields) = (row.kind, row.line.fields.len() > 1 || row.line.framed.is_some());
        let is_rows = matches!(kind, Kind::Cells | Kind::Border) || kind == Kind::Comment && cells::is_hashed(row.body);
        let end = if is_rows { self.dense_end(start) } else { start };
        let dense = dense::find(&self.rows[start..end], end == start + REACH, options);
        // Where blanks are spaces, a few rows with equally many digits can pass for a small grid with wrong ones.
        let is_misfit =
            |band: &Band| band.grids.iter().flatten().any(|cell| !board::suits(cell, band.rows.len(), options));
        let aligned = dense.as_ref().filter(|band| is_misfit(band)).and_then(|_| aligned::find(&self.rows[start..end]));
        aligned
            .or(dense)
            .or_else(|| has_fields.then(|| self.sparse(start)).flatten())
            .or_else(|| aligned::find(&self.rows[start..end]))
    }

    /// Where the rows from `start` end. A line of text is a garbled row if it is just what they lack to be a grid.
    fn dense_end(&mut self, start: usize) -> usize {
        let is_in_run = |row: &Row| matches!(row.kind, Kind::Cells | Kind::Border | Kind::Empty | Kind::Comment);
        let end = self.run_end(start, is_in_run);
        let before = self.rows[start..end].iter().rev().take_while(|row| row.kind == Kind::Cells).count();
        if before > 0
            && self.rows.get(end).is_some_and(|row| row.kind == Kind::Text && row.line.fields.len() < MIN_SIZE)
        {
            let after = self.run_end(end + 1, |row| row.kind == Kind::Cells) - end - 1;
            if after > 0 && [self.rows[end - 1].words, self.rows[end - 1].characters].contains(&(before + 1 + after)) {
                self.rows[end].kind = Kind::Cells;
                return self.run_end(start, is_in_run);
            }
        }
        end
    }

    fn sparse(&mut self, start: usize) -> Option<Band<'a>> {
        let options = self.options;
        let is_puzzle =
            |row: &Row| row.kind == Kind::Whole && board::all_in(row.body, options).iter().any(Board::is_sound);
        let is_in_run = |row: &Row| match row.kind {
            Kind::Comment | Kind::Link => false,
            kind => (row.line.framed.is_some() || row.line.fields.len() > 1 || kind == Kind::Border) && !is_puzzle(row),
        };
        let end = self.run_end(start, is_in_run);
        // Empty lines may part the rows or the bands of a grid.
        if self.rows[start..end].iter().filter(|row| row.kind == Kind::Cells).count() <= MAX_SIZE.isqrt() {
            let whole = sparse::find(&self.rows[start..end], self.is_last && self.rows.len() == end, options);
            if whole.is_some() {
                return whole;
            }
            let (first, end) = (end - start, self.run_end(start, |row| row.kind == Kind::Empty || is_in_run(row)));
            let band = sparse::find(&self.rows[start..end], self.is_last && self.rows.len() == end, options);
            return band.filter(|band| band.rows[0] == 0 && band.rows.len() > first && is_periodic(&band.rows));
        }
        sparse::find(&self.rows[start..end], self.is_last && self.rows.len() == end, options)
    }

    /// A header such as `row,col,value`, and a given on each line under it.
    fn listed_givens(&mut self, start: usize) -> Option<Piece<'a>> {
        let top = Some(&self.rows[start]).filter(|row| row.kind == Kind::Text && row.words == 3)?.line.text;
        let (row, column, _) = words(top).map(vocabulary::normal).collect_tuple()?;
        (coordinates::ROW.contains(&&*row) && coordinates::COLUMN.contains(&&*column)).then_some(())?;
        let mut givens = Vec::new();
        while let Some(text) = self.row(start + 1 + givens.len()).map(|row| row.line.text) {
            let given = words(text)
                .collect_tuple()
                .and_then(|(row, column, digit)| Some((row.parse().ok()?, column.parse().ok()?, digit)));
            let Some(given) = given else { break };
            givens.push(given);
        }
        let content = coordinates::cells(&givens, None, top).map(|cells| Board::new(top, cells, self.options));
        Some(Piece {
            rows: start..start + 1 + givens.len(),
            content: content.map_or_else(Content::Unclear, Content::Grid),
        })
    }

    /// A literal of source code whose lines are not its rows: a flat list or nested ones, wrapped at any width.
    fn wrapped(&mut self, start: usize) -> Option<Band<'a>> {
        let code = |row: &Row<'a>| if row.kind == Kind::Comment { "" } else { cells::split_comment(row.line.text).0 };
        let is_data = |word: &str| {
            is_cell(word) || (MIN_SIZE..=MAX_SIZE).contains(&word.len()) && word.chars().all(cells::is_numeral)
        };
        let first = code(&self.rows[start]);
        let mut rest =
            first.match_indices(['[', '{', '(']).map(|(at, _)| &first[at..]).find(|rest| words(rest).all(is_data))?;
        // The words of each innermost list, and the lines that have any.
        let (mut lists, mut rows, mut depth) = (Vec::new(), Vec::new(), 0);
        for at in 0..2 * MAX_SIZE * MAX_SIZE {
            for part in rest.split_inclusive(['[', '{', '(', ']', '}', ')']) {
                words(part).all(|word| depth > 0 && is_data(word) && !part.contains(';')).then_some(())?;
                lists.last_mut().into_iter().for_each(|list: &mut Vec<&str>| list.extend(words(part)));
                rows.extend(words(part).next().map(|_| at));
                let opens = part.ends_with(['[', '{', '(']);
                lists.extend(opens.then(Vec::new));
                depth += i32::from(opens) - i32::from(part.ends_with([']', '}', ')']));
            }
            if depth <= 0 {
                break;
            }
            rest = code(self.row(start + at + 1)?);
        }
        lists.retain(|list| !list.is_empty());
        if let [strings] = &lists[..]
            && !strings.iter().any(|word| is_cell(word))
        {
            lists = strings.iter().map(|row| characters(row).collect()).collect();
        }
        let (rows, cells, size) =
            (rows.into_iter().dedup().collect_vec(), lists.concat(), lists.first().filter(|_| depth <= 0)?.len());
        if lists.len() > 1 {
            // Lists of sixteen may as well be a 4x4 puzzle each.
            let is_small = size == 16 && cells.iter().all(|cell| cells::suits(cell, MIN_SIZE));
            let is_square = (MIN_SIZE..=MAX_SIZE).contains(&size)
                && lists.len().is_multiple_of(size)
                && lists.iter().all(|row| row.len() == size);
            let is_wrapped = rows.len() != lists.len() && (rows.len() > 1 || lists.len() > size);
            let grids = || cells.chunks(size * size).map(<[_]>::to_vec).collect();
            return (is_square && is_wrapped && !is_small).then(|| Band { rows, grids: grids(), fault: None });
        }
        let width = self.rows[start + rows[0]].words;
        let is_rows = (MIN_SIZE..=MAX_SIZE).contains(&width)
            && (rows.len().is_multiple_of(width) || rows.len().abs_diff(width) == 1);
        let is_board = size_of(size).is_some() || size.abs_diff(81) <= 9;
        let is_unproven = size > 81 && cells.iter().all(|cell| cells::suits(cell, 9));
        let fault = is_unproven.then(|| Invalid::at(cells[81], format!("{size} cells, expected 81 for a 9x9 grid")));
        (rows.len() > 1 && !is_rows && is_board).then_some(Band { rows, grids: vec![cells], fault })
    }

    /// A link, or the lines of one string, or a string on each line.
    fn add_links(&mut self, start: usize) {
        let is_dotted = foreign::is_dotted(self.rows[start].line.text);
        let is_more = |row: &Row| is_dotted && row.body.trim_start().starts_with(['.', '~']) && row.kind != Kind::Whole;
        let end = (start + 1..).find(|&at| !self.row(at).is_some_and(is_more)).unwrap_or(start + 1);
        let lines = self.rows[start..end].iter().map(|row| row.line.text).collect_vec();
        let told = self.options.layout.map(|layout| layout == Layout::Line);
        let whole = cells::stretch(self.text, lines[0], lines[lines.len() - 1]);
        let content = match told.or_else(|| foreign::are_apart(&lines)) {
            Some(false) if lines.len() > 1 => Content::Link(whole),
            Some(_) => {
                let each =
                    (start..end).map(|at| Piece { rows: at..at + 1, content: Content::Link(self.rows[at].body) });
                return self.pieces.extend(each);
            }
            None => {
                let fault = Invalid::at(whole, "these lines are one puzzle or a puzzle each");
                Content::Unclear(fault.advising("say grid for one, or line for one each,", Setting::Layout))
            }
        };
        self.pieces.push(Piece { rows: start..end, content });
    }
}
