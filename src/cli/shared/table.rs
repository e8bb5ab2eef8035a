//! The input's own table, with the results as further columns.

use super::rows::{Format, Row};
use super::terminal::{self, print};
use itertools::Itertools;
use ninefold::internal::{JobResult, TableWriter};
use ninefold::{Record, Report};
use serde_json::{Map, Value};
use std::io;

/// The columns of a report that say which record it is about, as the input's own columns do.
const ABOUT_THE_RECORD: [&str; 4] = ["source", "line", "id", "puzzle"];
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
        Self { own: own_columns(report.record()), results }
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
    TableWriter::named_apart(columns)
}

/// A name for a result that none of the input's columns has.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = name.to_owned();
    while is_taken(&name) {
        name.insert_str(0, PREFIX);
    }
    name
}

/// CSV waits for its last row, which may add a column.
pub struct Table {
    results: &'static [&'static str],
    csv: Option<TableWriter>,
}

impl Table {
    pub fn new(format: Format, columns: &'static [&'static str]) -> Self {
        Self { results: result_columns(columns), csv: (format != Format::Jsonl).then(TableWriter::default) }
    }

    pub fn extend(&mut self, rows: Vec<TableRow>) -> io::Result<()> {
        let Some(csv) = &mut self.csv else {
            let mut out = Vec::new();
            rows.into_iter().for_each(|row| write_object(row, &mut out));
            return print(out);
        };
        let is_terminal = terminal::is_terminal();
        let shown = |text: String| if is_terminal { terminal::printable(&text).into_owned() } else { text };
        for TableRow { own, results } in rows {
            let own = own.into_iter().map(|(name, value)| (shown(name), shown(value))).collect();
            csv.push(own, &[b",", &results[..]].concat())?;
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        let Some(csv) = self.csv else { return Ok(()) };
        let is_taken = |name: &str| csv.names().iter().any(|taken| taken.eq_ignore_ascii_case(name));
        let results = self.results.iter().map(|name| free_name(name, is_taken)).join(",");
        csv.finish(&format!(",{results}\n"), &mut io::stdout().lock())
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
