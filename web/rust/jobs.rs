//! The library's jobs, on one puzzle, on a list of them or on a file.

use crate::failure::Failure;
use crate::input::{BATCH, Intake, send};
use crate::settings::{Method, Settings};
use js_sys::Function;
use ninefold::internal::{Fault, JobResult};
use ninefold::{
    CandidatesJob, Count, CountJob, Engine, ExplainJob, Job, NeedlessJob, RateJob, Record, Report, Run, Technique,
    Verifier, VerifyJob,
};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// How many solutions are counted unless the caller says otherwise, as on the command line.
const DEFAULT_LIMIT: u64 = 10_000;

enum Puzzles {
    One(Vec<u8>),
    List(Vec<String>),
    File(Vec<u8>),
}

/// The job's report on one puzzle, sent to `on_lines`. It fails where a batch would have a row with an `error`.
#[wasm_bindgen(js_name = runOnOne)]
pub fn run_on_one(
    job: &str,
    puzzle: Vec<u8>,
    settings: &str,
    on_note: &Function,
    on_lines: &Function,
) -> Result<(), Failure> {
    run(job, Puzzles::One(puzzle), settings, on_note, on_lines)
}

/// The job's report on each text of a list, sent to `on_lines` as JSON Lines.
#[wasm_bindgen(js_name = runOnList)]
pub fn run_on_list(
    job: &str,
    texts: Vec<String>,
    settings: &str,
    on_note: &Function,
    on_lines: &Function,
) -> Result<(), Failure> {
    run(job, Puzzles::List(texts), settings, on_note, on_lines)
}

/// The job's report on each record of a file, sent to `on_lines` as JSON Lines.
#[wasm_bindgen(js_name = runOnFile)]
pub fn run_on_file(
    job: &str,
    bytes: Vec<u8>,
    settings: &str,
    on_note: &Function,
    on_lines: &Function,
) -> Result<(), Failure> {
    run(job, Puzzles::File(bytes), settings, on_note, on_lines)
}

fn run(job: &str, puzzles: Puzzles, settings: &str, on_note: &Function, on_lines: &Function) -> Result<(), Failure> {
    let settings = Settings::from_json(settings)?;
    // As on the command line: these two ask hundreds of questions of a puzzle, and every solution is checked anyway.
    let is_survey = matches!(job, "candidates" | "needless");
    let usual = if is_survey { Verifier::new().engines([Engine::Native]) } else { Verifier::new() };
    let call = Call { intake: Intake::new(&settings, on_note)?, run: settings.adjust(usual)?.run(), on_lines };
    let limit = settings.limit.unwrap_or(DEFAULT_LIMIT);
    match job {
        "verify" => {
            let job = VerifyJob::new().conflicts(settings.conflicts.unwrap_or(true)).suggest(settings.suggest);
            call.answer(&job, puzzles, |_| Ok(()))
        }
        "count" => call.answer(&CountJob::new(limit), puzzles, |counted| match counted.count() {
            Count::Undecided(limit) => Err(Failure::timeout(limit)),
            _ => Ok(()),
        }),
        "candidates" if settings.counts => call.answer(&CandidatesJob::new().counts(limit), puzzles, |_| Ok(())),
        "candidates" => call.answer(&CandidatesJob::new(), puzzles, |_| Ok(())),
        "needless" => call.answer(&NeedlessJob::new(), puzzles, |_| Ok(())),
        "rate" => call.answer(&RateJob::new(), puzzles, |rated| match rated.rating() {
            Ok(_) => Ok(()),
            Err(why) if why.is_timeout() => Err(Failure::timeout(why)),
            Err(why) => Err(Failure::input(why)),
        }),
        "explain" => call.answer(&explain_job(&settings)?, puzzles, |_| Ok(())),
        _ => Err(Failure::input(format!("{job:?} is not a job"))),
    }
}

pub fn explain_job(settings: &Settings) -> Result<ExplainJob, Failure> {
    let mut job = ExplainJob::new().crook(settings.method == Method::Crook);
    if let Some(names) = &settings.techniques {
        job = job.techniques(Technique::parse_list(&names.join(",")).map_err(Failure::input)?);
    }
    Ok(settings.max_steps.into_iter().fold(job, ExplainJob::max_steps))
}

/// A report's result, or its fault as a failure.
pub fn result_of<'a, T: JobResult>(report: &'a Report<T>) -> Result<&'a T, Failure> {
    report.result().map(|(_, result)| result).map_err(|fault| match fault {
        Fault::Invalid(invalid) => invalid.into(),
        other => Failure::disagreement(other.reason()),
    })
}

struct Call<'a> {
    intake: Intake<'a>,
    run: Run,
    on_lines: &'a Function,
}

impl Call<'_> {
    /// `accept` says whether a result is an answer, for a caller who asked about that puzzle alone.
    fn answer<J: Job>(
        self,
        job: &J,
        puzzles: Puzzles,
        accept: fn(&J::Result) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Self { intake, mut run, on_lines } = self;
        match puzzles {
            Puzzles::One(bytes) => {
                let records = [intake.only_record(bytes)?];
                job.reports(&run.next_batch(records[0].puzzle()), &records).try_for_each(|report| {
                    accept(result_of(&report)?)?;
                    send(on_lines, &report.to_json())
                })
            }
            Puzzles::File(bytes) => intake
                .for_each_batch(bytes, usize::MAX, |records| send(on_lines, &lines(job, &mut run, records)?.concat())),
            Puzzles::List(texts) => texts.chunks(BATCH).try_for_each(|texts| {
                let (mut records, mut refusals) = (Vec::new(), Vec::new());
                for (position, text) in texts.iter().enumerate() {
                    match intake.only_record(text.as_bytes().to_vec()) {
                        Ok(record) => records.push(record),
                        Err(failure) => refusals.push((position, failure.into_message()?)),
                    }
                }
                let mut lines = lines(job, &mut run, &records)?;
                for (position, error) in refusals {
                    let row = json!({"source": intake.name, "line": 1, "verdict": "invalid", "error": error});
                    lines.insert(position, format!("{row}\n"));
                }
                send(on_lines, &lines.concat())
            }),
        }
    }
}

/// A line of JSON for each record. One that is not a board has its line too, but a disagreement ends the batch.
fn lines<J: Job>(job: &J, run: &mut Run, records: &[Record]) -> Result<Vec<String>, Failure> {
    let verifier = run.next_batch(records.iter().flat_map(Record::puzzle));
    let line = |report: Report<J::Result>| {
        if let Err(Fault::Disagreement(disagreement)) = report.result() {
            return Err(Failure::disagreement(disagreement));
        }
        Ok(report.to_json() + "\n")
    };
    job.reports(&verifier, records).map(line).collect()
}
