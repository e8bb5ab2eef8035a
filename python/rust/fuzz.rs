//! The boards and the judge for someone's solver. Python runs the solver and times it.

use crate::cli::shared::terminal::place;
use crate::errors::{KEYWORDS, bad_value, disagreed};
use crate::feed::each_batch;
use crate::interrupt;
use crate::pieces::{Piece, load};
use crate::settings::Settings;
use ninefold::Record;
use ninefold::fuzz::{self, Error, Options, Reply};
use pyo3::prelude::*;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[pyclass(frozen, module = "ninefold._native")]
pub struct Fuzzer(Mutex<fuzz::Fuzzer>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Plan {
    claims: String,
    form: String,
    count: u64,
    seed: u64,
    size: Option<usize>,
    skip: Vec<String>,
    /// The lines of earlier failures.
    saved: Vec<String>,
}

impl Plan {
    fn options(&self, records: &[Record], settings: &Settings) -> PyResult<Options> {
        if let Some(arrangement) = settings.arrangement {
            return Err(bad_value(format!("only a square Sudoku can be fuzzed, not {arrangement}")));
        }
        let first = records.iter().flat_map(Record::puzzle).find_map(|puzzle| puzzle.geometry().plain_size());
        let saved = || serde_json::from_str::<serde_json::Value>(self.saved.first()?).ok()?["size"].as_u64();
        let size = self.size.or(first).or_else(|| saved().map(|size| size as usize));
        let mut options = Options::default();
        options.claim = self.claims.parse().map_err(failed)?;
        options.spelling = self.form.parse().map_err(failed)?;
        options.rules = settings.rules(size.unwrap_or(9)).map_err(bad_value)?;
        (options.boards, options.seed, options.skip) = (self.count, self.seed, self.skip.clone());
        Ok(options)
    }
}

#[pymethods]
impl Fuzzer {
    #[new]
    fn new(py: Python<'_>, plan: Plan, pieces: Vec<Piece<'_>>, settings: &Settings) -> PyResult<Self> {
        let inputs = load(pieces, settings)?;
        interrupt::run(py, settings, |call| {
            let mut records = Vec::new();
            let keep = |batch| {
                records.extend(batch);
                Ok(())
            };
            each_batch(call, inputs, |_, batch| Ok(batch), keep)?;
            let mut options = plan.options(&records, settings)?;
            options.verifier = call.verifier.clone();
            let mut fuzzer = fuzz::Fuzzer::new(options).map_err(failed)?;
            plan.saved.iter().try_for_each(|line| fuzzer.add_saved(line)).map_err(failed)?;
            for record in &records {
                add(&mut fuzzer, record)?;
                call.proceed()?;
            }
            Ok(Self(Mutex::new(fuzzer)))
        })
    }

    /// The next board's text and whether a short wait will do, or `None` when all is done.
    fn next_trial(&self, py: Python<'_>) -> PyResult<Option<(String, bool)>> {
        let trial = py.detach(|| self.inner().next_trial()).map_err(failed)?;
        Ok(trial.map(|trial| (trial.text, trial.is_brief)))
    }

    fn tell(&self, ending: &str, text: &Bound<'_, pyo3::types::PyString>) -> PyResult<()> {
        let text = text.to_string_lossy();
        self.inner().tell(match ending {
            "answer" => Reply::answer(text),
            "refusal" => Reply::refusal(text),
            "crash" => Reply::crash(text),
            "hang" => Reply::hang(),
            other => return Err(bad_value(format!("{other:?} is no way for a call to end"))),
        });
        Ok(())
    }

    /// Each failure's row as JSON with its saved line, and the totals as JSON.
    fn results(&self) -> (Vec<(String, String)>, String) {
        let fuzzer = self.inner();
        let failures = fuzzer.failures().into_iter().map(|it| (serde_json::json!(it).to_string(), it.saved));
        (failures.collect(), serde_json::json!(fuzzer.totals()).to_string())
    }
}

impl Fuzzer {
    fn inner(&self) -> MutexGuard<'_, fuzz::Fuzzer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn add(fuzzer: &mut fuzz::Fuzzer, record: &Record) -> PyResult<()> {
    let added = match record.puzzle() {
        // It never was text, and so cannot stand for a malformed board.
        Err(invalid) if record.text().is_empty() => Err(Error::Refused(KEYWORDS.invalid(invalid))),
        _ => fuzzer.add(record),
    };
    added.map_err(|error| match error {
        Error::Refused(why) => bad_value(format!("{}: {why}", place(record))),
        other => failed(other),
    })
}

fn failed(error: Error) -> PyErr {
    match &error {
        Error::Disagreement(_) => disagreed(error),
        Error::NoAnswer { answer, .. } => bad_value(format!("{error}\n{answer}").trim_end()),
        _ => bad_value(error),
    }
}
