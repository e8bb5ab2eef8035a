//! The library's errors as Python exceptions.

use crate::cli::shared::advice::Spelling;
use ninefold::ReadError;
use ninefold::internal::{Fault, Setting};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::fmt::Display;

pyo3::create_exception!(
    ninefold,
    DisagreementError,
    PyRuntimeError,
    "The engines contradict each other. This is a bug in ninefold, and the message has all that a report needs."
);

/// The options as Python spells them.
pub const KEYWORDS: Spelling = Spelling(|setting| {
    Some(match setting {
        Setting::Layout => "layout=".into(),
        Setting::BoxShape(Some((rows, columns))) => format!("box=({rows}, {columns})"),
        Setting::BoxShape(None) => "box=".into(),
        Setting::Arrangement => "arrangement=".into(),
        Setting::Symbols => "symbols=".into(),
        Setting::Column => "column=".into(),
        Setting::Answers => "answers=".into(),
        Setting::Rule(rule) => format!("rule=\"{rule}\""),
        Setting::Charset => "charset=".into(),
        Setting::Range => "range=".into(),
        Setting::IgnoreUnread => "ignore_unread=True".into(),
        _ => return None,
    })
});

pub fn bad_value(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub fn disagreed(disagreement: impl Display) -> PyErr {
    DisagreementError::new_err(disagreement.to_string())
}

/// The matching `OSError` where the system is at fault, and `ValueError` where the content is.
pub fn unreadable(error: ReadError) -> PyErr {
    match error.io_kind() {
        Some(kind) => std::io::Error::new(kind, error.to_string()).into(),
        None => bad_value(KEYWORDS.error(&error)),
    }
}

/// Why a row of a batch is not a board. A disagreement is no fault of the row's, and ends the call.
pub fn row_error(fault: Fault<'_>) -> PyResult<String> {
    match fault {
        Fault::Invalid(invalid) => Ok(KEYWORDS.invalid(invalid)),
        _ => Err(disagreed(fault.reason())),
    }
}

/// The exception for a single puzzle that has no result.
pub fn no_result(fault: Fault<'_>) -> PyErr {
    row_error(fault).map_or_else(|disagreement| disagreement, bad_value)
}
