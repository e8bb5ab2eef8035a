//! Results as JSON Lines or CSV. They are written field by field, since sets run to millions of rows.

use crate::format::{Record, escape_csv, printable};
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::verify::Outcome;
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::fmt::Display;
use std::io::Write;

/// How a [`Row`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowFormat {
    /// One JSON object on a line.
    Json,
    /// A row of CSV, in which no text can run as a formula.
    Csv,
    /// The same for a terminal, with all text made [`printable`].
    PrintableCsv,
}

/// The keys of the puzzle's JSON form other than its givens.
fn rule_keys(puzzle: &Puzzle) -> Map<String, Value> {
    let mut keys: Map<_, _> = serde_json::from_str(&puzzle.to_json()).expect("a puzzle is a JSON object");
    keys.retain(|key, _| key != "givens");
    keys
}

/// One JSON object or CSV row, appended to a buffer.
///
/// Give the fields in the order of `columns`. One that is left out is empty in CSV and absent in JSON, and one
/// that is not among the columns is for JSON alone. In CSV the items of a list are separated by spaces.
#[derive(Debug)]
pub struct Row<'a> {
    format: RowFormat,
    /// The columns that are still to come.
    columns: &'a [&'a str],
    is_empty: bool,
    out: &'a mut Vec<u8>,
}

impl<'a> Row<'a> {
    /// A row with no field yet.
    pub fn new(format: impl Into<RowFormat>, columns: &'a [&'a str], out: &'a mut Vec<u8>) -> Self {
        let format = format.into();
        if format == RowFormat::Json {
            out.push(b'{');
        }
        Self { format, columns, is_empty: true, out }
    }

    /// A row that starts with `source`, `line`, `id` and `puzzle`, and reads back as that puzzle. JSON has its rules as
    /// `rules`, and the record's other columns as `fields`.
    pub fn about(
        record: &'a Record,
        format: impl Into<RowFormat>,
        columns: &'a [&'a str],
        out: &'a mut Vec<u8>,
    ) -> Self {
        let mut row = Self::before_rules(record, format, columns, out);
        record.puzzle().iter().for_each(|puzzle| row.nested_rules("rules", puzzle));
        row
    }

    /// The same for a row of JSON that states the rules by itself.
    pub(super) fn before_rules(
        record: &'a Record,
        format: impl Into<RowFormat>,
        columns: &'a [&'a str],
        out: &'a mut Vec<u8>,
    ) -> Self {
        let mut row = Self::at(record, format, columns, out);
        if let Ok(puzzle) = record.puzzle() {
            row.puzzle(puzzle);
        }
        if row.is_json() {
            let fields = record.fields();
            if !fields.is_empty() {
                row.json("fields", &fields.into_iter().collect::<Value>());
            }
        }
        row
    }

    /// A row that starts with `source`, `line` and `id`.
    pub(super) fn at(
        record: &'a Record,
        format: impl Into<RowFormat>,
        columns: &'a [&'a str],
        out: &'a mut Vec<u8>,
    ) -> Self {
        let mut row = Self::new(format, columns, out);
        row.text("source", record.source());
        row.number("line", record.line());
        if let Some(page) = record.page() {
            row.number("page", page);
        }
        if let Some(id) = record.id() {
            row.text("id", &id);
        }
        row
    }

    #[inline]
    pub(super) fn is_json(&self) -> bool {
        self.format == RowFormat::Json
    }

    /// Starts a field; false when this form has no place for it.
    fn key(&mut self, name: &str) -> bool {
        if self.is_json() {
            self.separate();
            self.out.push(b'"');
            self.out.extend_from_slice(name.as_bytes());
            self.out.extend_from_slice(b"\":");
            return true;
        }
        let Some(skipped) = self.columns.iter().position(|&column| column == name) else { return false };
        (0..=skipped).for_each(|_| self.separate());
        self.columns = &self.columns[skipped + 1..];
        true
    }

    fn separate(&mut self) {
        if !std::mem::take(&mut self.is_empty) {
            self.out.push(b',');
        }
    }

    fn quote(&mut self) {
        if self.is_json() {
            self.out.push(b'"');
        }
    }

    /// Any text, the user's included.
    pub fn text(&mut self, name: &str, text: &str) {
        if self.is_json() {
            self.json(name, text);
        } else if self.key(name) {
            let text = if self.format == RowFormat::PrintableCsv { printable(text) } else { text.into() };
            self.out.extend_from_slice(escape_csv(&text).as_bytes());
        }
    }

    /// As [`Row::text`], but JSON has `null` for no text.
    pub(super) fn text_or_null(&mut self, name: &str, text: Option<&str>) {
        match text {
            Some(text) => self.text(name, text),
            None => self.json(name, &()),
        }
    }

    /// A number or a boolean.
    pub fn number(&mut self, name: &str, number: impl Display) {
        if self.key(name) {
            write!(self.out, "{number}").expect("a buffer takes any bytes");
        }
    }

    /// Anything nested, which only JSON has a place for.
    pub fn json(&mut self, name: &str, value: &(impl serde::Serialize + ?Sized)) {
        if self.is_json() && self.key(name) {
            serde_json::to_writer(&mut *self.out, value).expect("the value has a JSON form");
        }
    }

    /// A grid in `line` form.
    pub fn grid(&mut self, name: &str, grid: &Grid) {
        if self.key(name) {
            self.quote();
            grid.write_line(self.out);
            self.quote();
        }
    }

    /// A list of grids in `line` form.
    pub fn grids<'g>(&mut self, name: &str, grids: impl IntoIterator<Item = &'g Grid>) {
        self.list(name, grids, |grid, out| grid.write_line(out));
    }

    /// The extra cells of each solution, if it has any: an object of lines in JSON, and `shade=1221` in CSV.
    pub(super) fn extra<'g>(&mut self, name: &str, solutions: impl Iterator<Item = &'g Grid>) {
        let all = Vec::from_iter(solutions.map(Grid::extra_answer).filter(|groups| !groups.is_empty()));
        if all.is_empty() {
            return;
        }
        if self.is_json() {
            self.json(name, &Vec::from_iter(all.into_iter().map(Value::from_iter)));
        } else {
            let words =
                |groups: &Vec<(String, String)>| groups.iter().map(|(name, line)| format!("{name}={line}")).join(" ");
            self.texts(name, &Vec::from_iter(all.iter().map(words)));
        }
    }

    /// A list of names that need no escaping, such as those of cells.
    pub fn names(&mut self, name: &str, names: impl IntoIterator<Item = impl Display>) {
        self.list(name, names, |name, out| write!(out, "{name}").expect("a buffer takes any bytes"));
    }

    /// Digits in cells: objects with `cell` and `digit` in JSON, and `r1c2=5` in CSV.
    pub(super) fn digits(&mut self, name: &str, digits: &[(Cell, u8)]) {
        if self.is_json() {
            let object = |(cell, digit): &(Cell, u8)| json!({"cell": cell.to_string(), "digit": digit});
            self.json(name, &digits.iter().map(object).collect::<Value>());
        } else {
            self.names(name, digits.iter().map(|(cell, digit)| format!("{cell}={digit}")));
        }
    }

    /// Any texts. CSV has semicolons between them.
    pub fn texts(&mut self, name: &str, texts: &[String]) {
        if self.is_json() { self.json(name, texts) } else { self.text(name, &texts.join("; ")) }
    }

    /// Adds the keys that let a row of JSON be read back under the puzzle's own rules.
    pub fn rules(&mut self, puzzle: &Puzzle) {
        if self.is_json() && !puzzle.has_default_rules() {
            rule_keys(puzzle).iter().for_each(|(key, value)| self.json(key, value));
        }
    }

    /// Adds those keys as one object, which CSV holds as text.
    pub fn nested_rules(&mut self, name: &str, puzzle: &Puzzle) {
        if puzzle.has_default_rules() {
            return;
        }
        let keys = Value::from(rule_keys(puzzle));
        if self.is_json() { self.json(name, &keys) } else { self.text(name, &keys.to_string()) }
    }

    /// `puzzle`: its line, or in CSV its JSON where a line would lose a rule. JSON needs the rules as further keys.
    pub fn puzzle(&mut self, puzzle: &Puzzle) {
        if self.is_json() || puzzle.has_default_rules() {
            self.grid("puzzle", puzzle.givens());
        } else {
            self.text("puzzle", &puzzle.to_json());
        }
    }

    /// `unread`, if anything that may be a rule was left out of the record's puzzle.
    #[inline]
    pub fn unread(&mut self, record: &Record) {
        if !record.unread().is_empty() {
            self.texts("unread", record.unread());
        }
    }

    /// `from_picture`, if the digits were told by their shapes. A record without a puzzle also gets `puzzle_as_read`
    /// and `doubtful`.
    #[inline]
    pub(super) fn picture(&mut self, record: &Record) {
        let Some(reading) = record.picture_reading() else { return };
        self.number("from_picture", true);
        if record.puzzle().is_err() {
            self.grid("puzzle_as_read", reading);
            self.names("doubtful", record.doubtful());
        }
    }

    /// `engines` and `cross_checked`.
    pub(super) fn backing<T>(&mut self, outcome: &Outcome<T>) {
        self.list("engines", outcome.engines(), |engine, out| out.extend_from_slice(engine.name().as_bytes()));
        self.number("cross_checked", outcome.is_cross_checked());
    }

    fn list<T>(&mut self, name: &str, items: impl IntoIterator<Item = T>, write: impl Fn(T, &mut Vec<u8>)) {
        if !self.key(name) {
            return;
        }
        let [open, between, close]: [&[u8]; 3] = if self.is_json() { [b"[", b",", b"]"] } else { [b"", b" ", b""] };
        self.out.extend_from_slice(open);
        for (at, item) in items.into_iter().enumerate() {
            if at > 0 {
                self.out.extend_from_slice(between);
            }
            self.quote();
            write(item, self.out);
            self.quote();
        }
        self.out.extend_from_slice(close);
    }

    /// Closes the row with a line end.
    pub fn end(mut self) {
        if self.is_json() {
            self.out.push(b'}');
        } else {
            (0..self.columns.len()).for_each(|_| self.separate());
        }
        self.out.push(b'\n');
    }
}
