//! The steps that a person would take.

use crate::board::{Board, board_of, names};
use crate::errors::{bad_value, disagreed};
use crate::interrupt;
use crate::settings::Settings;
use ninefold::{Cell, Technique, Verdict};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

#[pyclass(frozen, module = "ninefold._native")]
pub struct Explanation {
    inner: ninefold::Explanation,
    #[pyo3(get)]
    verdict: &'static str,
    #[pyo3(get)]
    grid: Py<Board>,
}

#[derive(IntoPyObject)]
struct Step {
    technique: &'static str,
    rating: Option<f64>,
    text: String,
    cells: Vec<String>,
    placements: Vec<(String, u8)>,
    eliminations: Vec<(String, u8)>,
}

#[pymethods]
impl Explanation {
    #[new]
    fn new(
        py: Python<'_>,
        board: &Board,
        settings: &Settings,
        crook: bool,
        techniques: Option<&str>,
        max_steps: Option<usize>,
    ) -> PyResult<Self> {
        let techniques = techniques.map(Technique::parse_list).transpose().map_err(bad_value)?;
        let puzzle = &board.0;
        let (verdict, inner) = interrupt::run(py, settings, |job| {
            let verdict = job.verifier.verify(puzzle).map_err(disagreed)?.into_verdict();
            if verdict == Verdict::Unsolvable {
                return Err(bad_value("the puzzle has no solution; verify() shows the givens at fault"));
            }
            let reasoner = job.reasoner.clone().verified_unique(matches!(verdict, Verdict::Unique(_)));
            let reasoner = techniques.into_iter().fold(reasoner, |reasoner, chosen| reasoner.techniques(chosen));
            let reasoner = max_steps.into_iter().fold(reasoner, ninefold::Reasoner::max_steps);
            Ok((verdict.name(), if crook { reasoner.crook(puzzle) } else { reasoner.explain(puzzle) }))
        })?;
        let grid = Py::new(py, board_of(inner.grid(), puzzle)?)?;
        Ok(Self { inner, verdict, grid })
    }

    fn ending(&self) -> &'static str {
        self.inner.ending().name()
    }

    fn summary(&self) -> String {
        self.inner.summary()
    }

    fn steps(&self) -> Vec<Step> {
        let candidates = |list: &[(Cell, u8)]| list.iter().map(|(cell, digit)| (cell.to_string(), *digit)).collect();
        let step = |step: &ninefold::Step| Step {
            technique: step.name(),
            rating: step.score().map(f64::from),
            text: step.to_string(),
            cells: names(step.cells()),
            placements: candidates(step.placements()),
            eliminations: candidates(step.eliminations()),
        };
        self.inner.steps().iter().map(step).collect()
    }

    fn svg(&self, step: usize) -> PyResult<String> {
        Ok(self.inner.steps().get(step).ok_or_else(|| PyIndexError::new_err("no such step"))?.picture().svg())
    }

    fn html(&self, title: &str, remark: &str) -> String {
        self.inner.html(title, remark)
    }
}
