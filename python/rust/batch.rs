//! Work on all the rows of a batch, gathered into columns.

use crate::cli::shared::rules::statement;
use crate::errors::disagreed;
use crate::interrupt::{self, Job};
use crate::rows::{Rows, with_rows};
use crate::settings::Settings;
use ninefold::{
    Count, Disagreement, Grid, Level, Outcome, Puzzle, Rating, Score, Technique, Unrated, Verdict, Workers,
};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::ops::Range;

/// A row's verdict as its place in `VERDICTS` of `_batch.py`.
#[derive(Clone, Copy)]
enum Code {
    Unique,
    Multiple,
    Unsolvable,
    Invalid,
    Undecided,
}

impl Code {
    fn of(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Unique(_) => Self::Unique,
            Verdict::Multiple(..) => Self::Multiple,
            Verdict::Unsolvable => Self::Unsolvable,
            _ => Self::Undecided,
        }
    }
}

/// Why some rows have no result, by row.
type Errors = Vec<(usize, String)>;
type Results<T> = Vec<Result<T, Disagreement>>;

/// Runs `work` over the rows on all threads, and gives `keep` each row's result in order, `None` for a bad row.
fn each_row<T: Send>(
    job: &Job,
    rows: &Rows<'_>,
    work: impl Fn(&[Puzzle]) -> Results<T> + Sync,
    mut keep: impl FnMut(Option<&T>),
) -> PyResult<Errors> {
    let (mut taken, mut errors) = (0, Errors::new());
    let next = |wanted: usize| {
        let start = taken;
        taken = rows.count.min(start + wanted);
        (start < taken).then_some(start..taken)
    };
    let examine = |range: Range<usize>| {
        let (mut puzzles, mut faults) = (Vec::with_capacity(range.len()), Errors::new());
        for row in range.clone() {
            match (rows.puzzle)(row) {
                Ok(puzzle) => puzzles.push(puzzle),
                Err(why) => faults.push((row, why)),
            }
        }
        (range, work(&puzzles), faults)
    };
    let workers = if rows.count > 1 { job.workers } else { Workers::new(1) };
    workers.run(next, examine, |(range, results, faults)| {
        let (mut results, mut bad) = (results.iter(), faults.iter().peekable());
        for row in range {
            let result = if bad.next_if(|(at, _)| *at == row).is_some() { None } else { results.next() };
            keep(result.map(|result| result.as_ref().map_err(|error| disagreed(error.clone()))).transpose()?);
        }
        errors.extend(faults);
        job.proceed()
    })?;
    Ok(errors)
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
            (Self::Cells { cells, .. }, Some(grid)) => cells.extend_from_slice(grid.cells()),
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

/// Codes, whether each was cross-checked, first solutions and errors.
#[pyfunction]
pub fn verify_rows<'py>(rows: &Bound<'py, PyAny>, settings: &Settings) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    let py = rows.py();
    with_rows(rows, settings, |rows| {
        let (mut codes, mut cross_checked) = (Vec::with_capacity(rows.count), Vec::with_capacity(rows.count));
        let mut solutions = Grids::new(rows);
        let keep = |outcome: Option<&Outcome>| {
            codes.push(outcome.map_or(Code::Invalid, |outcome| Code::of(outcome.verdict())) as u8);
            cross_checked.push(outcome.is_some_and(Outcome::is_cross_checked));
            let solution = outcome.and_then(|outcome| outcome.verdict().solutions().next());
            solutions.push(solution, || solution.map(line));
        };
        let errors =
            interrupt::run(py, settings, |job| each_row(job, rows, |some| job.verifier.verify_batch(some), keep))?;
        Ok((codes.into_pyarray(py), cross_checked.into_pyarray(py), solutions.into_python(py)?, errors))
    })
}

/// Codes, counts with -1 for none, and errors. The limit must be 2 or more.
#[pyfunction]
pub fn count_rows<'py>(
    rows: &Bound<'py, PyAny>,
    settings: &Settings,
    limit: i64,
) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    let py = rows.py();
    with_rows(rows, settings, |rows| {
        let (mut codes, mut counts) = (Vec::with_capacity(rows.count), Vec::with_capacity(rows.count));
        let keep = |outcome: Option<&Outcome<Count>>| {
            let (code, count) = match outcome.map(Outcome::count) {
                None => (Code::Invalid, -1),
                Some(Count::Exactly(0)) => (Code::Unsolvable, 0),
                Some(Count::Exactly(1)) => (Code::Unique, 1),
                Some(Count::Exactly(count) | Count::AtLeast(count)) => (Code::Multiple, count.cast_signed()),
                Some(_) => (Code::Undecided, -1),
            };
            codes.push(code as u8);
            counts.push(count);
        };
        let errors = interrupt::run(py, settings, |job| {
            each_row(job, rows, |some| job.verifier.count_batch(some, limit.unsigned_abs()), keep)
        })?;
        Ok((codes.into_pyarray(py), counts.into_pyarray(py), errors))
    })
}

/// Canonical forms and errors.
#[pyfunction]
pub fn canon_rows<'py>(rows: &Bound<'py, PyAny>, settings: &Settings) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    let py = rows.py();
    with_rows(rows, settings, |rows| {
        let mut forms = Grids::new(rows);
        let work = |some: &[Puzzle]| some.iter().map(|puzzle| Ok(ninefold::canonical(puzzle))).collect();
        let keep = |form: Option<&Puzzle>| forms.push(form.map(Puzzle::givens), || form.map(statement));
        let errors = interrupt::run(py, settings, |job| each_row(job, rows, work, keep))?;
        Ok((forms.into_python(py)?, errors))
    })
}

/// The techniques and levels that [`rate_rows`] gives by their places, and its error for a row that ran out of time.
#[pyfunction]
pub fn rating_words() -> (Vec<&'static str>, Vec<&'static str>, String) {
    let techniques = Technique::ALL.iter().map(|technique| technique.name());
    (techniques.collect(), Level::ALL.iter().map(|level| level.name()).collect(), Unrated::TimedOut.to_string())
}

/// A unique puzzle's rating and whether Crook's rules suffice, or why there is no rating.
type Rated = Result<(Rating, bool), String>;

fn rate(job: &Job, puzzle: &Puzzle, verdict: &Verdict) -> Rated {
    match verdict {
        Verdict::Unique(_) => match job.reasoner.rate(puzzle) {
            Ok(rating) => Ok((rating, ninefold::crook_suffices(puzzle))),
            Err(why) => Err(why.to_string()),
        },
        Verdict::Multiple(..) => Err("the puzzle has more than one solution".into()),
        Verdict::Undecided(_) => Err(Unrated::TimedOut.to_string()),
        _ => Err("the puzzle has no solution".into()),
    }
}

/// ER, EP and ED in tenths, the level and the hardest technique counted from 1, and Crook; 0 stands for none.
fn describe((rating, crook_suffices): &(Rating, bool)) -> [u8; 6] {
    let [er, ep, ed] = [rating.er(), rating.ep(), rating.ed()].map(|score| score.map_or(0, Score::tenths));
    let level = Level::ALL.iter().position(|&level| level == rating.level());
    let hardest = rating.hardest().and_then(place);
    let [level, hardest] = [level, hardest].map(|place| place.map_or(0, |place| place as u8 + 1));
    [er, ep, ed, level, hardest, u8::from(*crook_suffices)]
}

fn place(technique: Technique) -> Option<usize> {
    Technique::ALL.iter().position(|&other| other == technique)
}

/// Codes, six bytes of [`describe`] a row, the techniques used as bits, and errors.
#[pyfunction]
pub fn rate_rows<'py>(rows: &Bound<'py, PyAny>, settings: &Settings) -> PyResult<impl IntoPyObject<'py> + use<'py>> {
    const { assert!(Technique::ALL.len() <= u64::BITS as usize) };
    let py = rows.py();
    with_rows(rows, settings, |rows| {
        let (mut codes, mut ratings, mut used, mut unrated) = (Vec::new(), Vec::new(), Vec::new(), Errors::new());
        let keep = |row: Option<&(Code, Rated)>| {
            let rated = row.and_then(|(_, rated)| rated.as_ref().ok());
            unrated.extend(row.and_then(|(_, rated)| rated.as_ref().err()).map(|why| (codes.len(), why.clone())));
            codes.push(row.map_or(Code::Invalid, |&(code, _)| code) as u8);
            ratings.extend(rated.map_or([0; 6], describe));
            let techniques = rated.into_iter().flat_map(|(rating, _)| rating.techniques());
            used.push(techniques.filter_map(place).fold(0u64, |bits, place| bits | 1 << place));
        };
        let mut errors = interrupt::run(py, settings, |job| {
            let judge = |(puzzle, outcome): (&Puzzle, Result<Outcome, Disagreement>)| {
                outcome.map(|outcome| (Code::of(outcome.verdict()), rate(job, puzzle, outcome.verdict())))
            };
            each_row(job, rows, |some| some.iter().zip(job.verifier.verify_batch(some)).map(judge).collect(), keep)
        })?;
        errors.extend(unrated);
        Ok((codes.into_pyarray(py), ratings.into_pyarray(py), used.into_pyarray(py), errors))
    })
}
