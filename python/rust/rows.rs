//! The rows of a batch, which any thread can turn into records without the GIL.

use crate::cells::{self, Number};
use crate::errors::bad_value;
use crate::item::Item;
use crate::reading::Reading;
use crate::settings::Settings;
use ninefold::{Grid, Puzzle, Record};
use numpy::{PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use std::ops::Range;

pub struct Rows<'a> {
    pub count: usize,
    /// The cells in each row, if the rows are those of an array of numbers.
    pub width: Option<usize>,
    pub record: &'a (dyn Fn(usize) -> Record + Sync),
    /// Whether a row's record comes with a source and a line.
    pub has_place: &'a (dyn Fn(usize) -> bool + Sync),
    /// What some rows were read as earlier, which their records no longer know.
    pub readings: Vec<(usize, Reading)>,
}

impl Rows<'_> {
    /// Hands out the rows in order, as many at a time as are wanted.
    pub fn ranges(&self) -> impl FnMut(usize) -> Option<Range<usize>> + Send + use<> {
        let (count, mut taken) = (self.count, 0);
        move |wanted| {
            let start = taken;
            taken = count.min(start + wanted);
            (start < taken).then_some(start..taken)
        }
    }
}

/// The record in a batch of one row, with its reading if it is from a picture.
pub fn only_record(source: &Bound<'_, PyAny>, settings: &Settings) -> PyResult<(Record, Option<Reading>)> {
    with_rows(source, settings, |rows| match rows.count {
        1 => {
            // A picture takes a while to read.
            let record = source.py().detach(|| (rows.record)(0));
            let reading = Reading::of(&record).or_else(|| rows.readings.first().map(|(_, earlier)| earlier.clone()));
            Ok((record, reading))
        }
        count => Err(bad_value(format!("{count} puzzles, expected one"))),
    })
}

/// Calls `$function` with the array if `$source` is a 2-D array of numbers, and returns its result.
macro_rules! if_numbers {
    ($source:expr, $function:ident $(, $argument:expr)*) => {
        if_numbers!(@each $source, |array| $function(array $(, $argument)*), u8 i8 u16 i16 u32 i32 u64 i64 f32 f64)
    };
    (@each $source:expr, |$array:ident| $call:expr, $($number:ty)*) => {$(
        if let Ok($array) = $source.cast::<PyArray2<$number>>() {
            return $call;
        }
    )*};
}

/// Lends out the rows of a contiguous 2-D array of numbers, or of a list of items.
pub fn with_rows<T>(
    source: &Bound<'_, PyAny>,
    settings: &Settings,
    work: impl FnOnce(&Rows<'_>) -> PyResult<T>,
) -> PyResult<T> {
    if_numbers!(source, with_numbers, settings, work);
    let items: Vec<Item> = source.cast::<PyList>()?.iter().map(Item::new).collect();
    work(&Rows {
        count: items.len(),
        width: None,
        record: &|row| items[row].record(settings),
        has_place: &|row| items[row].has_place(),
        readings: items.iter().enumerate().filter_map(|(row, item)| Some((row, item.reading()?))).collect(),
    })
}

/// The digits of an array that holds one puzzle, as an item for a list.
#[pyfunction]
pub fn digits(numbers: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    fn of<N: Number>(array: &Bound<'_, PyArray2<N>>) -> PyResult<Vec<u8>> {
        let size = size_of(array.len())?;
        Ok(cells::square(array.try_readonly()?.as_slice()?, size).map_err(bad_value)?.cells().to_vec())
    }
    if_numbers!(numbers, of);
    Err(PyTypeError::new_err("expected a 2-D array of numbers"))
}

fn size_of(cells: usize) -> PyResult<usize> {
    Ok(Grid::from_cells(&vec![0; cells]).map_err(bad_value)?.size())
}

fn with_numbers<N: Number, T>(
    array: &Bound<'_, PyArray2<N>>,
    settings: &Settings,
    work: impl FnOnce(&Rows<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let (count, width) = (array.shape()[0], array.shape()[1]);
    let arranged = settings.arranged_rules().map_err(bad_value)?;
    let rules = match &arranged {
        Some(rules) => rules.clone(),
        None => settings.rules(size_of(width)?).map_err(bad_value)?,
    };
    if !array.is_c_contiguous() {
        return Err(PyTypeError::new_err("the rows must be contiguous"));
    }
    let borrowed = array.try_readonly()?;
    let numbers = borrowed.as_slice()?;
    let (geometry, size) = (rules.geometry(), rules.size());
    let puzzle = |row: usize| {
        let numbers = &numbers[row * width..][..width];
        if arranged.is_none() {
            return settings.puzzle(cells::square(numbers, size)?, &rules);
        }
        Puzzle::with_rules(cells::arranged(numbers, &geometry)?, rules.clone()).map_err(|error| error.to_string())
    };
    work(&Rows {
        count,
        width: Some(width),
        record: &|row| Record::new(puzzle(row)),
        has_place: &|_| false,
        readings: Vec::new(),
    })
}
