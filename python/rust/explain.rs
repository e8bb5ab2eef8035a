//! The steps that a person would take.

use crate::board::{Board, names};
use crate::errors::{bad_value, no_result};
use crate::interrupt;
use crate::settings::Settings;
use ninefold::internal::Ending;
use ninefold::{Cell, ExplainJob, Job, Technique};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

#[pyclass(frozen, module = "ninefold._native")]
pub struct Explanation {
    inner: ninefold::Explanation,
    unread: Vec<String>,
    #[pyo3(get)]
    verdict: &'static str,
    #[pyo3(get)]
    remark: String,
    #[pyo3(get)]
    summary: String,
    #[pyo3(get)]
    grid: Py<Board>,
}

#[derive(IntoPyObject)]
pub struct Step {
    technique: &'static str,
    rating: Option<f64>,
    text: String,
    cells: Vec<String>,
    placements: Vec<(String, u8)>,
    eliminations: Vec<(String, u8)>,
}

impl Step {
    pub fn of(step: &ninefold::Step) -> Self {
        let candidates = |list: &[(Cell, u8)]| list.iter().map(|(cell, digit)| (cell.to_string(), *digit)).collect();
        Self {
            technique: step.name(),
            rating: step.score().map(f64::from),
            text: step.to_string(),
            cells: names(step.cells()),
            placements: candidates(step.placements()),
            eliminations: candidates(step.eliminations()),
        }
    }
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
        let job = techniques.into_iter().fold(ExplainJob::new().crook(crook), ExplainJob::techniques);
        let (job, record) = (max_steps.into_iter().fold(job, ExplainJob::max_steps), board.record());
        let report = interrupt::run(py, settings, |call| Ok(job.report(&call.verifier, &record)))?;
        let (puzzle, explained) = report.result().map_err(no_result)?;
        let unsolvable = || bad_value("the puzzle has no solution; verify() shows the givens at fault");
        let inner = explained.explanation().ok_or_else(unsolvable)?.clone();
        if inner.ending() == Ending::OtherBoard {
            return Err(bad_value(explained.summary()));
        }
        Ok(Self {
            verdict: explained.verdict().name(),
            remark: explained.remark().into(),
            summary: explained.summary(),
            grid: Py::new(py, Board::filled(inner.grid(), puzzle)?)?,
            inner,
            unread: board.unread.clone(),
        })
    }

    fn ending(&self) -> &'static str {
        self.inner.ending().name()
    }

    fn steps(&self) -> Vec<Step> {
        self.inner.steps().iter().map(Step::of).collect()
    }

    fn svg(&self, step: usize) -> PyResult<String> {
        let step = self.inner.steps().get(step).ok_or_else(|| PyIndexError::new_err("no such step"))?;
        Ok(step.picture().clone().unread(&self.unread).svg())
    }

    fn html(&self, title: &str) -> String {
        let unread = self.unread.iter().map(|what| format!(" Not read: {what}."));
        self.inner.html(title, &(self.remark.clone() + &unread.collect::<String>()))
    }
}
