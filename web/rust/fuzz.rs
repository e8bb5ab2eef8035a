//! The boards and the judge for someone's solver. JavaScript runs the solver, and times it.

use crate::failure::Failure;
use crate::input::{Batch, Intake};
use crate::settings::{Settings, parsed};
use js_sys::Function;
use ninefold::Record;
use ninefold::fuzz::{self, Error, Options, Reply};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Fuzzer(fuzz::Fuzzer);

#[wasm_bindgen]
impl Fuzzer {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzles: Batch, settings: &str, on_note: &Function) -> Result<Self, Failure> {
        let settings = Settings::from_json(settings)?;
        let mut records = Vec::new();
        Intake::new(&settings, on_note)?.for_each_batch(puzzles, usize::MAX, |batch| {
            records.extend_from_slice(batch);
            Ok(())
        })?;
        let mut fuzzer = fuzz::Fuzzer::new(options(&settings, &records)?)?;
        settings.saved.iter().try_for_each(|line| fuzzer.add_saved(line))?;
        records.iter().try_for_each(|record| add(&mut fuzzer, record))?;
        Ok(Self(fuzzer))
    }

    /// The next trial as JSON, which is `null` when all is done.
    pub fn trial(&mut self) -> Result<String, Failure> {
        Ok(json!(self.0.next_trial()?).to_string())
    }

    /// Takes how the solver's call ended, and what it returned or threw.
    pub fn tell(&mut self, ending: &str, text: String) -> Result<(), Failure> {
        self.0.tell(match ending {
            "answer" => Reply::answer(text),
            "refusal" => Reply::refusal(text),
            "crash" => Reply::crash(text),
            "hang" => Reply::hang(),
            _ => return Err(Failure::input(format!("{ending:?} is no way for a call to end"))),
        });
        Ok(())
    }

    /// Ends the run, and gives the `failures` and the `totals` as JSON.
    pub fn finish(self) -> String {
        let with_saved = |failure: fuzz::Failure| {
            let mut row = json!(failure);
            row["saved"] = failure.saved.into();
            row
        };
        let failures = Value::from_iter(self.0.failures().into_iter().map(with_saved));
        json!({"failures": failures, "totals": self.0.totals()}).to_string()
    }
}

fn options(settings: &Settings, records: &[Record]) -> Result<Options, Failure> {
    let mut options = Options::default();
    if let Some(claim) = &settings.claims {
        options.claim = parsed(claim)?;
    }
    if let Some(spelling) = &settings.spelling {
        options.spelling = parsed(spelling)?;
    }
    if let Some(count) = settings.count {
        options.boards = count as u64;
    }
    let saved_size = |line: &String| serde_json::from_str::<Value>(line).ok()?["size"].as_u64()?.try_into().ok();
    let own_sizes = records.iter().flat_map(Record::puzzle).filter_map(|puzzle| puzzle.geometry().plain_size());
    options.rules = settings.rules(settings.saved.iter().filter_map(saved_size).chain(own_sizes).next())?;
    (options.seed, options.skip, options.verifier) = (settings.seed, settings.skip.clone(), settings.verifier()?);
    Ok(options)
}

fn add(fuzzer: &mut fuzz::Fuzzer, record: &Record) -> Result<(), Failure> {
    let added = match record.puzzle() {
        // The reader found nothing there, so there is no text to stand for a malformed board.
        Err(invalid) if record.text().is_empty() => Err(Error::Refused(invalid.to_string())),
        _ => fuzzer.add(record),
    };
    added.map_err(|error| match error {
        Error::Refused(why) => Failure::input(format!("{}:{}: {why}", record.source(), record.line())),
        other => other.into(),
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match &error {
            Error::Disagreement(_) => Self::disagreement(error),
            Error::NoAnswer { answer, .. } => Self::input(format!("{error}\n{answer}").trim_end()),
            _ => Self::input(error),
        }
    }
}
