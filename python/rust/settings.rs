//! The keyword options of a call, checked once.

use crate::errors::bad_value;
use itertools::Itertools;
use ninefold::{Engine, NamedRule, ReadOptions, Rules, Verifier, Workers};
use pyo3::prelude::*;
use std::time::Duration;

#[pyclass(frozen, module = "ninefold._native")]
pub struct Settings {
    pub verifier: Verifier,
    pub workers: Workers,
    pub threads: usize,
    pub reading: ReadOptions,
    /// Whether 81 digits are a classic 9x9 and nothing more.
    pub is_plain: bool,
    boxes: Option<Rules>,
    diagonals: bool,
}

#[pymethods]
impl Settings {
    #[new]
    #[pyo3(signature = (
        *, engines = None, timeout = 60.0, threads = 0, sample = None, seed = 0,
        r#box = None, diagonals = false, symbols = None, layout = None, column = None,
        range = None, answers = None, resume = false, ignore_unread = false,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python keywords")]
    fn new(
        engines: Option<Vec<String>>,
        timeout: f64,
        threads: i64,
        sample: Option<f64>,
        seed: u64,
        r#box: Option<[usize; 2]>,
        diagonals: bool,
        symbols: Option<&str>,
        layout: Option<&str>,
        column: Option<&str>,
        range: Option<&str>,
        answers: Option<&str>,
        resume: bool,
        ignore_unread: bool,
    ) -> PyResult<Self> {
        let timeout = seconds(timeout)?;
        let threads = usize::try_from(threads).map_err(|_| bad_value("threads must be 0, for all cores, or more"))?;
        let mut verifier = Verifier::new().timeout(timeout).threads(threads);
        if let Some(names) = engines {
            verifier = verifier.engines(named_engines(&names)?);
        }
        match sample {
            Some(fraction @ 0.0..=1.0) => verifier = verifier.sample(fraction, seed),
            Some(_) => return Err(bad_value("sample must be a fraction from 0 to 1")),
            None => {}
        }
        let boxes = r#box.map(|[rows, columns]| Rules::boxes(rows, columns)).transpose().map_err(bad_value)?;
        let reading = rule_options(boxes.as_ref(), diagonals).resume(resume).ignore_unread(ignore_unread);
        let reading = symbols.into_iter().fold(reading, ReadOptions::symbols);
        let reading = column.into_iter().fold(reading, ReadOptions::column);
        let reading = range.into_iter().fold(reading, ReadOptions::range);
        let reading = answers.into_iter().fold(reading, ReadOptions::answers);
        let layout = layout.map(str::parse).transpose().map_err(bad_value)?;
        let reading = layout.into_iter().fold(reading, ReadOptions::layout);
        // Options are checked when a reader is made, and a bad one must not pass for a bad row.
        reading.read("", std::io::empty()).map_err(bad_value)?;
        let is_plain = boxes.is_none() && !diagonals && symbols.is_none() && answers.is_none();
        Ok(Self { verifier, workers: Workers::new(threads), threads, reading, is_plain, boxes, diagonals })
    }
}

impl Settings {
    /// The rules for bare cells of that size.
    pub fn rules(&self, size: usize) -> Result<Rules, String> {
        let rules = self.boxes.clone().map_or_else(|| Rules::classic(size), Ok).map_err(|error| error.to_string())?;
        match rules.box_shape() {
            Some((rows, columns)) if rules.size() != size => {
                Err(format!("the grid is {size}x{size}, which boxes of {rows}x{columns} do not fit"))
            }
            _ if self.diagonals => NamedRule::Diagonals.add_to(rules).map_err(|error| error.to_string()),
            _ => Ok(rules),
        }
    }

    /// The options that change the rules of a puzzle that is already read, if there are any.
    pub fn overruling(&self) -> Option<ReadOptions> {
        (self.boxes.is_some() || self.diagonals).then(|| rule_options(self.boxes.as_ref(), self.diagonals))
    }
}

fn rule_options(boxes: Option<&Rules>, diagonals: bool) -> ReadOptions {
    let options = ReadOptions::new().diagonals(diagonals);
    match boxes.and_then(Rules::box_shape) {
        Some((rows, columns)) => options.box_shape(rows, columns),
        None => options,
    }
}

fn seconds(timeout: f64) -> PyResult<Duration> {
    if timeout > 0.0 {
        Ok(Duration::try_from_secs_f64(timeout).unwrap_or(Duration::MAX))
    } else {
        Err(bad_value("timeout must be a number of seconds above 0"))
    }
}

fn named_engines(names: &[String]) -> PyResult<Vec<Engine>> {
    let engines: Option<Vec<Engine>> = names.iter().map(|name| Engine::named(name)).collect();
    engines.filter(|engines| !engines.is_empty()).ok_or_else(|| {
        bad_value(format!("engines must be one or more of {}, not {names:?}", Engine::SOLVERS.iter().join(", ")))
    })
}
