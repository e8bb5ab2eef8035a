//! The keyword options of a call, checked once.

use crate::errors::{KEYWORDS, bad_value};
use itertools::Itertools;
use ninefold::{Arrangement, BoardError, Engine, Grid, NamedRule, Puzzle, ReadOptions, Rules, Verifier, Workers};
use pyo3::prelude::*;
use std::time::Duration;

#[pyclass(frozen, module = "ninefold._native")]
pub struct Settings {
    pub verifier: Verifier,
    pub workers: Workers,
    pub threads: usize,
    /// For text and tables in memory.
    pub reading: ReadOptions,
    /// The same for bytes, which have an encoding.
    pub decoding: ReadOptions,
    /// Only what changes the rules of a puzzle that is already read.
    pub overruling: ReadOptions,
    /// The same for a whole record, which may hold an answer.
    pub restating: ReadOptions,
    /// Whether 81 digits are a classic 9x9 and nothing more.
    pub is_plain: bool,
    boxes: Option<Rules>,
    pub arrangement: Option<Arrangement>,
    named: Vec<NamedRule>,
}

#[pymethods]
impl Settings {
    #[new]
    #[pyo3(signature = (
        *, engines = None, timeout = 60.0, threads = 0, sample = None, seed = 0,
        r#box = None, arrangement = None, rule = Vec::new(), diagonals = false, symbols = None, layout = None,
        column = None, charset = None, range = None, answers = None, resume = false, ignore_unread = false,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python keywords")]
    fn new(
        engines: Option<Vec<String>>,
        timeout: f64,
        threads: i64,
        sample: Option<f64>,
        seed: u64,
        r#box: Option<[usize; 2]>,
        arrangement: Option<&str>,
        rule: Vec<String>,
        diagonals: bool,
        symbols: Option<&str>,
        layout: Option<&str>,
        column: Option<&str>,
        charset: Option<&str>,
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
        let named = rule.iter().map(|name| name.parse().map_err(|why| bad_value(format!("the rule {why}"))));
        let named: Vec<NamedRule> = named.chain(diagonals.then_some(Ok(NamedRule::Diagonals))).try_collect()?;
        let overruling = named.iter().copied().fold(ReadOptions::new(), ReadOptions::rule);
        let overruling =
            r#box.into_iter().fold(overruling, |options, [rows, columns]| options.box_shape(rows, columns));
        let arrangement = arrangement.map(named_arrangement).transpose()?;
        if arrangement.is_some() && r#box.is_some_and(|shape| shape != [3, 3]) {
            return Err(bad_value("the grids of an arrangement have 3x3 boxes, so box= cannot be another shape"));
        }
        let overruling = arrangement.into_iter().fold(overruling, ReadOptions::arrangement);
        let restating = answers.into_iter().fold(overruling.clone(), ReadOptions::answers);
        let reading = restating.clone().resume(resume).ignore_unread(ignore_unread);
        let reading = symbols.into_iter().fold(reading, ReadOptions::symbols);
        let reading = column.into_iter().fold(reading, ReadOptions::column);
        let reading = range.into_iter().fold(reading, ReadOptions::range);
        let layout = layout.map(str::parse).transpose().map_err(bad_value)?;
        let reading = layout.into_iter().fold(reading, ReadOptions::layout);
        let decoding = charset.into_iter().fold(reading.clone(), ReadOptions::charset);
        // Options are checked when a reader is made, and a bad one must not pass for a bad row.
        decoding.read("", std::io::empty()).map_err(|error| bad_value(KEYWORDS.error(&error)))?;
        let is_plain =
            boxes.is_none() && arrangement.is_none() && named.is_empty() && symbols.is_none() && answers.is_none();
        let workers = Workers::new(threads);
        Ok(Self {
            verifier,
            workers,
            threads,
            reading,
            decoding,
            overruling,
            restating,
            is_plain,
            boxes,
            arrangement,
            named,
        })
    }
}

impl Settings {
    /// The rules for bare cells of that size.
    pub fn rules(&self, size: usize) -> Result<Rules, String> {
        self.rules_or(size, Rules::classic)
    }

    /// The same, where `usual` gives the houses unless the options name the boxes.
    pub fn rules_or(&self, size: usize, usual: impl Fn(usize) -> Result<Rules, BoardError>) -> Result<Rules, String> {
        let rules = self.boxes.clone().map_or_else(|| usual(size), Ok).map_err(|error| error.to_string())?;
        match rules.box_shape() {
            Some((rows, columns)) if rules.size() != size => {
                Err(format!("the grid is {size}x{size}, which boxes of {rows}x{columns} do not fit"))
            }
            _ => self.with_named(rules).map_err(|error| error.to_string()),
        }
    }

    /// The rules for bare cells, if they are overlapping grids.
    pub fn arranged_rules(&self) -> Result<Option<Rules>, BoardError> {
        self.arrangement.map(|arrangement| self.with_named(arrangement.rules())).transpose()
    }

    fn with_named(&self, rules: Rules) -> Result<Rules, BoardError> {
        self.named.iter().try_fold(rules, |rules, rule| rule.add_to(rules))
    }

    /// Bare cells under the [`rules`](Self::rules) for their size, unless the reader would doubt that they have those.
    #[inline]
    pub fn puzzle(&self, givens: Grid, rules: &Rules) -> Result<Puzzle, String> {
        let puzzle = Puzzle::with_rules(givens, rules.clone()).map_err(|error| error.to_string())?;
        // The reader takes far longer than a small grid takes to solve, and has no doubt about one without a clash.
        let size = puzzle.size();
        if size == 9 || self.boxes.is_some() || size < 9 && ninefold::clashes(&puzzle).is_empty() {
            return Ok(puzzle);
        }
        let rows = serde_json::json!({"puzzle": puzzle.givens().rows().collect_vec()});
        let record = self.overruling.parse(&rows.to_string()).map_err(|error| KEYWORDS.error(&error))?;
        record.puzzle().cloned().map_err(|invalid| KEYWORDS.invalid(invalid))
    }

    /// Whether the options change the rules of a puzzle that is already read.
    pub fn overrules(&self) -> bool {
        self.boxes.is_some() || self.arrangement.is_some() || !self.named.is_empty()
    }
}

fn named_arrangement(name: &str) -> PyResult<Arrangement> {
    name.parse().map_err(|why| bad_value(format!("the arrangement {why}")))
}

/// The rows and the columns of an arrangement's canvas, and how many cells exist on it.
#[pyfunction]
pub fn canvas(arrangement: &str) -> PyResult<(usize, usize, usize)> {
    let geometry = named_arrangement(arrangement)?.geometry();
    Ok((geometry.rows(), geometry.columns(), geometry.grid_cell_count()))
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
