//! Work on all the rows of a batch, gathered into columns.

use crate::cells;
use crate::errors::KEYWORDS;
use crate::interrupt::{self, Call};
use crate::remarks::{Refusal, Remarks, result_of};
use crate::rows::{Rows, with_rows};
use crate::settings::Settings;
use ninefold::internal::{Counted, Rated, Verified};
use ninefold::{
    Count, CountJob, Grid, Job, Level, Puzzle, RateJob, Rating, Record, Run, Score, Technique, Verifier, VerifyJob,
    Workers,
};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};

/// A row's verdict goes to Python as its place here, which is its place in `VERDICTS` of `_batch.py`.
const VERDICTS: [&str; 5] = ["unique", "multiple", "unsolvable", "invalid", "undecided"];

fn code(verdict: &str) -> u8 {
    VERDICTS.iter().position(|&known| known == verdict).expect("there are five verdicts") as u8
}

/// Lets the threads read their rows at once, and still come to the run in the order of the rows.
struct Turns {
    /// The row whose turn it is.
    state: Mutex<(usize, Run)>,
    moved: Condvar,
}

impl Turns {
    fn verifier(&self, rows: &Range<usize>, records: &[Record]) -> Verifier {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.moved.wait_while(state, |(next, _)| *next != rows.start);
        let (next, run) = &mut *waited.unwrap_or_else(PoisonError::into_inner);
        *next = rows.end;
        self.moved.notify_all();
        run.next_batch(records.iter().flat_map(Record::puzzle))
    }
}

/// Each record's result, or why it is not a board.
type Results<T> = PyResult<Vec<Result<T, Refusal>>>;

/// Runs `work` over the rows on all threads, and gives `keep` each row's result in order, `None` for a bad row.
fn each_row<T: Send>(
    call: &Call,
    rows: &Rows<'_>,
    work: impl Fn(&Verifier, &[Record]) -> Results<T> + Sync,
    mut keep: impl FnMut(Option<T>),
) -> PyResult<Remarks> {
    let mut remarks = Remarks::with_readings(rows.readings.clone());
    let turns = Turns { state: Mutex::new((0, call.verifier.run())), moved: Condvar::new() };
    let examine = |range: Range<usize>| {
        let records: Vec<Record> = range.clone().map(rows.record).collect();
        // A call on one puzzle is no set, and so owes varisat no share.
        let verifier = if rows.count > 1 { turns.verifier(&range, &records) } else { call.verifier.clone() };
        let mut noted = Remarks::default();
        noted.note(range.start, &records);
        (range, work(&verifier, &records), noted)
    };
    let workers = if rows.count > 1 { call.workers } else { Workers::new(1) };
    workers.run(rows.ranges(), examine, |(range, results, noted)| {
        for (row, result) in range.zip(results?) {
            keep(result.map_err(|why| remarks.refuse(row, why)).ok());
        }
        remarks.append(noted);
        call.proceed()
    })?;
    Ok(remarks)
}

/// [`each_row`] for a job of the library. `digest` takes from each result what Python gets of it.
fn each_report<J: Job, T: Send>(
    call: &Call,
    rows: &Rows<'_>,
    job: &J,
    digest: impl Fn(&J::Result) -> T + Sync,
    keep: impl FnMut(Option<T>),
) -> PyResult<Remarks> {
    let work = |verifier: &Verifier, records: &[Record]| {
        let mut results = Vec::with_capacity(records.len());
        for report in job.reports(verifier, records) {
            results.push(result_of(&report)?.map(&digest));
        }
        Ok(results)
    };
    each_row(call, rows, work, keep)
}

/// A grid for each row: cells where the rows were numbers, and else text.
enum Grids {
    Cells { width: usize, cells: Vec<u8> },
    Lines(Vec<Option<String>>),
}

impl Grids {
    fn new(rows: &Rows<'_>) -> Self {
        match rows.width {
            Some(width) => Self::Cells { width, cells: Vec::with_capacity(rows.count * width) },
            None => Self::Lines(Vec::with_capacity(rows.count)),
        }
    }

    fn push(&mut self, grid: Option<&Grid>, text: impl FnOnce() -> Option<String>) {
        match (self, grid) {
            (Self::Cells { width, cells }, Some(grid)) => cells::write(grid, *width, cells),
            (Self::Cells { width, cells }, None) => cells.resize(cells.len() + *width, 0),
            (Self::Lines(lines), _) => lines.push(text()),
        }
    }

    fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Self::Cells { cells, .. } => Ok(cells.into_pyarray(py).into_any()),
            Self::Lines(lines) => lines.into_pyobject(py),
        }
    }
}

fn line(grid: &Grid) -> String {
    let mut line = Vec::with_capacity(grid.cells().len());
    grid.write_line(&mut line);
    String::from_utf8(line).expect("the line form is ASCII")
}

/// Codes, whether each was cross-checked, whether varisat decided it, first solutions, their extra cells by row, and remarks.
#[pyfunction]
pub fn verify_rows<'py>(rows: &Bound<'py, PyAny>, settings: &Settings) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    let (py, job) = (rows.py(), VerifyJob::new().conflicts(false).stated_solutions(false));
    with_rows(rows, settings, |rows| {
        let (mut codes, mut cross_checked, mut by_varisat) = (Vec::new(), Vec::new(), Vec::new());
        let (mut solutions, mut extra) = (Grids::new(rows), Vec::new());
        let digest = |verified: &Verified| {
            let (outcome, verdict) = (verified.outcome(), verified.verdict());
            (
                code(verdict.name()),
                outcome.is_cross_checked(),
                outcome.is_by_varisat(),
                verdict.solutions().next().cloned(),
            )
        };
        let keep = |row: Option<(u8, bool, bool, Option<Grid>)>| {
            let (code, is_cross_checked, is_by_varisat, solution) =
                row.unwrap_or_else(|| (code("invalid"), false, false, None));
            let with_extra = solution.as_ref().filter(|solution| !solution.geometry().extra().is_empty());
            extra.extend(with_extra.map(|solution| (codes.len(), solution.extra_answer())));
            codes.push(code);
            cross_checked.push(is_cross_checked);
            by_varisat.push(is_by_varisat);
            solutions.push(solution.as_ref(), || solution.as_ref().map(line));
        };
        let remarks = interrupt::run(py, settings, |call| each_report(call, rows, &job, digest, keep))?;
        let backing = (cross_checked.into_pyarray(py), by_varisat.into_pyarray(py));
        Ok((codes.into_pyarray(py), backing, solutions.into_python(py)?, extra, remarks))
    })
}

/// Codes, counts with -1 for none, and remarks.
#[pyfunction]
pub fn count_rows<'py>(
    rows: &Bound<'py, PyAny>,
    settings: &Settings,
    limit: u64,
) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    const NOT_COUNTED: i64 = -1;
    let py = rows.py();
    with_rows(rows, settings, |rows| {
        let mut columns = (Vec::with_capacity(rows.count), Vec::with_capacity(rows.count));
        let digest = |counted: &Counted| match counted.count() {
            Count::Exactly(count) | Count::AtLeast(count) => (code(counted.verdict_name()), count.cast_signed()),
            _ => (code(counted.verdict_name()), NOT_COUNTED),
        };
        let keep = |row: Option<(u8, i64)>| columns.extend([row.unwrap_or_else(|| (code("invalid"), NOT_COUNTED))]);
        let remarks =
            interrupt::run(py, settings, |call| each_report(call, rows, &CountJob::new(limit), digest, keep))?;
        Ok((columns.0.into_pyarray(py), columns.1.into_pyarray(py), remarks))
    })
}

/// Canonical forms and remarks.
#[pyfunction]
pub fn canon_rows<'py>(rows: &Bound<'py, PyAny>, settings: &Settings) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    let py = rows.py();
    with_rows(rows, settings, |rows| {
        let mut forms = Grids::new(rows);
        let form = |record: &Record| {
            let form = ninefold::canonical(record.puzzle().map_err(|invalid| KEYWORDS.invalid(invalid))?);
            Ok((rows.width.is_none().then(|| record.statement_of(&form)), form))
        };
        let work = |_: &Verifier, records: &[Record]| Ok(records.iter().map(form).collect());
        let keep = |form: Option<(Option<String>, Puzzle)>| {
            let (text, form) = form.unzip();
            forms.push(form.as_ref().map(Puzzle::givens), || text.flatten())
        };
        let remarks = interrupt::run(py, settings, |call| each_row(call, rows, work, keep))?;
        Ok((forms.into_python(py)?, remarks))
    })
}

/// The techniques and levels that [`rate_rows`] gives by their places.
#[pyfunction]
pub fn rating_words() -> (Vec<&'static str>, Vec<&'static str>) {
    let techniques = Technique::ALL.iter().map(|technique| technique.name());
    (techniques.collect(), Level::ALL.iter().map(|level| level.name()).collect())
}

/// ER, EP and ED in tenths, the level and the hardest technique counted from 1, and Crook; 0 stands for none.
fn describe(rated: &Rated, rating: &Rating) -> [u8; 6] {
    let [er, ep, ed] = [rating.er(), rating.ep(), rating.ed()].map(|score| score.map_or(0, Score::tenths));
    let level = Level::ALL.iter().position(|&level| level == rating.level());
    let hardest = rating.hardest().and_then(place);
    let [level, hardest] = [level, hardest].map(|place| place.map_or(0, |place| place as u8 + 1));
    [er, ep, ed, level, hardest, u8::from(rated.crook_suffices())]
}

fn place(technique: Technique) -> Option<usize> {
    Technique::ALL.iter().position(|&other| other == technique)
}

/// What [`rate_rows`] has to say about some of the rows that are boards, by row.
#[derive(Default, IntoPyObject)]
struct RatingRemarks {
    unrated: Vec<(usize, String)>,
    timed_out: Vec<usize>,
}

/// Codes, six bytes of [`describe`] a row, the techniques used as bits, and both kinds of remarks.
#[pyfunction]
pub fn rate_rows<'py>(rows: &Bound<'py, PyAny>, settings: &Settings) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    const { assert!(Technique::ALL.len() <= u64::BITS as usize) };
    let py = rows.py();
    with_rows(rows, settings, |rows| {
        let (mut codes, mut ratings, mut used, mut own) =
            (Vec::new(), Vec::new(), Vec::new(), RatingRemarks::default());
        let keep = |rated: Option<Rated>| {
            let (row, rated) = (codes.len(), rated.as_ref());
            codes.push(code(rated.map_or("invalid", |rated| rated.verdict().name())));
            if let Some(Err(why)) = rated.map(Rated::rating) {
                own.unrated.push((row, why.to_string()));
                own.timed_out.extend(why.is_timeout().then_some(row));
            }
            let rating = rated.and_then(|rated| rated.rating().ok());
            ratings.extend(rated.zip(rating).map_or([0; 6], |(rated, rating)| describe(rated, rating)));
            let techniques = rating.into_iter().flat_map(Rating::techniques);
            used.push(techniques.filter_map(place).fold(0u64, |bits, place| bits | 1 << place));
        };
        let remarks =
            interrupt::run(py, settings, |call| each_report(call, rows, &RateJob::new(), Rated::clone, keep))?;
        Ok((codes.into_pyarray(py), ratings.into_pyarray(py), used.into_pyarray(py), remarks, own))
    })
}
