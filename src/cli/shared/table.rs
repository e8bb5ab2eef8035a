//! The input's own table, with the results as further columns.

use super::rows::{Format, Row};
use super::status::Status;
use super::terminal::{self, place, print};
use itertools::Itertools;
use ninefold::internal::JobResult;
use ninefold::{Record, Report};
use serde_json::{Map, Value};
use std::collections::HashMap;
use std::io;

/// The columns of a report that say which record it is about, as the input's own columns do.
const ABOUT_THE_RECORD: [&str; 4] = ["source", "line", "id", "puzzle"];
/// The objects of a JSON file need not all have the same keys. This many are seen before the header is written.
const ROWS_BEFORE_THE_HEADER: usize = 1000;
/// Goes before the name of a result for which the input has a column of its own.
const PREFIX: &str = "ninefold_";

#[derive(clap::Args)]
pub struct TableArgs {
    /// Write the input's own columns with the results after them, as CSV or with --format jsonl
    #[arg(long, conflicts_with = "summary", help_heading = "Output")]
    pub keep_columns: bool,
}

fn result_columns<'a>(columns: &'a [&'a str]) -> &'a [&'a str] {
    &columns[columns.iter().take_while(|name| ABOUT_THE_RECORD.contains(name)).count()..]
}

fn row_format(format: Format) -> Format {
    if format == Format::Jsonl { Format::Jsonl } else { Format::Csv }
}

pub struct TableRow {
    place: String,
    own: Vec<(String, String)>,
    /// A row or an object of the results alone.
    results: Vec<u8>,
}

impl TableRow {
    pub fn new<T: JobResult>(report: &Report<'_, T>, format: Format) -> Self {
        let mut results = Vec::new();
        let mut row = Row::new(row_format(format), result_columns(T::COLUMNS), &mut results);
        report.write_result(&mut row);
        row.end();
        Self { place: place(report.record()), own: own_columns(report.record()), results }
    }
}

/// The record's columns, each under a name of its own. A line or a grid has its id, puzzle, solution and fields.
fn own_columns(record: &Record) -> Vec<(String, String)> {
    let mut columns = record.columns();
    if columns.is_empty() {
        let puzzle = record.puzzle().map_or_else(|_| record.text().into(), |puzzle| puzzle.statement());
        let solution = record.stated_solution().and_then(Result::ok);
        columns.extend(record.id().map(|id| ("id".into(), id)));
        columns.push(("puzzle".into(), puzzle));
        columns.extend(solution.map(|solution| ("solution".into(), solution.to_string())));
        columns.extend(record.fields());
    }
    let mut seen = HashMap::<String, usize>::new();
    for (number, (name, _)) in (1..).zip(&mut columns) {
        let times = seen.entry(name.clone()).or_default();
        *times += 1;
        if name.is_empty() {
            *name = format!("column_{number}");
        } else if *times > 1 {
            *name = format!("{name}_{number}");
        }
    }
    columns
}

/// A name for a result that none of the input's columns has.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = name.to_owned();
    while is_taken(&name) {
        name.insert_str(0, PREFIX);
    }
    name
}

pub struct Table {
    format: Format,
    results: &'static [&'static str],
    /// The input's columns, once the header is written.
    header: Option<Vec<String>>,
    waiting: Vec<TableRow>,
    has_lost_a_column: bool,
}

impl Table {
    pub fn new(format: Format, columns: &'static [&'static str]) -> Self {
        let (format, results) = (row_format(format), result_columns(columns));
        Self { format, results, header: None, waiting: Vec::new(), has_lost_a_column: false }
    }

    pub fn extend(&mut self, rows: Vec<TableRow>) -> io::Result<()> {
        self.waiting.extend(rows);
        let may_wait =
            self.format == Format::Csv && self.header.is_none() && self.waiting.len() < ROWS_BEFORE_THE_HEADER;
        if may_wait { Ok(()) } else { self.flush() }
    }

    /// The job is not done if some value found no column.
    pub fn finish(mut self) -> io::Result<Status> {
        self.flush()?;
        Ok(if self.has_lost_a_column { Status::Failed } else { Status::Fine })
    }

    fn flush(&mut self) -> io::Result<()> {
        let (rows, mut out) = (std::mem::take(&mut self.waiting), Vec::new());
        if self.format == Format::Jsonl {
            rows.into_iter().for_each(|row| write_object(row, &mut out));
        } else if !rows.is_empty() {
            let header = self.header.take().unwrap_or_else(|| self.write_header(&rows, &mut out));
            let names = header.iter().map(String::as_str).collect_vec();
            rows.iter().for_each(|row| self.write_row(&names, row, &mut out));
            self.header = Some(header);
        }
        print(out)
    }

    fn write_header(&self, rows: &[TableRow], out: &mut Vec<u8>) -> Vec<String> {
        let first_rows = rows.iter().take(ROWS_BEFORE_THE_HEADER);
        let own = first_rows.flat_map(|row| &row.own).map(|(name, _)| name).unique().cloned().collect_vec();
        let is_taken = |name: &str| own.iter().any(|taken| taken.eq_ignore_ascii_case(name));
        let results = self.results.iter().map(|name| free_name(name, is_taken)).collect_vec();
        let names = own.iter().chain(&results).map(String::as_str).collect_vec();
        let mut header = Row::new(Format::Csv, &names, out);
        names.iter().for_each(|name| header.text(name, name));
        header.end();
        own
    }

    fn write_row(&mut self, names: &[&str], row: &TableRow, out: &mut Vec<u8>) {
        let mut values: HashMap<&str, &str> = row.own.iter().map(|(name, value)| (&**name, &**value)).collect();
        let mut own = Row::new(Format::Csv, names, out);
        names.iter().for_each(|name| own.text(name, values.remove(name).unwrap_or_default()));
        own.end();
        // The results go on in the same line.
        out.pop();
        out.push(b',');
        out.extend_from_slice(&row.results);
        if let Some(lost) = values.iter().filter(|(_, value)| !value.is_empty()).map(|(name, _)| name).min()
            && !std::mem::replace(&mut self.has_lost_a_column, true)
        {
            terminal::error(format_args!(
                "{}: the column {lost:?} is left out, since the first {ROWS_BEFORE_THE_HEADER} records lack it; \
                 --format jsonl keeps every column",
                row.place
            ));
        }
    }
}

fn write_object(row: TableRow, out: &mut Vec<u8>) {
    let mut object: Map<String, Value> = row.own.into_iter().map(|(name, value)| (name, value.into())).collect();
    let results: Map<String, Value> = serde_json::from_slice(&row.results).expect("a row of JSON is an object");
    for (name, value) in results {
        object.insert(free_name(&name, |name| object.contains_key(name)), value);
    }
    out.extend(format!("{}\n", Value::Object(object)).bytes());
}
