//! `ninefold._native`: what the Python package needs of the library, in plain values and arrays.
//!
//! The classes and functions that users see are in `src/ninefold`, and `_native.pyi` there gives these their types.

mod audit;
mod batch;
mod board;
mod board_methods;
mod book;
mod cells;
#[path = "../../src/cli/mod.rs"]
mod cli;
mod errors;
mod explain;
mod feed;
mod frame;
mod fuzz;
mod generate;
mod hint;
mod interrupt;
mod item;
mod pieces;
mod read;
mod reading;
mod remarks;
mod rows;
mod score;
mod setter;
mod settings;
mod verify;

use pyo3::prelude::*;
use std::ffi::OsString;
use std::io::Write;

// varisat allocates for every variable and clause of every puzzle. Python's own allocations are left alone.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the `ninefold` command and returns its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = cli::run(arguments);
        // Rust flushes at exit only where it owns `main`.
        let _ = std::io::stdout().flush();
        status
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        audit::{audit, conclude, examine, settle},
        batch::{canon_rows, count_rows, rate_rows, rating_words, verify_rows},
        board::Board,
        book::Book,
        command,
        errors::DisagreementError,
        explain::Explanation,
        frame::cells_of,
        fuzz::Fuzzer,
        generate::generate,
        hint::hint,
        item::Original,
        read::{Reader, files_under, is_link},
        rows::digits,
        score::score,
        setter::{candidates, needless},
        settings::{Settings, canvas},
        verify::verify,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const SAVED_PREFIX: &str = ninefold::fuzz::SAVED_PREFIX;
}
