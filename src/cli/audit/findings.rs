//! Findings as text, JSON Lines or CSV.

use crate::cli::shared::rows::{Format, Row};
use crate::cli::shared::terminal::{BAD, paint, printable};
use ninefold::Finding;

pub const COLUMNS: &[&str] =
    &["source", "line", "id", "puzzle", "finding", "message", "cells", "same_as_source", "same_as_line"];

pub fn render(findings: &[Finding], format: Format) -> Vec<u8> {
    let mut out = Vec::new();
    for finding in findings {
        match format {
            Format::Text => out.extend(line(finding).bytes()),
            Format::Jsonl => out.extend((finding.to_json() + "\n").bytes()),
            Format::Csv => write_row(finding, &mut out),
        }
    }
    out
}

fn line(finding: &Finding) -> String {
    let id = finding.id().map_or_else(String::new, |id| format!(" ({id})"));
    let place = format!("{}:{}{id}", finding.source(), finding.line());
    let kind = paint(BAD, finding.kind().replace('_', " "));
    format!("{}: {kind}: {}\n", printable(&place), printable(&finding.to_string()))
}

fn write_row(finding: &Finding, out: &mut Vec<u8>) {
    let mut row = Row::new(Format::Csv, COLUMNS, out);
    row.text("source", finding.source());
    row.number("line", finding.line());
    if let Some(id) = finding.id() {
        row.text("id", id);
    }
    if let Some(puzzle) = finding.puzzle() {
        row.grid("puzzle", puzzle.givens());
    }
    row.text("finding", finding.kind());
    row.text("message", &finding.to_string());
    row.names("cells", finding.cells());
    if let Some((source, line)) = finding.same_as() {
        row.text("same_as_source", source);
        row.number("same_as_line", line);
    }
    row.end();
}
