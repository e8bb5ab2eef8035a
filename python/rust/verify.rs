//! One puzzle's verdict with its diagnosis.

use crate::board::{Board, board_of, names};
use crate::errors::disagreed;
use crate::interrupt;
use crate::settings::Settings;
use ninefold::{Puzzle, Verdict, Verifier};
use pyo3::prelude::*;

#[derive(Default, IntoPyObject)]
pub struct Report {
    verdict: &'static str,
    solutions: Vec<Board>,
    engines: Vec<&'static str>,
    cross_checked: bool,
    differing: Vec<String>,
    conflict: Vec<String>,
    reason: Option<String>,
    suggestions: Vec<(String, Board)>,
    suggestions_are_complete: Option<bool>,
}

#[pyfunction]
pub fn verify(py: Python<'_>, board: &Board, settings: &Settings, suggest: bool) -> PyResult<Report> {
    interrupt::run(py, settings, |job| {
        let (verifier, puzzle) = (&job.verifier, &board.0);
        let outcome = verifier.verify(puzzle).map_err(disagreed)?;
        let verdict = outcome.verdict();
        let mut report = Report {
            verdict: verdict.name(),
            solutions: verdict.solutions().map(|solution| board_of(solution, puzzle)).collect::<PyResult<_>>()?,
            engines: outcome.engines().iter().map(|engine| engine.name()).collect(),
            cross_checked: outcome.is_cross_checked(),
            ..Report::default()
        };
        report.diagnose(verifier, puzzle, verdict)?;
        if suggest && matches!(verdict, Verdict::Multiple(..) | Verdict::Unsolvable) {
            let suggestions = verifier.suggest(puzzle).map_err(disagreed)?;
            let repairs = suggestions.repairs().iter();
            report.suggestions = repairs.map(|repair| (repair.to_string(), Board(repair.puzzle().clone()))).collect();
            report.suggestions_are_complete = Some(suggestions.is_complete());
        }
        Ok(report)
    })
}

impl Report {
    fn diagnose(&mut self, verifier: &Verifier, puzzle: &Puzzle, verdict: &Verdict) -> PyResult<()> {
        match verdict {
            Verdict::Multiple(first, second) => {
                self.differing = names(&first.differing(second));
                self.reason = Some(format!("two solutions differ in {} cells", self.differing.len()));
            }
            Verdict::Unsolvable => {
                let conflict = verifier.conflict(puzzle).map_err(disagreed)?;
                self.conflict = names(conflict.iter().flat_map(|conflict| conflict.cells()));
                self.reason = Some(conflict.map_or_else(|| "no solution".into(), |conflict| conflict.to_string()));
            }
            Verdict::Undecided(limit) => self.reason = Some(limit.to_string()),
            _ => {}
        }
        Ok(())
    }
}
