//! One puzzle's verdict with its diagnosis, and its row of JSON or CSV.

use super::Job;
use crate::cli::shared::rows::{Format, Row};
use crate::cli::shared::stream::Fault;
use ninefold::{Conflict, Disagreement, Outcome, Puzzle, Record, Repair, Suggestions, Verdict};
use serde_json::json;

pub const COLUMNS: &[&str] = &[
    "source",
    "line",
    "id",
    "puzzle",
    "verdict",
    "engines",
    "cross_checked",
    "solutions",
    "differing",
    "conflict",
    "reason",
    "suggestions",
    "error",
];

pub struct Entry<'a> {
    pub record: &'a Record,
    pub puzzle: &'a Puzzle,
    pub outcome: &'a Outcome,
    pub conflict: Option<Conflict>,
    pub suggestions: Option<Suggestions>,
}

impl<'a> Entry<'a> {
    pub fn new(
        job: &Job<'_>,
        record: &'a Record,
        puzzle: &'a Puzzle,
        outcome: &'a Outcome,
    ) -> Result<Self, Disagreement> {
        let verdict = outcome.verdict();
        let conflict = if *verdict == Verdict::Unsolvable { job.verifier.conflict(puzzle)? } else { None };
        let can_be_mended = matches!(verdict, Verdict::Unsolvable | Verdict::Multiple(..));
        let suggestions = (job.suggest && can_be_mended).then(|| job.verifier.suggest(puzzle)).transpose()?;
        Ok(Self { record, puzzle, outcome, conflict, suggestions })
    }

    pub fn write_row(&self, format: Format, out: &mut Vec<u8>) {
        let verdict = self.outcome.verdict();
        let mut row = Row::about(self.record, format, COLUMNS, out);
        row.text("verdict", verdict.name());
        row.backing(self.outcome);
        row.grids("solutions", verdict.solutions());
        match verdict {
            Verdict::Multiple(first, second) => row.names("differing", first.differing(second)),
            Verdict::Undecided(limit) => row.text("reason", &limit.to_string()),
            _ => {}
        }
        if let Some(conflict) = &self.conflict {
            row.names("conflict", conflict.cells());
            row.json("conflict_is_minimal", &conflict.is_minimal());
            row.text("reason", &conflict.to_string());
        }
        if let Some(suggestions) = &self.suggestions {
            let repairs = suggestions.repairs().iter();
            if format == Format::Csv {
                row.text("suggestions", &repairs.map(Repair::to_string).collect::<Vec<_>>().join("; "));
            } else {
                row.json("suggestions", &repairs.map(repair_json).collect::<Vec<_>>());
                row.json("suggestions_are_complete", &suggestions.is_complete());
            }
        }
        row.end();
    }
}

fn repair_json(repair: &Repair) -> serde_json::Value {
    let changes = repair.changes().iter().map(|(cell, digit)| json!({"cell": cell.to_string(), "digit": digit}));
    json!({"text": repair.to_string(), "changes": changes.collect::<Vec<_>>(), "puzzle": repair.puzzle().to_string()})
}

pub fn write_fault(record: &Record, fault: &Fault<'_>, format: Format, out: &mut Vec<u8>) {
    let mut row = Row::about(record, format, COLUMNS, out);
    row.text("verdict", fault.name());
    row.names("engines", [""; 0]);
    row.number("cross_checked", false);
    row.grids("solutions", []);
    row.text("error", &fault.reason());
    if let Fault::Invalid(invalid) = fault {
        row.json("error_at", &json!({"line": invalid.line(), "column": invalid.column()}));
    }
    row.end();
}
