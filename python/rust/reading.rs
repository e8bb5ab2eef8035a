//! What a picture was read as. It goes with every verdict, since a misread puzzle may well be unique.

use crate::errors::{bad_value, row_error};
use ninefold::internal::Fault;
use ninefold::{Cell, Record};
use pyo3::prelude::*;

/// The digits in the line form, and the cells in which they are in doubt: `Reading` of `_items.py`.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub struct Reading(pub String, pub Vec<String>);

impl Reading {
    pub fn of(record: &Record) -> Option<Self> {
        let digits = record.picture_reading()?;
        Some(Self(digits.to_string(), record.doubtful().iter().map(Cell::to_string).collect()))
    }
}

/// The exception for a single record that has no result, with the best reading to mend it from.
pub fn refusal(fault: Fault<'_>, reading: Option<&Reading>) -> PyErr {
    match (row_error(fault), reading) {
        (Ok(why), Some(Reading(digits, _))) => bad_value(format!("{why}; read from the picture as {digits}")),
        (Ok(why), None) => bad_value(why),
        (Err(disagreement), _) => disagreement,
    }
}
