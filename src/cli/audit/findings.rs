//! Findings as text, JSON Lines or CSV.

use crate::cli::shared::rows::{Format, OutputArgs, Row};
use crate::cli::shared::terminal::{BAD, paint, print, printable};
use itertools::Itertools;
use ninefold::Finding;
use std::io;

const COLUMNS: &[&str] =
    &["source", "line", "id", "puzzle", "finding", "message", "cells", "same_as_source", "same_as_line"];
/// These follow only where there can be something in them, so that a plain audit keeps its columns.
const FURTHER_COLUMNS: &[&str] = &["sheet_cell", "cause", "suggestions", "unread"];
/// Text names this many repairs of a puzzle, and counts the rest.
const REPAIRS_NAMED: usize = 5;
const FINDINGS_A_WRITE: usize = 1024;

pub struct Printer<'a> {
    output: &'a OutputArgs,
    columns: Vec<&'static str>,
}

impl<'a> Printer<'a> {
    pub fn new(output: &'a OutputArgs, has_further_columns: bool) -> Self {
        Self { output, columns: [COLUMNS, if has_further_columns { FURTHER_COLUMNS } else { &[] }].concat() }
    }

    pub fn begin(&self) -> io::Result<()> {
        self.output.begin(&self.columns)
    }

    pub fn print(&self, findings: &[Finding]) -> io::Result<()> {
        if self.output.summary {
            return Ok(());
        }
        findings.chunks(FINDINGS_A_WRITE).try_for_each(|findings| {
            let mut out = Vec::new();
            for finding in findings {
                match self.output.format() {
                    Format::Text => out.extend(text(finding).bytes()),
                    Format::Jsonl => out.extend((finding.to_json() + "\n").bytes()),
                    Format::Csv => write_row(finding, Row::new(Format::Csv, &self.columns, &mut out)),
                }
            }
            print(out)
        })
    }
}

fn text(finding: &Finding) -> String {
    let page = finding.page().map(|page| format!("page {page}"));
    let labels = [finding.id(), finding.sheet_cell(), page.as_deref()].into_iter().flatten().join(", ");
    let labels = if labels.is_empty() { labels } else { format!(" ({labels})") };
    let place = format!("{}:{}{labels}", finding.source(), finding.line());
    let kind = paint(BAD, finding.kind().replace('_', " "));
    let unread = finding.unread().iter().map(|what| format!("not read: {what}"));
    let further: String =
        repairs(finding).into_iter().chain(unread).map(|line| format!("  {}\n", printable(&line))).collect();
    format!("{}: {kind}: {}\n{further}", printable(&place), printable(&finding.to_string()))
}

fn repairs(finding: &Finding) -> Vec<String> {
    let Some(repairs) = finding.suggestions() else { return Vec::new() };
    let leads = std::iter::once("to mend it:").chain(std::iter::repeat("or:"));
    let mut lines: Vec<String> =
        leads.zip(repairs).take(REPAIRS_NAMED).map(|(lead, repair)| format!("{lead} {repair}")).collect();
    if repairs.len() > REPAIRS_NAMED {
        lines.push(format!("or one of {} more, which --format csv lists", repairs.len() - REPAIRS_NAMED));
    }
    if !finding.suggestions_are_complete() {
        lines.push("the timeout cut the search for suggestions short".into());
    } else if repairs.is_empty() {
        lines.push("no small change makes it unique".into());
    }
    lines
}

fn write_row(finding: &Finding, mut row: Row<'_>) {
    row.text("source", finding.source());
    row.number("line", finding.line());
    row.text("id", finding.id().unwrap_or_default());
    if let Some(puzzle) = finding.puzzle() {
        row.puzzle(&puzzle);
    }
    row.text("finding", finding.kind());
    row.text("message", &finding.to_string());
    row.names("cells", finding.cells());
    if let Some((source, line)) = finding.same_as() {
        row.text("same_as_source", source);
        row.number("same_as_line", line);
    }
    row.text("sheet_cell", finding.sheet_cell().unwrap_or_default());
    row.text("cause", finding.cause().unwrap_or_default());
    row.text("suggestions", &finding.suggestions().unwrap_or_default().join("; "));
    row.text("unread", &finding.unread().join("; "));
    row.end();
}
