//! The library's errors as Python exceptions.

use ninefold::{Disagreement, ReadError};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::fmt::Display;

pyo3::create_exception!(
    ninefold,
    DisagreementError,
    PyRuntimeError,
    "The engines contradict each other. This is a bug in ninefold, and the message has all that a report needs."
);

pub fn bad_value(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub fn disagreed(disagreement: Disagreement) -> PyErr {
    DisagreementError::new_err(disagreement.to_string())
}

/// The matching `OSError` where the system is at fault, and `ValueError` where the content is.
pub fn unreadable(error: ReadError) -> PyErr {
    match error.io_kind() {
        Some(kind) => std::io::Error::new(kind, error.to_string()).into(),
        None => bad_value(in_keywords(error)),
    }
}

/// The reader's advice names the command's options, which are keywords here.
pub fn in_keywords(message: impl Display) -> String {
    const KEYWORDS: [(&str, &str); 7] = [
        ("--from grid", "layout='grid'"),
        ("--from line", "layout='line'"),
        ("--from", "layout="),
        ("--diagonals", "diagonals=True"),
        ("--column", "column="),
        ("--symbols", "symbols="),
        ("--box", "box="),
    ];
    KEYWORDS.iter().fold(message.to_string(), |message, (option, keyword)| message.replace(option, keyword))
}
