//! Runs a job of the library over the input, and prints its reports in the form that was asked for.

use super::advice::FLAGS;
use super::input::InputArgs;
use super::rows::{Format, OutputArgs};
use super::status::{Failure, Status};
use super::table::{Table, TableArgs, TableRow};
use super::tally::{Tally, fault_line};
use super::terminal::{self, DOUBTFUL, paint, place, print, printable};
use ninefold::internal::{Fault, JobResult, Setting};
use ninefold::{Job, Puzzle, Record, Report, Totals, Verifier};
use std::fmt::Display;

/// How one command puts its reports into words. The methods run on the worker threads.
pub trait View: Sync {
    type Result: JobResult;
    /// What the command wants to know of a record besides its verdict, for its totals.
    type Extra: Send + 'static;

    /// The text for one puzzle of a set.
    fn text(&self, record: &Record, puzzle: &Puzzle, result: &Self::Result, tally: &mut Tally);

    /// The text for a record of a set that has no result.
    fn fault(&self, _: &Record, fault: Fault<'_>, tally: &mut Tally) {
        tally.line(fault_line(fault));
    }

    /// What to print instead, with no totals, if this record is the whole input.
    fn alone(&self, _: &Report<'_, Self::Result>) -> Option<String> {
        None
    }

    /// Whether the text says what was not read. If not, a warning does.
    fn names_unread(&self) -> bool {
        false
    }

    fn rows(&self, report: &Report<'_, Self::Result>, format: Format, out: &mut Vec<u8>) {
        report.write(format, out);
    }

    fn extra(&self, _: &Report<'_, Self::Result>) -> Option<Self::Extra> {
        None
    }
}

/// A line for each thing that the record's puzzle was checked without.
pub fn unread_lines(record: &Record) -> String {
    record.unread().iter().map(|what| format!("  {}: {}\n", paint(DOUBTFUL, "unread"), printable(what))).collect()
}

pub struct Printer<'a> {
    input: &'a InputArgs,
    output: &'a OutputArgs,
    keeps_columns: bool,
}

/// What a worker makes of a batch.
struct Batch<Extra> {
    tally: Tally,
    extras: Vec<Extra>,
    table_rows: Vec<TableRow>,
    /// What to print instead, should this batch's one record be the whole input.
    alone: Option<String>,
    with_unread: u64,
    warnings: Vec<String>,
    /// The options that would settle invalid records, each with its first record's advice.
    advice: Vec<(Setting, String)>,
}

impl<'a> Printer<'a> {
    pub fn new(input: &'a InputArgs, output: &'a OutputArgs) -> Self {
        Self { input, output, keeps_columns: false }
    }

    pub fn table(self, table: &TableArgs) -> Self {
        Self { keeps_columns: table.keep_columns, ..self }
    }

    /// Whether each record is put into words.
    pub fn is_text(&self) -> bool {
        self.output.format() == Format::Text && !self.output.summary && !self.keeps_columns
    }

    /// Prints every record's report, and hands the view's extras to `gather` in input order.
    pub fn print<V: View>(
        &self,
        job: &impl Job<Result = V::Result>,
        verifier: &Verifier,
        view: &V,
        mut gather: impl FnMut(V::Extra),
    ) -> Result<Printed<'a>, Failure> {
        let mut table = Table::new(self.output.format(), V::Result::COLUMNS);
        if !self.keeps_columns {
            self.output.begin(V::Result::COLUMNS)?;
        }
        let (mut totals, mut with_unread, mut advised) = (Totals::default(), 0, Vec::new());
        // The first record's text waits until we know whether a second one follows.
        let mut first: Option<(Vec<u8>, String)> = None;
        let work =
            |verifier: &Verifier, records: Vec<Record>| self.render(view, job.reports(verifier, &records), &records);
        let read = self.input.stream_run(verifier, work, |mut batch| {
            first.take().map_or(Ok(()), |(in_set, _)| print(in_set))?;
            if let Some(alone) = batch.alone.filter(|_| totals.total() == 0) {
                first = Some((std::mem::take(&mut batch.tally.out), alone));
            }
            batch.tally.deliver(&mut totals)?;
            table.extend(batch.table_rows)?;
            batch.warnings.iter().for_each(terminal::warning);
            for (setting, advice) in batch.advice {
                if !advised.contains(&setting) {
                    advised.push(setting);
                    terminal::note(advice);
                }
            }
            with_unread += batch.with_unread;
            batch.extras.into_iter().for_each(&mut gather);
            Ok(())
        })?;
        table.finish()?;
        let was_alone = first.is_some();
        first.map_or(Ok(()), |(_, alone)| print(alone))?;
        Ok(Printed { read, totals, was_alone, with_unread, output: self.output })
    }

    fn render<'r, V: View>(
        &self,
        view: &V,
        reports: impl Iterator<Item = Report<'r, V::Result>>,
        records: &[Record],
    ) -> Batch<V::Extra> {
        let (is_text, format) = (self.is_text(), self.output.format());
        let mut batch = Batch::new();
        for report in reports {
            let (record, result) = (report.record(), report.result());
            match result {
                Ok((_, result)) => result.add_to(&mut batch.tally.totals),
                Err(fault) => batch.add_fault(record, fault, is_text),
            }
            match result {
                _ if self.output.summary => {}
                _ if self.keeps_columns => batch.table_rows.push(TableRow::new(&report, format)),
                Ok((puzzle, result)) if is_text => view.text(record, puzzle, result, &mut batch.tally),
                Err(fault) if is_text => view.fault(record, fault, &mut batch.tally),
                _ => view.rows(&report, format, &mut batch.tally.out),
            }
            if is_text && records.len() == 1 {
                batch.alone = view.alone(&report);
            }
            if !record.unread().is_empty() && result.is_ok() {
                batch.add_unread(record, is_text && !view.names_unread());
            }
            batch.extras.extend(view.extra(&report));
        }
        batch
    }
}

impl<Extra> Batch<Extra> {
    fn new() -> Self {
        Self {
            tally: Tally::default(),
            extras: Vec::new(),
            table_rows: Vec::new(),
            alone: None,
            with_unread: 0,
            warnings: Vec::new(),
            advice: Vec::new(),
        }
    }

    /// Text names the option with each record. Rows and totals do not, so a note must.
    fn add_fault(&mut self, record: &Record, fault: Fault<'_>, is_text: bool) {
        self.tally.fault(record, &fault);
        if let Fault::Invalid(invalid) = fault
            && let Some(setting) = invalid.setting()
            && !is_text
            && self.advice.iter().all(|(advised, _)| *advised != setting)
        {
            let advice = format!("{}: {}", place(record), printable(&FLAGS.invalid(invalid)));
            self.advice.push((setting, advice));
        }
    }

    fn add_unread(&mut self, record: &Record, warns: bool) {
        self.with_unread += 1;
        if warns {
            self.warnings.push(format!("{}: unread: {}", place(record), printable(&record.unread().join("; "))));
        }
    }
}

/// How a run over the input went.
pub struct Printed<'a> {
    /// Whether all of it could be read and written.
    pub read: Status,
    pub totals: Totals,
    was_alone: bool,
    with_unread: u64,
    output: &'a OutputArgs,
}

impl Printed<'_> {
    /// Prints the totals, unless there was no record or one that had its full say.
    pub fn end(&self, words: impl Display, mut entries: Vec<(&str, u64)>) -> std::io::Result<()> {
        if self.totals.total() == 0 || self.was_alone {
            return Ok(());
        }
        if self.with_unread == 0 {
            return self.output.end(words, &entries);
        }
        entries.push(("with_unread", self.with_unread));
        self.output.end(format_args!("{words}; {} checked without something unread", self.with_unread), &entries)
    }
}
