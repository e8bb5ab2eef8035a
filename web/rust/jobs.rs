//! The library's jobs, on one puzzle or on a batch.

use crate::failure::{Failure, result_of};
use crate::input::{Batch, Intake, send};
use crate::settings::{Method, Settings};
use js_sys::Function;
use ninefold::internal::Fault;
use ninefold::{
    CandidatesJob, Count, CountJob, Engine, ExplainJob, HintJob, Job, NeedlessJob, Puzzle, RateJob, Record, Report,
    Run, Technique, Verifier, VerifyJob,
};
use wasm_bindgen::prelude::*;

/// How many solutions are counted unless the caller says otherwise, as on the command line.
const DEFAULT_LIMIT: u64 = 10_000;

enum Puzzles {
    One(Vec<u8>),
    Many(Batch),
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

/// The job's report on each record, sent to `on_lines` as JSON Lines.
#[wasm_bindgen(js_name = runOnBatch)]
pub fn run_on_batch(
    job: &str,
    batch: Batch,
    settings: &str,
    on_note: &Function,
    on_lines: &Function,
) -> Result<(), Failure> {
    run(job, Puzzles::Many(batch), settings, on_note, on_lines)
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
        "hint" => call.answer(&HintJob::new(), puzzles, |hint| match hint.error() {
            Some(why) => Err(Failure::input(why)),
            None => Ok(()),
        }),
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

/// The record's puzzle, or the failure that `verify` would have for it.
pub fn puzzle_of<'a>(record: &'a Record, settings: &Settings) -> Result<&'a Puzzle, Failure> {
    record.puzzle().or_else(|invalid| {
        result_of(&VerifyJob::new().report(&settings.verifier()?, record))?;
        Err(Failure::input(invalid))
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
            Puzzles::Many(batch) => {
                intake.for_each_batch(batch, usize::MAX, |records| send(on_lines, &lines(job, &mut run, records)?))
            }
        }
    }
}

/// A line of JSON for each record. One that is not a board has its line too, but a disagreement ends the batch.
fn lines<J: Job>(job: &J, run: &mut Run, records: &[Record]) -> Result<String, Failure> {
    let verifier = run.next_batch(records.iter().flat_map(Record::puzzle));
    let line = |report: Report<J::Result>| {
        if let Err(Fault::Disagreement(disagreement)) = report.result() {
            return Err(Failure::disagreement(disagreement));
        }
        Ok(report.to_json() + "\n")
    };
    job.reports(&verifier, records).map(line).collect()
}
