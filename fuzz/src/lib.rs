//! What the fuzz targets share, with each other and with the property tests.

#[path = "../../tests/it/boards/mod.rs"]
mod boards;

use arbitrary::{Result, Unstructured};
use ninefold::Puzzle;
use std::time::Duration;

pub use boards::{KINDS, board, board_with, classic_board, general_board, variant_board};

/// Far more than a small board needs. An input that takes longer is not worth the time of the many that it displaces.
pub const TIMEOUT: Duration = Duration::from_millis(50);

/// Mostly a 4x4, which can have every kind of constraint and takes a hundredth of the time of a 9x9.
pub fn small_board(bytes: &mut Unstructured<'_>) -> Result<Puzzle> {
    match bytes.arbitrary::<u8>()? {
        255 => board(bytes),
        254 => variant_board(bytes),
        253 => classic_board(bytes),
        _ => four_by_four(bytes),
    }
}

/// Half the time a [`small_board`], and otherwise one of any geometry with constraints of any kinds.
pub fn any_board(bytes: &mut Unstructured<'_>) -> Result<Puzzle> {
    if bytes.arbitrary()? { general_board(bytes) } else { small_board(bytes) }
}

/// A board that the techniques cover: a [`small_board`], a 6x6 with cages and other clues, which has room for totals
/// and chains, or one grid or several with constraints of any kinds.
pub fn steps_board(bytes: &mut Unstructured<'_>) -> Result<Puzzle> {
    let (common, general) = (*bytes.choose(&KINDS)?, *bytes.choose(&boards::GENERAL_KINDS)?);
    match bytes.int_in_range(0..=7)? {
        0 => board_with(bytes, (2, 3), &["cage", "arrow", common]),
        1 => boards::general_board_with(bytes, "overlapping", &[common, general]),
        2 => boards::general_board_with(bytes, "plain", &[common, general]),
        _ => small_board(bytes),
    }
}

/// A 4x4 with up to three constraints.
pub fn four_by_four(bytes: &mut Unstructured<'_>) -> Result<Puzzle> {
    let count = bytes.int_in_range(0..=3)?;
    let kinds = (0..count).map(|_| bytes.choose(&KINDS).copied()).collect::<Result<Vec<_>>>()?;
    board_with(bytes, (2, 2), &kinds)
}
