//! Tables: a puzzle in each row, in one column or in one for each cell.

mod fields;
mod survey;

use super::{
    Invalid, ReadError, ReadOptions,
    buffer::{Buffer, Line, lines},
    cells,
    decoder::Decoder,
    embedded::{self, Look},
    error::{Place, quoted},
    json, plain,
    record::{Details, Extras, Found, Frame},
    sink::{self, Sink},
    vocabulary,
};
use crate::puzzle::{Grid, Puzzle};
use fields::Field;
use itertools::Itertools;
use std::{ops::Range, sync::Arc};

/// What the columns of a table hold.
#[derive(Default)]
pub(super) struct Columns {
    delimiter: u8,
    /// Empty where there is no header.
    names: Vec<String>,
    /// How many fields the header or most rows have.
    width: usize,
    puzzle: Range<usize>,
    /// Another column of puzzles, which is not read.
    rival: Option<usize>,
    /// Whether the names number the cells in another order than that of their columns.
    is_shuffled: bool,
    solution: Option<Range<usize>>,
    id: Option<usize>,
    clues: Option<usize>,
    /// Columns that may state a rule, each with the name that it would have as a JSON key.
    rules: Vec<(usize, String)>,
}

impl Columns {
    fn field<'a>(&self, row: &'a str, column: usize) -> Option<Field<'a>> {
        fields::split(row, self.delimiter).nth(column).filter(|field| !field.raw.is_empty())
    }

    fn cells<'a>(&self, row: &'a str, columns: &Range<usize>) -> Vec<&'a str> {
        let cells = fields::split(row, self.delimiter).enumerate().take(columns.end).skip(columns.start);
        if self.is_shuffled {
            return cells.sorted_by_key(|&(column, _)| self.number(column)).map(|(_, field)| field.raw).collect();
        }
        cells.map(|(_, field)| field.raw).collect()
    }

    /// The one number in a column's name, as in `c17`.
    fn number(&self, column: usize) -> Option<usize> {
        self.names.get(column)?.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
    }

    fn name(&self, column: usize) -> String {
        self.names
            .get(column)
            .filter(|name| !name.is_empty())
            .cloned()
            .unwrap_or_else(|| format!("column {}", column + 1))
    }

    pub fn id(&self, row: &str) -> Option<String> {
        self.field(row, self.id?).map(|field| field.text().into())
    }

    pub fn clues(&self, row: &str) -> Option<usize> {
        vocabulary::count(self.field(row, self.clues?)?.raw)
    }

    pub fn fields(&self, row: &str) -> Vec<(String, String)> {
        let is_other = |(column, field): &(usize, Field)| {
            let unnamed = self.names.get(*column).is_none_or(String::is_empty);
            let is_solution = self.solution.as_ref().is_some_and(|solution| solution.contains(column));
            !(self.puzzle.contains(column)
                || is_solution
                || self.id == Some(*column)
                || unnamed && field.raw.is_empty())
        };
        let others = fields::split(row, self.delimiter).enumerate().filter(is_other);
        others.map(|(column, field)| (self.name(column), field.text().into())).collect()
    }

    pub fn solution(&self, row: Place, decoder: &mut Decoder) -> Option<Result<Grid, Invalid>> {
        let columns = self.solution.as_ref()?;
        let mut solution = if columns.len() > 1 {
            decoder.grid(&self.cells(row.text, columns), row.text)
        } else {
            embedded::grid(&self.field(row.text, columns.start)?.text(), decoder)
        };
        solution.as_mut().err().into_iter().for_each(|fault| fault.settle(row));
        Some(solution)
    }

    fn puzzle(&self, row: &str, decoder: &mut Decoder) -> Result<Puzzle, Invalid> {
        if self.puzzle.len() > 1 {
            let cells = self.cells(row, &self.puzzle);
            let surplus = self.names.len().max(self.puzzle.end);
            return match fields::split(row, self.delimiter).skip(surplus).find(|field| !field.raw.is_empty()) {
                _ if cells.len() < self.puzzle.len() => Err(decoder.miscount(&cells, row)),
                Some(field) if !self.names.is_empty() => {
                    Err(Invalid::at(field.raw, "the row has more fields than the header"))
                }
                _ => decoder.puzzle(&cells, row),
            };
        }
        let Some(field) = self.field(row, self.puzzle.start) else {
            return Err(Invalid::at(
                row,
                format!("the row has no puzzle under {}", quoted(&self.name(self.puzzle.start))),
            ));
        };
        let (text, count) = (field.text(), fields::split(row, self.delimiter).count());
        if count > self.width && self.has_surplus_board(row, &text) {
            let reason = format!("{count} fields with more than one puzzle, expected {}", self.width);
            return Err(Invalid::at(row, reason).hinting("two rows have run together"));
        }
        let is_full = || embedded::look(&text, &decoder.options) == Some(Look::Full);
        if self.solution.as_ref().is_some_and(|solution| count <= solution.start) && is_full() {
            return Err(Invalid::lone_solution(row));
        }
        let rules: Vec<(&str, String)> = self
            .rules
            .iter()
            .filter_map(|(column, name)| Some((name.as_str(), self.field(row, *column)?.text().into())))
            .collect();
        if text.starts_with("{\"") || !rules.is_empty() {
            return json::from_fields(&text, &rules, decoder);
        }
        embedded::read(&text, decoder).board
    }

    /// Whether the row has more boards as long as its puzzle than the table has columns for.
    fn has_surplus_board(&self, row: &str, puzzle: &str) -> bool {
        let is_gap = |c: char| !cells::is_numeral(c) && !c.is_ascii_uppercase();
        let (runs, length) = (row.split(is_gap), puzzle.split(is_gap).map(str::len).max().unwrap_or(0));
        let known = 1 + usize::from(self.solution.is_some()) + usize::from(self.rival.is_some());
        length >= 16 && runs.map(|run| run.len() / length).sum::<usize>() > known
    }

    /// Whether a later line of the row would be a row by itself, but for a quote that was opened above it.
    fn swallows_row(&self, row: &str) -> bool {
        let is_row = |line: &str| self.field(line, self.puzzle.start).is_some_and(|it| plain::parse(it.raw).is_some());
        lines(row).skip(1).any(|line| fields::split(line, self.delimiter).count() == self.width && is_row(line))
    }

    fn describe(&self) -> String {
        let place = |columns: &Range<usize>| match (columns.len(), self.names.get(columns.start)) {
            (1, Some(name)) => format!("column {}", quoted(name)),
            (1, None) => format!("column {}", columns.end),
            _ => format!("columns {} to {}", columns.start + 1, columns.end),
        };
        let solutions = self.solution.as_ref().map(|columns| format!(" and solutions in {}", place(columns)));
        format!("a table with puzzles in {}{}", place(&self.puzzle), solutions.unwrap_or_default())
    }
}

pub(super) struct Scanner {
    columns: Arc<Columns>,
    /// The titles and the header, until they have been passed.
    preamble: Option<String>,
    /// Whether a row counts as one line even if it has several.
    counts_rows: bool,
    /// The sign for a blank, once a row has shown that the fast path can read this table.
    blank: Option<u8>,
    /// The shortest and the longest such row. One that is shorter or longer by a board needs a closer look.
    lengths: (usize, usize),
}

impl Scanner {
    pub fn detect(head: &str, options: &ReadOptions, counts_rows: bool) -> Result<Option<Self>, ReadError> {
        Ok(survey::survey(head, options)?.map(|survey| Self {
            columns: Arc::new(survey.columns),
            preamble: Some(head[..survey.preamble].into()),
            counts_rows,
            blank: None,
            lengths: (usize::MAX, 0),
        }))
    }

    fn next_row(&self, buffer: &mut Buffer) -> Result<Option<Line>, ReadError> {
        let delimiter = self.columns.delimiter;
        let row = buffer.next_record("the row", |text, complete| fields::row_end(text, delimiter, complete))?;
        if let Some(row) = row.as_ref().filter(|_| !self.counts_rows) {
            buffer.advance_lines(0, row.place().advanced(row.span.len()).line - row.number);
        }
        Ok(row)
    }

    fn begin(
        &self,
        preamble: String,
        buffer: &mut Buffer,
        decoder: &mut Decoder,
        sink: &mut Sink,
    ) -> Result<(), ReadError> {
        let (columns, end) = (&self.columns, buffer.offset() + preamble.len() as u64);
        let line_end = memchr::memchr2(b'\n', b'\r', buffer.rest().as_bytes())
            .map_or("", |at| super::buffer::line_end(&buffer.rest().as_bytes()[at..]));
        while buffer.offset() < end && self.next_row(buffer)?.is_some() {}
        let titles = lines(&preamble).count().saturating_sub(usize::from(!columns.names.is_empty()));
        lines(&preamble).take(titles).for_each(|title| decoder.suspect(title, "a title"));
        if let Some(rival) = columns.rival {
            decoder.notes.rival("column", &columns.name(rival));
        }
        let delimiter = char::from(columns.delimiter).to_string();
        let kind = format!("{} under {}", columns.describe(), columns.names.iter().join(&delimiter));
        let above = if titles > 0 { format!(", from line {}", buffer.place().line) } else { String::new() };
        sink.begin(
            columns.describe() + &above,
            Frame { kind: kind + &delimiter, head: preamble, line_end, ..Frame::default() },
        );
        Ok(())
    }

    /// Whether the row is no record: empty, a comment, the header again, or a total.
    fn is_filler(&self, row: &Line, decoder: &mut Decoder) -> bool {
        let (columns, text) = (&self.columns, row.text());
        let puzzle = columns.field(text, columns.puzzle.start).map_or("", |field| field.raw);
        if puzzle.len() >= 16 && columns.puzzle.start > 0 && embedded::look(puzzle, &decoder.options).is_some() {
            return false;
        }
        let all = || fields::split(text, columns.delimiter).map(|field| field.raw);
        let is_header = || !columns.names.is_empty() && all().zip(&columns.names).all(|(field, name)| field == name);
        let is_empty = !text.contains(|c: char| c.is_alphanumeric() || ".?_*".contains(c));
        if is_empty || cells::is_comment(text) && !text.starts_with(';') || is_header() {
            return true;
        }
        let first = all().find(|field| !field.is_empty()).unwrap_or_default();
        let is_total =
            first.len() < 16 && matches!(vocabulary::normal(first).as_str(), "total" | "totals" | "sum" | "average");
        if is_total {
            decoder.notes.pass_over(row.number, 1, text);
        }
        is_total
    }
}

/// Where the puzzle of a row starts and where the row ends, if it has no quotes and 81 characters in that column.
#[inline(always)]
fn plain_row(rest: &[u8], delimiter: u8, column: usize) -> Option<(usize, usize)> {
    let mut start = 0;
    for _ in 0..column {
        start += rest[start..]
            .iter()
            .position(|&byte| byte == delimiter || matches!(byte, b'\n' | b'\r' | b'"' | b'#' | b'%' | b'/'))?
            + 1;
        if rest[start - 1] != delimiter {
            return None;
        }
    }
    let tail = rest.get(start + 81..)?;
    let length = memchr::memchr3(b'\n', b'\r', b'"', tail)?;
    (tail[length] != b'"' && (length == 0 || tail[0] == delimiter)).then_some((start, start + 81 + length))
}

/// The same for any row of one line.
#[inline(never)]
fn quoted_row(rest: &str, delimiter: u8, column: usize) -> Option<(usize, usize)> {
    let row = &rest[..fields::row_end(rest, delimiter, false)?];
    let puzzle = fields::split(row, delimiter).nth(column).filter(|field| field.raw.len() == 81)?;
    let is_one_line = memchr::memchr2(b'\n', b'\r', row.as_bytes()).is_none();
    (is_one_line && !cells::is_comment(row)).then(|| (cells::offset_in(row, puzzle.raw), row.len()))
}

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        if let Some(preamble) = self.preamble.take() {
            self.begin(preamble, buffer, decoder, sink)?;
        }
        let columns = &self.columns;
        let (delimiter, column) = (columns.delimiter, columns.puzzle.start);
        let usual = self.lengths.0.saturating_sub(40)..self.lengths.1 + 40;
        let has_more = columns.solution.as_ref().is_some_and(|solution| solution.start > column);
        let find = |rest: &str| {
            let row = plain_row(rest.as_bytes(), delimiter, column).or_else(|| quoted_row(rest, delimiter, column));
            row.filter(|&(start, length)| usual.contains(&length) && !(has_more && length == start + 81))
        };
        if let Some(blank) = self.blank
            && plain::run(buffer, sink, blank, || Extras::Row(columns.clone()), find)
        {
            return Ok(true);
        }
        let Some(row) = self.next_row(buffer)? else { return Ok(false) };
        if self.is_filler(&row, decoder) {
            return Ok(true);
        }
        let (text, board) = (row.text(), columns.puzzle(row.text(), decoder));
        let is_plain = decoder.is_plain() && columns.rules.is_empty() && columns.puzzle.len() == 1;
        if is_plain && board.as_ref().is_ok_and(|puzzle| puzzle.as_nine().is_some()) {
            self.blank = columns.field(text, column).and_then(|field| plain::blank_of(field.raw)).or(self.blank);
            self.lengths = (self.lengths.0.min(text.len()), self.lengths.1.max(text.len()));
        }
        if !self.counts_rows && columns.swallows_row(text) {
            let reason = format!("a quote on line {} takes in the rows below it, which were not read", row.number);
            decoder.notes.warn("quote", || reason);
        }
        let solution = columns.solution(row.place(), decoder);
        let details =
            Details { id: columns.id(text), fields: columns.fields(text), solution, clues: columns.clues(text) };
        let mut found = Found { board, details }.settled(row.place());
        if self.counts_rows {
            found.faults().for_each(|fault| fault.move_to_line(row.number));
        }
        sink.push(decoder, found, row.number, row.offset, text.into());
        Ok(true)
    }

    fn why_empty(&self) -> String {
        "the table has a header and no rows".into()
    }
}
