//! Results as JSON Lines or CSV.

use super::terminal::{is_terminal, print, printable, remark};
use ninefold::{Grid, Record, escape_csv};
use std::fmt::Display;
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Jsonl,
    Csv,
}

#[derive(clap::Args)]
pub struct FormatArgs {
    /// The form of the output
    #[arg(long, value_name = "FORM", default_value = "text", help_heading = "Output")]
    pub format: Format,
}

#[derive(clap::Args)]
pub struct OutputArgs {
    #[command(flatten)]
    form: FormatArgs,
    /// Print the totals alone, on standard output
    #[arg(long, help_heading = "Output")]
    pub summary: bool,
}

impl OutputArgs {
    pub fn format(&self) -> Format {
        self.form.format
    }

    /// Prints the header, if rows of CSV are to follow.
    pub fn begin(&self, columns: &[&str]) -> io::Result<()> {
        if self.summary { Ok(()) } else { self.format().begin(columns) }
    }

    /// Prints the totals: under `--summary` as the output, and otherwise in words on standard error.
    pub fn end(&self, words: impl Display, entries: &[(&str, u64)]) -> io::Result<()> {
        if !self.summary {
            remark(words);
            return Ok(());
        }
        if self.format() == Format::Text {
            return print(format!("{words}\n"));
        }
        let columns: Vec<&str> = entries.iter().map(|&(name, _)| name).collect();
        let mut out = Vec::new();
        let mut row = Row::new(self.format(), &columns, &mut out);
        entries.iter().for_each(|&(name, count)| row.number(name, count));
        row.end();
        self.format().begin(&columns).and_then(|()| print(out))
    }
}

impl Format {
    /// Prints the header, if this is CSV.
    pub fn begin(self, columns: &[&str]) -> io::Result<()> {
        if self == Self::Csv { print(columns.join(",") + "\n") } else { Ok(()) }
    }
}

/// One JSON object or CSV row, appended to a buffer.
///
/// Give the fields in the order of `columns`. One that is left out is empty in CSV and absent in JSON, and one
/// that is not among the columns is for JSON alone. In CSV the items of a list are separated by spaces.
pub struct Row<'a> {
    json: bool,
    /// The columns that are still to come.
    columns: &'a [&'a str],
    is_empty: bool,
    out: &'a mut Vec<u8>,
}

impl<'a> Row<'a> {
    pub fn new(format: Format, columns: &'a [&'a str], out: &'a mut Vec<u8>) -> Self {
        let json = format != Format::Csv;
        if json {
            out.push(b'{');
        }
        Self { json, columns, is_empty: true, out }
    }

    /// A row that starts with `source`, `line`, `id` and `puzzle`. JSON has the record's other columns as `fields`.
    pub fn about(record: &Record, format: Format, columns: &'a [&'a str], out: &'a mut Vec<u8>) -> Self {
        let mut row = Self::new(format, columns, out);
        row.text("source", record.source());
        row.number("line", record.line());
        if let Some(id) = record.id() {
            row.text("id", &id);
        }
        if let Ok(puzzle) = record.puzzle() {
            row.grid("puzzle", puzzle.givens());
        }
        if row.json {
            let fields = record.fields();
            if !fields.is_empty() {
                row.json("fields", &fields.into_iter().collect::<serde_json::Value>());
            }
        }
        row
    }

    /// Starts a field; false when this form has no place for it.
    fn key(&mut self, name: &str) -> bool {
        if self.json {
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
        if self.json {
            self.out.push(b'"');
        }
    }

    /// Any text, the user's included.
    pub fn text(&mut self, name: &str, text: &str) {
        if self.json {
            self.json(name, text);
        } else if self.key(name) {
            let text = if is_terminal() { printable(text) } else { text.into() };
            self.out.extend_from_slice(escape_csv(&text).as_bytes());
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
        if self.json && self.key(name) {
            serde_json::to_writer(&mut *self.out, value).expect("the value has a JSON form");
        }
    }

    pub fn grid(&mut self, name: &str, grid: &Grid) {
        if self.key(name) {
            self.quote();
            grid.write_line(self.out);
            self.quote();
        }
    }

    pub fn grids<'g>(&mut self, name: &str, grids: impl IntoIterator<Item = &'g Grid>) {
        self.list(name, grids, |grid, out| grid.write_line(out));
    }

    /// Our own names, such as those of cells and engines, which need no escaping.
    pub fn names(&mut self, name: &str, names: impl IntoIterator<Item = impl Display>) {
        self.list(name, names, |name, out| write!(out, "{name}").expect("a buffer takes any bytes"));
    }

    fn list<T>(&mut self, name: &str, items: impl IntoIterator<Item = T>, write: impl Fn(T, &mut Vec<u8>)) {
        if !self.key(name) {
            return;
        }
        let [open, between, close]: [&[u8]; 3] = if self.json { [b"[", b",", b"]"] } else { [b"", b" ", b""] };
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

    pub fn end(mut self) {
        if self.json {
            self.out.push(b'}');
        } else {
            (0..self.columns.len()).for_each(|_| self.separate());
        }
        self.out.push(b'\n');
    }
}
